//! Dialogue written in Yarn.

mod bookmark;
mod bow;
mod compile;
mod exchange;
mod import;
mod node;
mod outline;
mod runner;
mod text;

pub use bow::YarnBow;
pub(super) use import::import;
