//! What characters are told, and what they tell. All that they tell goes to their own entity.

use leveret_core::Encounter;
use leveret_core::prelude::*;

use super::MAX_SPEED;
use crate::refusal::{Cause, check_range};

/// An event that makes a [`Character`](crate::Character) jump, if it is on the ground, just was, or is about to be.
#[derive(Clone, Copy, Debug, Default, PartialEq, Event)]
#[non_exhaustive]
pub struct Jump {
    /// Metres a second, upwards.
    pub speed: f32,
    /// The metres that it is to rise, if that takes more than `speed`.
    pub height: f32,
}

impl Jump {
    /// A jump that starts at this many metres a second.
    pub const fn new(speed: f32) -> Self {
        Self { speed, height: 0.0 }
    }

    /// A jump that lifts the feet by this many metres, whatever the gravity.
    pub const fn to_height(height: f32) -> Self {
        Self { speed: 0.0, height }
    }

    pub(super) fn speed_under(self, gravity: f32) -> f32 {
        self.speed.max((2.0 * gravity * self.height).sqrt())
    }

    pub(super) fn check(self) -> Result<(), Cause> {
        check_range("speed", self.speed, 0.0..=MAX_SPEED)?;
        check_range("height", self.height, 0.0..=1e4)
    }
}

/// A character left the ground because of a [`Jump`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct Jumped;

/// A character came to stand on something.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct Landed {
    /// The collider that it stands on, which a handler's `Other` inputs are read from.
    pub other: Entity,
    /// The body that `other` is part of.
    pub other_body: Entity,
    /// How fast they met, in metres a second.
    pub speed: f32,
}

impl Encounter for Landed {
    fn other(&self) -> Option<Entity> {
        Some(self.other)
    }
}

/// A character ran into something that it cannot walk on. It comes once for each collider in each step that it does.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct Bumped {
    /// The collider in its way, which a handler's `Other` inputs are read from.
    pub other: Entity,
    /// The body that `other` is part of.
    pub other_body: Entity,
    /// Where they met, in world space.
    pub point: Vec3,
    /// Away from the other's surface.
    pub normal: Vec3,
    /// How fast they met, in metres a second.
    pub speed: f32,
}

impl Encounter for Bumped {
    fn other(&self) -> Option<Entity> {
        Some(self.other)
    }
}
