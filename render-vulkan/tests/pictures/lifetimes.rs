use leveret_assets::prelude::*;
use leveret_core::math::UVec2;
use leveret_render_vulkan::{RenderError, RenderOptions, Renderer};

use crate::stage::*;

#[test]
fn gpu_memory_is_freed_with_the_last_handle_and_never_mistaken_for_another_assets() {
    let mut stage = Stage::new();
    let first = stage.card(2.0, unlit(0xffffff), [0.0; 3]);
    stage.draw();
    stage.world().despawn(first).unwrap();
    let [.., empty] = [(); 3].map(|()| stage.draw().gpu_bytes);
    for round in 0..100 {
        let texture = Texture::from_fn(64, 64, |_, _| [round, 0, 0, 255]);
        let card = stage.card(2.0, unlit(0xffffff).with_texture(texture), [0.0; 3]);
        assert!(stage.draw().gpu_bytes > empty);
        if round % 10 == 9 {
            stage.picture().expect(0.0, 0.0, [round, 0, 0], "this round's texture is shown");
        }
        stage.world().despawn(card).unwrap();
    }
    // One frame notices, and two later the GPU is known to be done.
    let [.., last] = [(); 3].map(|()| stage.draw().gpu_bytes);
    assert_eq!(last, empty);
    stage.renderer.finish().unwrap();
}

#[test]
fn a_frame_does_not_depend_on_which_frames_were_drawn_before_it() {
    let picture = |frames_drawn| {
        let mut stage = Stage::new();
        stage.sun([1.0, 2.0, 3.0]);
        stage.world().spawn(MeshRenderer::new(Mesh::sphere(2.0), Material::default()));
        stage.card(8.0, matt_grey(), [0.0; 3]);
        for _ in 0..frames_drawn {
            stage.draw();
        }
        stage.last_picture().0
    };
    assert_eq!(picture(0), picture(5));
}

#[test]
fn impossible_sizes_are_errors_that_a_resize_mends() {
    assert!(matches!(Renderer::offscreen(UVec2::ZERO, RenderOptions::default()), Err(RenderError::Size { .. })));
    let mut stage = Stage::new();
    assert!(matches!(stage.renderer.screenshot(), Err(RenderError::NoFrame)));
    stage.draw();
    stage.renderer.resize(UVec2::new(1_000_000, 1));
    let error = stage.renderer.draw(stage.game.world()).unwrap_err().to_string();
    assert!(error.starts_with("cannot draw 1000000x1 pixels"), "{error}");
    stage.renderer.resize(UVec2::new(31, 7));
    assert_eq!(stage.last_picture().0.size(), UVec2::new(31, 7));
}

#[test]
fn a_bad_camera_is_named_and_no_camera_leaves_the_background() {
    let mut stage = Stage::new();
    let camera = stage.camera;
    stage.card(2.0, unlit(0xff0000), [0.0; 3]);
    stage.draw();
    stage.world().get_mut::<Camera>(camera).unwrap().vertical_fov = 60.0;
    let error = stage.renderer.draw(stage.game.world()).unwrap_err().to_string();
    assert!(error.contains("eye") && error.contains("radians"), "{error}");
    stage.world().despawn(camera).unwrap();
    stage.last_picture().expect(0.0, 0.0, BACKGROUND, "nothing is seen without a camera");
}

#[test]
fn the_third_frame_reports_the_passes_of_the_first() {
    let mut stage = Stage::new();
    stage.card(2.0, unlit(0xff0000), [0.0; 3]);
    let [first, second, third] = [(); 3].map(|()| Vec::from_iter(stage.draw().passes.iter().map(|pass| pass.name)));
    assert!(first.is_empty() && second.is_empty());
    assert!(third.ends_with(&["scene", "anti-aliasing", "tone mapping"]), "{third:?}");
    stage.renderer.finish().unwrap();
}
