//! The order of states' hooks.

use std::sync::Arc;

use crate::probes::{A, B};
use crate::stage::*;

pub fn machine(stage: &mut Stage, fields: &str) -> Entity {
    stage.spawn(&format!("StateMachine: {{{fields}}}"))
}

pub fn change(stage: &mut Stage, machine: Entity, state: &str) -> Option<&'static str> {
    stage.world().change_state(machine, StateChoice::named(state).unwrap()).unwrap().map(StateKind::name)
}

pub fn names(stage: &Stage, machine: Entity) -> Vec<&'static str> {
    stage.get::<MachineStatus>(machine).stack().iter().map(|kind| kind.name()).collect()
}

#[test]
fn a_single_machine_exits_before_it_enters() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "states: [A: {script: &input {logs_input: true}}, B: {script: *input}], start: A");
        assert_eq!(change(stage, machine, "B"), Some("B"));
        let expected = "A.init A.enter A.register_input A.unregister_input A.exit B.init B.enter B.register_input";
        assert_eq!(stage.log(), expected);
    });
}

#[test]
fn cached_states_are_made_at_startup_and_keep_their_fields() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "states: [A, B], cache: true, start: B");
        change(stage, machine, "A");
        change(stage, machine, "A");
        assert_eq!(stage.log(), "A.init B.init B.enter B.exit A.enter A.exit A.enter");
        // Its `init`, then two entries and an exit, each with a hook for input.
        assert_eq!(stage.get::<MachineRun>(machine).state::<A>().unwrap().hooks, 7);
    });
}

#[test]
fn a_state_that_is_not_allowed_changes_nothing() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "states: [A], start: A");
        stage.log();
        let error = stage.world().change_state(machine, B::default()).unwrap_err();
        assert_eq!(error.to_string(), "`B` is not among its `states`");
        assert_eq!((stage.log(), names(stage, machine)), (String::new(), vec!["A"]));
        assert!(StateChoice::named("D").is_err());
    });
}

#[test]
fn a_stack_pauses_what_it_covers_and_resumes_it() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "mode: Stack, start: A");
        stage.log();
        change(stage, machine, "B");
        assert_eq!(stage.world().remove_state(machine).unwrap(), StateKind::of::<A>());
        assert_eq!(stage.log(), "A.pause B.init B.enter B.exit A.resume");
    });
}

#[test]
fn a_cached_state_that_is_stacked_twice_is_resumed_and_paused() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "mode: Stack, states: [A, B], cache: true, start: A");
        change(stage, machine, "B");
        stage.log();
        change(stage, machine, "A");
        assert_eq!((stage.log(), names(stage, machine)), ("B.pause A.resume".into(), vec!["A", "B", "A"]));
        stage.world().remove_state(machine).unwrap();
        assert_eq!(stage.log(), "A.pause B.resume");
    });
}

#[test]
fn clearing_exits_each_instance_once_from_the_top() {
    at_every_thread_count(|stage| {
        let input = "{script: {logs_input: true}}";
        let machine = machine(stage, &format!("mode: Stack, states: [A: {input}, B: {input}], cache: true, start: A"));
        change(stage, machine, "B");
        change(stage, machine, "A");
        stage.log();
        stage.world().clear_states(machine).unwrap();
        assert_eq!((stage.log(), names(stage, machine).len()), ("A.unregister_input A.exit B.exit".into(), 0));
        assert_eq!(stage.world().remove_state(machine).unwrap(), None);
        assert_eq!(stage.log(), "");
    });
}

#[test]
fn a_paused_state_gets_no_frames() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "start: {A: {script: {logs_frames: true}}}");
        stage.log();
        assert_eq!([(); 2].map(|()| stage.world().pause_state(machine).unwrap()), [true, false]);
        assert_eq!((stage.tick(), names(stage, machine)), ("A.pause".into(), vec!["A"]));
        assert!(!stage.get::<MachineStatus>(machine).is_playing());
        assert_eq!([(); 2].map(|()| stage.world().resume_state(machine).unwrap()), [true, false]);
        assert_eq!(stage.tick(), "A.resume A.fixed_update A.pre_update A.update A.late_update");
    });
}

#[test]
fn a_state_that_was_paused_by_hand_is_not_paused_again_but_is_resumed() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "mode: Stack, start: A");
        stage.world().pause_state(machine).unwrap();
        stage.log();
        change(stage, machine, "B");
        stage.world().remove_state(machine).unwrap();
        assert_eq!(stage.log(), "B.init B.enter B.exit A.resume");
    });
}

const A_ASKS_FOR_B: &str = "start: A, states: [A: {script: {logs_frames: true, asks: [[WHEN, Change: B]]}}, \
                            B: {script: {logs_frames: true}}]";
const WHOLE_FRAME_OF_B: &str = "B.fixed_update B.pre_update B.update B.late_update";

#[test]
fn a_change_in_pre_update_gives_the_new_state_the_rest_of_the_frame_unless_skipping() {
    for (skip, rest) in [(false, " B.update B.late_update"), (true, "")] {
        at_every_thread_count(|stage| {
            machine(stage, &format!("skip_on_change: {skip}, {}", A_ASKS_FOR_B.replace("WHEN", "pre_update")));
            stage.log();
            assert_eq!(stage.tick(), format!("A.fixed_update A.pre_update A.exit B.init B.enter{rest}"));
            assert_eq!(stage.tick(), WHOLE_FRAME_OF_B);
        });
    }
}

#[test]
fn skipping_ends_with_the_frame_and_a_change_between_frames_counts_towards_the_next() {
    let mut stage = Stage::new();
    let machine = machine(
        &mut stage,
        &format!("skip_on_change: true, mode: Stack, {}", A_ASKS_FOR_B.replace("WHEN", "late_update")),
    );
    assert!(stage.tick().ends_with("A.update A.late_update A.pause B.init B.enter"));
    assert_eq!(stage.tick(), WHOLE_FRAME_OF_B);
    stage.world().remove_state(machine).unwrap();
    assert_eq!(stage.tick(), "B.exit A.resume A.fixed_update");
}

#[test]
fn a_request_in_enter_waits_for_the_change_to_end() {
    at_every_thread_count(|stage| {
        let machine = machine(stage, "states: [A, B: {script: {asks: [[enter, Change: C]]}}, C], start: A");
        stage.log();
        assert_eq!(change(stage, machine, "B"), Some("C"));
        assert_eq!(stage.log(), "A.exit B.init B.enter B.exit C.init C.enter");
    });
}

#[test]
fn two_machines_share_a_store() {
    at_every_thread_count(|stage| {
        stage.spawn(
            "Variables:\nchildren:
  writer: {StateMachine: {variables: .., start: {A: {script: {asks: [[update, Set: 3], [update, Show]]}}}}}
  reader: {StateMachine: {variables: .., start: {B: {script: {asks: [[update, Show], [late_update, Show]]}}}}}",
        );
        stage.log();
        assert_eq!(stage.tick(), "Some(3) warning None Some(3)");
        let store = stage.find("");
        let variables = stage.get::<Variables>(store);
        assert_eq!(
            (variables.get("hp"), variables.get::<Arc<str>>("hp"), variables.get::<i64>("HP")),
            (Some(3i64), None, None)
        );
    });
}
