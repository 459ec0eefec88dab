//! Graphs in files of their own, and editing them while they run.

use crate::stage::*;

/// Runs `before` for two ticks, and returns the log of four more after it has become `after`.
fn edited(before: &str, after: &str) -> [String; 4] {
    let mut stage = Stage::new();
    stage.graph(before);
    stage.ticks::<2>();
    stage.edit("scene.yaml", &format!("Microscene: {{{after}}}"));
    stage.ticks()
}

#[test]
fn a_graph_in_a_file_is_reused_overridden_and_followed() {
    let mut stage = Stage::new();
    let door = "partial: true\nMicroscene:\n  entry: wait\n  steps:\n    wait: {Wait: 1, then: [open, say]}\n    \
                open: {Move: {target: leaf, by: [0, 2, 0]}}\n    say: {Print: creak}";
    stage.write("door.yaml", door);
    stage.spawn(
        "children:\n  front: {from: door.yaml, children: {leaf: {Transform: }}}\n  \
         back: {from: door.yaml, Microscene: {steps: {wait: {Wait: 0.5}}}, children: {leaf: {Transform: }}}",
    );
    assert_eq!(stage.ticks(), ["", "", "creak"]);
    stage.edit("door.yaml", &door.replace("creak", "groan"));
    assert_eq!(stage.ticks(), ["", "groan", ""]);
    for leaf in ["front/leaf", "back/leaf"].map(|path| stage.find(path)) {
        assert_eq!(stage.get::<Transform>(leaf).translation.y, 2.0);
    }

    let error = stage.try_spawn("from: door.yaml").unwrap_err();
    assert!(error.starts_with("door.yaml:6:27: no entity is at `leaf`"), "{error}");
}

#[test]
fn a_running_node_takes_new_parameters_and_keeps_its_progress() {
    let wait = |seconds| {
        format!("entry: A, steps: {{A: {{Print: A, then: W}}, W: {{Wait: {seconds}, then: B}}, B: {{Print: B}}}}")
    };
    assert_eq!(edited(&wait("9"), &wait("0.75")), ["", "B", "", ""]);
    let hooks = |updates| format!("entry: H, steps: {{H: {{Hooks: {{updates: {updates}}}}}}}");
    assert_eq!(edited(&hooks(9), &hooks(4)), ["update", "update", "", ""]);
}

#[test]
fn a_join_keeps_its_arrivals() {
    let join = |more| format!("entry: [A, W], steps: {{A: {{Print: A, then: J}}, W: {{Wait: 0.75, then: J}}, {more}}}");
    assert_eq!(edited(&join("J: {Print: J}"), &join("J: {Print: J, then: K}, K: {Print: K}")), ["", "J K", "", ""]);
}

#[test]
fn a_removed_step_is_cancelled_and_what_it_held_up_runs() {
    let before = "entry: A, steps: {A: {Print: A, then: W}, W: {Slow: 9, then: B}, B: {Print: B}}";
    assert_eq!(edited(before, "entry: A, steps: {A: {Print: A, then: B}, B: {Print: B}}"), ["cancel B", "", "", ""]);
    assert_eq!(edited(before, &before.replace("Slow: 9", "Print: W")), ["cancel W B", "", "", ""]);
    assert_eq!(edited(before, &before.replace("Slow: 9", "nodes: [Print: W]")), ["cancel W B", "", "", ""]);
}

#[test]
fn a_stack_keeps_its_place_when_nodes_are_put_before_and_after() {
    let before = "entry: S, steps: {S: {nodes: [Print: A, Slow: 0.5, Print: B]}}";
    let after = "entry: S, steps: {S: {nodes: [Print: new, Print: A, Slow: 0.5, Print: C, Print: B]}}";
    assert_eq!(edited(before, after), ["", "", "C", "B"]);
}

#[test]
fn a_list_of_nodes_keeps_its_place() {
    let mut stage = Stage::new();
    stage.spawn("Microscene: [Print: A, Wait: 1, Print: B]");
    assert_eq!(stage.ticks(), ["A", ""]);
    stage.edit("scene.yaml", "Microscene: [Print: A, Wait: 1, Print: C, Print: B]");
    assert_eq!(stage.ticks(), ["", "", "C B"]);
}

#[test]
fn a_crashed_node_tries_again_when_it_is_edited() {
    let graph = |node| format!("entry: F, steps: {{F: {{{node}, then: A}}, A: {{Print: A}}}}");
    assert_eq!(edited(&graph("Fail: "), &graph("Empty: ")), ["A", "", "", ""]);
    assert_eq!(edited(&graph("Fail: "), &graph("Fail: {panics: true}")), ["error", "", "", ""]);
}

#[test]
fn a_broken_edit_leaves_the_graph_running() {
    let before = "entry: W, steps: {W: {Wait: 1, then: B}, B: {Print: B}}";
    assert_eq!(edited(before, &before.replace("Print: B", "Print: B, then: W")), ["warning", "", "B", ""]);
}

#[test]
fn a_graph_that_code_has_broken_waits_until_it_is_mended() {
    let mut stage = Stage::new();
    let graph = stage.graph("entry: S, steps: {S: {nodes: [Print: A, Print: B]}}");
    stage.tick();
    stage.world().get_mut::<Microscene>(graph).unwrap().exit.0.push("nowhere".into());
    assert_eq!(stage.tick_for_faults(), ["the microscene of `/scene`: `exit`: there is no step `nowhere`"]);
    assert!(matches!(stage.world().start_graph(graph), Err(GraphError::Unsound(_))));
    assert_eq!(stage.tick(), "");
    stage.world().get_mut::<Microscene>(graph).unwrap().exit.0.clear();
    assert_eq!((stage.tick(), stage.get::<GraphRun>(graph).errors()), ("B".into(), &[][..]));
}

#[test]
fn a_list_goes_on_from_its_running_node_whatever_is_done_around_it() {
    for (after, expected) in [
        ("Wait: 1, Print: B, Print: C", ["", "", "B C"]),
        ("Print: new, Print: A, Wait: 1, Print: B, Print: C", ["", "", "B C"]),
        ("Wait: 0, Print: A, Wait: 1, Print: B, Print: C", ["", "", "B C"]),
        ("Print: A, Wait: 0.75, Print: C, Wait: 9", ["", "C", ""]),
        ("Print: A, Print: B, Print: C", ["B C", "", ""]),
        ("Print: A", ["", "", ""]),
    ] {
        let mut stage = Stage::new();
        stage.spawn("Microscene: [Print: A, Wait: 1, Print: B, Print: C]");
        assert_eq!(stage.ticks(), ["A", ""]);
        stage.edit("scene.yaml", &format!("Microscene: [{after}]"));
        assert_eq!(stage.ticks(), expected, "{after}");
    }
}

#[test]
fn an_edited_node_of_a_stack_is_not_taken_for_its_twin() {
    let stack = |nodes| format!("entry: S, steps: {{S: {{nodes: [{nodes}]}}}}");
    let twins = |first| stack(format!("Wait: {first}, Print: A, Wait: 1, Print: B"));
    assert_eq!(edited(&twins(1.0), &twins(0.75)), ["", "", "A", ""]);
    let twins = |first| stack(format!("Wait: {first}, Slow: 0.5, Print: A, Wait: 0"));
    assert_eq!(edited(&twins(0.0), &twins(0.25)), ["", "", "A", ""]);
    let [before, after] = ["Print: A, Slow: 0.25, Print: B, Print: C", "Slow: 0.25, Print: B, Print: A, Print: C"];
    assert_eq!(edited(&stack(before.into()), &stack(after.into())), ["", "B", "C", ""]);
}

#[test]
fn a_race_keeps_its_winner_when_its_nodes_are_reordered() {
    let race = |nodes| {
        let rest = "won: {Wait: 1, then: end}, lost: {Print: lost}, end: {Print: end}";
        format!("entry: R, steps: {{R: {{stack: First, nodes: [{nodes}]}}, {rest}}}")
    };
    let (quick, slow) = ("{Wait: 0, then: won}", "{Wait: 5, then: lost}");
    assert_eq!(edited(&race(format!("{quick}, {slow}")), &race(format!("{slow}, {quick}"))), ["", "", "end", ""]);
}
