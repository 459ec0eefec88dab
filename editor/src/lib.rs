//! The editor inside a Leveret game: dockable panels for the scene, components, graphs, narrative and the frame.
//!
//! An `App` built with the `editor` feature runs it. It works from reflection, so a game's own types need no editor code.

#![warn(missing_debug_implementations)]

mod bars;
#[cfg(feature = "ai")]
mod behaviour;
mod commands;
mod creation;
mod desk;
mod dock;
mod editor;
mod edits;
mod fields;
mod frame;
mod graph;
mod inspector;
mod log;
mod look;
mod narrative;
mod panel;
mod prefabs;
mod questions;
mod refusal;
mod selection;
mod table;
mod tree;
mod view;

pub use desk::Desk;
pub use editor::Editor;
pub use edits::Mode;
pub use fields::GameEditors;
pub use panel::Tab;
pub use refusal::Refusal;
