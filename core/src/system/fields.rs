//! The words that `Inputs`, `Outputs` and `Other` are written in. `#[system]` replaces each with what a handler gets.

use std::marker::PhantomData;

use crate::Component;
use crate::hierarchy::Reach;
use crate::storage::ComponentType;

/// A component that must be there. As an input it is a `&T`, and as an output a [`Mut<T>`](crate::Mut).
pub struct Required<T, S = FromSelf>(PhantomData<(T, S)>);

brief_debug!([T, S] Required<T, S>);

/// A component that may be missing, and never filters. It is an `Option` of what [`Required`] is.
pub struct Optional<T, S = FromSelf>(PhantomData<(T, S)>);

brief_debug!([T, S] Optional<T, S>);

/// An input that leaves out the entities on which it would resolve. It is `()`.
pub struct Without<T, S = FromSelf>(PhantomData<(T, S)>);

brief_debug!([T, S] Without<T, S>);

/// Wraps a [`Required`] or [`Optional`] input, to run only where it changed since the handler last ran.
///
/// An input has changed if it was mutably dereferenced, added, removed or bound to another provider. All have
/// for an entity that has just begun to match. Several of these mean any of them. They never filter events.
pub struct Changed<I>(PhantomData<I>);

brief_debug!([I] Changed<I>);

/// A resource. As an input it is a `&R`. As an output it is a `&mut R`, and the system runs on one thread.
/// The frame fails if the world lacks it, unless it is written `Option<Res<R>>`.
pub struct Res<R>(PhantomData<R>);

brief_debug!([R] Res<R>);

/// As [`Res`], for a resource that is bound to the main thread. The system runs there.
pub struct ThreadBound<R>(PhantomData<R>);

brief_debug!([R] ThreadBound<R>);

/// An input that reads `T` on any entity. The system must not write `T`. It is a [`LookupAccess`](crate::LookupAccess).
pub struct Lookup<T>(PhantomData<T>);

brief_debug!([T] Lookup<T>);

/// Whatever was added to the [`AccessSet`](crate::AccessSet) named by the type `S` before the game started.
/// It is a [`DeclaredAccess`](crate::DeclaredAccess). Put it in `Outputs` if the set writes.
pub struct Declared<S>(PhantomData<S>);

brief_debug!([S] Declared<S>);

/// Where an input is looked for.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a source",
    note = "use `FromSelf`, `FromParents`, `FromSelfOrParents`, `FromParentWith<M>` or `FromWithin<M>`"
)]
pub trait Source: Looks + 'static {}

pub trait Looks {
    const OWN: bool;
    const INHERITS: bool;

    fn reach() -> Reach<ComponentType>;
}

macro_rules! sources {
    ($($(#[$doc:meta])* $name:ident $(<$marker:ident>)?: $own:literal, $inherits:literal, $reach:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Debug)]
        pub struct $name $(<$marker>(PhantomData<$marker>))?;

        impl $(<$marker: Component>)? Source for $name $(<$marker>)? {}

        impl $(<$marker: Component>)? Looks for $name $(<$marker>)? {
            const OWN: bool = $own;
            const INHERITS: bool = $inherits;

            fn reach() -> Reach<ComponentType> {
                Reach::$reach $((ComponentType::of::<$marker>()))?
            }
        }
    )*};
}
sources! {
    /// The entity's own component.
    FromSelf: true, false, Own;
    /// That of the nearest ancestor that has one, at any distance.
    FromParents: false, true, Parents;
    /// The entity's own, or else that of the nearest ancestor that has one.
    FromSelfOrParents: true, true, OwnOrParents;
    /// That of the nearest ancestor that has `M`. Absent if that ancestor lacks it.
    FromParentWith<M>: false, true, ParentWith;
    /// As [`FromSelfOrParents`], looking no higher than the nearest entity with `M`, itself included.
    FromWithin<M>: true, true, Within;
}
