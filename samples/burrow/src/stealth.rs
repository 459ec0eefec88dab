//! Hiding from the stoats, and their gait. What they decide is in `assets/folk/stoat.yaml`.

use leveret::prelude::*;

pub struct Stealth;

impl Module for Stealth {
    fn build(self, game: &mut Game) {
        game.add_system(hide).add_system(stride);
    }
}

/// A trigger that hides whoever is in it.
#[derive(Component)]
struct Cover;

/// Can hide in cover.
#[derive(Component)]
struct Hider {
    /// Her `visibility` while she does.
    #[data(range(0.0, 1.0))]
    hidden: f32,
    #[data(internal)]
    covers: u32,
}

/// A stoat has hold of the hero.
#[derive(Event)]
struct Caught;

/// An animated model whose `speed` is that of the character above it.
#[derive(Component)]
struct Stride;

#[system]
mod hide {
    use super::*;

    struct Outputs {
        hider: Required<Hider>,
        noticeable: Required<Noticeable>,
    }

    struct Other {
        _cover: Required<Cover>,
    }

    fn on_enter(outputs: &mut Outputs, _: &Other, _: &TriggerBegan) {
        outputs.hider.covers += 1;
        outputs.noticeable.visibility = outputs.hider.hidden;
    }

    fn on_leave(outputs: &mut Outputs, _: &Other, _: &TriggerEnded) {
        outputs.hider.covers -= 1;
        if outputs.hider.covers == 0 {
            outputs.noticeable.visibility = 1.0;
        }
    }
}

#[system]
mod stride {
    use super::*;

    struct Inputs {
        _stride: Required<Stride>,
        footing: Required<Footing, FromParents>,
    }

    struct Outputs {
        animator: Required<Animator>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.animator.set("speed", inputs.footing.velocity.with_y(0.0).length());
    }
}
