//! Which rows a flat system has to look at.
#![allow(unsafe_code, reason = "reads change marks")]

use std::ops::Range;

use crate::World;
use crate::hierarchy::Role;
use crate::storage::{FAN_OUT, KindId, Marks, TableId, Tick, block_rows, set_bits};
use crate::system::{Bound, Span};

/// Rows in entity order.
#[derive(Default)]
pub(super) struct Rows {
    pub spans: Vec<Span>,
    pub count: u32,
    /// The storage version that `spans` were last sized for.
    version: u64,
    /// The table and block of each entity whose provider changed, in order.
    heirs: Vec<(TableId, usize)>,
}

/// A kind's marks in a table, if it has the column and anything may have changed.
///
/// # Safety
/// The kind is tracked, and nothing marks it while the result lives.
#[inline]
pub(super) unsafe fn marks(world: &World, kind: KindId, table: TableId, since: Tick) -> Option<Marks<'_>> {
    let kind = &world.storage.kinds[kind as usize];
    let column = kind.by_table[table as usize];
    // SAFETY: by the contract.
    (column.exists() && kind.changed_since(since)).then(|| unsafe { column.marks(world.storage.rows(table)) })
}

/// The kinds whose marks on an entity itself can let it past the system's `Changed` filters.
#[inline]
pub(super) fn own_marks(system: &Bound) -> impl Iterator<Item = KindId> + Clone {
    system.watched.iter().filter(|watched| watched.includes_own).map(|watched| watched.component).chain(system.rebound)
}

#[inline]
pub(super) fn anything_changed(world: &World, system: &Bound, since: Tick) -> bool {
    let mut kinds = system.watched.iter().map(|watched| watched.component).chain(system.rebound);
    kinds.any(|kind| world.storage.kinds[kind as usize].changed_since(since))
}

#[inline]
pub(super) fn tables<'a>(world: &'a World, system: &Bound) -> &'a [TableId] {
    &world.bindings.interests[system.interest as usize].tables
}

impl Rows {
    /// Every row of the system's tables.
    #[inline]
    pub fn all(&mut self, world: &World, system: &Bound) {
        if self.version != world.storage.version {
            self.version = world.storage.version;
            self.restart(tables(world, system).len());
            tables(world, system).iter().for_each(|&table| self.push(table, 0..world.storage.rows(table)));
        }
    }

    /// The blocks of rows in which something may have changed.
    ///
    /// # Safety
    /// Nothing writes what the system watches.
    pub unsafe fn changed(&mut self, world: &World, system: &Bound, since: Tick) {
        let tables = tables(world, system);
        self.restart(tables.iter().map(|&table| world.storage.rows(table).div_ceil(2 * FAN_OUT)).sum());
        // SAFETY: the same contract.
        let heirs_known = unsafe { self.find_heirs(world, system, since) };
        let heirs = std::mem::take(&mut self.heirs);
        let mut heir_blocks = heirs.iter().peekable();
        for &table in tables {
            let rows = world.storage.rows(table);
            if !heirs_known {
                self.push(table, 0..rows);
                continue;
            }
            for page in 0..rows.div_ceil(FAN_OUT * FAN_OUT) {
                // SAFETY: watched kinds are tracked, and the contract covers the rest.
                let columns = own_marks(system).filter_map(|kind| unsafe { marks(world, kind, table, since) });
                let mut blocks = columns.fold(0, |blocks, marks| blocks | marks.changed_in_page(page, since));
                while let Some((_, block)) = heir_blocks.next_if(|heir| (heir.0, heir.1 / FAN_OUT) == (table, page)) {
                    blocks |= 1 << (block % FAN_OUT);
                }
                for block in set_bits(blocks) {
                    self.push(table, block_rows(page * FAN_OUT + block, rows));
                }
            }
        }
        self.heirs = heirs;
    }

    /// Walks down from each changed provider. Gives up once testing every row would be quicker.
    ///
    /// # Safety
    /// Nothing writes what the system watches.
    unsafe fn find_heirs(&mut self, world: &World, system: &Bound, since: Tick) -> bool {
        let (storage, interest) = (&world.storage, &world.bindings.interests[system.interest as usize]);
        let mut steps_left = interest.tables.iter().map(|&table| storage.rows(table)).sum::<usize>() / 32 + 8;
        self.heirs.clear();
        for rule in
            system.watched.iter().filter_map(|watched| Some(&world.bindings.rules[watched.inherited_by? as usize]))
        {
            self.heirs.reserve(steps_left);
            for &table in &storage.kinds[rule.component as usize].tables {
                // SAFETY: watched kinds are tracked, and the contract covers the rest.
                let changes = unsafe { marks(world, rule.component, table, since) }
                    .into_iter()
                    .flat_map(|marks| marks.changes(since));
                for row in changes {
                    let provider = storage.tables[table as usize].entities[row].index;
                    let mut entity = provider;
                    while entity != 0 {
                        let Some(left) = steps_left.checked_sub(1) else { return false };
                        steps_left = left;
                        let at = storage.slots.location(entity);
                        if entity != provider && interest.matches[at.table as usize] {
                            self.heirs.push((at.table, at.row as usize / FAN_OUT));
                        }
                        let descend = entity == provider || rule.roles[at.table as usize] == Role::Passes;
                        entity = world.tree.after(entity, provider, descend);
                    }
                }
            }
        }
        self.heirs.sort_unstable();
        true
    }

    /// Reserving for the worst case keeps a steady game from allocating.
    fn restart(&mut self, most_spans: usize) {
        self.spans.clear();
        self.spans.reserve(most_spans);
        self.count = 0;
    }

    fn push(&mut self, table: TableId, rows: Range<usize>) {
        let (start, end) = (rows.start as u32, rows.end as u32);
        match self.spans.last_mut() {
            _ if start == end => {}
            Some(last) if last.table == table && last.end == start => last.end = end,
            _ => self.spans.push(Span { table, start, end, before: self.count }),
        }
        self.count += end - start;
    }

    /// The spans that hold these rows, counted from the first span's start.
    pub fn slice(&self, rows: Range<u32>) -> impl Iterator<Item = Span> {
        let first = self.spans.partition_point(|span| span.before <= rows.start).saturating_sub(1);
        self.spans[first..].iter().take_while(move |span| span.before < rows.end).map(move |&span| Span {
            start: span.start + rows.start.saturating_sub(span.before),
            end: span.end.min(span.start + (rows.end - span.before)),
            ..span
        })
    }
}
