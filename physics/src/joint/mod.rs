//! Joints between bodies.

mod kind;

use std::convert::Infallible;

pub(crate) use kind::Constraint;
pub use kind::{D6, Drive, Freedom, JointKind, Limit, Spring, Swing};
use leveret_core::native::{Initialising, Native};
use leveret_core::prelude::*;

use crate::pose::Pose;
use crate::refusal::{Cause, MAX_DISTANCE, MAX_FORCE, SIZES, check_length, check_range};
use crate::{Body, Space};

/// What a [`Joint`] holds its body to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum JoinedTo {
    /// The nearest body above its own.
    #[default]
    Ancestor,
    /// The nearest body on this entity or above it.
    Body(Entity),
    /// The world itself.
    World,
}

/// Holds the nearest [`Body`] on this entity or above it to another body, or to the world.
///
/// It is at the entity's place, so a body with several joints has a child for each. How the two bodies stand
/// when they are first joined is the joint's zero, which its limits and drives count from.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform))]
#[data(button("Mend", Self::mend, while_playing))]
#[non_exhaustive]
pub struct Joint {
    /// What it allows.
    pub kind: JointKind,
    /// What it holds its body to.
    pub to: JoinedTo,
    /// Where it is, in its entity's space.
    pub anchor: Vec3,
    /// What it turns about or slides along, in its entity's space.
    pub axis: Vec3,
    /// Where its far end is, in the space of what it is joined to. Without this both ends start in one place,
    /// except that a distance joint ends at the origin of the other body.
    pub far_anchor: Option<Vec3>,
    /// The newtons that break it.
    #[data(positive)]
    pub break_force: Option<f32>,
    /// The newton-metres that break it.
    #[data(positive)]
    pub break_torque: Option<f32>,
    /// Whether the two bodies collide with each other.
    pub collides: bool,
    /// Whether it has broken, and so holds nothing. Clearing it pulls the bodies back to where they were joined.
    pub broken: bool,
    #[data(internal)]
    pub(crate) zero: Option<Zero>,
    #[data(native = Self::create)]
    native: Native<()>,
}

/// How two bodies stood when they were joined. It is saved, since they will have moved.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
pub(crate) struct Zero {
    pub(crate) body: Entity,
    /// `None` is the world.
    pub(crate) other: Option<Entity>,
    /// The joint, relative to `body`.
    pub(crate) near: Pose,
    /// The joint, relative to `other`.
    pub(crate) far: Pose,
}

impl Default for Joint {
    fn default() -> Self {
        Self::fixed()
    }
}

impl Joint {
    /// A joint of any kind to the nearest body above its own, at its entity's origin and along its X axis.
    pub const fn new(kind: JointKind) -> Self {
        Self {
            kind,
            to: JoinedTo::Ancestor,
            anchor: Vec3::ZERO,
            axis: Vec3::X,
            far_anchor: None,
            break_force: None,
            break_torque: None,
            collides: false,
            broken: false,
            zero: None,
            native: Native::PENDING,
        }
    }

    /// A weld.
    pub const fn fixed() -> Self {
        Self::new(JointKind::Fixed)
    }

    /// A hinge about an axis.
    pub const fn revolute(axis: Vec3) -> Self {
        Self::new(JointKind::Revolute { limit: None, drive: None }).along(axis)
    }

    /// A slider along an axis.
    pub const fn prismatic(axis: Vec3) -> Self {
        Self::new(JointKind::Prismatic { limit: None, drive: None }).along(axis)
    }

    /// A ball in a socket.
    pub const fn spherical() -> Self {
        Self::new(JointKind::Spherical { cone: None, twist: None, spring: None })
    }

    /// A rope or, if `min` is `max`, a rod.
    pub const fn distance(min: f32, max: f32) -> Self {
        Self::new(JointKind::Distance { min, max, spring: None })
    }

    /// A joint with each of its six freedoms chosen.
    pub fn d6(freedoms: D6) -> Self {
        Self::new(JointKind::D6(Box::new(freedoms)))
    }

    /// Joins it to the nearest body on `entity` or above it.
    #[must_use]
    pub const fn to(mut self, entity: Entity) -> Self {
        self.to = JoinedTo::Body(entity);
        self
    }

    /// Joins it to the world.
    #[must_use]
    pub const fn to_world(mut self) -> Self {
        self.to = JoinedTo::World;
        self
    }

    /// Sets [`anchor`](Self::anchor).
    #[must_use]
    pub const fn at(mut self, anchor: Vec3) -> Self {
        self.anchor = anchor;
        self
    }

    /// Sets [`axis`](Self::axis).
    #[must_use]
    pub const fn along(mut self, axis: Vec3) -> Self {
        self.axis = axis;
        self
    }

    /// Sets [`far_anchor`](Self::far_anchor).
    #[must_use]
    pub const fn with_far_anchor(mut self, anchor: Vec3) -> Self {
        self.far_anchor = Some(anchor);
        self
    }

    /// Sets [`break_force`](Self::break_force).
    #[must_use]
    pub const fn with_break_force(mut self, newtons: f32) -> Self {
        self.break_force = Some(newtons);
        self
    }

    /// Sets [`break_torque`](Self::break_torque).
    #[must_use]
    pub const fn with_break_torque(mut self, newton_metres: f32) -> Self {
        self.break_torque = Some(newton_metres);
        self
    }

    /// Sets [`collides`](Self::collides).
    #[must_use]
    pub const fn colliding(mut self) -> Self {
        self.collides = true;
        self
    }

    /// Its body, and the body that it is joined to, as far as there are any.
    pub(crate) fn bodies(&self, world: &World, entity: Entity) -> [Option<Entity>; 2] {
        let body = world.provider::<Body, FromSelfOrParents>(entity);
        let other = match self.to {
            JoinedTo::Ancestor => body.and_then(|body| world.provider::<Body, FromParents>(body)),
            JoinedTo::Body(other) => world.provider::<Body, FromSelfOrParents>(other),
            JoinedTo::World => None,
        };
        [body, other]
    }

    fn mend(&mut self) {
        self.broken = false;
    }

    fn create(cx: &mut Initialising<Self>) -> Result<(), Infallible> {
        let entity = cx.entity();
        for body in cx.component().bodies(cx, entity).into_iter().flatten() {
            // The joint waits for a body that is not ready.
            _ = cx.initialise::<Body>(body);
        }
        Space::edit(cx, |simulation, world| simulation.initialise_joint(world, entity));
        Ok(())
    }

    /// Takes the values of `other`, and stays the same native object.
    pub(crate) fn copy_from(&mut self, other: &Self) {
        *self = Self { native: std::mem::take(&mut self.native), ..other.clone() };
    }

    pub(crate) fn check(&self) -> Result<(), Cause> {
        check_length("anchor's distance", self.anchor, *SIZES.end())?;
        check_length("far anchor's distance", self.far_anchor.unwrap_or_default(), MAX_DISTANCE)?;
        check_range("axis's length", self.axis.length(), 1e-6..=1e6)?;
        check_range("break force", self.break_force.unwrap_or(1.0), 1e-6..=MAX_FORCE)?;
        check_range("break torque", self.break_torque.unwrap_or(1.0), 1e-6..=MAX_FORCE)?;
        self.kind.check()
    }
}

/// A [`Joint`] broke. Its entity is told after the step, and then its body's if that is another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct JointBroke {
    /// The entity that has the joint.
    pub joint: Entity,
    /// The body that it was joined to, unless that was the world.
    pub other_body: Option<Entity>,
}

impl leveret_core::Encounter for JointBroke {
    fn other(&self) -> Option<Entity> {
        self.other_body
    }
}
