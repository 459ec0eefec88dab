//! What decides which cameras and lights see an entity, and in what detail.

use std::ops::{BitOr, Not};

use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use crate::{Handle, Material, Mesh};

/// Those of the 32 layers that this entity and its descendants are on, unless they have their own. Without
/// any they are on layer 0. A camera sees what shares a layer with its [`Camera::layers`](crate::Camera::layers).
///
/// A file lists their numbers, as in `[0, 3]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Component)]
#[component(tracked)]
#[data(stored = Vec<u32>)]
pub struct RenderLayers(u32);

impl From<&RenderLayers> for Vec<u32> {
    fn from(layers: &RenderLayers) -> Self {
        (0..u32::BITS).filter(|&layer| layers.overlaps(RenderLayers::only(layer))).collect()
    }
}

impl TryFrom<Vec<u32>> for RenderLayers {
    type Error = DataError;

    fn try_from(layers: Vec<u32>) -> Result<Self, DataError> {
        match layers.iter().find(|&&layer| layer >= u32::BITS) {
            Some(layer) => Err(DataError::new(format_args!("there is no layer {layer}: they go from 0 to 31"))),
            None => Ok(layers.into_iter().map(Self::only).fold(Self::NONE, Self::bitor)),
        }
    }
}

impl Default for RenderLayers {
    fn default() -> Self {
        Self::only(0)
    }
}

impl RenderLayers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer, which hides an entity from every camera.
    pub const NONE: Self = Self(0);

    /// One layer, from 0 to 31. Any other number gives none.
    pub const fn only(layer: u32) -> Self {
        Self(1_u32.unbounded_shl(layer))
    }

    /// Bit `n` is set for layer `n`.
    #[doc(hidden)]
    pub const fn bits(self) -> u32 {
        self.0
    }

    /// Whether the two share a layer.
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for RenderLayers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for RenderLayers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Keeps the meshes of this entity and its descendants from casting shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
#[component(tracked)]
pub struct NoShadow;

/// Draws simpler meshes in place of this entity's own [`MeshRenderer`](crate::MeshRenderer) as a camera gets farther from it.
///
/// Distances are in metres, from each camera to the middle of the entity's bounds.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[component(tracked)]
#[non_exhaustive]
pub struct DetailLevels {
    /// In any order. Nearer than all of them, the entity's own mesh is drawn.
    pub levels: Vec<DetailLevel>,
    /// Farther than this, it is not drawn and casts no shadow.
    #[data(positive)]
    pub cull_distance: Option<f32>,
}

impl DetailLevels {
    /// Adds a level.
    #[must_use]
    pub fn with_level(mut self, level: DetailLevel) -> Self {
        self.levels.push(level);
        self
    }

    /// Sets [`DetailLevels::cull_distance`].
    #[must_use]
    pub fn with_cull_distance(self, distance: f32) -> Self {
        Self { cull_distance: Some(distance), ..self }
    }
}

/// One of an entity's [`DetailLevels`]. It is passed over until its assets have arrived.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct DetailLevel {
    /// It is drawn from this distance to that of the next level.
    #[data(positive_or_zero)]
    pub distance: f32,
    /// The shape. One with joints or morph targets is posed as the entity's own is.
    pub mesh: Handle<Mesh>,
    /// The surface, if it is not the entity's own.
    pub material: Option<Handle<Material>>,
}

impl DetailLevel {
    /// Takes a handle, or a mesh to make a new handle of.
    pub fn new(distance: f32, mesh: impl Into<Handle<Mesh>>) -> Self {
        Self { distance, mesh: mesh.into(), material: None }
    }

    /// Sets [`DetailLevel::material`].
    #[must_use]
    pub fn with_material(self, material: impl Into<Handle<Material>>) -> Self {
        Self { material: Some(material.into()), ..self }
    }
}
