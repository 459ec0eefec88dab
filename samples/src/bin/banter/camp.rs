//! The fire, the weather, and the player's hand in them.

use leveret::prelude::*;

use crate::{flags, symbols};

/// The camp's fire. `camp.yaml` has `fuel` feed the flag `Fire`.
#[derive(Component)]
pub struct Fire {
    /// From 1, a blaze, down to 0.
    #[data(range(0.0, 1.0))]
    pub fuel: f32,
    /// For how many seconds a blaze lasts.
    #[data(default = 60.0, positive)]
    pub lasts: f32,
}

/// Shines as brightly as the fire above it burns.
#[derive(Component)]
pub struct Flames;

/// Emits while the flag `Weather` is `Rain`.
#[derive(Component)]
pub struct RainCloud;

#[system]
pub mod burn {
    use super::*;

    struct Outputs {
        fire: Required<Fire>,
    }

    fn update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.fire.fuel = (outputs.fire.fuel - cx.dt() / outputs.fire.lasts).max(0.0);
    }
}

#[system(stage = Presentation)]
pub mod glow {
    use super::*;

    struct Inputs {
        _flames: Required<Flames>,
        fire: Required<Fire, FromParents>,
    }

    struct Outputs {
        light: Required<PointLight>,
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let seconds = cx.time().elapsed().as_secs_f32();
        let flicker = 1.0 + 0.08 * (11.0 * seconds).sin() * (4.3 * seconds).sin();
        outputs.light.intensity = (0.6 + 4.0 * inputs.fire.fuel) * flicker;
        outputs.transform.scale = Vec3::splat(0.3 + 0.7 * inputs.fire.fuel);
    }
}

#[system]
pub mod follow_weather {
    use super::*;

    struct Inputs {
        _cloud: Required<RainCloud>,
    }

    fn on_change(change: &FlagChanged, cx: &mut Context) {
        if change.name == *flags::WEATHER.name() {
            let is_raining = change.new == Some(symbols::RAIN.into());
            cx.send(To::Itself, if is_raining { ControlParticles::Play } else { ControlParticles::Stop });
        }
    }
}

#[system(stage = Input)]
pub mod meddle {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        fire: Required<Fire>,
        flags: Required<FlagBundle>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if inputs.actions.pressed("rain") {
            let is_raining = outputs.flags.get(flags::WEATHER) == Some(symbols::RAIN);
            outputs.flags.set(flags::WEATHER, if is_raining { symbols::CLEAR } else { symbols::RAIN });
        }
        if inputs.actions.pressed("douse") {
            outputs.fire.fuel = 0.0;
        }
        if inputs.actions.pressed("next") {
            cx.send(To::Itself, NextLine);
        }
    }
}
