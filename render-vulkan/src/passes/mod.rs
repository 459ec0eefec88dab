//! The two passes of a frame: the sun's shadow map, then the picture.

#![allow(unsafe_code, reason = "records Vulkan drawing commands")]

mod descriptors;
mod pipelines;
mod shader;
mod uniforms;

use std::ops::Range;
use std::rc::Rc;

use ash::vk;
use leveret_assets::{Color, Material, Topology};
use leveret_core::math::UVec2;

pub(crate) use descriptors::{Descriptors, Layouts};
use pipelines::{PassPipelines, Pipelines};
pub(crate) use uniforms::Globals;
use uniforms::MaterialConstants;

use crate::error::Result;
use crate::gpu::{Access, Commands, Device, Image, ImageShape, Owned, extent_2d};
use crate::resident::MeshBinding;
use crate::scene::ShadowView;
use crate::targets::{TargetFormat, Targets};

/// One instanced draw, with everything that it needs on the GPU.
pub(crate) struct DrawCall<'s> {
    pub mesh: MeshBinding,
    pub topology: Topology,
    pub index_count: u32,
    pub material: &'s Material,
    pub texture: vk::DescriptorSet,
    pub is_mirrored: bool,
    pub instances: Range<u32>,
}

/// What all the draws of a frame share.
#[derive(Clone, Copy)]
pub(crate) struct FrameBindings {
    pub globals: vk::DescriptorSet,
    pub instances: vk::Buffer,
    pub debug_lines: vk::Buffer,
    pub debug_line_count: u32,
}

pub(crate) struct Passes {
    pub layouts: Layouts,
    pub shadow_map: Image,
    pub shadow_sampler: Owned<vk::Sampler>,
    pipelines: Pipelines,
}

impl Passes {
    pub fn new(device: &Rc<Device>, format: TargetFormat) -> Result<Self> {
        let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT | vk::ImageUsageFlags::SAMPLED;
        let shape = ImageShape::new(UVec2::splat(ShadowView::RESOLUTION), device.adapter.depth_format, usage);
        // The border is 0, which is infinitely far: nothing beyond the map casts a shadow.
        let compare = vk::SamplerCreateInfo::default()
            .mag_filter(vk::Filter::LINEAR)
            .min_filter(vk::Filter::LINEAR)
            .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_BORDER)
            .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_BORDER)
            .border_color(vk::BorderColor::FLOAT_TRANSPARENT_BLACK)
            .compare_enable(true)
            .compare_op(vk::CompareOp::GREATER_OR_EQUAL);
        // SAFETY: the sampler needs no optional feature, and is owned at once.
        let shadow_sampler = unsafe {
            device.own(device.create_sampler(&compare, None), ash::Device::destroy_sampler, "create a sampler")
        }?;
        let layouts = Layouts::new(device)?;
        let pipelines = Pipelines::new(device, &layouts, format)?;
        Ok(Self { layouts, shadow_map: Image::new(device, shape)?, shadow_sampler, pipelines })
    }

    /// `None` leaves the map undefined, for a frame that will not read it.
    pub fn shadows(&self, commands: &Commands, frame: FrameBindings, calls: Option<&[DrawCall]>) {
        let Some(calls) = calls else {
            return self.shadow_map.prepare_blank(commands, Access::SAMPLE);
        };
        let depth = depth_attachment(commands, &self.shadow_map).store_op(vk::AttachmentStoreOp::STORE);
        let pass = vk::RenderingInfo::default().depth_attachment(&depth);
        self.draw(commands, pass, self.shadow_map.shape.size, &self.pipelines.shadow, frame, calls);
        self.shadow_map.prepare(commands, Access::SAMPLE);
    }

    pub fn picture(
        &self,
        commands: &Commands,
        frame: FrameBindings,
        targets: &Targets,
        background: Color,
        calls: &[DrawCall],
    ) {
        let layout = Access::DRAW_COLOR.layout;
        let clear = vk::ClearValue { color: vk::ClearColorValue { float32: background.with_alpha(1.0).to_array() } };
        let color = vk::RenderingAttachmentInfo::default()
            .image_layout(layout)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .clear_value(clear);
        targets.picture.prepare_blank(commands, Access::DRAW_COLOR);
        let colors = [match &targets.multisampled {
            None => color.image_view(targets.picture.view()).store_op(vk::AttachmentStoreOp::STORE),
            Some(multisampled) => {
                multisampled.prepare_blank(commands, Access::DRAW_COLOR);
                color
                    .image_view(multisampled.view())
                    .store_op(vk::AttachmentStoreOp::DONT_CARE)
                    .resolve_mode(vk::ResolveModeFlags::AVERAGE)
                    .resolve_image_view(targets.picture.view())
                    .resolve_image_layout(layout)
            }
        }];
        let depth = depth_attachment(commands, &targets.depth).store_op(vk::AttachmentStoreOp::DONT_CARE);
        let pass = vk::RenderingInfo::default().color_attachments(&colors).depth_attachment(&depth);
        self.draw(commands, pass, targets.size(), &self.pipelines.surface, frame, calls);
    }

    fn draw(
        &self,
        commands: &Commands,
        pass: vk::RenderingInfo,
        size: UVec2,
        pipelines: &PassPipelines,
        frame: FrameBindings,
        calls: &[DrawCall],
    ) {
        let (device, buffer, layout) = (&commands.device, commands.raw, self.layouts.pipeline.raw());
        let graphics = vk::PipelineBindPoint::GRAPHICS;
        let area = vk::Rect2D::from(extent_2d(size));
        let viewport = vk::Viewport::default().width(size.x as f32).height(size.y as f32).max_depth(1.0);
        // SAFETY: the attachments have this size and the layouts that they were just given.
        unsafe {
            device.cmd_begin_rendering(buffer, &pass.render_area(area).layer_count(1));
            device.cmd_set_viewport(buffer, 0, &[viewport]);
            device.cmd_set_scissor(buffer, 0, &[area]);
            device.cmd_bind_descriptor_sets(buffer, graphics, layout, 0, &[frame.globals], &[]);
        }
        let mut bound = vk::Pipeline::null();
        for call in calls {
            let Some(pipeline) = pipelines.choose(call.topology, call.material.alpha_mode) else { continue };
            let culls = pipelines.culls_back_faces && !call.material.double_sided;
            let front = if call.is_mirrored { vk::FrontFace::CLOCKWISE } else { vk::FrontFace::COUNTER_CLOCKWISE };
            let constants = MaterialConstants::new(call.material);
            // SAFETY: the pipelines were made for these attachments and this layout. A `Mesh` has
            // no index out of range, and the instances are among those written for this frame.
            unsafe {
                if std::mem::replace(&mut bound, pipeline) != pipeline {
                    device.cmd_bind_pipeline(buffer, graphics, pipeline);
                }
                device.cmd_set_cull_mode(buffer, if culls { vk::CullModeFlags::BACK } else { vk::CullModeFlags::NONE });
                device.cmd_set_front_face(buffer, front);
                device.cmd_bind_descriptor_sets(buffer, graphics, layout, 1, &[call.texture], &[]);
                device.cmd_push_constants(buffer, layout, Layouts::STAGES, 0, bytemuck::bytes_of(&constants));
                device.cmd_bind_vertex_buffers(buffer, 0, &[call.mesh.buffer, frame.instances], &[0, 0]);
                device.cmd_bind_index_buffer(buffer, call.mesh.buffer, call.mesh.index_offset, vk::IndexType::UINT32);
                device.cmd_draw_indexed(
                    buffer,
                    call.index_count,
                    call.instances.len() as u32,
                    0,
                    0,
                    call.instances.start,
                );
            }
        }
        for pipeline in pipelines.debug_lines.iter().flatten().filter(|_| frame.debug_line_count > 0) {
            // SAFETY: the pipeline was made for these attachments, reads only the globals, and has each of its
            // dynamic states set. The buffer holds both ends of that many lines.
            unsafe {
                device.cmd_bind_pipeline(buffer, graphics, pipeline.raw());
                device.cmd_set_cull_mode(buffer, vk::CullModeFlags::NONE);
                device.cmd_set_front_face(buffer, vk::FrontFace::COUNTER_CLOCKWISE);
                device.cmd_bind_vertex_buffers(buffer, 0, &[frame.debug_lines], &[0]);
                device.cmd_draw(buffer, 2 * frame.debug_line_count, 1, 0, 0);
            }
        }
        // SAFETY: this ends the pass begun above.
        unsafe { device.cmd_end_rendering(buffer) };
    }
}

/// Readies `image` to be cleared to 0, which is the far end of reversed depth.
fn depth_attachment(commands: &Commands, image: &Image) -> vk::RenderingAttachmentInfo<'static> {
    image.prepare_blank(commands, Access::DRAW_DEPTH);
    vk::RenderingAttachmentInfo::default()
        .image_view(image.view())
        .image_layout(Access::DRAW_DEPTH.layout)
        .load_op(vk::AttachmentLoadOp::CLEAR)
}
