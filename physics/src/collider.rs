//! The solid parts of a body.

use leveret_core::prelude::*;

use crate::Hull;
use crate::native::Geometry;
use crate::pose::Pose;
use crate::refusal::{Refusal, SIZES, check_length, check_range, check_size};

/// The form of a [`Collider`], before its entity's scale.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum Shape {
    /// A box, centred on the entity.
    Cuboid {
        /// Its full width, height and depth.
        #[data(default = Vec3::ONE, positive)]
        size: Vec3,
    },
    /// A ball, centred on the entity. It stays round, taking the largest of three unequal scales.
    Sphere {
        /// Half of its width.
        #[data(default = 0.5, positive)]
        radius: f32,
    },
    /// The convex hull of some points.
    Convex(Hull),
}

impl Shape {
    /// The geometry and pose for PhysX, given the pose and scale of its entity in its body's frame.
    pub(crate) fn place(&self, mut pose: Pose, signed_scale: Vec3) -> Result<(Geometry<'_>, Pose), Refusal> {
        let scale = signed_scale.abs();
        let geometry = match self {
            Self::Cuboid { size } => {
                let size = *size * scale;
                check_size("size", size)?;
                Geometry::Cuboid { size }
            }
            Self::Sphere { radius } => {
                let radius = radius * scale.max_element();
                check_range("radius", radius, SIZES)?;
                Geometry::Sphere { radius }
            }
            Self::Convex(hull) => {
                let mesh = hull.cooked(signed_scale.x < 0.0)?;
                check_size("size", hull.size() * scale)?;
                pose.position += pose.rotation * (hull.centre() * signed_scale);
                let scale = scale * hull.size().max_element();
                check_size("size", scale)?;
                Geometry::Convex { mesh, scale }
            }
        };
        check_length("distance from its body", pose.position, *SIZES.end())?;
        Ok((geometry, pose))
    }
}

/// A solid part of the nearest [`Body`](crate::Body) on this entity or above it.
///
/// It has the entity's place and scale in the world, and follows changes to them.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct Collider {
    /// Its form.
    pub shape: Shape,
    /// Kilograms a cubic metre, which give the body its mass. The default is water's 1000.
    #[data(range(1e-3, 1e6))]
    pub density: f32,
    /// Grip, averaged with the other surface's. The default is 0.5.
    #[data(range(0.0, 1e3))]
    pub friction: f32,
    /// Bounce, from the default 0 up to 1, averaged with the other surface's.
    #[data(range(0.0, 1.0))]
    pub restitution: f32,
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
    /// A collider of any shape.
    pub fn new(shape: Shape) -> Self {
        Self { shape, density: 1000.0, friction: 0.5, restitution: 0.0, reports_contacts: true }
    }

    /// A box of this full size.
    pub fn cuboid(size: Vec3) -> Self {
        Self::new(Shape::Cuboid { size })
    }

    /// A ball.
    pub fn sphere(radius: f32) -> Self {
        Self::new(Shape::Sphere { radius })
    }

    /// A convex solid.
    pub fn convex(hull: Hull) -> Self {
        Self::new(Shape::Convex(hull))
    }

    /// Sets [`density`](Self::density).
    #[must_use]
    pub fn with_density(self, density: f32) -> Self {
        Self { density, ..self }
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

    /// Clears [`reports_contacts`](Self::reports_contacts), which makes heaps of debris cheaper.
    #[must_use]
    pub fn quiet(mut self) -> Self {
        self.reports_contacts = false;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_range("density", self.density, 1e-3..=1e6)?;
        check_range("friction", self.friction, 0.0..=1e3)?;
        check_range("restitution", self.restitution, 0.0..=1.0)
    }
}
