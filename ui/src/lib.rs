//! Windows, panels and overlays that any system draws over the game, with [`egui`]. Nothing here needs a GPU or a
//! window: an app feeds [`Gui`] its input, and hands its [`GuiOutput`] to a renderer.

mod frame_times;
mod gui;
mod images;
mod pass;
mod textures;

pub use egui;
pub use frame_times::{FrameTimes, FrameTimesOverlay};
pub use gui::{Gui, GuiDrawing, GuiOutput};
pub use images::gui_texture;
