//! Lines drawn over a game, to see what it is doing.

use leveret_core::prelude::*;

use crate::Color;

/// A straight line in world space, one pixel wide and unlit.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct DebugLine {
    /// One end.
    pub from: Vec3,
    /// The other.
    pub to: Vec3,
    /// Its colour.
    pub color: Color,
}

/// The lines to draw over this frame. The [`DebugDrawing`] module adds it, and empties it as each frame starts.
#[derive(Debug, Default, Resource)]
#[data(transient)]
pub struct DebugLines(Vec<DebugLine>);

impl DebugLines {
    /// Draws a line in this frame.
    pub fn line(&mut self, from: Vec3, to: Vec3, color: Color) {
        self.0.push(DebugLine { from, to, color });
    }

    /// Those that this frame has so far.
    pub fn lines(&self) -> &[DebugLine] {
        &self.0
    }
}

/// The module that keeps [`DebugLines`].
#[derive(Clone, Copy, Debug, Default)]
pub struct DebugDrawing;

impl Module for DebugDrawing {
    fn build(self, game: &mut Game) {
        game.add_system(clear_debug_lines).world_mut().insert_resource(DebugLines::default());
    }
}

#[system(stage = First)]
mod clear_debug_lines {
    use super::*;

    struct Outputs {
        lines: Res<DebugLines>,
    }

    fn frame_start(outputs: &mut Outputs) {
        outputs.lines.0.clear();
    }
}
