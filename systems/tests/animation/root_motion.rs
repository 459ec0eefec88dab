//! A bone's travel becomes its character's.

use crate::stage::{Stage, *};

/// The hips go `stride` along X in a second, and bob half a metre.
fn walk(stride: f32) -> Handle<Clip> {
    let keys = [(0.0, [1.0, 1.0]), (0.5, [1.0 + stride / 2.0, 1.5]), (1.0, [1.0 + stride, 1.0])];
    clip([Channel::translation("hips", keys.map(|(time, [x, y])| (time, Vec3::new(x, y, 0.0))))])
}

fn walker(motion: impl Into<Motion>, root: RootMotion) -> Stage {
    let mut stage = Stage::new(Animator::new(motion));
    stage.insert("hero", root);
    stage
}

#[test]
fn steps_add_up_across_loops_in_the_way_that_the_character_faces() {
    let mut stage = walker(walk(2.0), RootMotion::new("hips"));
    stage.insert(
        "hero",
        Transform::from_rotation(Quat::from_rotation_y(90_f32.to_radians())).with_scale(Vec3::splat(3.0)),
    );
    near_point(stage.run(0.25).run(0.5).run(2.75).at("hero"), [0.0, 0.0, -21.0]);
    near_point(stage.local("hips").translation, [1.0, 1.5, 0.0]);
    stage.animator().speed = -1.0;
    near_point(stage.run(1.25).at("hero"), [0.0, 0.0, -13.5]);
}

#[test]
fn steps_blend_and_can_be_left_to_the_game() {
    let gaits = Motion::blend_1d("speed", [(0.0, walk(2.0)), (1.0, walk(6.0))]);
    let mut stage = walker(gaits, RootMotion::new("hips").with_vertical(true).with_moves_entity(false));
    stage.animator().set("speed", 0.25);
    for _ in 0..2 {
        let root = stage.root;
        near_point(stage.run(0.25).game.world().get::<RootMotion>(root).unwrap().shift(), [0.75, 0.25, 0.0]);
        near_point(stage.at("hips"), [1.0, 1.0, 0.0]);
    }
}

#[test]
fn a_turning_walk_puts_the_bone_where_the_clip_does_and_closes_a_square() {
    // The skeleton is Z-up and in centimetres, as many exported ones are, and perhaps mirrored.
    for mirror in [1.0, -1.0] {
        let armature = Transform::from_rotation(Quat::from_rotation_x(-90_f32.to_radians()));
        let corner = clip([
            Channel::translation("spine", [(0.0, Vec3::new(50.0, 0.0, 90.0)), (1.0, Vec3::new(250.0, 100.0, 90.0))]),
            Channel::rotation("spine", [(0.0, about_z(10.0)), (1.0, about_z(100.0))]),
        ]);
        let mut plain = Stage::new(Animator::new(corner.clone()));
        let mut stage = walker(corner, RootMotion::new("spine").with_turning(true));
        for stage in [&mut plain, &mut stage] {
            stage.insert("hips", armature.with_scale(Vec3::new(mirror, 1.0, 1.0) * 0.01));
            stage.run(0.25).run(0.5);
        }
        assert!(stage.place("spine").abs_diff_eq(plain.place("spine"), 1e-4));
        near_turn(stage.local("spine").rotation, about_z(10.0));
        assert!(stage.run(0.5).run(2.75).place("hero").abs_diff_eq(Affine3A::IDENTITY, 1e-4));
    }
}
