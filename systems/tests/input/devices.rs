//! From keys, mice and gamepads to actions.

use crate::stage::*;

#[track_caller]
fn assert_near(found: Vec2, x: f32, y: f32) {
    assert!(found.abs_diff_eq(Vec2::new(x, y), 1e-4), "{found}");
}

#[test]
fn an_action_is_held_while_any_of_its_buttons_is() {
    let mut stage = Stage::new();
    assert_eq!(stage.frame(&[down(Key::Space), down(Key::Space), down(MouseButton::Left), up(Key::Space)]), "+jump");
    assert_eq!(stage.frame(&[down(GamepadButton::South), up(MouseButton::Left)]), "");
    assert_eq!(stage.frame(&[up(GamepadButton::South)]), "-jump");
}

#[test]
fn keys_cancel_and_never_add_past_one() {
    let mut stage = Stage::new();
    for (event, steer) in [(down(Key::A), -1.0), (down(Key::D), 0.0), (up(Key::A), 1.0), (down(Key::ArrowRight), 1.0)] {
        stage.frame(&[event]);
        assert_eq!(stage.actions().axis("steer"), steer);
    }
    stage.frame(&[down(Key::I), down(Key::J)]);
    assert_near(stage.actions().vector("walk"), -0.5_f32.sqrt(), 0.5_f32.sqrt());
}

#[test]
fn a_sticks_dead_zone_is_round_and_the_rest_starts_from_zero() {
    let mut stage = Stage::new();
    let mut walk = |x, y| {
        stage.frame(&[stick(Stick::Left, x, y)]);
        stage.actions().vector("walk")
    };
    assert_near(walk(0.14, 0.14), 0.0, 0.0);
    // Each part is within the dead zone, and the whole is not.
    assert_near(walk(0.168, -0.126), 0.01, -0.0075);
    assert_near(walk(0.36, 0.48), 0.3, 0.4);
    assert_near(walk(1.0, 1.0), 0.5_f32.sqrt(), 0.5_f32.sqrt());
    assert_near(walk(f32::NAN, 0.0), 0.5_f32.sqrt(), 0.5_f32.sqrt());
}

#[test]
fn a_mouse_gives_a_distance_and_a_stick_a_speed_each_with_its_scale() {
    let mut stage = Stage::new();
    stage.frame(&[stick(Stick::Right, 0.6, 0.8), MouseMoved(Vec2::new(10.0, 20.0))]);
    assert_near(stage.actions().motion("look", 0.5), 5.6, -10.8);
    stage.frame(&[]);
    assert_near(stage.actions().vector("look"), 1.2, -1.6);
}

#[test]
fn a_trembling_trigger_is_one_press_and_says_how_far_it_is() {
    let mut stage = Stage::new();
    let pull = |amount| GamepadPushed(3, GamepadButton::RightTrigger, amount);
    assert_eq!(stage.frame(&[pull(0.5)]), "");
    assert_eq!(stage.frame(&[pull(0.6)]), "+gas");
    assert_eq!(stage.frame(&[pull(0.5), pull(0.6), pull(0.45), pull(0.575)]), "");
    assert_near(stage.actions().vector("gas"), 0.5, 0.0);
    assert_eq!(stage.frame(&[pull(0.1)]), "-gas");
    assert_eq!(stage.actions().axis("gas"), 0.0);
}

#[test]
fn a_notch_of_the_wheel_or_a_push_of_a_stick_can_be_a_button() {
    let mut stage = Stage::new();
    assert_eq!(stage.frame(&[WheelTurned(0.5)]), "");
    assert_eq!(stage.frame(&[WheelTurned(0.5)]), "+next -next");
    assert_eq!(stage.frame(&[stick(Stick::Right, 0.1, -0.9)]), "+next");
}

#[test]
fn the_binding_with_the_most_modifiers_wins_whichever_key_comes_up_first() {
    let mut stage = Stage::new();
    assert_eq!(stage.frame(&[down(Key::ControlRight), down(Key::S)]), "+save");
    assert_eq!(stage.frame(&[up(Key::ControlRight)]), "");
    assert_eq!(stage.frame(&[up(Key::S)]), "-save");
    assert_eq!(stage.frame(&[down(Key::ShiftLeft), down(Key::S), down(Key::ControlLeft)]), "+back");
    assert_eq!(stage.frame(&[up(Key::S), down(Key::S)]), "+save as -back");
    stage.frame(&[WheelTurned(-2.0)]);
    assert_eq!(["zoom", "scroll"].map(|name| stage.actions().axis(name)), [-2.0, 0.0]);
}

#[test]
fn unplugging_a_gamepad_releases_what_only_it_held() {
    let mut stage = Stage::new();
    let south = |number| GamepadPushed(number, GamepadButton::South, 1.0);
    assert_eq!(stage.frame(&[GamepadPlugged(0), south(0), south(7), stick(Stick::Left, 1.0, 0.0)]), "+jump");
    assert_eq!((stage.actions().gamepads(), stage.actions().last_device()), (2, Device::Gamepad));
    assert_eq!(stage.frame(&[GamepadUnplugged(0)]), "");
    assert_eq!(stage.actions().axis("steer"), 0.0);
    assert_eq!(stage.frame(&[GamepadUnplugged(7)]), "-jump");
    assert_eq!(stage.frame(&[south(8)]), "+jump");
}

#[test]
fn losing_focus_releases_everything() {
    let mut stage = Stage::new();
    stage.frame(&[down(Key::Space), down(Key::D), down(GamepadButton::RightTrigger), stick(Stick::Left, 0.0, 1.0)]);
    assert_eq!(stage.frame(&[FocusLost]), "-jump -gas");
    assert_eq!(["steer", "walk", "gas"].map(|name| stage.actions().vector(name)), [Vec2::ZERO; 3]);
}

#[test]
fn prompts_follow_the_device_in_use_but_not_a_drifting_one() {
    let mut stage = Stage::new();
    let mut prompt = |event| {
        stage.frame(&[event]);
        stage.actions().prompt("jump").unwrap().to_string()
    };
    assert_eq!(prompt(stick(Stick::Left, 0.1, 0.1)), "Space");
    assert_eq!(prompt(stick(Stick::Left, 0.9, 0.1)), "Pad A");
    assert_eq!(prompt(MouseMoved(Vec2::X)), "Pad A");
    assert_eq!(prompt(down(Key::Z)), "Space");
}
