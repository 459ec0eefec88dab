//! Guards and wisps watch over a moonstone, and a thief is after it. It plays itself until a key is pressed.
//!
//! All that they decide is in the behaviour trees of `samples/assets/patrol/trees`. Edit those, or the level, while this runs.

mod chronicle;
mod player;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use leveret::clap;
use leveret::prelude::*;

#[derive(clap::Args)]
struct Options {
    /// Start with the lines that show the navmesh, paths and sight cones.
    #[arg(long)]
    lines: bool,
}

/// A guard has reached the thief. Only the trees send and await it.
#[derive(Event)]
struct Caught;

fn main() -> ExitCode {
    app().run_with(set_up)
}

fn app() -> App {
    App::new("Leveret patrol").with_assets(asset_folder!("assets/patrol")).with_controls("controls.input.yaml")
}

fn set_up(game: &mut Game, options: Options) -> Result<(), SetupError> {
    game.add_module(Ai)
        .add_module(chronicle::Chronicle)
        .add_system(player::steer)
        .add_system(player::switches)
        .add_system(leveret_samples::quit);
    let world = game.world_mut();
    world.insert_resource(player::lines(options.lines));
    let level = world.load_now("level.yaml")?;
    world.load_scene(&level);
    Ok(())
}
