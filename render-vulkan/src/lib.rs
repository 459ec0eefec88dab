//! Draws a Leveret world with Vulkan 1.3, to a window or off screen.
//!
//! ```no_run
//! # fn main() -> Result<(), Box<dyn std::error::Error>> {
//! use leveret_core::{Game, math::UVec2};
//! use leveret_render_vulkan::{RenderOptions, Renderer};
//!
//! let game = Game::new();
//! let mut renderer = Renderer::offscreen(UVec2::new(1280, 720), RenderOptions::default())?;
//! renderer.draw(game.world())?;
//! renderer.screenshot()?.save_png("frame.png")?;
//! renderer.finish()?;
//! # Ok(())
//! # }
//! ```

#![warn(missing_debug_implementations)]

mod error;
mod frame;
mod gpu;
mod graph;
mod instances;
mod options;
mod passes;
mod renderer;
mod resident;
mod view;
mod window;

pub use error::RenderError;
pub use options::RenderOptions;
pub use passes::GuiFrame;
/// For the window that [`Renderer::windowed`] takes.
pub use raw_window_handle;
pub use renderer::Renderer;
