//! Edits to files, and in an inspector, reach PhysX in the next step. Bad ones change nothing.

use leveret_core::reflect::{Inspector, Subject, Value};

use crate::folder::Folder;
use crate::kit::*;

const SCENE: &str = "
children:
  ball:
    Body: {mass: 2, feels_gravity: false}
    Collider: {shape: {Sphere: {radius: 1}}}
  weight:
    Transform: {translation: [9, 0, 0]}
    Body:
    Joint: {kind: {Prismatic: {limit: {min: -0.5, max: 0}}}, axis: [0, 1, 0], to: World}
";

/// The ball's mass and radius, and how far the weight has dropped.
#[track_caller]
fn assert_measures(rig: &Rig, expected: [f32; 3]) {
    let mass = rig.space().body(rig.named("ball")).unwrap().mass;
    assert_near(v(mass, rig.top(0.0, 0.0), -rig.position(rig.named("weight")).y), expected, 0.01);
}

fn settled(folder: &Folder) -> Rig {
    let mut rig = folder.play(SCENE);
    rig.run(90);
    assert_measures(&rig, [2.0, 1.0, 0.5]);
    rig
}

#[test]
fn an_edited_scene_reaches_the_next_step() {
    for between_steps in [false, true] {
        let folder = Folder::new();
        let mut rig = settled(&folder);
        folder.write(
            "level.yaml",
            SCENE.replace("mass: 2", "mass: 7").replace("radius: 1", "radius: 3").replace("-0.5", "-2"),
        );
        assert_eq!(rig.reload("level.yaml", between_steps), [""; 0]);
        assert_measures(&rig, [7.0, 3.0, 0.5]);
        assert_close(rig.velocity(rig.named("weight")).y, -9.81 / 60.0, 0.01);
        rig.run(90);
        assert_measures(&rig, [7.0, 3.0, 2.0]);
    }
}

#[test]
fn a_bad_edit_is_refused_by_name() {
    for (old, new, words) in [
        ("mass: 2", "mass: 0", ["level.yaml", "mass is 0"]),
        ("radius: 1", "radius: -1", ["level.yaml", "radius"]),
        (
            "{Sphere: {radius: 1}}",
            "{Convex: {Points: [[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]]}}",
            ["level.yaml", "flat"],
        ),
        ("{Sphere: {radius: 1}}", "Plane", ["/ball", "a plane"]),
        ("max: 0", "max: -3", ["/weight", "upper limit"]),
    ] {
        let folder = Folder::new();
        let mut rig = settled(&folder);
        folder.write("level.yaml", SCENE.replace(old, new));
        assert_one(&rig.reload("level.yaml", false), &words);
        rig.run(30);
        assert_measures(&rig, [2.0, 1.0, 0.5]);
        folder.write("level.yaml", SCENE.replace("mass: 2", "mass: 3"));
        assert_eq!(rig.reload("level.yaml", false), [""; 0]);
        assert_measures(&rig, [3.0, 1.0, 0.5]);
    }
}

#[test]
fn an_edited_mesh_or_height_map_reaches_the_next_step_and_wakes_what_lay_on_it() {
    for (shape, file) in [
        ("Mesh: rock.gltf#mesh/Rock", "rock.gltf"),
        ("MeshHull: rock.gltf#mesh/Rock", "rock.bin"),
        ("HeightField: {map: land.png, size: [4, 5, 4]}", "land.png"),
    ] {
        for between_steps in [false, true] {
            let folder = Folder::new();
            folder.write_rock(6.0);
            folder.write_land(153);
            let mut rig = folder.play(&format!("Body: {{kind: Static}}\nCollider: {{shape: {{{shape}}}}}"));
            let cube = rig.cube(0.0, 3.5);
            rig.run(60);
            assert!(rig.is_asleep(cube));
            assert_close(rig.top(1.5, 0.2), 3.0, 1e-3);

            folder.write_rock(4.0);
            folder.write_land(102);
            assert_eq!(rig.reload(file, between_steps), [""; 0]);
            assert_close(rig.top(1.5, 0.2), 2.0, 1e-3);
            rig.run(60);
            assert_close(rig.position(cube).y, 2.5, 0.01);

            folder.write(file, "torn");
            assert!(rig.reload(file, between_steps).iter().all(|fault| !fault.contains("physics")));
            assert_close(rig.top(1.5, 0.2), 2.0, 1e-3);
        }
    }
}

#[test]
fn an_inspector_edits_and_undoes_and_is_refused_at_once() {
    let folder = Folder::new();
    let (mut rig, mut inspector) = (settled(&folder), Inspector::default());
    let (ball, joint) = (rig.named("ball"), Subject::component::<Joint>(rig.named("weight")));
    let (body, collider) = (Subject::component::<Body>(ball), Subject::component::<Collider>(ball));
    inspector.edit(&mut rig, body, &["mass"], Value::Float(7.0)).unwrap();
    inspector.edit(&mut rig, collider, &["shape", "radius"], Value::Float(3.0)).unwrap();
    inspector.edit(&mut rig, joint, &["kind", "limit", "min"], Value::Float(-2.0)).unwrap();
    rig.run(1);
    assert_measures(&rig, [7.0, 3.0, 0.5]);

    for (subject, path, value, reason) in [
        (body, &["mass"][..], Value::Float(0.0), "mass is 0"),
        (collider, &["shape", "radius"], Value::Float(0.0), "radius"),
        (collider, &["shape"], Value::of(&Shape::Convex(Hull::new(Vec3::AXES))), "flat"),
    ] {
        assert_one(&[inspector.edit(&mut rig, subject, path, value).unwrap_err().to_string()], &[reason]);
    }
    rig.run(90);
    assert_measures(&rig, [7.0, 3.0, 2.0]);
    while inspector.undo(&mut rig).unwrap() {}
    rig.run(90);
    assert_measures(&rig, [2.0, 1.0, 0.5]);
}
