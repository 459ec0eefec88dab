//! The loops that call handlers. Each is compiled for its own handler, with the handler inlined.
//!
//! All kernels share one contract. The run's system was bound, to the run's world, with the fields of the
//! kernel's own definition. No structural change happens while they run. Nothing else writes what the system
//! reads, or touches what it writes on the entities given. No one else uses the run's outbox.
//!
//! Only event handlers have fields in `Other`, and their kernels have the whole world to themselves.
#![allow(unsafe_code, reason = "the loops over columns")]

use std::cell::Cell;

use super::{Bound, Definition, FieldIds, Handler, Input, Occasion, OtherInput, Output};
use crate::mail::{Address, Outbox, Record};
use crate::storage::{Column, Kind, KindId, Location, Slot, TableId, Tick, prefetch};
use crate::{Context, Entity, World};

/// How many entities ahead their rows are asked for, where those are scattered.
const LOOK_AHEAD: usize = 8;

/// What a kernel needs besides its entities.
pub struct Run<'a> {
    pub(crate) world: &'a World,
    pub(crate) system: &'a Bound,
    /// The system's, without the step through it.
    pub(crate) ids: &'a [FieldIds],
    pub(crate) outbox: *mut Outbox,
    pub(crate) occasion: Occasion<'a>,
    /// What writes are marked with.
    pub(crate) tick: Tick,
    /// When the handler last ran.
    pub(crate) since: Tick,
    /// Where a handler panicked.
    pub(crate) culprit: &'a Cell<Location>,
}

brief_debug!(Run<'_>);

impl Run<'_> {
    /// # Safety
    /// The id is of a kind in this world.
    #[inline(always)]
    pub(super) unsafe fn kind(&self, id: KindId) -> &Kind {
        // SAFETY: by the contract.
        unsafe { self.world.storage.kinds.get_unchecked(id as usize) }
    }
}

/// The ids of the fields that are yet to be fetched.
#[derive(Clone)]
pub struct Ids<'a>(std::slice::Iter<'a, FieldIds>);

brief_debug!(Ids<'_>);

impl<'a> Ids<'a> {
    #[inline(always)]
    pub(super) fn new(ids: &'a [FieldIds]) -> Self {
        Self(ids.iter())
    }

    /// # Safety
    /// There is one left.
    #[inline(always)]
    pub(super) unsafe fn take(&mut self) -> FieldIds {
        // SAFETY: by the contract.
        unsafe { *self.0.next().unwrap_unchecked() }
    }
}

/// Consecutive rows of a table that the system matches.
#[derive(Clone, Copy)]
pub(crate) struct Span {
    pub table: TableId,
    pub start: u32,
    pub end: u32,
    /// How many rows the spans before it hold.
    pub before: u32,
}

/// Calls of an event handler: many events with a target each, or one event with many targets.
#[derive(Clone, Copy)]
pub(crate) struct Deliveries {
    /// Any handles. Those that are dead or do not match are passed over.
    pub targets: *const Entity,
    pub target_stride: usize,
    /// Records of the handler's event type.
    pub records: *const u8,
    pub record_stride: usize,
    pub count: usize,
}

/// Returns how many targets were dead.
pub(crate) type EventKernel = unsafe fn(&Run<'_>, Deliveries) -> usize;

type SpanKernel = unsafe fn(&Run<'_>, &[Span]);

/// Takes entity indices, each living or 0.
type ListKernel = unsafe fn(&Run<'_>, &[u32]);

#[derive(Clone, Copy)]
pub(crate) struct Kernels {
    pub spans: SpanKernel,
    /// Compiled only for a system that might be hierarchical.
    pub list: Option<ListKernel>,
}

impl Kernels {
    pub fn new<D: Handler<N, Argument = ()>, const N: usize>() -> Self {
        #[cfg(all(target_arch = "x86_64", any(not(debug_assertions), clippy)))]
        if is_x86_feature_detected!("avx2") {
            let list = const { if Loop::<D>::ANCESTRAL { Some(avx2::over_list::<D, N> as ListKernel) } else { None } };
            // Rows of large components are not vectorised together, and copying them in wide registers stalls
            // on what narrower code has just stored.
            let spans = const {
                if <D::Outputs as Output>::LARGEST < 32 {
                    avx2::over_spans::<D, N> as SpanKernel
                } else {
                    over_spans::<D, N>
                }
            };
            return Self { spans, list };
        }
        let list = const { if Loop::<D>::ANCESTRAL { Some(over_list::<D, N> as ListKernel) } else { None } };
        Self { spans: over_spans::<D, N>, list }
    }
}

/// The same loops with wider vectors. Fused multiply-add stays off, because it would change results.
/// Debug builds leave them out, except under clippy, which would otherwise never see them.
#[cfg(all(target_arch = "x86_64", any(not(debug_assertions), clippy)))]
mod avx2 {
    use super::{Handler, Run, Span};

    #[target_feature(enable = "avx2")]
    pub unsafe fn over_spans<D: Handler<N, Argument = ()>, const N: usize>(run: &Run<'_>, spans: &[Span]) {
        // SAFETY: the same contract.
        unsafe { super::over_spans::<D, N>(run, spans) }
    }

    #[target_feature(enable = "avx2")]
    pub unsafe fn over_list<D: Handler<N, Argument = ()>, const N: usize>(run: &Run<'_>, entities: &[u32]) {
        // SAFETY: the same contract.
        unsafe { super::over_list::<D, N>(run, entities) }
    }
}

/// Says which row a panic came from, at no cost until there is one.
struct Blame<'a>(&'a Cell<Location>, Location);

impl Drop for Blame<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        self.0.set(self.1);
    }
}

/// A copy of what a loop needs, which the optimiser can keep in registers because no handler can reach it.
struct Loop<'a, D: Definition> {
    inputs: <D::Inputs as Input>::State,
    outputs: <D::Outputs as Output>::State,
    rebound: *const Column,
    world: &'a World,
    outbox: *mut Outbox,
    occasion: Occasion<'a>,
    tick: Tick,
    since: Tick,
    culprit: &'a Cell<Location>,
}

/// A loop's columns in one table.
struct Cursors<D: Definition> {
    table: TableId,
    inputs: <D::Inputs as Input>::Cursor,
    outputs: <D::Outputs as Output>::Cursor,
    rebound: *const Tick,
}

impl<'a, D: Definition> Loop<'a, D> {
    const ANCESTRAL: bool = <D::Inputs as Input>::ANCESTRAL || <D::Outputs as Output>::ANCESTRAL;
    const WATCHES: bool = <D::Inputs as Input>::WATCHES;

    #[inline(always)]
    unsafe fn new(run: &Run<'a>) -> Self {
        let Run { world, outbox, occasion, tick, since, culprit, .. } = *run;
        let ids = &mut Ids::new(run.ids);
        // SAFETY: the ids are those of these fields, inputs first. A system that watches has `rebound` marks.
        unsafe {
            let rebound = if Self::WATCHES {
                run.kind(run.system.rebound.unwrap_unchecked()).by_table.as_ptr()
            } else {
                std::ptr::null()
            };
            let inputs = D::Inputs::fetch(run, ids);
            let outputs = D::Outputs::fetch(run, ids);
            Self { inputs, outputs, rebound, world, outbox, occasion, tick, since, culprit }
        }
    }

    #[inline(always)]
    unsafe fn enter(&self, table: TableId) -> Cursors<D> {
        // SAFETY: the system matches the table.
        unsafe {
            let rebound =
                if Self::WATCHES { (*self.rebound.add(table as usize)).marks.cast_const() } else { std::ptr::null() };
            Cursors {
                table,
                inputs: D::Inputs::enter(self.inputs, table),
                outputs: D::Outputs::enter(self.outputs, table),
                rebound,
            }
        }
    }

    /// Starts loading for scattered entities that will be called soon: the row of one, and the slot of one after it.
    #[inline(always)]
    fn look_ahead(&self, slots: &[Slot], matches: &[bool], near: u32, far: u32) {
        prefetch(slots.as_ptr().wrapping_add(far as usize));
        // SAFETY: `matches` has an entry for every table.
        let is_wanted = |slot: &&Slot| unsafe { *matches.get_unchecked(slot.location.table as usize) };
        if let Some(Slot { location, .. }) = slots.get(near as usize).filter(is_wanted) {
            // SAFETY: the system matches the table.
            let at = unsafe { self.enter(location.table) };
            D::Inputs::prefetch(at.inputs, location.row as usize);
            D::Outputs::prefetch(at.outputs, location.row as usize);
        }
    }

    /// Whether the row gets past the `Changed` filters.
    #[inline(always)]
    unsafe fn passes(&self, at: &Cursors<D>, row: usize) -> bool {
        // SAFETY: the row is in a matched table, which has `rebound` marks if the system watches.
        !Self::WATCHES || unsafe { D::Inputs::changed(at.inputs, row, self.since) || *at.rebound.add(row) > self.since }
    }

    /// # Safety
    /// No other context of this loop is in use.
    #[inline(always)]
    unsafe fn context(&self, entity: Entity, location: Location) -> Context<'a> {
        // SAFETY: by the contract, and no one else uses the run's outbox.
        Context::new(unsafe { &mut *self.outbox }, self.occasion, entity, location)
    }

    /// Calls the handler if the row matches.
    #[inline(always)]
    unsafe fn call<const N: usize, const RECORD: bool>(
        &self,
        at: &Cursors<D>,
        row: usize,
        context: &mut Context<'_>,
        argument: &<D as Handler<N>>::Argument,
    ) where
        D: Handler<N>,
    {
        let location = Location { table: at.table, row: row as u32 };
        let blame = Blame(self.culprit, location);
        // SAFETY: the row is in a matched table, and the kernels' contract covers the rest. What is lent cannot
        // outlive the call, since the handler must accept any lifetime. What `other` holds is of a type that the system
        // does not write, or a copy made before any output is lent.
        unsafe {
            if let Some(inputs) = D::Inputs::get(at.inputs, row)
                && let Some(other) = D::Other::find(self.world, D::other(argument).unwrap_or(Entity::NONE))
            {
                let mut outputs = D::Outputs::get(at.outputs, row);
                let other = D::Other::lend(&other);
                D::call(D::Inputs::lend(&inputs), D::Outputs::lend(&mut outputs), other, argument, context);
                if RECORD {
                    D::Outputs::record(&outputs, at.outputs, row, self.tick);
                }
            }
        }
        std::mem::forget(blame);
    }
}

#[inline(always)]
unsafe fn over_spans<D: Handler<N, Argument = ()>, const N: usize>(run: &Run<'_>, spans: &[Span]) {
    // SAFETY: spans are rows of matched tables.
    unsafe {
        let (state, tables) = (Loop::<D>::new(run), run.world.storage.tables.as_slice());
        for span in spans {
            let (at, entities) = (state.enter(span.table), tables.get_unchecked(span.table as usize).entities.as_ptr());
            let rows = span.start as usize..span.end as usize;
            // One for all rows, since a handler that passes it on would have each new one written to memory.
            let context = &mut state.context(Entity::NONE, Location { table: span.table, row: 0 });
            // Two loops, so that the one with no marks to read or write can be vectorised.
            if Loop::<D>::WATCHES || D::Outputs::tracked(at.outputs) {
                for row in rows {
                    if state.passes(&at, row) {
                        context.move_on(*entities.add(row), row as u32);
                        state.call::<N, true>(&at, row, context, &());
                    }
                }
            } else {
                for row in rows {
                    context.move_on(*entities.add(row), row as u32);
                    state.call::<N, false>(&at, row, context, &());
                }
            }
        }
    }
}

#[inline(always)]
unsafe fn over_list<D: Handler<N, Argument = ()>, const N: usize>(run: &Run<'_>, entities: &[u32]) {
    let (slots, matches) = (run.world.storage.slots.all.as_slice(), matches(run));
    // SAFETY: each index has a slot, which names a row, or table 0, which a system with components never matches.
    unsafe {
        let state = Loop::<D>::new(run);
        // Whole groups are often of no concern, and this loop passes over them much faster than the next.
        let is_wanted =
            |&index: &u32| *matches.get_unchecked(slots.get_unchecked(index as usize).location.table as usize);
        let entities = &entities[entities.iter().position(is_wanted).unwrap_or(entities.len())..];
        let ahead = |position: usize| entities.get(position).copied().unwrap_or(0);
        (0..LOOK_AHEAD.min(entities.len()))
            .for_each(|position| state.look_ahead(slots, matches, ahead(position), ahead(position + LOOK_AHEAD)));
        for (position, &index) in entities.iter().enumerate() {
            state.look_ahead(slots, matches, ahead(position + LOOK_AHEAD), ahead(position + 2 * LOOK_AHEAD));
            let slot = *slots.get_unchecked(index as usize);
            if *matches.get_unchecked(slot.location.table as usize) {
                let (at, row) = (state.enter(slot.location.table), slot.location.row as usize);
                if state.passes(&at, row) {
                    let context = state.context(Entity { index, generation: slot.generation }, slot.location);
                    state.call::<N, true>(&at, row, &mut context.out_of_order(Entity::NONE), &());
                }
            }
        }
    }
}

pub(super) unsafe fn over_events<D: Handler<N>, const N: usize>(run: &Run<'_>, deliveries: Deliveries) -> usize {
    let (slots, matches, mut dead) = (run.world.storage.slots.all.as_slice(), matches(run), 0);
    let Deliveries { targets, target_stride, records, record_stride, count } = deliveries;
    // SAFETY: the deliveries hold `count` handles and records of this handler's type. Slots name rows.
    unsafe {
        let mut state = Loop::<D>::new(run);
        for position in 0..count {
            let target_at = |position: usize| *targets.byte_add(position * target_stride);
            if position + 2 * LOOK_AHEAD < count {
                state.look_ahead(
                    slots,
                    matches,
                    target_at(position + LOOK_AHEAD).index,
                    target_at(position + 2 * LOOK_AHEAD).index,
                );
            }
            let target = target_at(position);
            let Record { address: Address { sender, .. }, payload } = &*records.add(position * record_stride).cast();
            match slots.get(target.index as usize).filter(|slot| slot.generation == target.generation) {
                Some(&slot) if *matches.get_unchecked(slot.location.table as usize) => {
                    let at = state.enter(slot.location.table);
                    let context = &mut state.context(target, slot.location).out_of_order(*sender);
                    state.call::<N, true>(&at, slot.location.row as usize, context, payload);
                }
                slot => dead += usize::from(slot.is_none_or(|slot| slot.location.table == 0)),
            }
            state.occasion.serial += u64::from(record_stride != 0);
        }
    }
    dead
}

#[inline(always)]
fn matches<'a>(run: &Run<'a>) -> &'a [bool] {
    &run.world.bindings.interests[run.system.interest as usize].matches
}
