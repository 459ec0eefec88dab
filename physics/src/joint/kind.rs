//! What each kind of joint allows. Lengths are metres and angles radians, counted from the joint's zero.

use std::f32::consts::PI;

use leveret_core::prelude::*;

use crate::refusal::{Cause, MAX_FORCE, MAX_SPEED, SIZES, check_range};

/// PhysX wants less than a whole turn each way, and less than half a turn of swing.
const MAX_TWIST: f32 = 6.282;

/// The least and the most of a movement or an angle. A file may write `[min, max]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[data(from([f32; 2]))]
pub struct Limit {
    /// The least.
    pub min: f32,
    /// The most.
    pub max: f32,
}

impl Limit {
    /// From `min` to `max`.
    pub const fn new(min: f32, max: f32) -> Self {
        Self { min, max }
    }
}

impl From<[f32; 2]> for Limit {
    fn from([min, max]: [f32; 2]) -> Self {
        Self { min, max }
    }
}

/// A pull in proportion to how far a joint is from where it should be, with a brake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub struct Spring {
    /// Newtons a metre, or newton-metres a radian.
    #[data(positive_or_zero)]
    pub stiffness: f32,
    /// Newtons for each metre a second, or newton-metres for each radian a second.
    #[data(positive_or_zero)]
    pub damping: f32,
}

impl Spring {
    /// A spring.
    pub const fn new(stiffness: f32, damping: f32) -> Self {
        Self { stiffness, damping }
    }

    fn check(self) -> Result<(), Cause> {
        check_range("stiffness", self.stiffness, 0.0..=MAX_FORCE)?;
        check_range("damping", self.damping, 0.0..=MAX_FORCE)
    }
}

/// What moves a joint along or about one axis.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum Drive {
    /// Keeps up a speed. At a speed of zero it is friction.
    Motor {
        /// Metres or radians a second.
        speed: f32,
        /// The most newtons, or newton-metres, that it has.
        #[data(default = 1000.0, positive_or_zero)]
        max_force: f32,
    },
    /// Springs towards a position or an angle.
    Servo {
        /// Metres or radians.
        target: f32,
        /// How hard it pulls.
        spring: Spring,
        /// The most newtons, or newton-metres, that it has.
        #[data(positive_or_zero)]
        max_force: Option<f32>,
    },
}

impl Drive {
    fn check(self) -> Result<(), Cause> {
        let max_force = match self {
            Self::Motor { speed, max_force } => {
                check_range("motor's speed", speed, -MAX_SPEED..=MAX_SPEED)?;
                max_force
            }
            Self::Servo { target, spring, max_force } => {
                check_range("servo's target", target, -SIZES.end()..=*SIZES.end())?;
                spring.check()?;
                max_force.unwrap_or_default()
            }
        };
        check_range("drive's most force", max_force, 0.0..=MAX_FORCE)
    }
}

/// How far a [`D6`] joint moves along an axis, or twists.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Freedom {
    /// Not at all.
    #[default]
    Locked,
    /// Within limits.
    Limited(Limit),
    /// Without end.
    Free,
}

impl Freedom {
    fn within(limit: Option<Limit>) -> Self {
        limit.map_or(Self::Free, Self::Limited)
    }

    fn check(self, reach: f32) -> Result<(), Cause> {
        let Self::Limited(Limit { min, max }) = self else { return Ok(()) };
        check_range("lower limit", min, -reach..=reach)?;
        check_range("upper limit", max, min..=reach)
    }
}

/// How far a [`D6`] joint's axis tilts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub enum Swing {
    /// Not at all.
    #[default]
    Locked,
    /// By this angle either way.
    Limited(f32),
    /// Without end.
    Free,
}

/// The six freedoms of a joint, all locked by default.
///
/// X is the joint's axis. Y and Z are its entity's, turned the shortest way that brings X there.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct D6 {
    /// Movement along X, Y and Z.
    pub slide: [Freedom; 3],
    /// Turning about X.
    pub twist: Freedom,
    /// Turning about Y and about Z.
    pub swing: [Swing; 2],
    /// What moves it along X, Y and Z.
    pub slide_drives: [Option<Drive>; 3],
    /// What turns it about X.
    pub twist_drive: Option<Drive>,
    /// What swings X towards `swing_target`.
    pub swing_spring: Option<Spring>,
    /// The angles about Y and Z that `swing_spring` pulls towards.
    pub swing_target: Vec2,
}

impl D6 {
    fn check(&self) -> Result<(), Cause> {
        self.slide.iter().try_for_each(|slide| slide.check(*SIZES.end()))?;
        self.twist.check(MAX_TWIST)?;
        for swing in self.swing {
            if let Swing::Limited(angle) = swing {
                check_range("swing limit", angle, 0.001..=MAX_TWIST / 2.0)?;
            }
        }
        self.slide_drives.iter().chain([&self.twist_drive]).flatten().try_for_each(|drive| drive.check())?;
        check_range("swing target", self.swing_target.length(), 0.0..=PI)?;
        self.swing_spring.map_or(Ok(()), Spring::check)
    }
}

/// What a [`Joint`](super::Joint) allows.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum JointKind {
    /// Nothing: a weld.
    Fixed,
    /// Turning about its axis: a hinge or an axle.
    Revolute {
        /// The angles that it stays within.
        limit: Option<Limit>,
        /// What turns it.
        drive: Option<Drive>,
    },
    /// Sliding along its axis: a drawer or a piston.
    Prismatic {
        /// The distances that it stays within.
        limit: Option<Limit>,
        /// What moves it.
        drive: Option<Drive>,
    },
    /// Turning every way: a shoulder.
    Spherical {
        /// How far its axis may tilt.
        cone: Option<f32>,
        /// How far it may turn about its axis.
        twist: Option<Limit>,
        /// What turns it back to its zero.
        spring: Option<Spring>,
    },
    /// Anything that keeps its two ends this far apart: a rope or a rod.
    Distance {
        /// The least distance.
        #[data(positive_or_zero)]
        min: f32,
        /// The most.
        #[data(default = 1.0, positive_or_zero)]
        max: f32,
        /// Makes it elastic beyond those.
        spring: Option<Spring>,
    },
    /// Whatever is chosen for each of six freedoms.
    D6(Box<D6>),
}

/// What PhysX is given. Its D6 joint serves for most kinds, since only that has every drive.
#[derive(Clone, Debug)]
pub(crate) enum Constraint {
    D6(D6),
    Distance { min: f32, max: f32, spring: Option<Spring> },
}

impl JointKind {
    pub(crate) fn constraint(&self) -> Constraint {
        let locked = D6::default();
        Constraint::D6(match *self {
            Self::Fixed => locked,
            Self::Revolute { limit, drive } => D6 { twist: Freedom::within(limit), twist_drive: drive, ..locked },
            Self::Prismatic { limit, drive } => {
                let slide = [Freedom::within(limit), Freedom::Locked, Freedom::Locked];
                D6 { slide, slide_drives: [drive, None, None], ..locked }
            }
            Self::Spherical { cone, twist, spring } => D6 {
                twist: Freedom::within(twist),
                swing: [cone.map_or(Swing::Free, Swing::Limited); 2],
                twist_drive: spring.map(|spring| Drive::Servo { target: 0.0, spring, max_force: None }),
                swing_spring: spring,
                ..locked
            },
            Self::Distance { min, max, spring } => return Constraint::Distance { min, max, spring },
            Self::D6(ref freedoms) => D6::clone(freedoms),
        })
    }

    pub(super) fn check(&self) -> Result<(), Cause> {
        match self.constraint() {
            Constraint::D6(freedoms) => freedoms.check(),
            Constraint::Distance { min, max, spring } => {
                check_range("least distance", min, 0.0..=*SIZES.end())?;
                check_range("most distance", max, min..=*SIZES.end())?;
                spring.map_or(Ok(()), Spring::check)
            }
        }
    }
}
