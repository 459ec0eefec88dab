//! Bodies, and what moves them.

use leveret_core::prelude::*;

use crate::refusal::{MAX_SPEED, Refusal, check_length, check_range};

/// What moves a [`Body`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
pub enum BodyKind {
    /// Nothing: floors and walls.
    Static,
    /// The simulation, which writes its [`Transform`] and [`Velocity`].
    Dynamic,
    /// The game. It follows its world transform and pushes dynamic bodies out of its way.
    /// Move it in `fixed_update`, so that it travels evenly.
    Kinematic,
}

/// A rigid body, made of the [`Collider`](crate::Collider)s on this entity and below it.
///
/// Changing the transform of a static or dynamic body, or of an ancestor, teleports it.
#[derive(Clone, Copy, Debug, PartialEq, Component)]
#[component(requires(Transform, Velocity))]
#[non_exhaustive]
pub struct Body {
    /// What moves it.
    pub kind: BodyKind,
    /// How fast it loses speed, per second.
    #[data(range(0.0, 1e6))]
    pub linear_damping: f32,
    /// How fast it loses spin, per second.
    #[data(range(0.0, 1e6))]
    pub angular_damping: f32,
}

impl Default for Body {
    fn default() -> Self {
        Self::DYNAMIC
    }
}

impl Body {
    /// A body that stays where it is put.
    pub const STATIC: Self = Self::new(BodyKind::Static);
    /// A body that falls and collides.
    pub const DYNAMIC: Self = Self::new(BodyKind::Dynamic);
    /// A body that the game moves.
    pub const KINEMATIC: Self = Self::new(BodyKind::Kinematic);

    const fn new(kind: BodyKind) -> Self {
        Self { kind, linear_damping: 0.0, angular_damping: 0.05 }
    }

    /// Sets how fast it loses speed and spin.
    #[must_use]
    pub const fn with_damping(mut self, linear: f32, angular: f32) -> Self {
        self.linear_damping = linear;
        self.angular_damping = angular;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_range("linear damping", self.linear_damping, 0.0..=1e6)?;
        check_range("angular damping", self.angular_damping, 0.0..=1e6)
    }
}

/// How a dynamic [`Body`] is moving, in world space. Every body has one; other kinds ignore it.
///
/// Spawn a body with it, or write it at any time. Each step writes it back.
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

    pub(crate) fn check(&self) -> Result<(), Refusal> {
        check_length("speed", self.linear, MAX_SPEED)?;
        check_length("spin", self.angular, MAX_SPEED)
    }
}

/// An event that pushes the dynamic [`Body`] it is sent to, in the next step.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct Impulse {
    /// Newton-seconds in world space, through the centre of mass.
    pub linear: Vec3,
}

impl Impulse {
    /// A push through the centre of mass.
    pub const fn linear(linear: Vec3) -> Self {
        Self { linear }
    }
}

/// The acceleration of every dynamic body. The default is the Earth's, down the Y axis.
#[derive(Clone, Copy, Debug, PartialEq, Resource)]
pub struct Gravity(pub Vec3);

impl Default for Gravity {
    fn default() -> Self {
        Self(Vec3::new(0.0, -9.81, 0.0))
    }
}
