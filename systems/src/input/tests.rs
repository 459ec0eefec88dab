use std::time::Duration;

use super::InputEvent::{FocusLost, MouseMoved, Pressed, Released, WheelTurned};
use super::*;

const SPACE: Button = Button::Key(Key::Space);
const CLICK: Button = Button::Mouse(MouseButton::Left);

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
struct Count {
    presses: u32,
    releases: u32,
    look: f32,
}

impl Count {
    fn add(&mut self, actions: &Actions) {
        self.presses += u32::from(actions.pressed("jump"));
        self.releases += u32::from(actions.released("jump"));
        self.look += actions.axis("look");
    }
}

#[derive(Default, Resource)]
struct Seen {
    by_step: Count,
    by_update: Count,
}

#[system]
mod count {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        seen: Res<Seen>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.seen.by_step.add(inputs.actions);
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.seen.by_update.add(inputs.actions);
    }
}

fn bound() -> Actions {
    let mut actions = Actions::default();
    actions
        .bind("jump", SPACE)
        .bind("jump", CLICK)
        .bind_axis("look", Axis::MouseX)
        .bind_axis("steer", Axis::buttons(Key::A, Key::D))
        .bind_axis("steer", Axis::buttons(Key::ArrowLeft, Key::ArrowRight));
    actions
}

/// What `fixed_update` and `update` saw of `events`, over twelve frames of this length.
fn seen(frame: Duration, events: &[InputEvent]) -> [Count; 2] {
    let mut actions = bound();
    events.iter().for_each(|&event| actions.feed(event));
    let mut game = Game::new();
    game.world_mut().insert_resource(actions);
    game.world_mut().insert_resource(Seen::default());
    game.add_system(count);
    game.add_module(InputActions);
    for _ in 0..12 {
        game.frame(frame).unwrap();
    }
    let seen = game.world().resource::<Seen>().unwrap();
    [seen.by_step, seen.by_update]
}

#[test]
fn each_phase_sees_a_tap_and_a_motion_once_at_any_frame_rate() {
    let motion = MouseMoved(Vec2::new(3.0, 9.0));
    let events = [Pressed(SPACE), motion, Released(SPACE), motion, WheelTurned(1.0)];
    let once = Count { presses: 1, releases: 1, look: 6.0 };
    for frame in [Time::DEFAULT_STEP / 5, Time::DEFAULT_STEP, Time::DEFAULT_STEP * 3] {
        assert_eq!(seen(frame, &events), [once; 2], "with frames of {frame:?}");
    }
}

#[test]
fn an_action_is_held_while_any_of_its_buttons_is() {
    let events = [Pressed(SPACE), Pressed(SPACE), Pressed(CLICK), Released(SPACE)];
    let still_held = Count { presses: 1, ..Count::default() };
    assert_eq!(seen(Time::DEFAULT_STEP, &events), [still_held; 2]);
}

#[test]
fn pairs_of_keys_cancel_and_never_add_past_one() {
    let mut actions = bound();
    actions.feed(Pressed(Key::A.into()));
    assert_eq!(actions.axis("steer"), -1.0);
    actions.feed(Pressed(Key::D.into()));
    assert_eq!(actions.axis("steer"), 0.0);
    actions.feed(Released(Key::A.into()));
    actions.feed(Pressed(Key::ArrowRight.into()));
    assert_eq!(actions.axis("steer"), 1.0);
}

#[test]
fn losing_focus_releases_everything() {
    let mut actions = bound();
    actions.feed(Pressed(SPACE));
    actions.feed(Pressed(Key::D.into()));
    assert!(actions.held("jump"));
    actions.feed(FocusLost);
    actions.begin_update();
    assert!(!actions.held("jump") && actions.released("jump"));
    assert_eq!(actions.axis("steer"), 0.0);
}
