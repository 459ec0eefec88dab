//! Reaching and aiming.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::stage::{Stage, *};

fn point(stage: &mut Stage, at: impl Into<Vec3>) -> Entity {
    stage.game.world_mut().spawn(Transform::from_translation(at.into()))
}

/// The limb is `spine`, `arm` and `hand`: two bones of a metre, from a metre up.
fn limb(stage: &Stage, target: Entity) -> TwoBoneIk {
    TwoBoneIk::new(stage.bone("arm"), stage.bone("hand"), target)
}

#[test]
fn a_limb_reaches_with_its_joint_towards_the_pole_or_else_points() {
    for (target, pole, elbow, hand) in [
        ([1.2, 1.0, 0.0], [0.0, 1.0, 5.0], [0.6, 1.0, 0.8], [1.2, 1.0, 0.0]),
        ([1.2, 1.0, 0.0], [3.0, -5.0, 0.0], [0.6, 0.2, 0.0], [1.2, 1.0, 0.0]),
        ([0.0, -0.6, 0.0], [5.0, 0.0, 0.0], [0.6, 0.2, 0.0], [0.0, -0.6, 0.0]),
        ([0.0, 1.0, 9.0], [5.0, 0.0, 0.0], [0.0, 1.0, 1.0], [0.0, 1.0, 2.0]),
    ] {
        let mut stage = Stage::new(Animator::default());
        let (target, pole) = (point(&mut stage, target), point(&mut stage, pole));
        stage.insert("spine", limb(&stage, target).with_pole(pole));
        near_point(stage.run(0.25).at("arm"), elbow);
        near_point(stage.at("hand"), hand);
    }
}

#[test]
fn a_limb_reaches_in_the_same_frame_from_any_animated_scaled_or_mirrored_pose() {
    let mut random = Random::new(3);
    for scale in [[1.0; 3], [2.0; 3], [-1.0, 1.0, 1.0]].repeat(5) {
        let mut turn = || Quat::from_axis_angle(random.direction(), random.range(0.0..3.0));
        let flail = clip(BONES.map(|bone| Channel::rotation(bone, [(0.0, turn()), (1.0, turn())])));
        let mut stage = Stage::new(Animator::new(flail));
        stage.insert("hero", Transform::from_scale(scale.into()));
        let goal = random.direction() * 0.8;
        let target = point(&mut stage, goal);
        stage.insert("spine", limb(&stage, target));
        (0..3).for_each(|_| near_point(stage.run(0.25).at("hand"), goal));
    }
}

#[test]
fn a_partial_weight_does_not_build_up_and_letting_go_restores_the_pose() {
    let mut stage = Stage::new(Animator::default());
    let (target, sight) = (point(&mut stage, [9.0, 1.0, 0.0]), point(&mut stage, [0.0, 0.0, 9.0]));
    stage.insert("spine", limb(&stage, target).with_weight(0.5));
    (0..3).for_each(|_| near_turn(stage.run(0.25).local("spine").rotation, about_z(-45.0)));
    stage.game.world_mut().despawn(target).unwrap();
    stage.insert("hips", LookAt::new(sight).with_forward(Vec3::Y).with_weight(0.5));
    (0..3).for_each(|_| near_point(stage.run(0.25).at("hand"), Vec3::new(0.0, 3.0, 3.0) * FRAC_1_SQRT_2));
    let hips = stage.bone("hips");
    stage.game.world_mut().remove::<LookAt>(hips).unwrap();
    assert_eq!(stage.run(0.25).at("hand"), Vec3::Y * 3.0);
}

#[test]
fn each_bone_of_a_spine_looks_from_where_those_above_it_left_it() {
    let (mut stage, goal) = (Stage::new(Animator::new(hold(1.0))), Vec3::new(-4.0, 2.0, 3.0));
    let target = point(&mut stage, goal);
    stage.insert("hips", LookAt::new(target).with_limit(0.5));
    stage.insert("spine", LookAt::new(target).with_weight(0.5));
    stage.insert("hand", LookAt::new(target));
    near(stage.run(0.25).local("hips").rotation.to_axis_angle().1, 0.5);
    near_point(stage.place("hand").transform_vector3(Vec3::NEG_Z), (goal - stage.at("hand")).normalize());
}

#[test]
fn a_limb_below_an_aiming_bone_reaches_a_fixed_point_or_one_that_is_aimed_along() {
    for is_carried in [false, true] {
        let mut stage = Stage::new(Animator::default());
        let (sight, grip, hips) = (point(&mut stage, [5.0, 5.0, 0.0]), point(&mut stage, [0.5; 3]), stage.bone("hips"));
        stage.game.world_mut().reparent(grip, Some(hips).filter(|_| is_carried), Keep::Local).unwrap();
        stage.insert("hips", LookAt::new(sight));
        stage.insert("spine", limb(&stage, grip));
        let grip = stage.run(0.25).run(0.25).game.world().get::<WorldTransform>(grip).unwrap().translation();
        near_point(stage.at("hand"), grip);
    }
}
