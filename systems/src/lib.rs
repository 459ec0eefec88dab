//! Leveret's built-in systems.

pub mod input;
mod transforms;

pub use transforms::{Transforms, world_transforms};
