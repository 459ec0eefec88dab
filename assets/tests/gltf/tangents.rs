use std::f32::consts::TAU;
use std::fs;

use leveret_assets::{Mesh, Model};
use leveret_core::math::{Vec2, Vec3, Vec4};
use serde_json::{Value, json};

use crate::blender::level;
use crate::fixture::*;

/// Faces +Z, with a normal map.
fn bumpy(positions: &[Vec3], uv: impl Fn(Vec3) -> Vec2) -> Fixture {
    let mut fixture = Fixture::textured();
    fixture.json["materials"][0]["normalTexture"] = json!({"index": 0});
    fixture.attribute("POSITION", "VEC3", F32, positions);
    fixture.attribute("NORMAL", "VEC3", F32, &vec![Vec3::Z; positions.len()]);
    fixture.attribute("TEXCOORD_0", "VEC2", F32, &positions.iter().copied().map(uv).collect::<Vec<_>>());
    fixture
}

fn upright(position: Vec3) -> Vec2 {
    Vec2::new(position.x, -position.y)
}

fn tangents(mesh: &Mesh) -> Vec<Vec4> {
    mesh.indices().iter().map(|&index| mesh.vertices()[index as usize].tangent.into()).collect()
}

#[test]
fn tangents_are_read_or_else_made_only_for_a_normal_map() {
    assert_eq!(tangents(&Fixture::textured().mesh()), [Vec4::ZERO; 3]);
    let mut fixture = bumpy(&TRIANGLE, upright);
    assert_eq!(tangents(&fixture.mesh()), [Vec3::X.extend(1.0); 3]);
    fixture.attribute("TANGENT", "VEC4", F32, &[Vec3::Y.extend(-1.0); 3]);
    assert_eq!(tangents(&fixture.mesh()), [Vec3::Y.extend(-1.0); 3]);
    fixture.primitive()["attributes"].as_object_mut().unwrap().remove("NORMAL");
    assert_eq!(tangents(&fixture.mesh()), [Vec3::X.extend(1.0); 3], "tangents without normals are ignored");
}

#[test]
fn vertices_on_a_mirrored_seam_are_split() {
    let mut fixture = bumpy(&[Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::NEG_X], |position| upright(position.abs()));
    fixture.indices(U8, &[0_u8, 1, 2, 0, 2, 3]);
    let mesh = fixture.mesh();
    assert_eq!(mesh.vertices().len(), 6);
    assert_eq!(tangents(&mesh), [[Vec3::X.extend(1.0); 3], [Vec3::NEG_X.extend(-1.0); 3]].concat());
}

#[test]
fn made_tangents_match_those_that_blender_exported() {
    let fixture = Fixture::triangle();
    let mut json: Value = serde_json::from_slice(&fs::read(level("level.gltf")).unwrap()).unwrap();
    for mesh in json["meshes"].as_array_mut().unwrap() {
        for primitive in mesh["primitives"].as_array_mut().unwrap() {
            primitive["attributes"].as_object_mut().unwrap().remove("TANGENT").unwrap();
            primitive["material"] = json!(0);
        }
    }
    json["materials"] = json!([{"normalTexture": {"index": 0}}]);
    json["textures"] = json!([{"source": 0}]);
    json["images"] = json!([{"uri": data_uri(&png())}]);
    fixture.write("level.bin", fs::read(level("level.bin")).unwrap());
    let all = |path| -> Vec<_> {
        parts(&Model::load(path).unwrap()).iter().flat_map(|part| tangents(&part.mesh.get().unwrap())).collect()
    };
    let (made, exported) = (all(fixture.write("level.gltf", json.to_string())), all(level("level.gltf")));
    assert!(made.len() > 100 && made.len() == exported.len());
    assert!(made.iter().zip(&exported).all(|(a, b)| a.abs_diff_eq(*b, 1e-3)), "{made:?}\n{exported:?}");
}

/// MikkTSpace alone would overflow the stack on the fan, and take minutes over either.
#[test]
fn a_vast_fan_and_collapsed_triangles_get_tangents() {
    const COUNT: u32 = 60_000;
    let rim = (0..COUNT).map(|step| Vec2::from_angle(step as f32 / COUNT as f32 * TAU).extend(0.0));
    let mut fixture = bumpy(&[Vec3::ZERO].into_iter().chain(rim).collect::<Vec<_>>(), upright);
    fixture.indices(U32, &(1..COUNT).flat_map(|step| [0, step, step + 1, step, step, step + 1]).collect::<Vec<_>>());
    let tangents = tangents(&fixture.mesh());
    assert!(tangents.iter().all(|tangent| tangent.truncate().is_normalized()));
    assert!(tangents.iter().step_by(6).all(|tangent| tangent.abs_diff_eq(Vec3::X.extend(1.0), 0.01)));
}
