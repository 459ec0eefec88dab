//! Nodes in behaviour trees, where they interrupt one another and take their targets from variables.

use leveret_assets::prelude::*;
use leveret_systems::behaviour::BehaviourTrees;
use leveret_systems::microscenes::Microscenes;

use crate::yard::*;

/// `others` are more children of the level. The guard runs `tree`, prints how that ended, and rests.
fn level(guard: &str, tree: &str, others: &[&str]) -> (Yard, Entity) {
    let text = format!(
        "resources: {{Layers: [glass]}}
NavMesh:
children:
  floor: {{Body: Static, Collider: {{shape: {{Cuboid: {{size: [24, 1, 16]}}}}, offset: [0, -0.5, 0]}}}}
  guard:
    Transform: {{translation: [-3, 0, 0]}}
    Navigator:
    {guard}
    BehaviourTree: {{root: [{{select: [[{tree}, Print: done], Print: failed]}}, Wait: 999]}}
  {}",
        others.join("\n  ")
    );
    let (folder, mut yard) = (tempfile::tempdir().unwrap(), Yard::empty());
    std::fs::write(folder.path().join("level.yaml"), text).unwrap();
    yard.game.add_module(AssetServer::new(folder.path()).with_threads(1)).add_module(Prefabs);
    yard.game.add_module(Microscenes).add_module(BehaviourTrees);
    let level = yard.load_now("level.yaml").unwrap_or_else(|error| panic!("{error}"));
    yard.load_scene(&level);
    let guard = yard.find("level/guard").unwrap();
    (yard, guard)
}

/// What the tree printed, which must be within `seconds`, and where the guard then was.
#[track_caller]
fn ending((yard, guard): &mut (Yard, Entity), seconds: u32) -> (String, Vec3) {
    for _ in 0..60 * seconds {
        yard.game.frame(Time::DEFAULT_STEP).unwrap();
        if let Some(entry) = yard.take_log().into_iter().next() {
            return (entry.message, yard.place(*guard));
        }
    }
    panic!("it is still at {}", yard.place(*guard));
}

#[track_caller]
fn succeeds(mut level: (Yard, Entity), seconds: u32) -> Vec3 {
    let (line, place) = ending(&mut level, seconds);
    assert_eq!(line, "done", "at {place}");
    place
}

fn block(name: &str, size: [f32; 3], x: f32) -> String {
    let place = format!("Transform: {{translation: [{x}, {}, 0]}}", size[1] / 2.0);
    format!("{name}: {{Body: Static, Collider: {{shape: {{Cuboid: {{size: {size:?}}}}}}}, {place}}}")
}

const WALKER: &str = "Character:";

#[test]
fn the_end_of_the_path_to_an_earlier_destination_is_no_arrival() {
    let tree = "{GoTo: [-3, 0, 2], timeout: 0.1, result: Succeed}, GoTo: {target: [9, 0, 0], distance: 3}";
    for work in [8192, 2] {
        let mut level = level(WALKER, tree, &[&block("wall", [0.4, 3.0, 8.0], 0.0)]);
        level.0.insert_resource(PathBudget::new(work));
        assert_close(succeeds(level, 10).distance(at(9.0, 0.0)), 3.0, 0.3);
    }
}

#[test]
fn what_is_on_a_table_is_reached_from_beside_it_but_what_is_behind_a_wall_is_not() {
    let table = block("table", [2.0, 0.9, 1.5], 4.0);
    for target in ["../table", "[4, 0.9, 0]"] {
        let place = succeeds(level(WALKER, &format!("GoTo: {{target: {target}, distance: 2}}"), &[&table]), 5);
        assert!((1.0..2.2).contains(&place.distance(at(4.0, 0.0))), "{place}");
    }
    let wall = block("wall", [0.2, 3.0, 16.0], 3.0);
    for (tree, obstacle) in [("GoTo: [4, 0.9, 0]", table), ("GoTo: {target: [4, 0, 0], distance: 2}", wall)] {
        assert_eq!(ending(&mut level(WALKER, tree, &[&obstacle]), 1).0, "failed");
    }
}

#[test]
fn a_node_ends_though_a_variable_moves_its_target_in_every_frame() {
    let quarry = "quarry: {Noticeable: , Transform: {translation: [2, 0, 0]}, Steering: {goal: {Go: [0, 0, 0.3]}}}";
    for node in ["Face: {}", "GoTo: {distance: 2}", "Chase: {distance: 2}"] {
        let tree = format!("Wait: 0.9, {{{node}, with: {{target: noticed_at}}}}");
        let place = succeeds(level("Sight: {angle: 6.28}", &tree, &[quarry]), 4);
        assert_eq!(place.x > -0.5, !node.starts_with("Face"), "{place}");
    }
}

#[test]
fn settings_come_back_whichever_node_takes_over_from_which() {
    for (first, second) in [("GoTo", "GoTo"), ("Chase", "GoTo"), ("Chase", "Chase")] {
        let script = format!("Microscene: [Wait: 0.5, {second}: {{target: [-3, 0, 3], pace: 0.5, distance: 0.5}}]");
        let tree =
            format!("{{{first}: {{target: [9, 0, 0], pace: 0.2, distance: 3}}, timeout: 1, result: Succeed}}, Wait: 4");
        let mut level = level(&script, &tree, &[]);
        assert_eq!(ending(&mut level, 6).0, "done", "{first}, {second}");
        let (yard, guard) = &mut level;
        assert_near(yard.place(*guard), at(-3.0, 3.0), 0.8);
        assert_eq!((yard.get::<Steering>(*guard).unwrap().pace, yard.navigator(*guard).within), (1.0, 0.0));
    }
}

#[test]
fn a_chase_goes_on_from_an_interrupted_walk_to_the_same_target() {
    let tree = "{GoTo: {target: ../post, distance: 1}, timeout: 1, result: Succeed}, Chase: ../post";
    assert_near(succeeds(level(WALKER, tree, &["post: {Transform: {translation: [5, 0, 0]}}"]), 5), at(4.0, 0.0), 0.2);
}

#[test]
fn one_who_keeps_up_waits_for_a_gate_to_open() {
    let gate = "gate: {NavArea: {size: [1, 2, 20], closed: true}, Microscene: [Wait: 1, Tween: {field: NavArea.closed, to: false}]}";
    let tree = "{GoTo: {target: [3, 0, 0], keeps_up: true}, timeout: 5, result: Succeed}";
    assert_near(succeeds(level(WALKER, tree, &[gate]), 6), at(3.0, 0.0), 0.2);
}

#[test]
fn a_link_that_says_to_jump_clears_a_wall_higher_than_the_walker() {
    let link = "link: {NavLink: {to: [3, 0, 0], crossing: Jump}, Transform: {translation: [-1.5, 0, 0]}}";
    let level = level(WALKER, "GoTo: [3, 0, 0]", &[link, &block("wall", [0.2, 2.5, 16.0], 0.0)]);
    assert_near(succeeds(level, 5), at(3.0, 0.0), 0.2);
}

#[test]
fn a_flyer_finds_its_way_through_what_is_no_wall_to_it() {
    let pane = block("pane", [0.2, 50.0, 50.0], 0.0).replace("Collider: {", "Collider: {layer: glass, ");
    for (walls, line) in [("All", "failed"), ("{Except: [glass]}", "done")] {
        let flyer = format!("Steering: {{flies: true, walls: {walls}}}");
        assert_eq!(ending(&mut level(&flyer, "GoTo: [3, 2, 0]", &[&pane]), 5).0, line);
    }
}

#[test]
fn one_who_turns_slowly_and_cannot_sidestep_does_not_circle_a_near_goal() {
    for flies in [false, true] {
        let steering = format!("Steering: {{sidesteps: false, turn_speed: 1, flies: {flies}}}");
        succeeds(level(&steering, "GoTo: [-1, 0.5, 1], Chase: [-1, 0.5, -2]", &[]), 10);
    }
}

#[test]
fn a_stone_that_is_gone_as_it_lands_is_heard_there() {
    let stone = "stone: {Transform: {translation: [3, 0, 0]}, Microscene: [Wait: 0.2, MakeNoise: 10, Despawn: .]}";
    let tree = "Wait: 0.5, {while: noticed_at, Roam: {around: Noticed, radius: 0.5}}";
    assert_near(succeeds(level("Hearing:", tree, &[stone]), 5), at(3.0, 0.0), 0.7);
}

#[test]
fn a_walker_too_wide_for_every_navmesh_and_a_level_that_never_rests_are_each_reported_once() {
    let (mut yard, _) = level("Character: {radius: 0.5}", "{GoTo: [3, 0, 0], retry: Forever}", &[]);
    let faults = yard.faults_in(60);
    assert_eq!(faults, ["`/level/guard` cannot find its way: no NavMesh has a radius of 0.5 or more"]);

    let cart = "cart: {NavArea: , Microscene: [Move: {by: [9, 0, 0], seconds: 9}]}";
    let faults = level(WALKER, "Wait: 99", &[cart]).0.faults_in(300);
    assert!(matches!(&faults[..], [fault] if fault.contains("`/level` cannot follow edits")), "{faults:?}");
}
