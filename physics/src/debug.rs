//! Lines that show what PhysX holds.

use leveret_assets::{Color, DebugLines};
use leveret_core::StepMotion;
use leveret_core::prelude::*;

use crate::{BodyKind, BodyState, Collider, Shape, Space};

/// The alpha of planes, meshes and height fields, whose many lines would hide all else.
const TERRAIN_ALPHA: f32 = 0.2;

/// What physics draws as [`DebugLines`]. Nothing, by default.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Resource)]
#[data(transient)]
#[non_exhaustive]
pub struct PhysicsDebug {
    /// The outline of each collider: white if static, cyan if kinematic, magenta if awake, blue if asleep, and yellow
    /// for a trigger.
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

fn color_of(collider: &Collider, body: &BodyState) -> Color {
    let color = Color::hex(match body.kind {
        _ if collider.trigger => 0xff_ff00,
        BodyKind::Static => 0xff_ffff,
        BodyKind::Kinematic => 0x00_ffff,
        BodyKind::Dynamic if body.is_asleep => 0x20_40ff,
        BodyKind::Dynamic => 0xff_00ff,
    });
    let is_terrain = matches!(collider.shape, Shape::Plane | Shape::Mesh(_) | Shape::HeightField { .. });
    if is_terrain { color.with_alpha(TERRAIN_ALPHA) } else { color }
}

#[system(stage = Presentation)]
pub(crate) mod draw_physics {
    use super::*;

    struct Inputs {
        debug: Res<PhysicsDebug>,
        space: Res<Space>,
        placements: Lookup<WorldTransform>,
        motions: Lookup<StepMotion>,
    }

    struct Outputs {
        lines: Res<DebugLines>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let Some(simulation) = inputs.space.simulation().filter(|_| *inputs.debug != PhysicsDebug::default()) else {
            return;
        };
        for (collider, shape, geometry) in simulation.shapes().take_while(|_| inputs.debug.shapes) {
            let (body, pose) = (shape.part().body, shape.world_pose());
            let Some(color) = inputs.space.body(body).map(|body| color_of(collider, &body)) else { continue };
            // Between steps, as its mesh is, or it would run ahead of that.
            let mover = inputs.motions.get(body).zip(inputs.placements.get(body));
            let lag = mover.map_or(Affine3A::IDENTITY, |(motion, mover)| motion.correction(mover, cx.time()));
            let place = lag * Affine3A::from_rotation_translation(pose.rotation, pose.position);
            geometry.outline(&mut |from, to| {
                outputs.lines.line(place.transform_point3(from), place.transform_point3(to), color);
            });
        }
        for &(from, to, color) in simulation.lines() {
            outputs.lines.line(from, to, color);
        }
    }
}
