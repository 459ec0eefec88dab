//! Entity ids, and where each entity's row is.

use super::{NO_TABLE, TableId, grown};
use crate::Entity;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Debug, Default)]
pub(crate) struct Location {
    pub table: TableId,
    pub row: u32,
}

/// What is known of one entity index. Free and reserved indices are in [`NO_TABLE`].
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub struct Slot {
    pub(crate) location: Location,
    pub(crate) generation: u32,
    /// Its group, and its position there. See `hierarchy::groups`.
    pub(crate) place: u32,
}

/// A place that no group has.
const RESERVED: u32 = u32::MAX;

pub struct Slots {
    pub(crate) all: Vec<Slot>,
    /// Reused last in, first out.
    pub(crate) free: Vec<u32>,
}

brief_debug!(Slots);

impl Slots {
    pub(crate) fn new() -> Self {
        Self { all: vec![Slot::default()], free: Vec::new() }
    }

    /// Takes an id, which names nothing until it is given a location.
    #[inline]
    pub(crate) fn reserve(&mut self) -> Entity {
        if let Some(index) = self.free.pop() {
            self.free.get(self.free.len().wrapping_sub(16)).inspect(|&&soon| self.prefetch(soon));
            return self.entity(index);
        }
        let index = self.all.len();
        assert!(index < i32::MAX as usize, "a world holds at most 2,147,483,646 entities");
        if index == self.all.capacity() {
            self.all.reserve_exact(grown(index) - index);
        }
        self.all.push(Slot::default());
        Entity { index: index as u32, generation: 0 }
    }

    /// Takes an id for a spawn command, which finds it by [`Self::is_reserved`].
    pub(crate) fn reserve_ahead(&mut self) -> Entity {
        let entity = self.reserve();
        self.all[entity.index as usize].place = RESERVED;
        entity
    }

    #[inline]
    pub(crate) fn release(&mut self, index: u32) {
        let slot = &mut self.all[index as usize];
        *slot = Slot { generation: (slot.generation + 1) & Entity::MAX_GENERATION, ..Slot::default() };
        self.free.push(index);
    }

    /// Whether the id was reserved ahead, and neither given a location nor released since.
    pub(crate) fn is_reserved(&self, entity: Entity) -> bool {
        let slot = self.all.get(entity.index as usize);
        slot.is_some_and(|slot| slot.generation == entity.generation && slot.place == RESERVED)
    }

    #[inline]
    pub(crate) fn locate(&self, entity: Entity) -> Option<Location> {
        let slot = self.all.get(entity.index as usize)?;
        (slot.generation == entity.generation && slot.location.table != NO_TABLE).then_some(slot.location)
    }

    #[inline]
    pub(crate) fn location(&self, index: u32) -> Location {
        self.all[index as usize].location
    }

    #[inline]
    pub(crate) fn entity(&self, index: u32) -> Entity {
        Entity { index, generation: self.all[index as usize].generation }
    }

    #[inline]
    pub(crate) fn prefetch(&self, index: u32) {
        super::prefetch(self.all.as_ptr().wrapping_add(index as usize));
    }

    /// How many ids are in use.
    #[inline]
    pub(crate) fn taken(&self) -> usize {
        self.all.len() - 1 - self.free.len()
    }
}
