//! A traveller reaches a gate at dusk, and a microscene plays what happens there.
//!
//! The graph is `samples/assets/cutscene/arrival.yaml`. Edit it, or the level beside it, while this runs.

mod captions;
mod guard;
#[cfg(test)]
mod tests;
mod traveller;

use std::process::ExitCode;

use leveret::prelude::*;

fn main() -> ExitCode {
    app().run(set_up)
}

fn app() -> App {
    App::new("Leveret cutscene").with_assets(asset_folder!("assets/cutscene"))
}

fn set_up(game: &mut Game) -> Result<(), SetupError> {
    game.add_module(Physics).add_module(captions::Captions).add_module(guard::Guards);
    let world = game.add_system(traveller::walk).add_system(leveret_samples::quit).world_mut();

    let mut actions = Actions::default();
    actions.bind("answer", Key::E).bind("skip", Key::Space).bind("again", Key::R).bind("quit", Key::Escape);
    world.insert_resource(actions);

    let level = world.load_now("level.yaml")?;
    world.load_scene(&level);
    Ok(())
}
