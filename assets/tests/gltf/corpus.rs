//! Files from real exporters, in `gltf/NAME/` under the folder that `LEVERET_CORPUS` names.

use std::path::PathBuf;
use std::{env, fs};

use leveret_assets::Model;

use crate::fixture::parts;

fn corpus() -> PathBuf {
    PathBuf::from(env::var_os("LEVERET_CORPUS").expect("LEVERET_CORPUS must name the corpus folder")).join("gltf")
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn every_model_loads() {
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = list(corpus()).filter(|path| path.is_dir()).flat_map(list);
    let models: Vec<_> =
        files.filter(|path| path.extension().is_some_and(|end| end == "gltf" || end == "glb")).collect();
    assert!(!models.is_empty());
    let faults: Vec<_> = models.iter().filter_map(|path| Some(Model::load(path).err()?.to_string())).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_kenney_character_has_six_parts_with_one_textured_material() {
    let parts = parts(&Model::load(corpus().join("KenneyPlatformer/character.glb")).unwrap());
    assert_eq!(parts.len(), 6);
    assert!(parts.iter().all(|part| part.material == parts[0].material));
    assert!(parts[0].material.get().unwrap().base_color_texture.is_some());
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn skinned_figures_stand_upright_on_the_ground() {
    for figure in ["CesiumMan/CesiumMan.gltf", "RiggedFigure/RiggedFigure.gltf"] {
        let bounds = Model::load(corpus().join(figure)).unwrap().bounds();
        assert!(bounds.min.y.abs() < 0.1 && (1.3..1.7).contains(&bounds.max.y), "{figure}: {bounds:?}");
    }
}
