//! The events that tell of contacts.

use leveret_core::prelude::*;

/// Two colliders started to touch.
///
/// Each side is told after the step: the collider's entity, then its body's if that is another.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct ContactBegan {
    /// The collider on this side.
    pub collider: Entity,
    /// The collider that it touched.
    pub other: Entity,
    /// The body that `other` is part of.
    pub other_body: Entity,
    /// The middle of the contact, in world space.
    pub point: Vec3,
    /// The direction in which this side is pushed.
    pub normal: Vec3,
    /// Newton-seconds spent in this one step to keep them apart. A slow approach may need none yet.
    pub impulse: f32,
}

/// Two colliders parted, or one of them was despawned, disabled or removed.
///
/// It follows each [`ContactBegan`] once, to those of the same entities that still exist.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct ContactEnded {
    /// The collider on this side.
    pub collider: Entity,
    /// The collider that it was touching, which may be dead.
    pub other: Entity,
    /// The body that `other` was part of, which may be dead.
    pub other_body: Entity,
}
