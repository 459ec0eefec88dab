#![allow(unsafe_code, reason = "creates Vulkan buffers")]

use std::ops::Range;
use std::rc::Rc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::device::Memory;
use super::{Device, Owned};
use crate::error::{During, Result};

pub(crate) struct Buffer {
    buffer: Owned<vk::Buffer>,
    memory: Memory,
    size: usize,
}

/// Some bytes of a buffer, which it does not keep alive.
#[derive(Clone, Copy, Debug)]
pub(crate) struct BufferSlice {
    pub buffer: vk::Buffer,
    pub offset: u64,
    pub size: u64,
}

impl Buffer {
    pub fn new(
        device: &Rc<Device>,
        size: usize,
        usage: vk::BufferUsageFlags,
        location: MemoryLocation,
    ) -> Result<Self> {
        let info = vk::BufferCreateInfo::default().size(size.max(1) as u64).usage(usage);
        // SAFETY: the size is not 0, and the new buffer is bound once, to memory that meets its
        // requirements and is dropped after it.
        unsafe {
            let buffer =
                device.own(device.create_buffer(&info, None), ash::Device::destroy_buffer, "create a buffer")?;
            let memory = device.allocate(device.get_buffer_memory_requirements(buffer.raw()), location, true)?;
            device
                .bind_buffer_memory(buffer.raw(), memory.allocation.memory(), memory.allocation.offset())
                .during("give a buffer its memory")?;
            Ok(Self { buffer, memory, size })
        }
    }

    /// A source for copies that holds `parts`, end to end.
    pub fn staging(device: &Rc<Device>, parts: &[&[u8]]) -> Result<Self> {
        let size = parts.iter().map(|part| part.len()).sum();
        let mut buffer = Self::new(device, size, vk::BufferUsageFlags::TRANSFER_SRC, MemoryLocation::CpuToGpu)?;
        parts.iter().fold(0, |offset, part| {
            buffer.write(offset, part);
            offset + part.len()
        });
        Ok(buffer)
    }

    pub fn raw(&self) -> vk::Buffer {
        self.buffer.raw()
    }

    pub fn size(&self) -> usize {
        self.size
    }

    pub fn slice(&self, bytes: Range<usize>) -> BufferSlice {
        assert!(!bytes.is_empty() && bytes.end <= self.size, "{bytes:?} is no part of {} bytes", self.size);
        BufferSlice { buffer: self.raw(), offset: bytes.start as u64, size: bytes.len() as u64 }
    }

    pub fn whole(&self) -> BufferSlice {
        self.slice(0..self.size)
    }

    /// Needs no flush: the allocator gives the CPU coherent memory only.
    pub fn mapped(&mut self) -> &mut [u8] {
        self.memory.allocation.mapped_slice_mut().expect("only buffers that the CPU can see are written")
    }

    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.mapped()[offset..][..bytes.len()].copy_from_slice(bytes);
    }

    pub fn read(&self) -> &[u8] {
        &self.memory.allocation.mapped_slice().expect("only buffers that the CPU can see are read")[..self.size]
    }
}
