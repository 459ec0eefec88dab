//! The nodes that a level needs.

use leveret_assets::Channel;
use leveret_systems::animation::Animator;
use leveret_systems::input::{Actions, InputEvent, Key};

use crate::machine_scenarios::names;
use crate::probes::{Knock, Visit, say};
use crate::stage::*;

#[system]
mod answer {
    use super::*;

    struct Inputs {
        name: Required<Name>,
    }

    fn on_visit(inputs: &Inputs, cx: &mut Context, visit: &Visit) {
        say(cx, format_args!("{}{}", inputs.name, visit.0));
    }
}

#[test]
fn print_has_a_default_message_and_three_levels() {
    let mut stage = Stage::new();
    stage.spawn("Microscene: [Print, Print: {level: Warning}, Print: {message: '{x}', level: Error}, Print: 007]");
    assert_eq!(stage.tick(), "Hello world warning error 007");
}

#[test]
fn any_event_is_sent_along_any_route() {
    for (receivers, heard) in
        [("Target", "a7"), ("Upward", "scene7 a7"), ("Downward", "a7 b7"), ("Everyone", "scene7 a7 b7")]
    {
        let mut stage = Stage::new();
        stage.game.add_system(answer);
        let node = format!("SendEvent: {{event: {{Visit: 7}}, target: a, receivers: {receivers}}}");
        stage.spawn(&format!("Microscene: [{node}]\nchildren: {{a: {{children: {{b: }}}}}}"));
        let mut log = Vec::from_iter(stage.tick().split(' ').map(String::from));
        log.sort_by_key(|word| heard.find(word));
        assert_eq!(log.join(" "), heard);
    }
}

#[test]
fn an_event_is_awaited_at_an_entity_by_any_route_and_by_its_fields() {
    type Send = fn([Entity; 3]) -> leveret_core::Route;
    let routes: [Send; 4] = [
        |[_, door, _]| door.into(),
        |[root, ..]| To::Descendants.of(root),
        |[.., knob]| To::Ancestors.of(knob),
        |_| To::Everyone.into(),
    ];
    for route in routes {
        let mut stage = Stage::new();
        stage.spawn(
            "Microscene: [WaitForEvent: {event: Knock, target: door, with: {loud: true, who: Ann}}, Print: open]\n\
             children: {door: {children: {knob: }}}",
        );
        let entities = ["", "door", "door/knob"].map(|path| stage.find(path));
        stage.tick();
        stage.world().send(route(entities), Knock { loud: true, who: "Bo".into() });
        stage.world().send(entities[2], Knock { loud: true, who: "Ann".into() });
        assert_eq!(stage.tick(), "");
        stage.world().send(route(entities), Knock { loud: true, who: "Ann".into() });
        assert_eq!(stage.tick(), "open");
        assert!(!stage.world().is_handled::<Knock>());
    }
}

#[test]
fn one_graph_hears_what_another_sends_in_the_tick_that_it_starts_to_wait() {
    at_every_thread_count(|stage| {
        stage.spawn(
            "Microscene: [SendEvent: {event: Knock, target: a}]\n\
             children: {a: {Microscene: [WaitForEvent: Knock, Print: a, WaitForEvent: Knock, Print: again]}, \
             b: {Microscene: [WaitForEvent: {event: Knock, target: ../a}, Print: b]}}",
        );
        assert_eq!(stage.ticks(), ["", "a b", ""]);
    });
}

#[test]
fn each_wait_for_an_action_takes_a_press_of_its_own() {
    let mut stage = Stage::new();
    stage.world().resource_mut::<Actions>().unwrap().bind("use", Key::E);
    stage.spawn("Microscene: [WaitForAction: use, Print: A, WaitForAction: use, Print: B]");
    assert_eq!(stage.ticks(), ["", ""]);
    for expected in ["A", "B"] {
        let actions = stage.world().resource_mut::<Actions>().unwrap();
        [InputEvent::Pressed, InputEvent::Released].into_iter().for_each(|event| actions.feed(event(Key::E.into())));
        assert_eq!(stage.ticks(), [expected, ""]);
    }
}

#[test]
fn entities_are_spawned_enabled_disabled_and_despawned() {
    let mut stage = Stage::new();
    stage.write("coin.yaml", "Transform: {scale: 3}");
    stage.spawn(
        "Microscene: [Spawn: coin.yaml, Spawn: {prefab: coin.yaml, parent: chest, transform: {scale: 2}}, \
         Enable: lamp, Disable: chest, Despawn: rock]\nchildren: {lamp: {enabled: false}, chest: , rock: }",
    );
    assert_eq!(stage.tick(), "");
    let [lamp, chest, loose, hidden] = ["lamp", "chest", "coin", "chest/coin"].map(|path| stage.find(path));
    assert_eq!([lamp, chest].map(|entity| stage.world().is_enabled(entity)), [true, false]);
    assert_eq!([loose, hidden].map(|coin| stage.get::<Transform>(coin).scale.x), [3.0, 2.0]);
    assert_eq!(stage.world().find("scene/rock"), None);
}

#[test]
fn a_node_whose_target_is_gone_logs_that_and_finishes() {
    for node in [
        "Despawn: x",
        "Enable: x",
        "SwitchCamera: x",
        "SkipGraph: x",
        "StartGraph: {target: x, wait: true}",
        "RemoveState: x",
        "ChangeState: {target: x, state: A}",
        "WaitForState: {target: x, state: A}",
        "WaitForEvent: {target: x, event: Knock}",
        "SendEvent: {target: x, event: Knock}",
        "Move: {target: x, by: 1}",
        "Move: {onto: x}",
        "Turn: {toward: x}",
        "PlayAnimation: {target: x, wait: true}",
        "SetAnimation: {target: x, parameter: speed}",
    ] {
        let mut stage = Stage::new();
        let graph = stage.spawn(&format!("Transform:\nMicroscene: [{node}, Print: on]\nchildren: {{x: }}"));
        let gone = stage.find("x");
        stage.world().despawn(gone).unwrap();
        assert_eq!(stage.ticks::<2>().join(" ").trim(), "error on", "{node}");
        assert!(stage.get::<GraphRun>(graph).errors()[0].message.contains("missing"), "{node}");
    }
}

#[test]
fn switching_camera_puts_it_above_the_others() {
    let mut stage = Stage::new();
    stage.spawn(
        "Microscene: [SwitchCamera: close, Wait: 0.25, SwitchCamera: wide]\nchildren: {wide: {Camera: {priority: 3}}, \
         close: {Camera: , enabled: false}, map: {Camera: {priority: 50}, Viewport: }}",
    );
    let cameras = ["wide", "close"].map(|path| stage.find(path));
    for expected in [[3, 4], [5, 4]] {
        stage.tick();
        assert_eq!(cameras.map(|camera| stage.get::<Camera>(camera).priority), expected);
    }
    assert!(stage.world().is_enabled(cameras[1]));
}

#[test]
fn states_are_changed_and_awaited_however_briefly_they_last() {
    let mut stage = Stage::new();
    stage.spawn(
        "Microscene:
  entry: [watch, act]
  steps:
    watch: {nodes: [WaitForState: {target: guard, state: B}, Print: seen]}
    act:
      nodes:
        - ChangeState: {target: guard, state: {B: {script: {asks: [[enter, Remove]]}}}}
        - ChangeState: {target: guard, state: Counting}
        - WaitForState: {target: guard, state: Counting}
        - RemoveState: guard
children: {guard: {StateMachine: {mode: Stack}}}",
    );
    let guard = stage.find("guard");
    assert_eq!(stage.ticks(), ["B.init B.enter B.exit", "", "seen"]);
    assert_eq!(names(&stage, guard), ["Counting"]);
    stage.ticks::<3>();
    assert!(names(&stage, guard).is_empty());
}

#[test]
fn an_animation_is_played_and_awaited() {
    let mut stage = Stage::new();
    let rise = Channel::translation("hand", [(0.0, Vec3::ZERO), (1.0, Vec3::Y * 4.0)]);
    let clip = Handle::new(Clip::new(vec![rise]).unwrap());
    let figure = stage.world().spawn(Animator::default());
    let hand = stage.world().spawn_child(figure, (Name::new("hand"), Transform::default())).unwrap();
    let play = Step::node(nodes::PlayAnimation::new(figure, clip).waiting()).then("set");
    let set = Step::node(nodes::SetAnimation::new(figure, "tired", 0.5)).then("say");
    let graph = Microscene::default().with_entry("play").with_step("play", play).with_step("set", set);
    stage.world().spawn(graph.with_step("say", Step::node(nodes::Print::new("done"))));
    assert_eq!(stage.ticks(), ["", "", ""]);
    assert_eq!(stage.get::<Transform>(hand).translation.y, 2.0);
    stage.save_and_load();
    assert_eq!(stage.ticks(), ["", "done"]);
    assert_eq!((stage.get::<Transform>(hand).translation.y, stage.get::<Animator>(figure).get("tired")), (4.0, 0.5));
}
