use crate::stage::*;

#[test]
fn the_files_in_the_manual_load() {
    let mut stage = Stage::new(&[]);
    stage.write("models/guard.glb", include_bytes!("../fixtures/blender/level.glb"));
    for block in include_str!("../../../docs/prefabs.md").split("```yaml\n# ").skip(1) {
        let (path, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
        if path.ends_with(".yaml") {
            stage.write(path, text);
        }
    }
    let checked = stage.world().check_assets();
    assert_eq!((checked.files, checked.outcome), (7, Ok(())));
}

#[test]
fn the_manuals_camera_has_its_effects() {
    use leveret_assets::{AmbientOcclusion, AntiAliasing, Bloom, Exposure, OcclusionQuality, ToneMapping};

    let block = include_str!("../../../docs/effects.md").split("```yaml").nth(1).unwrap();
    let (stage, root) = Stage::spawned(&[("camera.yaml", block.split("```").next().unwrap())]);
    assert_eq!((stage.get(root, ""), stage.get(root, "")), (&Exposure::new(-0.5), &ToneMapping::Aces));
    assert_eq!((stage.get(root, ""), stage.get(root, "")), (&Bloom::default(), &AntiAliasing::Fxaa));
    let occlusion = AmbientOcclusion::default().with_radius(0.5).with_quality(OcclusionQuality::High);
    assert_eq!(stage.get::<AmbientOcclusion>(root, ""), &occlusion);
}
