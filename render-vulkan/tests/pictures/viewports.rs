use leveret_assets::prelude::*;
use leveret_core::math::{UVec2, Vec2};
use leveret_core::{Name, Transform};

use crate::stage::*;

/// Sees 2 metres from bottom to top, around (x, 0, 0).
fn close_up(x: f32) -> (Camera, Transform) {
    (Camera::default().with_orthographic_height(2.0), Transform::from_xyz(x, 0.0, 5.0))
}

#[test]
fn viewports_share_an_odd_screen_without_a_gap_and_stack_by_priority() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    stage.world().despawn(camera).unwrap();
    stage.renderer.resize(UVec2::new(31, 16));
    for (x, rgb, min, max, priority) in [
        (0.0, 0xffffff, [0.25, 0.25], [0.75, 0.5], 1),
        (10.0, 0xff0000, [0.0, 0.0], [0.5, 0.75], 0),
        (20.0, 0x00ff00, [0.5, 0.0], [7.0, 0.75], 0),
        (30.0, 0x000000, [0.9, 0.9], [0.1, 0.1], 2),
    ] {
        stage.card(9.0, unlit(rgb), [x, 0.0, 0.0]);
        let (camera, place) = close_up(x);
        stage.world().spawn((camera.with_priority(priority), place, Viewport::new(min.into(), max.into())));
    }
    let picture = stage.last_picture().0;
    let row = |y| Vec::from_iter((0..31).map(|x| <[u8; 3]>::try_from(&picture.pixel(x, y)[..3]).unwrap()));
    assert_eq!(row(0), [&[RED; 16][..], &[GREEN; 15]].concat());
    assert_eq!(row(5), [&[RED; 8][..], &[WHITE; 15], &[GREEN; 8]].concat());
    assert_eq!(row(15), [BACKGROUND; 31], "no camera draws here");
}

#[test]
fn a_viewport_keeps_squares_square() {
    let mut stage = Stage::new();
    stage.card(1.0, unlit(0xff0000), [50.0, 0.0, 0.0]);
    stage.world().spawn((close_up(50.0), Viewport::new(Vec2::ZERO, Vec2::new(1.0, 0.5))));
    let picture = stage.last_picture();
    picture.expect(0.9, 2.9, RED, "half of its height, and so a quarter of its width");
    picture.expect(1.1, 2.0, BACKGROUND, "and no wider");
}

#[test]
fn a_screen_shows_what_its_camera_sees_in_the_same_frame_and_may_see_itself() {
    let mut stage = Stage::new();
    let texture = Handle::new(Texture::from_fn(512, 512, |_, _| [0, 0, 0, 255]));
    stage.card(4.0, unlit(0xffffff).with_texture(texture.clone()), [0.0; 3]);
    stage.card(1.0, unlit(0x808080), [49.5, 0.5, 0.0]);
    let watcher = stage.world().spawn((close_up(50.0), RenderTarget::new(texture)));
    let picture = stage.picture();
    picture.expect(-1.0, 1.0, [128; 3], "upright, in the same colour, and through its mipmaps");
    picture.expect(1.0, 1.0, BACKGROUND, "the rest of what it sees");

    stage.world().insert(watcher, Transform::from_xyz(-1.0, 1.0, 5.0)).unwrap();
    stage.last_picture().expect(1.0, -1.0, [128; 3], "it sees the grey quarter of its own last picture");
}

#[test]
fn cameras_that_cannot_draw_are_named() {
    let mut stage = Stage::new();
    let huge = RenderTarget::new(Texture::from_fn(100_000, 1, |_, _| [0; 4]));
    let wide = stage.world().spawn((Name::new("wide"), huge));
    let lost = stage.world().spawn((Name::new("lost"), Viewport::new(Vec2::NAN, Vec2::ONE)));
    for (entity, other, words) in [(wide, lost, ["wide", "100000x1"]), (lost, wide, ["lost", "finite"])] {
        stage.world().set_enabled(entity, true).unwrap();
        stage.world().set_enabled(other, false).unwrap();
        stage.game.frame(leveret_core::Time::DEFAULT_STEP).unwrap();
        let error = stage.renderer.draw(stage.game.world()).unwrap_err().to_string();
        assert!(words.iter().all(|word| error.contains(word)), "{error}");
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_scene_lists_layers_by_number_and_may_give_a_target_and_a_sky_in_short() {
    let folder = tempfile::tempdir().unwrap();
    Texture::from_fn(8, 8, |_, _| [0; 4]).save_png(folder.path().join("feed.png")).unwrap();
    let scene = "
resources:
  Environment: {sky: {Gradient: {zenith: [0, 0.5, 0], horizon: [0, 0.5, 0], ground: [0, 0.5, 0]}}}
children:
  watcher: {Camera: {layers: [3, 31]}, RenderTarget: feed.png, Transform: {translation: [50, 0, 2]}}
  seen: {RenderLayers: [31], Transform: {translation: [50, 0, 0]}, MeshRenderer: {material: {base_color: [1, 0, 0], unlit: true}}}
  unseen: {RenderLayers: [0, 2], Transform: {translation: [50, 0, 1]}, MeshRenderer: }
  monitor: {MeshRenderer: {mesh: {Cuboid: {size: [4, 4, 0.1]}}, material: {base_color_texture: feed.png, unlit: true}}}
";
    std::fs::write(folder.path().join("scene.yaml"), scene).unwrap();
    std::fs::write(folder.path().join("bad.yaml"), "Transform:\nRenderLayers: [32]").unwrap();
    let mut stage = Stage::new();
    stage.game.add_module(AssetServer::new(folder.path())).add_module(Prefabs);
    let error = stage.world().load_now::<Prefab>("bad.yaml").unwrap_err().to_string();
    assert!(error.contains("bad.yaml:2") && error.contains("no layer 32"), "{error}");
    let scene = stage.world().load_now::<Prefab>("scene.yaml").unwrap();
    stage.world().load_scene(&scene);
    let picture = stage.last_picture();
    picture.expect(0.0, 0.0, RED, "the watcher sees layer 31, through the cube on layers 0 and 2");
    picture.expect(3.0, 3.0, [0, 188, 0], "the sky");
}
