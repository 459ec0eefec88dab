#![allow(unsafe_code, reason = "creates Vulkan pipelines")]

use std::ffi::CStr;
use std::mem::offset_of;
use std::rc::Rc;

use ash::vk;
use leveret_assets::{AlphaMode, Topology, Vertex};
use naga::ShaderStage;

use super::Layouts;
use super::shader::Shader;
use crate::error::Result;
use crate::gpu::{Device, Owned};
use crate::scene::{Instance, LineEnd};
use crate::targets::TargetFormat;

const PER_VERTEX: u32 = 0;
const PER_INSTANCE: u32 = 1;

/// The binding, the format and the offset.
type Attribute = (u32, vk::Format, usize);

/// By location in `mesh.wgsl`.
const ATTRIBUTES: [Attribute; 9] = [
    (PER_VERTEX, vk::Format::R32G32B32_SFLOAT, offset_of!(Vertex, position)),
    (PER_INSTANCE, vk::Format::R32G32B32A32_SFLOAT, offset_of!(Instance, rows)),
    (PER_INSTANCE, vk::Format::R32G32B32A32_SFLOAT, offset_of!(Instance, rows) + 16),
    (PER_INSTANCE, vk::Format::R32G32B32A32_SFLOAT, offset_of!(Instance, rows) + 32),
    (PER_VERTEX, vk::Format::R32G32_SFLOAT, offset_of!(Vertex, uv)),
    (PER_VERTEX, vk::Format::R32G32_SFLOAT, offset_of!(Vertex, second_uv)),
    (PER_VERTEX, vk::Format::R32G32B32A32_SFLOAT, offset_of!(Vertex, color)),
    (PER_INSTANCE, vk::Format::R32G32B32A32_SFLOAT, offset_of!(Instance, tint)),
    (PER_VERTEX, vk::Format::R32G32B32_SFLOAT, offset_of!(Vertex, normal)),
];

const STRIDES: &[usize] = &[size_of::<Vertex>(), size_of::<Instance>()];

/// A vertex entry point, the stride of each of its bindings, and the attributes that it reads.
type VertexStage = (&'static CStr, &'static [usize], &'static [Attribute]);
const SHADOW: VertexStage = (c"shadow_vertex", STRIDES, ATTRIBUTES.split_at(4).0);
const MASKED_SHADOW: VertexStage = (c"masked_shadow_vertex", STRIDES, ATTRIBUTES.split_at(8).0);
const SURFACE: VertexStage = (c"surface_vertex", STRIDES, &ATTRIBUTES);
const LINE: VertexStage = (
    c"line_vertex",
    &[size_of::<LineEnd>()],
    &[
        (PER_VERTEX, vk::Format::R32G32B32_SFLOAT, offset_of!(LineEnd, position)),
        (PER_VERTEX, vk::Format::R32G32B32A32_SFLOAT, offset_of!(LineEnd, color)),
    ],
);

/// What a pipeline does to its attachments.
#[derive(Clone, Copy)]
enum Output {
    /// Biased depth only, for the shadow map.
    Shadow,
    /// Replaces colour and depth where it is nearer.
    Solid(TargetFormat),
    /// Blends its colour in where its depth compares so, and leaves depth and alpha alone.
    Overlay(TargetFormat, vk::CompareOp),
}

pub(super) struct Pipelines {
    pub shadow: PassPipelines,
    pub surface: PassPipelines,
}

pub(super) struct PassPipelines {
    opaque: Owned<vk::Pipeline>,
    masked: Owned<vk::Pipeline>,
    /// `None` for shadows, which only triangles cast.
    points_and_lines: Option<[Owned<vk::Pipeline>; 2]>,
    /// The parts of lines that are behind something, then the rest. `None` for shadows.
    pub debug_lines: Option<[Owned<vk::Pipeline>; 2]>,
    /// False for shadows, so that a one-sided wall or roof blocks light from either side.
    pub culls_back_faces: bool,
}

impl PassPipelines {
    /// `None` for what this pass does not draw.
    pub fn choose(&self, topology: Topology, alpha_mode: AlphaMode) -> Option<vk::Pipeline> {
        let pipeline = match (topology, alpha_mode) {
            (Topology::Triangles, AlphaMode::Opaque) => &self.opaque,
            (Topology::Triangles, _) => &self.masked,
            (Topology::Points, _) => &self.points_and_lines.as_ref()?[0],
            (Topology::Lines, _) => &self.points_and_lines.as_ref()?[1],
        };
        Some(pipeline.raw())
    }
}

impl Pipelines {
    pub fn new(device: &Rc<Device>, layouts: &Layouts, format: TargetFormat) -> Result<Self> {
        let shader = Shader::parse(concat!(include_str!("mesh.wgsl"), include_str!("lines.wgsl")))?;
        let solid = Output::Solid(format);
        let thin = |topology| create(device, layouts, &shader, SURFACE, Some(c"masked_fragment"), solid, topology);
        let line = |fragment, depth| {
            let output = Output::Overlay(format, depth);
            create(device, layouts, &shader, LINE, Some(fragment), output, vk::PrimitiveTopology::LINE_LIST)
        };
        let create = |vertex, fragment, output| {
            create(device, layouts, &shader, vertex, fragment, output, vk::PrimitiveTopology::TRIANGLE_LIST)
        };
        Ok(Self {
            shadow: PassPipelines {
                opaque: create(SHADOW, None, Output::Shadow)?,
                masked: create(MASKED_SHADOW, Some(c"masked_shadow_fragment"), Output::Shadow)?,
                points_and_lines: None,
                debug_lines: None,
                culls_back_faces: false,
            },
            surface: PassPipelines {
                opaque: create(SURFACE, Some(c"opaque_fragment"), solid)?,
                masked: create(SURFACE, Some(c"masked_fragment"), solid)?,
                points_and_lines: Some([
                    thin(vk::PrimitiveTopology::POINT_LIST)?,
                    thin(vk::PrimitiveTopology::LINE_LIST)?,
                ]),
                debug_lines: Some([
                    line(c"hidden_line_fragment", vk::CompareOp::LESS)?,
                    line(c"line_fragment", vk::CompareOp::GREATER_OR_EQUAL)?,
                ]),
                culls_back_faces: true,
            },
        })
    }
}

fn create(
    device: &Rc<Device>,
    layouts: &Layouts,
    shader: &Shader,
    (vertex, strides, attributes): VertexStage,
    fragment: Option<&CStr>,
    output: Output,
    topology: vk::PrimitiveTopology,
) -> Result<Owned<vk::Pipeline>> {
    let (target, overlay) = match output {
        Output::Shadow => (None, None),
        Output::Solid(target) => (Some(target), None),
        Output::Overlay(target, depth) => (Some(target), Some(depth)),
    };
    let (mut modules, mut stages) = (Vec::new(), Vec::new());
    for (name, stage, flag) in [
        (Some(vertex), ShaderStage::Vertex, vk::ShaderStageFlags::VERTEX),
        (fragment, ShaderStage::Fragment, vk::ShaderStageFlags::FRAGMENT),
    ] {
        let Some(name) = name else { continue };
        let module =
            shader.compile(device, stage, &name.to_string_lossy(), topology == vk::PrimitiveTopology::POINT_LIST)?;
        stages.push(vk::PipelineShaderStageCreateInfo::default().stage(flag).module(module.raw()).name(name));
        modules.push(module);
    }

    let bindings: Vec<_> = [(PER_VERTEX, vk::VertexInputRate::VERTEX), (PER_INSTANCE, vk::VertexInputRate::INSTANCE)]
        .into_iter()
        .zip(strides)
        .map(|((binding, input_rate), &stride)| vk::VertexInputBindingDescription {
            binding,
            stride: stride as u32,
            input_rate,
        })
        .collect();
    let attributes: Vec<_> = (0..)
        .zip(attributes)
        .map(|(location, &(binding, format, offset))| vk::VertexInputAttributeDescription {
            location,
            binding,
            format,
            offset: offset as u32,
        })
        .collect();
    let input = vk::PipelineVertexInputStateCreateInfo::default()
        .vertex_binding_descriptions(&bindings)
        .vertex_attribute_descriptions(&attributes);
    let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(topology);
    let viewport = vk::PipelineViewportStateCreateInfo::default().viewport_count(1).scissor_count(1);
    // The bias is negative because depth is reversed.
    let rasterization = vk::PipelineRasterizationStateCreateInfo::default()
        .line_width(1.0)
        .depth_bias_enable(target.is_none())
        .depth_bias_constant_factor(-2.0)
        .depth_bias_slope_factor(-1.5);
    let multisample = vk::PipelineMultisampleStateCreateInfo::default()
        .rasterization_samples(target.map_or(vk::SampleCountFlags::TYPE_1, |target| target.samples));
    let depth = vk::PipelineDepthStencilStateCreateInfo::default()
        .depth_test_enable(true)
        .depth_write_enable(overlay.is_none())
        .depth_compare_op(overlay.unwrap_or(vk::CompareOp::GREATER_OR_EQUAL));
    let color = target.map(|_| {
        vk::PipelineColorBlendAttachmentState::default()
            .color_write_mask(vk::ColorComponentFlags::RGBA)
            .blend_enable(overlay.is_some())
            .src_color_blend_factor(vk::BlendFactor::SRC_ALPHA)
            .dst_color_blend_factor(vk::BlendFactor::ONE_MINUS_SRC_ALPHA)
            .dst_alpha_blend_factor(vk::BlendFactor::ONE)
    });
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(color.as_slice());
    let states = [
        vk::DynamicState::VIEWPORT,
        vk::DynamicState::SCISSOR,
        vk::DynamicState::CULL_MODE,
        vk::DynamicState::FRONT_FACE,
    ];
    let dynamic = vk::PipelineDynamicStateCreateInfo::default().dynamic_states(&states);
    let color_format = target.map(|target| target.color);
    let mut attachments = vk::PipelineRenderingCreateInfo::default()
        .color_attachment_formats(color_format.as_slice())
        .depth_attachment_format(device.adapter.depth_format);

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
        .layout(layouts.pipeline.raw())
        .push_next(&mut attachments);
    // SAFETY: the modules and all that `info` points to are alive, and the layout and attributes
    // are those that the shaders declare.
    unsafe {
        let created = device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
        let created = created.map(|pipelines| pipelines[0]).map_err(|(_, code)| code);
        device.own(created, ash::Device::destroy_pipeline, "create a pipeline")
    }
}
