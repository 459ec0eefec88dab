//! Switching groups of actions.

use leveret_systems::states::ControlMachine;
use leveret_systems::states::modes::{CurrentMode, GameModes, Paused, Playing};

use crate::stage::*;

fn switch(stage: &mut Stage, is_on: bool) {
    stage.world().resource_mut::<InputContexts>().unwrap().set("driving", is_on);
}

#[system]
mod toggle_pause {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
        mode: Res<CurrentMode>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        for (action, request) in [("pause", ControlMachine::change_to::<Paused>()), ("resume", ControlMachine::Remove)]
        {
            if inputs.actions.pressed(action) {
                cx.send(inputs.mode.root(), request);
            }
        }
    }
}

#[test]
fn one_key_can_enter_and_leave_a_mode_and_a_held_axis_carries_on() {
    let mut stage = Stage::new();
    stage.game.add_system(toggle_pause).world_mut().spawn(GameModes::starting_in(Playing));
    let play = |stage: &mut Stage, event| {
        let seen = [&[event][..], &[], &[], &[]].map(|events| stage.frame(events)).concat();
        (seen, stage.actions().axis("lean"), stage.actions().captures_cursor())
    };
    assert_eq!(play(&mut stage, down(Key::E)), (String::new(), 1.0, true));
    assert_eq!(play(&mut stage, down(Key::Escape)), ("+pause-pause".into(), 0.0, false));
    assert_eq!(play(&mut stage, up(Key::Escape)), (String::new(), 0.0, false));
    assert_eq!(play(&mut stage, down(Key::Escape)), ("+resume-resume".into(), 1.0, true));
}

#[test]
fn a_switch_neither_presses_a_held_button_nor_leaves_one_stuck() {
    let mut stage = Stage::new();
    assert_eq!(stage.frame(&[down(Key::H), down(Key::AltLeft), down(Key::Space)]), "+jump");
    switch(&mut stage, true);
    assert_eq!(stage.frame(&[]), "");
    assert_eq!(stage.frame(&[up(Key::H), up(Key::Space), down(Key::H), down(Key::Space)]), "-jump +horn +eject");
    switch(&mut stage, false);
    assert_eq!(stage.frame(&[]), "-horn -eject");
    switch(&mut stage, true);
    assert_eq!(stage.frame(&[up(Key::H), up(Key::Space)]), "");
}

#[test]
fn a_save_holds_the_contexts() {
    let mut stage = Stage::new();
    switch(&mut stage, true);
    let mut later = Stage::new();
    later.game.load_from_bytes(&stage.game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(later.frame(&[down(Key::H)]), "+horn");
}

#[test]
fn code_can_make_contexts_too() {
    let mut stage = Stage::new();
    *stage.actions() = Actions::default();
    stage.actions().bind("horn", Key::H).put_in_context("horn", "driving");
    assert_eq!(stage.frame(&[down(Key::H)]), "+horn");
    switch(&mut stage, false);
    assert_eq!(stage.frame(&[]), "-horn");
}

#[test]
fn suspending_silences_all_but_the_spared_and_frees_the_cursor() {
    let mut stage = Stage::new();
    stage.actions().capture_cursor(true);
    assert_eq!(stage.frame(&[down(Key::Space)]), "+jump");
    stage.actions().suspend_all_but([]);
    assert_eq!(stage.frame(&[up(Key::Space), down(Key::Space)]), "-jump");
    assert!(!stage.actions().captures_cursor());
    stage.actions().suspend_all_but(["jump"]);
    assert_eq!(stage.frame(&[]), "");
    assert_eq!(stage.frame(&[up(Key::Space), down(Key::Space)]), "+jump");
    stage.actions().resume();
    assert!(stage.actions().captures_cursor());
}
