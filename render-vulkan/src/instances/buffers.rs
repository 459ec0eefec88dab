//! The GPU's copies of records, poses and slots, which last from frame to frame and are patched where they changed.
#![allow(unsafe_code, reason = "records Vulkan copies")]

use std::rc::Rc;

use ash::vk::{self, AccessFlags2 as Access, BufferUsageFlags as Usage, PipelineStageFlags2 as Stage};
use gpu_allocator::MemoryLocation;

use super::store::Ranges;
use crate::error::{RenderError, Result};
use crate::gpu::{Buffer, BufferSlice, Commands, Device};

const MIN_BYTES: usize = 1 << 14;

/// Whether a buffer is large enough, and not so much larger that it should be given back.
fn suits(size: usize, needed: usize) -> bool {
    (needed..=4 * needed.max(MIN_BYTES / 4)).contains(&size)
}

fn size_for(needed: usize) -> usize {
    needed.max(MIN_BYTES).next_power_of_two()
}

/// An array in the GPU's own memory.
pub(super) struct Mirror {
    /// What its items are, for messages.
    what: &'static str,
    item_bytes: usize,
    usage: Usage,
    size: usize,
    buffer: Option<Buffer>,
    /// The CPU may write those that no frame in flight shares.
    staging: Vec<Rc<Buffer>>,
    /// Places for the items in the last of `staging`.
    staged: Ranges,
}

impl Mirror {
    pub fn new<Item>(what: &'static str, usage: Usage) -> Self {
        let (staging, staged) = Default::default();
        Self { what, item_bytes: size_of::<Item>(), usage, size: 0, buffer: None, staging, staged }
    }

    /// Chooses a size for so many items. Returns whether all of them must be staged, since the buffer will be a
    /// new one or the last changes never reached it.
    pub fn fit(&mut self, items: usize, most_bytes: usize) -> Result<bool> {
        let needed = items.saturating_mul(self.item_bytes);
        if needed > most_bytes {
            return Err(RenderError::TooMany { what: self.what, count: items, max: most_bytes / self.item_bytes });
        }
        if !suits(self.size, needed.max(1)) {
            self.size = size_for(needed).min(most_bytes);
        }
        Ok(self.staged.items > 0 || self.buffer.as_ref().is_none_or(|buffer| buffer.size() != self.size))
    }

    /// Memory to fill with the items that go to `places`.
    pub fn stage(&mut self, device: &Rc<Device>, places: Ranges) -> Result<&mut [u8]> {
        let bytes = places.items * self.item_bytes;
        self.staged = places;
        let is_free = |buffer: &Rc<Buffer>| Rc::strong_count(buffer) == 1;
        self.staging.retain(|buffer| bytes > 0 && suits(buffer.size(), bytes));
        if bytes == 0 {
            return Ok(&mut []);
        }
        let buffer = match self.staging.iter().position(is_free) {
            Some(free) => self.staging.remove(free),
            None => Rc::new(Buffer::new(device, size_for(bytes), Usage::TRANSFER_SRC, MemoryLocation::CpuToGpu)?),
        };
        let buffer = Rc::get_mut(self.staging.push_mut(buffer)).expect("no frame shares it");
        Ok(&mut buffer.mapped()[..bytes])
    }

    pub fn staged_bytes(&self) -> usize {
        self.staged.items * self.item_bytes
    }

    /// Records the copy of what was staged. It belongs between [`before_copies`] and [`after_copies`].
    pub fn upload(&mut self, commands: &mut Commands) -> Result<BufferSlice> {
        if let Some(outgrown) = self.buffer.take_if(|buffer| buffer.size() != self.size) {
            commands.retire(outgrown);
        }
        let usage = self.usage | Usage::TRANSFER_DST;
        let buffer = match &mut self.buffer {
            Some(buffer) => buffer,
            none => none.insert(Buffer::new(&commands.device, self.size, usage, MemoryLocation::GpuOnly)?),
        };
        let mut end = 0;
        let regions = Vec::from_iter(std::mem::take(&mut self.staged).each.into_iter().map(|items| {
            let [start, size] = [items.start, items.len()].map(|items| (items * self.item_bytes) as u64);
            assert!(start + size <= self.size as u64, "{} outgrew their buffer", self.what);
            end += size;
            vk::BufferCopy { src_offset: end - size, dst_offset: start, size }
        }));
        if let Some(staging) = self.staging.last().filter(|_| !regions.is_empty()) {
            // SAFETY: `stage` made room for the regions, and they were checked against the other buffer. The staging
            // buffer is retired here, and the other when it is replaced.
            unsafe { commands.device.cmd_copy_buffer(commands.raw, staging.raw(), buffer.raw(), &regions) };
            commands.retire(Rc::clone(staging));
        }
        Ok(buffer.whole())
    }
}

const READERS: Stage = Stage::from_raw(Stage::VERTEX_ATTRIBUTE_INPUT.as_raw() | Stage::VERTEX_SHADER.as_raw());

/// The frame before this may still be copying to the same buffers, or drawing from them.
pub(super) fn before_copies(commands: &Commands) {
    let barriers = [vk::MemoryBarrier2::default()
        .src_stage_mask(READERS | Stage::ALL_TRANSFER)
        .src_access_mask(Access::TRANSFER_WRITE)
        .dst_stage_mask(Stage::ALL_TRANSFER)
        .dst_access_mask(Access::TRANSFER_WRITE)];
    let info = vk::DependencyInfo::default().memory_barriers(&barriers);
    // SAFETY: the buffer is recording, outside a pass.
    unsafe { commands.device.cmd_pipeline_barrier2(commands.raw, &info) };
}

pub(super) fn after_copies(commands: &Commands) {
    commands.publish_copies(READERS, Access::VERTEX_ATTRIBUTE_READ | Access::SHADER_STORAGE_READ);
}
