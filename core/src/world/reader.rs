//! Reading one component from many threads, and finding what changed, for code outside the scheduler.
#![allow(unsafe_code, reason = "lends columns as slices")]

use std::marker::PhantomData;

use super::World;
use crate::storage::{FAN_OUT, Kind, Marks, Storage, TableId, Tick, block_rows};
use crate::{Component, Entity};

/// A point in a world's history, from [`World::moment`].
///
/// What asks about changes since one never misses any, but may report more: what was written just before the moment,
/// and everything if the moment is the default, another world's or from before a save was loaded.
#[derive(Clone, Copy, Debug, Default)]
pub struct Moment {
    world: u64,
    era: u64,
    tick: Tick,
    version: u64,
}

/// Every `T` in a world, from [`World::reader`]. Unlike the world, it can be shared between threads.
pub struct Reader<'w, T> {
    storage: &'w Storage,
    kind: Option<&'w Kind>,
    now: Moment,
    values: PhantomData<&'w T>,
}

brief_debug!([T] Reader<'_, T>);

// SAFETY: it reads only slots, lists of entities, marks and values of `T`, which is `Sync`. None of those is written
// while the world is borrowed: systems write through a shared world only while the scheduler has it.
unsafe impl<T: Component> Sync for Reader<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Component> Send for Reader<'_, T> {}

impl<T> Clone for Reader<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Reader<'_, T> {}

/// Names a [`Chunk`] in the readers of all components. These sort in entity order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChunkId {
    table: TableId,
    block: u32,
}

/// From 1 to 64 enabled entities that have the same components, with their values of one.
pub struct Chunk<'w, T> {
    id: ChunkId,
    entities: &'w [Entity],
    values: &'w [T],
    marks: Option<Marks<'w>>,
    now: Moment,
}

brief_debug!([T] Chunk<'_, T> { entities });

impl Moment {
    /// The latest tick that is sure to be older, if ticks can be compared with those of `now`. Writes that follow a
    /// moment may have its own tick.
    #[inline]
    fn threshold(self, now: Self) -> Option<Tick> {
        ((self.world, self.era) == (now.world, now.era)).then(|| self.tick.saturating_sub(1))
    }
}

impl World {
    /// Every value of a component, to read on any thread.
    ///
    /// ```
    /// # use leveret_core::prelude::*;
    /// #[derive(Component)]
    /// #[component(tracked)]
    /// struct Fuel(f32);
    ///
    /// # let mut game = Game::new();
    /// let tank = game.world_mut().spawn(Fuel(1.0));
    /// let before = game.world().moment();
    /// game.world_mut().get_mut::<Fuel>(tank).unwrap().0 = 0.5;
    /// let fuel = game.world().reader::<Fuel>();
    /// assert!(fuel.changes(before).eq([tank]));
    /// game.world().pool().share(&|_worker| assert_eq!(fuel.get(tank).unwrap().0, 0.5));
    /// ```
    pub fn reader<T: Component>(&self) -> Reader<'_, T> {
        let kind = self.storage.kind_of::<T>().map(|kind| &self.storage.kinds[kind as usize]);
        Reader { storage: &self.storage, kind, now: self.moment(), values: PhantomData }
    }

    /// Now, to ask later what has changed since.
    pub fn moment(&self) -> Moment {
        let Storage { era, tick, version, .. } = self.storage;
        Moment { world: self.id, era, tick, version }
    }

    /// Whether chunks may hold other entities than they did: one was spawned, despawned, enabled or disabled, or
    /// gained or lost a component.
    pub fn regrouped_since(&self, since: Moment) -> bool {
        since.threshold(self.moment()).is_none() || since.version != self.storage.version
    }

    /// Whether an entity may have been moved to another parent.
    pub fn reparented_since(&self, since: Moment) -> bool {
        since.threshold(self.moment()).is_none_or(|old| self.storage.reparented > old)
    }
}

impl<'w, T: Component> Reader<'w, T> {
    /// An entity's own value, even if it is disabled.
    #[inline]
    pub fn get(self, entity: Entity) -> Option<&'w T> {
        let at = self.storage.slots.locate(entity)?;
        self.column(at.table)?.get(at.row as usize)
    }

    /// All enabled entities that have the component, in entity order.
    pub fn chunks(self) -> impl Iterator<Item = Chunk<'w, T>> {
        self.tables().flat_map(move |table| (0..).map_while(move |block| self.chunk(ChunkId { table, block })))
    }

    /// The values of the entities in a chunk of any reader, if they have the component.
    #[inline]
    pub fn chunk(self, id: ChunkId) -> Option<Chunk<'w, T>> {
        let table = self.storage.tables.get(id.table as usize).filter(|table| table.enabled)?;
        let rows = Some(block_rows(id.block as usize, table.entities.len())).filter(|rows| !rows.is_empty())?;
        let values = &self.column(id.table)?[rows.clone()];
        Some(Chunk { id, entities: &table.entities[rows], values, marks: self.marks(id.table), now: self.now })
    }

    /// The entities, disabled ones too, whose value may have been added or written. That is all of them, unless the
    /// type is [`tracked`](crate::ComponentSetup::tracked) or some system has a [`Changed`](crate::Changed) of it.
    pub fn changes(self, since: Moment) -> impl Iterator<Item = Entity> {
        let old = since.threshold(self.now);
        let is_still = self.kind.zip(old).is_some_and(|(kind, old)| kind.tracked && !kind.changed_since(old));
        self.tables().take_while(move |_| !is_still).flat_map(move |table| {
            let entities = &self.storage.tables[table as usize].entities;
            let marked = self.marks(table).zip(old).map(|(marks, old)| marks.changes(old));
            let all = 0..if marked.is_some() { 0 } else { entities.len() };
            marked.into_iter().flatten().chain(all).map(|row| entities[row])
        })
    }

    /// Whether an entity is among [`Self::changes`].
    #[inline]
    pub fn has_changed(self, entity: Entity, since: Moment) -> bool {
        let Some(at) = self.storage.slots.locate(entity).filter(|at| self.column(at.table).is_some()) else {
            return false;
        };
        self.marks(at.table).zip(since.threshold(self.now)).is_none_or(|(marks, old)| marks.rows[at.row as usize] > old)
    }

    /// Whether the component may have been removed from an entity. Despawning does not count.
    pub fn removed_since(self, since: Moment) -> bool {
        since.threshold(self.now).is_none_or(|old| self.kind.is_some_and(|kind| kind.removed > old))
    }

    fn tables(self) -> impl Iterator<Item = TableId> {
        self.kind.map_or(&[][..], |kind| &kind.tables).iter().copied()
    }

    #[inline]
    fn column(self, table: TableId) -> Option<&'w [T]> {
        let column = self.kind?.by_table[table as usize];
        // SAFETY: the column has a live `T` in each of its table's rows, and is not written while it is borrowed.
        column.exists().then(|| unsafe { std::slice::from_raw_parts(column.value(0), self.storage.rows(table)) })
    }

    #[inline]
    fn marks(self, table: TableId) -> Option<Marks<'w>> {
        let column = self.kind?.by_table[table as usize];
        // SAFETY: tracked, with this many rows, and nothing marks while the world is borrowed.
        column.is_tracked().then(|| unsafe { column.marks(self.storage.rows(table)) })
    }
}

impl<'w, T> Chunk<'w, T> {
    /// For asking the readers of other components about the same entities.
    #[inline]
    pub fn id(&self) -> ChunkId {
        self.id
    }

    /// Its entities.
    #[inline]
    pub fn entities(&self) -> &'w [Entity] {
        self.entities
    }

    /// A value for each entity.
    #[inline]
    pub fn values(&self) -> &'w [T] {
        self.values
    }

    /// A bit for each entity, lowest first, that is set if it is among [`Reader::changes`]. An entity that only
    /// came from another place is not: compare [`Self::entities`] if [`World::regrouped_since`].
    #[inline]
    pub fn changes(&self, since: Moment) -> u64 {
        match self.marks.zip(since.threshold(self.now)) {
            Some((marks, old)) => marks.changed_in_block(self.id.block as usize, old),
            None => u64::MAX >> (FAN_OUT - self.entities.len()),
        }
    }
}
