//! Inputs on the other entity of an [`Encounter`](crate::Encounter).
//!
//! That entity can be in any table, so no bindings are kept for it: its providers are found by walking up the tree.

use super::{FieldList, InputItem, Need, OnEntry, Optional, Required, Source, Without};
use crate::storage::ComponentType;
use crate::{Component, Entity, World};

/// How a field of `Other` is fetched.
///
/// Event kernels rely on it to read only what it declares. It is not exported, so these are all its implementations.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be read on the other entity",
    label = "not a field for `Other`",
    note = "a field of `Other` is `Required<T>`, `Optional<T>` or `Without<T>`. Put anything else in `Inputs`"
)]
pub trait OtherInput: InputItem {
    type Held<'w>;

    fn declare(fields: &mut FieldList);
    /// `None` if the handler is not to be called. `other` may be dead.
    fn find(world: &World, other: Entity) -> Option<Self::Held<'_>>;
    fn lend<'a>(held: &'a Self::Held<'_>) -> Self::Item<'a>;
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is both read on the other entity and written, and cannot be copied",
    label = "the other entity could be this one",
    note = "derive `Clone` for `{Self}`, so that the handler gets its value on entry"
)]
pub trait CopiedFromOther: Sized {
    fn copy(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Clone> CopiedFromOther for T {
    fn copy(&self) -> Self {
        self.clone()
    }
}

fn read<T: Component, S: Source>(world: &World, other: Entity) -> Option<&T> {
    world.get(if S::INHERITS { world.provider::<T, S>(other)? } else { other })
}

macro_rules! components {
    ($($field:ty: $need:ident, $on_entry:literal $(, $copied:ident)? => $held:ty, |$value:ident| $find:expr, $lend:expr;)*) => {$(
        impl<T: Component $(+ $copied)?, S: Source> OtherInput for $field {
            type Held<'w> = $held;

            fn declare(fields: &mut FieldList) {
                fields.component(ComponentType::of::<T>(), S::reach(), Need::$need, false);
                fields.last_component().on_entry = $on_entry;
            }

            #[inline]
            fn find(world: &World, other: Entity) -> Option<Self::Held<'_>> {
                let $value = read::<T, S>(world, other);
                $find
            }

            #[inline]
            fn lend<'a>($value: &'a Self::Held<'_>) -> Self::Item<'a> {
                $lend
            }
        }
    )*};
}
components! {
    Required<T, S>: Required, false => &'w T, |value| value, value;
    Optional<T, S>: Optional, false => Option<&'w T>, |value| Some(value), *value;
    Without<T, S>: Without, false => (), |value| value.is_none().then_some(()), *value;
    OnEntry<Required<T, S>>: Required, true, CopiedFromOther => T, |value| value.map(T::copy), value;
    OnEntry<Optional<T, S>>: Optional, true, CopiedFromOther => Option<T>,
        |value| Some(value.map(T::copy)), value.as_ref();
}

impl OtherInput for () {
    type Held<'w> = ();

    fn declare(_: &mut FieldList) {}

    #[inline(always)]
    fn find(_: &World, _: Entity) -> Option<()> {
        Some(())
    }

    #[inline(always)]
    fn lend(_: &()) {}
}

impl<A: OtherInput, B: OtherInput> OtherInput for (A, B) {
    type Held<'w> = (A::Held<'w>, B::Held<'w>);

    fn declare(fields: &mut FieldList) {
        A::declare(fields);
        B::declare(fields);
    }

    #[inline]
    fn find(world: &World, other: Entity) -> Option<Self::Held<'_>> {
        Some((A::find(world, other)?, B::find(world, other)?))
    }

    #[inline]
    fn lend<'a>(held: &'a Self::Held<'_>) -> Self::Item<'a> {
        (A::lend(&held.0), B::lend(&held.1))
    }
}
