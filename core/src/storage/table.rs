//! Tables, and moving rows between them.
#![allow(unsafe_code, reason = "moves type-erased values")]

use std::alloc::Layout;
use std::any::TypeId;
use std::ops::Range;
use std::sync::atomic::AtomicU32;

use rustc_hash::FxHashMap;

use super::column::copy_value;
use super::{Column, ComponentType, Kind, KindId, Location, Slots, Tick, prefetch};
use crate::Entity;
use crate::panic::{Panic, catch};

pub(crate) type TableId = u32;

pub(crate) const NO_TABLE: TableId = 0;

/// The entities that have one set of components, and are all enabled or all not.
pub(crate) struct Table {
    pub entities: Vec<Entity>,
    /// Of every column.
    capacity: usize,
    /// Sorted.
    pub components: Box<[KindId]>,
    /// The same in an order that does not depend on which was registered first, and so outlasts a save.
    pub by_name: Box<[KindId]>,
    /// Components, then bindings and marks.
    pub lanes: Vec<Lane>,
    pub enabled: bool,
    /// No component has a destructor or an `on_remove` hook.
    pub is_plain: bool,
}

/// The next capacity for an array with an entry for each entity. Doubling a large one would leave too much unused.
pub(crate) fn grown(capacity: usize) -> usize {
    capacity + capacity.clamp(8, 1024).max(capacity / 4)
}

/// How far ahead of the end of a table its rows are asked for, as it grows or shrinks.
const ROWS_AHEAD: usize = 8;

impl Table {
    /// Starts loading the rows that come soon after `row` in a direction, a few rows' worth at a time.
    #[inline(always)]
    fn prefetch_around(&self, row: usize, direction: isize) {
        if !row.is_multiple_of(4) {
            return;
        }
        let [near, far] =
            [ROWS_AHEAD, 4 * ROWS_AHEAD].map(|distance| row.wrapping_add_signed(direction * distance as isize));
        prefetch(self.entities.as_ptr().wrapping_add(far));
        for lane in &self.lanes {
            if lane.size > 16 {
                (0..4).for_each(|next| {
                    prefetch(lane.column.data.wrapping_add(near.wrapping_add(next).wrapping_mul(lane.size)))
                });
            } else if lane.size > 0 {
                prefetch(lane.column.data.wrapping_add(far.wrapping_mul(lane.size)));
            }
            if lane.column.is_tracked() {
                prefetch(lane.column.marks.wrapping_add(far));
            }
        }
    }
}

/// A table's own copy of one of its columns, so that work on a whole row reads one short array.
#[derive(Clone, Copy)]
pub(crate) struct Lane {
    pub column: Column,
    pub size: usize,
    pub kind: KindId,
}

/// Every row of every component column holds a live value, except inside a structural change.
pub struct Storage {
    pub(crate) kinds: Vec<Kind>,
    pub(crate) tables: Vec<Table>,
    pub(crate) slots: Slots,
    /// What writes are marked with, outside a parallel run.
    pub(crate) tick: Tick,
    /// Moves on whenever a table's length changes.
    pub(crate) version: u64,
    /// Moves on whenever ticks lose their meaning to readers outside the scheduler. Never 0.
    pub(crate) era: u64,
    /// When an entity was last moved to another parent, in this era.
    pub(crate) reparented: Tick,
    kind_ids: FxHashMap<TypeId, KindId>,
    table_ids: FxHashMap<(Box<[KindId]>, bool), TableId>,
}

brief_debug!(Storage);

impl Storage {
    pub(crate) fn new() -> Self {
        let none = Table {
            entities: vec![Entity::NONE],
            capacity: 1,
            components: Box::default(),
            by_name: Box::default(),
            lanes: Vec::new(),
            enabled: false,
            is_plain: true,
        };
        Self {
            kinds: Vec::new(),
            tables: vec![none],
            slots: Slots::new(),
            tick: 1,
            version: 1,
            era: 1,
            reparented: 0,
            kind_ids: FxHashMap::default(),
            table_ids: FxHashMap::default(),
        }
    }

    #[inline]
    pub(crate) fn kind_of<T: 'static>(&self) -> Option<KindId> {
        self.find_kind(TypeId::of::<T>())
    }

    #[inline]
    pub(crate) fn find_kind(&self, id: TypeId) -> Option<KindId> {
        self.kind_ids.get(&id).copied()
    }

    pub(crate) fn register(&mut self, component: ComponentType) -> KindId {
        if let Some(kind) = self.find_kind(component.name.id) {
            return kind;
        }
        let kind = self.add_kind(component.of.0.layout);
        self.kinds[kind as usize].component = Some(component);
        self.kind_ids.insert(component.name.id, kind);
        (component.of.0.set_up)(self, kind);
        kind
    }

    pub(crate) fn add_kind(&mut self, layout: Layout) -> KindId {
        self.kinds.push(Kind {
            by_table: vec![Column::ABSENT; self.tables.len()],
            layout,
            tracked: false,
            latest: AtomicU32::new(0),
            removed: 0,
            tables: Vec::new(),
            component: None,
            on_add: Vec::new(),
            on_remove: Vec::new(),
            requires: Vec::new(),
            owns: Vec::new(),
            native: None,
        });
        self.kinds.len() as KindId - 1
    }

    /// Starts keeping change marks for a kind.
    pub(crate) fn track(&mut self, id: KindId) {
        let kind = &mut self.kinds[id as usize];
        if !std::mem::replace(&mut kind.tracked, true) {
            *kind.latest.get_mut() = self.tick;
            for &table in &kind.tables {
                let (rows, column) = (&mut self.tables[table as usize], &mut kind.by_table[table as usize]);
                column.track(rows.capacity, self.tick);
                rows.lanes.iter_mut().filter(|lane| lane.kind == id).for_each(|lane| lane.column = *column);
            }
        }
    }

    /// The table for sorted components, and whether it is new.
    pub(crate) fn table_for(&mut self, components: Box<[KindId]>, enabled: bool) -> (TableId, bool) {
        let key = (components, enabled);
        if let Some(&table) = self.table_ids.get(&key) {
            return (table, false);
        }
        let table = self.tables.len() as TableId;
        let (components, mut by_name) = (key.0.clone(), key.0.clone());
        by_name.sort_by_key(|&kind| self.state_type(kind).shape().full_name());
        self.tables.push(Table {
            entities: Vec::new(),
            capacity: 0,
            components,
            by_name,
            lanes: Vec::new(),
            enabled,
            is_plain: true,
        });
        self.kinds.iter_mut().for_each(|kind| kind.by_table.push(Column::ABSENT));
        key.0.iter().for_each(|&kind| self.add_column(table, kind));
        self.table_ids.insert(key, table);
        (table, true)
    }

    /// Its values start uninitialised, and marked as just written.
    pub(crate) fn add_column(&mut self, table: TableId, id: KindId) {
        let (kind, rows) = (&mut self.kinds[id as usize], &mut self.tables[table as usize]);
        let column = &mut kind.by_table[table as usize];
        *column = Column::new(kind.layout, rows.capacity);
        if kind.tracked {
            column.track(rows.capacity, self.tick);
            *kind.latest.get_mut() = self.tick;
        }
        kind.tables.push(table);
        rows.is_plain &= kind.on_remove.is_empty() && kind.component.is_none_or(|component| component.drop.is_none());
        rows.lanes.push(Lane { column: *column, size: kind.layout.size(), kind: id });
    }

    #[inline(always)]
    pub(crate) fn column(&self, kind: KindId, table: TableId) -> Column {
        self.kinds[kind as usize].by_table[table as usize]
    }

    #[inline(always)]
    pub(crate) fn has(&self, table: TableId, kind: KindId) -> bool {
        self.column(kind, table).exists()
    }

    #[inline(always)]
    pub(crate) fn rows(&self, table: TableId) -> usize {
        self.tables[table as usize].entities.len()
    }

    /// Where a value is, if its table has that column.
    #[inline]
    pub(crate) fn address(&self, kind: KindId, at: Location) -> Option<*mut u8> {
        let kind = &self.kinds[kind as usize];
        let column = kind.by_table[at.table as usize];
        column.exists().then(|| column.data.wrapping_add(at.row as usize * kind.layout.size()))
    }

    /// Records a write, if the table has that column and it is watched.
    #[inline]
    pub(crate) fn mark(&mut self, kind: KindId, at: Location) {
        let kind = &self.kinds[kind as usize];
        let column = kind.by_table[at.table as usize];
        if column.is_tracked() {
            assert!((at.row as usize) < self.tables[at.table as usize].capacity);
            // SAFETY: tracked, in bounds, and `&mut self` excludes other threads.
            unsafe { column.mark(at.row as usize, self.tick, &kind.latest) }
        }
    }

    /// Records writes to some rows at a tick that is not in the future, if the column is watched.
    pub(crate) fn mark_at(&mut self, kind: KindId, table: TableId, rows: Range<u32>, tick: Tick) {
        let (column, latest) = (self.column(kind, table), &self.kinds[kind as usize].latest);
        if column.is_tracked() {
            assert!(rows.end as usize <= self.rows(table));
            // SAFETY: tracked, in bounds, and `&mut self` excludes other threads.
            rows.for_each(|row| unsafe { column.mark(row as usize, tick, latest) });
        }
    }

    /// Makes room for `extra` rows past the end, and returns the first of them.
    #[inline]
    pub(crate) fn make_room(&mut self, table: TableId, extra: usize) -> Location {
        let rows = &self.tables[table as usize];
        let end = rows.entities.len();
        if extra > rows.capacity - end {
            self.grow(table, end.saturating_add(extra));
        }
        Location { table, row: end as u32 }
    }

    #[cold]
    fn grow(&mut self, table: TableId, needed: usize) {
        let rows = &mut self.tables[table as usize];
        let capacity = needed.max(grown(rows.capacity));
        assert!(capacity <= u32::MAX as usize, "a table holds at most 4,294,967,295 entities");
        // Checked first, so that no column fails to grow after others have.
        let fits = |lane: &Lane| lane.size.checked_mul(capacity * 4).is_some();
        assert!(rows.lanes.iter().all(fits), "a table outgrew the address space");
        rows.entities.reserve_exact(capacity - rows.entities.len());
        for lane in &mut rows.lanes {
            let kind = &mut self.kinds[lane.kind as usize];
            // SAFETY: all of a table's columns have its capacity.
            unsafe { lane.column.grow(kind.layout, rows.capacity, capacity) };
            kind.by_table[table as usize] = lane.column;
        }
        rows.capacity = capacity;
    }

    /// Gives the first row past the end to an entity. Its marks are left to [`Self::mark_rows`].
    ///
    /// # Safety
    /// The table has room, and the row's values are written before anything can read or drop them.
    #[inline(always)]
    pub(crate) unsafe fn push_row(&mut self, table: TableId, entity: Entity) -> Location {
        let entities = &mut self.tables[table as usize].entities;
        let location = Location { table, row: entities.len() as u32 };
        entities.push(entity);
        self.slots.all[entity.index as usize].location = location;
        self.version += 1;
        location
    }

    /// Marks every column as just written, from a row to the end of its table.
    #[inline]
    pub(crate) fn mark_rows(&mut self, first: Location) {
        let rows = &self.tables[first.table as usize];
        rows.prefetch_around(rows.entities.len(), 1);
        for lane in rows.lanes.iter().filter(|lane| lane.column.is_tracked()) {
            let latest = &self.kinds[lane.kind as usize].latest;
            for row in first.row as usize..rows.entities.len() {
                // SAFETY: tracked, in bounds, and `&mut self` excludes other threads.
                unsafe { lane.column.mark(row, self.tick, latest) }
            }
        }
    }

    /// Moves an entity's row to the end of another table. Columns new to it are marked and left unwritten.
    ///
    /// # Safety
    /// `from` is the entity's row, and the other table has room. Values that it lacks columns for were dropped,
    /// and new ones are written before anything can read or drop them.
    #[inline(always)]
    pub(crate) unsafe fn move_row(&mut self, entity: Entity, from: Location, table: TableId) -> Location {
        // SAFETY: by the contract.
        let to = unsafe { self.push_row(table, entity) };
        for lane in &self.tables[table as usize].lanes {
            let kind = &self.kinds[lane.kind as usize];
            let source = kind.by_table[from.table as usize];
            // SAFETY: both rows are in bounds, in different tables, and `&mut self` excludes other threads.
            unsafe {
                if source.exists() {
                    lane.copy_cell(source, from.row as usize, to.row as usize);
                } else if lane.column.is_tracked() {
                    lane.column.mark(to.row as usize, self.tick, &kind.latest);
                }
            }
        }
        // SAFETY: the row's values were moved out or dropped.
        unsafe { self.close_gap(from) };
        to
    }

    /// Removes a row by moving the last one into it.
    ///
    /// # Safety
    /// The row's values were moved out or dropped, and its entity's slot is given another location or released.
    #[inline(always)]
    pub(crate) unsafe fn close_gap(&mut self, gap: Location) {
        self.version += 1;
        let rows = &mut self.tables[gap.table as usize];
        // Removals come in runs, and the processor does not foresee a walk backwards through many arrays.
        if let Some(&soon) = rows.entities.get(rows.entities.len().wrapping_sub(ROWS_AHEAD)) {
            self.slots.prefetch(soon.index);
            rows.prefetch_around(rows.entities.len(), -1);
        }
        rows.entities.swap_remove(gap.row as usize);
        let Some(moved) = rows.entities.get(gap.row as usize) else { return };
        self.slots.all[moved.index as usize].location = gap;
        let last = rows.entities.len();
        for lane in &rows.lanes {
            // SAFETY: the old last row and the gap are different rows of a column of this table.
            unsafe { lane.copy_cell(lane.column, last, gap.row as usize) };
        }
    }

    /// Rewrites every mark. `renumber` must keep their order.
    pub(crate) fn renumber_ticks(&mut self, renumber: impl Fn(Tick) -> Tick) {
        for kind in self.kinds.iter_mut().filter(|kind| kind.tracked) {
            *kind.latest.get_mut() = renumber(*kind.latest.get_mut());
            for &table in &kind.tables {
                let rows = &self.tables[table as usize];
                // SAFETY: a tracked kind's columns are tracked, and `&mut self` excludes other threads.
                unsafe { kind.by_table[table as usize].renumber(rows.capacity, &renumber) };
            }
        }
        self.tick = renumber(self.tick);
        self.begin_era();
    }

    fn begin_era(&mut self) {
        (self.era, self.reparented) = (self.era + 1, 0);
        self.kinds.iter_mut().for_each(|kind| kind.removed = 0);
    }
}

impl Lane {
    /// Copies a value with its mark, from a column of the same kind.
    ///
    /// # Safety
    /// The cells are distinct and in bounds, and no other thread uses them.
    #[inline(always)]
    unsafe fn copy_cell(&self, source: Column, from: usize, to: usize) {
        // The kind's summary covers the mark already.
        let covered = &AtomicU32::new(Tick::MAX);
        // SAFETY: by the contract. Columns of one kind are all tracked or all not.
        unsafe {
            copy_value(source.data.add(from * self.size), self.column.data.add(to * self.size), self.size);
            if self.column.is_tracked() {
                self.column.mark(to, source.marks.add(from).read(), covered);
            }
        }
    }
}

impl Storage {
    /// Drops every value and table, whatever their destructors do, and returns the first panic.
    /// Slots are left as they are, to be replaced.
    pub(crate) fn drop_tables(&mut self) -> Option<Panic> {
        let mut first_panic = None;
        for kind in &mut self.kinds {
            for table in kind.tables.drain(..) {
                let (rows, column) = (&self.tables[table as usize], kind.by_table[table as usize]);
                if let Some(drop) = kind.component.and_then(|component| component.drop) {
                    for row in 0..rows.entities.len() {
                        // SAFETY: every row holds a live value of this kind, and is visited once.
                        let drop = || unsafe { drop(column.data.add(row * kind.layout.size())) };
                        if let Err(panic) = catch(drop) {
                            first_panic.get_or_insert(panic);
                        }
                    }
                }
                // SAFETY: the kind lists this column once, and it has its table's capacity.
                unsafe { column.free(kind.layout, rows.capacity) };
            }
        }
        for kind in &mut self.kinds {
            kind.by_table.truncate(1);
            *kind.latest.get_mut() = 0;
        }
        self.tables.truncate(1);
        self.table_ids.clear();
        self.begin_era();
        self.version += 1;
        first_panic
    }
}

impl Drop for Storage {
    fn drop(&mut self) {
        if let Some(panic) = self.drop_tables().filter(|_| !std::thread::panicking()) {
            panic.resume();
        }
    }
}
