//! A draw call, as data.

use std::ops::Range;
use std::rc::Rc;

use ash::vk::{self, BlendFactor as Factor};

use super::{BufferId, GroupId, Program, Switches};

/// One vertex buffer. A pipeline takes only the attributes that its shader reads.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct VertexLayout {
    pub stride: usize,
    pub rate: vk::VertexInputRate,
    /// The location, the format and the offset.
    pub attributes: &'static [(u32, vk::Format, usize)],
}

/// The factors of what is drawn and of what was there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Blend {
    pub color: (Factor, Factor),
    pub alpha: (Factor, Factor),
}

impl Blend {
    /// For colours that are already multiplied by their alpha.
    pub const OVER: Self =
        Self { color: (Factor::ONE, Factor::ONE_MINUS_SRC_ALPHA), alpha: (Factor::ONE, Factor::ONE_MINUS_SRC_ALPHA) };
    /// As [`Blend::OVER`], by the alpha of a fragment's second colour. That of its first is then free to be the scene's.
    pub const COVER: Self =
        Self { color: (Factor::ONE, Factor::ONE_MINUS_SRC1_ALPHA), alpha: (Factor::ONE, Factor::ONE_MINUS_SRC1_ALPHA) };
    /// As [`Blend::OVER`], for colours in the scene that tone mapping must leave as they are.
    pub const UNLIT_OVER: Self = Self { alpha: (Factor::ZERO, Factor::ONE_MINUS_SRC_ALPHA), ..Self::OVER };
}

/// What a draw does with its pass's depth, which is greater for what is nearer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Depth {
    Ignore,
    /// Draws what is not hidden, and hides what lies behind it.
    Write,
    /// As `Write`, pushed back a little, for a shadow map.
    WriteBiased,
    /// As `Write`, for the share of a pixel's samples that the fragment's alpha gives. It draws no colour.
    WriteCovered,
    /// Draws only where the same triangles have written it.
    Equal,
    /// Draws what is not hidden.
    Test,
    /// Draws only what is hidden.
    Behind,
}

/// With a [`Program`] and a pass's attachments, all that a pipeline is made from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct DrawState {
    pub vertex: &'static str,
    pub fragment: Option<&'static str>,
    pub switches: Switches,
    pub layouts: &'static [VertexLayout],
    pub topology: vk::PrimitiveTopology,
    pub blend: Option<Blend>,
    pub depth: Depth,
}

impl DrawState {
    /// Triangles from no vertex buffer, which replace the colour and ignore depth.
    pub const fn new(vertex: &'static str, fragment: Option<&'static str>) -> Self {
        let topology = vk::PrimitiveTopology::TRIANGLE_LIST;
        Self { vertex, fragment, switches: Switches::NONE, layouts: &[], topology, blend: None, depth: Depth::Ignore }
    }
}

/// Indices of 32 bits.
#[derive(Clone, Copy)]
pub(crate) struct Indices {
    pub buffer: BufferId,
    /// Added to each.
    pub first_vertex: i32,
}

/// Whoever makes one sees to it that its vertices, indices and instances lie within its buffers.
#[derive(Clone)]
pub(crate) struct DrawCall {
    pub program: Rc<Program>,
    pub state: DrawState,
    /// By the numbers in the shader's `@group`.
    pub groups: [Option<GroupId>; 4],
    /// One for each of the state's layouts.
    pub vertex_buffers: [Option<BufferId>; 2],
    pub indices: Option<Indices>,
    /// Of the indices, or of the vertices if there are none.
    pub range: Range<u32>,
    pub instances: Range<u32>,
    pub cull: vk::CullModeFlags,
    pub front: vk::FrontFace,
    /// The part of the attachments that clip space covers. `None` is all.
    pub viewport: Option<vk::Rect2D>,
    /// `None` is the viewport.
    pub scissor: Option<vk::Rect2D>,
}

impl DrawCall {
    /// One instance of so many vertices, with both sides of triangles drawn.
    pub fn new(program: &Rc<Program>, state: DrawState, groups: &[GroupId], vertices: u32) -> Self {
        Self {
            program: Rc::clone(program),
            state,
            groups: std::array::from_fn(|number| groups.get(number).copied()),
            vertex_buffers: [None; 2],
            indices: None,
            range: 0..vertices,
            instances: 0..1,
            cull: vk::CullModeFlags::NONE,
            front: vk::FrontFace::COUNTER_CLOCKWISE,
            viewport: None,
            scissor: None,
        }
    }

    /// Runs `fragment` for every pixel. The program must include `fullscreen.wgsl`.
    pub fn fullscreen(program: &Rc<Program>, fragment: &'static str, groups: &[GroupId]) -> Self {
        Self::new(program, DrawState::new("fullscreen_vertex", Some(fragment)), groups, 3)
    }
}
