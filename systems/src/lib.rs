//! Leveret's built-in systems.

pub mod animation;
pub mod input;
pub mod narrative;
pub mod particles;
mod transforms;

pub use transforms::{Transforms, world_transforms};
