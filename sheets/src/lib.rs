//! Reads the spreadsheets in which writers list a game's story beats.
//!
//! A [`Sheet`] has a [`Row`] for each beat, with a [`Rule`] that says when it fits. This crate needs nothing else of
//! Leveret, so a build script can use it.

mod cells;
mod checks;
mod delimited;
mod encoding;
mod fault;
mod flag_types;
mod name;
mod rule;
mod sheet;
mod syntax;

pub use cells::{Busy, Priority};
pub use fault::{Fault, Invalid};
pub use flag_types::{FlagType, FlagTypes};
pub use name::{Name, fold};
pub use rule::{Criterion, Rule, Test};
pub use sheet::{Row, Sheet};
