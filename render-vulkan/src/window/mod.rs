//! Showing finished pictures in a window.

mod choice;
mod presenter;
mod surface;
mod swapchain;
#[cfg(all(test, target_os = "linux"))]
mod tests;

pub(crate) use presenter::Presenter;
pub(crate) use surface::{Surface, surface_extensions};
