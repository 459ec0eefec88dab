//! Suns, lamps and their shadows.

use std::f32::consts::FRAC_PI_4;

use leveret_core::prelude::*;

use crate::{Color, Handle, Texture};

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
    /// Only those with the highest shine: up to four, of which one casts shadows. One that comes with a model has -1.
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

/// A bulb, shining every way from its entity.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct PointLight {
    /// The colour of the light.
    pub color: Color,
    /// At 1, it is as bright from a metre away as a sun of intensity 1.
    #[data(positive_or_zero)]
    pub intensity: f32,
    /// How far it reaches, in metres. Without it, 16 times the square root of its brightness.
    #[data(positive)]
    pub range: Option<f32>,
    /// Whether it casts shadows, as long as [`ShadowSettings::lamp_maps`] last.
    pub casts_shadows: bool,
}

impl Default for PointLight {
    fn default() -> Self {
        Self { color: Color::WHITE, intensity: 1.0, range: None, casts_shadows: false }
    }
}

impl PointLight {
    /// Sets [`PointLight::color`].
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`PointLight::intensity`].
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets [`PointLight::range`].
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Turns on [`PointLight::casts_shadows`].
    #[must_use]
    pub fn with_shadows(self) -> Self {
        Self { casts_shadows: true, ..self }
    }
}

/// A cone of light down the entity's -Z axis.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct SpotLight {
    /// The colour of the light.
    pub color: Color,
    /// At 1, it is as bright from a metre away as a sun of intensity 1.
    #[data(positive_or_zero)]
    pub intensity: f32,
    /// How far it reaches, in metres. Without it, 16 times the square root of its brightness.
    #[data(positive)]
    pub range: Option<f32>,
    /// The angle from the axis at which it starts to fade, in radians.
    #[data(range(0.0, MAX_CONE))]
    pub inner_angle: f32,
    /// The angle from the axis at which it ends, in radians.
    #[data(range(0.0, MAX_CONE))]
    pub outer_angle: f32,
    /// Whether it casts shadows, as long as [`ShadowSettings::lamp_maps`] last.
    pub casts_shadows: bool,
}

impl Default for SpotLight {
    fn default() -> Self {
        Self {
            color: Color::WHITE,
            intensity: 1.0,
            range: None,
            inner_angle: 0.0,
            outer_angle: FRAC_PI_4,
            casts_shadows: false,
        }
    }
}

impl SpotLight {
    /// Sets [`SpotLight::color`].
    #[must_use]
    pub fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets [`SpotLight::intensity`].
    #[must_use]
    pub fn with_intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }

    /// Sets [`SpotLight::range`].
    #[must_use]
    pub fn with_range(self, range: f32) -> Self {
        Self { range: Some(range), ..self }
    }

    /// Sets [`SpotLight::inner_angle`] and [`SpotLight::outer_angle`].
    #[must_use]
    pub fn with_angles(self, inner_angle: f32, outer_angle: f32) -> Self {
        Self { inner_angle, outer_angle, ..self }
    }

    /// Turns on [`SpotLight::casts_shadows`].
    #[must_use]
    pub fn with_shadows(self) -> Self {
        Self { casts_shadows: true, ..self }
    }
}

/// A slide in this entity's [`SpotLight`]. The cone just fits inside the picture, whose top is toward the entity's +Y.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(SpotLight))]
#[non_exhaustive]
pub struct ProjectedTexture {
    /// The light is multiplied by its colour and its alpha.
    pub texture: Handle<Texture>,
}

impl ProjectedTexture {
    /// Takes a handle, or a texture to make a new handle of.
    pub fn new(texture: impl Into<Handle<Texture>>) -> Self {
        Self { texture: texture.into() }
    }
}

/// What shadows may cost. It is optional, and as a player's choice it is no part of a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Resource)]
#[data(transient)]
#[non_exhaustive]
pub struct ShadowSettings {
    /// How many maps the sun's shadows may take, up to 4. With 0 it casts none.
    pub cascades: u32,
    /// Pixels along a side of each, from 64 to 4096.
    pub cascade_resolution: u32,
    /// How many maps point and spot lights share in a view, up to 256. A spot takes one and a point up to six.
    pub lamp_maps: u32,
    /// Pixels along a side of each, from 64 to 4096.
    pub lamp_resolution: u32,
    /// Whether edges are blurred over six pixels of a map, with nine samples. If not, over four with four.
    pub soft: bool,
}

impl Default for ShadowSettings {
    fn default() -> Self {
        Self { cascades: 4, cascade_resolution: 2048, lamp_maps: 48, lamp_resolution: 512, soft: true }
    }
}

impl ShadowSettings {
    /// Sets [`ShadowSettings::cascades`] and [`ShadowSettings::cascade_resolution`].
    #[must_use]
    pub fn with_cascades(self, cascades: u32, cascade_resolution: u32) -> Self {
        Self { cascades, cascade_resolution, ..self }
    }

    /// Sets [`ShadowSettings::lamp_maps`] and [`ShadowSettings::lamp_resolution`].
    #[must_use]
    pub fn with_lamp_maps(self, lamp_maps: u32, lamp_resolution: u32) -> Self {
        Self { lamp_maps, lamp_resolution, ..self }
    }

    /// Sets [`ShadowSettings::soft`].
    #[must_use]
    pub fn with_soft(self, soft: bool) -> Self {
        Self { soft, ..self }
    }
}
