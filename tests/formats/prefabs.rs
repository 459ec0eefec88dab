//! Prefabs, scenes, and the scripts and models in them.

use leveret::prelude::*;
use leveret::systems::microscenes::GraphRun;

use crate::game::{Dozing, Health, Play, Roused, Touches, assert_at, assert_near, first_game};

fn harbour() -> Game {
    let mut game = first_game();
    game.open_scene("prefabs/harbour.yaml");
    game.play(1);
    game
}

#[test]
fn a_scene_lays_its_bases_overrides_and_removals_over_one_another() {
    let game = harbour();
    let (world, raider) = (game.world(), game.entity("port/raider"));
    assert_eq!(game.resource::<Gravity>().0, Vec3::Y * -3.0);
    assert_eq!(*game.the::<Health>("port/raider"), Health { current: 42, max: 200 });
    assert!(!world.has::<Touches>(raider));
    let children = Vec::from_iter(world.children(raider).map(|child| world.get::<Name>(child).unwrap().as_str()));
    assert_eq!(children, ["turret", "sight", "007"]);
    assert!(!world.is_enabled(game.entity("port/raider/007")));
    assert_eq!(game.the::<PointLight>("port/raider/turret/barrel").intensity, 3.0);
    assert_eq!(game.the::<LookAt>("port/raider/turret/barrel").target, Some(game.entity("port/raider/sight")));
}

#[test]
fn values_and_their_shorthands_keep_their_units() {
    let game = harbour();
    let sight = game.the::<Transform>("port/raider/sight");
    assert_eq!((sight.translation, sight.scale), (Vec3::Z * 16.0, Vec3::splat(2.0)));
    assert_at(sight.forward(), [-1.0, 0.0, 0.0], 0.001);
    let tint = game.the::<Tint>("port/raider/sight").0;
    assert_at(Vec3::new(tint.r, tint.g, tint.b), [1.0, 0.246, 0.0], 0.001);
    let variables = game.the::<Variables>("port/sentry");
    assert_eq!((variables.get("count"), variables.get("share")), (Some(3_i64), Some(0.5_f32)));
    assert_eq!([variables.get("speed"), variables.get("reach")], [Some(3.0_f32), Some(1000.0)]);
}

#[test]
fn the_defaults_that_the_schema_cannot_show_stay() {
    let game = harbour();
    assert_eq!(*game.the::<ToneMapping>("port/raider"), ToneMapping::Neutral);
    assert_eq!(*game.the::<AntiAliasing>("port/raider"), AntiAliasing::Multisample);
    let renderer = game.the::<MeshRenderer>("port/raider");
    assert_eq!(renderer.mesh.get().unwrap().bounds().size(), Vec3::ONE);
    assert_eq!(renderer.material.get().unwrap().base_color, Color::WHITE);
}

#[test]
fn a_microscene_forks_joins_races_and_closes() {
    let mut game = harbour();
    game.play(5);
    assert_near(game.place("port/gate/bars").y, 1.0, 0.2);
    game.play(24);
    assert_eq!(game.place("port/gate/bars").y, 2.0);
    assert_eq!(game.the::<GraphRun>("port/gate").state(), GraphState::Finished);
    assert!(!game.world().is_enabled(game.entity("port/gate/bars")));
    let log = game.world_mut().take_log();
    let was_printed = |text| log.iter().any(|entry| entry.message.contains(text));
    assert!(was_printed("Early.") && !was_printed("Late."));
}

#[test]
fn a_graph_keeps_the_editors_notes_and_places() {
    let game = harbour();
    let graph = game.the::<Microscene>("port/gate");
    let canvas = graph.canvas.as_ref().unwrap();
    let places = [graph.steps["lift"].at, canvas.entry, canvas.exit, canvas.center].map(|at| at.unwrap().to_array());
    assert_eq!(places, [[140, 10], [0, 0], [0, 100], [400, 70]]);
    assert_eq!((canvas.notes.as_str(), canvas.zoom), ("Plays once.", Some(0.5)));
    let note = &canvas.stickies[0];
    assert_eq!(
        (note.text.as_str(), note.at.to_array(), note.size.to_array()),
        ("Needs a sound.", [140, 90], [200, 80])
    );
}

#[test]
fn a_machine_runs_its_states_with_their_parameters() {
    let mut game = harbour();
    game.play(10);
    assert!(game.the::<MachineStatus>("port/sentry").is_in::<Dozing>());
    game.play(10);
    let status = game.the::<MachineStatus>("port/sentry");
    assert!(status.is_in::<Roused>() && status.contains::<Dozing>());
}

#[test]
fn a_tree_follows_its_conditions_and_named_branches() {
    let mut game = harbour();
    assert_eq!(game.the::<Variables>("port/rex").get("barks"), Some(0_i64));
    game.play(20);
    let variables = game.the::<Variables>("port/rex");
    assert_eq!([variables.get("hp"), variables.get("barks")], [Some(2_i64), Some(3)]);
    assert_eq!(variables.get::<std::sync::Arc<str>>("mood").as_deref(), Some("proud"));
    assert_eq!(game.place("port/rex"), Vec3::X * 4.0);
}

#[test]
fn a_models_extras_become_components() {
    let mut game = first_game();
    game.open_scene("hut.gltf");
    game.play(1);
    let (world, roof) = (game.world(), game.entity("hut/roof"));
    assert_eq!(*game.the::<Health>("hut"), Health { current: 1, max: 2 });
    assert_eq!(*game.the::<Health>("hut/roof"), Health { current: 5, max: 9 });
    assert!(world.has::<leveret::assets::NoShadow>(roof) && world.has::<MeshRenderer>(roof));
    assert_eq!(*game.the::<Team>("hut/arm"), Team::new("watch"));
    let lamp = game.the::<PointLight>("hut/lamp");
    assert_eq!((lamp.intensity, lamp.casts_shadows), (4.0, true));
    assert_eq!((game.the::<Health>("hut/boat").max, game.place("hut/boat").x), (7, 3.0));
    assert!(!world.has::<leveret::physics::Hub>(roof), "0 leaves a marker out");
}
