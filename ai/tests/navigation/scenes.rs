//! Levels and nodes in files.

use leveret_assets::prelude::*;
use leveret_core::LogLevel;
use leveret_systems::microscenes::{GraphState, GraphStatus, Microscenes};

use crate::yard::*;

const LEVEL: &str = "
NavMesh: {radius: 0.4}
children:
  floor: {Body: Static, Collider: {shape: {Cuboid: {size: [12, 1, 12]}}, offset: [0, -0.5, 0]}}
  wall: {Body: Static, Collider: {shape: {Cuboid: {size: [0.4, 6, 8]}}}, Transform: {translation: [0, 0, -2]}}
  over: {Waypoint: , Transform: {translation: [0, 4.5, -3]}}
  route:
    children:
      east: {Transform: {translation: [3, 0, -3]}}
      beyond: {Transform: {translation: [30, 0, 0]}}
      west: {Transform: {translation: [-3, 0, -3]}}
  guard:
    Transform: {translation: [-4, 0.5, -4]}
    Navigator:
    Heard:
";

struct Play {
    yard: Yard,
    guard: Entity,
    folder: tempfile::TempDir,
}

/// `guard` is the rest of the guard's components.
fn play(guard: &str) -> Play {
    let (folder, mut yard) = (tempfile::tempdir().unwrap(), Yard::empty());
    let lines: String = guard.split("; ").map(|line| format!("    {line}\n")).collect();
    std::fs::write(folder.path().join("level.yaml"), LEVEL.to_owned() + &lines).unwrap();
    yard.game.add_module(AssetServer::new(folder.path()).with_threads(1)).add_module(Prefabs).add_module(Microscenes);
    let level = yard.load_now("level.yaml").unwrap_or_else(|error| panic!("{error}"));
    yard.load_scene(&level);
    yard.run(1);
    let guard = yard.query::<&Navigator>().next().unwrap().0;
    Play { yard, guard, folder }
}

impl Play {
    /// Where the guard was in each frame, until its graph finished.
    #[track_caller]
    fn finish(&mut self, seconds: u32) -> Vec<Vec3> {
        let mut trail = Vec::new();
        while self.yard.get::<GraphStatus>(self.guard).unwrap().state != GraphState::Finished {
            self.yard.game.frame(Time::DEFAULT_STEP).unwrap();
            trail.push(self.yard.place(self.guard));
            assert!(trail.len() < 60 * seconds as usize, "it is still at {}", trail[trail.len() - 1]);
        }
        trail
    }
}

#[test]
fn go_to_takes_a_walker_round_and_a_flyer_over() {
    let script = "Microscene: [GoTo: ../route/east, GoTo: {target: [3, 0, 3], distance: 2, pace: 0.5}]";
    for (body, goes_over) in [("Character: {}", false), ("Steering: {flies: true}", true)] {
        let mut play = play(&format!("{body}; {script}"));
        let trail = play.finish(11);
        assert_eq!(trail.iter().any(|place| place.y > 3.0), goes_over);
        assert_close(trail[trail.len() - 1].distance(at(3.0, 3.0)), 2.0, 0.3);
        assert_eq!(play.yard.words(play.guard), ["arrived"; 2]);
        assert_eq!(play.yard.get::<Steering>(play.guard).unwrap().pace, 1.0);
        assert_eq!(play.yard.navigator(play.guard).travel(), Travel::Idle);
        assert_eq!(play.yard.take_log(), []);
    }
}

#[test]
fn go_to_fails_with_the_reason_and_stops_when_it_is_cancelled() {
    let race = "{stack: First, nodes: [GoTo: [3, 0, 3], Wait: 0.5]}";
    let mut play = play(&format!(
        "Character: {{}}; Microscene: {{entry: a, steps: {{a: {{GoTo: ../route/beyond, then: b}}, b: {race}}}}}"
    ));
    let mut log = play.yard.take_log();
    play.finish(1);
    log.extend(play.yard.take_log());
    assert!(
        matches!(&log[..], [entry] if entry.level == LogLevel::Error && entry.message.contains("its goal is off the navmesh")),
        "{log:?}"
    );
    play.yard.run(30);
    assert_eq!(play.yard.get::<SteeringState>(play.guard).unwrap().velocity, Vec3::ZERO);
}

#[test]
fn a_patrol_makes_its_rounds_with_pauses_and_passes_over_what_it_cannot_reach() {
    let mut play = play("Character: {}; Microscene: [Patrol: {route: ../route, rounds: 2, pause: 0.5}]");
    let trail = play.finish(24);
    assert_eq!(play.yard.words(play.guard), ["arrived", "GoalOutside", "arrived"].repeat(2));
    for stop in [at(3.0, -3.0), at(-3.0, -3.0)] {
        assert!((60..100).contains(&trail.iter().filter(|place| place.distance(stop) < 0.2).count()));
    }
}

#[test]
fn a_patrol_can_begin_at_its_nearest_stop_and_fails_if_it_can_reach_none() {
    let script =
        "[Patrol: {stops: [[-2, 0, 3], [-4, 0, -2]], rounds: 1, from_nearest: true}, Patrol: {stops: [[50, 0, 0]]}]";
    let mut play = play(&format!("Character: {{}}; Microscene: {script}"));
    assert_near(*play.finish(5).last().unwrap(), at(-2.0, 3.0), 0.2);
    assert_eq!(play.yard.take_log().len(), 1);
}

#[test]
fn roaming_goes_to_places_within_its_radius() {
    for body in ["Character: {}", "Steering: {flies: true}"] {
        let script =
            "{entry: a, steps: {a: {stack: {Repeat: 4}, nodes: [Roam: {radius: 2.5, around: ../route/west}]}}}";
        let mut play = play(&format!("{body}; Microscene: {script}"));
        let trail = play.finish(12);
        assert_eq!(play.yard.words(play.guard), ["arrived"; 4]);
        assert!(trail.iter().all(|place| place.distance(at(-3.0, -3.0)) < 2.8));
        assert!(trail.windows(2).map(|step| step[0].distance(step[1])).sum::<f32>() > 3.0);
    }
}

#[test]
fn a_reloaded_level_is_baked_again_and_walkers_go_by_that() {
    let mut play = play("Character: {}; Microscene: [GoTo: [4, 0, -4]]");
    play.yard.run(10);
    let file = play.folder.path().join("level.yaml");
    std::fs::write(&file, std::fs::read_to_string(&file).unwrap().replace("[0.4, 6, 8]", "[0.4, 6, 1]")).unwrap();
    play.yard.assets().reload("level.yaml");
    assert!(play.finish(4).iter().all(|place| place.z < -3.0));
    assert_eq!(play.yard.bakes(), 2);
}
