//! [Microscene](crate::microscenes) nodes for lines and flags. The [`Narrative`](super::Narrative) module adds them.

mod arrows;
mod flags;

use leveret_core::Game;

pub use arrows::{AttemptDelivery, WaitForArrow, WaitForDelivery};
pub use flags::{SetFlag, WaitForFlag};

use crate::microscenes::GameMicroscenes;

pub(super) fn add_all(game: &mut Game) {
    game.add_node::<AttemptDelivery>().add_node::<WaitForDelivery>().add_node::<WaitForArrow>();
    game.add_node::<SetFlag>().add_node::<WaitForFlag>();
}
