//! How each kind of output is fetched, and its writes recorded.
#![allow(unsafe_code, reason = "writes columns through pointers")]

use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::AtomicU32;

use super::kernel::Ids;
use super::{FieldList, Need, Optional, Required, Res, Run, Target, ThreadBound};
use crate::hierarchy::Reach;
use crate::storage::{Column, ComponentType, TableId, Tick};
use crate::world::ResourceType;
use crate::{Component, Resource};

/// A component that a handler may write. Writing through it, and only that, counts as a change.
pub struct Mut<'a, T> {
    value: &'a mut T,
    /// A local of the loop, which the optimiser removes unless some system watches `T`.
    written: &'a mut bool,
}

impl<T> Mut<'_, T> {
    /// Writes the value only if it differs, so that `Changed` filters stay quiet otherwise.
    #[inline(always)]
    pub fn set_if_different(&mut self, value: T)
    where
        T: PartialEq,
    {
        if **self != value {
            **self = value;
        }
    }
}

impl<T> Deref for Mut<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T> DerefMut for Mut<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        *self.written = true;
        self.value
    }
}

impl<T: fmt::Debug> fmt::Debug for Mut<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.value.fmt(f)
    }
}

/// How a field of `Outputs` is fetched.
///
/// As for [`Input`](super::Input), and nothing else uses what is written while it is held.
///
/// # Safety
/// It writes only what it declares, on the given row, and takes one id for each field that it declares.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an output", label = "not an output")]
#[allow(missing_docs, clippy::missing_safety_doc, reason = "stated once, above")]
pub unsafe trait Output: super::OutputItem {
    type State: Copy;
    type Cursor: Copy;
    type Held;

    /// Whether it could make its system hierarchical by itself.
    const ANCESTRAL: bool = false;
    /// The size of its largest component.
    const LARGEST: usize = 0;

    fn declare(fields: &mut FieldList);
    unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> Self::State;
    unsafe fn enter(state: Self::State, table: TableId) -> Self::Cursor;
    unsafe fn get(cursor: Self::Cursor, row: usize) -> Self::Held;
    unsafe fn lend(held: &mut Self::Held) -> Self::Item<'_>;

    /// Starts loading the row.
    #[inline(always)]
    fn prefetch(_cursor: Self::Cursor, _row: usize) {}

    /// Whether `record` has anything to do.
    #[inline(always)]
    fn tracked(_cursor: Self::Cursor) -> bool {
        false
    }

    #[inline(always)]
    unsafe fn record(_held: &Self::Held, _cursor: Self::Cursor, _row: usize, _tick: Tick) {}
}

/// The parts that both outputs of one component share.
macro_rules! writes_component {
    ($need:ident) => {
        type State = (*const Column, *const AtomicU32);
        type Cursor = (Column, *const AtomicU32);
        type Held = (Option<*mut T>, bool);

        const LARGEST: usize = size_of::<T>();

        #[inline(always)]
        fn prefetch((column, _): Self::Cursor, row: usize) {
            if column.exists() {
                column.prefetch::<T>(row, column.is_tracked());
            }
        }

        fn declare(fields: &mut FieldList) {
            fields.component(ComponentType::of::<T>(), Reach::Own, Need::$need, true);
        }

        #[inline(always)]
        unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> Self::State {
            // SAFETY: a component field's id is a kind.
            let kind = unsafe { run.kind(ids.take().data) };
            (kind.by_table.as_ptr(), &kind.latest)
        }

        #[inline(always)]
        unsafe fn enter((columns, latest): Self::State, table: TableId) -> Self::Cursor {
            // SAFETY: a kind has an entry for every table.
            (unsafe { *columns.add(table as usize) }, latest)
        }

        #[inline(always)]
        unsafe fn get((column, _): Self::Cursor, row: usize) -> Self::Held {
            let present = matches!(Need::$need, Need::Required) || column.exists();
            // SAFETY: the column holds `T`. A matched table has every required one.
            (if present { Some(unsafe { column.value(row) }) } else { None }, false)
        }

        #[inline(always)]
        fn tracked((column, _): Self::Cursor) -> bool {
            column.is_tracked()
        }

        #[inline(always)]
        unsafe fn record(&(_, written): &Self::Held, (column, latest): Self::Cursor, row: usize, tick: Tick) {
            if written && column.is_tracked() {
                // SAFETY: the mark goes with the value, which this job has to itself. All jobs share the tick.
                unsafe { column.mark(row, tick, &*latest) }
            }
        }
    };
}

// SAFETY: writes the declared component of the row.
unsafe impl<T: Component> Output for Required<T> {
    writes_component!(Required);

    #[inline(always)]
    unsafe fn lend((value, written): &mut Self::Held) -> Mut<'_, T> {
        // SAFETY: present, live and unshared.
        Mut { value: unsafe { &mut *value.unwrap_unchecked() }, written }
    }
}

// SAFETY: writes the declared component of the row.
unsafe impl<T: Component> Output for Optional<T> {
    writes_component!(Optional);

    #[inline(always)]
    unsafe fn lend((value, written): &mut Self::Held) -> Option<Mut<'_, T>> {
        // SAFETY: live and unshared.
        value.map(|value| Mut { value: unsafe { &mut *value }, written })
    }
}

/// The parts of a field that is the same for every entity.
macro_rules! same_for_all {
    ($state:ty) => {
        type State = $state;
        type Cursor = $state;
        type Held = $state;

        #[inline(always)]
        unsafe fn enter(state: $state, _: TableId) -> $state {
            state
        }

        #[inline(always)]
        unsafe fn get(cursor: $state, _: usize) -> $state {
            cursor
        }
    };
}

macro_rules! resources {
    ($($field:ty: [$($bounds:tt)*], $kind:ident, $required:literal, $unwrap:expr;)*) => {$(
        // SAFETY: writes the declared resource, which makes the system serial.
        unsafe impl<R: $($bounds)*> Output for $field {
            same_for_all!(*mut R);

            fn declare(fields: &mut FieldList) {
                fields.push(Target::Resource { resource: ResourceType::$kind::<R>(), required: $required }, true);
            }

            #[inline(always)]
            unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> *mut R {
                // SAFETY: the same contract.
                run.world.resources.address(unsafe { ids.take() }.data).cast()
            }

            #[inline(always)]
            unsafe fn lend(held: &mut *mut R) -> Self::Item<'_> {
                // SAFETY: null or a live, unshared `R`. The game checks that required ones are there.
                unsafe { $unwrap(held.as_mut()) }
            }
        }
    )*};
}
resources! {
    Res<R>: [Resource], shared, true, Option::unwrap_unchecked;
    Option<Res<R>>: [Resource], shared, false, std::convert::identity;
    ThreadBound<R>: ['static], bound, true, Option::unwrap_unchecked;
    Option<ThreadBound<R>>: ['static], bound, false, std::convert::identity;
}

// SAFETY: writes nothing.
unsafe impl Output for () {
    same_for_all!(());

    fn declare(_: &mut FieldList) {}

    #[inline(always)]
    unsafe fn fetch(_: &Run<'_>, _: &mut Ids<'_>) {}

    #[inline(always)]
    unsafe fn lend(_: &mut ()) {}
}

// SAFETY: declares and fetches its parts in the same order.
unsafe impl<A: Output, B: Output> Output for (A, B) {
    type State = (A::State, B::State);
    type Cursor = (A::Cursor, B::Cursor);
    type Held = (A::Held, B::Held);

    const ANCESTRAL: bool = A::ANCESTRAL || B::ANCESTRAL;
    const LARGEST: usize = if A::LARGEST > B::LARGEST { A::LARGEST } else { B::LARGEST };

    #[inline(always)]
    fn prefetch(cursor: Self::Cursor, row: usize) {
        A::prefetch(cursor.0, row);
        B::prefetch(cursor.1, row);
    }

    fn declare(fields: &mut FieldList) {
        A::declare(fields);
        B::declare(fields);
    }

    #[inline(always)]
    unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> Self::State {
        // SAFETY: the same contract.
        unsafe { (A::fetch(run, ids), B::fetch(run, ids)) }
    }

    #[inline(always)]
    unsafe fn enter(state: Self::State, table: TableId) -> Self::Cursor {
        // SAFETY: the same contract.
        unsafe { (A::enter(state.0, table), B::enter(state.1, table)) }
    }

    #[inline(always)]
    unsafe fn get(cursor: Self::Cursor, row: usize) -> Self::Held {
        // SAFETY: the same contract.
        unsafe { (A::get(cursor.0, row), B::get(cursor.1, row)) }
    }

    #[inline(always)]
    unsafe fn lend(held: &mut Self::Held) -> Self::Item<'_> {
        // SAFETY: the same contract.
        unsafe { (A::lend(&mut held.0), B::lend(&mut held.1)) }
    }

    #[inline(always)]
    fn tracked(cursor: Self::Cursor) -> bool {
        A::tracked(cursor.0) || B::tracked(cursor.1)
    }

    #[inline(always)]
    unsafe fn record(held: &Self::Held, cursor: Self::Cursor, row: usize, tick: Tick) {
        // SAFETY: the same contract.
        unsafe {
            A::record(&held.0, cursor.0, row, tick);
            B::record(&held.1, cursor.1, row, tick);
        }
    }
}
