//! The level that `fixtures/blender/level.py` has Blender export.

use std::f32::consts::FRAC_PI_6;
use std::fs;
use std::path::{Path, PathBuf};

use leveret_assets::{AnimatedProperty, Model, ModelLight, ModelNode};
use leveret_core::math::Vec3;
use serde_json::{Value, json};

pub fn level(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/blender").join(name)
}

/// Blender 3.4 puts a camera or light on a child, whose name starts as its parent's does.
fn named<'a>(model: &'a Model, name: &'a str) -> impl Iterator<Item = &'a ModelNode> {
    model.default_scene().nodes.iter().filter(move |node| node.name.starts_with(name))
}

#[test]
fn custom_properties_of_objects_and_bones_arrive_as_extras() {
    for file in ["level.glb", "level.gltf"] {
        let model = Model::load(level(file)).unwrap();
        let extras = |name| -> Value {
            serde_json::from_str(&named(&model, name).next().unwrap().extras.as_ref().unwrap().json).unwrap()
        };
        assert_eq!(model.default_scene().name, "Level");
        assert_eq!(extras("Crate")["Health"], json!({"current": 30, "max": 50}));
        assert_eq!(extras("Coin")["Spin"], 2.5);
        assert_eq!(extras("Tür")["Health"], r#"{"current": 5, "max": 80}"#);
        assert_eq!(extras("Head")["Health"]["max"], 2);
    }
}

#[test]
fn extras_know_their_place_in_the_file() {
    let (model, text) = (Model::load(level("level.gltf")).unwrap(), fs::read_to_string(level("level.gltf")).unwrap());
    let all: Vec<_> = model.default_scene().nodes.iter().filter_map(|node| node.extras.as_ref()).collect();
    assert_eq!(all.len(), 6);
    for extras in all {
        let from_line: String = text.split_inclusive('\n').skip(extras.line as usize - 1).collect();
        assert!(from_line[extras.column as usize - 1..].starts_with(&*extras.json));
    }
}

#[test]
fn its_cameras_lights_skin_and_clip_are_read() {
    let model = Model::load(level("level.glb")).unwrap();
    assert_eq!(named(&model, "Crate").next().unwrap().transform.translation, Vec3::new(2.0, 0.5, 0.0));
    let camera = |name| named(&model, name).find_map(|node| node.camera).unwrap();
    assert!(camera("View").orthographic_height.is_none() && camera("Map").orthographic_height.is_some());
    let lights = ["Sun", "Lamp", "Torch"].map(|name| named(&model, name).find_map(|node| node.light).unwrap());
    let [ModelLight::Directional(sun), ModelLight::Point(_), ModelLight::Spot(torch)] = lights else {
        panic!("{lights:?}");
    };
    assert!((sun.intensity - 1.0).abs() < 1e-3, "a strength of π shows a surface's own colour in both: {sun:?}");
    assert!((torch.outer_angle - FRAC_PI_6).abs() < 1e-5);

    let head = named(&model, "Head").next().unwrap().number.unwrap();
    let skin = &model.skins()[named(&model, "Body").next().unwrap().skin.unwrap()];
    assert_eq!(skin.joints[1], head);
    let nod = model.clip("Nod").unwrap().get().unwrap();
    assert_eq!((model.clips().len(), nod.duration()), (1, 0.5));
    assert!(
        nod.channels()
            .iter()
            .any(|channel| (&*channel.target, channel.property) == ("Head", AnimatedProperty::Rotation))
    );
    assert!(model.clip("Nodd").unwrap_err().to_string().ends_with("no clip `Nodd`. Did you mean `Nod`?"));
}
