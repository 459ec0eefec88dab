//! Cameras and lights.

use std::f32::consts::PI;

use leveret_assets::prelude::*;
use leveret_core::Game;
use serde_json::json;

use crate::fixture::*;

/// Adds root nodes named `eye`, `map`, `sun`, `bulb` and `cone`.
pub fn with_optics(mut fixture: Fixture) -> Fixture {
    fixture.json["cameras"] = json!([
        {"type": "perspective", "perspective": {"yfov": 0.7, "znear": 0.25, "zfar": 90, "aspectRatio": 2}},
        {"type": "orthographic", "orthographic": {"xmag": 1, "ymag": 3, "znear": 0, "zfar": 10}},
    ]);
    fixture.json["extensions"] = json!({"KHR_lights_punctual": {"lights": [
        {"type": "directional", "color": [1, 0.5, 0], "intensity": PI},
        {"type": "point", "intensity": 4.0 * PI, "range": 7},
        {"type": "spot", "spot": {"innerConeAngle": 0.25, "outerConeAngle": 0.5}},
    ]}});
    let lamp = |name, light| json!({"name": name, "extensions": {"KHR_lights_punctual": {"light": light}}});
    let camera = |name, camera| json!({"name": name, "camera": camera});
    for node in [camera("eye", 0), camera("map", 1), lamp("sun", 0), lamp("bulb", 1), lamp("cone", 2)] {
        let node = fixture.push("nodes", node);
        fixture.json["scenes"][0]["nodes"].as_array_mut().unwrap().push(json!(node));
    }
    fixture
}

fn spawned<T: leveret_core::Component + Copy>(fixture: &Fixture, name: &str) -> T {
    let mut game = Game::new();
    fixture.load().unwrap().spawn(game.world_mut());
    *game.world().get(game.world().find(&format!("model/{name}")).unwrap()).unwrap()
}

#[test]
fn cameras_become_components_that_yield_to_the_games_own() {
    let fixture = with_optics(Fixture::triangle());
    let eye = Camera::default().with_vertical_fov(0.7).with_near(0.25).with_far(90.0).with_priority(-1);
    assert_eq!(spawned::<Camera>(&fixture, "eye"), eye);
    let map: Camera = spawned(&fixture, "map");
    assert_eq!((map.orthographic_height, map.far), (Some(6.0), Some(10.0)));
    assert!(map.near > 0.0 && map.priority < Camera::default().priority);
}

#[test]
fn lights_become_components() {
    let fixture = with_optics(Fixture::triangle());
    let sun: DirectionalLight = spawned(&fixture, "sun");
    assert_eq!((sun.color, sun.priority), (Color::linear(1.0, 0.5, 0.0), -1));
    assert!((sun.intensity - 1.0).abs() < 1e-5);
    let bulb: PointLight = spawned(&fixture, "bulb");
    assert!((bulb.intensity - 4.0).abs() < 1e-5 && bulb.range == Some(7.0));
    let cone: SpotLight = spawned(&fixture, "cone");
    assert_eq!((cone.inner_angle, cone.outer_angle, cone.range), (0.25, 0.5, None));
}

#[test]
fn a_model_may_have_nothing_to_draw() {
    let fixture = Fixture::triangle();
    for (text, nodes) in [("", 0), (r#", "nodes": [{"name": "marker"}]"#, 1), (r#", "scenes": [{}]"#, 0)] {
        let model = Model::load(fixture.write("empty.gltf", format!(r#"{{"asset": {{"version": "2.0"}}{text}}}"#)));
        let model = model.unwrap();
        assert_eq!((model.bounds(), model.default_scene().nodes.len()), (Aabb::EMPTY, nodes));
    }
}
