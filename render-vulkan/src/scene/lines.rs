use bytemuck::{Pod, Zeroable};
use leveret_assets::{DebugLine, DebugLines};
use leveret_core::World;
use leveret_core::math::Vec3;

/// What the vertex shader reads for each end of a debug line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct LineEnd {
    pub position: Vec3,
    pub color: [f32; 4],
}

pub(super) fn debug_lines(world: &World) -> Vec<[LineEnd; 2]> {
    let lines = world.resource::<DebugLines>().map_or(&[][..], DebugLines::lines);
    let ends =
        |line: &DebugLine| [line.from, line.to].map(|position| LineEnd { position, color: line.color.to_array() });
    let is_finite = |end: &LineEnd| end.position.is_finite() && end.color.iter().all(|part| part.is_finite());
    lines.iter().map(ends).filter(|ends| ends.iter().all(is_finite)).collect()
}
