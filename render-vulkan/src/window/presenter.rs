//! Keeps a swapchain that suits the window, however the window changes.

#![allow(unsafe_code, reason = "records the copy to a swapchain image")]

use std::rc::Rc;

use ash::vk;
use leveret_core::math::UVec2;

use super::Surface;
use super::choice::{self, Formats};
use super::swapchain::Swapchain;
use crate::error::{During, RenderError, Result};
use crate::gpu::{Access, Commands, Device, Handoff, Image, color_layers, extent_2d};

pub(crate) struct Presenter {
    swapchain: Option<Swapchain>,
    device: Rc<Device>,
    surface: Rc<Surface>,
    formats: Formats,
    /// The window's size as the game knew it when the swapchain was made.
    window_size: UVec2,
    vsync: bool,
    is_stale: bool,
    /// Lavapipe never reports out-of-date, so tests ask for it this many times.
    #[cfg(test)]
    pub out_of_date_to_fake: u32,
}

/// A swapchain image that must now be presented.
pub(crate) struct Acquired {
    pub size: UVec2,
    index: u32,
    image: vk::Image,
    handoff: Handoff,
}

impl Presenter {
    pub fn new(device: &Rc<Device>, surface: Surface) -> Result<Self> {
        let formats = choice::formats(&surface.formats(&device.adapter)?)
            .ok_or_else(|| RenderError::Window("it has no format with 8 bits a channel".to_owned()))?;
        Ok(Self {
            swapchain: None,
            device: Rc::clone(device),
            surface: Rc::new(surface),
            formats,
            window_size: UVec2::ZERO,
            vsync: true,
            is_stale: true,
            #[cfg(test)]
            out_of_date_to_fake: 0,
        })
    }

    pub fn set_vsync(&mut self, vsync: bool) {
        self.is_stale |= std::mem::replace(&mut self.vsync, vsync) != vsync;
    }

    /// The format that pictures must have.
    pub fn picture_format(&self) -> vk::Format {
        self.formats.picture
    }

    /// `None` if the window cannot take a frame now, in which case `acquired` is left alone.
    pub fn acquire(&mut self, window_size: UVec2, acquired: vk::Semaphore) -> Result<Option<Acquired>> {
        // A second try saves the frame after one resize. More could go on as long as a drag does.
        for _ in 0..2 {
            if self.is_stale || window_size != self.window_size {
                self.rebuild(window_size)?;
            }
            let Some(swapchain) = self.swapchain.as_ref().filter(|_| !self.is_stale) else { break };
            #[cfg(test)]
            let outcome = match self.out_of_date_to_fake.checked_sub(1) {
                Some(left) => {
                    self.out_of_date_to_fake = left;
                    Err(vk::Result::ERROR_OUT_OF_DATE_KHR)
                }
                None => swapchain.acquire(acquired),
            };
            #[cfg(not(test))]
            let outcome = swapchain.acquire(acquired);
            match outcome {
                Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => self.is_stale = true,
                Err(vk::Result::TIMEOUT | vk::Result::NOT_READY) => break,
                outcome => {
                    let (index, is_suboptimal) = outcome.during("get an image from the window")?;
                    self.is_stale = is_suboptimal;
                    let image = &swapchain.images[index as usize];
                    let handoff = Handoff { acquired, finished: image.finished.raw() };
                    return Ok(Some(Acquired { size: swapchain.size, index, image: image.raw, handoff }));
                }
            }
        }
        Ok(None)
    }

    /// Leaves the presenter stale if no swapchain can be made yet.
    fn rebuild(&mut self, window_size: UVec2) -> Result<()> {
        self.is_stale = true;
        self.device.wait_idle()?;
        let offer = self.surface.capabilities(&self.device.adapter)?;
        if let Some(size) = choice::size(&offer, window_size) {
            let old = self.swapchain.take();
            self.swapchain =
                Swapchain::new(&self.device, &self.surface, &offer, size, self.formats.window, self.vsync, old)?;
            self.window_size = window_size;
            self.is_stale = self.swapchain.is_none();
        }
        Ok(())
    }

    /// Ends `commands` with a copy of `picture` to the window, submits them and shows the result.
    pub fn present(&mut self, commands: &mut Commands, picture: &Image, target: Acquired) -> Result<()> {
        assert_eq!((picture.shape.size, picture.shape.format), (target.size, self.formats.picture));
        let (from, to) = (Access::COPY_FROM, Access::COPY_TO);
        let whole = vk::ImageCopy::default()
            .src_subresource(color_layers(0, 1))
            .dst_subresource(color_layers(0, 1))
            .extent(extent_2d(target.size).into());
        commands.barriers(picture.change_to(from, true).as_slice());
        commands.barriers(&[Access::ACQUIRED.barrier(to, target.image, vk::ImageAspectFlags::COLOR, 0..1)]);
        // SAFETY: the images have one size, four bytes a pixel, and the layouts just given them.
        unsafe {
            self.device.cmd_copy_image(commands.raw, picture.raw(), from.layout, target.image, to.layout, &[whole])
        };
        commands.barriers(&[to.barrier(Access::PRESENT, target.image, vk::ImageAspectFlags::COLOR, 0..1)]);
        commands.submit(Some(target.handoff))?;

        let swapchain = self.swapchain.as_ref().expect("an image was acquired from it");
        self.is_stale |= match swapchain.present(target.index) {
            Err(vk::Result::ERROR_OUT_OF_DATE_KHR) => true,
            outcome => outcome.during("show a frame")?,
        };
        Ok(())
    }

    #[cfg(all(test, target_os = "linux"))]
    pub fn image_count(&self) -> usize {
        self.swapchain.as_ref().map_or(0, |swapchain| swapchain.images.len())
    }
}
