//! A save of a whole game, made half a second into `world.yaml`.

mod coverage;
mod moment;
pub mod names;
mod sequel;

use std::path::Path;

use leveret::prelude::*;

use crate::first;
use crate::game::first_game;

/// The save loses nothing, holds the moment at which it was made, and goes on from there.
pub fn check(mut game: Game, save: &Path) {
    game.load(save).unwrap();
    assert_eq!(game.world_mut().take_faults(), [""; 0]);
    moment::check(&game);
    sequel::check(&mut game);
}

#[test]
fn a_save_opens_whole_and_plays_on() {
    check(first_game(), &first("world.save"));
}

/// Each value is then read by its fields' names, as it is once its type has changed.
#[test]
fn a_save_opens_whole_and_plays_on_through_a_migration() {
    let mut game = first_game();
    game.add_migration(1, |_| Ok(()));
    check(game, &first("world.save"));
}
