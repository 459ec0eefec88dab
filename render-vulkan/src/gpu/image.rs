//! Images that remember how they were last used, so that the barrier before the next use follows from it.

#![allow(unsafe_code, reason = "creates Vulkan images")]

use std::cell::{Cell, RefCell};
use std::ops::Range;
use std::rc::Rc;

use ash::vk::{self, AccessFlags2 as Flags, ImageLayout as Layout, PipelineStageFlags2 as Stage};
use gpu_allocator::MemoryLocation;
use leveret_core::math::UVec2;

use super::device::Memory;
use super::{Device, Owned};
use crate::error::{During, Result};

pub(crate) type Barrier = vk::ImageMemoryBarrier2<'static>;

/// A way of using an image.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Access {
    stage: Stage,
    flags: Flags,
    pub layout: Layout,
}

impl Access {
    pub const UNUSED: Self = Self::new(Stage::NONE, Flags::NONE, Layout::UNDEFINED);
    pub const COPY_FROM: Self = Self::new(Stage::ALL_TRANSFER, Flags::TRANSFER_READ, Layout::TRANSFER_SRC_OPTIMAL);
    pub const COPY_TO: Self = Self::new(Stage::ALL_TRANSFER, Flags::TRANSFER_WRITE, Layout::TRANSFER_DST_OPTIMAL);
    pub const SAMPLE: Self = Self::new(
        Stage::from_raw(Stage::VERTEX_SHADER.as_raw() | Stage::FRAGMENT_SHADER.as_raw()),
        Flags::SHADER_READ,
        Layout::SHADER_READ_ONLY_OPTIMAL,
    );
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

    /// What an image must have been made for, to be used so.
    pub fn usage(self) -> vk::ImageUsageFlags {
        match self.layout {
            Layout::TRANSFER_SRC_OPTIMAL => vk::ImageUsageFlags::TRANSFER_SRC,
            Layout::TRANSFER_DST_OPTIMAL => vk::ImageUsageFlags::TRANSFER_DST,
            Layout::COLOR_ATTACHMENT_OPTIMAL => vk::ImageUsageFlags::COLOR_ATTACHMENT,
            Layout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL => vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT,
            _ => vk::ImageUsageFlags::SAMPLED,
        }
    }

    pub fn is_read(self) -> bool {
        self == Self::SAMPLE || self == Self::COPY_FROM
    }

    /// The barrier from this use of a whole image, or of some `levels`, to the `next`.
    pub fn barrier(self, next: Self, image: vk::Image, aspect: vk::ImageAspectFlags, levels: Range<u32>) -> Barrier {
        Barrier::default()
            .image(image)
            .subresource_range(range(aspect, levels, 0, vk::REMAINING_ARRAY_LAYERS))
            .src_stage_mask(self.stage)
            .src_access_mask(self.flags)
            .old_layout(self.layout)
            .dst_stage_mask(next.stage)
            .dst_access_mask(next.flags)
            .new_layout(next.layout)
            .src_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
            .dst_queue_family_index(vk::QUEUE_FAMILY_IGNORED)
    }
}

/// What a shader sees an image as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layering {
    Single,
    Array(u32),
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ImageShape {
    pub size: UVec2,
    pub format: vk::Format,
    pub samples: vk::SampleCountFlags,
    pub levels: u32,
    pub layering: Layering,
}

impl ImageShape {
    /// One sample, one level and one layer.
    pub fn new(size: UVec2, format: vk::Format) -> Self {
        Self { size, format, samples: vk::SampleCountFlags::TYPE_1, levels: 1, layering: Layering::Single }
    }

    /// With every level down to one pixel.
    pub fn mipmapped(self) -> Self {
        Self { levels: self.size.max_element().ilog2() + 1, ..self }
    }

    pub fn layers(&self) -> u32 {
        match self.layering {
            Layering::Single => 1,
            Layering::Array(layers) => layers,
            Layering::Cube => 6,
        }
    }

    pub fn size_at(&self, level: u32) -> UVec2 {
        (self.size >> level).max(UVec2::ONE)
    }

    pub fn aspect(&self) -> vk::ImageAspectFlags {
        match self.format {
            vk::Format::D32_SFLOAT | vk::Format::X8_D24_UNORM_PACK32 | vk::Format::D16_UNORM => {
                vk::ImageAspectFlags::DEPTH
            }
            _ => vk::ImageAspectFlags::COLOR,
        }
    }
}

type LevelAndLayer = (u32, u32);

pub(crate) struct Image {
    /// Of one level and layer each, made when that is first drawn to.
    part_views: RefCell<Vec<(LevelAndLayer, Owned<vk::ImageView>)>>,
    view: Owned<vk::ImageView>,
    image: Owned<vk::Image>,
    _memory: Memory,
    pub shape: ImageShape,
    pub usage: vk::ImageUsageFlags,
    last_access: Cell<Access>,
}

impl Image {
    /// `shape` must be within the adapter's limits, in a format that it supports for `usage`.
    pub fn new(device: &Rc<Device>, shape: ImageShape, usage: vk::ImageUsageFlags) -> Result<Rc<Self>> {
        let (flags, kind) = match shape.layering {
            Layering::Single => (vk::ImageCreateFlags::empty(), vk::ImageViewType::TYPE_2D),
            Layering::Array(_) => (vk::ImageCreateFlags::empty(), vk::ImageViewType::TYPE_2D_ARRAY),
            Layering::Cube => (vk::ImageCreateFlags::CUBE_COMPATIBLE, vk::ImageViewType::CUBE),
        };
        let info = vk::ImageCreateInfo::default()
            .flags(flags)
            .image_type(vk::ImageType::TYPE_2D)
            .format(shape.format)
            .extent(extent_2d(shape.size).into())
            .mip_levels(shape.levels)
            .array_layers(shape.layers())
            .samples(shape.samples)
            .usage(usage);
        // SAFETY: callers check the shape against the adapter. The new image is bound once, before
        // it is viewed, to memory that meets its requirements and is dropped after it.
        let (image, memory) = unsafe {
            let image = device.own(device.create_image(&info, None), ash::Device::destroy_image, "create an image")?;
            let memory =
                device.allocate(device.get_image_memory_requirements(image.raw()), MemoryLocation::GpuOnly, false)?;
            device
                .bind_image_memory(image.raw(), memory.allocation.memory(), memory.allocation.offset())
                .during("give an image its memory")?;
            (image, memory)
        };
        let whole = range(shape.aspect(), 0..shape.levels, 0, shape.layers());
        let view = create_view(device, image.raw(), shape.format, kind, whole)?;
        let (part_views, last_access) = (RefCell::default(), Cell::new(Access::UNUSED));
        Ok(Rc::new(Self { part_views, view, image, _memory: memory, shape, usage, last_access }))
    }

    pub fn raw(&self) -> vk::Image {
        self.image.raw()
    }

    pub fn view(&self) -> vk::ImageView {
        self.view.raw()
    }

    /// A view for drawing to one level of one layer.
    pub fn part_view(&self, device: &Rc<Device>, level: u32, layer: u32) -> Result<vk::ImageView> {
        assert!(level < self.shape.levels && layer < self.shape.layers(), "{:?} has no such part", self.shape);
        let mut views = self.part_views.borrow_mut();
        if let Some((_, view)) = views.iter().find(|(part, _)| *part == (level, layer)) {
            return Ok(view.raw());
        }
        let part = range(self.shape.aspect(), level..level + 1, layer, 1);
        let view = create_view(device, self.raw(), self.shape.format, vk::ImageViewType::TYPE_2D, part)?;
        Ok(views.push_mut(((level, layer), view)).1.raw())
    }

    /// The barrier that orders `next` after the last use, in this frame or an earlier one. Two reads of a kind need
    /// none. The caller must record it.
    #[must_use]
    pub fn change_to(&self, next: Access, keeps_content: bool) -> Option<Barrier> {
        let last = self.last_access.replace(next);
        if last == next && next.is_read() {
            return None;
        }
        let last = if keeps_content { last } else { Access { layout: Layout::UNDEFINED, ..last } };
        Some(last.barrier(next, self.raw(), self.shape.aspect(), 0..self.shape.levels))
    }

    /// Notes where barriers for single levels have left the whole image.
    pub(super) fn note(&self, access: Access) {
        self.last_access.set(access);
    }
}

fn create_view(
    device: &Rc<Device>,
    image: vk::Image,
    format: vk::Format,
    kind: vk::ImageViewType,
    part: vk::ImageSubresourceRange,
) -> Result<Owned<vk::ImageView>> {
    let info = vk::ImageViewCreateInfo::default().image(image).view_type(kind).format(format).subresource_range(part);
    // SAFETY: the image has memory, this format and this part, and is dropped after its views.
    unsafe { device.own(device.create_image_view(&info, None), ash::Device::destroy_image_view, "view an image") }
}

fn range(aspect: vk::ImageAspectFlags, levels: Range<u32>, layer: u32, layers: u32) -> vk::ImageSubresourceRange {
    vk::ImageSubresourceRange::default()
        .aspect_mask(aspect)
        .base_mip_level(levels.start)
        .level_count(levels.end - levels.start)
        .base_array_layer(layer)
        .layer_count(layers)
}

pub(crate) fn color_layers(level: u32, layers: u32) -> vk::ImageSubresourceLayers {
    vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR).mip_level(level).layer_count(layers)
}

pub(crate) fn extent_2d(size: UVec2) -> vk::Extent2D {
    vk::Extent2D { width: size.x, height: size.y }
}
