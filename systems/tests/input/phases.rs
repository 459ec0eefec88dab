//! Who sees a press, and how often.

use crate::stage::*;

#[test]
fn each_phase_sees_a_tap_and_a_motion_once_at_any_frame_rate() {
    let motion = MouseMoved(Vec2::new(3.0, 9.0));
    for frame in [Time::DEFAULT_STEP / 5, Time::DEFAULT_STEP, Time::DEFAULT_STEP * 3] {
        let mut stage = Stage::new();
        stage.feed(&[down(Key::Space), motion, up(Key::Space), motion]);
        (0..12).for_each(|_| stage.game.frame(frame).unwrap());
        let seen = stage.seen();
        assert_eq!([&seen.by_step, &seen.by_update], [&["+jump", "-jump"]; 2], "with frames of {frame:?}");
        assert_eq!(seen.sums, [Vec2::new(3.0, -9.0); 2]);
    }
}

#[test]
fn what_is_done_in_a_pause_does_not_happen_after_it() {
    let mut stage = Stage::new();
    stage.frame(&[down(Key::S)]);
    stage.world().time_mut().set_paused(true);
    let paused = [up(Key::S), down(Key::Space), MouseMoved(Vec2::ONE)];
    assert_eq!(stage.frame(&paused), "+jump -back");
    stage.world().time_mut().set_paused(false);
    stage.frame(&[]);
    assert_eq!(stage.seen().by_step, ["+back", "-back"]);
    assert_eq!(stage.seen().sums[0], Vec2::ZERO);
}

#[derive(Event)]
struct Choose(u32);

#[system]
mod hear {
    use super::*;

    struct Outputs {
        seen: Res<Seen>,
    }

    fn on_event(outputs: &mut Outputs, choice: &Choose) {
        outputs.seen.by_update.push(choice.0.to_string());
    }
}

#[test]
fn picks_arrive_in_order_before_the_next_frames_phases() {
    let mut stage = Stage::new();
    stage.game.add_system(hear);
    stage.actions().pick(To::Everyone, Choose(2));
    stage.actions().pick(To::Everyone, Choose(1));
    stage.game.settle().unwrap();
    assert!(stage.seen().by_update.is_empty());
    assert_eq!(stage.frame(&[down(Key::Space)]), "2 1 +jump");
    assert_eq!(stage.frame(&[]), "");
}

#[test]
fn playing_and_reading_allocate_nothing() {
    let mut stage = Stage::new();
    let events =
        [down(Key::D), MouseMoved(Vec2::ONE), stick(Stick::Left, 0.9, 0.1), up(Key::D), stick(Stick::Left, 0.3, 0.0)];
    (0..4).for_each(|_| _ = stage.frame(&events));
    let allocations = allocation_counter::measure(|| (0..8).for_each(|_| _ = stage.frame(&events)));
    assert_eq!(allocations.count_total, 0);
    assert!(stage.actions().axis("steer") > 0.0);
}
