//! What a game puts in its world for a renderer to find.

use std::f32::consts::FRAC_PI_4;
use std::sync::LazyLock;

use leveret_core::math::Vec3;
use leveret_core::prelude::*;

use crate::{Color, Handle, Material, Mesh};

pub(crate) const MIN_FOV: f64 = 0.001;
pub(crate) const MAX_FOV: f64 = 3.125;
/// A right angle, rounded up.
const MAX_CONE: f64 = 1.571;

/// Draws a mesh where its entity is. Entities that share both handles are drawn together.
#[derive(Clone, Debug, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct MeshRenderer {
    /// The shape: a part of a model, or one made from a few numbers. The default is a cube of one metre.
    pub mesh: Handle<Mesh>,
    /// The surface. The default is white paint.
    pub material: Handle<Material>,
}

impl Default for MeshRenderer {
    fn default() -> Self {
        // One pair of handles, so that all who leave them out are drawn together.
        static CUBE: LazyLock<MeshRenderer> =
            LazyLock::new(|| MeshRenderer::new(Mesh::cuboid(Vec3::ONE), Material::default()));
        CUBE.clone()
    }
}

impl MeshRenderer {
    /// Takes handles, or assets to make new handles of.
    pub fn new(mesh: impl Into<Handle<Mesh>>, material: impl Into<Handle<Material>>) -> Self {
        Self { mesh: mesh.into(), material: material.into() }
    }
}

/// Multiplies the base colour of this entity's own [`MeshRenderer`], at no cost in draw calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
pub struct Tint(pub Color);

/// A view down the entity's -Z axis.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct Camera {
    /// The angle from the bottom of the picture to its top, in radians.
    #[data(range(MIN_FOV, MAX_FOV))]
    pub vertical_fov: f32,
    /// Nothing closer than this is drawn.
    #[data(positive)]
    pub near: f32,
    /// Nothing farther than this is drawn. Without it perspective has no limit, and an orthographic view ends at 1000.
    #[data(positive)]
    pub far: Option<f32>,
    /// Makes the view orthographic, showing this many metres from bottom to top.
    #[data(positive)]
    pub orthographic_height: Option<f32>,
    /// The enabled camera with the highest gives the view. One that comes with a model has -1.
    pub priority: i32,
}

impl Default for Camera {
    fn default() -> Self {
        Self { vertical_fov: 45_f32.to_radians(), near: 0.05, far: None, orthographic_height: None, priority: 0 }
    }
}

impl Camera {
    /// Sets [`Camera::vertical_fov`].
    #[must_use]
    pub fn with_vertical_fov(self, vertical_fov: f32) -> Self {
        Self { vertical_fov, ..self }
    }

    /// Sets [`Camera::near`].
    #[must_use]
    pub fn with_near(self, near: f32) -> Self {
        Self { near, ..self }
    }

    /// Sets [`Camera::far`].
    #[must_use]
    pub fn with_far(self, far: f32) -> Self {
        Self { far: Some(far), ..self }
    }

    /// Sets [`Camera::orthographic_height`].
    #[must_use]
    pub fn with_orthographic_height(self, height: f32) -> Self {
        Self { orthographic_height: Some(height), ..self }
    }

    /// Sets [`Camera::priority`].
    #[must_use]
    pub fn with_priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }
}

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
