//! Reads the spreadsheets in which writers list a game's story beats.
//!
//! A sheet has a row for each beat, with a [`Rule`] that says when it fits. This crate needs nothing else of
//! Leveret, so a build script can use it.

#![warn(missing_debug_implementations)]

mod cells;
mod checks;
mod delimited;
mod encoding;
mod fault;
mod flag_types;
mod ids;
mod name;
mod rule;
mod sheet;
mod syntax;
mod table;
#[cfg(feature = "xlsx")]
mod workbook;

pub use cells::{Busy, Priority};
pub use fault::{Fault, Invalid};
pub use flag_types::{FlagType, FlagTypes};
pub use ids::generate_ids;
pub use name::{Name, fold};
pub use rule::{Criterion, Rule, Test};
pub use sheet::{Row, Sheet};

/// The manual's examples, run as tests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
mod manual {}
