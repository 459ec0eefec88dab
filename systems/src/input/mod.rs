//! Named actions and axes, so that gameplay never mentions a key.

mod actions;
mod device;

pub use actions::Actions;
pub use device::{Axis, Button, InputEvent, Key, MouseButton};

use leveret_core::prelude::*;

/// Keeps the [`Actions`] resource, and shows each press once to each phase.
#[derive(Clone, Copy, Debug, Default)]
pub struct InputActions;

impl Module for InputActions {
    fn build(self, game: &mut Game) {
        if game.world().resource::<Actions>().is_none() {
            game.world_mut().insert_resource(Actions::default());
        }
        game.add_system(present_actions);
    }
}

#[system(stage = First)]
mod present_actions {
    use super::*;

    struct Outputs {
        actions: Res<Actions>,
    }

    fn fixed_update(outputs: &mut Outputs) {
        outputs.actions.begin_step();
    }

    fn update(outputs: &mut Outputs) {
        outputs.actions.begin_update();
    }
}

#[cfg(test)]
mod tests;
