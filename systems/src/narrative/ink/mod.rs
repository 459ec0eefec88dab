//! Stories written in Ink.

mod bow;
mod engine;
mod import;
mod journal;
mod program;
mod repair;
mod source;
mod values;

pub use bow::InkBow;
pub(super) use import::import;
