//! Lanterns on a mountain lake at dusk, which shows what the renderer can do. Escape quits.
//!
//! The scene is `samples/assets/lanterns/scene.yaml`. Edit it, or a prefab or shader beside it, while this runs.

mod camera;
mod land;
mod placing;

use std::io::{self, Write};
use std::process::ExitCode;

use leveret::assets::FrameStats;
use leveret::prelude::*;

fn main() -> ExitCode {
    App::new("Leveret lanterns").with_assets(asset_folder!("assets/lanterns")).on_exit(print_summary).run(set_up)
}

fn set_up(game: &mut Game) -> Result<(), SetupError> {
    game.add_system(land::raise).add_system(placing::scatter).add_system(placing::hang);
    let world = game.add_system(camera::drift).add_system(leveret_samples::quit).world_mut();

    let mut actions = Actions::default();
    actions.bind("quit", Key::Escape);
    world.insert_resource(actions);

    let scene = world.load_now("scene.yaml")?;
    world.load_scene(&scene);
    Ok(())
}

fn print_summary(world: &World, _: &RunStats) {
    // Unlike `println!`, this does not panic when the reader of a pipe has gone.
    let mut out = io::stdout();
    _ = writeln!(out, "point lights: {} ({} entities)", world.query::<&PointLight>().count(), world.len());
    if let Some(drawn) = world.resource::<FrameStats>() {
        _ = writeln!(out, "last frame: {} triangles in {} draw calls", drawn.triangles, drawn.draw_calls);
    }
}
