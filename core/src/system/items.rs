//! What a handler is given for each kind of field.
//!
//! These ask nothing of the types inside, so that a forgotten derive is reported where the field is
//! declared, and not again wherever it is used.

use super::{
    Changed, Declared, DeclaredAccess, Lookup, LookupAccess, Mut, OnEntry, Optional, Required, Res, ThreadBound,
    Without,
};

/// A field of `Inputs`, or a list of them as nested pairs.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an input",
    label = "not an input",
    note = "to read a component, write `Required<{Self}>` or `Optional<{Self}>`; to read a resource, `Res<{Self}>`"
)]
pub trait InputItem: 'static {
    /// What the handler gets.
    type Item<'a>;
}

/// A field of `Outputs`, or a list of them as nested pairs.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an output",
    label = "not an output",
    note = "an output is `Required<T>` or `Optional<T>` for the entity's own component `T`, or `Res<R>` for a resource",
    note = "to change another entity, send it an event"
)]
pub trait OutputItem: 'static {
    /// What the handler gets.
    type Item<'a>;
}

macro_rules! items {
    ($side:ident { $(<$($parameter:ident $(: $bound:ident)?),*> $field:ty => $item:ty;)* }) => {$(
        impl<$($parameter: 'static $(+ $bound)?),*> $side for $field {
            type Item<'a> = $item;
        }
    )*};
}

items!(InputItem {
    <T, S> Required<T, S> => &'a T;
    <T, S> Optional<T, S> => Option<&'a T>;
    <T, S> Without<T, S> => ();
    <I: InputItem> Changed<I> => I::Item<'a>;
    <I: InputItem> OnEntry<I> => I::Item<'a>;
    <T> Lookup<T> => LookupAccess<'a, T>;
    <R> Res<R> => &'a R;
    <R> Option<Res<R>> => Option<&'a R>;
    <R> ThreadBound<R> => &'a R;
    <R> Option<ThreadBound<R>> => Option<&'a R>;
    <S> Declared<S> => DeclaredAccess<'a, S>;
    <> () => ();
    <A: InputItem, B: InputItem> (A, B) => (A::Item<'a>, B::Item<'a>);
});

items!(OutputItem {
    <T> Required<T> => Mut<'a, T>;
    <T> Optional<T> => Option<Mut<'a, T>>;
    <R> Res<R> => &'a mut R;
    <R> Option<Res<R>> => Option<&'a mut R>;
    <R> ThreadBound<R> => &'a mut R;
    <R> Option<ThreadBound<R>> => Option<&'a mut R>;
    <S> Declared<S> => DeclaredAccess<'a, S>;
    <> () => ();
    <A: OutputItem, B: OutputItem> (A, B) => (A::Item<'a>, B::Item<'a>);
});
