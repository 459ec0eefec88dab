//! A camera that drifts along the shore, and its twin under the water.

use std::f64::consts::TAU;

use leveret::prelude::*;

/// Sways around one point while looking at another.
#[derive(Component)]
#[component(requires(Camera))]
pub struct Drift {
    around: Vec3,
    aim: Vec3,
    /// The farthest that it strays.
    sway: Vec3,
    /// For one sway there and back.
    #[data(default = 60.0, positive)]
    seconds: f64,
}

/// Puts a drifting camera where its mirror image in the lake is.
#[derive(Component)]
pub struct Mirrored;

#[system(stage = Presentation)]
pub mod drift {
    use super::*;

    pub struct Inputs {
        drift: Required<Drift>,
        mirrored: Optional<Mirrored>,
    }

    pub struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let drift = inputs.drift;
        let phase = cx.time().elapsed().as_secs_f64() / drift.seconds * TAU;
        let position = drift.around + drift.sway * phase.sin() as f32;
        let flip = Vec3::new(1.0, if inputs.mirrored.is_some() { -1.0 } else { 1.0 }, 1.0);
        *outputs.transform = Transform::from_translation(position * flip).looking_at(drift.aim * flip, Vec3::Y);
    }
}
