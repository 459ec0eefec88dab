//! How bodies move, and the events that move them. Each event acts on the body it is sent to, in the next step.

use leveret_core::prelude::*;
use leveret_systems::Velocity;

use crate::refusal::{Cause, MAX_DISTANCE, MAX_SPEED, check_length, check_rotation};

pub(crate) fn check_velocity(velocity: Velocity) -> Result<(), Cause> {
    check_length("speed", velocity.linear, MAX_SPEED)?;
    check_length("spin", velocity.angular, MAX_SPEED)
}

/// The acceleration of every dynamic body. The default is the Earth's, down the Y axis.
#[derive(Clone, Copy, Debug, PartialEq, Resource)]
pub struct Gravity(pub Vec3);

impl Default for Gravity {
    fn default() -> Self {
        Self(Vec3::new(0.0, -9.81, 0.0))
    }
}

macro_rules! pushes {
    ($($(#[$doc:meta])* $name:ident in $linear:literal and $angular:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Event)]
        #[non_exhaustive]
        pub struct $name {
            #[doc = $linear]
            pub linear: Vec3,
            #[doc = $angular]
            pub angular: Vec3,
            /// Where `linear` acts, in world space. Without this it is the centre of mass.
            pub point: Option<Vec3>,
            /// Whether it passes over a sleeping body, and lets one that is at rest fall asleep.
            pub gentle: bool,
        }

        impl $name {
            /// A push through the centre of mass.
            pub const fn linear(linear: Vec3) -> Self {
                Self { linear, angular: Vec3::ZERO, point: None, gentle: false }
            }

            /// A twist about an axis.
            pub const fn angular(angular: Vec3) -> Self {
                Self { angular, ..Self::linear(Vec3::ZERO) }
            }

            /// Sets [`point`](Self::point).
            #[must_use]
            pub const fn at(self, point: Vec3) -> Self {
                Self { point: Some(point), ..self }
            }

            /// Sets [`gentle`](Self::gentle).
            #[must_use]
            pub const fn gently(self) -> Self {
                Self { gentle: true, ..self }
            }
        }
    )*};
}
pushes! {
    /// An event that pushes a dynamic body for the length of the next step. Send it in each `fixed_update`.
    Force in "Newtons, in world space." and "Newton-metres about an axis in world space.";
    /// An event that changes a dynamic body's momentum at once.
    Impulse in "Newton-seconds, in world space." and "Newton-metre-seconds about an axis in world space.";
}

/// An event that puts a body, with all that is below it, somewhere else as the next step starts.
///
/// It hits nothing on the way and is not drawn between the two places, even if it is kinematic.
#[derive(Clone, Copy, Debug, Default, PartialEq, Event)]
#[non_exhaustive]
pub struct Teleport {
    /// Where to, in world space.
    pub position: Vec3,
    /// Its new rotation in the world, if it is to turn.
    pub rotation: Option<Quat>,
    /// Whether it goes on moving. Otherwise it stops, as do the bodies below it.
    pub keeps_velocity: bool,
}

impl Teleport {
    pub(crate) fn check(&self) -> Result<Quat, Cause> {
        check_length("distance from the origin", self.position, MAX_DISTANCE)?;
        check_rotation(self.rotation.unwrap_or_default())
    }

    /// To a stop at a place in the world.
    pub const fn to(position: Vec3) -> Self {
        Self { position, rotation: None, keeps_velocity: false }
    }

    /// Sets [`rotation`](Self::rotation).
    #[must_use]
    pub const fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation: Some(rotation), ..self }
    }

    /// Sets [`keeps_velocity`](Self::keeps_velocity).
    #[must_use]
    pub const fn keeping_velocity(self) -> Self {
        Self { keeps_velocity: true, ..self }
    }
}

/// An event that wakes a sleeping body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
pub struct Wake;

/// An event that stops a dynamic body where it is, even in mid-air, until something disturbs it.
///
/// It counts as asleep from the step after, unless it touches or is joined to a body that is awake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Event)]
pub struct Sleep;
