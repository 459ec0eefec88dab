//! Watching, steering and editing a graph that runs.

use leveret_assets::DebugLines;
use leveret_editor::Editor;
use leveret_systems::microscenes::{GameMicroscenes, GraphState, Node, NodeContext, Progress};
use leveret_systems::scripts::Outcome;

use super::catalogue::Visit;
use super::*;

#[derive(Node)]
struct Trip;

impl Node for Trip {
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Err(format!("{} fell over", cx.context_data::<Visit>().map_or("it", |visit| &visit.guest)).into())
    }
}

const JOIN: &str = "{entry: [a, pause], exit: z, steps:
      {a: {Print: A, then: j}, pause: {Wait: 100, then: j}, j: {Print: J}, z: {Print: Z}}}";

fn playing(graph: &str) -> Bench {
    let mut bench = Bench::with(graph, |game| _ = game.add_node::<Trip>());
    bench.control(Editor::play);
    bench.frames(2);
    bench
}

#[test]
fn states_and_arrivals_show_and_the_buttons_skip_and_start() {
    let mut bench = playing(JOIN);
    for label in ["Executing", "Step a (finished)", "pause: Wait 100 s (running)", "Input of j: 1 of 2 have arrived"] {
        assert!(bench.shows(label), "{label}");
    }
    bench.press("Skip the graph");
    assert_eq!((bench.run().state(), bench.state().log.join(" ")), (GraphState::Finished, "A Z".into()));
    bench.press("Start the graph");
    bench.press("Always skip");
    bench.press("Start the graph");
    assert_eq!((bench.graph().skip, bench.state().log.join(" ")), (true, "A Z A Z".into()));
}

#[test]
fn moving_renaming_and_rewiring_keep_progress() {
    let mut bench = playing(JOIN);
    bench.pull(bench.header("pause"), bench.header("pause") + vec2(20.0, 0.0));
    for (old, new) in [("a", "first"), ("pause", "rest")] {
        bench.select(&[old]);
        bench.fill("Step name", new);
    }
    assert!(bench.undo() && bench.undo() && bench.desk().redo().unwrap());
    bench.pull(bench.spot("Output of j"), bench.open_ground());
    bench.say("print");
    assert_eq!((Vec::from_iter(bench.run().active_steps()), bench.run().awaited("j")), (vec!["pause"], Some(1)));
    assert_eq!(bench.state().log, ["A"]);

    // Only a wait that has kept its start is over at once.
    bench.select(&["pause"]);
    assert!(bench.world().time().elapsed().as_secs_f32() > 0.5);
    bench.fill("Seconds", "0.5");
    assert_eq!(bench.state().log[..3], ["A", "J", "Hello world"]);
    bench.control(Editor::stop).unwrap();
    bench.frames(2);
    assert_eq!(bench.edges(), "Entry>first,pause Exit>z first>j j>print pause>j");
    assert!(bench.shows("Not started"));
}

#[test]
fn the_last_error_and_doubts_show() {
    let mut bench = playing(
        "{entry: [trip, race], steps: {trip: {Trip: }, x: {Empty: , then: j}, y: {Empty: }, j: {Empty: },
      race: {stack: First, nodes: [{Wait: 10, then: x}, {Wait: 20, then: y}]}}}",
    );
    assert!(bench.shows("Step trip (crashed)") && !bench.shows("can never fire"));
    bench.wire("Output of y", "j");
    assert!(bench.shows("j: this join can never fire, since it waits for two branches of `race`"));
    bench.picture("graph-errors");
    bench.press("Last error: step `trip`: Trip: it fell over");
    assert_eq!(bench.part("Step name").value().unwrap(), "trip");
}

#[test]
fn a_graph_is_given_a_context_and_started_with_one() {
    let mut bench = Bench::with("{entry: trip, steps: {trip: {Trip: }}}", |game| _ = game.add_node::<Trip>());
    bench.press("Has Context");
    bench.press("New Kind");
    bench.say("Visit");
    bench.press("Apply");
    bench.control(Editor::play);
    bench.fill("Guest", "Bramble");
    assert_eq!(bench.run().state(), GraphState::NotStarted);
    bench.press("Start the graph");
    assert!(bench.shows("Bramble fell over"));
}

#[test]
fn the_shown_graphs_nodes_draw_in_the_world() {
    let mut bench = Bench::new(
        "{steps: {a: {Move: {target: ../door, by: [0, 3, 0]}}, b: {Move: {target: ../door, to: [5, 0, 0]}}}}",
    );
    let drawn = |bench: &mut Bench| {
        let lines = bench.world().resource::<DebugLines>().unwrap().lines();
        [Vec3::Y * 3.0, Vec3::X * 5.0].map(|to| lines.iter().any(|line| (line.from, line.to) == (Vec3::ZERO, to)))
    };
    assert_eq!(drawn(&mut bench), [true, true]);
    bench.select(&["b"]);
    assert_eq!(drawn(&mut bench), [false, true]);
    bench.inspect("other", Tab::Graph);
    assert_eq!(drawn(&mut bench), [false, false]);
}

#[test]
fn a_cutscene_is_laid_out_and_watched() {
    let scene = "
children:
  story:
    Microscene:
      entry: [dim, approach]
      exit: tidy
      steps:
        dim: {Tween: {target: ../lamp, field: PointLight.intensity, to: 0, seconds: 0.1}, then: choice}
        approach:
          nodes: [Enable: ../wolf, Move: {target: ../wolf, to: [0, 0, -2], seconds: 3}, SetFlag: Ambushed]
          then: choice
        choice: {stack: First, nodes: [{WaitForAction: shout, then: flee}, {Wait: 4, then: bite}]}
        flee: {Turn: {target: ../wolf, by: {yaw: 180}}}
        bite: {Print: It bites.}
        tidy: {Despawn: ../wolf}
      canvas: {stickies: [{text: The player has four seconds to shout., at: [480, 140], size: [180, 50]}]}
  lamp: {PointLight: }
  wolf: {Transform: {translation: [0, 0, -9]}, enabled: false}
";
    let mut bench = Bench::on(Rig::new(scene), "story");
    bench.control(Editor::play);
    bench.frames(10);
    bench.press("approach: Move wolf to [0, 0, -2] in 3 s");
    bench.remove_cursor();
    bench.frames(2);
    bench.picture("graph-cutscene");
    let rows = ["Tween lamp PointLight.intensity to 0 in 0.1 s (finished)", "in 3 s (running)", "Set Ambushed to true"];
    assert!(rows.iter().all(|row| bench.shows(row)));
}
