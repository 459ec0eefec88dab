//! What graphs do, tick by tick.

use crate::probes::{Knock, Visit};
use crate::stage::*;

const JOIN: &str = "entry: [A, W], steps: {A: {Print: A, then: J}, W: {Wait: 0.5, then: J}, J: {Print: J}}";
const CHAIN: &str = "entry: A, exit: Z, steps: {A: {Print: A, then: B}, B: {Print: B}, Z: {Print: Z}}";

#[track_caller]
fn logs<const N: usize>(graph: &str, expected: [&str; N]) {
    at_every_thread_count(|stage| {
        stage.graph(graph);
        assert_eq!(stage.ticks(), expected);
    });
}

#[test]
fn a_chain_runs_in_one_tick_and_exit_in_the_next() {
    at_every_thread_count(|stage| {
        let graph = stage.graph(CHAIN);
        assert_eq!((stage.tick(), stage.state(graph)), ("A B".into(), GraphState::Finishing));
        assert_eq!((stage.tick(), stage.state(graph)), ("Z".into(), GraphState::Finished));
    });
}

#[test]
fn a_fork_cascades_breadth_first() {
    let steps = "A: {Print: A, then: C}, B: {Print: B, then: D}, C: {Print: C}, D: {Print: D}";
    logs(&format!("entry: [A, B], steps: {{{steps}}}"), ["A B C D", ""]);
}

#[test]
fn a_wait_lasts_its_time_and_zero_is_at_once() {
    logs("entry: W, steps: {W: {Wait: 0.5, then: A}, A: {Print: A}}", ["", "", "A", ""]);
    logs("entry: W, steps: {W: {Wait: 0, then: A}, A: {Print: A}}", ["A", ""]);
}

#[test]
fn a_join_waits_for_both_and_fires_once() {
    logs(JOIN, ["A", "", "J", "", ""]);
}

#[test]
fn a_race_counts_once_in_a_join_and_cancels_its_loser() {
    let race = "{stack: First, nodes: [{Slow: 10, then: J}, {Slow: 0.5, then: J}]}";
    logs(&format!("entry: R, steps: {{R: {race}, J: {{Print: J}}}}"), ["", "", "cancel J", "", ""]);
}

#[test]
fn a_join_on_an_untaken_branch_never_runs_and_keeps_nothing_alive() {
    let steps = "R: {stack: First, nodes: [{Print: A, then: X}, {Print: B, then: Y}]},
        X: {Print: X, then: J}, Y: {Print: Y, then: J}, J: {Print: J}, Z: {Print: Z}";
    logs(&format!("entry: R, exit: Z, steps: {{{steps}}}"), ["A X", "Z", ""]);
}

#[test]
fn a_sequence_starts_each_node_in_the_following_tick() {
    let steps = "S: {stack: Sequence, nodes: [Print: A, Print: B, Print: C], then: D}, D: {Print: D}";
    logs(&format!("entry: S, steps: {{{steps}}}"), ["A", "B", "C D", ""]);
}

#[test]
fn all_advances_every_node_and_waits_for_the_last() {
    let steps = "S: {stack: All, nodes: [Print: A, Wait: 0.5, Print: B], then: C}, C: {Print: C}";
    logs(&format!("entry: S, steps: {{{steps}}}"), ["A B", "", "C", ""]);
}

#[test]
fn random_leaves_by_the_output_of_the_node_that_it_picked() {
    at_every_thread_count(|stage| {
        stage.world().insert_resource(stacks::RandomPicker::new(|_, _| 1));
        let pick = "{stack: Random, nodes: [{Print: A, then: X}, {Print: B, then: Y}]}";
        stage.graph(&format!("entry: R, steps: {{R: {pick}, X: {{Print: X}}, Y: {{Print: Y}}}}"));
        assert_eq!(stage.ticks(), ["B Y", ""]);
    });
}

#[test]
fn random_picks_evenly() {
    let mut stage = Stage::new();
    let pick = ["a", "b", "c"]
        .into_iter()
        .fold(Step::stack(stacks::Random::default()), |step, name| step.with(nodes::Print::new(name)));
    let graph = Microscene::default().with_entry("pick").with_step("pick", pick);
    stage.world().spawn_batch(vec![graph; 240]);
    let log = stage.tick();
    assert!(["a", "b", "c"].iter().all(|name| (55..105).contains(&log.matches(name).count())), "{log}");
}

#[test]
fn update_follows_start_at_once_unless_that_finished_the_node() {
    logs("entry: H, steps: {H: {Hooks: {updates: 2}}}", ["start update", "update", ""]);
    logs("entry: H, steps: {H: {Hooks: {updates: 0}}}", ["start", ""]);
}

#[test]
fn the_skip_setting_runs_only_exit() {
    at_every_thread_count(|stage| {
        let graph = stage.graph(&format!("skip: true, {CHAIN}"));
        assert_eq!((stage.tick(), stage.state(graph)), ("Z".into(), GraphState::Finished));
    });
}

#[test]
fn skipping_cancels_once_and_runs_exit() {
    at_every_thread_count(|stage| {
        let graph = stage.graph("entry: W, exit: Z, steps: {W: {Slow: 10, then: A}, A: {Print: A}, Z: {Print: Z}}");
        stage.world().skip_graph(graph).unwrap();
        assert_eq!((stage.tick(), stage.state(graph)), (String::new(), GraphState::Executing));
        stage.world().skip_graph(graph).unwrap();
        stage.world().skip_graph(graph).unwrap();
        assert_eq!(stage.log(), "cancel");
        assert_eq!(stage.tick(), "Z");
        assert_eq!(stage.ticks::<45>().concat(), "");
    });
}

#[test]
fn a_failing_or_panicking_node_stalls_only_its_branch() {
    for panics in [false, true] {
        at_every_thread_count(|stage| {
            let steps = format!(
                "F: {{Fail: {{panics: {panics}}}, then: A}}, A: {{Print: A}}, B: {{Print: B}}, Z: {{Print: Z}}"
            );
            let graph = stage.graph(&format!("entry: [F, B], exit: Z, steps: {{{steps}}}"));
            assert_eq!(stage.tick(), "error B");
            assert_eq!(stage.ticks::<9>().concat(), "");
            assert_eq!(stage.state(graph), GraphState::Executing);
            let run = stage.get::<GraphRun>(graph);
            assert_eq!(Vec::from_iter(run.node_states("F")), [NodeState::Crashed]);
            let [error] = run.errors() else { panic!("{:?}", run.errors()) };
            assert!(error.to_string().starts_with("step `F`: Fail: ") && error.message.ends_with("the rope snapped"));

            stage.world().skip_graph(graph).unwrap();
            assert_eq!(stage.tick(), "Z");
        });
    }
}

#[test]
fn a_race_can_be_won_beside_a_failed_node() {
    logs("entry: R, steps: {R: {stack: First, nodes: [Fail, {Wait: 0.25, then: A}]}, A: {Print: A}}", ["error", "A"]);
}

#[test]
fn a_failing_stack_stalls_its_step() {
    for (how, cause) in [("AtStart", "will not start"), ("ByOutput", "no output 1"), ("ByIndex", "panicked")] {
        let mut stage = Stage::new();
        let steps = format!("S: {{stack: {{Faulty: {how}}}, nodes: [Empty], then: A}}, A: {{Print: A}}");
        let graph = stage.graph(&format!("entry: S, steps: {{{steps}}}"));
        assert_eq!(stage.ticks(), ["error", "", ""]);
        assert!(stage.get::<GraphRun>(graph).errors()[0].message.contains(cause));
        assert!(stage.get::<GraphStatus>(graph).is_executing);
    }
}

#[test]
fn restarting_forgets_arrivals() {
    at_every_thread_count(|stage| {
        let graph = stage.graph(JOIN);
        assert_eq!(stage.tick(), "A");
        stage.world().start_graph(graph).unwrap();
        assert_eq!(stage.ticks(), ["A", "", "J", "", ""]);
    });
}

#[test]
fn restarting_cancels_and_clears_errors_without_firing_exit() {
    let mut stage = Stage::new();
    let graph = stage.graph("entry: [W, F], exit: Z, steps: {W: {Slow: 10}, F: Fail, Z: {Print: Z}}");
    assert_eq!(stage.tick(), "error");
    stage.world().start_graph(graph).unwrap();
    assert_eq!((stage.log(), stage.get::<GraphRun>(graph).errors()), ("cancel".into(), &[][..]));
    assert_eq!(stage.ticks(), ["error", ""]);
}

#[test]
fn a_graph_with_a_context_waits_for_it_and_shows_it_to_nodes_and_stacks() {
    at_every_thread_count(|stage| {
        let graph = stage.graph("context: Visit, entry: S, steps: {S: {stack: Visited, nodes: [ShowVisit, Wait: 9]}}");
        assert_eq!((stage.ticks::<5>().concat(), stage.state(graph)), (String::new(), GraphState::NotStarted));
        stage.world().start_graph_with(graph, Visit(7)).unwrap();
        assert_eq!(stage.tick(), "stack7 node7");
        stage.world().send(graph, ControlGraph::start_with(Visit(9)));
        assert_eq!(stage.tick(), "stack9 node9");
    });
}

#[test]
fn starting_with_the_wrong_context_changes_nothing() {
    let mut stage = Stage::new();
    let graph = stage.graph("context: Visit, enabled: false, entry: S, steps: {S: ShowVisit}");
    stage.tick();
    let before = stage.world().state_hash();
    let absent = stage.world().start_graph(graph).unwrap_err();
    let mistyped = stage.world().start_graph_with(graph, Knock { loud: true, who: "Bo".into() }).unwrap_err();
    assert_eq!(absent.to_string(), "it must be started with a `Visit`, but was given none");
    assert_eq!(mistyped.to_string(), "it must be started with a `Visit`, but was given a `Knock`");
    assert_eq!(stage.world().state_hash(), before);

    let plain = stage.graph("enabled: false, entry: A, steps: {A: {Print: A}}");
    stage.world().start_graph_with(plain, Visit(1)).unwrap();
    assert_eq!(stage.tick(), "warning A");
}

#[test]
fn a_parent_waits_for_the_run_that_it_started() {
    for child in ["Microscene: {enabled: false,", "enabled: false, Microscene: {"] {
        at_every_thread_count(|stage| {
            stage.spawn(&format!(
                "Microscene: [StartGraph: {{target: child, wait: true}}, Print: P]\n\
                 children: {{child: {{{child} entry: X, steps: {{X: {{Print: X}}}}}}}}}}"
            ));
            let child = stage.find("child");
            assert_eq!(stage.ticks(), ["", "X", ""]);
            assert_eq!(stage.state(child), GraphState::Finished);
            assert_eq!(stage.tick(), "P");
        });
    }
}

#[test]
fn a_finished_child_is_waited_for_afresh_and_one_that_refuses_is_not() {
    let mut stage = Stage::new();
    stage.spawn(
        "Microscene: [WaitForGraph: child, StartGraph: {target: child, wait: true}, Print: P, \
         StartGraph: {target: picky, wait: true}, Print: Q]\n\
         children: {child: {Microscene: [Print: X]}, picky: {Microscene: {context: Visit}}}",
    );
    assert_eq!(stage.ticks(), ["X", "", "", "X", "", "P error", "Q"]);
}

#[test]
fn waiting_for_a_missing_graph_logs_and_goes_on() {
    at_every_thread_count(|stage| {
        stage.spawn("Microscene: [WaitForGraph: gone, Print: A]\nchildren: {gone: {Microscene: }}");
        let gone = stage.find("gone");
        stage.world().despawn(gone).unwrap();
        assert_eq!(stage.tick(), "error A");
    });
}

#[test]
fn a_cycle_is_refused_by_name() {
    at_every_thread_count(|stage| {
        let error = stage
            .try_spawn("Microscene:\n  entry: A\n  steps:\n    A: {Print: A, then: B}\n    B: {Print: B, then: A}");
        let expected = "scene.yaml:4:8: Microscene.steps.A: steps lead round in a cycle: `A` -> `B` -> `A`. To loop, use a `Repeat` stack";
        assert_eq!(error.unwrap_err(), expected);
    });
}

#[test]
fn a_graph_with_no_edges_takes_two_ticks() {
    at_every_thread_count(|stage| {
        let graph = stage.graph("steps: {aside: {Print: never}}");
        assert_eq!((stage.tick(), stage.state(graph)), (String::new(), GraphState::Finishing));
        assert_eq!((stage.tick(), stage.state(graph)), (String::new(), GraphState::Finished));
    });
}

#[test]
fn repeat_runs_its_rounds_or_until_skipped() {
    let rounds = |times| {
        format!(
            "entry: R, steps: {{R: {{stack: {{Repeat: {times}}}, nodes: [Print: A, Print: B], then: C}}, C: {{Print: C}}}}"
        )
    };
    logs(&rounds(2), ["A", "B", "A", "B C", ""]);
    logs(&rounds(0), ["C", ""]);

    let mut stage = Stage::new();
    let graph = stage.graph("entry: R, exit: Z, steps: {R: {stack: Repeat, nodes: [Print: A]}, Z: {Print: Z}}");
    assert_eq!(stage.ticks::<20>().concat(), "A".repeat(20));
    stage.world().send(graph, ControlGraph::Skip);
    assert_eq!(stage.ticks(), ["Z", ""]);
}

#[test]
fn a_disabled_graph_keeps_its_progress() {
    type Switch = fn(&mut World, Entity, bool);
    let switches: [Switch; 2] = [
        |world, graph, on| world.get_mut::<Microscene>(graph).unwrap().enabled = on,
        |world, graph, on| world.set_enabled(graph, on).unwrap(),
    ];
    for switch in switches {
        let mut stage = Stage::new();
        let graph = stage.graph("entry: S, steps: {S: {nodes: [Print: A, Print: B]}}");
        assert_eq!((stage.tick(), stage.get::<GraphStatus>(graph).is_executing), ("A".into(), true));
        switch(stage.world(), graph, false);
        assert_eq!((stage.ticks::<3>().concat(), stage.get::<GraphStatus>(graph).is_executing), (String::new(), false));
        switch(stage.world(), graph, true);
        assert_eq!(stage.tick(), "B");
    }
}

#[test]
fn despawning_or_removing_a_graph_cancels_its_nodes_once() {
    let ends: [fn(&mut World, Entity); 2] = [
        |world, graph| world.despawn(graph).unwrap(),
        |world, graph| assert!(world.remove::<Microscene>(graph).unwrap()),
    ];
    for end in ends {
        let mut stage = Stage::new();
        let graph =
            stage.graph("entry: [V, W], exit: Z, steps: {V: {Slow: 9}, W: {WaitForEvent: Knock}, Z: {Print: Z}}");
        stage.tick();
        assert!(stage.world().is_handled::<Knock>());
        end(stage.world(), graph);
        assert_eq!(stage.ticks(), ["cancel", ""]);
        assert!(!stage.world().is_handled::<Knock>() && !stage.world().has::<GraphStatus>(graph));
    }
}

#[test]
fn a_run_goes_on_from_a_save_mid_wait() {
    let mut stage = Stage::new();
    let steps = "V: {Wait: 1, then: J}, W: {WaitForEvent: Knock, then: J}, J: ShowVisit";
    let graph = stage.graph(&format!("context: Visit, entry: [V, W], steps: {{{steps}}}"));
    stage.world().start_graph_with(graph, Visit(4)).unwrap();
    stage.ticks::<2>();
    stage.save_and_load();
    stage.world().send(graph, Knock { loud: false, who: String::new() });
    stage.game.settle().unwrap();
    stage.save_and_load();
    assert_eq!(stage.ticks(), ["", "", "node4"]);
}

#[test]
fn a_stack_hears_what_it_listens_for_even_while_its_nodes_sleep() {
    for (loud, said, state) in [(false, "", GraphState::Finished), (true, "error", GraphState::Executing)] {
        let mut stage = Stage::new();
        let graph = stage.graph("entry: a, steps: {a: {stack: UntilKnock, nodes: [Wait: 1000]}}");
        stage.ticks::<3>();
        assert_eq!(stage.state(graph), GraphState::Executing);
        stage.world().send(graph, Knock { loud, who: "Ann".into() });
        assert_eq!((stage.ticks::<4>().concat().as_str(), stage.state(graph)), (said, state));
    }
}

#[test]
fn a_built_in_node_answers_to_its_lasting_name_though_nothing_hides_it() {
    let mut stage = Stage::new();
    let graph = stage.spawn("leveret::Microscene: [leveret::Wait: 0]");
    stage.ticks::<4>();
    assert_eq!(stage.state(graph), GraphState::Finished);
}
