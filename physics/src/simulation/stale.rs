//! Lists of the entities that PhysX may be out of date on.

use std::sync::{Mutex, PoisonError};

use leveret_core::Entity;

use crate::native::lock;

/// Any thread may add to it, since it is sorted before it is used.
#[derive(Default)]
pub(super) struct Stale {
    entities: Mutex<Vec<Entity>>,
    /// Empty, with room.
    spare: Vec<Entity>,
}

impl Stale {
    pub(super) fn push(&self, entity: Entity) {
        lock(&self.entities).push(entity);
    }

    pub(super) fn len(&self) -> usize {
        lock(&self.entities).len()
    }

    /// Empties it, and gives its entities in order, once each.
    pub(super) fn take(&mut self) -> Vec<Entity> {
        let list = self.entities.get_mut().unwrap_or_else(PoisonError::into_inner);
        let mut entities = std::mem::replace(list, std::mem::take(&mut self.spare));
        entities.sort_unstable();
        entities.dedup();
        entities
    }

    /// Keeps the memory of what was taken.
    pub(super) fn recycle(&mut self, mut entities: Vec<Entity>) {
        entities.clear();
        self.spare = entities;
    }
}
