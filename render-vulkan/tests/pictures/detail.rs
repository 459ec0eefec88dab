//! Levels of detail.

use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::Vec2;

use crate::stage::*;

fn square(side: f32) -> Mesh {
    Mesh::plane(Vec2::splat(side))
}

fn set_distance(stage: &mut Stage, distance: f32) {
    let camera = stage.camera;
    let lens = Camera::default().with_orthographic_height(8.0);
    stage.world().insert(camera, (lens, Transform::from_xyz(0.0, 0.0, distance))).unwrap();
}

#[test]
fn a_prefab_changes_mesh_and_material_with_distance_and_then_goes() {
    let folder = tempfile::tempdir().unwrap();
    let prefab = r##"
MeshRenderer: {mesh: {Cuboid: {size: [2, 2, 1]}}, material: {base_color: "#ff0000", unlit: true}}
DetailLevels:
  levels:
    - {distance: 40, mesh: {Cuboid: {size: [6, 6, 1]}}, material: {base_color: "#00ff00", unlit: true}}
    - {distance: 20, mesh: {Cuboid: {size: [4, 4, 1]}}}
  cull_distance: 60
"##;
    std::fs::write(folder.path().join("block.yaml"), prefab).unwrap();
    let mut stage = Stage::new();
    stage.game.add_module(AssetServer::new(folder.path())).add_module(Prefabs);
    let prefab = stage.world().assets().load::<Prefab>("block.yaml");
    stage.world().spawn_prefab(&prefab, Transform::IDENTITY);
    let [near, middle, far] = [[RED, BACKGROUND, BACKGROUND], [RED, RED, BACKGROUND], [GREEN; 3]];
    for (distance, colors) in [(19.0, near), (21.0, middle), (59.0, far), (61.0, [BACKGROUND; 3]), (5.0, near)] {
        set_distance(&mut stage, distance);
        let picture = stage.picture();
        for (x, color) in [0.5, 1.5, 2.5].into_iter().zip(colors) {
            picture.expect(x, 0.0, color, &format!("from {distance} metres"));
        }
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn each_level_in_use_is_one_draw_and_one_that_never_arrives_is_passed_over() {
    let folder = tempfile::tempdir().unwrap();
    let mut stage = Stage::new();
    stage.game.add_module(AssetServer::new(folder.path()));
    let missing = stage.world().assets().load::<Mesh>("missing.glb#mesh/0/0");
    let details = DetailLevels::default()
        .with_level(DetailLevel::new(29.5, square(1.0)))
        .with_level(DetailLevel::new(49.5, missing))
        .with_cull_distance(99.5);
    let cube = MeshRenderer::default();
    for z in 0..100 {
        stage.world().spawn((cube.clone(), details.clone(), Transform::from_xyz(0.0, 0.0, -z as f32)));
    }
    let stats = stage.draw();
    assert_eq!((stats.draw_calls, stats.instances, stats.culled), (2, 80, 20));
    assert_eq!(stats.triangles, 10 * 12 + 70 * 2);
}

#[test]
fn a_shadow_is_cast_by_the_level_that_the_camera_sees() {
    let mut stage = Stage::new();
    stage.card(8.0, matt_grey(), [0.0; 3]);
    stage.sun([1.0, 0.0, 1.0]);
    // Its shadow is centred on (-2, 0).
    let caster = stage.card(1.0, unlit(0xff0000), [2.0, 0.0, 4.0]);
    let details = DetailLevels::default().with_level(DetailLevel::new(20.0, square(3.0))).with_cull_distance(30.0);
    stage.world().insert(caster, details).unwrap();
    for (distance, is_dark) in [(15.0, [true, false]), (28.0, [true, true]), (40.0, [false, false])] {
        set_distance(&mut stage, distance);
        let picture = stage.picture();
        assert_eq!([0.0, 1.0].map(|y| picture.at(-2.0, y)[0] < 30), is_dark, "from {distance} metres");
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn each_camera_chooses_for_itself() {
    let mut stage = Stage::new();
    let card = stage.card(4.0, unlit(0xff0000), [0.0; 3]);
    let far = DetailLevel::new(30.0, square(4.0)).with_material(unlit(0x00ff00));
    stage.world().insert(card, DetailLevels::default().with_level(far)).unwrap();
    let camera = stage.camera;
    stage.world().despawn(camera).unwrap();
    for (left, distance) in [(0.0, 20.0), (0.5, 40.0)] {
        let half = Viewport::new(Vec2::new(left, 0.0), Vec2::new(left + 0.5, 1.0));
        stage.world().spawn((Camera::default(), half, Transform::from_xyz(0.0, 0.0, distance)));
    }
    let picture = stage.last_picture();
    picture.expect(-2.0, 0.0, RED, "the left camera is near");
    picture.expect(2.0, 0.0, GREEN, "the right one is far");
}
