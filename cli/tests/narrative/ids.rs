//! `generated_ids.rs` is what a build script makes of `ids.csv`. It is compiled here, against the crate that games use.

use std::fs;

use leveret::prelude::*;
use leveret::systems::narrative::{Archer, Attempt, FlagBundle, Fletcher, Narrative, Quiver, WorldNarrative};

include!("generated_ids.rs");

const SHEET: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/narrative/ids.csv");

#[test]
fn the_generated_file_is_up_to_date() {
    let out = tempfile::NamedTempFile::new().unwrap();
    leveret_sheets::generate_ids([SHEET], &out).unwrap();
    assert_eq!(fs::read_to_string(out).unwrap(), include_str!("generated_ids.rs").replace('\r', ""));
}

#[test]
fn generated_ids_set_the_flags_that_the_sheet_asks_about() {
    let mut game = Game::new();
    let world = game.add_module(Narrative).world_mut();
    let quiver = world.load_now::<Quiver>(SHEET).unwrap();
    let bundle = FlagBundle::default()
        .with(flags::WHO_DYING, symbols::ANN)
        .with(flags::GRÖSSE, 2.0)
        .with(flags::SELF, true)
        .with(flags::TYPE, symbols::FN);
    assert_eq!(bundle.get::<f32>("größe"), Some(2.0));
    let speaker = world.spawn((Fletcher::new(quiver), Archer::default(), bundle));
    let mut fits = |hp| world.explain_attempt(speaker, &Attempt::default().with(flags::体力, hp)).winner().is_some();
    assert_eq!([fits(4.0), fits(5.0)], [true, false]);
}
