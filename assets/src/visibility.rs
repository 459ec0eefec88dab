//! What decides which cameras and lights see an entity.

use std::ops::{BitOr, Not};

use leveret_core::prelude::*;

/// A bit for each of the 32 layers that this entity and its descendants are on, unless they have their own. Without
/// any they are on layer 0. A camera sees what shares a layer with its [`Camera::layers`](crate::Camera::layers).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Component)]
pub struct Layers(pub u32);

impl Default for Layers {
    fn default() -> Self {
        Self::only(0)
    }
}

impl Layers {
    /// Every layer.
    pub const ALL: Self = Self(u32::MAX);
    /// No layer, which hides an entity from every camera.
    pub const NONE: Self = Self(0);

    /// One layer, from 0 to 31. Any other number gives none.
    pub const fn only(layer: u32) -> Self {
        Self(1_u32.unbounded_shl(layer))
    }

    /// Whether the two share a layer.
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl BitOr for Layers {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Not for Layers {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

/// Keeps this entity's own [`MeshRenderer`](crate::MeshRenderer) from casting shadows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
pub struct NoShadow;
