//! Leveret's built-in systems. Games use them through `leveret::systems`, and an `App` adds them all.
//!
//! | Module | Is for |
//! |---|---|
//! | [`animation`] | Playing and blending clips, animation graphs and inverse kinematics |
//! | `behaviour` | Behaviour trees, with the `ai` feature |
//! | [`input`] | Named actions and their bindings, and replays |
//! | [`microscenes`] | Graphs of nodes that script a scene |
//! | [`narrative`] | Choosing story beats by rule, and dialogue |
//! | [`particles`] | Emitters and their particles |
//! | [`scripts`] | What nodes, states and conditions have in common |
//! | [`states`] | State machines and game modes |
//! | [`tweens`] | Changing a field over time |

#![warn(missing_debug_implementations)]

// The derives name this crate from the outside.
extern crate self as leveret_systems;

pub mod animation;
#[cfg(feature = "ai")]
pub mod behaviour;
pub mod input;
pub mod microscenes;
pub mod narrative;
pub mod particles;
mod preferences;
mod save_folder;
pub mod scripts;
pub mod states;
mod transforms;
pub mod tweens;
mod velocity;

pub use preferences::{Preference, Preferences};
pub use save_folder::SaveFolder;
pub use transforms::{Transforms, world_transforms};
pub use velocity::Velocity;
