#![allow(unsafe_code, reason = "makes a Vulkan surface from native window handles")]

use std::any::Any;
use std::ffi::c_char;
use std::rc::Rc;

use ash::{khr, vk};
use raw_window_handle::{HandleError, HasDisplayHandle, HasWindowHandle};

use crate::error::{During, RenderError, Result};
use crate::gpu::{Adapter, Instance};

/// The instance extensions that a surface for `window` needs.
pub(crate) fn surface_extensions(window: &impl HasDisplayHandle) -> Result<&'static [*const c_char]> {
    ash_window::enumerate_required_extensions(window.display_handle().map_err(unavailable)?.as_raw())
        .map_err(|_| RenderError::Window("Vulkan does not support its window system".to_owned()))
}

fn unavailable(error: HandleError) -> RenderError {
    RenderError::Window(error.to_string())
}

pub(crate) struct Surface {
    pub raw: vk::SurfaceKHR,
    functions: khr::surface::Instance,
    _instance: Rc<Instance>,
    _window: Rc<dyn Any>,
}

impl Surface {
    /// `instance` must have been made with the window's [`surface_extensions`].
    pub fn new<W>(instance: &Rc<Instance>, window: Rc<W>) -> Result<Self>
    where
        W: HasDisplayHandle + HasWindowHandle + 'static,
    {
        let display = window.display_handle().map_err(unavailable)?.as_raw();
        let handle = window.window_handle().map_err(unavailable)?.as_raw();
        // SAFETY: the handles are valid while `window` lives, and the surface keeps it alive.
        let raw = unsafe { ash_window::create_surface(&instance.entry, instance, display, handle, None) };
        Ok(Self {
            raw: raw.during("make a surface for the window")?,
            functions: khr::surface::Instance::new(&instance.entry, instance),
            _instance: Rc::clone(instance),
            _window: window,
        })
    }

    pub fn is_served_by(&self, device: vk::PhysicalDevice, queue_family: u32) -> bool {
        // SAFETY: the device is from the surface's instance, and has this family.
        unsafe { self.functions.get_physical_device_surface_support(device, queue_family, self.raw) }.unwrap_or(false)
    }

    pub fn formats(&self, adapter: &Adapter) -> Result<Vec<vk::SurfaceFormatKHR>> {
        // SAFETY: the adapter was chosen because it serves this surface.
        unsafe { self.functions.get_physical_device_surface_formats(adapter.raw, self.raw) }
            .during("list the window's formats")
    }

    pub fn present_modes(&self, adapter: &Adapter) -> Result<Vec<vk::PresentModeKHR>> {
        // SAFETY: the adapter was chosen because it serves this surface.
        unsafe { self.functions.get_physical_device_surface_present_modes(adapter.raw, self.raw) }
            .during("list the window's ways to present")
    }

    pub fn capabilities(&self, adapter: &Adapter) -> Result<vk::SurfaceCapabilitiesKHR> {
        // SAFETY: the adapter was chosen because it serves this surface.
        unsafe { self.functions.get_physical_device_surface_capabilities(adapter.raw, self.raw) }
            .during("measure the window")
    }
}

impl Drop for Surface {
    fn drop(&mut self) {
        // SAFETY: swapchains hold an `Rc` of their surface, so they are all gone.
        unsafe { self.functions.destroy_surface(self.raw, None) };
    }
}
