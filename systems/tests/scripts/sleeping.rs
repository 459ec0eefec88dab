//! A sleeping node is updated exactly when it asked to be, whether or not the rest of its graph sleeps.

use crate::probes::Knock;
use crate::stage::*;

/// The node alone, in each built-in stack, and beside a step that never sleeps.
fn settings(node: &str) -> Vec<String> {
    let stacked = |stack| format!("entry: a, steps: {{a: {{stack: {stack}, nodes: [{node}]}}}}");
    let lone = [
        format!("entry: a, steps: {{a: {{{node}}}}}"),
        format!("entry: [a, b], steps: {{a: {{{node}}}, b: {{Slow: 99}}}}"),
    ];
    ["Sequence", "All", "First", "Random", "{Repeat: 1}"].map(stacked).into_iter().chain(lone).collect()
}

#[test]
fn it_wakes_on_time_across_a_save() {
    for fields in settings("Doze: {seconds: 0.75}") {
        let mut stage = Stage::new();
        stage.graph(&fields);
        assert_eq!(stage.ticks(), ["", "", "", "up", ""], "{fields}");
        stage.save_and_load();
        assert_eq!(stage.ticks(), ["", "up", ""], "{fields}");
    }
}

#[test]
fn an_event_or_an_edit_wakes_it() {
    for (before, after) in settings("Doze: {seconds: 99}").iter().zip(settings("Doze: {seconds: 98}")) {
        let mut stage = Stage::new();
        let graph = stage.graph(before);
        assert_eq!(stage.ticks(), ["", ""], "{before}");
        stage.world().send(graph, Knock { loud: true, who: String::new() });
        assert_eq!(stage.ticks(), ["up", ""], "{before}");
        stage.edit("scene.yaml", &format!("Microscene: {{{after}}}"));
        assert_eq!(stage.ticks(), ["up", ""], "{before}");
    }
}

#[test]
fn the_going_of_any_entity_that_it_watches_wakes_it() {
    for (watched, goes) in [("x", "x"), ("x, y, z", "z")] {
        for fields in settings(&format!("Doze: {{seconds: 99, watches: [{watched}]}}")) {
            let mut stage = Stage::new();
            stage.spawn(&format!("Microscene: {{{fields}}}\nchildren: {{w: {{}}, x: {{}}, y: {{}}, z: {{}}}}"));
            for (name, expected) in [("w", ["", ""]), (goes, ["up", ""])] {
                let entity = stage.find(name);
                stage.world().despawn(entity).unwrap();
                assert_eq!(stage.ticks(), expected, "{fields}");
            }
        }
    }
}

#[test]
fn a_restart_does_not_wait_for_the_old_run_to_wake() {
    let mut stage = Stage::new();
    let graph = stage.spawn("Microscene: [Print: go, Wait: 99]");
    assert_eq!(stage.ticks(), ["go", "", ""]);
    stage.world().start_graph(graph).unwrap();
    assert_eq!(stage.ticks(), ["go", ""]);
}
