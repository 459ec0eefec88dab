//! Makes a pipeline for each program, state and kind of attachments, with the layout that its shaders imply.

#![allow(unsafe_code, reason = "creates Vulkan pipelines")]

use std::ffi::CString;
use std::rc::{Rc, Weak};

use ash::vk::{self, ShaderStageFlags as Stage};
use naga::ShaderStage;
use rustc_hash::FxHashMap;

use super::program::Variable;
use super::{Depth, DrawState, Program};
use crate::error::Result;
use crate::gpu::{Device, Owned, PipelineCache};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Attachments {
    pub color: Option<vk::Format>,
    pub depth: Option<vk::Format>,
    pub samples: vk::SampleCountFlags,
}

pub(super) type PipelineKey = (DrawState, Attachments);

pub(super) struct Pipeline {
    pub raw: Owned<vk::Pipeline>,
    pub layout: Owned<vk::PipelineLayout>,
    /// Up to the last that it uses.
    pub groups: Vec<Rc<GroupLayout>>,
}

pub(super) struct GroupLayout {
    pub raw: Owned<vk::DescriptorSetLayout>,
    pub variables: Vec<Variable>,
}

pub(crate) struct Pipelines {
    device: Rc<Device>,
    pub cache: PipelineCache,
    /// Shared, so that pipelines which use the same of a group share its descriptor set.
    layouts: FxHashMap<Vec<Variable>, Weak<GroupLayout>>,
}

impl Pipelines {
    pub fn new(device: &Rc<Device>, cache: PipelineCache) -> Self {
        Self { device: Rc::clone(device), cache, layouts: FxHashMap::default() }
    }

    pub(super) fn get(&mut self, program: &Program, key: PipelineKey) -> Result<Rc<Pipeline>> {
        if let Some(known) = program.pipelines.borrow().get(&key) {
            return Ok(Rc::clone(known));
        }
        let mut entry_points = vec![(key.0.vertex, Stage::VERTEX)];
        entry_points.extend(key.0.fragment.map(|name| (name, Stage::FRAGMENT)));
        let mut groups = Vec::from_iter((0..4).map(|group| program.variables(group, &entry_points)));
        while groups.pop_if(|last| last.is_empty()).is_some() {}
        debug_assert!(
            fits_every_device(&groups, self.device.adapter.most_uniforms()),
            "{entry_points:?} use too much: {groups:?}"
        );
        let groups = groups.into_iter().map(|group| self.group_layout(group)).collect::<Result<Vec<_>>>()?;

        let (device, sets) = (&self.device, Vec::from_iter(groups.iter().map(|group| group.raw.raw())));
        let info = vk::PipelineLayoutCreateInfo::default().set_layouts(&sets);
        // SAFETY: the set layouts are alive, and every device takes four.
        let layout = unsafe {
            let created = device.create_pipeline_layout(&info, None);
            device.own(created, ash::Device::destroy_pipeline_layout, "create a pipeline layout")
        }?;
        let raw = self.create(program, key, &entry_points, layout.raw())?;
        let pipeline = Rc::new(Pipeline { raw, layout, groups });
        program.pipelines.borrow_mut().insert(key, Rc::clone(&pipeline));
        Ok(pipeline)
    }

    fn group_layout(&mut self, variables: Vec<Variable>) -> Result<Rc<GroupLayout>> {
        if let Some(known) = self.layouts.get(&variables).and_then(Weak::upgrade) {
            return Ok(known);
        }
        let binding = |&Variable { binding, kind, stages, .. }: &Variable| {
            let one = vk::DescriptorSetLayoutBinding::default().descriptor_count(1);
            one.binding(binding).descriptor_type(kind).stage_flags(stages)
        };
        let (device, bindings) = (&self.device, Vec::from_iter(variables.iter().map(binding)));
        let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
        // SAFETY: naga has checked that no entry point uses two variables of one binding.
        let raw = unsafe {
            let created = device.create_descriptor_set_layout(&info, None);
            device.own(created, ash::Device::destroy_descriptor_set_layout, "create a descriptor layout")
        }?;
        let layout = Rc::new(GroupLayout { raw, variables: variables.clone() });
        self.layouts.retain(|_, layout| layout.strong_count() > 0);
        self.layouts.insert(variables, Rc::downgrade(&layout));
        Ok(layout)
    }

    fn create(
        &self,
        program: &Program,
        (state, attachments): PipelineKey,
        entry_points: &[(&str, Stage)],
        layout: vk::PipelineLayout,
    ) -> Result<Owned<vk::Pipeline>> {
        let device = &self.device;
        let mut modules = Vec::new();
        for (&(name, flag), stage) in entry_points.iter().zip([ShaderStage::Vertex, ShaderStage::Fragment]) {
            let words =
                program.spirv(stage, name, state.switches, state.topology == vk::PrimitiveTopology::POINT_LIST)?;
            let info = vk::ShaderModuleCreateInfo::default().code(&words);
            // SAFETY: naga validated the module that this SPIR-V was written from.
            let module = unsafe {
                device.own(
                    device.create_shader_module(&info, None),
                    ash::Device::destroy_shader_module,
                    "load a shader",
                )
            }?;
            modules.push((module, flag, CString::new(name).expect("it is an identifier")));
        }
        let stages = Vec::from_iter(modules.iter().map(|(module, flag, name)| {
            vk::PipelineShaderStageCreateInfo::default().stage(*flag).module(module.raw()).name(name)
        }));

        let (bindings, attributes) = vertex_input(program, &state);
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        // Metal cannot turn restarts off for strips, and none here has indices.
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default()
            .topology(state.topology)
            .primitive_restart_enable(state.topology == vk::PrimitiveTopology::TRIANGLE_STRIP);
        let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
        // The bias is negative because depth is reversed.
        let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
            .line_width(1.0)
            .depth_bias_enable(state.depth == Depth::WriteBiased)
            .depth_bias_constant_factor(-2.0)
            .depth_bias_slope_factor(-1.5);
        let multisample = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(attachments.samples)
            .alpha_to_coverage_enable(state.depth == Depth::WriteCovered);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(state.depth != Depth::Ignore)
            .depth_write_enable(matches!(state.depth, Depth::Write | Depth::WriteBiased | Depth::WriteCovered))
            .depth_compare_op(match state.depth {
                Depth::Behind => vk::CompareOp::LESS,
                Depth::Equal => vk::CompareOp::EQUAL,
                _ => vk::CompareOp::GREATER_OR_EQUAL,
            });
        let color = attachments.color.map(|_| color_state(&state));
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(color.as_slice());
        let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&[
            vk::DynamicState::VIEWPORT,
            vk::DynamicState::SCISSOR,
            vk::DynamicState::CULL_MODE,
            vk::DynamicState::FRONT_FACE,
        ]);
        let mut formats = vk::PipelineRenderingCreateInfo::default()
            .color_attachment_formats(attachments.color.as_slice())
            .depth_attachment_format(attachments.depth.unwrap_or_default());

        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&rasterization)
            .multisample_state(&multisample)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .dynamic_state(&dynamic)
            .layout(layout)
            .push_next(&mut formats);
        // SAFETY: the modules and all that `info` points to are alive, and the layout and attributes
        // are those that the shaders declare.
        unsafe {
            let created = device.create_graphics_pipelines(self.cache.raw(), &[info], None);
            let created = created.map(|pipelines| pipelines[0]).map_err(|(_, code)| code);
            device.own(created, ash::Device::destroy_pipeline, "create a pipeline")
        }
    }
}

/// Software drivers take far more descriptors in one stage than Vulkan promises, so they would not complain.
fn fits_every_device(groups: &[Vec<Variable>], most_uniforms: usize) -> bool {
    use vk::DescriptorType as Kind;
    // Up to two storage buffers may stand in for uniform ones.
    let (uniform, storage) = if most_uniforms < 12 { (most_uniforms, 6) } else { (12, 4) };
    let promised = [
        (Kind::UNIFORM_BUFFER, uniform),
        (Kind::STORAGE_BUFFER, storage),
        (Kind::SAMPLED_IMAGE, 16),
        (Kind::SAMPLER, 16),
    ];
    let count =
        |stage, kind| groups.iter().flatten().filter(|used| used.kind == kind && used.stages.contains(stage)).count();
    promised.into_iter().all(|(kind, most)| count(Stage::VERTEX, kind).max(count(Stage::FRAGMENT, kind)) <= most)
}

fn vertex_input(
    program: &Program,
    state: &DrawState,
) -> (Vec<vk::VertexInputBindingDescription>, Vec<vk::VertexInputAttributeDescription>) {
    let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
    for (binding, layout) in (0..).zip(state.layouts) {
        bindings.push(vk::VertexInputBindingDescription {
            binding,
            stride: layout.stride as u32,
            input_rate: layout.rate,
        });
        let read = layout.attributes.iter().filter(|(location, ..)| program.reads_location(state.vertex, *location));
        attributes.extend(read.map(|&(location, format, offset)| vk::VertexInputAttributeDescription {
            location,
            binding,
            format,
            offset: offset as u32,
        }));
    }
    (bindings, attributes)
}

fn color_state(state: &DrawState) -> vk::PipelineColorBlendAttachmentState {
    if state.depth == Depth::WriteCovered {
        return vk::PipelineColorBlendAttachmentState::default();
    }
    let replace = vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA);
    state.blend.map_or(replace, |blend| {
        replace
            .blend_enable(true)
            .src_color_blend_factor(blend.color.0)
            .dst_color_blend_factor(blend.color.1)
            .src_alpha_blend_factor(blend.alpha.0)
            .dst_alpha_blend_factor(blend.alpha.1)
    })
}
