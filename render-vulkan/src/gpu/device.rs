#![allow(unsafe_code, reason = "creates and destroys Vulkan objects")]

use std::cell::{Cell, RefCell};
use std::mem;
use std::ops::Deref;
use std::rc::Rc;

use ash::prelude::VkResult;
use ash::{khr, vk};
use gpu_allocator::vulkan::{Allocation, AllocationCreateDesc, AllocationScheme, Allocator, AllocatorCreateDesc};
use gpu_allocator::{AllocationSizes, AllocatorDebugSettings, MemoryLocation};

use super::{Adapter, Instance, portability};
use crate::error::{During, Result};

/// A logical device with its one queue and its allocator.
pub(crate) struct Device {
    // Fields drop in this order, which is the one that Vulkan requires.
    allocator: RefCell<Allocator>,
    raw: RawDevice,
    pub instance: Rc<Instance>,
    pub adapter: Adapter,
    pub queue: vk::Queue,
    allocated_bytes: Cell<u64>,
    /// No driver can be made to lose its device, so tests ask for submissions to fail so.
    #[cfg(test)]
    pub fakes_loss: Cell<bool>,
}

struct RawDevice(ash::Device);

impl Drop for RawDevice {
    fn drop(&mut self) {
        // SAFETY: every object made from the device holds an `Rc` of it, so they are all gone.
        unsafe { self.0.destroy_device(None) };
    }
}

impl Device {
    pub fn new(instance: Rc<Instance>, adapter: Adapter) -> Result<Rc<Self>> {
        let queues =
            [vk::DeviceQueueCreateInfo::default().queue_family_index(adapter.queue_family).queue_priorities(&[1.0])];
        let extensions: Vec<_> = adapter.extensions.iter().map(|name| name.as_ptr()).collect();
        let features = vk::PhysicalDeviceFeatures {
            dual_src_blend: vk::TRUE,
            sampler_anisotropy: adapter.features.sampler_anisotropy,
            full_draw_index_uint32: adapter.features.full_draw_index_uint32,
            ..Default::default()
        };
        let mut required = vk::PhysicalDeviceVulkan13Features::default()
            .dynamic_rendering(true)
            .synchronization2(true)
            .robust_image_access(true);
        let mut portable = portability::features();
        let mut info = vk::DeviceCreateInfo::default()
            .queue_create_infos(&queues)
            .enabled_extension_names(&extensions)
            .enabled_features(&features)
            .push_next(&mut required);
        if adapter.extensions.contains(&khr::portability_subset::NAME) {
            info = info.push_next(&mut portable);
        }
        // SAFETY: the adapter offers this family and these extensions. A feature that it lacks is only an error.
        let raw = RawDevice(unsafe { instance.create_device(adapter.raw, &info, None) }.during("open the device")?);
        // SAFETY: this queue was asked for above.
        let queue = unsafe { raw.0.get_device_queue(adapter.queue_family, 0) };
        let allocator = Allocator::new(&AllocatorCreateDesc {
            instance: (**instance).clone(),
            device: raw.0.clone(),
            physical_device: adapter.raw,
            debug_settings: AllocatorDebugSettings::default(),
            buffer_device_address: false,
            allocation_sizes: AllocationSizes::new(64 << 20, 16 << 20),
        });
        let allocator = RefCell::new(allocator.during("start its allocator")?);
        Ok(Rc::new(Self {
            allocator,
            raw,
            instance,
            adapter,
            queue,
            allocated_bytes: Cell::new(0),
            #[cfg(test)]
            fakes_loss: Cell::new(false),
        }))
    }

    pub fn wait_idle(&self) -> Result<()> {
        // SAFETY: no other thread can use the queue.
        unsafe { self.device_wait_idle() }.during("finish its work")
    }

    pub fn allocated_bytes(&self) -> u64 {
        self.allocated_bytes.get()
    }

    /// Takes charge of an object that was just created.
    ///
    /// # Safety
    /// `created` must come from this device, have no other owner, and be what `destroy` destroys.
    pub unsafe fn own<T: Copy>(
        self: &Rc<Self>,
        created: VkResult<T>,
        destroy: Destroy<T>,
        action: &'static str,
    ) -> Result<Owned<T>> {
        Ok(Owned { raw: created.during(action)?, destroy, device: Rc::clone(self) })
    }

    pub fn semaphore(self: &Rc<Self>) -> Result<Owned<vk::Semaphore>> {
        // SAFETY: a default semaphore is always valid, and is owned at once.
        unsafe {
            let created = self.create_semaphore(&vk::SemaphoreCreateInfo::default(), None);
            self.own(created, ash::Device::destroy_semaphore, "create a semaphore")
        }
    }

    /// `linear` is true for buffers and false for images.
    pub(super) fn allocate(
        self: &Rc<Self>,
        requirements: vk::MemoryRequirements,
        location: MemoryLocation,
        linear: bool,
    ) -> Result<Memory> {
        let allocation_scheme = AllocationScheme::GpuAllocatorManaged;
        let wanted = AllocationCreateDesc { name: "", requirements, location, linear, allocation_scheme };
        let allocation = self.allocator.borrow_mut().allocate(&wanted).during("allocate memory")?;
        self.allocated_bytes.update(|bytes| bytes + allocation.size());
        Ok(Memory { allocation, device: Rc::clone(self) })
    }
}

impl Deref for Device {
    type Target = ash::Device;

    fn deref(&self) -> &ash::Device {
        &self.raw.0
    }
}

type Destroy<T> = unsafe fn(&ash::Device, T, Option<&vk::AllocationCallbacks<'_>>);

/// A Vulkan handle that is destroyed when this is dropped.
pub(crate) struct Owned<T: Copy> {
    raw: T,
    destroy: Destroy<T>,
    device: Rc<Device>,
}

impl<T: Copy> Owned<T> {
    pub fn raw(&self) -> T {
        self.raw
    }
}

impl<T: Copy> Drop for Owned<T> {
    fn drop(&mut self) {
        // SAFETY: `Device::own` paired the handle with its device and destructor; the idle rule.
        unsafe { (self.destroy)(&self.device, self.raw, None) };
    }
}

/// An allocation that is freed when this is dropped.
pub(super) struct Memory {
    pub allocation: Allocation,
    device: Rc<Device>,
}

impl Drop for Memory {
    fn drop(&mut self) {
        self.device.allocated_bytes.update(|bytes| bytes - self.allocation.size());
        let freed = self.device.allocator.borrow_mut().free(mem::take(&mut self.allocation));
        debug_assert!(freed.is_ok(), "the allocator refused its own allocation: {freed:?}");
    }
}
