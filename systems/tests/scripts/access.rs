//! Nodes and states read and write what they declare.

use crate::probes::say;
use crate::stage::*;

#[derive(Component)]
struct Team(u32);

#[derive(Component)]
struct Score(u32);

#[derive(Component)]
struct Prize(u32);

#[derive(Resource)]
struct Bonus(u32);

fn declare(access: &mut Access) {
    access.read_from::<Team, FromParents>().write::<Score>().lookup::<Prize>().resource::<Bonus>();
}

fn collect(cx: &mut leveret_systems::scripts::ScriptContext, chest: Entity) -> Outcome {
    let team = cx.get_from::<Team, FromParents>().ok_or("no team")?.0;
    let gain = team + cx.lookup::<Prize>(chest).ok_or("no prize")?.0 + cx.resource::<Bonus>().ok_or("no bonus")?.0;
    cx.get_mut::<Score>().ok_or("no score")?.0 += gain;
    let score = cx.get::<Score>().ok_or("no score")?.0;
    say(cx, score);
    Ok(())
}

#[derive(Node)]
struct Collect(Entity);

impl Node for Collect {
    fn declare(access: &mut Access) {
        declare(access);
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        collect(cx, self.0).map(|()| Progress::Running)
    }

    fn update(&mut self, _: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::Running)
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        collect(cx, self.0)
    }
}

#[derive(State)]
struct Collecting(Entity);

impl State for Collecting {
    fn declare(access: &mut Access) {
        declare(access);
    }

    fn enter(&mut self, cx: &mut StateContext) -> Outcome {
        collect(cx, self.0)
    }

    fn exit(&mut self, cx: &mut StateContext) -> Outcome {
        collect(cx, self.0)
    }
}

/// Uses what only another node declares.
#[derive(Node)]
struct Peek;

impl Node for Peek {
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::finished_if(cx.get::<Score>().is_some()))
    }
}

fn player(stage: &mut Stage, script: &str) -> Entity {
    stage.game.add_node::<Collect>().add_node::<Peek>().add_state::<Collecting>();
    stage.world().insert_resource(Bonus(100));
    stage.spawn(&format!(
        "Team: 1\nchildren: {{chest: {{Prize: 10}}, squad: {{children: {{player: {{Score: 0, {script}}}}}}}}}"
    ));
    stage.find("squad/player")
}

#[test]
fn a_node_has_the_same_access_in_a_tick_and_from_outside() {
    at_every_thread_count(|stage| {
        let player = player(stage, "Microscene: [Collect: ~/chest]");
        assert_eq!(stage.tick(), "111");
        stage.world().skip_graph(player).unwrap();
        assert_eq!(stage.get::<Score>(player).0, 222);
    });
}

#[test]
fn a_state_has_the_same_access_in_a_frame_and_from_outside() {
    at_every_thread_count(|stage| {
        let player = player(stage, "StateMachine: {start: {Collecting: ~/chest}}");
        assert_eq!(stage.tick(), "111");
        stage.world().remove::<StateMachine>(player).unwrap();
        assert_eq!(stage.log(), "222");
    });
}

#[test]
fn what_was_not_declared_stalls_the_node_and_says_how_to_declare_it() {
    let mut stage = Stage::new();
    player(&mut stage, "Microscene: [Peek]");
    let faults = stage.tick_for_faults();
    assert!(faults[0].starts_with("the microscene of `/scene/squad/player`: step `Peek`"), "{faults:?}");
    assert!(faults[0].ends_with("Score`. Call `read` in its `declare`"), "{faults:?}");
}

#[test]
fn graphs_and_machines_are_not_limited_to_one_thread() {
    let mut stage = Stage::with_threads(2);
    let graph = Microscene::from(vec![AnyNode::from_box(Box::new(nodes::Wait::new(TICK * 9)))]);
    stage
        .world()
        .spawn_batch(vec![(graph, StateMachine::single().starting_in(crate::probes::Counting::default())); 200]);
    stage.tick();
    stage.game.start_trace();
    stage.tick();
    let mut trace = Vec::new();
    stage.game.take_trace().write_json(&mut trace).unwrap();
    let trace = String::from_utf8(trace).unwrap();
    assert!(trace.matches("tick_graphs").count() > 4 && trace.matches("run_machines").count() > 12, "{trace}");
}

#[derive(Node)]
struct Walker;

impl Node for Walker {
    fn declare(access: &mut Access) {
        access.write::<Transform>();
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let entity = cx.entity();
        cx.act_on(entity, |_, _| panic!("it tripped"));
        Ok(Progress::Finished)
    }
}

#[derive(Node)]
struct Onlooker;

impl Node for Onlooker {
    fn declare(access: &mut Access) {
        access.lookup::<Transform>();
    }
}

#[test]
fn a_conflict_names_both_nodes() {
    let error = Stage::new().game.add_node::<Walker>().add_node::<Onlooker>().start().unwrap_err().to_string();
    assert!(error.contains("`Onlooker` looks up `Transform` on any entity while `Walker` writes it"), "{error}");
}

#[test]
fn a_panic_in_a_command_of_a_node_is_only_logged() {
    let mut stage = Stage::new();
    stage.game.add_node::<Walker>();
    stage.spawn("Microscene: [Walker, Print: on]");
    assert_eq!(stage.tick(), "error on");
}
