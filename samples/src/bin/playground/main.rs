//! A character, a car, a ragdoll, a bridge that breaks, and triggers. It gives a tour until a key is pressed.
//!
//! The level is `samples/assets/playground/level.yaml`.

mod bridge;
mod car;
mod hero;
mod player;
mod props;
mod score;
mod terrain;
#[cfg(test)]
mod tests;
mod tour;
mod view;

use std::io::Write;
use std::process::ExitCode;

use leveret::clap;
use leveret::prelude::*;

#[derive(clap::Args)]
struct Options {
    /// Start with the lines that show colliders, contacts and joints.
    #[arg(long)]
    lines: bool,
    /// Start with the view from above.
    #[arg(long)]
    overview: bool,
    /// Quit when the tour ends.
    #[arg(long)]
    tour_only: bool,
}

const CONTROLS: &str = "\
W A S D       walk or drive, which ends the tour
Space         jump, or pull the handbrake
E             get in or out of the car
R             mend the bridge and fetch the car
Drag, arrows  look around
Wheel         zoom
L             physics lines
V             view from above
Escape        quit
A gamepad works too: see controls.input.yaml
";

fn main() -> ExitCode {
    app().on_exit(score::print).run_with(|game, options| {
        // Unlike `println!`, this does not panic when the reader of a pipe has gone.
        _ = writeln!(std::io::stdout(), "{CONTROLS}");
        set_up(game, options)
    })
}

fn app() -> App {
    App::new("Leveret playground").with_assets(asset_folder!("assets/playground")).with_controls("controls.input.yaml")
}

fn set_up(game: &mut Game, options: Options) -> Result<(), SetupError> {
    game.add_module(Physics)
        .add_module(terrain::Landscape)
        .add_module(player::Playing)
        .add_module(tour::Touring { quits: options.tour_only })
        .add_module(hero::Walking)
        .add_module(car::Driving)
        .add_module(props::Props)
        .add_module(bridge::Bridges)
        .add_module(view::Views { lines: options.lines, overview: options.overview })
        .add_module(score::Scoring);

    let world = game.world_mut();
    let level = world.load_now("level.yaml")?;
    world.load_scene(&level);
    Ok(())
}
