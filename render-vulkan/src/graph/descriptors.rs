//! Descriptor sets, written afresh for each frame so that none outlives what it names. They need no
//! descriptor indexing, which older lavapipe lacks.

#![allow(unsafe_code, reason = "creates and writes Vulkan descriptor sets")]

use std::rc::Rc;

use ash::vk::{self, DescriptorType as Kind};

use super::pipeline::GroupLayout;
use super::program::Variable;
use crate::error::{During, RenderError, Result};
use crate::gpu::{Access, BufferSlice, Device, Owned};

const KINDS: [Kind; 4] = [Kind::UNIFORM_BUFFER, Kind::STORAGE_BUFFER, Kind::SAMPLED_IMAGE, Kind::SAMPLER];
/// A pool holds this many sets, and this many descriptors of each kind.
const POOL_SIZE: u32 = 1024;

pub(super) enum Descriptor {
    Buffer(BufferSlice),
    Image(vk::ImageView),
    Sampler(vk::Sampler),
}

/// The sets of one frame in flight, from as many pools as it takes.
pub(crate) struct Descriptors {
    device: Rc<Device>,
    pools: Vec<Owned<vk::DescriptorPool>>,
    current: usize,
    /// The descriptors of all kinds in the current pool.
    taken: u32,
}

impl Descriptors {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: Rc::clone(device), pools: Vec::new(), current: 0, taken: 0 }
    }

    /// Frees every set, and the pools that were not needed. The frame that used them must have run.
    pub(super) fn reset(&mut self) -> Result<()> {
        self.pools.truncate(self.current + 1);
        (self.current, self.taken) = (0, 0);
        self.pools.iter().try_for_each(|pool| {
            // SAFETY: the idle rule.
            unsafe { self.device.reset_descriptor_pool(pool.raw(), vk::DescriptorPoolResetFlags::empty()) }
                .during("reset a descriptor pool")
        })
    }

    /// A set with what `find` gives for each variable.
    pub(super) fn write(
        &mut self,
        layout: &GroupLayout,
        find: impl Fn(&Variable) -> Descriptor,
    ) -> Result<vk::DescriptorSet> {
        let set = self.allocate(layout)?;
        let infos = layout.variables.iter().map(|variable| self.describe(variable, find(variable)));
        let infos = infos.collect::<Result<Vec<_>>>()?;
        let writes = Vec::from_iter(layout.variables.iter().zip(&infos).map(|(variable, (buffer, image))| {
            let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(variable.binding);
            write.descriptor_type(variable.kind).buffer_info(buffer).image_info(image)
        }));
        // SAFETY: the set is new, and each write is of its binding's kind and within the device's limits. Vulkan
        // ignores the info that does not go with the kind.
        unsafe { self.device.update_descriptor_sets(&writes, &[]) };
        Ok(set)
    }

    fn describe(
        &self,
        variable: &Variable,
        descriptor: Descriptor,
    ) -> Result<([vk::DescriptorBufferInfo; 1], [vk::DescriptorImageInfo; 1])> {
        let (buffer, image) = (vk::DescriptorBufferInfo::default(), vk::DescriptorImageInfo::default());
        match (variable.kind, descriptor) {
            (Kind::UNIFORM_BUFFER | Kind::STORAGE_BUFFER, Descriptor::Buffer(slice)) => {
                let limits = &self.device.adapter.limits;
                let is_uniform = variable.kind == Kind::UNIFORM_BUFFER;
                let limit = if is_uniform { limits.max_uniform_buffer_range } else { limits.max_storage_buffer_range };
                if slice.size > limit.into() {
                    let (name, size) = (&variable.name, slice.size);
                    let cause = format!("its `{name}` take {size} bytes, and this device's limit is {limit}");
                    return Err(RenderError::Vulkan { action: "draw the frame", cause });
                }
                Ok(([buffer.buffer(slice.buffer).offset(slice.offset).range(slice.size)], [image]))
            }
            (Kind::SAMPLED_IMAGE, Descriptor::Image(view)) => {
                Ok(([buffer], [image.image_view(view).image_layout(Access::SAMPLE.layout)]))
            }
            (Kind::SAMPLER, Descriptor::Sampler(sampler)) => Ok(([buffer], [image.sampler(sampler)])),
            _ => panic!("the shader's `{}` was given another kind of thing than a {:?}", variable.name, variable.kind),
        }
    }

    fn allocate(&mut self, layout: &GroupLayout) -> Result<vk::DescriptorSet> {
        let (device, needed) = (&self.device, layout.variables.len() as u32);
        if self.taken + needed > POOL_SIZE {
            (self.current, self.taken) = (self.current + 1, 0);
        }
        self.taken += needed;
        if self.current == self.pools.len() {
            let sizes = KINDS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: POOL_SIZE });
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(POOL_SIZE).pool_sizes(&sizes);
            // SAFETY: no count is 0, and the pool is owned at once.
            self.pools.push(unsafe {
                let created = device.create_descriptor_pool(&info, None);
                device.own(created, ash::Device::destroy_descriptor_pool, "create a descriptor pool")
            }?);
        }
        let (pool, layouts) = (self.pools[self.current].raw(), [layout.raw.raw()]);
        let info = vk::DescriptorSetAllocateInfo::default().descriptor_pool(pool).set_layouts(&layouts);
        // SAFETY: the pool and the layout are alive, and the pool has room.
        Ok(unsafe { device.allocate_descriptor_sets(&info) }.during("allocate a descriptor set")?[0])
    }
}
