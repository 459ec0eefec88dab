//! Several components as one value.
#![allow(unsafe_code, reason = "writes typed values into type-erased columns")]

use super::{ComponentType, Lane};
use crate::{Component, Data};

/// A component, or a tuple of up to twelve bundles. No component may appear twice in it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component or a tuple of components",
    label = "not a bundle",
    note = "each part needs `#[derive(Component)]`"
)]
pub trait Bundle: Parts + Data + Send + 'static {}

/// Out of reach of other crates, because storage trusts its two methods to agree.
pub trait Parts {
    fn types(types: &mut Vec<ComponentType>);

    /// # Safety
    /// The writer's next lanes are those of [`Self::types`], and have room for its row.
    unsafe fn write(self, writer: &mut RowWriter<'_>);
}

/// Writes a bundle's components into one row, over nothing or over values already dropped.
pub struct RowWriter<'a> {
    pub(crate) lanes: &'a [Lane],
    /// Positions in `lanes`.
    pub(crate) targets: std::slice::Iter<'a, usize>,
    pub(crate) row: u32,
}

brief_debug!(RowWriter<'_>);

impl<T: Component> Bundle for T {}

impl<T: Component> Parts for T {
    fn types(types: &mut Vec<ComponentType>) {
        types.push(ComponentType::of::<T>());
    }

    #[inline(always)]
    unsafe fn write(self, writer: &mut RowWriter<'_>) {
        // SAFETY: by the contract there is a next target, which is a lane of `T` with room.
        unsafe {
            let lane = writer.lanes.get_unchecked(*writer.targets.next().unwrap_unchecked());
            lane.column.value::<T>(writer.row as usize).write(self);
        }
    }
}

macro_rules! tuples {
    ($(($($part:ident $position:tt)*))*) => {$(
        impl<$($part: Bundle),*> Bundle for ($($part,)*) {}

        #[allow(unused_variables, reason = "the empty tuple has no parts")]
        impl<$($part: Bundle),*> Parts for ($($part,)*) {
            fn types(types: &mut Vec<ComponentType>) {
                $($part::types(types);)*
            }

            #[inline(always)]
            unsafe fn write(self, writer: &mut RowWriter<'_>) {
                // SAFETY: the parts are written in the order that `types` lists them.
                $(unsafe { self.$position.write(writer) };)*
            }
        }
    )*};
}
for_tuples!(tuples);
