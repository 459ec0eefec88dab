//! Memory for what the CPU writes anew in each frame.

use std::rc::Rc;

use ash::vk::BufferUsageFlags as Usage;
use gpu_allocator::MemoryLocation;

use super::{Buffer, BufferSlice, Device};
use crate::error::Result;

const MIN_BLOCK: usize = 1 << 18;
/// The most that any device asks of a uniform or storage buffer's offset.
const ALIGNMENT: usize = 256;

/// Belongs to one frame in flight. It grows at once, and gives back what a frame leaves mostly unused.
pub(crate) struct Arena {
    device: Rc<Device>,
    /// Only the last has room.
    blocks: Vec<Buffer>,
    filled: usize,
    total: usize,
    next_block: usize,
}

impl Arena {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: Rc::clone(device), blocks: Vec::new(), filled: 0, total: 0, next_block: MIN_BLOCK }
    }

    /// Forgets every slice. The frame that used them must have run.
    pub fn reset(&mut self) {
        self.next_block = self.total.max(MIN_BLOCK).next_power_of_two();
        if !matches!(&self.blocks[..], [only] if only.size() <= 2 * self.next_block) {
            self.blocks.clear();
        }
        (self.filled, self.total) = (0, 0);
    }

    /// Even no bytes get some room, because Vulkan has no empty binding.
    pub fn push(&mut self, bytes: &[u8]) -> Result<BufferSlice> {
        let room = bytes.len().max(1).next_multiple_of(ALIGNMENT);
        if self.blocks.last().is_none_or(|block| self.filled + room > block.size()) {
            let usage = Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER | Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER;
            let size = room.max(self.next_block).max(self.total);
            self.blocks.push(Buffer::new(&self.device, size, usage, MemoryLocation::CpuToGpu)?);
            self.filled = 0;
        }
        let block = self.blocks.last_mut().expect("one was just made");
        block.write(self.filled, bytes);
        let slice = block.slice(self.filled..self.filled + if bytes.is_empty() { room } else { bytes.len() });
        self.filled += room;
        self.total += room;
        Ok(slice)
    }
}
