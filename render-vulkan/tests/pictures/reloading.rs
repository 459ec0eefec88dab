//! Assets that arrive late, or change while they are shown.

use std::fs;
use std::path::Path;

use leveret_assets::prelude::*;
use leveret_core::Time;
use leveret_core::math::Vec3;

use crate::stage::*;

/// One unlit triangle, whose corners are in `shape.bin`.
fn write_model(folder: &Path, color: [u8; 3]) {
    let [r, g, b] = color.map(|channel| channel / 255);
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}},
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
        "materials": [{{
            "pbrMetallicRoughness": {{"baseColorFactor": [{r}, {g}, {b}, 1]}},
            "extensions": {{"KHR_materials_unlit": {{}}}}
        }}],
        "accessors": [{{"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
        "buffers": [{{"byteLength": 36, "uri": "shape.bin"}}]}}"#
    );
    fs::write(folder.join("model.gltf"), json).unwrap();
}

fn write_shape(folder: &Path, x: f32) {
    let corners = [Vec3::new(x - 1.0, -1.0, 0.0), Vec3::new(x + 1.0, -1.0, 0.0), Vec3::new(x, 1.0, 0.0)];
    fs::write(folder.join("shape.bin"), bytemuck::cast_slice(&corners)).unwrap();
}

fn write_texture(folder: &Path, side: u32, [r, g, b]: [u8; 3]) {
    Texture::from_fn(side, side, |_, _| [r, g, b, 255]).save_png(folder.join("paint.png")).unwrap();
}

impl Stage {
    pub fn serving(folder: &Path) -> Self {
        let mut stage = Self::new();
        stage.game.add_module(AssetServer::new(folder));
        stage
    }

    pub fn picture_after_editing(&mut self, file: &str) -> Picture {
        self.world().assets().reload(file);
        self.picture()
    }

    /// One frame notices what is unused, and two later the GPU is known to be done with it.
    pub fn settled_gpu_bytes(&mut self) -> u64 {
        [(); 3].map(|()| self.draw().gpu_bytes)[2]
    }
}

#[test]
fn an_edited_mesh_or_material_shows_in_the_next_frame_and_the_old_copy_is_freed() {
    let folder = tempfile::tempdir().unwrap();
    write_model(folder.path(), RED);
    write_shape(folder.path(), -2.0);
    let mut stage = Stage::serving(folder.path());
    let assets = stage.world().assets().clone();
    stage.world().spawn(MeshRenderer::new(assets.load("model.gltf#mesh/0"), assets.load("model.gltf#material/0")));
    stage.picture().expect(-2.0, 0.0, RED, "the first version");
    let before = stage.settled_gpu_bytes();

    write_shape(folder.path(), 2.0);
    let picture = stage.picture_after_editing("shape.bin");
    picture.expect(2.0, 0.0, RED, "the buffer has moved the triangle");
    picture.expect(-2.0, 0.0, BACKGROUND, "and the old one is gone");
    write_model(folder.path(), GREEN);
    stage.picture_after_editing("model.gltf").expect(2.0, 0.0, GREEN, "the material has changed");
    fs::write(folder.path().join("model.gltf"), "{").unwrap();
    stage.picture_after_editing("model.gltf").expect(2.0, 0.0, GREEN, "a broken edit keeps the last good version");
    assert_eq!(stage.settled_gpu_bytes(), before);
    stage.renderer.finish().unwrap();
}

#[test]
fn what_has_not_arrived_is_left_out_and_an_edited_texture_replaces_its_copy() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::serving(folder.path());
    let assets = stage.world().assets().clone();
    stage.card(2.0, unlit(0xffffff).with_texture(assets.load::<Texture>("paint.png")), [-2.0, 0.0, 0.0]);
    stage.card(2.0, unlit(0xffffff), [2.0, 0.0, 0.0]);
    stage.world().spawn(MeshRenderer::new(assets.load("never.glb"), unlit(0)));
    stage.world().spawn(MeshRenderer::new(Mesh::sphere(9.0), assets.load("never.glb")));
    let picture = stage.picture();
    picture.expect(-2.0, 0.0, BACKGROUND, "its texture is missing");
    picture.expect(2.0, 0.0, WHITE, "the rest is drawn");

    write_texture(folder.path(), 4, RED);
    stage.picture_after_editing("paint.png").expect(-2.0, 0.0, RED, "the texture has arrived");
    let small = stage.settled_gpu_bytes();
    write_texture(folder.path(), 256, GREEN);
    stage.picture_after_editing("paint.png").expect(-2.0, 0.0, GREEN, "the same material shows the new version");
    assert!(stage.settled_gpu_bytes() > small);
    write_texture(folder.path(), 4, RED);
    stage.picture_after_editing("paint.png");
    assert_eq!(stage.settled_gpu_bytes(), small);
    stage.renderer.finish().unwrap();
}

#[test]
fn loading_and_unloading_a_scene_100_times_leaves_gpu_memory_flat() {
    let folder = tempfile::tempdir().unwrap();
    let level = Path::new(env!("CARGO_MANIFEST_DIR")).join("../assets/tests/fixtures/blender/level.glb");
    fs::copy(level, folder.path().join("level.glb")).unwrap();
    write_texture(folder.path(), 64, RED);
    let scene = "
resources:
  Environment:
    sky: {look: {Panorama: paint.png}, visible: false}
    fog: {half_distance: 80, color: '#c8d4e0'}
children:
  level: {from: level.glb}
  sign:
    MeshRenderer: {material: {base_color_texture: paint.png, unlit: true}}
    Transform: {translation: [0, 0, 18]}
";
    fs::write(folder.path().join("scene.yaml"), scene).unwrap();
    let mut stage = Stage::serving(folder.path());
    stage.game.add_module(Prefabs);
    stage.renderer.resize([16, 16].into());
    let mut rounds = Vec::new();
    for round in 0..100 {
        let prefab = stage.world().load_now::<Prefab>("scene.yaml").unwrap();
        let scene = stage.world().load_scene(&prefab);
        drop(prefab);
        // Filtering a sky is slow in software.
        stage.game.frame(Time::DEFAULT_STEP).unwrap();
        stage.world().resource_mut::<Environment>().unwrap().sky.take_if(|_| round % 25 != 0);
        let loaded = stage.draw();
        assert!(loaded.instances > 1, "the scene is drawn");
        stage.world().unload_scene(scene).unwrap();
        rounds.push((loaded.gpu_bytes, [(); 2].map(|()| stage.settled_gpu_bytes())[1]));
    }
    assert!(rounds.iter().all(|(loaded, unloaded)| loaded > unloaded), "{rounds:?}");
    assert_eq!(rounds[50..75], rounds[75..]);
    assert!(rounds[99].1 <= rounds[1].1, "{rounds:?}");
    stage.renderer.finish().unwrap();
}
