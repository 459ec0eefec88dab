use leveret_assets::Topology;
use leveret_core::math::{Mat4, Vec2, Vec3};
use serde_json::json;

use crate::fixture::*;

const SQUARE: [Vec3; 4] = [Vec3::ZERO, Vec3::X, Vec3::Y, Vec3::new(1.0, 1.0, 0.0)];

#[test]
fn indices_may_have_8_16_or_32_bits_or_be_absent() {
    let mut fixture = Fixture::triangle();
    assert_eq!(fixture.corners(), TRIANGLE);
    let [a, b, c] = TRIANGLE;
    fixture.indices(U8, &[1_u8, 2, 0]);
    assert_eq!(fixture.corners(), [b, c, a]);
    fixture.indices(U16, &[2_u16, 0, 1]);
    assert_eq!(fixture.corners(), [c, a, b]);
    fixture.indices(U32, &[0_u32, 2, 1]);
    assert_eq!(fixture.corners(), [a, c, b]);
}

#[test]
fn vertices_that_no_triangle_uses_are_left_out() {
    let mut positions = vec![Vec3::splat(99.0); 70_000];
    [positions[5], positions[300], positions[69_999]] = TRIANGLE;
    let mut fixture = Fixture::new(&positions);
    fixture.indices(U32, &[5_u32, 300, 69_999]);
    assert_eq!(fixture.corners(), TRIANGLE);
    assert_eq!(fixture.load().unwrap().bounds().max, SQUARE[3]);
}

#[test]
fn strips_and_fans_keep_their_winding_and_get_flat_normals() {
    for (mode, order) in [(5, [0_u8, 1, 2, 3]), (6, [0, 1, 3, 2])] {
        let mut fixture = Fixture::new(&SQUARE);
        fixture.indices(U8, &order);
        fixture.primitive()["mode"] = json!(mode);
        assert!(SQUARE.iter().all(|corner| fixture.corners().contains(corner)));
        assert_near(fixture.mesh().vertices().iter().map(|vertex| vertex.normal), &[Vec3::Z; 6]);
    }
}

#[test]
fn points_lines_loops_and_line_strips_become_lists_with_no_normals() {
    let modes: [(_, _, &[u32]); 4] = [
        (0, Topology::Points, &[0, 1, 2, 3]),
        (1, Topology::Lines, &[0, 1, 2, 3]),
        (2, Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (3, Topology::Lines, &[0, 1, 1, 2, 2, 3]),
    ];
    for (mode, topology, indices) in modes {
        let mut fixture = Fixture::new(&SQUARE);
        fixture.primitive()["mode"] = json!(mode);
        let mesh = fixture.mesh();
        assert_eq!((mesh.topology(), mesh.indices()), (topology, indices));
        assert!(mesh.vertices().iter().all(|vertex| vertex.normal == Vec3::ZERO));
    }
}

#[test]
fn colours_with_no_data_are_opaque_black() {
    let mut fixture = Fixture::triangle();
    let zeros = fixture.push("accessors", json!({"type": "VEC3", "componentType": F32, "count": 3}));
    fixture.primitive()["attributes"]["COLOR_0"] = json!(zeros);
    assert_eq!(fixture.mesh().vertices()[0].color, [0.0, 0.0, 0.0, 1.0]);
}

#[test]
fn interleaved_attributes_are_pulled_apart() {
    let mut fixture = Fixture::triangle();
    let view = fixture.view(&TRIANGLE.map(|position| [Vec3::NEG_Z, position]));
    fixture.json["bufferViews"][view]["byteStride"] = json!(24);
    for (name, offset) in [("NORMAL", 0), ("POSITION", 12)] {
        let accessor =
            json!({"bufferView": view, "byteOffset": offset, "type": "VEC3", "componentType": F32, "count": 3});
        fixture.primitive()["attributes"][name] = json!(fixture.push("accessors", accessor));
    }
    assert_eq!(fixture.corners(), TRIANGLE);
    assert_eq!(fixture.mesh().vertices()[2].normal, Vec3::NEG_Z);
}

#[test]
fn sparse_values_replace_stored_ones_or_zeros() {
    let mut fixture = Fixture::triangle();
    let (indices, values) = (fixture.view(&[2_u16]), fixture.view(&[Vec3::Z]));
    fixture.json["accessors"][0]["sparse"] =
        json!({"count": 1, "indices": {"bufferView": indices, "componentType": U16}, "values": {"bufferView": values}});
    assert_eq!(fixture.corners(), [Vec3::ZERO, Vec3::X, Vec3::Z]);
    fixture.json["accessors"][0].as_object_mut().unwrap().remove("bufferView");
    assert_eq!(fixture.corners(), [Vec3::ZERO, Vec3::ZERO, Vec3::Z]);
}

#[test]
fn integer_attributes_are_scaled_only_where_normalized() {
    let mut fixture = Fixture::triangle();
    fixture.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    fixture.attribute("POSITION", "VEC3", I16, &[[-300_i16, 2, 0], [1, 0, 0], [0, 1, 0]]);
    fixture.attribute("COLOR_0", "VEC3", U8, &[[255_u8, 51, 0]; 3]);
    let uvs = fixture.attribute("TEXCOORD_0", "VEC2", I16, &[[i16::MAX, i16::MIN]; 3]);
    fixture.json["accessors"][uvs]["normalized"] = json!(true);
    let vertex = fixture.mesh().vertices()[0];
    assert_eq!(vertex.position, Vec3::new(-300.0, 2.0, 0.0));
    assert_eq!(vertex.color, [1.0, 0.2, 0.0, 1.0]);
    assert_eq!(vertex.uv, Vec2::new(1.0, -1.0));
}

#[test]
fn default_morph_weights_are_applied_and_a_nodes_own_win() {
    let mut fixture = Fixture::triangle();
    let target = fixture.accessor("VEC3", F32, &[Vec3::Z; 3]);
    fixture.primitive()["targets"] = json!([{"POSITION": target}]);
    fixture.json["meshes"][0]["weights"] = json!([0.5]);
    assert_eq!(fixture.corners()[0].z, 0.5);
    fixture.json["nodes"][0]["weights"] = json!([0.25]);
    assert_eq!(fixture.corners()[0].z, 0.25);
}

/// Vertex 0 follows joint 0, vertex 1 follows joint 1, and vertex 2 follows both equally.
pub fn skinned(mut fixture: Fixture) -> Fixture {
    fixture.attribute("JOINTS_0", "VEC4", U8, &[[0_u8, 1, 0, 0]; 3]);
    fixture.attribute("WEIGHTS_0", "VEC4", U8, &[[255_u8, 0, 0, 0], [0, 255, 0, 0], [127, 127, 0, 0]]);
    let binds = fixture.accessor("MAT4", F32, &[Mat4::IDENTITY, Mat4::from_translation(Vec3::NEG_Z)]);
    fixture.json["skins"] = json!([{"joints": [1, 2], "inverseBindMatrices": binds}]);
    fixture.json["scenes"][0]["nodes"] = json!([0, 1]);
    fixture.json["nodes"] = json!([
        {"mesh": 0, "skin": 0, "translation": [50, 0, 0], "scale": [2, 2, 2]},
        {"translation": [0, 10, 0], "children": [2]},
        {"translation": [0, 0, 5]},
    ]);
    fixture
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let model = skinned(Fixture::triangle()).load().unwrap();
    assert_near(model.points(), &[Vec3::new(0.0, 10.0, 0.0), Vec3::new(1.0, 10.0, 4.0), Vec3::new(0.0, 11.0, 2.0)]);
}

#[test]
fn mirrored_joints_keep_winding_and_normals_in_agreement() {
    let mut fixture = skinned(Fixture::triangle());
    fixture.attribute("NORMAL", "VEC3", F32, &[Vec3::Z; 3]);
    fixture.json["nodes"][1]["scale"] = json!([1, 1, -1]);
    let corners = fixture.corners();
    assert_near([fixture.mesh().vertices()[0].normal], &[Vec3::NEG_Z]);
    assert!((corners[1] - corners[0]).cross(corners[2] - corners[0]).z < 0.0);
}
