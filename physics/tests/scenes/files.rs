//! Everything can be written in a scene's file.

use leveret_assets::prelude::WorldAssets;
use leveret_physics::{Axes, Combine, Footing};

use crate::folder::Folder;
use crate::kit::*;

fn level(folder: &Folder) -> Rig {
    folder.write_rock(2.0);
    folder.write_land(51);
    folder.play(include_str!("level.yaml"))
}

#[test]
fn each_shape_can_be_written() {
    let folder = Folder::new();
    let rig = level(&folder);
    for height in (1..=12_u8).map(f32::from) {
        assert_close(rig.top(height * 10.0, 0.0), height, 1e-3);
    }
    assert_close(rig.top(-50.0, 0.0), 0.0, 1e-3);
}

#[test]
fn each_field_of_a_body_and_a_collider_can_be_written() {
    let folder = Folder::new();
    let rig = level(&folder);
    let (entity, [ground, ghost]) = (rig.named("crate"), ["ground", "ghost"].map(Layer::new));
    let mut body = Body::DYNAMIC.with_mass(12.0).with_center_of_mass(DOWN * 0.25).with_damping(0.1, 0.2);
    body = body.with_locks(Axes::Z, Axes::XY).without_gravity().without_sleep().continuous().with_solver_iterations(8);
    body.interpolated = false;
    assert_eq!(rig.get(entity), Some(&body));
    let mut collider = Collider::default().with_offset(Vec3::Y).with_density(500.0).with_friction(0.3).quiet();
    collider = collider.with_restitution(0.4).with_combine(Combine::Min, Combine::Max).with_layer(ghost);
    (collider.static_friction, collider.mask) = (Some(0.7), Mask::only([ground, Layer::DEFAULT]));
    assert_eq!(rig.get(entity), Some(&collider));
    assert_close(rig.space().body(entity).unwrap().mass, 12.0, 1e-4);
    assert_near(rig.velocity(entity), [1.0, 0.0, 0.0], 0.01);
    assert_eq!(rig.space().body(rig.named("shapes")).unwrap().kind, BodyKind::Kinematic);
}

#[test]
fn each_kind_of_joint_can_be_written() {
    let folder = Folder::new();
    let mut rig = level(&folder);
    rig.run(180);
    let joint = |name| rig.space().joint(rig.named(name)).unwrap();
    assert_near(rig.position(rig.named("machine")), [-10.0, 5.0, 0.0], 0.01);
    assert_close(joint("door").angle, 1.0, 0.03);
    assert_near(joint("piston").offset, [1.0, 0.0, 0.0], 0.03);
    assert_near(joint("arm").offset, [0.0; 3], 0.01);
    assert_close(joint("gimbal").offset.x, -0.5, 0.03);
    assert_near(rig.position(rig.named("lamp")), [-10.0, 3.5, 0.0], 0.03);
}

#[test]
fn a_shape_whose_file_is_missing_is_refused_until_it_is_there() {
    let folder = Folder::new();
    let mut rig = folder.rig();
    let collider = Collider::mesh(rig.assets().load::<Mesh>("rock.gltf#mesh/Rock"));
    rig.spawn((Name::new("cave"), Body::STATIC, collider));
    let mut faults = rig.faults_in(3);
    faults.retain(|fault| fault.contains("physics"));
    assert_one(&faults, &["Collider of `/cave`", "rock.gltf#mesh/Rock", "could not be loaded"]);
    folder.write_rock(2.0);
    assert_eq!(rig.reload("rock.gltf", false), [""; 0]);
    assert_close(rig.top(0.1, 0.2), 1.0, 1e-3);
}

#[test]
fn what_a_step_works_out_cannot_be_written() {
    let folder = Folder::new();
    for (text, cause) in [
        ("Footing: {grace: 3}", "never by a file"),
        ("VehicleState: {speed: 3}", "never by a file"),
        ("WheelState: {load: 3}", "never by a file"),
        ("StepMotion:", "never by a file"),
        ("Joint: {zero: null}", "`zero`"),
        ("FollowCamera: {target: ., trail: null}", "`trail`"),
        ("FollowCamera: {target: ., mount: null}", "`mount`"),
    ] {
        folder.write("odd.yaml", text);
        let error = folder.rig().load_now::<leveret_assets::Prefab>("odd.yaml").unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
    for dial in ["Footing.velocity.y", "VehicleState.speed", "WheelState.is_skidding"] {
        leveret_core::reflect::ComponentField::new(dial).unwrap();
    }
}

#[test]
fn what_a_step_works_out_is_still_hashed_and_saved() {
    let mut rig = Rig::new();
    let entity = rig.spawn(Footing::default());
    let before = rig.state_hash();
    rig.get_mut::<Footing>(entity).unwrap().velocity = Vec3::X;
    assert_ne!(rig.state_hash(), before);
    let mut loaded = Rig::new();
    loaded.game.load_from_bytes(&rig.game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(loaded.get::<Footing>(entity).unwrap().velocity, Vec3::X);
}
