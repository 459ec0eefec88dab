//! Vehicles on real PhysX, against closed forms where there are any.

mod driving;
mod grounds;
mod refusals;
mod state;
mod suspension;
mod track;
