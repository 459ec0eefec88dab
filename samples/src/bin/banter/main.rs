//! Three hares keep watch by a fire, and have something to say about everything.
//!
//! Their lines are in `samples/assets/banter/lines.csv`, and the night's events in `camp.yaml`. Edit either while this
//! runs.

mod camp;
mod hares;
mod subtitles;

include!(concat!(env!("OUT_DIR"), "/banter_ids.rs"));

use std::process::ExitCode;

use leveret::prelude::*;

fn main() -> ExitCode {
    App::new("Leveret banter").with_assets(asset_folder!("assets/banter")).run(set_up)
}

fn set_up(game: &mut Game) -> Result<(), SetupError> {
    game.add_system(camp::meddle).add_system(camp::burn).add_system(camp::glow).add_system(camp::follow_weather);
    game.add_system(hares::talk).add_system(hares::get_hungry).add_system(hares::bob).add_system(hares::prick_ears);
    let world =
        game.add_system(subtitles::draw).add_system(subtitles::print).add_system(leveret_samples::quit).world_mut();

    let mut actions = Actions::default();
    actions.bind("rain", Key::R).bind("douse", Key::F).bind("next", Key::Space).bind("quit", Key::Escape);
    world.insert_resource(actions);

    let camp = world.load_now("camp.yaml")?;
    world.load_scene(&camp);
    Ok(())
}
