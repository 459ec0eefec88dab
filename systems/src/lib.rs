//! Leveret's built-in systems.

// The derives name this crate from the outside.
extern crate self as leveret_systems;

pub mod animation;
pub mod input;
pub mod microscenes;
pub mod narrative;
pub mod particles;
pub mod scripts;
pub mod states;
mod transforms;
pub mod tweens;
mod velocity;

pub use transforms::{Transforms, world_transforms};
pub use velocity::Velocity;
