//! What loading and `--check` say of graphs and machines.

use leveret_assets::prefab_schema;

use crate::stage::*;

/// Never added to a game.
#[derive(Node)]
struct Stranger;

impl Node for Stranger {}

#[derive(State)]
struct Outsider;

impl State for Outsider {}

fn checked(stage: &mut Stage) -> Vec<String> {
    let faults = stage.world().check_assets().outcome.err();
    faults.iter().flat_map(|error| error.faults()).map(ToString::to_string).collect()
}

fn check(yaml: &str) -> Vec<String> {
    let mut stage = Stage::new();
    stage.write("level.yaml", yaml);
    checked(&mut stage)
}

/// The step is on line 4.
#[track_caller]
fn refuses(step: &str, cause: &str) {
    let faults = check(&format!("Microscene:\n  entry: s\n  steps:\n    s: {step}\n    other: Empty"));
    let [fault] = &faults[..] else { panic!("{faults:#?}") };
    assert!(fault.starts_with("level.yaml:4:") && fault.contains(cause) && fault.contains(".s"), "{fault}");
}

#[test]
fn each_fault_of_a_step_is_named_with_its_line() {
    refuses("{Wiat: 1}", "unknown node `Wiat`. Did you mean `Wait`?");
    refuses("{stack: Frist, nodes: [Empty]}", "unknown stack `Frist`. Did you mean `First`?");
    refuses("{Wait: -1}", "zero or more");
    refuses("{Wait: 1, Print: hi}", "`Print` is a second node");
    refuses("{Wait: 1, than: other}", "unknown field `than`. Did you mean `then`?");
    refuses("{Empty: , then: othre}", "there is no step `othre`. Did you mean `other`?");
    refuses("{Empty: , then: [other, other]}", "it leads to `other` twice");
    refuses("{Empty: , then: s}", "cycle: `s` -> `s`");
    refuses("{stack: All}", "its stack is empty");
    refuses("{then: other}", "it does nothing");
    refuses("{Empty: , nodes: [Empty]}", "not both");
    refuses("{nodes: [{}]}", "it names no node");
    refuses("{stack: First, nodes: [Empty], then: other}", "this stack branches");
    refuses("{stack: All, nodes: [{Empty: , then: other}]}", "this stack has one output");
    refuses("ShowVisit", "`ShowVisit` needs a context. Give the graph `context: Visit`");
    refuses("{stack: Visited, nodes: [Empty]}", "`Visited` needs a context");
    refuses("{Hooks: {done: 1}}", "unknown field `done`");
    refuses("{Move: {to: 1, by: 2}}", "exactly one of `to`, `by` and `onto`");
    refuses("{Move: {to: .inf}}", "must be finite");
    refuses("{SendEvent: {target: .}}", "must be given");
    refuses("{SendEvent: {event: Nock}}", "unknown event `Nock`. Did you mean `Knock`?");
    refuses("{WaitForEvent: Overheard}", "unknown event `Overheard`");
    refuses("{WaitForEvent: {event: Knock, with: {lout: true}}}", "no field `lout`. Did you mean `loud`?");
    refuses("{WaitForEvent: {event: Knock, with: {loud: 3}}}", "expected true or false");
    refuses("{Tween: {field: PointLight.colour, to: 1}}", "no field `colour`. Did you mean `color`?");
    refuses("{Tween: {field: Camera.near, to: -1}}", "above zero");
    refuses("{Tween: {field: GraphRun.ticks, to: true}}", "set by the framework");
    refuses("{ChangeState: {state: Countin}}", "unknown state `Countin`. Did you mean `Counting`?");
    refuses("WaitForAction", "it names no action");
}

#[test]
fn all_faults_of_a_graph_come_together() {
    let faults =
        check("Microscene:\n  context: Knock\n  entry: nowhere\n  steps:\n    a: ShowVisit\n    b: {stack: All}");
    let places = Vec::from_iter(faults.iter().map(|fault| fault.split(": ").next().unwrap()));
    assert_eq!(places, ["level.yaml:3:10", "level.yaml:5:8", "level.yaml:6:8"]);
    assert!(faults[1].ends_with("`ShowVisit` needs the context `Visit`, but the graph's is `Knock`"));
}

#[test]
fn a_missing_entity_is_found() {
    let faults = check("Microscene:\n  - Despawn: dor\nchildren: {door: }");
    assert_eq!(faults, ["level.yaml:2:14: no entity is at `dor`. Did you mean `door`?"]);
}

#[test]
fn a_join_that_can_never_fire_loads_but_fails_the_check() {
    let graph = |rest: &str| {
        let race = "race: {stack: First, nodes: [{Empty: , then: x}, {Empty: , then: y}]}";
        format!(
            "Microscene:\n  entry: race\n  steps:\n    join: {{Empty: , then: end}}\n    end: Empty\n    {race}\n    {rest}"
        )
    };
    let opening = "level.yaml:4:11: Microscene.steps.join: this join can never fire, since it waits for";
    let both = graph("x: {Empty: , then: join}\n    y: {Empty: , then: z}\n    z: {Empty: , then: [join, end]}");
    assert_eq!(check(&both), [format!("{opening} two branches of `race`, which takes only one")]);
    assert!(Stage::new().try_spawn(&both).is_ok());

    let stray = graph("x: {Empty: , then: join}\n    y: Empty\n    aside: {Empty: , then: join}");
    assert_eq!(check(&stray), [format!("{opening} `aside`, which neither `entry` nor `exit` leads to")]);

    let sound = graph("x: {Empty: , then: [join, z]}\n    y: Empty\n    z: {Empty: , then: join}\n    aside: Empty");
    assert_eq!(check(&sound), [""; 0]);
}

#[test]
fn types_that_the_game_has_not_added_are_found_and_stall() {
    let yaml = "Microscene: [Stranger, ChangeState: {state: Outsider}]\nStateMachine: {start: Outsider}";
    let faults = check(yaml).join("\n");
    assert!(faults.contains("step `Stranger`: the node `Stranger` is not in the game. Call `add_node::<Stranger>()`"));
    assert_eq!(faults.matches("Call `add_state::<Outsider>()`").count(), 2, "{faults}");

    let mut stage = Stage::new();
    stage.spawn(yaml);
    assert_eq!(stage.ticks(), ["error error", ""]);
}

#[test]
fn what_the_set_up_built_in_code_is_checked_too() {
    let mut stage = Stage::new();
    stage.world().spawn((Name::new("door"), Microscene::default().with_entry("open"), StateMachine::stack().cached()));
    let faults = checked(&mut stage).join("\n");
    assert!(
        faults.contains("`/door`: `entry`: there is no step `open`") && faults.contains("only listed states"),
        "{faults}"
    );
}

#[test]
fn faults_of_a_machine_are_named_with_their_lines() {
    let fault = |fields| check(&format!("StateMachine:\n  mode: Stack\n  {fields}")).join("\n");
    assert!(fault("cache: true").starts_with("level.yaml:3:10: StateMachine.cache: only listed states can be cached"));
    assert_eq!(fault("states: [A]\n  start: B"), "level.yaml:4:10: StateMachine.start: `B` is not among its `states`");
    assert_eq!(fault("states: [A, B, A]"), "level.yaml:3:18: StateMachine.states.2: `A` is listed twice");
    assert!(check("MachineRun:")[0].ends_with("`MachineRun` is set by the framework, never by a file"));
}

#[test]
fn the_schema_offers_nodes_with_their_docs_and_no_internal_fields() {
    let schema = prefab_schema(&Stage::new().world().types());
    assert!(schema.contains("\"WaitForGraph\"") && schema.contains("Waits until another graph has finished."));
    assert!(!schema.contains("earlier_runs") && !schema.contains("\"GraphRun\"") && !schema.contains("\"Overheard\""));
}

#[test]
fn long_and_wide_graphs_are_checked_and_run_without_recursion() {
    const STEPS: usize = 20_000;
    let chain = Microscene::from(Vec::from_iter((0..STEPS).map(|_| AnyNode::from_box(Box::new(nodes::Empty)))));
    let wide = (0..STEPS).map(|number| number.to_string()).fold(Microscene::default(), |graph, name| {
        graph.with_entry(&name).with_step(&name, Step::node(nodes::Empty).then("join"))
    });
    let mut stage = Stage::new();
    let graphs = [chain, wide.with_step("join", Step::node(nodes::Print::new("joined")))]
        .map(|graph| stage.world().spawn(graph));
    assert_eq!(stage.tick(), "joined");
    assert_eq!(graphs.map(|graph| stage.state(graph)), [GraphState::Finishing; 2]);
}

#[test]
fn a_closing_step_that_a_skip_would_pass_over_fails_the_check() {
    let faults = check("Microscene: {entry: w, exit: tidy, steps: {w: {Wait: 9, then: tidy}, tidy: Empty}}");
    assert!(
        matches!(&faults[..], [fault] if fault.contains("tidy: this join can never fire after a skip")),
        "{faults:?}"
    );
}

#[test]
fn a_fault_in_a_plain_list_is_at_its_item() {
    let faults = check("Microscene:\n  - Move: {by: [1, 0, 0]}\n  - Print: a\n  - Move: {seconds: 1}");
    assert!(matches!(&faults[..], [fault] if fault.starts_with("level.yaml:4:")), "{faults:?}");
}

#[test]
fn a_tween_of_what_can_only_be_read_is_refused() {
    #[derive(Component)]
    #[data(internal)]
    struct Dial {
        #[data(read_only)]
        needle: f32,
    }
    refuses("{Tween: {field: Dial.needle, to: 5}}", "can only be read");
}

#[test]
fn parts_of_rotations_and_two_values_of_one_type_are_refused() {
    refuses("{Tween: {field: Transform.rotation.y, to: 90}}", "a rotation's parts are not angles");
    assert!(check("Variables: {post: [1, 2]}")[0].contains("two values of one type"));
}

#[test]
fn what_would_go_wrong_in_the_level_as_it_starts_is_a_warning() {
    let others = "children: {bare: , guard: {StateMachine: {states: [A]}}, talk: {Microscene: {context: Visit}}}";
    for (graph, warning) in [
        ("{steps: {lone: Empty}}", "step `lone` never runs"),
        ("[WaitForAction: anwser]", "there is no action `anwser`. Did you mean `answer`?"),
        ("[ChangeState: {target: guard, state: B}]", "`B` is not among its `states`"),
        ("[WaitForState: {target: bare, state: A}]", "its target has no `StateMachine`"),
        ("[WaitForMode: Playing]", "the game has no modes"),
        ("[StartGraph: talk]", "it must be started with a `Visit`"),
        ("[WaitForGraph: .]", "it waits for its own graph"),
        ("[Move: {target: bare, by: [1, 0, 0]}]", "has no `Transform`"),
        ("[SwitchCamera: {target: bare}]", "its target has no `Camera`"),
    ] {
        let mut stage = Stage::new();
        let mut actions = leveret_systems::input::Actions::default();
        actions.bind("answer", leveret_systems::input::Key::E);
        stage.world().insert_resource(actions);
        stage.spawn(&format!("Microscene: {graph}\n{others}"));
        let checked = stage.world().check_assets();
        assert!(checked.outcome.is_ok(), "{checked:?}");
        assert!(matches!(&checked.warnings[..], [only] if only.contains(warning)), "{graph}: {checked:?}");
    }
}
