//! Ray casts, sweeps and overlaps.

use leveret_core::Encounter;
use leveret_core::prelude::*;

use crate::{Mask, Shape};

/// A question about what is where: a ray, a moving shape, or a shape that stands still.
///
/// Ask [`Space`](crate::Space) for the answer at once. Or send it as an event: after the next step all of those
/// are worked out together on every core, and each entity that was sent one gets its [`Answer`]s.
#[derive(Clone, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct Probe {
    /// What is moved or placed. Without one it is a ray, or a point.
    pub shape: Option<Shape>,
    /// Where it starts, in world space.
    pub origin: Vec3,
    /// How its shape is turned.
    pub rotation: Quat,
    /// The way that it goes. Its length does not matter.
    pub direction: Vec3,
    /// How far it goes, which may be infinite. With zero it finds what it overlaps.
    pub distance: f32,
    /// The layers that it finds.
    pub mask: Mask,
    /// A collider, or a whole body, that it passes through.
    pub ignored: Option<Entity>,
    /// Whether it finds triggers too.
    pub finds_triggers: bool,
    /// Whether it finds dynamic bodies.
    pub finds_dynamic: bool,
    /// Whether it finds kinematic bodies, such as characters.
    pub finds_kinematic: bool,
    /// As an event, whether it is answered with every hit or only the first.
    pub piercing: bool,
    /// Any number, which its answers carry.
    pub tag: u64,
}

impl Probe {
    /// A ray.
    pub const fn ray(origin: Vec3, direction: Vec3, distance: f32) -> Self {
        Self {
            shape: None,
            origin,
            rotation: Quat::IDENTITY,
            direction,
            distance,
            mask: Mask::All,
            ignored: None,
            finds_triggers: false,
            finds_dynamic: true,
            finds_kinematic: true,
            piercing: false,
            tag: 0,
        }
    }

    /// A convex shape that moves in a straight line.
    pub fn sweep(shape: Shape, origin: Vec3, direction: Vec3, distance: f32) -> Self {
        Self { shape: Some(shape), ..Self::ray(origin, direction, distance) }
    }

    /// A convex shape that stands still. As an event it is answered with all that it overlaps.
    pub fn overlap(shape: Shape, at: Vec3) -> Self {
        Self::sweep(shape, at, Vec3::ZERO, 0.0).piercing()
    }

    /// Sets [`rotation`](Self::rotation).
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// Sets [`mask`](Self::mask).
    #[must_use]
    pub fn with_mask(self, mask: Mask) -> Self {
        Self { mask, ..self }
    }

    /// Sets [`tag`](Self::tag).
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }

    /// Sets [`ignored`](Self::ignored).
    #[must_use]
    pub fn ignoring(self, entity: Entity) -> Self {
        Self { ignored: Some(entity), ..self }
    }

    /// Sets [`finds_triggers`](Self::finds_triggers).
    #[must_use]
    pub fn with_triggers(self) -> Self {
        Self { finds_triggers: true, ..self }
    }

    /// Clears [`finds_dynamic`](Self::finds_dynamic).
    #[must_use]
    pub fn without_dynamic(self) -> Self {
        Self { finds_dynamic: false, ..self }
    }

    /// Clears [`finds_dynamic`](Self::finds_dynamic) and [`finds_kinematic`](Self::finds_kinematic).
    #[must_use]
    pub fn only_static(self) -> Self {
        Self { finds_dynamic: false, finds_kinematic: false, ..self }
    }

    /// Sets [`piercing`](Self::piercing).
    #[must_use]
    pub fn piercing(self) -> Self {
        Self { piercing: true, ..self }
    }
}

/// What a [`Probe`] found.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Hit {
    /// The collider.
    pub collider: Entity,
    /// The body that it is part of.
    pub body: Entity,
    /// Where they meet, in world space. If the probe starts inside, it is the probe's origin.
    pub point: Vec3,
    /// Away from the collider's surface. Where the probe's shape starts inside it, the shortest way out.
    pub normal: Vec3,
    /// How far the probe went. Zero if it starts inside. A box, cylinder or hull may stop up to 5 mm short.
    pub distance: f32,
    /// How far along `normal` the probe's shape must move to get out, if it starts inside.
    pub depth: f32,
}

/// The answer to a [`Probe`] that was sent as an event: one for each hit, nearest first, or one with none.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct Answer {
    /// The probe's [`tag`](Probe::tag).
    pub tag: u64,
    /// What it found. A handler's `Other` inputs are read from its collider.
    pub hit: Option<Hit>,
}

impl Encounter for Answer {
    fn other(&self) -> Option<Entity> {
        self.hit.map(|hit| hit.collider)
    }
}
