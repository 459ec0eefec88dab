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
    let material = fixture.material();
    assert_eq!(material.base_color.to_array(), [0.1, 0.2, 0.3, 0.4]);
    assert_eq!((material.metallic, material.roughness), (0.25, 0.75));
    assert_eq!(material.emissive, Color::linear(1.0, 0.0, 0.0));
    assert_eq!(material.alpha_mode, AlphaMode::Mask { cutoff: 0.3 });
    assert!(material.double_sided && material.unlit);
}

#[test]
fn every_map_is_read_with_its_factor_and_they_share_their_image() {
    let mut fixture = Fixture::textured();
    let moved = |x: u32| json!({"KHR_texture_transform": {"offset": [x, 0]}});
    fixture.json["materials"][0] = json!({
        "pbrMetallicRoughness": {
            "baseColorTexture": {"index": 0, "extensions": moved(1)},
            "metallicRoughnessTexture": {"index": 0, "extensions": moved(2)}, "metallicFactor": 0.5,
        },
        "normalTexture": {"index": 0, "scale": -2, "extensions": moved(3)},
        "occlusionTexture": {"index": 0, "strength": 0.25, "texCoord": 1, "extensions": moved(4)},
        "emissiveTexture": {"index": 0, "extensions": moved(5)}, "emissiveFactor": [1, 1, 1], "alphaMode": "BLEND",
        "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 8}},
    });
    let m = fixture.material();
    assert_eq!([m.metallic, m.normal_scale, m.occlusion_strength, m.emissive_strength], [0.5, -2.0, 0.25, 8.0]);
    assert_eq!((m.emissive, m.alpha_mode), (Color::WHITE, AlphaMode::Blend));
    let maps =
        [m.base_color_texture, m.metallic_roughness_texture, m.normal_texture, m.occlusion_texture, m.emissive_texture];
    let maps = maps.map(Option::unwrap);
    assert_eq!(maps.each_ref().map(|map| map.offset.x), [1.0, 2.0, 3.0, 4.0, 5.0]);
    assert_eq!(maps.each_ref().map(|map| map.second_uv), [false, false, false, true, false]);
    assert!(maps.iter().all(|map| map.texture == maps[0].texture));
}

#[test]
fn any_two_sets_of_coordinates_are_kept_but_not_three() {
    let mut fixture = Fixture::textured();
    for set in 0..4 {
        fixture.attribute(&format!("TEXCOORD_{set}"), "VEC2", F32, &[Vec2::splat(set as f32); 3]);
    }
    let sets = |fixture: &Fixture| [fixture.mesh().vertices()[0].uv.x, fixture.mesh().vertices()[0].second_uv.x];
    assert_eq!(sets(&fixture), [0.0, 1.0]);
    fixture.json["materials"][0]["emissiveTexture"] = json!({"index": 0, "texCoord": 3});
    assert_eq!(sets(&fixture), [0.0, 3.0]);
    assert!(fixture.material().emissive_texture.unwrap().second_uv);
    fixture.json["materials"][0]["occlusionTexture"] = json!({"index": 0, "texCoord": 2});
    assert!(fixture.load().unwrap_err().to_string().contains("materials[0]: its maps use 3 sets"));
}

#[test]
fn samplers_are_read() {
    let mut fixture = Fixture::textured();
    fixture.json["samplers"] = json!([{"magFilter": 9728, "minFilter": 9729, "wrapS": 33071, "wrapT": 33648}]);
    fixture.json["textures"][0]["sampler"] = json!(0);
    let sampler = fixture.material().base_color_texture.as_ref().unwrap().sampler;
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
    let map = fixture.material().base_color_texture.unwrap();
    assert!(map.second_uv);
    let uv = map.transform().transform_point2(fixture.mesh().vertices()[0].second_uv);
    assert!(uv.abs_diff_eq(Vec2::new(10.0, 18.0), 1e-5), "{uv}");
}
