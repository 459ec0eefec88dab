//! What a character carries from one step to the next.

use leveret_core::prelude::*;

use super::Jump;
use super::ground::Ground;

/// What a [`Character`](crate::Character) stands on, and how it is moving. Each step writes it.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[data(internal)]
pub struct Footing {
    /// Its own velocity in world space, without what a platform gives it. On the ground it is level.
    ///
    /// Write it for a dash, a launch or a second jump: any speed upwards takes it off the ground.
    #[data(read_only)]
    pub velocity: Vec3,
    pub(super) ground: Option<Ground>,
    /// The velocity that its ground gives it, of which it keeps the level part in the air.
    pub(super) drift: Vec3,
    /// Level, and away from the steep slope that it is sliding down. Otherwise zero.
    pub(super) downhill: Vec3,
    /// The seconds for which it can still jump, having lost the ground.
    pub(super) grace: f32,
    /// A jump that waits for the ground, and the seconds that it has waited.
    pub(super) jump: Option<(Jump, f32)>,
    pub(super) load: Load,
    /// Its parent's world transform when it last moved.
    pub(super) frame: Affine3A,
    pub(super) has_just_landed: bool,
    pub(super) awaits_teleport: bool,
    /// These keep a fault from being reported in every step.
    #[data(skip)]
    pub(super) is_refused: bool,
    #[data(skip)]
    pub(super) is_walk_refused: bool,
}

/// How it presses on a dynamic body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Load {
    pub(super) newtons: f32,
    /// How fast the body was rising under its feet.
    pub(super) rise: f32,
}

impl Footing {
    /// Whether it stands on something. On a slope that is too steep it does not.
    pub fn is_grounded(&self) -> bool {
        self.ground.is_some()
    }

    /// The body that it stands on.
    pub fn ground(&self) -> Option<Entity> {
        self.ground.map(|ground| ground.body)
    }

    /// The collider that it stands on.
    pub fn ground_collider(&self) -> Option<Entity> {
        self.ground.map(|ground| ground.collider)
    }

    /// The way that the ground faces, which on stairs is the way that their treads do. In the air it is up.
    pub fn normal(&self) -> Vec3 {
        self.ground.map_or(Vec3::Y, |ground| ground.normal)
    }

    /// Whether it is sliding down a slope that is too steep to stand on.
    pub fn is_sliding(&self) -> bool {
        self.downhill != Vec3::ZERO
    }
}
