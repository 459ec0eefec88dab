//! Drawing what moves in fixed steps at the rate of the display.

use glam::{Affine3A, Quat, Vec3};

use crate::{Component, Entity, FromSelfOrParents, Time, World, WorldTransform};

/// How far an entity moved in the latest fixed step. It and what is below it, down to the next entity that has
/// one of these, are drawn part of the way along that move, up to one step behind.
///
/// Physics writes it for bodies. It is no part of the game's state: write it for anything else that moves in
/// `fixed_update`, and read it only to place what is seen, such as a camera.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[data(internal)]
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

impl World {
    /// Where an entity is drawn now: its [`WorldTransform`], corrected by the nearest [`StepMotion`] on or above it.
    /// This walks up the tree.
    pub fn drawn_transform(&self, entity: Entity) -> Option<WorldTransform> {
        let transform = *self.get::<WorldTransform>(entity)?;
        let correction = self
            .provider::<StepMotion, FromSelfOrParents>(entity)
            .and_then(|mover| Some(self.get::<StepMotion>(mover)?.correction(self.get(mover)?, self.time())));
        Some(correction.map_or(transform, |correction| WorldTransform::new(correction * transform.affine())))
    }
}

#[cfg(all(test, not(loom)))]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::Game;

    const STEP: Duration = Duration::from_millis(20);

    fn stepped_game() -> Game {
        let mut game = Game::new();
        game.world_mut().time_mut().set_fixed_step(STEP);
        game.frame(STEP).unwrap();
        game
    }

    #[test]
    fn a_mover_goes_evenly_from_its_last_pose_to_its_present_one_and_then_stays() {
        let (start, shift) = (Vec3::new(5.0, -2.0, 1.0), Vec3::new(4.0, 8.0, 0.0));
        let pose = |part: f32| {
            let rotation = Quat::from_rotation_y(2.0 * part) * Quat::from_rotation_x(0.7);
            Affine3A::from_scale_rotation_translation(Vec3::new(1.0, 2.0, 3.0), rotation, start + shift * part)
        };
        // Both of these stand for the same turn.
        for turn in [Quat::from_rotation_y(2.0), -Quat::from_rotation_y(2.0)] {
            let mut game = stepped_game();
            let motion = StepMotion::new(shift, turn, game.world().time());
            for part in [0.0, 0.25, 0.5, 0.75, 1.0, 1.0] {
                let drawn = motion.correction(&WorldTransform::new(pose(1.0)), game.world().time()) * pose(1.0);
                assert!(drawn.abs_diff_eq(pose(part), 1e-4), "{part}: {drawn}");
                game.frame(STEP / 4).unwrap();
            }
        }
    }

    #[test]
    fn an_entity_is_drawn_by_the_nearest_motion_on_or_above_it() {
        let mut game = stepped_game();
        game.frame(STEP / 2).unwrap();
        let world = game.world_mut();
        let at = |x| WorldTransform::new(Affine3A::from_translation(Vec3::X * x));
        let [fast, slow] = [8.0, 2.0].map(|x| StepMotion::new(Vec3::X * x, Quat::IDENTITY, world.time()));
        let ground = world.spawn(at(0.0));
        let ship = world.spawn_child(ground, (at(10.0), fast)).unwrap();
        let group = world.spawn_child(ship, ()).unwrap();
        let seat = world.spawn_child(group, at(20.0)).unwrap();
        let cargo = world.spawn_child(seat, (at(30.0), slow)).unwrap();
        let drawn = [ground, ship, group, seat, cargo].map(|entity| world.drawn_transform(entity));
        assert_eq!(drawn, [Some(at(0.0)), Some(at(6.0)), None, Some(at(16.0)), Some(at(29.0))]);
    }
}
