//! One number for all game state.
#![allow(unsafe_code, reason = "hashes type-erased values")]

use super::World;
use crate::storage::Location;
use crate::{Data, StateHasher};

impl World {
    /// A hash of all game state: entities in order with their hierarchy and components, the ids to be given out
    /// next, shared resources, time, the random stream, and events on their way.
    ///
    /// One build, seed and input give one hash, at any thread count.
    pub fn state_hash(&self) -> u64 {
        let hasher = &mut StateHasher::default();
        for (id, table) in (0..).zip(&self.storage.tables).skip(1).filter(|(_, table)| !table.entities.is_empty()) {
            table.entities.hash_state(hasher);
            for entity in &table.entities {
                let links = self.tree.links(entity.index);
                (links.parent, links.next).hash_state(hasher);
            }
            for &kind in &table.components {
                let component = self.storage.kinds[kind as usize].component.expect("a component's kind");
                component.name.full_name.hash_state(hasher);
                for row in 0..table.entities.len() as u32 {
                    let value = self.storage.address(kind, Location { table: id, row }).expect("the table's column");
                    // SAFETY: a live value of this kind. Systems write only while the scheduler has the world.
                    unsafe { (component.hash)(value, hasher) };
                }
            }
        }
        for &index in &self.storage.slots.free {
            self.storage.slots.entity(index).hash_state(hasher);
        }
        self.resources.hash_state(hasher);
        self.time.hash_state(hasher);
        self.random.hash_state(hasher);
        self.mail.hash_state(hasher);
        self.delayed.hash_state(hasher);
        hasher.finish()
    }
}
