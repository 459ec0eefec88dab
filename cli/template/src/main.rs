//! Walk, jump and collect the gems.

mod gems;
mod hero;
#[cfg(test)]
mod tests;

use std::process::ExitCode;

use leveret::prelude::*;

/// Shown on the window. It also names the folder of the player's settings and saves.
const TITLE: &str = env!("CARGO_PKG_NAME");

fn main() -> ExitCode {
    app().run(set_up)
}

fn app() -> App {
    App::new(TITLE).with_assets(asset_folder!()).with_controls("controls.input.yaml")
}

fn set_up(game: &mut Game) -> Result<(), SetupError> {
    game.add_module(Physics);
    game.add_module(hero::Heroes);
    game.add_module(gems::Gems);
    game.add_system(quit);

    let world = game.world_mut();
    let level = world.load_now("level.yaml")?;
    world.load_scene(&level);
    Ok(())
}

/// A system that names no component runs once a frame, on no entity.
#[system]
mod quit {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        exit: Res<Exit>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        if inputs.actions.pressed("quit") {
            outputs.exit.request();
        }
    }
}
