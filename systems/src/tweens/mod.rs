//! Changing a transform, or any field of any component, smoothly over game time.
//!
//! A tween that has been started lives on its target, so it needs nothing more from whoever started it.

mod easing;
mod literal;
mod running;
mod tween;

use leveret_core::prelude::*;

pub use easing::Easing;
pub use literal::Literal;
pub use running::run_tweens;
pub use tween::Tween;

/// The module that runs each [`Tween`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Tweens;

impl Module for Tweens {
    fn build(self, game: &mut Game) {
        game.add_system(run_tweens);
    }
}
