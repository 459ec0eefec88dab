//! Events of types that are named in files, for scripts to send and to wait for.

use crate::reflect::generated::{DERIVED, Family, Listing, Members, Reflect};
use crate::reflect::{OneOf, TypeIn};
use crate::{Context, Event, Route};

/// An event of any type that is not generic. A file writes `Wake` or `{Give: {item: flag}}`.
pub type AnyEvent = OneOf<dyn Sendable>;

/// The type of an [`AnyEvent`]. A file writes its name.
pub type EventType = TypeIn<dyn Sendable>;

#[doc(hidden)]
pub trait Sendable: Reflect + Send + Sync {
    fn send_boxed(self: Box<Self>, to: Route, cx: &mut Context<'_>);
}

impl<E: Event> Sendable for E {
    fn send_boxed(self: Box<Self>, to: Route, cx: &mut Context<'_>) {
        cx.send(to, *self);
    }
}

impl Family for dyn Sendable {
    const NOUN: &'static str = "event";

    fn members() -> &'static Members<Self> {
        static MEMBERS: Members<dyn Sendable> = Members::new();
        &MEMBERS
    }

    fn listings() -> Vec<Listing<Self>> {
        DERIVED.iter().filter_map(|of| of.0.as_event).collect()
    }
}

impl AnyEvent {
    /// # Panics
    /// If its type is generic.
    pub fn new(event: impl Event) -> Self {
        Self::from_box(Box::new(event))
    }

    /// As [`Context::send`].
    pub fn send(self, to: impl Into<Route>, cx: &mut Context<'_>) {
        self.value.send_boxed(to.into(), cx);
    }
}
