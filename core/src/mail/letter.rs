//! Events and commands whose types are not known.

use std::any::Any;
use std::time::Duration;

use super::{Address, Scope};
use crate::reflect::StateType;
use crate::reflect::generated::Reflect;
use crate::storage::Location;
use crate::{Event, World};

/// Where an event is going, and when.
#[derive(leveret_codegen::Data, Clone, Copy)]
pub(crate) struct Postmark {
    pub address: Address,
    pub scope: Scope,
    /// In game time, if it is delayed.
    pub due: Option<Duration>,
}

impl Postmark {
    pub fn post<E: Event>(world: &mut World, Self { address, scope, due }: Self, event: Box<dyn Any>) {
        let event = *event.downcast::<E>().expect("an event is posted by its own type");
        match due {
            Some(due) => world.delayed.hold(due, address, scope, event),
            None => world.mail.main().send(Location::default(), address, scope, event),
        }
    }
}

/// An event or command that waits.
pub(crate) struct Letter<'a> {
    pub postmark: Postmark,
    /// `None` for a command.
    pub event: Option<StateType>,
    pub payload: &'a dyn Reflect,
}
