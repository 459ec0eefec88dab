//! What is done to a camera's picture. Each of these goes on the camera's entity.

use leveret_core::prelude::*;

use crate::Camera;

const MIN_STOPS: f64 = -32.0;
const MAX_STOPS: f64 = 32.0;

/// Brightens or darkens all that is lit. Unlit materials, debug lines and the clear colour stay as they are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[component(requires(Camera))]
#[non_exhaustive]
pub struct Exposure {
    /// Each one doubles the light, and each one below zero halves it.
    #[data(range(MIN_STOPS, MAX_STOPS))]
    pub stops: f32,
}

impl Exposure {
    /// So many stops brighter.
    pub const fn new(stops: f32) -> Self {
        Self { stops }
    }

    /// What light is multiplied by. Stops that are not a number count as 0.
    pub fn factor(self) -> f32 {
        if self.stops.is_nan() { 1.0 } else { self.stops.clamp(MIN_STOPS as f32, MAX_STOPS as f32).exp2() }
    }
}

/// How light of any strength becomes a colour that a screen can show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
#[component(requires(Camera))]
#[non_exhaustive]
pub enum ToneMapping {
    /// Leaves colours up to 0.75 as they are. Brighter ones keep their hue, and from 2 they pale toward white.
    #[default]
    Neutral,
    /// Like film: deep shadows and strong contrast. Bright reds turn yellow on their way to white.
    Aces,
    /// Soft and muted, with detail far into the highlights.
    Agx,
    /// Cuts each channel off at 1.
    Off,
}

/// Makes bright light glow.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Camera))]
#[non_exhaustive]
pub struct Bloom {
    /// The share of the light above the threshold that is spread around it.
    #[data(range(0.0, 16.0))]
    pub intensity: f32,
    /// Only light beyond this glows, after exposure. For what is unlit it is never less than 1.
    #[data(positive_or_zero)]
    pub threshold: f32,
    /// How far the glow reaches, as a share of the picture's height.
    #[data(range(0.0, 1.0))]
    pub radius: f32,
}

impl Default for Bloom {
    fn default() -> Self {
        Self { intensity: 0.25, threshold: 1.0, radius: 0.3 }
    }
}

impl Bloom {
    /// Sets [`Bloom::intensity`].
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets [`Bloom::threshold`].
    #[must_use]
    pub fn with_threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    /// Sets [`Bloom::radius`].
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }
}

/// Dims ambient light in corners and where things meet, judging by what the camera sees.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Camera))]
#[non_exhaustive]
pub struct AmbientOcclusion {
    /// Things shade each other within this many metres.
    #[data(positive)]
    pub radius: f32,
    /// More is darker, and 0 is off.
    #[data(range(0.0, 16.0))]
    pub intensity: f32,
    /// How much time to spend on it.
    pub quality: OcclusionQuality,
}

impl Default for AmbientOcclusion {
    fn default() -> Self {
        Self { radius: 1.0, intensity: 1.0, quality: OcclusionQuality::default() }
    }
}

impl AmbientOcclusion {
    /// Sets [`AmbientOcclusion::radius`].
    #[must_use]
    pub fn with_radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    /// Sets [`AmbientOcclusion::intensity`].
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets [`AmbientOcclusion::quality`].
    #[must_use]
    pub fn with_quality(self, quality: OcclusionQuality) -> Self {
        Self { quality, ..self }
    }
}

/// How closely [`AmbientOcclusion`] looks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum OcclusionQuality {
    /// 16 samples for every fourth pixel.
    Low,
    /// 36 samples for every fourth pixel.
    #[default]
    Medium,
    /// 48 samples for every pixel.
    High,
}

/// How edges are smoothed. A camera without it multisamples, except in a window that software draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
#[component(requires(Camera))]
#[non_exhaustive]
pub enum AntiAliasing {
    /// Takes four samples a pixel. It keeps textures sharp and thin things whole.
    #[default]
    Multisample,
    /// Finds the steps in the finished picture and blends them. It takes less memory, and softens fine detail.
    Fxaa,
    /// Leaves them as steps.
    Off,
}
