//! What surrounds a scene.

use leveret_core::prelude::*;

use crate::Color;

/// The background and the ambient light. A world without this resource gets a pale blue day.
#[derive(Clone, Copy, Debug, PartialEq, Resource)]
#[non_exhaustive]
pub struct Environment {
    /// What shows where nothing is drawn.
    pub clear_color: Color,
    /// Ambient light on surfaces that face up.
    pub sky_light: Color,
    /// Ambient light on surfaces that face down.
    pub ground_light: Color,
}

impl Default for Environment {
    fn default() -> Self {
        Self {
            clear_color: Color::linear(0.45, 0.62, 0.85),
            sky_light: Color::linear(0.30, 0.36, 0.48),
            ground_light: Color::linear(0.17, 0.15, 0.14),
        }
    }
}

impl Environment {
    /// Sets [`Environment::clear_color`].
    #[must_use]
    pub fn with_clear_color(self, clear_color: Color) -> Self {
        Self { clear_color, ..self }
    }

    /// Sets [`Environment::sky_light`].
    #[must_use]
    pub fn with_sky_light(self, sky_light: Color) -> Self {
        Self { sky_light, ..self }
    }

    /// Sets [`Environment::ground_light`].
    #[must_use]
    pub fn with_ground_light(self, ground_light: Color) -> Self {
        Self { ground_light, ..self }
    }
}
