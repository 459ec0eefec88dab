//! Sound, rendered to a buffer and measured.

mod buses;
mod cost;
#[cfg(target_os = "linux")]
mod device;
mod emitters;
mod formats;
mod music;
mod scenes;
mod space;
mod state;
mod studio;
mod voices;
