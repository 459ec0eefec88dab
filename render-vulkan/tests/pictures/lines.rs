use leveret_assets::prelude::*;
use leveret_core::Time;
use leveret_core::math::Vec3;
use leveret_render_vulkan::RenderOptions;

use crate::stage::*;

/// The height of a row of pixels' centres, above a whole number.
const ROW: f32 = 4.0 / SIDE as f32;

fn stage(antialias: bool) -> Stage {
    let mut stage = Stage::with_options(RenderOptions::default().with_anti_aliasing(antialias));
    stage.game.add_module(DebugDrawing);
    stage
}

/// Runs a frame that ends with these lines.
fn picture(stage: &mut Stage, lines: impl IntoIterator<Item = ([Vec3; 2], Color)>) -> Picture {
    stage.game.frame(Time::DEFAULT_STEP).unwrap();
    let drawn = stage.world().resource_mut::<DebugLines>().unwrap();
    lines.into_iter().for_each(|([from, to], color)| drawn.line(from, to, color));
    stage.renderer.draw(stage.game.world()).unwrap();
    Picture(stage.renderer.screenshot().unwrap())
}

fn across(y: f32) -> [Vec3; 2] {
    [-5.0, 5.0].map(|x| Vec3::new(x, y + ROW, 0.0))
}

#[test]
fn a_line_is_dim_behind_things_and_lasts_one_frame() {
    for (antialias, camera) in [(false, None), (true, None), (false, Some(8.0))] {
        let mut stage = stage(antialias);
        let eye = stage.camera;
        stage.world().get_mut::<Camera>(eye).unwrap().orthographic_height = camera;
        for (x, z) in [(-2.0, -1.0), (0.0, 0.0), (2.0, 1.0)] {
            stage.card(1.0, unlit(0x000000), [x, 0.0, z]);
        }
        let red = Color::hex(0xff0000);
        let lined = picture(&mut stage, [(across(0.0), red), (across(2.0), red.with_alpha(0.5))]);
        lined.expect(-3.5, ROW, RED, "it crosses the background");
        lined.expect(-2.0, ROW, RED, "it is in front of this card");
        lined.expect(0.0, ROW, RED, "it lies on this one");
        lined.expect(2.0, ROW, [137, 0, 0], "a quarter of its light comes through this one");
        lined.expect(-3.5, 3.0 * ROW, BACKGROUND, "it is one pixel wide");
        lined.expect(0.0, 2.0 + ROW, [188, 0, 188], "this line is half clear");
        stage.last_picture().expect(-3.5, ROW, BACKGROUND, "the next frame starts with none");
    }
}

#[test]
fn many_lines_are_drawn_and_those_that_are_not_finite_are_not() {
    let mut stage = stage(false);
    let specks =
        (0..50_000).map(|n| ([0.0, 0.1].map(|y| Vec3::new(n as f32 * 1e-4 - 2.5, y - 3.0, 0.0)), Color::WHITE));
    let broken = [f32::NAN, f32::INFINITY].map(|x| ([across(1.0)[0], across(1.0)[1].with_x(x)], Color::WHITE));
    let last = [(across(1.0), Color::linear(f32::NAN, 1.0, 1.0)), (across(0.0), Color::hex(0x00ff00))];
    let lined = picture(&mut stage, specks.chain(broken).chain(last));
    lined.expect(2.4, ROW - 3.0, WHITE, "the specks fill a row");
    lined.expect(0.0, ROW, GREEN, "the last line is drawn");
    lined.expect(0.0, 1.0 + ROW, BACKGROUND, "these are not finite");

    let eye = stage.camera;
    stage.world().despawn(eye).unwrap();
    picture(&mut stage, last).expect(0.0, ROW, BACKGROUND, "there is no camera");
    stage.renderer.finish().unwrap();
}
