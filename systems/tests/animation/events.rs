//! Each marker is told of once a pass.

use crate::stage::{Stage, *};

/// Two seconds, marked `a` at its start, `b` and `c` at a quarter and a half, and `z` at its end.
fn marked() -> Motion {
    let markers = [("z", 2.0), ("c", 1.0), ("a", 0.0)];
    let clip = markers.into_iter().try_fold(Clip::new([]).unwrap(), |clip, (name, time)| clip.with_marker(name, time));
    Motion::new(clip.unwrap()).with_event("b", 0.25)
}

#[test]
fn any_frame_lengths_give_the_same_events_forwards_and_backwards() {
    let mut random = Random::new(7);
    for (speed, pass) in [(1.0, "a b c z"), (-1.0, "z c b a")] {
        for longest in [1, 3, 10, 60, 200] {
            let (mut stage, mut eighths) = (Stage::new(Animator::new(marked().with_speed(speed))), 5 * 16);
            while eighths > 0 {
                let length = (random.u64() % (longest + 1)).min(eighths);
                stage.run(length as f32 / 8.0);
                eighths -= length;
            }
            assert_eq!(stage.heard(), [pass; 5].join(" "), "in frames of up to {longest} eighths");
        }
    }
}

#[test]
fn turning_round_on_a_marker_does_not_repeat_it() {
    let mut stage = Stage::new(Animator::new(marked()));
    for (speed, seconds, expected) in [(1.0, 1.0, "a b c"), (-1.0, 0.75, "b"), (1.0, 1.75, "b c z"), (-1.0, 1.0, "c")] {
        stage.animator().speed = speed;
        assert_eq!(stage.run(seconds).run(0.0).heard(), expected);
    }
}

#[test]
fn a_motion_that_does_not_loop_finishes_once() {
    let mut stage = Stage::new(Animator::new(marked().once()));
    assert_eq!(stage.run(9.0).run(9.0).heard(), "a b c z finished0");
    stage.animator().base_mut().cross_fade(Motion::new(Clip::new([]).unwrap().with_marker("now", 0.0).unwrap()), 0.0);
    assert_eq!(stage.run(0.25).run(0.25).heard(), "now finished0");
}

#[test]
fn what_is_sought_past_faded_from_muted_or_outweighed_is_silent() {
    let mut stage = Stage::new(Animator::new(marked()).with_layer(AnimationLayer::new(marked()).with_weight(0.0)));
    stage.animator().base_mut().seek(0.5);
    assert_eq!(stage.run(0.25).heard(), "c");
    let step = |name| Clip::new([slide("hips", 0.0, 0.0, 1.0)]).unwrap().with_marker(name, 0.5).unwrap().into();
    stage.animator().base_mut().cross_fade(Motion::blend_1d("speed", [(0.0, step("walk")), (1.0, step("run"))]), 9.0);
    stage.animator().set("speed", 0.75);
    assert_eq!(stage.run(2.0).heard(), "run run");
}

#[test]
fn a_frame_plays_at_most_64_passes() {
    let mut stage = Stage::new(Animator::new(marked().with_speed(f32::INFINITY)));
    assert_eq!(stage.run(0.25).heard(), ["a b c z"; 64].join(" "));
}
