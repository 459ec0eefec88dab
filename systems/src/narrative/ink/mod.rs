//! Stories written in Ink.

mod bow;
mod engine;
mod import;
mod journal;
mod marks;
mod outline;
mod program;
mod repair;
mod seams;
mod source;
mod strings;
mod values;

pub use bow::InkBow;
pub(super) use import::import;
