//! Machines that fail, are saved, are edited and hear events.

use std::sync::Arc;

use crate::machine_scenarios::{change, machine, names};
use crate::probes::{Counting, Knock, say};
use crate::stage::*;

fn knock() -> Knock {
    Knock { loud: true, who: "Ann".into() }
}

#[test]
fn endless_requests_are_cut_off_after_64() {
    let mut stage = Stage::new();
    let machine = machine(&mut stage, "states: [A: {script: {asks: [[enter, Change: A]]}}]");
    change(&mut stage, machine, "A");
    let log = stage.log();
    assert_eq!((log.matches("A.enter").count(), log.matches("error").count()), (65, 1));
    assert_eq!(stage.tick(), "");
}

#[test]
fn a_stack_has_a_limit() {
    let mut stage = Stage::new();
    let machine = stage.world().spawn(StateMachine::stack());
    let depth = (0..2000).take_while(|_| stage.world().change_state(machine, Counting::default()).is_ok()).count();
    assert_eq!(depth, 1024);
}

#[test]
fn a_state_that_panics_stalls_alone_and_can_be_left() {
    let mut stage = Stage::new();
    let script = "{logs_input: true, logs_frames: true, fails_in: pre_update, asks: [[pre_update, Change: B]]}";
    let machine = machine(&mut stage, &format!("states: [A: {{script: {script}}}, B], start: A"));
    let other = stage.world().spawn(StateMachine::single().starting_in(StateChoice::of::<Counting>()));
    stage.log();
    assert_eq!(stage.ticks(), ["A.fixed_update A.pre_update error", ""]);
    let errors = Vec::from_iter(stage.get::<MachineRun>(machine).errors().iter().map(ToString::to_string));
    assert_eq!(errors, ["state `A`: `pre_update` failed: it panicked: it tripped"]);
    assert_eq!(stage.get::<MachineRun>(other).state::<Counting>().unwrap().total, 2);

    change(&mut stage, machine, "B");
    assert_eq!(stage.log(), "A.unregister_input A.exit B.init B.enter");
}

#[test]
fn input_hooks_alternate_whichever_hook_fails() {
    for hook in ["init", "enter", "register_input", "pause", "resume", "unregister_input", "exit", "update"] {
        let mut stage = Stage::new();
        let states = format!("[A: {{script: {{logs_input: true, fails_in: {hook}}}}}, B]");
        let machine = machine(&mut stage, &format!("mode: Stack, cache: true, states: {states}, start: A"));
        let mut log = stage.tick();
        for request in ["B", "", "A", "", "", "A", ""] {
            match request {
                "" => _ = stage.world().remove_state(machine).unwrap(),
                state => _ = change(&mut stage, machine, state),
            }
            log = format!("{log} {}", stage.tick());
        }
        let input = String::from_iter(log.split(' ').filter(|word| word.ends_with("input")).map(|word| &word[2..3]));
        assert_eq!(input, "ru".repeat(input.len() / 2), "{hook}: {log}");
        assert!(log.contains("error") && names(&stage, machine).is_empty());
    }
}

#[test]
fn despawning_or_removing_a_machine_clears_it() {
    let ends: [fn(&mut World, Entity); 2] = [
        |world, machine| world.despawn(machine).unwrap(),
        |world, machine| assert!(world.remove::<StateMachine>(machine).unwrap()),
    ];
    for end in ends {
        let mut stage = Stage::new();
        let machine = machine(&mut stage, "mode: Stack, start: {A: {script: {listens: true}}}");
        change(&mut stage, machine, "B");
        stage.log();
        end(stage.world(), machine);
        assert_eq!(stage.ticks(), ["B.exit A.exit", ""]);
        assert!(!stage.world().is_handled::<Knock>());
    }
}

#[test]
fn a_state_hears_only_while_it_plays_and_after_a_load() {
    let mut stage = Stage::new();
    let machine = machine(&mut stage, "mode: Stack, start: {A: {script: {listens: true, asks: [[hear, Change: B]]}}}");
    stage.tick();
    stage.save_and_load();
    for expected in ["A.hear A.pause B.init B.enter", ""] {
        stage.world().send(machine, knock());
        assert_eq!(stage.tick(), expected);
    }
    stage.save_and_load();
    assert_eq!(names(&stage, machine), ["A", "B"]);
    stage.world().send(machine, ControlMachine::Remove);
    assert_eq!(stage.tick(), "B.exit A.resume");
    stage.world().send(machine, knock());
    assert!(stage.tick().starts_with("A.hear"));
}

#[test]
fn an_edit_reaches_the_running_state_and_keeps_its_progress() {
    let mut stage = Stage::new();
    let machine = machine(&mut stage, "states: [Counting: {step: 1}], start: Counting");
    stage.ticks::<3>();
    stage.edit("scene.yaml", "StateMachine: {states: [A, Counting: {step: 10}], start: Counting}");
    stage.tick();
    assert_eq!(stage.get::<MachineRun>(machine).state::<Counting>().unwrap().total, 13);
    assert_eq!(change(&mut stage, machine, "A"), Some("A"));
}

#[test]
fn a_machine_with_faults_starts_once_it_is_mended() {
    let mut stage = Stage::new();
    let machine = stage.world().spawn(StateMachine::single().cached().starting_in(StateChoice::named("A").unwrap()));
    assert_eq!(stage.ticks(), ["error", ""]);
    assert!(matches!(stage.world().pause_state(machine), Err(MachineError::Unsound(_))));
    stage.world().get_mut::<StateMachine>(machine).unwrap().cache = false;
    assert_eq!(stage.tick(), "A.init A.enter");
}

#[system]
mod tell_changes {
    use super::*;

    struct Inputs {
        name: Required<Name>,
    }

    fn on_change(inputs: &Inputs, cx: &mut Context, changed: &StateChanged) {
        say(cx, format_args!("{}:{:?}>{:?}", inputs.name, changed.from, changed.to));
    }
}

#[test]
fn a_request_by_event_is_answered_to_the_entity_and_those_above() {
    let mut stage = Stage::new();
    stage.game.add_system(tell_changes);
    stage
        .spawn("children: {guard: {StateMachine: {states: [Counting]}, events: {ControlMachine: {Change: Counting}}}}");
    assert_eq!(stage.tick(), "scene:None>Some(Counting) guard:None>Some(Counting)");
    let guard = stage.find("guard");
    stage.world().send(guard, ControlMachine::Change(StateChoice::named("A").unwrap()));
    assert_eq!(stage.tick_for_faults(), ["the state machine of `/scene/guard`: `A` is not among its `states`"]);
}

#[test]
fn variables_are_written_plainly_and_text_stays_text() {
    let mut stage = Stage::new();
    let store = stage.spawn(
        "Variables: {hp: 3, speed: 1.5, alert: false, mood: Entity, code: '7', post: [1, 0, 4], foe: {Entity: hero}, \
         both: [1, one]}\nchildren: {hero: }",
    );
    stage.world().send(store, SetVariable::new("hp", "full"));
    stage.tick();
    let hero = stage.find("hero");
    let expected = Variables::default().with("hp", 3).with("hp", "full").with("speed", 1.5).with("alert", false);
    let expected = expected.with("mood", "Entity").with("code", "7").with("post", Vec3::new(1.0, 0.0, 4.0));
    assert_eq!(*stage.get::<Variables>(store), expected.with("foe", hero).with("both", 1).with("both", "one"));
    assert_eq!(stage.get::<Variables>(store).get::<Arc<str>>("hp").as_deref(), Some("full"));
}

#[derive(State, Default)]
struct Base;

impl State for Base {}

#[derive(State, Default)]
struct Wrapper(Base);

impl State for Wrapper {
    fn declare(access: &mut Access) {
        access.write::<Transform>();
    }

    fn update(&mut self, cx: &mut StateContext) -> Outcome {
        crate::probes::say(cx, "tick");
        self.0.update(cx)
    }

    fn exit(&mut self, cx: &mut StateContext) -> Outcome {
        let hp = cx.variable::<i64>("hp");
        crate::probes::say(cx, format_args!("{hp:?}"));
        Ok(cx.get_mut::<Transform>().map(drop).ok_or("it has no transform")?)
    }
}

#[test]
fn a_state_may_call_a_hook_that_another_leaves_unwritten() {
    let mut stage = Stage::new();
    stage.game.add_state::<Wrapper>();
    stage.spawn("StateMachine: {start: Wrapper}");
    assert_eq!(stage.ticks(), ["tick"; 3]);
}

#[test]
fn the_exit_of_a_despawned_entity_still_has_its_variables() {
    let mut stage = Stage::new();
    stage.game.add_state::<Wrapper>();
    let guard = stage.spawn("Transform:\nStateMachine: {start: Wrapper}\nVariables: {hp: 3}");
    stage.tick();
    stage.world().despawn(guard).unwrap();
    assert_eq!(stage.ticks(), ["Some(3)", ""]);
}

#[test]
fn a_phase_that_no_state_needed_runs_once_one_does_and_after_a_load() {
    let mut stage = Stage::new();
    let guard = stage.spawn("StateMachine: {states: [Counting, A: {script: {logs_frames: true}}], start: Counting}");
    stage.ticks::<2>();
    stage.world().change_state(guard, StateChoice::named("A").unwrap()).unwrap();
    stage.log();
    let frame = "A.fixed_update A.pre_update A.update A.late_update";
    assert_eq!(stage.tick(), frame);
    stage.save_and_load();
    assert_eq!(stage.tick(), frame);
}
