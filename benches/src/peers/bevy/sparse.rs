//! Adding and removing a component that is kept in a sparse set, which moves no rows.

use bevy_ecs::prelude::*;

use crate::components::{A, B, sorted_numbers};
use crate::contender::Contender;
use crate::scene::initial;

#[derive(Component)]
#[component(storage = "SparseSet")]
struct Sparse(B);

pub struct AddRemove {
    world: World,
    entities: Vec<Entity>,
    steps: f32,
}

impl AddRemove {
    pub fn new(count: usize) -> Self {
        let mut world = World::new();
        let bundles = (0..count).map(|row| (initial::<A>(0, row), Sparse(B(0.0))));
        let entities = world.spawn_batch(bundles).collect();
        Self { world, entities, steps: 0.0 }
    }
}

impl Contender for AddRemove {
    fn step(&mut self) {
        self.steps += 1.0;
        for &entity in &self.entities {
            self.world.entity_mut(entity).remove::<Sparse>();
        }
        for &entity in &self.entities {
            self.world.entity_mut(entity).insert(Sparse(B(self.steps)));
        }
        self.world.clear_trackers();
    }

    fn result(&mut self) -> Vec<f32> {
        let mut query = self.world.query::<(&A, &Sparse)>();
        let (kept, added): (Vec<A>, Vec<B>) = query.iter(&self.world).map(|(kept, added)| (*kept, added.0)).unzip();
        [sorted_numbers(kept), sorted_numbers(added)].concat()
    }
}
