#![allow(unsafe_code, reason = "records and submits Vulkan commands")]

use std::any::Any;
use std::rc::Rc;

use ash::vk;

use super::{Barrier, Device, Owned};
use crate::error::{During, Result};

/// The semaphores that pass a swapchain image from the window system to a submission and back.
#[derive(Clone, Copy)]
pub(crate) struct Handoff {
    pub acquired: vk::Semaphore,
    pub finished: vk::Semaphore,
}

/// A command buffer that is recorded between `begin` and `submit`, again and again.
pub(crate) struct Commands {
    pub device: Rc<Device>,
    pub raw: vk::CommandBuffer,
    pool: Owned<vk::CommandPool>,
    done: Owned<vk::Fence>,
    retired: Vec<Box<dyn Any>>,
}

impl Commands {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let pool = vk::CommandPoolCreateInfo::default()
            .flags(vk::CommandPoolCreateFlags::TRANSIENT)
            .queue_family_index(device.adapter.queue_family);
        let fence = vk::FenceCreateInfo::default().flags(vk::FenceCreateFlags::SIGNALED);
        // SAFETY: the family is the device's own. The pool frees its command buffer.
        unsafe {
            let pool = device.own(
                device.create_command_pool(&pool, None),
                ash::Device::destroy_command_pool,
                "create a command pool",
            )?;
            let done = device.own(device.create_fence(&fence, None), ash::Device::destroy_fence, "create a fence")?;
            let one = vk::CommandBufferAllocateInfo::default().command_pool(pool.raw()).command_buffer_count(1);
            let raw = device.allocate_command_buffers(&one).during("create a command buffer")?[0];
            Ok(Self { device: Rc::clone(device), raw, pool, done, retired: Vec::new() })
        }
    }

    /// Waits for the last submission, and so for all before it, then drops what was retired.
    pub fn wait(&mut self) -> Result<()> {
        // SAFETY: the fence is alive, and signalled or part of a submission.
        unsafe { self.device.wait_for_fences(&[self.done.raw()], true, u64::MAX) }.during("finish a frame")?;
        self.retired.clear();
        Ok(())
    }

    pub fn begin(&mut self) -> Result<()> {
        self.wait()?;
        let once = vk::CommandBufferBeginInfo::default().flags(vk::CommandBufferUsageFlags::ONE_TIME_SUBMIT);
        // SAFETY: the GPU has finished with the pool's only buffer.
        unsafe {
            self.device
                .reset_command_pool(self.pool.raw(), vk::CommandPoolResetFlags::empty())
                .during("reset a command pool")?;
            self.device.begin_command_buffer(self.raw, &once).during("begin a frame")
        }
    }

    /// Keeps `resource` until what is being recorded, and all before it, has run.
    pub fn retire(&mut self, resource: impl Any) {
        self.retired.push(Box::new(resource));
    }

    pub fn barriers(&self, barriers: &[Barrier]) {
        let info = vk::DependencyInfo::default().image_memory_barriers(barriers);
        if !barriers.is_empty() {
            // SAFETY: the buffer is recording, outside a pass, and the idle rule keeps the images alive.
            unsafe { self.device.cmd_pipeline_barrier2(self.raw, &info) };
        }
    }

    /// Makes all copies so far visible to later work of this kind.
    pub fn publish_copies(&self, stage: vk::PipelineStageFlags2, access: vk::AccessFlags2) {
        let barriers = [vk::MemoryBarrier2::default()
            .src_stage_mask(vk::PipelineStageFlags2::ALL_TRANSFER)
            .src_access_mask(vk::AccessFlags2::TRANSFER_WRITE)
            .dst_stage_mask(stage)
            .dst_access_mask(access)];
        // SAFETY: the buffer is recording, outside a pass.
        unsafe {
            self.device.cmd_pipeline_barrier2(self.raw, &vk::DependencyInfo::default().memory_barriers(&barriers))
        };
    }

    /// With a `handoff`, only copies wait for the window's image, so drawing can start early.
    pub fn submit(&mut self, handoff: Option<Handoff>) -> Result<()> {
        let at = |semaphore, stage| vk::SemaphoreSubmitInfo::default().semaphore(semaphore).stage_mask(stage);
        let wait = handoff.map(|handoff| at(handoff.acquired, vk::PipelineStageFlags2::ALL_TRANSFER));
        let signal = handoff.map(|handoff| at(handoff.finished, vk::PipelineStageFlags2::ALL_COMMANDS));
        let buffers = [vk::CommandBufferSubmitInfo::default().command_buffer(self.raw)];
        let submission = vk::SubmitInfo2::default()
            .wait_semaphore_infos(wait.as_slice())
            .command_buffer_infos(&buffers)
            .signal_semaphore_infos(signal.as_slice());
        // SAFETY: the buffer is recording, `begin` waited for the fence, and the idle rule keeps
        // everything that was recorded alive.
        unsafe {
            self.device.end_command_buffer(self.raw).during("end a frame")?;
            self.device.reset_fences(&[self.done.raw()]).during("reset a fence")?;
            #[cfg(test)]
            if self.device.fakes_loss.get() {
                return Err(vk::Result::ERROR_DEVICE_LOST).during("submit a frame");
            }
            self.device.queue_submit2(self.device.queue, &[submission], self.done.raw()).during("submit a frame")
        }
    }
}
