//! Screenshots taken off screen, with validation on.

use std::fs;
use std::path::{Path, PathBuf};

use leveret::prelude::*;

use super::{sandbox, stdout_of};

fn picture(frames: u32, model: Option<&Path>) -> Texture {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    let mut command = sandbox(&format!("--headless --frames {frames} --size 480x270 --validate --screenshot"));
    command.arg(&path);
    if let Some(model) = model {
        command.arg("--model").arg(model);
    }
    let printed = stdout_of(command.output());
    assert!(printed.contains("drawn: 1 "), "{printed}");
    Texture::load(path).unwrap()
}

/// The share of the pixels, from 0 to 1, whose red, green and blue pass a test.
fn share(picture: &Texture, test: impl Fn([i32; 3]) -> bool) -> f32 {
    let size = picture.size();
    let pixels = (0..size.y).flat_map(|y| (0..size.x).map(move |x| picture.pixel(x, y)));
    let passed = pixels.filter(|&[r, g, b, _]| test([r, g, b].map(i32::from))).count();
    passed as f32 / size.element_product() as f32
}

#[test]
fn the_machines_wear_their_team_colours() {
    let picture = picture(60, None);
    assert_eq!(picture.size().to_array(), [480, 270]);
    assert!(share(&picture, |[r, g, b]| r > g + 70 && r > b + 70) > 0.001, "no red");
    assert!(share(&picture, |[r, g, b]| b > r + 70 && b > g + 30) > 0.001, "no blue");
    assert!(share(&picture, |[r, g, b]| r > b + 90 && g > b + 70) > 0.001, "no yellow");
}

#[test]
fn a_flat_model_is_given_thickness_and_lands() {
    let magenta_triangle = r#"{
        "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
        "materials": [{"doubleSided": true, "emissiveFactor": [1, 0, 1],
                       "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1]}}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
                       "min": [0, 0, 0], "max": [1, 0, 1]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "flat.bin", "byteLength": 36}]
    }"#;
    let corners = [Vec3::ZERO, Vec3::Z, Vec3::X].map(|corner| corner.to_array().map(f32::to_le_bytes));
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("flat.bin"), corners.as_flattened().as_flattened()).unwrap();
    fs::write(folder.path().join("flat.gltf"), magenta_triangle).unwrap();
    let picture = picture(180, Some(&folder.path().join("flat.gltf")));
    assert!(share(&picture, |[r, g, b]| r > g + 80 && b > g + 80) > 0.01);
}

fn corpus() -> PathBuf {
    let folder = std::env::var_os("LEVERET_CORPUS").expect("set LEVERET_CORPUS to the corpus folder");
    Path::new(&folder).join("gltf")
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn corpus_characters_are_textured_and_stay_in_view() {
    // The characters' purple comes from their texture, and nothing else in the arena has it.
    let purple = |[r, g, b]: [i32; 3]| b > g + 40 && r > g + 10;
    assert!(share(&picture(300, None), purple) < 0.001);
    let characters = picture(300, Some(&corpus().join("KenneyPlatformer/character.glb")));
    assert!(share(&characters, purple) > 0.01);
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn corpus_models_get_colliders_or_one_message() {
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let models = (entries(corpus()).filter(|path| path.is_dir()).flat_map(entries))
        .filter(|path| path.extension().is_some_and(|extension| extension == "gltf" || extension == "glb"));
    let mut dropped = 0;
    for model in models {
        let mut command = sandbox("--headless --frames 10 --model");
        command.arg(&model);
        if Model::load(&model).is_ok_and(|model| model.points().next().is_some()) {
            stdout_of(command.output());
            dropped += 1;
        } else {
            super::assert_fails(&mut command, model.file_name().unwrap().to_str().unwrap());
        }
    }
    assert!(dropped >= 40, "only {dropped} models could be dropped");
}
