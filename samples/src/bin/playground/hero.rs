//! The character that the player walks, and the figure that shows it.

use std::f32::consts::TAU;

use leveret::prelude::*;

use crate::player::Intent;

pub struct Walking;

impl Module for Walking {
    fn build(self, game: &mut Game) {
        game.add_system(walk).add_system(face_forward).add_system(swing_limbs);
    }
}

#[derive(Component)]
pub struct Hero {
    /// Metres a second.
    #[data(positive)]
    speed: f32,
    /// Metres a second, upward.
    #[data(positive)]
    jump_speed: f32,
    /// How far through a pair of steps it is, in radians.
    stride: f32,
}

/// Turns to face the way that the hero above it walks.
#[derive(Component)]
struct Figure;

/// Swings by this many radians as the hero above it walks.
#[derive(Component)]
struct Limb(f32);

#[system]
mod walk {
    use super::*;

    /// Metres in a pair of steps.
    const STRIDE: f32 = 2.4;

    struct Inputs {
        intent: Required<Intent, FromParents>,
        footing: Required<Footing>,
    }

    struct Outputs {
        hero: Required<Hero>,
        walk: Required<Walk>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let hero = &mut *outputs.hero;
        outputs.walk.velocity = inputs.intent.walk * hero.speed;
        if inputs.footing.is_grounded() {
            hero.stride = (hero.stride + inputs.footing.velocity.length() * cx.dt() * TAU / STRIDE) % TAU;
        }
        if inputs.intent.jump {
            cx.send(To::Itself, Jump::new(hero.jump_speed));
        }
    }
}

#[system(stage = Animation)]
mod face_forward {
    use super::*;

    struct Inputs {
        _figure: Required<Figure>,
        walk: Required<Walk, FromParents>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if let Some(way) = inputs.walk.velocity.try_normalize() {
            let facing = Quat::from_rotation_y(f32::atan2(-way.x, -way.z));
            outputs.transform.rotation = outputs.transform.rotation.rotate_towards(facing, 12.0 * cx.dt()).normalize();
        }
    }
}

#[system(stage = Animation)]
mod swing_limbs {
    use super::*;

    struct Inputs {
        limb: Required<Limb>,
        hero: Required<Hero, FromParents>,
        footing: Required<Footing, FromParents>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let effort = inputs.footing.velocity.with_y(0.0).length() / inputs.hero.speed;
        outputs.transform.rotation = Quat::from_rotation_x(inputs.limb.0 * effort * inputs.hero.stride.sin());
    }
}
