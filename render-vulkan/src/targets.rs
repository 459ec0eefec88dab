//! The images that a frame is drawn into. Frames in flight share them, ordered by barriers.

#![allow(unsafe_code, reason = "records the copy that reads a picture back")]

use std::rc::Rc;

use ash::vk::{self, ImageUsageFlags as Usage};
use gpu_allocator::MemoryLocation;
use leveret_assets::Texture;
use leveret_core::math::UVec2;

use crate::error::{RenderError, Result};
use crate::gpu::{Access, Adapter, Buffer, Commands, Device, Image, ImageShape};

/// What pipelines and targets must agree on.
#[derive(Clone, Copy)]
pub(crate) struct TargetFormat {
    /// 8-bit sRGB, as RGBA or BGRA. Vulkan guarantees that both can be drawn to.
    pub color: vk::Format,
    pub samples: vk::SampleCountFlags,
}

pub(crate) struct Targets {
    /// The finished frame. A window gets a copy, so screenshots work the same with or without one.
    pub picture: Image,
    /// Where drawing happens if there are several samples a pixel.
    pub multisampled: Option<Image>,
    pub depth: Image,
}

pub(crate) fn check_size(adapter: &Adapter, size: UVec2) -> Result<()> {
    let max = adapter.max_size();
    if size.min_element() == 0 || size.cmpgt(max).any() { Err(RenderError::Size { size, max }) } else { Ok(()) }
}

impl Targets {
    pub fn new(device: &Rc<Device>, size: UVec2, TargetFormat { color, samples }: TargetFormat) -> Result<Self> {
        check_size(&device.adapter, size)?;
        let attachment =
            |format, usage| Image::new(device, ImageShape { samples, ..ImageShape::new(size, format, usage) });
        let is_multisampled = samples != vk::SampleCountFlags::TYPE_1;
        Ok(Self {
            picture: Image::new(device, ImageShape::new(size, color, Usage::COLOR_ATTACHMENT | Usage::TRANSFER_SRC))?,
            multisampled: is_multisampled.then(|| attachment(color, Usage::COLOR_ATTACHMENT)).transpose()?,
            depth: attachment(device.adapter.depth_format, Usage::DEPTH_STENCIL_ATTACHMENT)?,
        })
    }

    pub fn size(&self) -> UVec2 {
        self.picture.shape.size
    }

    /// Waits for the GPU and returns the last frame that was drawn.
    pub fn read_picture(&self, commands: &mut Commands) -> Result<Texture> {
        let UVec2 { x: width, y: height } = self.size();
        let bytes = width as usize * height as usize * 4;
        let buffer =
            Buffer::new(&commands.device, bytes, vk::BufferUsageFlags::TRANSFER_DST, MemoryLocation::GpuToCpu)?;
        commands.begin()?;
        self.picture.prepare(commands, Access::COPY_FROM);
        let (image, layout, whole) = (self.picture.raw(), Access::COPY_FROM.layout, self.picture.first_level());
        // SAFETY: the buffer has room for the picture, and lives until the copy has been waited for.
        unsafe { commands.device.cmd_copy_image_to_buffer(commands.raw, image, layout, buffer.raw(), &[whole]) };
        commands.publish_copies(vk::PipelineStageFlags2::HOST, vk::AccessFlags2::HOST_READ);
        commands.submit(None)?;
        commands.wait()?;

        let mut pixels = buffer.read().to_vec();
        if self.picture.shape.format == vk::Format::B8G8R8A8_SRGB {
            pixels.as_chunks_mut::<4>().0.iter_mut().for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(Texture::new(width, height, pixels).expect("the buffer has the picture's size"))
    }
}
