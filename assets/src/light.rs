//! Suns, bulbs and spots.

use std::f32::consts::FRAC_PI_4;

use leveret_core::prelude::*;

use crate::Color;

/// A right angle, rounded up.
const MAX_CONE: f64 = 1.571;

/// A sun, shining down the entity's -Z axis.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct DirectionalLight {
    /// The colour of the light.
    pub color: Color,
    /// At 1, a matt surface that faces a white light shows its own colour.
    #[data(positive_or_zero)]
    pub intensity: f32,
    /// How far from the camera shadows reach. Less is sharper, and 0 turns them off.
    #[data(positive_or_zero)]
    pub shadow_distance: f32,
    /// The enabled one with the highest is the sun. One that comes with a model has -1.
    pub priority: i32,
}

impl Default for DirectionalLight {
    fn default() -> Self {
        Self { color: Color::linear(1.0, 0.94, 0.84), intensity: 1.0, shadow_distance: 60.0, priority: 0 }
    }
}

impl DirectionalLight {
    /// Sets [`DirectionalLight::color`].
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`DirectionalLight::intensity`].
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets [`DirectionalLight::shadow_distance`].
    #[must_use]
    pub fn with_shadow_distance(self, shadow_distance: f32) -> Self {
        Self { shadow_distance, ..self }
    }
}

/// A bulb, shining every way from its entity. The renderer does not draw its light.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct PointLight {
    /// The colour of the light.
    pub color: Color,
    /// At 1, it is as bright from a metre away as a sun of intensity 1.
    #[data(positive_or_zero)]
    pub intensity: f32,
    /// How far it reaches, in metres, if there is a limit.
    #[data(positive)]
    pub range: Option<f32>,
}

impl Default for PointLight {
    fn default() -> Self {
        Self { color: Color::WHITE, intensity: 1.0, range: None }
    }
}

/// A cone of light down the entity's -Z axis. The renderer does not draw its light.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct SpotLight {
    /// The colour of the light.
    pub color: Color,
    /// At 1, it is as bright from a metre away as a sun of intensity 1.
    #[data(positive_or_zero)]
    pub intensity: f32,
    /// How far it reaches, in metres, if there is a limit.
    #[data(positive)]
    pub range: Option<f32>,
    /// The angle from the axis at which it starts to fade, in radians.
    #[data(range(0.0, MAX_CONE))]
    pub inner_angle: f32,
    /// The angle from the axis at which it ends, in radians.
    #[data(range(0.0, MAX_CONE))]
    pub outer_angle: f32,
}

impl Default for SpotLight {
    fn default() -> Self {
        Self { color: Color::WHITE, intensity: 1.0, range: None, inner_angle: 0.0, outer_angle: FRAC_PI_4 }
    }
}
