//! The solid parts of a body, and its triggers.

use leveret_assets::{Handle, HeightMap, Mesh};
use leveret_core::prelude::*;

use crate::refusal::{Cause, Refusal, check_range};
use crate::{Hull, Layer, Mask, Shape};

/// How the friction, or the bounce, of two surfaces becomes one. Where they differ, the later in this list wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Data)]
pub enum Combine {
    /// Halfway between the two.
    #[default]
    Average,
    /// The lesser.
    Min,
    /// Their product.
    Multiply,
    /// The greater.
    Max,
}

/// A part of the nearest [`Body`](crate::Body) on this entity or above it.
///
/// It has the entity's place and scale in the world, and follows changes to them.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct Collider {
    /// Its form.
    #[data(set = Self::set_shape)]
    pub shape: Shape,
    /// Where its shape is centred, in the entity's space.
    pub offset: Vec3,
    /// Kilograms a cubic metre. If any collider of a body has one, the others count as water's 1000.
    #[data(range(1e-3, 1e6))]
    pub density: Option<f32>,
    /// Grip while it slides.
    #[data(range(0.0, 1e3))]
    pub friction: f32,
    /// Grip before it starts to slide, if that is greater.
    #[data(range(0.0, 1e3))]
    pub static_friction: Option<f32>,
    /// How its friction and another's become one.
    pub friction_combine: Combine,
    /// Bounce, from 0 to 1.
    #[data(range(0.0, 1.0))]
    pub restitution: f32,
    /// How its restitution and another's become one.
    pub restitution_combine: Combine,
    /// The layer that it is on.
    pub layer: Layer,
    /// The layers that it meets. Two colliders meet only if each is in the other's mask.
    pub mask: Mask,
    /// Whether it only notices what is inside it, and is not solid.
    pub trigger: bool,
    /// Whether its contacts become events. Those of a pair do if either collider says so.
    pub reports_contacts: bool,
}

/// A box of a metre each way.
impl Default for Collider {
    fn default() -> Self {
        Self::cuboid(Vec3::ONE)
    }
}

impl Collider {
    /// A collider of any shape, with a friction of 0.5 and no bounce.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            offset: Vec3::ZERO,
            density: None,
            friction: 0.5,
            static_friction: None,
            friction_combine: Combine::Average,
            restitution: 0.0,
            restitution_combine: Combine::Average,
            layer: Layer::DEFAULT,
            mask: Mask::All,
            trigger: false,
            reports_contacts: true,
        }
    }

    /// A box of this full size.
    pub fn cuboid(size: Vec3) -> Self {
        Self::new(Shape::Cuboid { size })
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self::new(Shape::Sphere { radius })
    }

    /// An upright capsule of this full height.
    pub fn capsule(radius: f32, height: f32) -> Self {
        Self::new(Shape::Capsule { radius, height })
    }

    /// An upright cylinder of this full height.
    pub fn cylinder(radius: f32, height: f32) -> Self {
        Self::new(Shape::Cylinder { radius, height })
    }

    /// A convex solid.
    pub fn convex(hull: Hull) -> Self {
        Self::new(Shape::Convex(hull))
    }

    /// The convex hull of a mesh.
    pub fn mesh_hull(mesh: impl Into<Handle<Mesh>>) -> Self {
        Self::new(Shape::MeshHull(mesh.into()))
    }

    /// Endless ground.
    pub fn plane() -> Self {
        Self::new(Shape::Plane)
    }

    /// The triangles of a mesh.
    pub fn mesh(mesh: impl Into<Handle<Mesh>>) -> Self {
        Self::new(Shape::Mesh(mesh.into()))
    }

    /// Terrain with the triangles of [`HeightMap::mesh`] at this size.
    pub fn height_field(map: impl Into<Handle<HeightMap>>, size: Vec3) -> Self {
        Self::new(Shape::HeightField { map: map.into(), size })
    }

    /// Sets [`offset`](Self::offset).
    #[must_use]
    pub fn with_offset(self, offset: Vec3) -> Self {
        Self { offset, ..self }
    }

    /// Sets [`density`](Self::density).
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density: Some(density), ..self }
    }

    /// Sets [`friction`](Self::friction).
    #[must_use]
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets [`restitution`](Self::restitution).
    #[must_use]
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self { restitution, ..self }
    }

    /// Sets how its friction, and its restitution, combine with another's.
    #[must_use]
    pub fn with_combine(self, friction: Combine, restitution: Combine) -> Self {
        Self { friction_combine: friction, restitution_combine: restitution, ..self }
    }

    /// Sets [`layer`](Self::layer).
    #[must_use]
    pub fn with_layer(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }

    /// Sets [`mask`](Self::mask).
    #[must_use]
    pub fn with_mask(self, mask: Mask) -> Self {
        Self { mask, ..self }
    }

    /// Makes it a [`trigger`](Self::trigger).
    #[must_use]
    pub fn into_trigger(self) -> Self {
        Self { trigger: true, ..self }
    }

    /// Clears [`reports_contacts`](Self::reports_contacts), which makes heaps of debris cheaper.
    #[must_use]
    pub fn quiet(self) -> Self {
        Self { reports_contacts: false, ..self }
    }

    /// Lets an inspector or a reload say at once what is wrong.
    fn set_shape(&mut self, shape: Shape) -> Result<(), Refusal> {
        shape.check()?;
        self.shape = shape;
        Ok(())
    }

    pub(crate) fn check(&self) -> Result<(), Cause> {
        check_range("density", self.density.unwrap_or(1.0), 1e-3..=1e6)?;
        check_range("friction", self.friction, 0.0..=1e3)?;
        check_range("static friction", self.static_friction.unwrap_or_default(), 0.0..=1e3)?;
        check_range("restitution", self.restitution, 0.0..=1.0)?;
        if self.trigger { self.shape.check_volume("a trigger") } else { Ok(()) }
    }
}
