//! Small scenes on real PhysX: shapes, files, layers, contacts, triggers, probes and debug lines.

mod asking;
mod contacts;
mod diary;
mod drawing;
mod editing;
mod files;
mod folder;
mod kit;
mod layers;
mod nodes;
mod overlaps;
mod probes;
#[allow(dead_code, reason = "shared with another test")]
#[path = "../physics/rig.rs"]
mod rig;
mod shapes;
mod surfaces;
mod triggers;
mod unfit_shapes;
