//! Leveret's entry: ordinary systems, run by `Game::frame` with default settings.

mod crowd;
mod events;
mod loops;

use std::time::Duration;

use leveret_core::prelude::*;

use crate::components::{Body, Shared};
use crate::ecs::Ecs;
use crate::scene::Loop;

pub struct Leveret {
    pub game: Game,
    /// Zero, which runs no fixed step, unless the scene is a crowd.
    dt: Duration,
}

impl Leveret {
    pub fn new(threads: usize) -> Self {
        Self { game: Game::with_settings(Settings::default().with_threads(threads)), dt: Duration::ZERO }
    }
}

impl Ecs for Leveret {
    type Entity = Entity;

    fn spawn<T: Shared>(&mut self, component: T) -> Entity {
        self.game.world_mut().spawn(component)
    }

    fn spawn_bodies(&mut self, body: Body, count: usize) {
        self.game.world_mut().spawn_batch(std::iter::repeat_n(body, count));
    }

    fn insert<T: Shared>(&mut self, entity: Entity, component: T) {
        self.game.world_mut().insert(entity, component).expect("the entity is alive");
    }

    fn remove<T: Shared>(&mut self, entity: Entity) {
        self.game.world_mut().remove::<T>(entity).expect("the entity is alive");
    }

    fn all<T: Shared>(&mut self) -> Vec<T> {
        self.game.world().query::<&T>().map(|(_, component)| *component).collect()
    }

    fn add_loop(&mut self, work: Loop) {
        loops::add(&mut self.game, work);
    }

    fn frame(&mut self) {
        self.game.frame(self.dt).expect("no system fails");
    }
}
