//! Inputs of one component, the entity's own or an ancestor's.

use std::marker::PhantomData;

use super::Input;
use crate::Component;
use crate::storage::{Column, ComponentType, Slot, TableId, Tick};
use crate::system::fields::Looks;
use crate::system::kernel::Ids;
use crate::system::{Changed, FieldList, Need, Optional, Required, Run, Source, Without};

/// One component's columns and bindings in every table.
#[derive(Clone, Copy)]
pub struct Reader {
    columns: *const Column,
    bindings: *const Column,
    slots: *const Slot,
}

brief_debug!(Reader);

/// A [`Reader`] in one table.
#[derive(Clone, Copy)]
pub struct TableReader {
    all: Reader,
    own: Column,
    providers: Column,
}

brief_debug!(TableReader);

impl Reader {
    #[inline(always)]
    pub(crate) unsafe fn new(run: &Run<'_>, ids: &mut Ids<'_>) -> Self {
        // SAFETY: a component field's ids are kinds.
        unsafe {
            let ids = ids.take();
            let (columns, bindings) = (run.kind(ids.data).by_table.as_ptr(), run.kind(ids.extra).by_table.as_ptr());
            Self { columns, bindings, slots: run.world.storage.slots.all.as_ptr() }
        }
    }

    #[inline(always)]
    pub(crate) unsafe fn enter(self, table: TableId) -> TableReader {
        // SAFETY: a kind has an entry for every table.
        unsafe {
            TableReader {
                all: self,
                own: *self.columns.add(table as usize),
                providers: *self.bindings.add(table as usize),
            }
        }
    }
}

impl TableReader {
    /// The provider's column, which is absent if there is no provider, and its row there.
    #[inline(always)]
    pub(crate) unsafe fn find(self, row: usize, own: bool, inherits: bool) -> (Column, usize) {
        if !inherits || (own && self.own.exists()) {
            return (self.own, row);
        }
        // SAFETY: a matched table that does not provide for itself has a binding for each row. It is the index
        // of a living entity, or 0, whose slot names table 0.
        unsafe {
            let at = (*self.all.slots.add(*self.providers.value::<u32>(row) as usize)).location;
            (*self.all.columns.add(at.table as usize), at.row as usize)
        }
    }

    #[inline(always)]
    unsafe fn value<T, S: Source>(self, row: usize) -> Option<*const T> {
        // SAFETY: the provider's row is in its column, which holds `T`.
        unsafe {
            let (column, row) = self.find(row, S::OWN, S::INHERITS);
            if column.exists() { Some(column.value::<T>(row)) } else { None }
        }
    }
}

/// The parts that every input of one component shares.
macro_rules! reads_component {
    ($need:ident) => {
        type State = Reader;
        type Cursor = TableReader;

        const ANCESTRAL: bool = !S::OWN;

        #[inline(always)]
        fn prefetch(cursor: TableReader, row: usize) {
            // Asking for an address that is not mapped costs a walk of the page tables.
            if S::OWN && Need::$need != Need::Without && cursor.own.exists() {
                cursor.own.prefetch::<T>(row, false);
            }
            if S::INHERITS && cursor.providers.exists() {
                cursor.providers.prefetch::<u32>(row, false);
            }
        }

        fn declare(fields: &mut FieldList) {
            fields.component(ComponentType::of::<T>(), S::reach(), Need::$need, false);
        }

        #[inline(always)]
        unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> Reader {
            // SAFETY: the same contract.
            unsafe { Reader::new(run, ids) }
        }

        #[inline(always)]
        unsafe fn enter(state: Reader, table: TableId) -> TableReader {
            // SAFETY: the same contract.
            unsafe { state.enter(table) }
        }
    };
}

// SAFETY: reads the declared component from the declared source.
unsafe impl<T: Component, S: Source> Input for Required<T, S> {
    type Held = *const T;
    reads_component!(Required);

    #[inline(always)]
    unsafe fn get(cursor: TableReader, row: usize) -> Option<*const T> {
        // SAFETY: a matched table has every required own component.
        unsafe { if S::INHERITS { cursor.value::<T, S>(row) } else { Some(cursor.own.value::<T>(row)) } }
    }

    #[inline(always)]
    unsafe fn lend(held: &*const T) -> &T {
        // SAFETY: a live value that nothing writes.
        unsafe { &**held }
    }
}

// SAFETY: reads the declared component from the declared source.
unsafe impl<T: Component, S: Source> Input for Optional<T, S> {
    type Held = Option<*const T>;
    reads_component!(Optional);

    #[inline(always)]
    unsafe fn get(cursor: TableReader, row: usize) -> Option<Self::Held> {
        // SAFETY: the same contract.
        Some(unsafe { cursor.value::<T, S>(row) })
    }

    #[inline(always)]
    unsafe fn lend(held: &Self::Held) -> Option<&T> {
        // SAFETY: a live value that nothing writes.
        held.map(|value| unsafe { &*value })
    }
}

// SAFETY: reads only bindings, which no system writes.
unsafe impl<T: Component, S: Source> Input for Without<T, S> {
    type Held = ();
    reads_component!(Without);

    #[inline(always)]
    unsafe fn get(cursor: TableReader, row: usize) -> Option<()> {
        // SAFETY: tables with an excluded own component are not matched, so the others have bindings.
        let inherited = S::INHERITS && unsafe { cursor.find(row, false, true).0.exists() };
        (!inherited).then_some(())
    }

    #[inline(always)]
    unsafe fn lend(_: &()) {}
}

/// An input that yields one component, so can be watched or copied.
#[diagnostic::on_unimplemented(
    message = "`Changed` cannot watch `{Self}`",
    note = "write `Changed<Required<T>>` or `Changed<Optional<T>>`, where `T` is a component"
)]
pub trait ComponentInput: Input<State = Reader, Cursor = TableReader> {
    type Component: Component;
    type Source: Source;

    /// The same, pointing at `copy` if it pointed at anything.
    fn redirect(copy: Option<&Self::Component>) -> Self::Item<'_>;
}

impl<T: Component, S: Source> ComponentInput for Required<T, S> {
    type Component = T;
    type Source = S;

    #[inline(always)]
    fn redirect(copy: Option<&T>) -> &T {
        copy.expect("a required input has a value")
    }
}

impl<T: Component, S: Source> ComponentInput for Optional<T, S> {
    type Component = T;
    type Source = S;

    #[inline(always)]
    fn redirect(copy: Option<&T>) -> Option<&T> {
        copy
    }
}

impl<I: ComponentInput> ComponentInput for Changed<I> {
    type Component = I::Component;
    type Source = I::Source;

    #[inline(always)]
    fn redirect(copy: Option<&I::Component>) -> I::Item<'_> {
        I::redirect(copy)
    }
}

/// The parts that a wrapper takes from the input `I` inside it.
macro_rules! wraps_component {
    ($flag:ident) => {
        type State = Reader;
        type Cursor = TableReader;

        const ANCESTRAL: bool = I::ANCESTRAL;

        #[inline(always)]
        fn prefetch(cursor: TableReader, row: usize) {
            I::prefetch(cursor, row);
            if Self::WATCHES && I::Source::OWN && cursor.own.exists() {
                cursor.own.prefetch::<I::Component>(row, true);
            }
        }

        fn declare(fields: &mut FieldList) {
            I::declare(fields);
            fields.last_component().$flag = true;
        }

        #[inline(always)]
        unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> Reader {
            // SAFETY: the same contract.
            unsafe { Reader::new(run, ids) }
        }

        #[inline(always)]
        unsafe fn enter(state: Reader, table: TableId) -> TableReader {
            // SAFETY: the same contract.
            unsafe { state.enter(table) }
        }
    };
}

// SAFETY: reads what `I` does, and its marks.
unsafe impl<I: ComponentInput> Input for Changed<I> {
    type Held = I::Held;
    const WATCHES: bool = true;
    wraps_component!(changed);

    #[inline(always)]
    unsafe fn get(cursor: TableReader, row: usize) -> Option<I::Held> {
        // SAFETY: the same contract.
        unsafe { I::get(cursor, row) }
    }

    #[inline(always)]
    unsafe fn lend(held: &I::Held) -> I::Item<'_> {
        // SAFETY: the same contract.
        unsafe { I::lend(held) }
    }

    #[inline(always)]
    unsafe fn changed(cursor: TableReader, row: usize, since: Tick) -> bool {
        // SAFETY: a mark is read or written only along with its value.
        unsafe {
            let (column, row) = cursor.find(row, I::Source::OWN, I::Source::INHERITS);
            column.is_tracked() && *column.marks.add(row) > since
        }
    }
}

/// What `#[system]` makes of an input that could be one of its outputs: a copy, taken before the handler runs.
pub struct OnEntry<I>(PhantomData<I>);

brief_debug!([I] OnEntry<I>);

#[diagnostic::on_unimplemented(
    message = "`{Self}` is both an input and an output, and cannot be copied",
    label = "this would alias the output",
    note = "remove this input and read `{Self}` through the output, or derive `Clone` to get its value on entry"
)]
pub trait CopiedOnEntry: Sized {
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> CopiedOnEntry for T {
    #[inline(always)]
    fn copy(&self) -> Self {
        self.clone()
    }
}

// SAFETY: reads what `I` does, and lets go of it before any output is lent.
unsafe impl<I: ComponentInput<Component: CopiedOnEntry>> Input for OnEntry<I> {
    type Held = Option<I::Component>;
    const WATCHES: bool = I::WATCHES;
    wraps_component!(on_entry);

    #[inline(always)]
    unsafe fn get(cursor: TableReader, row: usize) -> Option<Self::Held> {
        // SAFETY: the same contract. The value is live, and not yet lent as an output.
        unsafe {
            I::get(cursor, row)?;
            Some(cursor.value::<I::Component, I::Source>(row).map(|value| (*value).copy()))
        }
    }

    #[inline(always)]
    unsafe fn lend(held: &Self::Held) -> I::Item<'_> {
        I::redirect(held.as_ref())
    }

    #[inline(always)]
    unsafe fn changed(cursor: TableReader, row: usize, since: Tick) -> bool {
        // SAFETY: the same contract.
        unsafe { I::changed(cursor, row, since) }
    }
}
