//! The file of bindings.

use crate::stage::*;

fn edit(stage: &mut Stage, text: &str) {
    stage.write("game.input.yaml", text);
    stage.world().assets().reload("game.input.yaml");
}

#[test]
fn an_edit_takes_effect_at_once_and_a_broken_one_changes_nothing() {
    let mut stage = Stage::new();
    assert_eq!(
        stage.frame(&[down(Key::Space), down(Key::S), down(Key::X), down(GamepadButton::RightTrigger)]),
        "+jump +back +gas"
    );
    edit(&mut stage, "actions: {jump: X, back: s}");
    assert_eq!(stage.frame(&[]), "-jump -gas");
    edit(&mut stage, "actions: {jump: Y");
    assert_eq!(stage.frame(&[up(Key::X), down(Key::X)]), "+jump");
    assert_eq!(stage.world().take_faults().len(), 1);
}

#[test]
fn the_check_finds_every_fault_with_its_line() {
    let mut stage = Stage::new();
    let actions = ["Spcae", "[A, Up]", "Cmd+S", "A/B/C", "Space PadSouth", "LeftStick dead_zone=1", "A/Wheel", "Ctrl+"];
    let actions = actions.iter().zip(0..).map(|(text, number)| format!("  a{number}: {text}\n"));
    stage.write(
        "bad.input.yaml",
        format!("actions:\n{}contexts:\n  menu: {{modes: [Pased]}}\n", String::from_iter(actions)),
    );
    stage.write("twice.input.yaml", "actions: {jump: A}\ncontexts:\n  air:\n    actions:\n      jump: B\n");
    stage.write("new.input.yaml", "version: 2\n");
    let found = stage.world().check_assets().outcome.unwrap_err().to_string();
    for (place, words) in [
        ("bad.input.yaml:2:7", "Did you mean `Space`?"),
        ("bad.input.yaml:3:11", "Did you mean `ArrowUp`?"),
        ("bad.input.yaml:4:7", "`Cmd` is no modifier"),
        ("bad.input.yaml:5:7", "or four"),
        ("bad.input.yaml:6:7", "go in a list"),
        ("bad.input.yaml:7:7", "from 0 to 0.95"),
        ("bad.input.yaml:8:7", "is an axis"),
        ("bad.input.yaml:9:7", "is missing"),
        ("bad.input.yaml:11:18", "Did you mean `Paused`?"),
        ("twice.input.yaml:5:13", "`jump` is also in `actions`"),
        ("new.input.yaml:1:10", "none newer than 1"),
    ] {
        assert!(found.lines().any(|line| line.starts_with(place) && line.contains(words)), "{place}\n{found}");
    }
}

#[test]
fn bindings_are_spelt_loosely_and_shown_in_words() {
    let mut stage = Stage::new();
    edit(
        &mut stage,
        "\u{feff}actions:\r\n  all: [1, ctrl + shiftleft, a / d, MouseBack, PadUp, LeftStickX, PageUp, F11, Equal]\r\n  none:\r\n",
    );
    stage.frame(&[]);
    let shown = Vec::from_iter(stage.actions().bindings("all").iter().map(Binding::to_string)).join(", ");
    assert_eq!(shown, "1, Ctrl+Left Shift, A / D, Back mouse button, D-pad up, Left stick X, Page up, F11, =");
    assert_eq!(Vec::from_iter(stage.actions().names()), ["all", "none"]);
}

#[test]
fn a_name_in_common_use_gets_the_right_hint() {
    for (typed, meant) in [
        ("PadA", "PadSouth"),
        ("LeftClick", "MouseLeft"),
        ("RMB", "MouseRight"),
        ("LShift", "ShiftLeft"),
        ("RightCtrl", "ControlRight"),
        ("-", "Minus"),
        ("Up", "ArrowUp"),
    ] {
        let error = typed.parse::<Binding>().unwrap_err().to_string();
        assert!(error.ends_with(&format!("Did you mean `{meant}`?")), "{error}");
    }
}
