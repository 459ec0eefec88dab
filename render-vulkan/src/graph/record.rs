//! Turns a graph into Vulkan commands.

#![allow(unsafe_code, reason = "records Vulkan drawing commands")]

use ash::vk;
use rustc_hash::FxHashMap;

use super::descriptors::Descriptor;
use super::pipeline::{GroupLayout, Pipeline};
use super::plan::Plan;
use super::{Descriptors, DrawCall, Graph, GroupId, Input, Pass, Pipelines, Start, Step, Target, Transients};
use crate::error::Result;
use crate::gpu::{Access, Commands, Timer, extent_2d};

/// What it takes to run a graph: the first three of one frame in flight, and the others of all.
pub(crate) struct Runner<'a> {
    pub commands: &'a mut Commands,
    pub descriptors: &'a mut Descriptors,
    pub timer: &'a mut Timer,
    pub pipelines: &'a mut Pipelines,
    pub transients: &'a mut Transients,
}

type Sets = FxHashMap<(vk::DescriptorSetLayout, GroupId), vk::DescriptorSet>;

impl Runner<'_> {
    /// Records every step after what has been uploaded so far.
    pub fn run(mut self, graph: &Graph) -> Result<()> {
        use vk::{AccessFlags2 as Reads, PipelineStageFlags2 as Stage};
        let plan = Plan::new(graph, &self.commands.device, self.pipelines, self.transients)?;
        self.descriptors.reset()?;
        self.commands.publish_copies(
            Stage::VERTEX_INPUT | Stage::VERTEX_SHADER | Stage::FRAGMENT_SHADER,
            Reads::VERTEX_ATTRIBUTE_READ | Reads::INDEX_READ | Reads::UNIFORM_READ | Reads::SHADER_READ,
        );
        self.timer.start(self.commands, graph.steps.len())?;
        let mut sets = Sets::default();
        for (number, step) in graph.steps.iter().enumerate() {
            let name = match *step {
                Step::Pass(ref pass) => {
                    self.pass(graph, &plan, &mut sets, pass, number)?;
                    pass.name
                }
                Step::Copy { name, from, to } => {
                    self.commands.copy_image(plan.image(from), plan.image(to));
                    name
                }
            };
            self.timer.lap(self.commands, name);
        }
        self.commands.retire(plan);
        Ok(())
    }

    fn pass(&mut self, graph: &Graph, plan: &Plan, sets: &mut Sets, pass: &Pass, number: usize) -> Result<()> {
        let step = &plan.steps[number];
        let barriers =
            step.uses.iter().filter_map(|used| plan.image(used.image).change_to(used.access, used.keeps_content));
        self.commands.barriers(&Vec::from_iter(barriers));

        let attachment = |(Target { image, level, layer }, start), access: Access| {
            let is_needed = graph.images[image.0 as usize].imported.is_some() || plan.is_used_after(image, number);
            let info = vk::RenderingAttachmentInfo::default()
                .image_view(plan.image(image).part_view(&self.commands.device, level, layer)?)
                .image_layout(access.layout)
                .store_op(if is_needed { vk::AttachmentStoreOp::STORE } else { vk::AttachmentStoreOp::DONT_CARE });
            Result::<_>::Ok(match start {
                Start::Blank => info.load_op(vk::AttachmentLoadOp::DONT_CARE),
                Start::Keep => info.load_op(vk::AttachmentLoadOp::LOAD),
                Start::Clear(float32) => info
                    .load_op(vk::AttachmentLoadOp::CLEAR)
                    .clear_value(vk::ClearValue { color: vk::ClearColorValue { float32 } }),
            })
        };
        let color = pass.color.map(|color| attachment(color, Access::DRAW_COLOR)).transpose()?;
        let color = color.map(|color| match pass.resolve {
            Some(image) => color
                .resolve_mode(vk::ResolveModeFlags::AVERAGE)
                .resolve_image_view(plan.image(image).view())
                .resolve_image_layout(Access::DRAW_COLOR.layout),
            None => color,
        });
        let depth = pass.depth.map(|depth| attachment(depth, Access::DRAW_DEPTH)).transpose()?;

        let targets = [pass.color, pass.depth].into_iter().flatten().map(|(target, _)| target);
        let mut sizes = targets.chain(pass.resolve.map(Target::from)).map(|at| graph.shape(at.image).size_at(at.level));
        let size = sizes.next().expect("a pass has an attachment");
        assert!(sizes.all(|other| other == size), "the attachments of the pass {} differ in size", pass.name);
        let area = vk::Rect2D::from(extent_2d(size));
        let info = vk::RenderingInfo::default().render_area(area).layer_count(1).color_attachments(color.as_slice());
        let info = depth.as_ref().map_or(info, |depth| info.depth_attachment(depth));

        // SAFETY: the attachments have this size and the layouts that they were just given.
        unsafe { self.commands.device.cmd_begin_rendering(self.commands.raw, &info) };
        let mut bound = Bound::default();
        for (call, pipeline) in pass.calls.iter().zip(&step.pipelines) {
            let mut wanted = [vk::DescriptorSet::null(); 4];
            for ((set, layout), group) in wanted.iter_mut().zip(&pipeline.groups).zip(call.groups) {
                if let Some(group) = group.filter(|_| !layout.variables.is_empty()) {
                    *set = self.set(graph, plan, sets, layout, group)?;
                }
            }
            bound.draw(self.commands, graph, call, pipeline, wanted, area);
        }
        // SAFETY: this ends the pass begun above.
        unsafe { self.commands.device.cmd_end_rendering(self.commands.raw) };
        Ok(())
    }

    fn set(
        &mut self,
        graph: &Graph,
        plan: &Plan,
        sets: &mut Sets,
        layout: &GroupLayout,
        group: GroupId,
    ) -> Result<vk::DescriptorSet> {
        if let Some(&set) = sets.get(&(layout.raw.raw(), group)) {
            return Ok(set);
        }
        let set = self.descriptors.write(layout, |variable| {
            match graph.groups[group.0 as usize].get(&variable.name).expect("the plan found it") {
                Input::Buffer(buffer) => Descriptor::Buffer(graph.slice(buffer)),
                Input::Image(image) => Descriptor::Image(plan.image(image).view()),
                Input::Sampler(sampler) => Descriptor::Sampler(sampler),
            }
        })?;
        sets.insert((layout.raw.raw(), group), set);
        Ok(set)
    }
}

/// What a pass's last draw left set, so that the next sets only what differs.
#[derive(Default)]
struct Bound {
    pipeline: vk::Pipeline,
    sets: [vk::DescriptorSet; 4],
    rectangles: Option<[vk::Rect2D; 2]>,
    faces: Option<(vk::CullModeFlags, vk::FrontFace)>,
}

impl Bound {
    fn draw(
        &mut self,
        commands: &Commands,
        graph: &Graph,
        call: &DrawCall,
        pipeline: &Pipeline,
        sets: [vk::DescriptorSet; 4],
        area: vk::Rect2D,
    ) {
        let (device, raw, graphics) = (&commands.device, commands.raw, vk::PipelineBindPoint::GRAPHICS);
        let viewport = call.viewport.unwrap_or(area);
        let (rectangles, faces) = ([viewport, call.scissor.unwrap_or(viewport)], (call.cull, call.front));
        let viewport = vk::Viewport::default()
            .x(viewport.offset.x as f32)
            .y(viewport.offset.y as f32)
            .width(viewport.extent.width as f32)
            .height(viewport.extent.height as f32)
            .max_depth(1.0);
        let (first, count, instances) = (call.range.start, call.range.len() as u32, call.instances.len() as u32);
        // SAFETY: the pipeline was made for this pass's attachments, and the sets for its layout. Every dynamic state
        // is set. The maker of the call keeps its ranges within its buffers, and the idle rule keeps them alive.
        unsafe {
            if std::mem::replace(&mut self.pipeline, pipeline.raw.raw()) != self.pipeline {
                device.cmd_bind_pipeline(raw, graphics, self.pipeline);
                self.sets = Default::default();
            }
            for (number, (bound, set)) in (0..).zip(self.sets.iter_mut().zip(sets)) {
                if std::mem::replace(bound, set) != set {
                    device.cmd_bind_descriptor_sets(raw, graphics, pipeline.layout.raw(), number, &[set], &[]);
                }
            }
            if self.rectangles.replace(rectangles) != Some(rectangles) {
                device.cmd_set_viewport(raw, 0, &[viewport]);
                device.cmd_set_scissor(raw, 0, &rectangles[1..]);
            }
            if self.faces.replace(faces) != Some(faces) {
                device.cmd_set_cull_mode(raw, call.cull);
                device.cmd_set_front_face(raw, call.front);
            }
            for (binding, buffer) in (0..).zip(call.vertex_buffers.into_iter().flatten()) {
                let slice = graph.slice(buffer);
                device.cmd_bind_vertex_buffers(raw, binding, &[slice.buffer], &[slice.offset]);
            }
            if let Some(indices) = call.indices {
                let slice = graph.slice(indices.buffer);
                device.cmd_bind_index_buffer(raw, slice.buffer, slice.offset, vk::IndexType::UINT32);
                device.cmd_draw_indexed(raw, count, instances, first, indices.first_vertex, call.instances.start);
            } else {
                device.cmd_draw(raw, count, instances, first, call.instances.start);
            }
        }
    }
}
