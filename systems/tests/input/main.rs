//! Actions, their bindings and replays, on a bare game.

mod contexts;
mod devices;
mod files;
mod phases;
mod rebinding;
mod replays;
mod stage;
