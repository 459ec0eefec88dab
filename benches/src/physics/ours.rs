//! The piles in an ordinary game, run by `Game::frame` with default settings.

use std::sync::MutexGuard;

use leveret_core::prelude::*;
use leveret_physics::{Body, Collider, Physics};

use super::piles::{BOX_SIZE, GROUND_CENTRE, GROUND_SIZE, Piles};
use super::{Simulation, sole_use_of_physx};

pub struct Ours {
    game: Game,
    boxes: Vec<Entity>,
    /// Last, so that it outlasts the game.
    _physx: MutexGuard<'static, ()>,
}

impl Ours {
    pub fn new(piles: Piles, threads: usize) -> Self {
        let _physx = sole_use_of_physx();
        let mut game = Game::with_settings(Settings::default().with_threads(threads));
        let world = game.add_module(Physics).world_mut();
        let mut spawn = |body: Body, size, (translation, rotation)| {
            world.spawn((body, Collider::cuboid(size), Transform { translation, rotation, scale: Vec3::ONE }))
        };
        spawn(Body::STATIC, GROUND_SIZE, (GROUND_CENTRE, Quat::IDENTITY));
        let boxes = piles.poses().map(|pose| spawn(Body::DYNAMIC, BOX_SIZE, pose)).collect();
        game.settle().expect("no system fails");
        Self { game, boxes, _physx }
    }
}

impl Simulation for Ours {
    fn frame(&mut self) {
        self.game.frame(Time::DEFAULT_STEP).expect("no system fails");
    }

    fn positions(&mut self) -> Vec<Vec3> {
        let world = self.game.world();
        let position = |&entity| world.get::<WorldTransform>(entity).expect("the box is alive").translation();
        self.boxes.iter().map(position).collect()
    }
}
