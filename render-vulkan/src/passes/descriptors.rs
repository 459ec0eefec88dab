//! Descriptor sets, written afresh for each frame so that none outlives its texture. They need no
//! descriptor indexing, which older lavapipe lacks.

#![allow(unsafe_code, reason = "creates and writes Vulkan descriptor sets")]

use std::collections::HashMap;
use std::rc::Rc;

use ash::vk::{self, DescriptorType as Kind};

use super::Passes;
use super::uniforms::MaterialConstants;
use crate::error::{During, Result};
use crate::gpu::{Access, Buffer, Device, Owned};

/// The bindings of groups 0 and 1 in `mesh.wgsl`.
const GLOBALS: [Kind; 3] = [Kind::UNIFORM_BUFFER, Kind::SAMPLED_IMAGE, Kind::SAMPLER];
const TEXTURE: [Kind; 2] = [Kind::SAMPLED_IMAGE, Kind::SAMPLER];
const SETS_PER_POOL: u32 = 256;

pub(crate) struct Layouts {
    pub pipeline: Owned<vk::PipelineLayout>,
    globals: Owned<vk::DescriptorSetLayout>,
    texture: Owned<vk::DescriptorSetLayout>,
}

impl Layouts {
    pub const STAGES: vk::ShaderStageFlags =
        vk::ShaderStageFlags::from_raw(vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw());

    pub fn new(device: &Rc<Device>) -> Result<Self> {
        let set_layout = |kinds: &[Kind]| {
            let binding = vk::DescriptorSetLayoutBinding::default().descriptor_count(1).stage_flags(Self::STAGES);
            let bindings: Vec<_> =
                (0..).zip(kinds).map(|(number, &kind)| binding.binding(number).descriptor_type(kind)).collect();
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            // SAFETY: the bindings are distinct, and far fewer than any device allows.
            unsafe {
                let created = device.create_descriptor_set_layout(&info, None);
                device.own(created, ash::Device::destroy_descriptor_set_layout, "create a descriptor layout")
            }
        };
        let (globals, texture) = (set_layout(&GLOBALS)?, set_layout(&TEXTURE)?);
        let sets = [globals.raw(), texture.raw()];
        let constants =
            [vk::PushConstantRange::default().stage_flags(Self::STAGES).size(size_of::<MaterialConstants>() as u32)];
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets).push_constant_ranges(&constants);
        // SAFETY: the set layouts are alive, and the constants fit in what every device has.
        let pipeline = unsafe {
            device.own(
                device.create_pipeline_layout(&info, None),
                ash::Device::destroy_pipeline_layout,
                "create a pipeline layout",
            )
        }?;
        Ok(Self { pipeline, globals, texture })
    }
}

/// The sets of one frame in flight, from as many pools as it takes.
pub(crate) struct Descriptors {
    device: Rc<Device>,
    pools: Vec<Owned<vk::DescriptorPool>>,
    allocated: u32,
    textures: HashMap<(vk::ImageView, vk::Sampler), vk::DescriptorSet>,
}

impl Descriptors {
    pub fn new(device: &Rc<Device>) -> Self {
        Self { device: Rc::clone(device), pools: Vec::new(), allocated: 0, textures: HashMap::new() }
    }

    /// Frees every set. The frame that used them must have run.
    pub fn reset(&mut self) -> Result<()> {
        self.allocated = 0;
        self.textures.clear();
        self.pools.iter().try_for_each(|pool| {
            // SAFETY: the idle rule.
            unsafe { self.device.reset_descriptor_pool(pool.raw(), vk::DescriptorPoolResetFlags::empty()) }
                .during("reset a descriptor pool")
        })
    }

    pub fn globals(&mut self, passes: &Passes, uniforms: &Buffer) -> Result<vk::DescriptorSet> {
        let set = self.allocate(&passes.layouts.globals)?;
        let whole = [vk::DescriptorBufferInfo::default().buffer(uniforms.raw()).range(vk::WHOLE_SIZE)];
        let write =
            vk::WriteDescriptorSet::default().dst_set(set).descriptor_type(Kind::UNIFORM_BUFFER).buffer_info(&whole);
        // SAFETY: the set is new, and its binding 0 is a uniform buffer.
        unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        self.write_texture(set, 1, (passes.shadow_map.view(), passes.shadow_sampler.raw()));
        Ok(set)
    }

    pub fn texture(&mut self, layouts: &Layouts, texture: (vk::ImageView, vk::Sampler)) -> Result<vk::DescriptorSet> {
        if let Some(&set) = self.textures.get(&texture) {
            return Ok(set);
        }
        let set = self.allocate(&layouts.texture)?;
        self.write_texture(set, 0, texture);
        self.textures.insert(texture, set);
        Ok(set)
    }

    fn write_texture(&self, set: vk::DescriptorSet, binding: u32, (view, sampler): (vk::ImageView, vk::Sampler)) {
        let image = [vk::DescriptorImageInfo::default().image_view(view).image_layout(Access::SAMPLE.layout)];
        let sampler = [vk::DescriptorImageInfo::default().sampler(sampler)];
        let write = vk::WriteDescriptorSet::default().dst_set(set);
        let writes = [
            write.dst_binding(binding).descriptor_type(Kind::SAMPLED_IMAGE).image_info(&image),
            write.dst_binding(binding + 1).descriptor_type(Kind::SAMPLER).image_info(&sampler),
        ];
        // SAFETY: the set is new, and in both layouts an image is followed by its sampler.
        unsafe { self.device.update_descriptor_sets(&writes, &[]) };
    }

    fn allocate(&mut self, layout: &Owned<vk::DescriptorSetLayout>) -> Result<vk::DescriptorSet> {
        let device = &self.device;
        let pool = (self.allocated / SETS_PER_POOL) as usize;
        if pool == self.pools.len() {
            let sizes = GLOBALS.map(|ty| vk::DescriptorPoolSize { ty, descriptor_count: SETS_PER_POOL });
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(SETS_PER_POOL).pool_sizes(&sizes);
            // SAFETY: no count is 0, and the pool is owned at once.
            self.pools.push(unsafe {
                device.own(
                    device.create_descriptor_pool(&info, None),
                    ash::Device::destroy_descriptor_pool,
                    "create a descriptor pool",
                )
            }?);
        }
        self.allocated += 1;
        let layouts = [layout.raw()];
        let info =
            vk::DescriptorSetAllocateInfo::default().descriptor_pool(self.pools[pool].raw()).set_layouts(&layouts);
        // SAFETY: the pool and the layout are alive, and no set has two descriptors of a kind.
        Ok(unsafe { device.allocate_descriptor_sets(&info) }.during("allocate a descriptor set")?[0])
    }
}
