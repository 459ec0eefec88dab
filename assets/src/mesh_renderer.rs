//! What puts a mesh in the picture.

use std::sync::LazyLock;

use leveret_core::math::Vec3;
use leveret_core::prelude::*;

use crate::{Color, Handle, Material, Mesh, ShaderParameter};

/// Draws a mesh where its entity is. Entities that share both handles are drawn together.
#[derive(Clone, Debug, Component)]
#[component(requires(Transform), tracked)]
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

    /// Gives this entity a copy of its material with one of [`Material::parameters`] changed, unless it has that value
    /// already or the material has not arrived. It can be done in every frame.
    pub fn set_parameter(&mut self, name: &str, value: impl Into<ShaderParameter>) {
        let value = value.into();
        if let Some(material) = self.material.get().filter(|material| material.parameters.get(name) != Some(&value)) {
            self.material = Material::clone(&material).with_parameter(name, value).into();
        }
    }
}

/// Multiplies the base colour of this entity's own [`MeshRenderer`], at no cost in draw calls.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[component(tracked)]
pub struct Tint(pub Color);
