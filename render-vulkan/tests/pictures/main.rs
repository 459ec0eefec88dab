//! Off-screen frames, checked pixel by pixel, with validation on from start to teardown.

mod batching;
mod cameras;
mod lifetimes;
mod light;
mod models;
mod reloading;
mod stage;
mod surfaces;
