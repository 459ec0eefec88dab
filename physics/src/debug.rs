//! Lines that show what PhysX holds.

use leveret_assets::DebugLines;
use leveret_core::prelude::*;

use crate::Space;

/// What physics draws as [`DebugLines`], from the next step on. Nothing, by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Resource)]
#[data(transient)]
#[non_exhaustive]
pub struct PhysicsDebug {
    /// The outline of each collider.
    pub shapes: bool,
    /// The point and normal of each contact between bodies that are awake.
    pub contacts: bool,
    /// The axes and limits of each joint.
    pub joints: bool,
}

impl PhysicsDebug {
    /// Everything.
    pub const ALL: Self = Self { shapes: true, contacts: true, joints: true };
}

#[system(stage = Presentation)]
pub(crate) mod draw_physics {
    use super::*;

    struct Inputs {
        space: Res<Space>,
    }

    struct Outputs {
        lines: Res<DebugLines>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs) {
        for &(from, to, color) in inputs.space.simulation().into_iter().flat_map(|simulation| simulation.lines()) {
            outputs.lines.line(from, to, color);
        }
    }
}
