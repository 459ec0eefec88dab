//! Graphs in files.

use leveret_editor::Editor;
use leveret_systems::microscenes::GraphState;

use super::*;

const BY_HAND: &str = "
      entry: a
      steps:
        # The door comes first.
        a: {Enable: ../door, then: b}
        b:
          Wait: 1   # Long enough to see it.";

fn saved(bench: &mut Bench) -> String {
    bench.desk().save().unwrap();
    bench.read(SCENE)
}

#[test]
fn three_nodes_are_built_saved_and_run_after_a_restart() {
    let mut bench = Bench::on(Rig::new("children:\n  story:\n"), "story");
    bench.press("Add a graph");
    let steps = [
        ("Entry", "print", "Message", "Knock"),
        ("print", "wait", "Seconds", "0.25"),
        ("wait", "print", "Message", "Who is there?"),
    ];
    for (after, node, parameter, value) in steps {
        let output = bench.spot(&format!("Output of {after}"));
        bench.pull(output, output + vec2(60.0, 0.0));
        bench.say(node);
        bench.fill(parameter, value);
    }
    let places = ["print", "wait", "print 2"].map(|step| bench.card(step));
    let written = "children:
  story:
    Microscene:
      entry: print
      steps:
        print: {Print: Knock, then: wait, at: [140, 10]}
        wait: {Wait: 0.25, then: print 2, at: [340, 10]}
        print 2: {Print: Who is there?, at: [520, 10]}
      canvas: {entry: [0, 0], exit: [0, 80], center: [410, 60]}
";
    assert_eq!(saved(&mut bench), written);

    let mut bench = Bench::on(bench.restart(|_| {}), "story");
    for (step, place) in ["print", "wait", "print 2"].into_iter().zip(places) {
        assert!(bench.card(step).min.distance(place.min) < 8.0);
    }
    bench.control(Editor::play);
    bench.frames(5);
    assert!(bench.shows("print: Print “Knock” (finished)") && bench.shows("wait: Wait 0.25 s (running)"));
    assert_eq!(bench.state().log, ["Knock"]);
    bench.frames(15);
    assert_eq!(bench.state().log, ["Knock", "Who is there?"]);
    assert_eq!(bench.run().state(), GraphState::Finished);
}

#[test]
fn a_hand_written_graph_keeps_its_comments_and_gains_places_only_when_it_is_reshaped() {
    let mut bench = Bench::new(BY_HAND);
    let (written, ground) = (bench.read(SCENE), bench.open_ground());
    bench.drag(PointerButton::Middle, ground, ground + vec2(40.0, 0.0));
    bench.select(&["b"]);
    bench.fill("Seconds", "2");
    assert_eq!(saved(&mut bench), written.replace("Wait: 1", "Wait: 2"));
    bench.pull(bench.header("b"), bench.header("b") + vec2(0.0, 50.0));
    let placed = "
      entry: a
      steps:
        # The door comes first.
        a: {Enable: ../door, then: b, at: [140, 10]}
        b:
          Wait: 2   # Long enough to see it.
          at: [340, 60]
      canvas: {entry: [0, 0], exit: [0, 100], center: [370, 70]}";
    assert_eq!(saved(&mut bench), scene(placed));
    assert!(bench.undo() && bench.undo());
    assert_eq!(saved(&mut bench), written);
}

#[test]
fn a_plain_list_can_be_edited_and_keeps_running() {
    let mut bench = Bench::new("[Print: A, Wait: 100, Print: B]");
    bench.control(Editor::play);
    bench.frames(2);
    bench.pull(bench.header("Wait"), bench.header("Wait") + vec2(0.0, 50.0));
    bench.select(&["Wait"]);
    bench.fill("Seconds", "0.1");
    assert_eq!(bench.state().log, ["A", "B"]);
    saved(&mut bench);
    let again = Bench::on(bench.restart(|_| {}), "story");
    assert_eq!((again.edges(), again.titles("Wait")), (bench.edges(), vec!["Wait 0.1 s".into()]));
}

#[test]
fn the_view_and_notes_come_back() {
    let mut bench = Bench::new(BY_HAND);
    bench.fill("Graph notes", "Act: one # of three");
    bench.add(bench.open_ground(), "sticky");
    bench.say("Ask Bramble");
    bench.select(&[]);
    bench.send(Event::Zoom(0.5));
    bench.press("More");
    bench.press("Keep this view");
    saved(&mut bench);
    let again = Bench::on(bench.restart(|_| {}), "story");
    assert!(
        again.card("b").min.distance(bench.card("b").min) < 4.0 && again.card("b").size() == bench.card("b").size()
    );
    assert!(again.shows("Note: Ask Bramble"));
    assert_eq!(again.graph().canvas.as_ref().unwrap().notes, "Act: one # of three");
}

#[test]
fn a_template_is_a_partial_prefab_that_any_graph_can_add() {
    let mut bench = Bench::new(BY_HAND);
    let attempts = [("../out", "may have only letters"), ("knock", "Saved templates/knock.yaml"), ("knock", "already")];
    for (name, outcome) in attempts {
        bench.press("More");
        bench.press("Save the graph as a template…");
        bench.say(name);
        assert!(bench.shows(outcome), "{outcome}");
    }
    let steps = "    a: {Enable: ../door, then: b, at: [140, 10]}\n    b: {Wait: 1, at: [340, 10]}\n";
    assert_eq!(
        bench.read("templates/knock.yaml"),
        format!("partial: true\nMicroscene:\n  entry: a\n  steps:\n{steps}")
    );
    assert!(!bench.undo());

    let mut bench = Bench::on(bench.rig, "other");
    bench.add(bench.canvas().center(), "knock");
    bench.pull(bench.spot("Output of Exit"), bench.open_ground());
    bench.say("knock");
    assert_eq!((&*bench.edges(), bench.titles("a 2")), ("Entry>a Exit>a 2 a>b a 2>b 2", vec!["Enable door".into()]));
}

#[test]
fn hand_written_templates_are_offered_and_a_faulty_one_says_why() {
    let files = [
        (SCENE, &*scene("")),
        ("bits/gate.yaml", "\u{feff}partial: true\r\nMicroscene: [Enable: bars, Wait: 1]"),
        ("bits/broken.yaml", "partial: true\nMicroscene: [Wiat: 1]"),
        ("bits/whole.yaml", "Microscene: [Wait: 1]"),
    ];
    let mut bench = Bench::on(Rig::with(&files, |_| {}), "story");
    bench.add(bench.canvas().center(), "broken");
    assert!(bench.shows("Did you mean `Wait`?"));
    bench.right_click(bench.canvas().center());
    bench.send(Event::Text("templates".into()));
    assert!(!bench.shows("Add whole"));
    bench.press("Add gate");
    assert!(bench.edges() == "Entry>Enable Enable>Wait" && bench.shows("names entities that are not here"));
    assert!(bench.card("Enable").right() < bench.card("Wait").left());
}

#[test]
fn a_graph_from_a_prefab_is_edited_by_overrides() {
    let base = "partial: true\nMicroscene: {entry: a, steps: {a: {Print: A, then: b}, b: {Wait: 1}}}\n";
    let files = [(SCENE, "children:\n  story: {from: base.yaml}\n"), ("base.yaml", base)];
    let mut bench = Bench::on(Rig::with(&files, |_| {}), "story");
    bench.select(&["b"]);
    bench.fill("Seconds", "2");
    bench.pull(bench.spot("Output of b"), bench.open_ground());
    bench.say("empty");
    assert!(!saved(&mut bench).contains("Print"), "it repeats its base");
    bench.select(&["a"]);
    // The pointer has strayed, but the card is what was last clicked.
    bench.send(Event::PointerMoved(Pos2::new(700.0, 300.0)));
    bench.key_press(Key::Delete);
    bench.frames(2);
    assert!(saved(&mut bench).contains("remove: Microscene"));
    let again = Bench::on(bench.restart(|_| {}), "story");
    assert_eq!((again.edges(), again.titles("b")), (bench.edges(), vec!["Wait 2 s".into()]));
    assert_eq!((&*again.edges(), &*bench.read("base.yaml")), ("b>empty", base));
}

#[test]
fn values_that_are_false_zero_or_empty_are_written_as_such() {
    let tween = |field, to| format!("Tween: {{target: ../door, field: {field}, to: {to}}}");
    let nodes = [
        tween("PointLight.casts_shadows", "false"),
        tween("Name", "''"),
        "SetFlag: {name: Met, value: false}".into(),
        "SetFlag: {name: Hp, value: 0}".into(),
    ];
    let mut bench = Bench::new(&format!("[{}]", nodes.join(", ")));
    bench.press("More");
    bench.press("Save the graph as a template…");
    bench.say("nought");
    let written = bench.read("templates/nought.yaml");
    for value in ["to: false", "to: \"\"", "value: false", "value: 0"] {
        assert!(written.contains(value), "{value} is not in {written}");
    }
}
