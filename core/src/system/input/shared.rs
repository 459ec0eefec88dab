//! Inputs that are the same for every entity: lookups and resources.

use std::marker::PhantomData;

use super::Input;
use crate::storage::{Column, ComponentType, Slots, TableId};
use crate::system::kernel::Ids;
use crate::system::{FieldList, Lookup, Res, Run, Target, ThreadBound};
use crate::world::ResourceType;
use crate::{Component, Entity, Resource};

/// What a [`Lookup`] input gives a handler.
pub struct LookupAccess<'a, T> {
    columns: &'a [Column],
    slots: &'a Slots,
    component: PhantomData<&'a T>,
}

brief_debug!([T] LookupAccess<'_, T>);

impl<T> Clone for LookupAccess<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for LookupAccess<'_, T> {}

impl<'a, T> LookupAccess<'a, T> {
    /// An entity's own component, if it is alive and has one.
    #[inline]
    pub fn get(&self, entity: Entity) -> Option<&'a T> {
        let at = self.slots.locate(entity)?;
        let column = self.columns[at.table as usize];
        // SAFETY: these are the columns of `T`, which nothing writes while a system that looks it up runs.
        column.exists().then(|| unsafe { &*column.value(at.row as usize) })
    }
}

// SAFETY: reads the declared component on any entity, which is what a lookup declares.
unsafe impl<T: Component> Input for Lookup<T> {
    same_for_all!((*const [Column], *const Slots));

    fn declare(fields: &mut FieldList) {
        fields.push(Target::Lookup(ComponentType::of::<T>()), false);
    }

    #[inline(always)]
    unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> Self::State {
        // SAFETY: a lookup's id is a kind.
        (unsafe { run.kind(ids.take().data) }.by_table.as_slice(), &run.world.storage.slots)
    }

    #[inline(always)]
    unsafe fn lend(&(columns, slots): &Self::Held) -> LookupAccess<'_, T> {
        // SAFETY: both are parts of the world that stay as they are while systems run.
        unsafe { LookupAccess { columns: &*columns, slots: &*slots, component: PhantomData } }
    }
}

macro_rules! resources {
    ($($field:ty: [$($bounds:tt)*], $kind:ident, $required:literal, $unwrap:expr;)*) => {$(
        // SAFETY: reads the declared resource.
        unsafe impl<R: $($bounds)*> Input for $field {
            same_for_all!(*const R);

            fn declare(fields: &mut FieldList) {
                fields.push(Target::Resource { resource: ResourceType::$kind::<R>(), required: $required }, false);
            }

            #[inline(always)]
            unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> *const R {
                // SAFETY: the same contract.
                run.world.resources.address(unsafe { ids.take() }.data).cast()
            }

            #[inline(always)]
            unsafe fn lend(held: &*const R) -> Self::Item<'_> {
                // SAFETY: null or a live `R` that nothing writes. The game checks that required ones are there.
                unsafe { $unwrap(held.as_ref()) }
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
