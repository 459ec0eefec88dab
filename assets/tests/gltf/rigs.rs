//! Skins, morph targets and clips as data.

use leveret_assets::*;
use leveret_core::Game;
use leveret_core::math::{Affine3A, Vec3};
use serde_json::json;

use crate::fixture::*;
use crate::geometry::skinned;

/// Gives node 0's mesh two morph targets, and adds a clip with a channel of each kind.
pub fn animated(mut fixture: Fixture) -> Fixture {
    let shift = fixture.accessor("VEC3", F32, &[Vec3::Z, Vec3::Z * 2.0, Vec3::Z * 3.0]);
    fixture.primitive()["targets"] = json!([{"POSITION": shift}, {"NORMAL": shift, "TANGENT": shift}]);
    fixture.json["meshes"][0]["weights"] = json!([0.5, 0]);
    let times = fixture.accessor("SCALAR", F32, &[0.5_f32, 2.0]);
    let places = fixture.accessor("VEC3", F32, &[Vec3::X; 6]);
    let turns = fixture.accessor("VEC4", I16, &[[0, 0, 0, i16::MAX], [i16::MIN, 0, 0, 0]]);
    let weights = fixture.accessor("SCALAR", U8, &[0_u8, 255, 51, 0]);
    let channel = |sampler, path| json!({"sampler": sampler, "target": {"node": 0, "path": path}});
    fixture.json["animations"] = json!([{
        "samplers": [
            {"input": times, "output": places, "interpolation": "CUBICSPLINE"},
            {"input": times, "output": turns},
            {"input": times, "output": weights, "interpolation": "STEP"},
        ],
        "channels": [channel(0, "translation"), channel(0, "scale"), channel(1, "rotation"), channel(2, "weights")],
    }]);
    fixture
}

#[test]
fn a_skin_keeps_its_joints_binds_weights_and_unposed_vertices() {
    let mut fixture = skinned(Fixture::triangle());
    fixture.attribute("JOINTS_1", "VEC4", U16, &[[1_u16, 900, 0, 0]; 3]);
    fixture.attribute("WEIGHTS_1", "VEC4", F32, &[[1.0_f32, 0.0, 0.0, 0.0], [0.0; 4], [0.0; 4]]);
    let model = fixture.load().unwrap();
    assert_eq!(model.default_scene().nodes[0].skin, Some(0));
    assert_eq!(model.skins()[0].joints, [1, 2]);
    assert_eq!(model.skins()[0].skin.get().unwrap().inverse_bind_matrices[1], Affine3A::from_translation(Vec3::NEG_Z));

    let mesh = fixture.mesh();
    let deformation = mesh.deformation().unwrap();
    assert_near(deformation.unposed.iter().map(|vertex| vertex.position), &TRIANGLE);
    let [first, second] = &deformation.influences[..] else { panic!("{deformation:?}") };
    assert_eq!((first[2].joints, first[2].weights), ([0, 1, 0, 0], [0.5, 0.5, 0.0, 0.0]));
    assert_eq!((first[0].weights[0], second[0].weights[0]), (0.5, 0.5), "weights add up to 1 over both sets");
    assert_eq!(second[0].joints, [1, 0, 0, 0], "a joint with no weight is never out of range");
}

#[test]
fn morph_targets_follow_their_vertices_through_flat_shading() {
    let mut fixture = animated(Fixture::triangle());
    fixture.indices(U8, &[2_u8, 0, 1]);
    assert_eq!(fixture.load().unwrap().default_scene().nodes[0].morph_weights, [0.5, 0.0]);
    let mesh = fixture.mesh();
    let targets = &mesh.deformation().unwrap().morph_targets;
    let shifts = [Vec3::Z * 3.0, Vec3::Z, Vec3::Z * 2.0];
    assert!(targets[0].positions == shifts && targets[0].normals.is_empty());
    assert!(targets[1].normals == shifts && targets[1].tangents == shifts);
    assert_near([mesh.vertices()[0].normal], &[Vec3::new(-0.5, -1.0, 1.0).normalize()]);
    assert!(Fixture::triangle().mesh().deformation().is_none());
}

#[test]
fn clips_keep_every_property_and_interpolation() {
    use {AnimatedProperty::*, Interpolation::*};
    let model = animated(Fixture::triangle()).load().unwrap();
    let clip = model.clip("clip0").unwrap().get().unwrap();
    assert_eq!(clip.duration(), 2.0);
    let kinds: Vec<_> = clip.channels().iter().map(|channel| (channel.property, channel.interpolation)).collect();
    assert_eq!(kinds, [(Translation, CubicSpline), (Scale, CubicSpline), (Rotation, Linear), (MorphWeights, Step)]);
    assert_eq!(clip.channels()[0].times, [0.5, 2.0]);
    assert_eq!(clip.channels()[0].values, [1.0, 0.0, 0.0].repeat(6));
    assert_eq!(clip.channels()[2].values, [0.0, 0.0, 0.0, 1.0, -1.0, 0.0, 0.0, 0.0]);
    assert_eq!(clip.channels()[3].values, [0.0, 1.0, 0.2, 0.0]);
}

#[test]
fn each_part_of_a_spawned_mesh_gets_the_joints_and_weights_of_its_node() {
    let mut fixture = animated(skinned(Fixture::triangle()));
    let primitive = fixture.primitive().clone();
    fixture.json["meshes"][0]["primitives"] = json!([primitive, primitive]);
    let (model, mut game) = (fixture.load().unwrap(), Game::new());
    let world = game.world_mut();
    model.spawn(world);
    let root = model.spawn(world);
    let node = world.find_from(root, "node0").unwrap();
    let parts = Vec::from_iter(world.children(node).filter(|&part| world.get::<MeshRenderer>(part).is_some()));
    assert_eq!(parts.len(), 2);
    for part in parts {
        let joints = &world.get::<Skinned>(part).unwrap().joints;
        assert!(joints.iter().all(|&joint| world.ancestors(joint).any(|above| above == root)));
        assert!(world.path(joints[0]).ends_with("node1") && world.path(joints[1]).ends_with("node2"));
        assert_eq!(world.get(part), Some(&MorphWeights(vec![0.5, 0.0])));
        assert!(world.get::<InheritsMorphWeights>(part).is_some());
    }
    assert!(world.get::<MorphWeights>(node).is_some() && world.get::<InheritsMorphWeights>(node).is_none());
}

#[test]
fn a_deformation_made_in_code_is_checked_and_balanced() {
    let bend = |deformation| Mesh::plane([1.0, 1.0].into()).with_deformation(deformation);
    let follow = |weights, count| {
        Deformation::default().with_influences(vec![Influence { joints: [1, 2, 9, 9], weights }; count])
    };
    let mesh = bend(follow([1.0, 3.0, 0.0, 0.0], 4)).unwrap();
    let deformation = mesh.deformation().unwrap();
    assert_eq!(deformation.influences[0][3], Influence { joints: [1, 2, 0, 0], weights: [0.25, 0.75, 0.0, 0.0] });
    assert_eq!(deformation.unposed, mesh.vertices());
    assert_eq!(Mesh::from_content(mesh.to_content().unwrap()).unwrap(), mesh);

    assert!(matches!(bend(follow([1.0; 4], 3)), Err(MeshError::DeformationLength { items: 3, vertices: 4, .. })));
    assert_eq!(bend(follow([-1.0; 4], 4)), Err(MeshError::DeformationValue(0)));
    let torn = MorphTarget::new(vec![Vec3::X, Vec3::NAN, Vec3::X, Vec3::X]);
    assert_eq!(bend(Deformation::default().with_morph_target(torn)), Err(MeshError::DeformationValue(1)));
}

#[test]
fn a_clip_made_in_code_is_checked() {
    let fault = |channel| Clip::new([channel]).unwrap_err().to_string();
    assert_eq!(fault(Channel::scale("hip", [])), "channel 0, of `hip`: it has no keys");
    assert!(fault(Channel::scale("", [(1.0, Vec3::X), (0.0, Vec3::X)])).contains("key 1 is earlier"));
    assert!(fault(Channel::scale("", [(0.0, Vec3::NAN)])).contains("not finite"));
    let curve = Channel::new("", AnimatedProperty::Rotation, Interpolation::CubicSpline, vec![0.0], vec![0.0; 4]);
    assert!(fault(curve).contains("4 numbers, where 1 keys need 12"));
    assert!(Clip::new([]).unwrap().with_marker("step", f32::NAN).is_err());
}
