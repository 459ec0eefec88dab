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
    pub due: Due,
}

/// The order of the variants is part of the save format.
#[derive(leveret_codegen::Data, Clone, Copy)]
pub(crate) enum Due {
    Now,
    /// In game time.
    At(Duration),
    /// As soon as its target is enabled.
    WhenEnabled,
}

impl Postmark {
    pub fn post<E: Event>(world: &mut World, Self { address, scope, due }: Self, event: Box<dyn Any>) {
        let event = *event.downcast::<E>().expect("an event is posted by its own type");
        match due {
            Due::At(due) => world.delayed.hold(due, address, scope, event),
            Due::WhenEnabled if world.contains(address.target) && !world.is_enabled(address.target) => {
                world.delayed.park(address, scope, event);
            }
            Due::Now | Due::WhenEnabled => world.mail.main().send(Location::default(), address, scope, event),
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
