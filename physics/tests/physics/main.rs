//! Physics on real PhysX, through the public API.

mod bodies;
mod closed_forms;
mod colliders;
mod contacts;
mod determinism;
mod edits;
mod joints;
mod motion;
mod refusals;
mod rig;
mod saves;
mod steps;
mod upheaval;
