//! Machines with swinging arms.
//!
//! No part knows its machine. Speed and colour come down from the root as inherited inputs, and
//! hits go up to it as events. `machine.yaml` puts one together.

use std::f32::consts::TAU;

use leveret::prelude::*;

use crate::debris::Paint;

/// Newton-seconds. Anything less is a nudge, not a hit.
const HIT_IMPULSE: f32 = 20.0;

/// Drives, colours and excites the machines.
pub struct Machines;

impl Module for Machines {
    fn build(self, game: &mut Game) {
        game.add_system(react).add_system(move_joints).add_system(strike).add_system(wear_colors);
    }
}

/// Drives the joints below it.
#[derive(Component)]
#[component(requires(Speed))]
pub struct Machine {
    pub hits: u32,
    /// Radians a second, while it is calm.
    #[data(shown)]
    idle_speed: f32,
    /// From 0 to 1. Hits raise it, which makes the machine faster and brighter for a moment.
    excitement: f32,
}

/// Radians a second, for every joint below.
#[derive(Component, Default)]
struct Speed(f32);

/// The colour that the parts below wear, and paint what they hit.
#[derive(Component)]
struct Team(Color);

#[derive(Data, Clone, Copy)]
enum Motion {
    Turn,
    Swing,
}

#[derive(Component)]
struct Joint {
    motion: Motion,
    phase: f32,
}

#[derive(Component)]
struct Hammer;

#[derive(Event)]
struct Hit;

#[system]
mod react {
    use super::*;

    struct Outputs {
        machine: Required<Machine>,
        speed: Required<Speed>,
    }

    fn on_hit(outputs: &mut Outputs, _: &Hit) {
        outputs.machine.hits += 1;
        outputs.machine.excitement = 1.0;
    }

    fn fixed_update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.machine.excitement *= (-6.0 * cx.dt()).exp();
        outputs.speed.0 = outputs.machine.idle_speed * (1.0 + 0.6 * outputs.machine.excitement);
    }
}

#[system]
mod move_joints {
    use super::*;

    struct Inputs {
        speed: Required<Speed, FromParents>,
    }

    struct Outputs {
        joint: Required<Joint>,
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let phase = (outputs.joint.phase + inputs.speed.0 * cx.dt()) % TAU;
        outputs.joint.phase = phase;
        outputs.transform.rotation = Quat::from_rotation_y(match outputs.joint.motion {
            Motion::Turn => phase,
            Motion::Swing => 0.9 * (2.0 * phase).sin(),
        });
    }
}

#[system]
mod strike {
    use super::*;

    struct Inputs {
        _hammer: Required<Hammer>,
        team: Required<Team, FromParents>,
    }

    fn on_contact(inputs: &Inputs, contact: &ContactBegan, cx: &mut Context) {
        cx.send(contact.other_body, Paint(inputs.team.0));
        if contact.impulse > HIT_IMPULSE {
            cx.send(To::Ancestors, Hit);
        }
    }
}

#[system]
mod wear_colors {
    use super::*;

    struct Inputs {
        team: Required<Team, FromParents>,
        machine: Required<Machine, FromParents>,
    }

    struct Outputs {
        tint: Required<Tint>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.tint.0 = inputs.team.0.lerp(Color::WHITE, 0.12 * inputs.machine.excitement);
    }
}
