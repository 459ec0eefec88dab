//! Screenshots taken off screen, with validation on.

use std::fs;
use std::path::{Path, PathBuf};

use leveret::prelude::*;
use serde_json::json;

use crate::{extent, is_magenta, model, picture};

#[test]
fn a_model_of_any_size_and_place_fills_a_picture_of_any_shape() {
    let folder = tempfile::tempdir().unwrap();
    let facing_up = [-std::f32::consts::FRAC_1_SQRT_2, 0.0, 0.0, std::f32::consts::FRAC_1_SQRT_2];
    for (node, size) in [
        (json!({"mesh": 0, "scale": [1e-6, 1e-6, 1e-6], "translation": [0, 0.001, 0]}), "96x48"),
        (json!({"mesh": 0, "scale": [1e7, 1e7, 1e7], "translation": [-1e9, 0, 1e9]}), "48x96"),
        (json!({"mesh": 0, "rotation": facing_up}), "64x64"),
    ] {
        let file = model::write(folder.path(), json!({"nodes": [node]}));
        let seen = extent(&picture(&file, &format!("--frames 1 --size {size}")), is_magenta);
        assert!((0.8..0.95).contains(&seen.size().max_element()), "{node} fills {seen:?}");
        assert!(seen.size().truncate().min_element() > 0.4, "{node}: {seen:?}");
        assert!(seen.center().truncate().distance(Vec2::splat(0.5)) < 0.08, "{node} is at {seen:?}");
    }
}

#[test]
fn a_skinned_model_plays_and_stays_in_view_to_the_end_of_its_clip() {
    let folder = tempfile::tempdir().unwrap();
    let file = model::write(folder.path(), model::skinned());
    let [early, late] =
        [2, 58].map(|frames| extent(&picture(&file, &format!("--frames {frames} --size 128x48")), is_magenta));
    assert!(early.max.x < 0.3 && late.min.x > 0.7, "it went from {early:?} to {late:?}");
    assert!(early.min.x > 0.02 && late.max.x < 0.98, "it went from {early:?} to {late:?}");
}

#[test]
fn clips_of_different_nodes_play_together_unless_one_is_chosen() {
    let folder = tempfile::tempdir().unwrap();
    let animations = [model::slide("first", 0), model::slide("second", 1)];
    let file = model::write(folder.path(), json!({"nodes": [{"mesh": 0}, {"mesh": 0}], "animations": animations}));
    let [together, alone] = ["", "--clip second"]
        .map(|flag| extent(&picture(&file, &format!("--frames 50 --size 128x48 {flag}")), is_magenta));
    assert!(together.min.x > 0.6 && alone.min.x < 0.1 && alone.max.x == together.max.x, "{together:?} {alone:?}");
}

#[test]
fn the_back_is_lit_as_well_as_the_front_and_the_panel_shows_only_if_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = model::write(folder.path(), json!({}));
    let [front, back] =
        ["", "--yaw 180 --panel"].map(|flags| picture(&file, &format!("--frames 3 --size 480x120 {flags}")));
    assert!(front.pixel(240, 60)[0] > 190, "{:?}", front.pixel(240, 60));
    assert!(front.pixel(240, 60)[0].abs_diff(back.pixel(240, 60)[0]) < 8);
    let is_text = |[r, g, b, _]: [u8; 4]| r.min(g).min(b) > 130;
    let text = |picture: &Texture| (0..100 * 100).filter(|at| is_text(picture.pixel(at % 100, at / 100))).count();
    assert!(text(&front) == 0 && text(&back) > 30, "{} and {} pixels of text", text(&front), text(&back));
}

#[test]
fn a_models_own_lamp_lights_it_the_same_at_any_scale() {
    let folder = tempfile::tempdir().unwrap();
    let middles = [(1.0, 0.0), (1.0, 1.0), (0.125, 1.0), (16.0, 1.0)].map(|(scale, brightness): (f32, f32)| {
        let lamp =
            json!({"type": "point", "color": [1, 0, 0], "intensity": brightness * scale * scale, "range": 4.0 * scale});
        let above = json!({"translation": [0.5, 0.5, 1], "extensions": {"KHR_lights_punctual": {"light": 0}}});
        let changes = json!({
            "nodes": [{"mesh": 0, "scale": [scale, scale, scale], "children": [1]}, above],
            "extensionsUsed": ["KHR_lights_punctual"],
            "extensions": {"KHR_lights_punctual": {"lights": [lamp]}},
        });
        picture(&model::write(folder.path(), changes), "--frames 1 --size 32x32").pixel(16, 16)[0]
    });
    assert!(
        middles[1] > middles[0] + 20 && middles[2..].iter().all(|red| red.abs_diff(middles[1]) <= 2),
        "{middles:?}"
    );
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn every_corpus_model_shows_whole_and_validation_is_silent() {
    let corpus = std::env::var_os("LEVERET_CORPUS").expect("set LEVERET_CORPUS to the corpus folder");
    let entries = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let models: Vec<_> = (entries(Path::new(&corpus).join("gltf")).filter(|path| path.is_dir()).flat_map(entries))
        .filter(|path| path.extension().is_some_and(|extension| extension == "gltf" || extension == "glb"))
        .collect();
    assert!(models.len() >= 40, "only {} models were found", models.len());
    std::thread::scope(|scope| {
        for half in models.chunks(models.len().div_ceil(2)) {
            scope.spawn(|| half.iter().for_each(|model| assert_shows_whole(model)));
        }
    });
}

fn assert_shows_whole(model: &Path) {
    let picture = picture(model, "--frames 30 --size 96x64");
    let background = picture.pixel(0, 0);
    let seen = extent(&picture, |pixel| pixel.iter().zip(background).any(|(&it, other)| it.abs_diff(other) > 16));
    assert!(seen.size().max_element() > 0.2, "{} fills only {seen:?}", model.display());
    assert!(seen.size().max_element() < 0.98, "{} is cut off: {seen:?}", model.display());
}
