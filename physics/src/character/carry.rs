//! Riding on what moves.

use leveret_core::prelude::*;

use super::capsule::{Capsule, Surroundings};
use super::{Character, Footing, flat};
use crate::module::prepare_physics;
use crate::{BodyKind, BodyState, Collider, Space};

/// Moves and turns each character as its ground is about to.
#[system(stage = First, before = prepare_physics)]
pub mod carry_characters {
    use super::*;

    struct Inputs {
        character: Required<Character>,
        parent: Optional<WorldTransform, FromParents>,
        placements: Lookup<WorldTransform>,
        colliders: Lookup<Collider>,
        characters: Lookup<Character>,
        space: Res<Space>,
    }

    struct Outputs {
        transform: Required<Transform>,
        footing: Required<Footing>,
    }

    fn simulate(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        if outputs.footing.awaits_teleport {
            outputs.footing.awaits_teleport = false;
        }
        let Some(ground) = outputs.footing.ground().filter(|_| !outputs.footing.is_refused) else { return };
        let parent = inputs.parent.map_or(Affine3A::IDENTITY, WorldTransform::affine);
        let (mut shift, yaw) = ride(inputs, outputs, ground, parent, cx.dt()).unwrap_or_default();

        let (footing, drift) = (&mut *outputs.footing, shift / cx.dt());
        if std::mem::take(&mut footing.has_just_landed) {
            // It has flown this step's distance already, and now skids by the difference in speed.
            shift -= flat(shift);
            footing.velocity += flat(footing.drift - drift);
        }
        footing.drift = drift;

        if yaw != 0.0 {
            let up = parent.inverse().transform_vector3(Vec3::Y).normalize_or(Vec3::Y);
            outputs.transform.rotation = (Quat::from_axis_angle(up, yaw) * outputs.transform.rotation).normalize();
        }
        let around = Surroundings { space: inputs.space, colliders: inputs.colliders, characters: inputs.characters };
        if shift != Vec3::ZERO
            && let Some(mut capsule) =
                Capsule::new(around, cx.entity(), inputs.character, parent * outputs.transform.to_affine())
        {
            let start = capsule.feet;
            capsule.ride(shift);
            outputs.transform.translation += parent.inverse().transform_vector3(capsule.feet - start);
        }
    }

    /// The shift and the turn that the ground gives it, beyond what its parent has already.
    fn ride(inputs: &Inputs, outputs: &Outputs, ground: Entity, parent: Affine3A, dt: f32) -> Option<(Vec3, f32)> {
        let body = inputs.space.body(ground).filter(|body| body.kind != BodyKind::Static)?;
        let (frame, local) = (outputs.footing.frame, outputs.transform.translation);
        let feet = frame.transform_point3(local);
        let (pivot, shift, turn) = coming_move(&body, inputs.placements.get(ground)?, dt);
        let shift = shift + (turn * (feet - pivot) - (feet - pivot)) - (parent.transform_point3(local) - feet);
        let yaw = yaw_of(turn) - yaw_of(rotation_of(parent) * rotation_of(frame).inverse());
        // Rounding must not make it creep over a platform that is at rest.
        let (shift, yaw) =
            (if shift.length() < 1e-5 { Vec3::ZERO } else { shift }, if yaw.abs() < 1e-6 { 0.0 } else { yaw });
        (shift.is_finite() && yaw.is_finite()).then_some((shift, yaw))
    }
}

/// The point that a body turns about in this step, how that moves, and the turn. For a dynamic body it is a forecast.
fn coming_move(body: &BodyState, placement: &WorldTransform, dt: f32) -> (Vec3, Vec3, Quat) {
    if body.kind == BodyKind::Dynamic {
        return (body.center_of_mass, body.velocity.linear * dt, Quat::from_scaled_axis(body.velocity.angular * dt));
    }
    let turn = (rotation_of(placement.affine()) * body.rotation.inverse()).normalize();
    (body.position, placement.translation() - body.position, turn)
}

fn rotation_of(transform: Affine3A) -> Quat {
    Transform::from_affine(transform).rotation
}

fn yaw_of(turn: Quat) -> f32 {
    2.0 * (turn.y / turn.w).atan()
}
