//! Burrow: a young hare finds her way home, up a valley.
//!
//! The modules here are the rules. The level, the story and the menus are data, which starts at `assets/game.yaml`.

mod companion;
mod flow;
mod hero;
mod homes;
mod machines;
mod saves;
mod stealth;
mod tally;
mod using;

use leveret::prelude::*;

/// The game's title and files.
pub fn app() -> App {
    App::new("Burrow")
        .with_folder_name("leveret-burrow")
        .with_assets(asset_folder!())
        .with_controls("controls.input.yaml")
}

/// Adds the rules, and opens on the title screen.
pub fn set_up(game: &mut Game) -> Result<(), SetupError> {
    game.add_module(Ai)
        .add_module(flow::Flow)
        .add_module(saves::Saves)
        .add_module(hero::Moving)
        .add_module(homes::Homes)
        .add_module(using::Using)
        .add_module(machines::Machines)
        .add_module(stealth::Stealth)
        .add_module(companion::Company)
        .add_system(tally::count_deeds);

    let world = game.world_mut();
    let scene = world.load_now("game.yaml")?;
    world.load_scene(&scene);
    Ok(())
}
