//! Bodies tumble into an arena, where machines knock them about and paint them in team colours.
//!
//! Drag or use the arrow keys to orbit, the wheel to zoom, Space to toss everything, Escape to quit.
//! The level is `samples/assets/sandbox/level.yaml`.

mod camera;
mod debris;
mod figures;
mod machines;
mod summary;

use std::path::PathBuf;
use std::process::ExitCode;

use leveret::clap;
use leveret::prelude::*;

#[derive(clap::Args)]
struct Options {
    /// Drop copies of this glTF or GLB model into the arena.
    #[arg(long, value_name = "FILE")]
    model: Option<PathBuf>,
}

fn main() -> ExitCode {
    App::new("Leveret sandbox").with_assets(asset_folder!("assets/sandbox")).on_exit(summary::print).run_with(set_up)
}

fn set_up(game: &mut Game, options: Options) -> Result<(), SetupError> {
    game.add_module(Physics)
        .add_module(machines::Machines)
        .add_module(debris::Debris)
        .add_module(camera::OrbitCamera)
        .add_module(summary::Summary)
        .add_system(leveret_samples::quit);

    let world = game.world_mut();
    world.insert_resource(controls());
    let level = world.load_now("level.yaml")?;
    world.load_scene(&level);
    if let Some(path) = &options.model {
        figures::spawn(world, path)?;
        world.query_mut::<&mut camera::Orbit>().for_each(|(_, orbit)| orbit.distance = 15.0);
    }
    Ok(())
}

fn controls() -> Actions {
    let mut actions = Actions::default();
    actions
        .bind("quit", Key::Escape)
        .bind("toss", Key::Space)
        .bind("drag", MouseButton::Left)
        .bind_axis("drag x", Axis::MouseX)
        .bind_axis("drag y", Axis::MouseY)
        .bind_axis("turn", Axis::buttons(Key::ArrowLeft, Key::ArrowRight))
        .bind_axis("tilt", Axis::buttons(Key::ArrowDown, Key::ArrowUp))
        .bind_axis("zoom", Axis::Wheel);
    actions
}
