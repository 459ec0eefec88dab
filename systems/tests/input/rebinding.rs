//! Changing bindings while playing.

use crate::stage::*;

/// What a binding becomes after these events, none of which may reach the game.
#[track_caller]
fn rebind(stage: &mut Stage, name: &str, index: usize, events: &[InputEvent]) -> String {
    stage.actions().listen(name, index);
    assert_eq!(events.iter().map(|&event| stage.frame(&[event])).collect::<String>(), "");
    assert!(stage.actions().listening().is_none());
    stage.frame(&[FocusLost]);
    stage.actions().bindings(name).get(index).map(String::from).unwrap_or_default()
}

#[test]
fn the_chosen_button_works_from_its_next_press_and_its_conflicts_are_told() {
    let mut stage = Stage::new();
    stage.actions().listen("jump", 0);
    assert_eq!(stage.frame(&[down(Key::S)]), "");
    let rebound = stage.actions().take_rebound().unwrap();
    assert_eq!((&*rebound.action, rebound.binding), ("jump", Key::S.into()));
    assert_eq!(rebound.conflicts, ["back"]);
    assert_eq!(stage.frame(&[up(Key::S), down(Key::Space)]), "");
    assert_eq!(stage.frame(&[down(Key::S)]), "+jump +back");
    stage.actions().listen("next", 0);
    assert_eq!(stage.frame(&[down(Key::N), up(Key::N), down(Key::N)]), "+next");
}

#[test]
fn conflicts_count_parts_of_axes_but_not_other_contexts() {
    let mut stage = Stage::new();
    let mut conflicts =
        |name, text: &str| Vec::from_iter(stage.actions().conflicts(name, text.parse().unwrap())).join(" ");
    assert_eq!(conflicts("jump", "Escape"), "pause resume");
    assert_eq!(conflicts("pause", "Escape"), "");
    assert_eq!(conflicts("pause", "D"), "steer");
    assert_eq!(conflicts("jump", "LeftStickUp"), "walk");
    assert_eq!(conflicts("jump", "Alt+D"), "");
}

#[test]
fn every_kind_of_control_can_be_chosen() {
    let stage = &mut Stage::new();
    let keys = |keys: &[Key]| Vec::from_iter(keys.iter().flat_map(|&key| [down(key), up(key)]));
    assert_eq!(rebind(stage, "jump", 0, &[down(Key::ControlLeft), down(Key::S)]), "Ctrl+S");
    assert_eq!(rebind(stage, "jump", 0, &keys(&[Key::ShiftLeft])), "ShiftLeft");
    assert_eq!(rebind(stage, "jump", 3, &[MouseMoved(Vec2::splat(500.0)), WheelTurned(1.0)]), "WheelUp");
    assert_eq!(
        rebind(stage, "jump", 2, &[stick(Stick::Right, 0.2, 0.0), stick(Stick::Right, 0.0, -1.0)]),
        "RightStickDown"
    );
    assert_eq!(rebind(stage, "steer", 0, &keys(&[Key::Z, Key::Z, Key::Space])), "Z/Space");
    assert_eq!(rebind(stage, "steer", 2, &[stick(Stick::Right, 0.0, 1.0)]), "RightStickY");
    assert_eq!(rebind(stage, "walk", 0, &keys(&[Key::T, Key::F, Key::G, Key::H])), "T/F/G/H");
    assert_eq!(rebind(stage, "look", 1, &[stick(Stick::Left, 1.0, 0.0)]), "LeftStick scale=2 invert");
    assert_eq!(rebind(stage, "look", 0, &[MouseMoved(Vec2::splat(500.0))]), "Mouse scale=0.5");
}

#[test]
fn escape_and_losing_focus_cancel() {
    let stage = &mut Stage::new();
    assert_eq!(rebind(stage, "steer", 0, &[down(Key::Z), down(Key::Escape)]), "A/D");
    assert_eq!(rebind(stage, "jump", 0, &[FocusLost]), "Space");
    stage.actions().listen("walk", 0);
    stage.frame(&[down(Key::T)]);
    assert_eq!(stage.actions().listening().unwrap().direction(), Some("left"));
    stage.actions().cancel_listening();
    assert_eq!((stage.frame(&[down(Key::Space)]), stage.actions().take_rebound()), ("+jump".into(), None));
}

#[test]
fn preferences_hold_only_what_differs_and_give_it_to_another_game() {
    let (stage, later) = (&mut Stage::new(), &mut Stage::new());
    rebind(stage, "jump", 0, &[down(Key::X)]);
    rebind(stage, "back", 0, &[down(Key::Y)]);
    stage.actions().reset("back");
    stage.frame(&[]);
    let preferences = stage.world().resource::<Preferences>().unwrap().clone();
    assert_eq!(Vec::from_iter(preferences.bindings.keys()), ["jump"]);

    later.world().insert_resource(preferences);
    assert_eq!(later.frame(&[down(Key::X), up(Key::X), down(Key::S)]), "+jump -jump +back");
    later.actions().reset_all();
    assert_eq!(later.frame(&[down(Key::X)]), "");
    assert!(later.world().resource::<Preferences>().unwrap().bindings.is_empty());
}
