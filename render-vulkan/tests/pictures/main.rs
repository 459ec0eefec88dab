//! Off-screen frames, checked pixel by pixel, with validation on from start to teardown.

mod batching;
mod cameras;
mod cascades;
mod detail;
mod effects;
mod gui;
mod lamp_shadows;
mod lamps;
mod lifetimes;
mod light;
mod lines;
mod maps;
mod models;
mod motion;
mod particles;
mod reference;
mod reloading;
mod screen_effects;
mod shader_faults;
mod shader_files;
mod shader_materials;
mod sky;
mod stage;
mod surfaces;
mod transparency;
mod viewports;
