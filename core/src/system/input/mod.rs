//! How inputs are fetched.
#![allow(unsafe_code, reason = "reads columns and resources through pointers")]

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
        unsafe fn get(cursor: $state, _: usize) -> Option<$state> {
            Some(cursor)
        }
    };
}

mod component;
mod shared;

pub use component::OnEntry;
pub(super) use component::Reader;
pub use shared::LookupAccess;

use super::kernel::Ids;
use super::{FieldList, Run};
use crate::storage::{TableId, Tick};

/// How a field of `Inputs` is fetched.
///
/// Fetching narrows in steps, so that each cost is paid as rarely as it can be: for a job, a table, then a row.
/// Every method but `declare` requires what the scheduler provides: that the run's fields are those declared,
/// that the system matches the table and the row is in it, and that nothing writes what is read.
///
/// # Safety
/// It reads only what it declares, and takes one id for each field that it declares.
#[diagnostic::on_unimplemented(message = "`{Self}` is not an input", label = "not an input")]
#[allow(missing_docs, clippy::missing_safety_doc, reason = "stated once, above")]
pub unsafe trait Input: super::InputItem {
    type State: Copy;
    type Cursor: Copy;
    type Held;

    /// Whether it has a `Changed` filter.
    const WATCHES: bool = false;
    /// Whether it could make its system hierarchical.
    const ANCESTRAL: bool = false;

    fn declare(fields: &mut FieldList);
    unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> Self::State;
    unsafe fn enter(state: Self::State, table: TableId) -> Self::Cursor;
    /// `None` if the entity does not match.
    unsafe fn get(cursor: Self::Cursor, row: usize) -> Option<Self::Held>;
    unsafe fn lend(held: &Self::Held) -> Self::Item<'_>;

    /// Starts loading what `get` will read of the row itself.
    #[inline(always)]
    fn prefetch(_cursor: Self::Cursor, _row: usize) {}

    #[inline(always)]
    unsafe fn changed(_cursor: Self::Cursor, _row: usize, _since: Tick) -> bool {
        false
    }
}

// SAFETY: reads nothing.
unsafe impl Input for () {
    same_for_all!(());

    fn declare(_: &mut FieldList) {}

    #[inline(always)]
    unsafe fn fetch(_: &Run<'_>, _: &mut Ids<'_>) {}

    #[inline(always)]
    unsafe fn lend(_: &()) {}
}

// SAFETY: declares and fetches its parts in the same order.
unsafe impl<A: Input, B: Input> Input for (A, B) {
    type State = (A::State, B::State);
    type Cursor = (A::Cursor, B::Cursor);
    type Held = (A::Held, B::Held);

    const WATCHES: bool = A::WATCHES || B::WATCHES;
    const ANCESTRAL: bool = A::ANCESTRAL || B::ANCESTRAL;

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
    unsafe fn get(cursor: Self::Cursor, row: usize) -> Option<Self::Held> {
        // SAFETY: the same contract.
        unsafe { Some((A::get(cursor.0, row)?, B::get(cursor.1, row)?)) }
    }

    #[inline(always)]
    unsafe fn lend(held: &Self::Held) -> Self::Item<'_> {
        // SAFETY: the same contract.
        unsafe { (A::lend(&held.0), B::lend(&held.1)) }
    }

    #[inline(always)]
    unsafe fn changed(cursor: Self::Cursor, row: usize, since: Tick) -> bool {
        // SAFETY: the same contract.
        unsafe { A::changed(cursor.0, row, since) || B::changed(cursor.1, row, since) }
    }
}
