//! Graphs of states, from files.

use crate::stage::{Stage, *};

const GRAPH: &str = "\
version: 1
parameters: {speed: 0, grounded: true}
triggers: [jump]
layers:
  - start: idle
    states:
      idle: {clip: <1>}
      move:
        blend: {x: speed, clips: [{clip: <10>, x: 1}, {clip: <20>, x: 3}]}
      jump: {clip: <100>, looping: false, events: [{name: leap, at: 0.5}]}
    transitions:
      - {to: jump, when: jump and grounded}
      - {from: idle, to: move, when: speed > 0.5 or speed<-0.5, fade: 0.5}
      - {from: [move], to: idle, when: speed == 0 and not jump}
      - {from: jump, to: idle, after: 1}
  - mode: AdditiveFromRest
    mask: {spine: 1}
    states: {only: {clip: <7>}}
";

/// Each `<x>` becomes a clip that holds the hips and arm there for a second.
fn with_clips(graph: &str) -> String {
    [1, 2, 7, 10, 20, 100].into_iter().fold(graph.into(), |graph, x| {
        let keys = format!("property: Translation, times: [0, 1], values: [{x}, 0, 0, {x}, 0, 0]");
        graph.replace(&format!("<{x}>"), &format!("{{channels: [{{target: hips, {keys}}}, {{target: arm, {keys}}}]}}"))
    })
}

pub fn load(folder: &std::path::Path, world: &World) -> Animator {
    std::fs::write(folder.join("hero.animation.yaml"), with_clips(GRAPH)).unwrap();
    Animator::from_graph(world.assets().load("hero.animation.yaml"))
}

fn staged() -> Stage {
    let mut stage = Stage::new(Animator::default());
    *stage.animator() = load(stage.folder.path(), stage.game.world());
    stage
}

#[track_caller]
fn expect(stage: &mut Stage, state: &str, x: f32) {
    assert_eq!(stage.run(0.25).animator().layers[0].state(), Some(state));
    near(stage.x("hips"), x);
}

#[test]
fn parameters_triggers_and_time_move_it_between_states() {
    let stage = &mut staged();
    expect(stage, "idle", 1.0);
    near(stage.x("arm"), 8.0);
    stage.animator().set("speed", 2.0);
    expect(stage, "move", 8.0);
    expect(stage, "move", 15.0);
    stage.animator().set("speed", 0.0);
    stage.animator().trigger("jump");
    (0..4).for_each(|_| expect(stage, "jump", 100.0));
    assert_eq!(stage.heard(), "leap finished0");
    expect(stage, "idle", 1.0);

    // A trigger that no transition takes is not kept for later.
    stage.animator().set_bool("grounded", false);
    stage.animator().trigger("jump");
    expect(stage, "idle", 1.0);
    stage.animator().set_bool("grounded", true);
    expect(stage, "idle", 1.0);
}

#[test]
fn an_edit_keeps_the_state_and_its_place_and_a_broken_one_changes_nothing() {
    let stage = &mut staged();
    expect(stage, "idle", 1.0);
    let edited = with_clips(&GRAPH.replace("<1>", "<2>"));
    stage.write("hero.animation.yaml", format!("\u{feff}{}", edited.replace('\n', "\r\n")));
    expect(stage, "idle", 2.0);
    assert_eq!(stage.animator().layers[0].progress(), 0.5);
    stage.write("hero.animation.yaml", "layers: 3");
    expect(stage, "idle", 2.0);
    assert_eq!(stage.game.world_mut().take_faults().len(), 1);
    stage.write("hero.animation.yaml", with_clips("layers: [{states: {sit: {clip: <7>}}}]"));
    expect(stage, "sit", 7.0);
    near(stage.x("arm"), 7.0);
}

#[test]
fn checking_names_the_file_line_and_cause_of_each_fault() {
    let cases = [
        ("version: 1", "version: 2", 1, "it is of version 2"),
        ("speed: 0,", "speed: .inf,", 2, "`speed` must be a finite number"),
        ("[jump]", "[jump, speed]", 3, "`speed` is under `parameters` too"),
        ("[jump]", "[jump, big jump]", 3, "a name has only letters"),
        ("start: idle", "start: idel", 5, "there is no state `idel`. Did you mean `idle`?"),
        ("start: idle", "weight: 1", 5, "needs a `start`"),
        ("{clip: <1>}", "hero.glb#clip/Idle", 7, "no such file"),
        ("{clip: <1>}", "{clip: <1>, loping: true}", 7, "Did you mean `looping`?"),
        ("{clip: <1>}", "{clip: {channels: [{property: Scale}]}}", 7, "it has no keys"),
        ("x: speed", "x: sped", 9, "no parameter or trigger `sped`. Did you mean `speed`?"),
        ("x: 3", "x: 1", 9, "an earlier clip is at the same point"),
        ("x: 3", "x: 3, y: 1", 9, "names no parameter for it"),
        ("at: 0.5", "at: 5", 10, "from 0 to 1"),
        ("{to: jump, ", "{", 12, "a transition needs `to`"),
        ("and grounded", "and", 12, "but found nothing"),
        ("and grounded", "and gronded", 12, "Did you mean `grounded`?"),
        ("speed > 0.5", "speed = 0.5", 13, "but found `speed = 0.5`"),
        ("fade: 0.5", "fade: -1", 13, "fade"),
        ("[move]", "[move, mov]", 14, "there is no state `mov`"),
        ("from: jump", "from: jum", 15, "there is no state `jum`"),
        ("spine: 1", "spine: 2", 17, "from 0 to 1"),
        ("{only: {clip: <7>}}", "{}", 16, "a layer needs `states`"),
    ];
    let mut stage = Stage::new(Animator::default());
    stage.write("good.animation.yaml", with_clips(GRAPH));
    stage.write("empty.animation.yaml", "");
    for (number, (good, bad, ..)) in cases.iter().enumerate() {
        stage.write(&format!("{number}_.animation.yaml"), with_clips(&GRAPH.replacen(good, bad, 1)));
    }
    let faults = stage.game.world_mut().check_assets().outcome.unwrap_err().to_string();
    assert!(!faults.contains("good.") && faults.contains("empty.animation.yaml"), "{faults}");
    for (number, (.., line, cause)) in cases.iter().enumerate() {
        let place = format!("{number}_.animation.yaml:{line}:");
        assert!(faults.lines().any(|it| it.contains(&place) && it.contains(cause)), "{place} {cause}\n{faults}");
    }
}

#[test]
fn a_name_that_the_graph_lacks_is_reported_once() {
    let stage = &mut staged();
    for _ in 0..3 {
        stage.animator().set("sped", 2.0);
        stage.animator().set("speed", 0.0);
        stage.animator().trigger("jump");
        stage.run(0.25);
    }
    let fault = "the graph of the `Animator` on `/hero` has no parameter or trigger `sped`. Did you mean `speed`?";
    assert_eq!(stage.game.world_mut().take_faults(), [fault]);

    // What an edit takes away is no mistake until the game sets it again.
    stage.write("hero.animation.yaml", with_clips("layers: [{states: {sit: {clip: <7>}}}]"));
    assert_eq!(stage.run(0.25).game.world_mut().take_faults(), [""; 0]);
    stage.animator().trigger("jump");
    assert!(stage.run(0.25).game.world_mut().take_faults()[0].ends_with("no parameter or trigger `jump`"));
}

#[test]
fn a_graph_that_is_taken_away_leaves_no_state_and_starts_afresh_when_it_is_given_back() {
    let stage = &mut staged();
    let graph = stage.run(0.25).animator().graph.take();
    stage.animator().base_mut().play(hold(5.0));
    assert_eq!(stage.run(0.25).animator().base_mut().state(), None);
    stage.animator().graph = graph;
    expect(stage, "idle", 1.0);
}
