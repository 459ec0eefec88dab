//! What each frame in flight has to itself, and how it is filled and recorded.

use std::rc::Rc;

use ash::vk;
use bytemuck::{bytes_of, cast_slice};
use gpu_allocator::MemoryLocation;
use leveret_assets::Topology;

use crate::FrameStats;
use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, Owned};
use crate::passes::{Descriptors, DrawCall, FrameBindings, Globals, Passes};
use crate::resident::Resident;
use crate::scene::{Draw, Scene, ShadowView};
use crate::targets::Targets;

const MIN_VERTEX_BYTES: usize = 1 << 16;

pub(crate) struct Frame {
    pub commands: Commands,
    /// Signalled when the window's image for this frame is free.
    pub acquired: Owned<vk::Semaphore>,
    descriptors: Descriptors,
    globals: Buffer,
    instances: Buffer,
    debug_lines: Buffer,
}

impl Frame {
    pub fn new(device: &Rc<Device>) -> Result<Self> {
        Ok(Self {
            commands: Commands::new(device)?,
            acquired: device.semaphore()?,
            descriptors: Descriptors::new(device),
            globals: Buffer::new(
                device,
                size_of::<Globals>(),
                vk::BufferUsageFlags::UNIFORM_BUFFER,
                MemoryLocation::CpuToGpu,
            )?,
            instances: vertex_buffer(device, 0)?,
            debug_lines: vertex_buffer(device, 0)?,
        })
    }

    /// Records the drawing of `scene` into `targets`, and leaves the commands to be submitted.
    pub fn record(
        &mut self,
        scene: &Scene,
        resident: &mut Resident,
        passes: &Passes,
        targets: &Targets,
    ) -> Result<FrameStats> {
        self.commands.begin()?;
        self.descriptors.reset()?;
        resident.retire_unused(&mut self.commands);

        let aspect = targets.size().x as f32 / targets.size().y as f32;
        let shadow = ShadowView::fit(scene, aspect);
        let mut instances = Vec::new();
        let seen = scene.view.map(|view| scene.cull(view.clip_from_world(aspect), &mut instances)).unwrap_or_default();
        let seen_count = instances.len();
        let mut casters =
            shadow.as_ref().map(|shadow| scene.cull(shadow.clip_from_world, &mut instances)).unwrap_or_default();
        casters.retain(|draw| draw.batch.look.mesh.topology() == Topology::Triangles);

        self.globals.write(0, bytes_of(&Globals::new(scene, aspect, shadow.as_ref())));
        refill(&mut self.instances, &self.commands.device, cast_slice(&instances))?;
        refill(&mut self.debug_lines, &self.commands.device, cast_slice(&scene.debug_lines))?;
        let seen = self.draw_calls(seen, resident, passes)?;
        let casters = self.draw_calls(casters, resident, passes)?;
        let vertex_reads = vk::AccessFlags2::VERTEX_ATTRIBUTE_READ | vk::AccessFlags2::INDEX_READ;
        self.commands.publish_copies(vk::PipelineStageFlags2::VERTEX_INPUT, vertex_reads);

        let bindings = FrameBindings {
            globals: self.descriptors.globals(passes, &self.globals)?,
            instances: self.instances.raw(),
            debug_lines: self.debug_lines.raw(),
            debug_line_count: scene.debug_lines.len() as u32,
        };
        passes.shadows(&self.commands, bindings, shadow.map(|_| casters.as_slice()));
        passes.picture(&self.commands, bindings, targets, scene.environment.clear_color, &seen);

        Ok(FrameStats {
            draw_calls: seen.len(),
            shadow_draw_calls: casters.len(),
            instances: seen_count,
            culled: scene.entity_count() - seen_count,
            triangles: seen
                .iter()
                .filter(|call| call.topology == Topology::Triangles)
                .map(|call| u64::from(call.index_count / 3) * call.instances.len() as u64)
                .sum(),
            gpu_bytes: self.commands.device.allocated_bytes(),
        })
    }

    /// Uploads whatever `draws` need that the GPU does not have yet.
    fn draw_calls<'s>(
        &mut self,
        draws: Vec<Draw<'s>>,
        resident: &mut Resident,
        passes: &Passes,
    ) -> Result<Vec<DrawCall<'s>>> {
        let call = |Draw { batch, instances }: Draw<'s>| {
            let (mesh, material) = (&batch.look.mesh, &*batch.look.material);
            let texture = resident.texture(&mut self.commands, batch.look.base_color.as_ref())?;
            Ok(DrawCall {
                mesh: resident.mesh(&mut self.commands, mesh)?,
                topology: mesh.topology(),
                index_count: mesh.indices().len() as u32,
                material,
                texture: self.descriptors.texture(&passes.layouts, texture)?,
                is_mirrored: batch.is_mirrored,
                instances,
            })
        };
        draws.into_iter().map(call).collect()
    }
}

fn refill(buffer: &mut Buffer, device: &Rc<Device>, bytes: &[u8]) -> Result<()> {
    if bytes.len() > buffer.size() {
        *buffer = vertex_buffer(device, bytes.len())?;
    }
    buffer.write(0, bytes);
    Ok(())
}

fn vertex_buffer(device: &Rc<Device>, bytes: usize) -> Result<Buffer> {
    let size = bytes.max(MIN_VERTEX_BYTES).next_power_of_two();
    Buffer::new(device, size, vk::BufferUsageFlags::VERTEX_BUFFER, MemoryLocation::CpuToGpu)
}
