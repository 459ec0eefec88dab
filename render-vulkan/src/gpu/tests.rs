//! Other tests rely on validation being silent. These show that it can speak.

#![allow(unsafe_code, reason = "makes harmless mistakes in Vulkan on purpose")]

use std::rc::Rc;

use ash::vk;
use gpu_allocator::MemoryLocation;

use super::*;

pub(crate) fn device() -> Rc<Device> {
    let instance = Instance::new(&[], true).unwrap();
    let adapter = Adapter::choose(&instance, None).unwrap();
    Device::new(instance, adapter).unwrap()
}

#[test]
fn a_missing_barrier_is_reported() {
    let device = device();
    let buffer = Buffer::new(&device, 16, vk::BufferUsageFlags::TRANSFER_DST, MemoryLocation::GpuOnly).unwrap();
    let mut commands = Commands::new(&device).unwrap();
    commands.begin().unwrap();
    device.instance.log.check().unwrap();
    for value in [1, 2] {
        // SAFETY: the range is the whole buffer, and the two writes race over bytes nobody reads.
        unsafe { device.cmd_fill_buffer(commands.raw, buffer.raw(), 0, 16, value) };
    }
    commands.submit(None).unwrap();
    commands.wait().unwrap();
    let message = device.instance.log.check().unwrap_err().to_string();
    assert!(message.contains("WRITE-AFTER-WRITE"), "{message}");
}

#[test]
fn a_leak_is_reported_after_teardown() {
    let device = device();
    let log = device.instance.log.clone();
    // SAFETY: a default semaphore is always valid, and this one is never used.
    unsafe { device.create_semaphore(&vk::SemaphoreCreateInfo::default(), None) }.unwrap();
    log.check().unwrap();
    drop(device);
    let message = log.check().unwrap_err().to_string();
    assert!(message.contains("VkSemaphore"), "{message}");
}
