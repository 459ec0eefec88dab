//! Physics on real PhysX, through the public API.

mod bodies;
mod colliders;
mod contacts;
mod determinism;
mod refusals;
mod rig;
mod saves;
