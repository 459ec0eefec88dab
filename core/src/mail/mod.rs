//! Events and commands on their way.
//!
//! Each worker writes to its own [`Outbox`], in segments that are keyed by sending system and entity order.
//! Sorting the segments of all outboxes gives one order, whichever thread ran which job.

#[allow(missing_docs, reason = "partly for generated code")]
mod any_event;
mod command;
mod delay;
mod heirs;
mod letter;
mod outbox;
mod route;
mod tape;
mod taps;

pub(crate) use any_event::Sendable;
pub use any_event::{AnyEvent, EventType};
pub(crate) use command::{Command, Custom, Delay, Despawn, Insert, Remove, Reparent, SetEnabled, Spawn, SpawnWith};
pub(crate) use delay::Delayed;
pub(crate) use heirs::Heirs;
pub(crate) use letter::{Due, Letter, Postmark};
pub(crate) use outbox::{Author, Mail, OUTSIDE, Outbox, Round};
pub(crate) use route::Scope;
pub use route::{Route, To};
pub(crate) use tape::{Address, Record, Records};
pub use taps::Overheard;
pub(crate) use taps::Taps;
