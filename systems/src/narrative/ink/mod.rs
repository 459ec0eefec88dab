//! Stories written in Ink.

mod bow;
mod engine;
mod import;
mod journal;
mod layout;
mod lists;
mod marks;
mod outline;
mod program;
mod refusals;
mod repair;
mod seams;
mod source;
mod strings;
mod values;

pub use bow::InkBow;
pub(super) use import::import;
