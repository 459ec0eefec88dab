//! Cameras, and where their pictures go.

use leveret_core::math::Vec2;
use leveret_core::prelude::*;

use crate::{Handle, RenderLayers, Texture};

pub(crate) const MIN_FOV: f64 = 0.001;
pub(crate) const MAX_FOV: f64 = 3.125;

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
    /// Of the enabled cameras with no [`Viewport`] or [`RenderTarget`], the one with the highest fills the screen.
    /// The others all draw, from the lowest to the highest. One that comes with a model has -1.
    pub priority: i32,
    /// It sees what is on any of these. The default is all.
    pub layers: RenderLayers,
}

impl Default for Camera {
    fn default() -> Self {
        Self {
            vertical_fov: 45_f32.to_radians(),
            near: 0.05,
            far: None,
            orthographic_height: None,
            priority: 0,
            layers: RenderLayers::ALL,
        }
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

    /// Sets [`Camera::layers`].
    #[must_use]
    pub fn with_layers(self, layers: RenderLayers) -> Self {
        Self { layers, ..self }
    }
}

/// Gives this entity's [`Camera`] a part of the screen, measured from (0, 0) at its top left to (1, 1).
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Camera))]
#[non_exhaustive]
pub struct Viewport {
    /// The top left corner.
    #[data(range(0.0, 1.0))]
    pub min: Vec2,
    /// The bottom right corner.
    #[data(range(0.0, 1.0))]
    pub max: Vec2,
}

impl Default for Viewport {
    fn default() -> Self {
        Self::new(Vec2::ZERO, Vec2::ONE)
    }
}

impl Viewport {
    /// From the top left corner to the bottom right one.
    pub fn new(min: Vec2, max: Vec2) -> Self {
        Self { min, max }
    }
}

/// Has this entity's [`Camera`] draw into a texture, before any camera draws to the screen.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Camera))]
#[data(from(Handle<Texture>))]
#[non_exhaustive]
pub struct RenderTarget {
    /// It gives the picture's size. Materials, shaders and lights that have this texture show the picture.
    /// Only the GPU's copy changes, and never [`Texture::pixels`].
    pub texture: Handle<Texture>,
}

impl From<Handle<Texture>> for RenderTarget {
    fn from(texture: Handle<Texture>) -> Self {
        Self { texture }
    }
}

impl RenderTarget {
    /// Takes a handle, or a texture to make a new handle of.
    pub fn new(texture: impl Into<Handle<Texture>>) -> Self {
        Self { texture: texture.into() }
    }
}
