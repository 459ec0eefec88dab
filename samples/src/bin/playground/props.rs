//! The ferry and the triggers: coins, the pad that throws the ragdoll, and the water.

use std::f32::consts::TAU;
use std::time::Duration;

use leveret::prelude::*;

use crate::score::Feat;

pub struct Props;

impl Module for Props {
    fn build(self, game: &mut Game) {
        game.add_system(run_ferries).add_system(spin).add_system(collect_coins);
        game.add_system(press_pads).add_system(light_pads).add_system(get_thrown).add_system(rescue);
    }
}

/// Goes back and forth between two places, and rests at each.
#[derive(Component)]
pub struct Ferry {
    from: Vec3,
    to: Vec3,
    /// Seconds for a round trip.
    #[data(positive)]
    period: f32,
}

/// Radians a second about the vertical.
#[derive(Component)]
struct Spin(f32);

#[derive(Component)]
pub struct Coin {
    is_taken: bool,
}

/// Takes coins and presses pads, with any collider on it or below it.
#[derive(Component)]
struct Visitor;

/// Throws all the bodies of its target when a visitor steps on it.
#[derive(Component)]
struct Pad {
    target: Entity,
    velocity: Vec3,
    /// How many colliders are on it.
    pressed_by: u32,
}

/// Shows whether the pad above it is pressed.
#[derive(Component)]
struct Lamp {
    off: Color,
    on: Color,
}

#[derive(Event)]
struct Throw(Vec3);

#[derive(Component)]
struct Water;

/// Where this comes back to, soon after it falls in water.
#[derive(Component)]
struct Home {
    at: Vec3,
    rotation: Quat,
    is_sinking: bool,
}

/// Sends something home.
#[derive(Event)]
pub struct Rescue;

#[system]
mod run_ferries {
    use super::*;

    struct Inputs {
        ferry: Required<Ferry>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let Ferry { from, to, period } = *inputs.ferry;
        let seconds = cx.time().fixed_steps() as f64 * f64::from(cx.dt());
        let angle = (seconds / f64::from(period)).fract() as f32 * TAU;
        let part = (0.5 - 0.65 * angle.cos()).clamp(0.0, 1.0);
        outputs.transform.translation = from.lerp(to, part * part * (3.0 - 2.0 * part));
    }
}

#[system(stage = Animation)]
mod spin {
    use super::*;

    struct Inputs {
        spin: Required<Spin>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let turn = Quat::from_rotation_y(inputs.spin.0 * cx.dt());
        outputs.transform.rotation = (turn * outputs.transform.rotation).normalize();
    }
}

#[system]
mod collect_coins {
    use super::*;

    struct Outputs {
        coin: Required<Coin>,
    }

    struct Other {
        _visitor: Required<Visitor, FromSelfOrParents>,
    }

    fn on_touch(outputs: &mut Outputs, _: &Other, _: &TriggerBegan, cx: &mut Context) {
        // Two colliders of the car may arrive in one step.
        if !std::mem::replace(&mut outputs.coin.is_taken, true) {
            let coin = cx.entity();
            cx.send(To::Everyone, Feat::Coin);
            cx.despawn(coin);
        }
    }
}

#[system]
mod press_pads {
    use super::*;

    struct Outputs {
        pad: Required<Pad>,
    }

    struct Other {
        _visitor: Required<Visitor, FromSelfOrParents>,
    }

    fn on_enter(outputs: &mut Outputs, _: &Other, _: &TriggerBegan, cx: &mut Context) {
        outputs.pad.pressed_by += 1;
        if outputs.pad.pressed_by == 1 {
            cx.send(To::Descendants.of(outputs.pad.target), Throw(outputs.pad.velocity));
            cx.send(To::Everyone, Feat::Pad);
        }
    }

    fn on_leave(outputs: &mut Outputs, _: &Other, _: &TriggerEnded) {
        outputs.pad.pressed_by = outputs.pad.pressed_by.saturating_sub(1);
    }
}

#[system(stage = Presentation)]
mod light_pads {
    use super::*;

    struct Inputs {
        lamp: Required<Lamp>,
        pad: Changed<Required<Pad, FromParents>>,
    }

    struct Outputs {
        tint: Required<Tint>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.tint.0 = if inputs.pad.pressed_by > 0 { inputs.lamp.on } else { inputs.lamp.off };
    }
}

#[system]
mod get_thrown {
    use super::*;

    struct Outputs {
        velocity: Required<Velocity>,
    }

    fn on_throw(outputs: &mut Outputs, throw: &Throw, cx: &mut Context) {
        // Each part goes a little differently, so that the whole tumbles.
        outputs.velocity.linear = throw.0 + cx.random().direction() * 2.5;
    }
}

#[system]
mod rescue {
    use super::*;

    struct Outputs {
        home: Required<Home>,
    }

    struct Other {
        _water: Required<Water>,
    }

    /// A hero who got into the car while sinking was disabled, and so missed the rescue.
    fn on_match(outputs: &mut Outputs) {
        outputs.home.is_sinking = false;
    }

    fn on_splash(outputs: &mut Outputs, _: &Other, _: &TriggerBegan, cx: &mut Context) {
        if !std::mem::replace(&mut outputs.home.is_sinking, true) {
            cx.send_after(Duration::from_secs(2), To::Itself, Rescue);
            cx.send(To::Everyone, Feat::Splash);
        }
    }

    fn on_rescue(outputs: &mut Outputs, _: &Rescue, cx: &mut Context) {
        outputs.home.is_sinking = false;
        cx.send(To::Itself, Teleport::to(outputs.home.at).with_rotation(outputs.home.rotation));
    }
}
