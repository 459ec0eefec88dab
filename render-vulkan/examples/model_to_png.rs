//! Draws a glTF model off screen, under validation: `model_to_png MODEL PICTURE`.

use std::error::Error;
use std::process::ExitCode;

use leveret_assets::prelude::*;
use leveret_core::math::{UVec2, Vec2, Vec3};
use leveret_core::{Game, Time, Transform};
use leveret_render_vulkan::{RenderOptions, Renderer};
use leveret_systems::Transforms;

fn main() -> ExitCode {
    let Err(error) = run() else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [model, picture] = arguments.as_slice() else { return Err("usage: model_to_png MODEL PICTURE".into()) };
    let model = Model::load(model)?;

    if !model.bounds().size().length().is_normal() {
        return Err(format!("{} has nothing of any size to draw", model.name()).into());
    }

    let mut game = Game::new();
    game.add_module(Transforms);
    let world = game.world_mut();
    let (bounds, root) = (model.bounds(), model.spawn(world));
    let scale = 1.0 / bounds.size().length();
    world.insert(root, Transform::from_translation(-bounds.center() * scale).with_scale(Vec3::splat(scale)))?;
    let floor = MeshRenderer::new(Mesh::plane(Vec2::splat(2.5)), Material::new(Color::hex(0xb9b4a8)));
    world.spawn((floor, Transform::from_xyz(0.0, -bounds.size().y * scale * 0.5 - 0.002, 0.0)));
    world.spawn((Camera::default(), Transform::from_xyz(0.35, 0.35, 1.15).looking_at(Vec3::ZERO, Vec3::Y)));
    world.spawn((DirectionalLight::default(), Transform::from_xyz(-2.0, 4.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y)));
    game.frame(Time::DEFAULT_STEP)?;

    let mut renderer = Renderer::offscreen(UVec2::new(800, 600), RenderOptions::default().validate(true))?;
    let stats = renderer.draw(game.world())?.unwrap_or_default();
    renderer.screenshot()?.save_png(picture)?;
    println!("{} triangles in {} draw calls on {}", stats.triangles, stats.draw_calls, renderer.device_name());
    Ok(renderer.finish()?)
}
