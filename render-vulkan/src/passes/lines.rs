//! Debug lines.

use std::mem::offset_of;

use ash::vk;
use bytemuck::{Pod, Zeroable};
use leveret_assets::{DebugLine, DebugLines};
use leveret_core::math::Vec3;

use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::graph::{Blend, Depth, DrawCall, DrawState, GroupId, VertexLayout};

const SHADER: Source = ("lines", &[include_str!("../shaders/view.wgsl"), include_str!("../shaders/lines.wgsl")]);

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct LineEnd {
    position: Vec3,
    color: [f32; 4],
}

const LAYOUT: &[VertexLayout] = &[VertexLayout {
    stride: size_of::<LineEnd>(),
    rate: vk::VertexInputRate::VERTEX,
    attributes: &[
        (0, vk::Format::R32G32B32_SFLOAT, offset_of!(LineEnd, position)),
        (1, vk::Format::R32G32B32A32_SFLOAT, offset_of!(LineEnd, color)),
    ],
}];

/// Adds the parts that are behind something, faintly, and then the rest.
pub(super) fn draw(frame: &mut Frame, view: GroupId, calls: &mut Vec<DrawCall>) -> Result<()> {
    let lines = frame.world.resource::<DebugLines>().map_or(&[][..], DebugLines::lines);
    let ends =
        |line: &DebugLine| [line.from, line.to].map(|position| LineEnd { position, color: line.color.to_array() });
    let is_finite = |end: &LineEnd| end.position.is_finite() && end.color.iter().all(|part| part.is_finite());
    let ends = Vec::from_iter(lines.iter().map(ends).filter(|ends| ends.iter().all(is_finite)).flatten());
    if ends.is_empty() {
        return Ok(());
    }
    let (program, buffer) = (frame.program(SHADER)?, frame.buffer(&ends)?);
    for (fragment, depth) in [("hidden_line_fragment", Depth::Behind), ("line_fragment", Depth::Test)] {
        let state = DrawState {
            layouts: LAYOUT,
            topology: vk::PrimitiveTopology::LINE_LIST,
            blend: Some(Blend::UNLIT_OVER),
            depth,
            ..DrawState::new("line_vertex", Some(fragment))
        };
        let call = DrawCall::new(&program, state, &[view], ends.len() as u32);
        calls.push(DrawCall { vertex_buffers: [Some(buffer), None], ..call });
    }
    Ok(())
}
