//! Clips that move entities, and what blends, chooses and corrects them.
//!
//! In `update`, [`animate()`] runs on each [`Animator`]: its graph picks the motions, their playheads move, and their
//! clips are blended into the entity's private rig. [`pose_bones()`] then runs on each bone, which copies its part of
//! the rig above it. Inverse kinematics follows in `late_update`, when world transforms show that pose.

mod animator;
mod binding;
mod condition;
mod graph;
mod layer;
mod look_at;
mod motion;
mod playhead;
mod pose;
mod rig;
mod root_motion;
mod sample;
mod symbol;
mod two_bone;

use leveret_assets::{AssetServer, InheritsMorphWeights, MorphWeights, WorldAssets};
use leveret_core::prelude::*;

pub use animator::{Animator, ClipEvent, ClipFinished, animate};
pub use graph::AnimationGraph;
pub use layer::{AnimationLayer, LayerMode};
pub use look_at::{LookAt, aim_bones};
pub use motion::Motion;
pub use rig::pose_bones;
pub use root_motion::{RootMotion, follow_root_motion};
pub use two_bone::{TwoBoneIk, bend_limbs};

use crate::Transforms;

/// The module that runs each [`Animator`], [`RootMotion`], [`LookAt`] and [`TwoBoneIk`].
///
/// It adds [`Transforms`], and a default [`AssetServer`] if the game has none yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Animations;

impl Module for Animations {
    fn build(self, game: &mut Game) {
        game.add_module(AssetServer::default()).add_module(Transforms);
        game.world().assets().add_kind::<AnimationGraph>();
        // Inverse kinematics comes first, since in `update` it takes back the last frame's turns.
        game.add_system(aim_bones).add_system(two_bone::solve_limbs).add_system(bend_limbs);
        game.add_system(animate).add_system(pose_bones).add_system(follow_root_motion);
        game.add_system(binding::notice_bones).add_system(two_bone::check_limbs).add_system(inherit_morph_weights);
    }
}

#[system(stage = Animation)]
mod inherit_morph_weights {
    use super::*;

    struct Inputs {
        _inherits: Required<InheritsMorphWeights>,
        above: Changed<Required<MorphWeights, FromParents>>,
    }

    struct Outputs {
        weights: Required<MorphWeights>,
    }

    fn after_settle(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.weights.0.clone_from(&inputs.above.0);
    }
}

/// A weight from 0 to 1. What is not a number counts for nothing.
fn share(weight: f32) -> f32 {
    if weight > 0.0 { weight.min(1.0) } else { 0.0 }
}
