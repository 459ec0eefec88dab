//! A thousand skinned figures parade around a square, or stand and wave. Each bone is an entity.
//!
//! Drag to orbit, use the wheel to zoom, and press Escape to quit.

mod camera;
mod figure;
mod moves;
mod parade;

use std::io::{self, Write};
use std::process::ExitCode;

use leveret::clap;
use leveret::prelude::*;

#[derive(clap::Args)]
struct Options {
    /// How many figures there are.
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
}

fn main() -> ExitCode {
    App::new("Leveret crowd").on_exit(print_summary).run_with(set_up)
}

fn set_up(game: &mut Game, options: Options) -> Result<(), SetupError> {
    game.add_module(FrameTimesOverlay)
        .add_system(parade::walk)
        .add_system(parade::watch)
        .add_system(camera::orbit)
        .add_system(leveret_samples::quit);
    let world = game.world_mut();
    world.insert_resource(camera::controls());
    let radius = parade::spawn(world, options.count)?;
    world.spawn(camera::Orbit::around(radius));
    spawn_square(world, radius);
    Ok(())
}

fn spawn_square(world: &mut World, radius: f32) {
    let matt = |rgb| Material::new(Color::hex(rgb)).with_roughness(0.9);
    let disc = |radius, height, rgb| MeshRenderer::new(Mesh::cylinder(96, radius, height), matt(rgb));
    world.spawn((disc(radius * 40.0, 0.2, 0x6f9a58), Transform::from_xyz(0.0, -0.2, 0.0)));
    world.spawn((disc(radius + 1.5, 0.2, 0xdcc49c), Transform::from_xyz(0.0, -0.1, 0.0)));
    world.spawn(disc(1.5, 0.6, 0xa79f92));
    world.spawn((MeshRenderer::new(Mesh::prism(6, 0.45, 3.0), matt(0xe8e2d6)), Transform::from_xyz(0.0, 1.8, 0.0)));
    let gold = Material::new(Color::hex(0xffc840)).with_metallic(0.6).with_roughness(0.3);
    world.spawn((MeshRenderer::new(Mesh::sphere(0.6), gold), Transform::from_xyz(0.0, 3.85, 0.0)));

    let haze = Fog::new(radius * 3.0 + 30.0).with_start(radius + 10.0);
    world.insert_resource(Environment::default().with_sky(Sky::daylight()).with_fog(haze));
    let sun = DirectionalLight::default().with_shadow_distance(radius * 2.5 + 10.0);
    world.spawn((sun, Transform::from_xyz(-3.0, 3.5, 2.0).looking_at(Vec3::ZERO, Vec3::Y)));
}

fn print_summary(world: &World, stats: &RunStats) {
    let (figures, entities) = (world.query::<&Animator>().count(), world.len());
    let milliseconds = stats.simulating.as_secs_f64() * 1e3 / stats.frames.max(1) as f64;
    // Unlike `println!`, this does not panic when the reader of a pipe has gone.
    let mut out = io::stdout();
    _ = writeln!(out, "figures: {figures} ({entities} entities)");
    _ = writeln!(out, "frames: {} at {milliseconds:.2} ms each to simulate", stats.frames);
    if let Some(drawn) = world.resource::<leveret::assets::FrameStats>() {
        _ = writeln!(out, "last frame: {} triangles in {} draw calls", drawn.triangles, drawn.draw_calls);
    }
}
