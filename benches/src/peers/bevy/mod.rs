//! Bevy: one bare `Schedule`, without the further schedules that an `App` would run.

mod crowd;
mod events;
mod loops;
mod modes;
mod sparse;

use std::any::TypeId;
use std::collections::HashMap;

use bevy_ecs::prelude::*;
use bevy_ecs::schedule::{MultiThreadedExecutor, SingleThreadedExecutor};
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};

use self::modes::Mode;
pub use self::modes::{entries, extra_idiom};
use crate::components::{Body, Shared};
use crate::ecs::Ecs;
use crate::scene::Loop;

struct Bevy {
    world: World,
    schedule: Schedule,
    mode: Mode,
    /// How many systems write each type, so that the next can be put after them.
    writers: HashMap<TypeId, usize>,
}

impl Bevy {
    fn new(mode: Mode, threads: usize) -> Self {
        // The calling thread works too, so Bevy has one more thread than the others.
        ComputeTaskPool::get_or_init(|| TaskPoolBuilder::new().num_threads(threads).build());
        let mut schedule = Schedule::default();
        if mode.overlap_systems {
            schedule.set_executor(MultiThreadedExecutor::new());
        } else {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Self { world: World::new(), schedule, mode, writers: HashMap::new() }
    }
}

impl Ecs for Bevy {
    type Entity = Entity;

    fn spawn<T: Shared>(&mut self, component: T) -> Entity {
        self.world.spawn(component).id()
    }

    fn spawn_bodies(&mut self, body: Body, count: usize) {
        self.world.spawn_batch(std::iter::repeat_n(body, count));
    }

    fn insert<T: Shared>(&mut self, entity: Entity, component: T) {
        self.world.entity_mut(entity).insert(component);
    }

    fn remove<T: Shared>(&mut self, entity: Entity) {
        self.world.entity_mut(entity).remove::<T>();
    }

    fn all<T: Shared>(&mut self) -> Vec<T> {
        self.world.query::<&T>().iter(&self.world).copied().collect()
    }

    fn add_loop(&mut self, work: Loop) {
        super::loops::add(self, work);
    }

    fn frame(&mut self) {
        self.schedule.run(&mut self.world);
        self.world.clear_trackers();
    }
}
