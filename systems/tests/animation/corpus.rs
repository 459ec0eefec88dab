//! Khronos's sample models, from `LEVERET_CORPUS`.

use std::path::PathBuf;

use crate::stage::{Stage, *};

fn models(folder: &str) -> Vec<PathBuf> {
    let corpus = PathBuf::from(std::env::var_os("LEVERET_CORPUS").expect("set LEVERET_CORPUS"));
    let (mut folders, mut files) = (vec![corpus.join("gltf").join(folder)], Vec::new());
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            match path.extension().and_then(|ending| ending.to_str()) {
                _ if path.is_dir() => folders.push(path),
                Some("gltf" | "glb") => files.push(path),
                _ => {}
            }
        }
    }
    files
}

fn playing(model: &Model, animator: Animator) -> Stage {
    let mut stage = Stage::new(Animator::default());
    stage.root = model.spawn(stage.game.world_mut());
    stage.game.world_mut().insert(stage.root, animator).unwrap();
    stage
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn every_clip_of_every_model_finds_its_nodes_and_ends_on_its_last_keys() {
    let mut checked = 0;
    for path in models("") {
        let model = Model::load(&path).unwrap();
        for clip in model.clips() {
            let mut stage = playing(&model, Animator::new(Motion::new(clip.clip.clone()).once()));
            assert_eq!(stage.run(0.1).run(99.0).game.world_mut().take_faults(), [""; 0], "{path:?}");
            for channel in clip.clip.get().unwrap().channels().iter().filter(|it| !it.target.contains('/')) {
                let local = stage.local(&channel.target);
                let found = match channel.property {
                    AnimatedProperty::Translation => local.translation.to_array().to_vec(),
                    AnimatedProperty::Scale => local.scale.to_array().to_vec(),
                    AnimatedProperty::Rotation => local.rotation.to_array().to_vec(),
                    _ => stage.game.world().get::<MorphWeights>(stage.bone(&channel.target)).unwrap().0.clone(),
                };
                let from_end = usize::from(channel.interpolation == Interpolation::CubicSpline);
                let last = channel.values.rchunks(found.len()).nth(from_end).unwrap();
                let is_near = |sign: f32| found.iter().zip(last).all(|(a, b)| (a * sign - b).abs() < 1e-3);
                assert!(is_near(1.0) || (channel.property == AnimatedProperty::Rotation && is_near(-1.0)), "{path:?}");
                checked += 1;
            }
        }
    }
    assert!(checked > 100, "{checked}");
}

#[test]
#[ignore = "needs LEVERET_CORPUS"]
fn the_interpolation_test_has_its_known_values_a_quarter_of_the_way_to_the_second_key() {
    let model = Model::load(&models("InterpolationTest")[0]).unwrap();
    let layers = model.clips().iter().map(|clip| AnimationLayer::new(clip.clip.clone()));
    let mut stage = playing(&model, layers.fold(Animator::default(), Animator::with_layer));
    stage.run(0.125);
    let eased = 5.0 / 32.0;
    for (scaled, moved, along) in
        [("Cube", "Cube.006", 0.0), ("Cube.001", "Cube.009", 0.25), ("Cube.002", "Cube.008", eased)]
    {
        near(stage.local(scaled).scale.x, 1.0 - along);
        near(stage.local(moved).translation.y, 6.8 + 4.0 * along);
    }
    near_turn(stage.local("Cube.003").rotation, Quat::IDENTITY);
    near_turn(stage.local("Cube.005").rotation, about_z(-11.25));
    // Both tangents are the identity, which adds 3/64 to w.
    let curve = Vec4::W.lerp(about_z(-45.0).into(), eased) + Vec4::W * 3.0 / 64.0;
    near_turn(stage.local("Cube.004").rotation, Quat::from_vec4(curve.normalize()));
}
