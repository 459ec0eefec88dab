//! Lines and flags in microscenes.

use leveret_systems::microscenes::{GraphState, GraphStatus, Microscene, Microscenes, Step, WorldMicroscenes, stacks};

use crate::stage::*;

const ROWS: &[&str] = &["Hi,1,Concept = Greet,QUEUE", "Bye,1,Concept = Part,QUEUE", "Ouch,1,Concept = Hurt,INTERRUPT"];
const GREET: &str = "AttemptDelivery: {flags: {Concept: Greet}, wait: true}";

/// The graph is on `barks/graph`, and the bow is slow.
fn staged(nodes: &[&str]) -> (Stage, Entity) {
    let scene = format!(
        "FlagBundle: {{Met: false}}
children:
  barks:
    Fletcher: {{source: barks.csv}}
    NotingBow: {{is_slow: true}}
    Archer:
    children:
      graph:
        Microscene:
          - {}
  ann: {{FlagBundle: {{Hp: 9}}}}",
        nodes.join("\n          - ")
    );
    let mut stage = Stage::of_scene(&[("scene.yaml", &scene), ("barks.csv", &sheet(ROWS))]);
    stage.game.add_module(Microscenes);
    let graph = stage.find("barks/graph");
    (stage, graph)
}

/// Runs a few frames, in which nothing may go wrong.
#[track_caller]
fn finishes(stage: &mut Stage, graph: Entity) -> bool {
    (0..6).for_each(|_| stage.run(0.1));
    assert_eq!(stage.faults(), "");
    stage.world().get::<GraphStatus>(graph).unwrap().state == GraphState::Finished
}

fn reload(stage: &mut Stage) {
    let save = stage.game.save_to_bytes().unwrap();
    stage.game = new_game(stage.folder.path(), Settings::default().with_threads(1));
    stage.game.add_module(Microscenes).load_from_bytes(&save).unwrap();
}

#[test]
fn a_graph_waits_for_its_own_line_through_a_queue_and_a_save() {
    let (mut stage, graph) = staged(&[GREET, "SetFlag: Met"]);
    stage.attempt(&Attempt::default().with("Concept", "Part"));
    assert!(!finishes(&mut stage, graph));
    reload(&mut stage);
    stage.end();
    assert!(!finishes(&mut stage, graph));
    reload(&mut stage);
    assert!(!finishes(&mut stage, graph));
    assert_eq!((stage.notes().as_str(), stage.world().flag(graph, "Met")), ("Bye Hi", Some(false.into())));
    stage.end();
    assert!(finishes(&mut stage, graph));
    assert_eq!(stage.world().flag(graph, "Met"), Some(true.into()));
}

#[test]
fn it_goes_on_if_the_line_ends_at_once_is_interrupted_or_does_not_fit() {
    let (mut stage, graph) = staged(&[GREET, GREET]);
    stage.bow().is_slow = false;
    assert!(finishes(&mut stage, graph));
    assert_eq!(stage.notes(), "Hi");

    let (mut stage, graph) = staged(&[GREET]);
    assert!(!finishes(&mut stage, graph));
    stage.attempt(&Attempt::default().with("Concept", "Hurt"));
    assert!(finishes(&mut stage, graph));
}

#[test]
fn a_graph_that_was_disabled_when_its_line_ended_goes_on() {
    let (mut stage, graph) = staged(&[GREET]);
    assert!(!finishes(&mut stage, graph));
    stage.world().set_enabled(graph, false).unwrap();
    stage.end();
    stage.run(0.1);
    stage.world().set_enabled(graph, true).unwrap();
    assert!(finishes(&mut stage, graph));
}

#[test]
fn cancelling_stops_only_its_own_line_and_the_queue_moves_on() {
    let cancels: [fn(&mut World, Entity); 2] =
        [|world, graph| world.skip_graph(graph).unwrap(), |world, graph| world.despawn(graph).unwrap()];
    for cancel in cancels {
        let (mut stage, graph) = staged(&[GREET]);
        assert!(!finishes(&mut stage, graph));
        stage.attempt(&Attempt::default().with("Concept", "Part"));
        cancel(stage.world(), graph);
        stage.run(0.1);
        assert_eq!(stage.notes(), "Hi abort Bye");

        let (mut stage, graph) = staged(&[GREET]);
        stage.attempt(&Attempt::default().with("Concept", "Part"));
        assert!(!finishes(&mut stage, graph));
        cancel(stage.world(), graph);
        stage.run(0.1);
        stage.end();
        assert_eq!([stage.notes(), stage.held()], ["Bye", "Hi Ouch"]);
    }
}

#[test]
fn waiting_for_a_delivery_covers_the_queue_and_follow_ups() {
    let fire = "AttemptDelivery: {arrow: Bye, all: [Concept]}";
    let (mut stage, graph) = staged(&["AttemptDelivery: {flags: {Concept: Greet}}", fire, "WaitForDelivery:"]);
    assert!(!finishes(&mut stage, graph));
    stage.end();
    reload(&mut stage);
    assert!(!finishes(&mut stage, graph));
    stage.end();
    let follow_up = Attempt::default().with("Concept", "Hurt");
    stage.game.world_mut().send_after(Duration::from_millis(150), stage.barks, follow_up);
    assert!(!finishes(&mut stage, graph));
    stage.end();
    assert!(finishes(&mut stage, graph));
    assert_eq!(stage.notes(), "Hi Bye Ouch");
}

#[test]
fn a_graph_waits_for_an_arrow_that_another_asked_for() {
    for name in ["Bye", "barks/b*"] {
        let (mut stage, graph) = staged(&[&format!("WaitForArrow: {name}")]);
        stage.run(0.1);
        _ = ["Greet", "Part"].map(|concept| stage.attempt(&Attempt::default().with("Concept", concept)));
        stage.end();
        assert!(!finishes(&mut stage, graph));
        reload(&mut stage);
        stage.end();
        assert!(finishes(&mut stage, graph));
    }
}

#[test]
fn a_rule_is_awaited_as_its_target_sees_the_flags_and_after_what_was_just_set() {
    let wait = "WaitForFlag: {target: ~/ann, rule: 'Met, 0 < hp < 5'}";
    let (mut stage, graph) = staged(&["SetFlag: {name: Met, value: false}", "WaitForFlag: Met", wait]);
    stage.set("Met", true);
    let ann = stage.find("ann");
    stage.world().set_flag(ann, "Hp", 4);
    assert!(!finishes(&mut stage, graph));
    stage.world().set_flag(ann, "Hp", 5);
    stage.set("Met", true);
    assert!(!finishes(&mut stage, graph));
    assert_eq!(allocation_counter::measure(|| stage.run(0.1)).count_total, 0);

    let save = stage.game.save_to_bytes().unwrap();
    stage.world().resource_mut::<Goddess>().unwrap().rename_flag("Hp", "Health");
    stage.game.load_from_bytes(&save).unwrap();
    assert!(!finishes(&mut stage, graph));
    stage.world().set_flag(ann, "Health", 4);
    assert!(finishes(&mut stage, graph));
}

#[test]
fn the_modules_may_come_in_either_order_and_graphs_be_built_in_code() {
    let mut game = Game::new();
    let world = game.add_module(Microscenes).add_module(Narrative).world_mut();
    let rows = [ArrowRow::new("Hi", "Met").with_payload(["Hello"])];
    let barks = world.spawn((Fletcher::new(Quiver::from_rows(rows)), LogBow::default(), Archer::default()));
    let step = Step::stack(stacks::Sequence)
        .with(nodes::SetFlag::new("Met", true))
        .with(nodes::WaitForFlag::new("Met").unwrap())
        .with(nodes::AttemptDelivery::new(barks, Attempt::default()).waiting());
    world.insert(barks, Microscene::default().with_entry("all").with_step("all", step)).unwrap();
    (0..8).for_each(|_| game.frame(Time::DEFAULT_STEP).unwrap());
    assert_eq!(game.world_mut().take_log(), [leveret_core::LogEntry::new(LogLevel::Info, "Hello")]);
    assert_eq!(game.world().get::<GraphStatus>(barks).unwrap().state, GraphState::Finished);
}

#[test]
fn a_node_with_the_wrong_target_says_so_and_the_graph_goes_on() {
    let wrong = [
        ("AttemptDelivery: {target: ~/ann, wait: true}", "no `Archer` at or above"),
        ("AttemptDelivery: {arrow: Ho, wait: true}", "no arrow `Ho`. Did you mean `Hi`?"),
        ("WaitForDelivery: ~/ann", "has no `Fletcher`"),
        ("WaitForFlag: {target: ., rule: Met}", "has no `FlagBundle`"),
    ];
    for (node, cause) in wrong {
        let (mut stage, graph) = staged(&[node]);
        let checked = stage.world().check_assets();
        assert!(format!("{:?} {:?}", checked.warnings, checked.outcome).contains(cause), "{:?}", checked.warnings);
        (0..2).for_each(|_| stage.run(0.1));
        let faults = stage.faults();
        assert!(faults.contains(cause) && finishes(&mut stage, graph), "{faults}");
    }
}
