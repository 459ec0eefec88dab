//! Images that remember how they were last used, so that a pass names only the use it needs and
//! the barrier follows.

#![allow(unsafe_code, reason = "creates Vulkan images and records barriers")]

use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

use ash::vk::{self, AccessFlags2 as Flags, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use gpu_allocator::MemoryLocation;
use leveret_core::math::UVec2;

use super::device::Memory;
use super::{Commands, Device, Owned};
use crate::error::{During, Result};

/// A way of using an image.
#[derive(Clone, Copy)]
pub(crate) struct Access {
    stage: Stage,
    flags: Flags,
    pub layout: Layout,
}

impl Access {
    pub const UNUSED: Self = Self::new(Stage::NONE, Flags::NONE, Layout::UNDEFINED);
    pub const COPY_FROM: Self = Self::new(Stage::ALL_TRANSFER, Flags::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
    pub const COPY_TO: Self = Self::new(Stage::ALL_TRANSFER, Flags::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
    pub const SAMPLE: Self = Self::new(Stage::FRAGMENT_SHADER, Flags::SHADER_READ, Layout::SHADER_READ_ONLY_OPTIMAL);
    pub const DRAW_COLOR: Self = Self::new(
        Stage::COLOR_ATTACHMENT_OUTPUT,
        Flags::from_raw(Flags::COLOR_ATTACHMENT_READ.as_raw() | Flags::COLOR_ATTACHMENT_WRITE.as_raw()),
        Layout::COLOR_ATTACHMENT_OPTIMAL,
    );
    pub const DRAW_DEPTH: Self = Self::new(
        Stage::from_raw(Stage::EARLY_FRAGMENT_TESTS.as_raw() | Stage::LATE_FRAGMENT_TESTS.as_raw()),
        Flags::from_raw(Flags::DEPTH_STENCIL_ATTACHMENT_READ.as_raw() | Flags::DEPTH_STENCIL_ATTACHMENT_WRITE.as_raw()),
        Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
    );
    /// The stage of these two is the one at which a [`Handoff`](super::Handoff) waits and signals.
    pub const ACQUIRED: Self = Self::new(Stage::ALL_TRANSFER, Flags::NONE, Layout::UNDEFINED);
    pub const PRESENT: Self = Self::new(Stage::ALL_TRANSFER, Flags::NONE, Layout::PRESENT_SRC_KHR);

    const fn new(stage: Stage, flags: Flags, layout: Layout) -> Self {
        Self { stage, flags, layout }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ImageShape {
    pub size: UVec2,
    pub format: vk::Format,
    pub usage: vk::ImageUsageFlags,
    pub samples: vk::SampleCountFlags,
    pub levels: u32,
}

impl ImageShape {
    /// One sample and one level.
    pub fn new(size: UVec2, format: vk::Format, usage: vk::ImageUsageFlags) -> Self {
        Self { size, format, usage, samples: vk::SampleCountFlags::TYPE_1, levels: 1 }
    }

    fn aspect(&self) -> vk::ImageAspectFlags {
        if self.usage.contains(vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT) {
            vk::ImageAspectFlags::DEPTH
        } else {
            vk::ImageAspectFlags::COLOR
        }
    }
}

pub(crate) struct Image {
    view: Owned<vk::ImageView>,
    image: Owned<vk::Image>,
    _memory: Memory,
    pub shape: ImageShape,
    last_access: Cell<Access>,
}

impl Image {
    /// `shape` must be within the adapter's limits, in a format that it supports.
    pub fn new(device: &Rc<Device>, shape: ImageShape) -> Result<Self> {
        let info = vk::ImageCreateInfo::default()
            .image_type(vk::ImageType::TYPE_2D)
            .format(shape.format)
            .extent(extent_2d(shape.size).into())
            .mip_levels(shape.levels)
            .array_layers(1)
            .samples(shape.samples)
            .usage(shape.usage);
        // SAFETY: callers check the shape against the adapter. The new image is bound once, before
        // it is viewed, to memory that meets its requirements and is dropped after it.
        unsafe {
            let image = device.own(device.create_image(&info, None), ash::Device::destroy_image, "create an image")?;
            let memory =
                device.allocate(device.get_image_memory_requirements(image.raw()), MemoryLocation::GpuOnly, false)?;
            device
                .bind_image_memory(image.raw(), memory.allocation.memory(), memory.allocation.offset())
                .during("give an image its memory")?;
            let info = vk::ImageViewCreateInfo::default()
                .image(image.raw())
                .view_type(vk::ImageViewType::TYPE_2D)
                .format(shape.format)
                .subresource_range(range(shape.aspect(), 0..shape.levels));
            let view =
                device.own(device.create_image_view(&info, None), ash::Device::destroy_image_view, "view an image")?;
            Ok(Self { view, image, _memory: memory, shape, last_access: Cell::new(Access::UNUSED) })
        }
    }

    pub fn raw(&self) -> vk::Image {
        self.image.raw()
    }

    pub fn view(&self) -> vk::ImageView {
        self.view.raw()
    }

    /// Orders `next` after the last use, in this frame or an earlier one, and keeps the content.
    pub fn prepare(&self, commands: &Commands, next: Access) {
        let last = self.last_access.replace(next);
        image_barrier(commands, self.raw(), self.shape.aspect(), 0..self.shape.levels, last, next);
    }

    /// As [`Image::prepare`], for a use that overwrites everything.
    pub fn prepare_blank(&self, commands: &Commands, next: Access) {
        self.last_access.update(|last| Access { layout: Layout::UNDEFINED, ..last });
        self.prepare(commands, next);
    }

    /// Fills the first level from `pixels` and each other level from the one before it, ready to
    /// be sampled. Vulkan guarantees linear blits for the 8-bit colour formats.
    pub fn upload(&self, commands: &Commands, pixels: &super::Buffer) {
        let (image, size) = (self.raw(), self.shape.size);
        let (from, to) = (Access::COPY_FROM, Access::COPY_TO);
        let corners = |level: u32| {
            let far = (size >> level).max(UVec2::ONE).as_ivec2();
            [vk::Offset3D::default(), vk::Offset3D { x: far.x, y: far.y, z: 1 }]
        };
        self.prepare_blank(commands, to);
        for level in 0..self.shape.levels {
            // SAFETY: the regions are whole levels, in the layouts that the barriers gave them, and
            // the caller's buffer holds the first level.
            unsafe {
                if let Some(larger) = level.checked_sub(1) {
                    let blit = vk::ImageBlit {
                        src_subresource: color_layer(larger),
                        src_offsets: corners(larger),
                        dst_subresource: color_layer(level),
                        dst_offsets: corners(level),
                    };
                    commands.device.cmd_blit_image(
                        commands.raw,
                        image,
                        from.layout,
                        image,
                        to.layout,
                        &[blit],
                        vk::Filter::LINEAR,
                    );
                } else {
                    commands.device.cmd_copy_buffer_to_image(
                        commands.raw,
                        pixels.raw(),
                        image,
                        to.layout,
                        &[self.first_level()],
                    );
                }
            }
            image_barrier(commands, image, self.shape.aspect(), level..level + 1, to, from);
        }
        self.last_access.set(from);
        self.prepare(commands, Access::SAMPLE);
    }

    /// The region for copying the full-size level to or from a tightly packed buffer.
    pub fn first_level(&self) -> vk::BufferImageCopy {
        vk::BufferImageCopy::default().image_subresource(color_layer(0)).image_extent(extent_2d(self.shape.size).into())
    }
}

pub(crate) fn image_barrier(
    commands: &Commands,
    image: vk::Image,
    aspect: vk::ImageAspectFlags,
    levels: Range<u32>,
    last: Access,
    next: Access,
) {
    let barriers = [vk::ImageMemoryBarrier2::default()
        .image(image)
        .subresource_range(range(aspect, levels))
        .src_stage_mask(last.stage)
        .src_access_mask(last.flags)
        .old_layout(last.layout)
        .dst_stage_mask(next.stage)
        .dst_access_mask(next.flags)
        .new_layout(next.layout)
        .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
        .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)];
    // SAFETY: `commands` is recording outside a pass, and the idle rule keeps the image alive.
    unsafe {
        commands
            .device
            .cmd_pipeline_barrier2(commands.raw, &vk::DependencyInfo::default().image_memory_barriers(&barriers))
    };
}

fn range(aspect: vk::ImageAspectFlags, levels: Range<u32>) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(aspect)
        .base_mip_level(levels.start)
        .level_count(levels.end - levels.start)
        .layer_count(1)
}

pub(crate) fn color_layer(level: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(level).layer_count(1)
}

pub(crate) fn extent_2d(size: UVec2) -> vk::Extent2D {
    vk::Extent2D { width: size.x, height: size.y }
}
