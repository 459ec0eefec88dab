//! Emitters, written as prefabs and run with no GPU.

mod control;
mod emission;
mod faults;
mod looks;
mod motion;
mod repeatable;
mod shapes;
mod stage;
