//! Copies to, from and between buffers and images.

#![allow(unsafe_code, reason = "records Vulkan copies")]

use std::rc::Rc;

use ash::vk;
use gpu_allocator::MemoryLocation;
use leveret_core::math::UVec2;

use super::{Access, Buffer, Commands, Image, ImageShape, color_layers, extent_2d};
use crate::error::Result;

const FROM: Access = Access::COPY_FROM;
const TO: Access = Access::COPY_TO;

impl Commands {
    /// A buffer in the GPU's own memory that holds `parts`, end to end, for this frame's passes and later ones.
    pub fn upload_buffer(&mut self, usage: vk::BufferUsageFlags, parts: &[&[u8]]) -> Result<Buffer> {
        let staging = Buffer::staging(&self.device, parts)?;
        let usage = usage | vk::BufferUsageFlags::TRANSFER_DST;
        let buffer = Buffer::new(&self.device, staging.size(), usage, MemoryLocation::GpuOnly)?;
        let whole = vk::BufferCopy::default().size(staging.size() as u64);
        // SAFETY: both buffers have this size, and both are retired rather than dropped.
        unsafe { self.device.cmd_copy_buffer(self.raw, staging.raw(), buffer.raw(), &[whole]) };
        self.retire(staging);
        Ok(buffer)
    }

    /// An image to sample, whose first level holds `pixels`, layer after layer, and whose others are made from that.
    pub fn upload_image(&mut self, shape: ImageShape, pixels: &[u8]) -> Result<Rc<Image>> {
        let image = Image::new(&self.device, shape, Access::SAMPLE.usage() | FROM.usage() | TO.usage())?;
        self.write_image(&image, UVec2::ZERO, shape.size, pixels)?;
        Ok(image)
    }

    /// Replaces a rectangle of the first level, in every layer, and makes the other levels again.
    pub fn write_image(&mut self, image: &Rc<Image>, corner: UVec2, size: UVec2, pixels: &[u8]) -> Result<()> {
        let shape = image.shape;
        assert!(corner.saturating_add(size).cmple(shape.size).all(), "the rectangle is outside {shape:?}");
        assert_eq!(pixels.len(), byte_size(ImageShape { size, ..shape }), "the pixels must fill the rectangle");
        let staging = Buffer::staging(&self.device, &[pixels])?;
        let region = first_level(ImageShape { size, ..shape }).image_offset(vk::Offset3D {
            x: corner.x as i32,
            y: corner.y as i32,
            z: 0,
        });
        self.barriers(image.change_to(TO, size != shape.size).as_slice());
        // SAFETY: the region was checked against the image and the buffer, and both are retired.
        unsafe { self.device.cmd_copy_buffer_to_image(self.raw, staging.raw(), image.raw(), TO.layout, &[region]) };
        self.retire((staging, Rc::clone(image)));
        self.make_mipmaps(image);
        Ok(())
    }

    /// Copies the bytes of the first level to an image of the same size, and makes its other levels.
    pub fn copy_image(&mut self, from: &Rc<Image>, to: &Rc<Image>) {
        let measures = |shape: ImageShape| (shape.size, shape.layers(), byte_size(shape));
        assert_eq!(measures(from.shape), measures(to.shape), "only images that are alike can be copied");
        let layers = color_layers(0, from.shape.layers());
        let extent = extent_2d(from.shape.size).into();
        let whole = vk::ImageCopy::default().src_subresource(layers).dst_subresource(layers).extent(extent);
        self.barriers(from.change_to(FROM, true).as_slice());
        self.barriers(to.change_to(TO, false).as_slice());
        // SAFETY: the images are alike, have the layouts just given them, and are retired.
        unsafe { self.device.cmd_copy_image(self.raw, from.raw(), FROM.layout, to.raw(), TO.layout, &[whole]) };
        self.retire([from, to].map(Rc::clone));
        self.make_mipmaps(to);
    }

    /// Fills each level from the one before it, after a copy to the first. Vulkan guarantees linear blits for colours
    /// of 8 bits and for half floats.
    fn make_mipmaps(&self, image: &Image) {
        let (raw, shape) = (image.raw(), image.shape);
        let corners = |level| {
            let far = shape.size_at(level).as_ivec2();
            [vk::Offset3D::default(), vk::Offset3D { x: far.x, y: far.y, z: 1 }]
        };
        for level in 0..shape.levels {
            if let Some(larger) = level.checked_sub(1) {
                let blit = vk::ImageBlit {
                    src_subresource: color_layers(larger, shape.layers()),
                    src_offsets: corners(larger),
                    dst_subresource: color_layers(level, shape.layers()),
                    dst_offsets: corners(level),
                };
                // SAFETY: the regions are whole levels, in the layouts that the barriers gave them.
                unsafe {
                    self.device.cmd_blit_image(self.raw, raw, FROM.layout, raw, TO.layout, &[blit], vk::Filter::LINEAR)
                };
            }
            self.barriers(&[TO.barrier(FROM, raw, shape.aspect(), level..level + 1)]);
        }
        image.note(FROM);
    }

    /// Waits for all that was submitted, and returns the first level. It must not be recording.
    pub fn read_image(&mut self, image: &Image) -> Result<Vec<u8>> {
        let usage = vk::BufferUsageFlags::TRANSFER_DST;
        let buffer = Buffer::new(&self.device, byte_size(image.shape), usage, MemoryLocation::GpuToCpu)?;
        self.begin()?;
        self.barriers(image.change_to(FROM, true).as_slice());
        let whole = first_level(image.shape);
        // SAFETY: the buffer has room for the level, and lives until the copy has been waited for.
        unsafe { self.device.cmd_copy_image_to_buffer(self.raw, image.raw(), FROM.layout, buffer.raw(), &[whole]) };
        self.publish_copies(vk::PipelineStageFlags2::HOST, vk::AccessFlags2::HOST_READ);
        self.submit(None)?;
        self.wait()?;
        Ok(buffer.read().to_vec())
    }
}

/// The region for copying the full-size level to or from a tightly packed buffer.
fn first_level(shape: ImageShape) -> vk::BufferImageCopy {
    let layers = color_layers(0, shape.layers());
    vk::BufferImageCopy::default().image_subresource(layers).image_extent(extent_2d(shape.size).into())
}

/// Of the first level of every layer.
fn byte_size(shape: ImageShape) -> usize {
    use vk::Format;
    let pixel = match shape.format {
        Format::R8_UNORM => 1,
        Format::R8G8B8A8_UNORM | Format::R8G8B8A8_SRGB | Format::B8G8R8A8_UNORM | Format::R16G16_SFLOAT => 4,
        Format::R16G16B16A16_SFLOAT => 8,
        other => unreachable!("images of {other:?} are never copied"),
    };
    pixel * shape.size.x as usize * shape.size.y as usize * shape.layers() as usize
}
