//! Fades, blend spaces and layers.

use crate::stage::{Stage, *};

fn bent(bone: &str, from: Quat, to: Quat) -> Handle<Clip> {
    clip([Channel::rotation(bone, [(0.0, from), (1.0, to)])])
}

#[test]
fn a_cross_fade_is_linear_and_another_takes_over_without_a_jump() {
    let (mut stage, next) = (Stage::new(Animator::new(clip([slide("hips", 0.0, 4.0, 4.0)]))), hold(10.0));
    for expected in [0.75 * 0.25 + 2.5, 0.5 * 0.5 + 5.0] {
        stage.animator().base_mut().cross_fade(next.clone(), 1.0);
        near(stage.run(0.25).x("hips"), expected);
    }
    stage.animator().base_mut().cross_fade(hold(-4.0), 0.5);
    near(stage.run(0.0).x("hips"), 5.25);
    near(stage.run(0.25).x("hips"), 0.25 * 0.75 + 0.25 * 10.0 - 2.0);
    near(stage.run(0.25).x("hips"), -4.0);
    stage.animator().base_mut().stop(1.0);
    near(stage.run(0.75).x("hips"), -1.0);
}

#[test]
fn rotations_blend_the_short_way_and_a_missing_channel_counts_as_the_rest_pose() {
    let mut stage = Stage::new(Animator::new(bent("arm", about_z(170.0), about_z(170.0))));
    stage.animator().base_mut().cross_fade(bent("arm", about_z(-170.0), about_z(-170.0)), 1.0);
    near_turn(stage.run(0.5).local("arm").rotation, about_z(180.0));
    stage.run(0.5).animator().base_mut().cross_fade(hold(2.0), 1.0);
    near_turn(stage.run(0.5).local("arm").rotation, about_z(-85.0));
    near(stage.x("hips"), 1.0);
}

#[test]
fn a_line_of_clips_mixes_neighbours_and_keeps_them_in_step() {
    let mut stage = Stage::new(Animator::new(Motion::blend_1d("speed", [5.0, 0.0, 1.0].map(|x| (x, hold(x * x))))));
    for (speed, expected) in [(-3.0, 0.0), (0.25, 0.25), (1.0, 1.0), (2.0, 7.0), (1e30, 25.0), (f32::NAN, 0.0)] {
        stage.animator().set("speed", speed);
        near(stage.run(0.25).x("hips"), expected);
    }
    // Halfway between clips of 1 s and 3 s, a pass takes 2 s.
    let gaits = [(0.0, clip([slide("hips", 0.0, 8.0, 1.0)])), (1.0, clip([slide("hips", 0.0, 16.0, 3.0)]))];
    stage.animator().base_mut().play(Motion::blend_1d("speed", gaits));
    stage.animator().set("speed", 0.5);
    near(stage.run(0.5).x("hips"), 3.0);
}

#[test]
fn a_plane_of_clips_shows_each_alone_at_its_point_and_mixes_between() {
    let corners = [([0.0, 0.0], 0.0), ([1.0, 0.0], 4.0), ([0.0, 1.0], 8.0), ([1.0, 1.0], 20.0)];
    let motion = Motion::blend_2d(["side", "ahead"], corners.map(|(at, x)| (at.into(), hold(x))));
    let mut stage = Stage::new(Animator::new(motion));
    for ([side, ahead], expected) in corners.into_iter().chain([([0.5, 0.5], 8.0), ([9.0, 9.0], 20.0)]) {
        stage.animator().set("side", side);
        stage.animator().set("ahead", ahead);
        near(stage.run(0.25).x("hips"), expected);
    }
}

#[test]
fn a_mask_covers_what_is_below_each_name_by_the_nearest_weight() {
    let all = |x| clip(BONES.map(|bone| slide(bone, x, x, 1.0)));
    let upper = AnimationLayer::new(all(10.0)).with_mask([("spine", 1.0), ("hand", 0.25)]);
    let mut stage = Stage::new(Animator::new(all(2.0)).with_layer(upper.clone()));
    let xs = |stage: &mut Stage| BONES.map(|bone| stage.run(0.25).x(bone));
    assert_eq!(xs(&mut stage), [2.0, 10.0, 10.0, 4.0]);
    stage.animator().layers[1].weight = 0.5;
    assert_eq!(xs(&mut stage), [2.0, 6.0, 6.0, 3.0]);
    stage.animator().layers[1] = upper.with_mask([("hips", 1.0), ("arm", 0.0)]);
    assert_eq!(xs(&mut stage), [10.0, 10.0, 2.0, 2.0]);
}

#[test]
fn an_additive_layer_adds_a_difference_in_the_bone_s_own_space() {
    let nod = |degrees: f32| Quat::from_rotation_x(degrees.to_radians());
    let base = clip([slide("hips", 1.0, 1.0, 1.0), Channel::rotation("arm", [(0.0, about_z(90.0))])]);
    let extra = clip([slide("hips", 5.0, 9.0, 1.0), Channel::rotation("arm", [(0.0, nod(20.0)), (1.0, nod(100.0))])]);
    for (mode, weight, x, degrees) in [
        (LayerMode::Additive, 1.0, 3.0, 40.0),
        (LayerMode::Additive, 0.5, 2.0, 20.0),
        (LayerMode::AdditiveFromRest, 1.0, 8.0, 60.0),
    ] {
        let layer = AnimationLayer::new(extra.clone()).with_mode(mode).with_weight(weight);
        let mut stage = Stage::new(Animator::new(base.clone()).with_layer(layer));
        near(stage.run(0.25).run(0.25).x("hips"), x);
        near_turn(stage.local("arm").rotation, about_z(90.0) * nod(degrees));
    }
}
