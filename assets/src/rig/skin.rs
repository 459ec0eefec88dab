//! What tells a renderer how an entity's mesh is posed.

use leveret_core::math::Affine3A;
use leveret_core::prelude::*;
use leveret_core::reflect::DataError;

use crate::{Asset, Handle, LoadError, Loading, gltf};

/// Where a skeleton's joints were when a mesh was bound to them.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct Skin {
    /// For each joint, from the unposed mesh's space to its own.
    pub inverse_bind_matrices: Vec<Affine3A>,
}

impl Skin {
    /// A skin with a joint for each matrix.
    pub fn new(inverse_bind_matrices: Vec<Affine3A>) -> Self {
        Self { inverse_bind_matrices }
    }
}

impl Asset for Skin {
    type Content = Self;

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        gltf::loaders::skin(cx)
    }

    fn to_content(&self) -> Option<Self> {
        Some(self.clone())
    }

    fn from_content(content: Self) -> Result<Self, DataError> {
        Ok(content)
    }
}

/// Bends the mesh of this entity's [`MeshRenderer`](crate::MeshRenderer) with other entities.
///
/// A vertex that follows joint `i` is placed by the world transform of `joints[i]` times the skin's matrix `i`. This
/// entity's own transform plays no part.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(tracked)]
#[non_exhaustive]
pub struct Skinned {
    /// The pose in which the mesh was bound.
    pub skin: Handle<Skin>,
    /// An entity for each of the skin's matrices.
    pub joints: Vec<Entity>,
}

impl Skinned {
    /// Takes a handle, or a skin to make a new handle of.
    pub fn new(skin: impl Into<Handle<Skin>>, joints: Vec<Entity>) -> Self {
        Self { skin: skin.into(), joints }
    }
}

/// How much of each morph target shows in the mesh of this entity's [`MeshRenderer`](crate::MeshRenderer). Those
/// left out are 0.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[component(tracked)]
pub struct MorphWeights(pub Vec<f32>);

/// Has the `Animations` module keep this entity's [`MorphWeights`] equal to those of the nearest ancestor that has
/// some. The parts of a mesh of several primitives have it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
#[component(requires(MorphWeights))]
pub struct InheritsMorphWeights;
