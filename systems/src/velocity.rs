//! The component through which physics tells sound, and games, how things move.

use leveret_core::prelude::*;

/// How a body is moving, in world space. Physics gives every body one, and each step writes it.
///
/// Spawn a dynamic body with it, or write it at any time. Below a body, read it `FromSelfOrParents`. On an entity that is
/// no body it moves nothing, but sounds there are heard as moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
pub struct Velocity {
    /// Metres a second, at the centre of mass.
    pub linear: Vec3,
    /// The axis of spin, scaled by radians a second.
    pub angular: Vec3,
}

impl Velocity {
    /// At rest.
    pub const ZERO: Self = Self::linear(Vec3::ZERO);

    /// Moving without spin.
    pub const fn linear(linear: Vec3) -> Self {
        let angular = Vec3::ZERO;
        Self { linear, angular }
    }

    /// That of the point of the body that is `offset` from its centre of mass, in world space.
    pub fn at(&self, offset: Vec3) -> Vec3 {
        self.linear + self.angular.cross(offset)
    }
}
