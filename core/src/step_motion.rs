//! Drawing what moves in fixed steps at the rate of the display.

use glam::{Affine3A, Quat, Vec3};

use crate::{Component, Time, WorldTransform};

/// How far an entity moved in the latest fixed step. It and what is below it, down to the next entity that has
/// one of these, are drawn part of the way along that move, up to one step behind.
///
/// Physics writes it for bodies. It is no part of the game's state: write it for anything else that moves in
/// `fixed_update`, and read it only to place what is seen, such as a camera.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct StepMotion {
    #[data(skip)]
    turn: Quat,
    #[data(skip)]
    shift: Vec3,
    /// The low bits of [`Time::fixed_steps`].
    #[data(skip)]
    step: u32,
}

impl StepMotion {
    /// A move by `shift` and a turn by `turn` about the entity's origin, both in world space, in the current step.
    #[inline]
    pub fn new(shift: Vec3, turn: Quat, time: &Time) -> Self {
        Self { turn, shift, step: time.fixed_steps() as u32 }
    }

    /// What takes a world transform to where it is drawn now. `mover` is that of the entity that has this.
    #[inline]
    pub fn correction(&self, mover: &WorldTransform, time: &Time) -> Affine3A {
        if self.step != time.fixed_steps() as u32 {
            return Affine3A::IDENTITY;
        }
        let (lag, pivot) = (1.0 - time.step_fraction(), mover.translation());
        let back = Quat::IDENTITY.slerp(self.turn.inverse(), lag);
        Affine3A::from_rotation_translation(back, pivot - back * pivot - self.shift * lag)
    }
}
