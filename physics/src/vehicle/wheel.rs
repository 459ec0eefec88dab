//! A wheel's settings and state, and the part of it that is seen.

use leveret_core::prelude::*;

use crate::refusal::{Cause, MAX_DISTANCE, MAX_FORCE, SIZES, check_length, check_range};
use crate::{Hit, Layers, Mask};

/// Carries the nearest body above it, which must be a [`Vehicle`](super::Vehicle).
///
/// Its entity is where its centre is when the spring is fully pressed, and it hangs down that entity's Y axis.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform), owns(WheelState))]
#[non_exhaustive]
pub struct Wheel {
    /// Metres, before its entity's scale.
    #[data(positive)]
    pub radius: f32,
    /// How far it can drop, before its entity's scale.
    #[data(positive)]
    pub travel: f32,
    /// Newtons a metre. Without this, an even share of the vehicle's weight takes up a third of the travel.
    #[data(positive)]
    pub stiffness: Option<f32>,
    /// From 0, which bounces for ever, through 1, which just does not bounce.
    #[data(range(0.0, 10.0))]
    pub damping: f32,
    /// What the ground's friction is multiplied by.
    #[data(range(0.0, 1e3))]
    pub grip: f32,
    /// The part of its load that holds it back as it rolls.
    #[data(range(0.0, 1.0))]
    pub rolling_resistance: f32,
    /// Whether it steers.
    pub steered: bool,
    /// Whether the engine turns it.
    pub driven: bool,
    /// The layers that it rolls on.
    pub mask: Mask,
}

impl Default for Wheel {
    fn default() -> Self {
        Self::new(0.35)
    }
}

impl Wheel {
    /// A driven wheel that does not steer.
    pub const fn new(radius: f32) -> Self {
        Self {
            radius,
            travel: 0.3,
            stiffness: None,
            damping: 0.5,
            grip: 2.0,
            rolling_resistance: 0.02,
            steered: false,
            driven: true,
            mask: Mask::All,
        }
    }

    /// Sets [`steered`](Self::steered).
    #[must_use]
    pub fn steered(self) -> Self {
        Self { steered: true, ..self }
    }

    /// Clears [`driven`](Self::driven).
    #[must_use]
    pub fn undriven(self) -> Self {
        Self { driven: false, ..self }
    }

    /// Sets [`travel`](Self::travel).
    #[must_use]
    pub fn with_travel(self, travel: f32) -> Self {
        Self { travel, ..self }
    }

    /// Sets [`stiffness`](Self::stiffness).
    #[must_use]
    pub fn with_stiffness(self, stiffness: f32) -> Self {
        Self { stiffness: Some(stiffness), ..self }
    }

    pub(super) fn check(&self, position: Vec3, scale: Vec3, layers: Option<&Layers>) -> Result<(), Cause> {
        check_length("distance from the origin", position, MAX_DISTANCE)?;
        check_range("radius", self.radius, SIZES)?;
        check_range("travel", self.travel, SIZES)?;
        scale.to_array().into_iter().try_for_each(|scale| check_range("scale", scale, SIZES))?;
        check_range("stiffness", self.stiffness.unwrap_or(1.0), 1e-6..=MAX_FORCE)?;
        check_range("damping", self.damping, 0.0..=10.0)?;
        check_range("grip", self.grip, 0.0..=1e3)?;
        check_range("rolling resistance", self.rolling_resistance, 0.0..=1.0)?;
        Layers::check(layers, &self.mask)
    }
}

/// How a [`Wheel`] is doing, for dust, sound and dials. Each step writes it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[data(internal)]
pub struct WheelState {
    /// What it stands on.
    #[data(read_only)]
    pub ground: Option<Hit>,
    /// The newtons that it bears.
    #[data(read_only)]
    pub load: f32,
    /// How far it hangs below its entity, from zero to its travel.
    #[data(read_only)]
    pub drop: f32,
    /// Radians to the right.
    #[data(read_only)]
    pub steer_angle: f32,
    /// Radians a second, negative in reverse.
    #[data(read_only)]
    pub spin: f32,
    /// Whether more is asked of it than its grip can give.
    #[data(read_only)]
    pub is_skidding: bool,
    pub(super) roll_angle: f32,
    pub(super) strain: Vec2,
    #[data(skip)]
    pub(super) is_refused: bool,
}

/// Drops, steers and rolls with the [`Wheel`] above it, which sets its translation and rotation.
/// Put what is seen of the wheel here or below, with its axle along X.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
#[component(requires(Transform))]
pub struct Hub;

#[system(stage = Last)]
pub(crate) mod place_hubs {
    use super::*;

    struct Inputs {
        _hub: Required<Hub>,
        wheel: Changed<Required<WheelState, FromParents>>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        let wheel = inputs.wheel;
        outputs.transform.translation = Vec3::NEG_Y * wheel.drop;
        outputs.transform.rotation =
            Quat::from_rotation_y(-wheel.steer_angle) * Quat::from_rotation_x(-wheel.roll_angle);
    }
}
