//! Agents that are written in YAML, and worked by microscenes and behaviour trees.

use leveret_assets::prelude::{AssetServer, Prefabs, WorldAssets, WorldPrefabs};
use leveret_systems::behaviour::BehaviourTrees;
use leveret_systems::microscenes::{GraphState, GraphStatus};
use leveret_systems::states::Variables;

use crate::field::*;

fn load(scene: &str) -> Result<Field, String> {
    let (folder, mut field) = (tempfile::tempdir().unwrap(), Field::new());
    std::fs::write(folder.path().join("yard.yaml"), scene).unwrap();
    field
        .game
        .add_module(AssetServer::new(folder.path()).with_threads(1))
        .add_module(Prefabs)
        .add_module(BehaviourTrees);
    let yard = field.load_now("yard.yaml").map_err(|error| error.to_string())?;
    field.load_scene(&yard);
    field.step();
    Ok(field)
}

#[track_caller]
fn play<const COUNT: usize>(scene: &str, names: [&str; COUNT]) -> (Field, [Entity; COUNT]) {
    let field = load(scene).unwrap_or_else(|error| panic!("{error}"));
    let entities = names.map(|name| field.query::<&Name>().find(|(_, found)| found.as_str() == name).unwrap().0);
    (field, entities)
}

fn has_finished(field: &Field, graph: Entity) -> bool {
    field.get::<GraphStatus>(graph).unwrap().state == GraphState::Finished
}

#[test]
fn goals_and_targets_are_written_briefly() {
    let scene = "
resources: {Teams: {alliances: [[watch, militia]], neutral: [deer]}}
children:
  a: {Steering: {goal: {Arrive: [1, 0, 2]}, facing: {Toward: ../b}}, Team: watch}
  b: {Steering: {goal: {Follow: {target: ../a}}, radius: 0.5}}
  c: {Steering: {goal: {Flee: {distance: 3}}, facing: Free}, Sight: , Hearing: , Awareness: {notices: [Foe]}}
  d: {Steering: {goal: {Wander: {around: {Variable: post}}}}, Noticeable: }
  e: {Steering: {goal: {Seek: Noticed}}}
";
    let (mut field, agents) = play(scene, ["a", "b", "c", "d", "e"]);
    let expected = [
        Goal::arrive(at(1.0, 2.0)),
        Goal::follow(agents[0], 2.0),
        Goal::flee(Target::Noticed, 3.0),
        Goal::Wander { around: Some(Target::Variable("post".into())), radius: 10.0 },
        Goal::Seek(Target::Noticed),
    ];
    assert_eq!(agents.map(|agent| field.steering(agent).goal.clone()), expected);
    assert_eq!(field.steering(agents[0]).facing, Facing::Toward(agents[1].into()));
    let relation = field.resource::<Teams>().unwrap().relation(field.get(agents[0]), Some(&Team::new("militia")));
    assert_eq!(relation, Relation::Friend);
}

#[test]
fn a_number_out_of_range_is_refused_by_line() {
    let bad = ["Steering: {max_speed: -1}", "Steering: {radius: 0}", "Sight: {angle: 90}", "Sight: {interval: 0}"];
    for line in bad {
        let error = load(&format!("Transform:\n{line}")).err().unwrap();
        assert!(error.contains("yard.yaml:2:") && error.contains("must be a number from"), "{error}");
    }
}

#[test]
fn a_microscene_hears_turns_chases_and_flees() {
    let scene = "
children:
  dog:
    Steering:
    Hearing:
    Microscene:
      - WaitToNotice: ../cat
      - Face: Noticed
      - Chase: {distance: 2, pace: 0.5}
      - Forget
      - Flee: ../cat
      - Wander: {seconds: 1}
  cat:
    Transform: {translation: [0, 0, 6]}
    Microscene: [Wait: 0.5, MakeNoise: 8]
";
    let (mut field, [dog, cat]) = play(scene, ["dog", "cat"]);
    field.until(1.5, |field| field.forward(dog).z > 0.999);
    assert!(field.place(dog).length() < 0.1 && has_finished(&field, cat));
    field.run(1.0);
    assert!(field.velocity(dog).abs_diff_eq(Vec3::Z * 1.5, 1e-5) && field.steering(dog).facing == Facing::Motion);
    field.until(3.0, |field| field.foremost(dog).is_none());
    assert!((field.place(dog).z - 4.0).abs() < 0.2);
    field.until(4.0, |field| field.place(dog).z < -4.0);
    assert!(field.velocity(dog).abs_diff_eq(Vec3::NEG_Z * 3.0, 1e-5));
    assert!(field.until(1.3, |field| has_finished(field, dog)) > 1.0);
    let Steering { goal, facing, pace, .. } = &*field.steering(dog);
    assert_eq!((goal, facing, *pace), (&Goal::Stop, &Facing::Motion, 1.0));
}

#[test]
fn a_tree_chases_what_it_sees_searches_where_it_lost_it_and_goes_home() {
    let scene = "
children:
  guard:
    Character:
    Steering:
    Sight:
    Awareness: {memory: 4}
    Variables: {noticed: , noticed_at: , in_sight: false, searched: false}
    BehaviourTree:
      root:
        select:
          - while: in_sight
            Follow: {distance: 5}
          - while: noticed
            sequence: [Chase: {distance: 0}, Set: {searched: true}, Wait: 9]
          - Follow: {target: [0, 0, 0], distance: 0}
  thief: {Character: , Noticeable: , Transform: {translation: [0, 0, -12]}}
";
    let (mut field, [guard, thief]) = play(scene, ["guard", "thief"]);
    field.run(4.0);
    assert!((field.place(guard).z + 7.0).abs() < 0.11, "{}", field.place(guard));
    field.move_to(thief, at(90.0, 0.0));
    field.until(3.0, |field| field.get::<Variables>(guard).unwrap().get("searched") == Some(true));
    assert!((field.place(guard).z + 12.0).abs() < 0.2);
    field.until(8.0, |field| field.place(guard).length() < 0.11);
}

#[test]
fn a_leaf_fails_if_its_target_is_nowhere_or_it_is_stuck() {
    let scene = "
children:
  post: {Transform: {translation: [4, 0, 0]}}
  guard:
    Steering: {drives: false}
    Variables: {failures: 0}
    BehaviourTree:
      root:
        - select: [Chase: Noticed, Add: {failures: 1}]
        - select: [Face: {Variable: nothing}, Add: {failures: 1}]
        - select: [Chase: ../post, Add: {failures: 1}]
        - Wait: 99
";
    let (mut field, [guard]) = play(scene, ["guard"]);
    let failures = |field: &Field| field.get::<Variables>(guard).unwrap().get::<i64>("failures").unwrap();
    field.run(4.0);
    assert_eq!(failures(&field), 2);
    field.until(2.0, |field| failures(field) == 3);
    assert_eq!(field.steering(guard).goal, Goal::Stop);
}

#[test]
fn the_scenes_of_the_manual_do_as_it_says() {
    let scenes = |page: &'static str| page.split("```yaml").skip(1).map(|rest| rest.split("```").next().unwrap());
    let farm = scenes(include_str!("../../../docs/steering.md")).next().unwrap();
    let (mut field, [farmer, dog]) = play(farm, ["farmer", "dog"]);
    field.until(12.0, |field| field.has_arrived(farmer) && field.has_arrived(dog));

    let mut scenes = scenes(include_str!("../../../docs/perception.md"));
    let (mut field, [guard, thief]) = play(scenes.next().unwrap(), ["guard", "thief"]);
    field.until(5.0, |field| field.place(guard).distance(field.place(thief)) < 1.2);
    assert_eq!(load(scenes.next().unwrap()).unwrap().resource::<Teams>().unwrap().neutral, [Team::new("deer")]);
}

#[test]
fn what_steering_works_out_cannot_be_written() {
    for text in ["SteeringState: {stuck_for: 3}", "NearbyEdges: []"] {
        assert!(load(text).err().unwrap().contains("never by a file"), "{text}");
    }
}
