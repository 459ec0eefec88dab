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
