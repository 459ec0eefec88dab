#![allow(unsafe_code, reason = "creates and drives a Vulkan swapchain")]

use std::rc::Rc;

use ash::prelude::VkResult;
use ash::{khr, vk};
use leveret_core::math::UVec2;

use super::{Surface, choice};
use crate::error::{During, RenderError, Result};
use crate::gpu::{Device, Owned, extent_2d};

/// A hidden window may never hand an image back, and the game must go on.
const ACQUIRE_TIMEOUT_NS: u64 = 1_000_000_000;

pub(super) struct Swapchain {
    raw: vk::SwapchainKHR,
    functions: khr::swapchain::Device,
    pub size: UVec2,
    pub images: Vec<SwapchainImage>,
    device: Rc<Device>,
    _surface: Rc<Surface>,
}

pub(super) struct SwapchainImage {
    pub raw: vk::Image,
    /// One for each image and not for each frame in flight: only acquiring the image again shows
    /// that its last presentation has finished waiting.
    pub finished: Owned<vk::Semaphore>,
}

impl Swapchain {
    /// `size` and `format` must be among what the surface offers. `None` if the window changed meanwhile.
    pub fn new(
        device: &Rc<Device>,
        surface: &Rc<Surface>,
        offer: &vk::SurfaceCapabilitiesKHR,
        size: UVec2,
        format: vk::Format,
        vsync: bool,
        old: Option<Self>,
    ) -> Result<Option<Self>> {
        if !offer.supported_usage_flags.contains(vk::ImageUsageFlags::TRANSFER_DST) {
            return Err(RenderError::Window("its driver does not allow copying to it".to_owned()));
        }
        let upright = vk::SurfaceTransformFlagsKHR::IDENTITY;
        let info = vk::SwapchainCreateInfoKHR::default()
            .surface(surface.raw)
            .min_image_count(choice::image_count(offer))
            .image_format(format)
            .image_color_space(vk::ColorSpaceKHR::SRGB_NONLINEAR)
            .image_extent(extent_2d(size))
            .image_array_layers(1)
            .image_usage(vk::ImageUsageFlags::TRANSFER_DST)
            .pre_transform(if offer.supported_transforms.contains(upright) { upright } else { offer.current_transform })
            .composite_alpha(choice::composite_alpha(offer))
            .present_mode(choice::present_mode(&surface.present_modes(&device.adapter)?, vsync))
            .clipped(true)
            .old_swapchain(old.as_ref().map_or(vk::SwapchainKHR::null(), |old| old.raw));
        let functions = khr::swapchain::Device::new(&device.instance, device);
        // SAFETY: each value is from the surface's offer or, like FIFO, always supported.
        let raw = match unsafe { functions.create_swapchain(&info, None) } {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => return Ok(None),
            created => created.during("create a swapchain")?,
        };
        let mut swapchain =
            Self { raw, functions, size, images: Vec::new(), device: Rc::clone(device), _surface: Rc::clone(surface) };
        if surface.capabilities(&device.adapter)?.current_extent != offer.current_extent {
            device.instance.log.excuse_resize_race();
        }
        // SAFETY: the swapchain is alive.
        for raw in unsafe { swapchain.functions.get_swapchain_images(raw) }.during("list a swapchain's images")? {
            swapchain.images.push(SwapchainImage { raw, finished: device.semaphore()? });
        }
        Ok(Some(swapchain))
    }

    /// An image's index, and whether the swapchain no longer suits the window.
    pub fn acquire(&self, acquired: vk::Semaphore) -> VkResult<(u32, bool)> {
        // SAFETY: the caller's frame has finished, and with it the last wait on this semaphore.
        unsafe { self.functions.acquire_next_image(self.raw, ACQUIRE_TIMEOUT_NS, acquired, vk::Fence::null()) }
    }

    /// Whether the swapchain no longer suits the window.
    pub fn present(&self, index: u32) -> VkResult<bool> {
        let (finished, swapchains, indices) = ([self.images[index as usize].finished.raw()], [self.raw], [index]);
        let info =
            vk::PresentInfoKHR::default().wait_semaphores(&finished).swapchains(&swapchains).image_indices(&indices);
        // SAFETY: the image is acquired, and work that signals `finished` has been submitted.
        unsafe { self.functions.queue_present(self.device.queue, &info) }
    }
}

impl Drop for Swapchain {
    fn drop(&mut self) {
        // SAFETY: the idle rule.
        unsafe { self.functions.destroy_swapchain(self.raw, None) };
    }
}
