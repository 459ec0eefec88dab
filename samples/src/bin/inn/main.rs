//! An evening at an inn, which shows all of the game's UI: menus, a HUD, labels, subtitles, dialogue and two languages.
//!
//! The UI is in `samples/assets/inn`, with its theme and its text. Edit any of them while this runs.

mod evening;
mod sounds;
mod traveller;

use std::process::ExitCode;

use leveret::prelude::*;
use leveret::{clap, ui};

#[derive(clap::Args)]
struct Options {
    /// The language to show, such as `es`.
    #[arg(long)]
    language: Option<ui::Language>,
    /// The size of the UI, such as 1.5.
    #[arg(long)]
    ui_scale: Option<f32>,
}

fn main() -> ExitCode {
    App::new("Leveret inn")
        .with_assets(asset_folder!("assets/inn"))
        .with_controls("controls.input.yaml")
        .on_exit(sum_up)
        .run_with(set_up)
}

fn set_up(game: &mut Game, options: Options) -> Result<(), SetupError> {
    let world =
        game.add_system(evening::begin_and_end).add_system(sounds::play).add_module(traveller::Travelling).world_mut();
    if let Some(preferences) = world.resource_mut::<Preferences>() {
        preferences.ui_scale = options.ui_scale.unwrap_or(preferences.ui_scale);
        options.language.inspect(|language| preferences.language = language.to_string());
    }
    let inn = world.load_now("inn.yaml")?;
    let inn = world.load_scene(&inn);
    sounds::add(world, inn)
}

fn sum_up(world: &World, _: &RunStats) {
    let mode = world.resource::<CurrentMode>().and_then(|mode| mode.current()).map_or("none", |mode| mode.name());
    match world.find("inn/evening").and_then(|evening| world.flag(evening, "Coins")) {
        Some(coins) => println!("mode: {mode}, coins: {coins}"),
        None => println!("mode: {mode}"),
    }
}
