use std::f32::consts::FRAC_PI_2;

use leveret_assets::{AlphaMode, Color, Filter, Wrap};
use leveret_core::math::Vec2;
use serde_json::json;

use crate::fixture::*;

#[test]
fn factors_and_flags_are_read() {
    let mut fixture = Fixture::textured();
    fixture.json["materials"][0] = json!({
        "pbrMetallicRoughness": {"baseColorFactor": [0.1, 0.2, 0.3, 0.4], "metallicFactor": 0.25, "roughnessFactor": 0.75},
        "emissiveFactor": [1, 0, 0], "alphaMode": "MASK", "alphaCutoff": 0.3, "doubleSided": true,
        "extensions": {"KHR_materials_unlit": {}},
    });
    let material = fixture.part().material;
    assert_eq!(material.base_color.to_array(), [0.1, 0.2, 0.3, 0.4]);
    assert_eq!((material.metallic, material.roughness), (0.25, 0.75));
    assert_eq!(material.emissive, Color::linear(1.0, 0.0, 0.0));
    assert_eq!(material.alpha_mode, AlphaMode::Mask { cutoff: 0.3 });
    assert!(material.double_sided && material.unlit);
}

#[test]
fn factors_of_maps_that_are_not_read_are_left_out_too() {
    let mut fixture = Fixture::textured();
    fixture.json["materials"][0] = json!({
        "pbrMetallicRoughness": {"metallicRoughnessTexture": {"index": 0}},
        "emissiveFactor": [1, 1, 1], "emissiveTexture": {"index": 0},
    });
    let material = fixture.part().material;
    assert_eq!((material.metallic, material.emissive), (0.0, Color::BLACK));
}

#[test]
fn samplers_are_read() {
    let mut fixture = Fixture::textured();
    fixture.json["samplers"] = json!([{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}]);
    fixture.json["textures"][0]["sampler"] = json!(0);
    let sampler = fixture.part().material.base_color_texture.as_ref().unwrap().sampler;
    assert_eq!((sampler.magnify, sampler.minify, sampler.mipmaps), (Filter::Nearest, Filter::Linear, None));
    assert_eq!((sampler.wrap_u, sampler.wrap_v), (Wrap::Clamp, Wrap::Mirror));
}

#[test]
fn a_texture_transform_scales_then_turns_then_moves_its_own_coordinates() {
    let mut fixture = Fixture::textured();
    fixture.attribute("TEXCOORD_0", "VEC2", F32, &[Vec2::ZERO; 3]);
    fixture.attribute("TEXCOORD_1", "VEC2", F32, &[Vec2::X; 3]);
    fixture.json["materials"][0]["pbrMetallicRoughness"]["baseColorTexture"]["extensions"] =
        json!({"KHR_texture_transform": {"offset": [10, 20], "rotation": FRAC_PI_2, "scale": [2, 3], "texCoord": 1}});
    let part = fixture.part();
    let transform = part.material.base_color_texture.as_ref().unwrap().transform;
    let uv = transform.transform_point2(part.mesh.vertices()[0].uv);
    assert!(uv.abs_diff_eq(Vec2::new(10.0, 18.0), 1e-5), "{uv}");
}
