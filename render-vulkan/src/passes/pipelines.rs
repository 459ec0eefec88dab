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
use crate::scene::Instance;
use crate::targets::TargetFormat;

const PER_VERTEX: u32 = 0;
const PER_INSTANCE: u32 = 1;

/// By location in `mesh.wgsl`: the binding, the format and the offset.
const ATTRIBUTES: [(u32, vk::Format, usize); 9] = [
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

/// A vertex entry point, and how many of [`ATTRIBUTES`] it reads.
type VertexStage = (&'static CStr, usize);
const SHADOW: VertexStage = (c"shadow_vertex", 4);
const MASKED_SHADOW: VertexStage = (c"masked_shadow_vertex", 8);
const SURFACE: VertexStage = (c"surface_vertex", 9);

pub(super) struct Pipelines {
    pub shadow: PassPipelines,
    pub surface: PassPipelines,
}

pub(super) struct PassPipelines {
    opaque: Owned<vk::Pipeline>,
    masked: Owned<vk::Pipeline>,
    /// `None` for shadows, which only triangles cast.
    points_and_lines: Option<[Owned<vk::Pipeline>; 2]>,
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
        let shader = Shader::parse(include_str!("mesh.wgsl"))?;
        let thin =
            |topology| create(device, layouts, &shader, SURFACE, Some(c"masked_fragment"), Some(format), topology);
        let create = |vertex, fragment, target| {
            create(device, layouts, &shader, vertex, fragment, target, vk::PrimitiveTopology::TRIANGLE_LIST)
        };
        Ok(Self {
            shadow: PassPipelines {
                opaque: create(SHADOW, None, None)?,
                masked: create(MASKED_SHADOW, Some(c"masked_shadow_fragment"), None)?,
                points_and_lines: None,
                culls_back_faces: false,
            },
            surface: PassPipelines {
                opaque: create(SURFACE, Some(c"opaque_fragment"), Some(format))?,
                masked: create(SURFACE, Some(c"masked_fragment"), Some(format))?,
                points_and_lines: Some([
                    thin(vk::PrimitiveTopology::POINT_LIST)?,
                    thin(vk::PrimitiveTopology::LINE_LIST)?,
                ]),
                culls_back_faces: true,
            },
        })
    }
}

/// Without a `target` the pipeline draws biased depth only, for the shadow map.
fn create(
    device: &Rc<Device>,
    layouts: &Layouts,
    shader: &Shader,
    (vertex, attribute_count): VertexStage,
    fragment: Option<&CStr>,
    target: Option<TargetFormat>,
    topology: vk::PrimitiveTopology,
) -> Result<Owned<vk::Pipeline>> {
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

    let bindings = [
        (PER_VERTEX, size_of::<Vertex>(), vk::VertexInputRate::VERTEX),
        (PER_INSTANCE, size_of::<Instance>(), vk::VertexInputRate::INSTANCE),
    ]
    .map(|(binding, stride, input_rate)| vk::VertexInputBindingDescription {
        binding,
        stride: stride as u32,
        input_rate,
    });
    let attributes: Vec<_> = (0..)
        .zip(&ATTRIBUTES[..attribute_count])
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
        .depth_write_enable(true)
        .depth_compare_op(vk::CompareOp::GREATER_OR_EQUAL);
    let overwrite = target
        .map(|_| vk::PipelineColorBlendAttachmentState::default().color_write_mask(vk::ColorComponentFlags::RGBA));
    let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(overwrite.as_slice());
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
    // are those that `mesh.wgsl` declares.
    unsafe {
        let created = device.create_graphics_pipelines(vk::PipelineCache::null(), &[info], None);
        let created = created.map(|pipelines| pipelines[0]).map_err(|(_, code)| code);
        device.own(created, ash::Device::destroy_pipeline, "create a pipeline")
    }
}
