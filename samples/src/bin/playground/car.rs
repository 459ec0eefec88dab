//! Turns what the player wants into the controls of a vehicle.

use leveret::prelude::*;

use crate::player::{Intent, Player, Reset};
use crate::props::Rescue;

pub struct Driving;

impl Module for Driving {
    fn build(self, game: &mut Game) {
        game.add_system(drive).add_system(show_driver);
    }
}

/// Shows its driver only while the player drives.
#[derive(Component)]
struct Seat {
    driver: Entity,
    is_taken: bool,
}

#[system]
mod drive {
    use super::*;

    struct Inputs {
        player: Required<Player, FromParents>,
        intent: Required<Intent, FromParents>,
        state: Required<VehicleState>,
    }

    struct Outputs {
        controls: Required<VehicleControls>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let mut controls = VehicleControls::default();
        if inputs.player.mover() == cx.entity() {
            let Intent { pedal, steer, handbrake, .. } = *inputs.intent;
            match pedal.signum() * inputs.state.speed < -0.5 {
                true => controls.brake = pedal.abs(),
                false => controls.throttle = pedal,
            }
            (controls.steer, controls.handbrake) = (steer, handbrake);
        } else {
            controls.brake = 1.0;
        }
        *outputs.controls = controls;
    }

    fn on_reset(cx: &mut Context, _: &Reset) {
        cx.send(To::Itself, Rescue);
    }
}

#[system]
mod show_driver {
    use super::*;

    struct Inputs {
        player: Required<Player, FromParents>,
    }

    struct Outputs {
        seat: Required<Seat>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if outputs.seat.is_taken != inputs.player.is_driving {
            outputs.seat.is_taken = inputs.player.is_driving;
            cx.set_enabled(outputs.seat.driver, inputs.player.is_driving);
        }
    }
}
