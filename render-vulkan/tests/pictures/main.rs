//! Off-screen frames, checked pixel by pixel, with validation on from start to teardown.

mod batching;
mod cameras;
mod lifetimes;
mod light;
mod lines;
mod models;
mod motion;
mod reference;
mod reloading;
mod stage;
mod surfaces;
