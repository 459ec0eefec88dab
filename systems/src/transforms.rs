//! World transforms.

use leveret_core::prelude::*;

/// Keeps each [`WorldTransform`] up to date, whenever the world settles.
#[derive(Clone, Copy, Debug, Default)]
pub struct Transforms;

impl Module for Transforms {
    fn build(self, game: &mut Game) {
        game.add_system(world_transforms);
    }
}

/// Computes a world transform wherever the local one or the parent's changed.
#[system(stage = First)]
pub mod world_transforms {
    use super::*;

    struct Inputs {
        local: Changed<Required<Transform>>,
        parent: Changed<Optional<WorldTransform, FromParents>>,
    }

    struct Outputs {
        world: Required<WorldTransform>,
    }

    fn after_settle(inputs: &Inputs, outputs: &mut Outputs) {
        let local = inputs.local.to_affine();
        *outputs.world = WorldTransform::new(inputs.parent.map_or(local, |parent| parent.affine() * local));
    }
}
