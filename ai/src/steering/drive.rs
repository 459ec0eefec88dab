//! Handing the wanted velocity to a character, a body or a transform.

use leveret_core::StepMotion;
use leveret_core::prelude::*;
use leveret_physics::{Body, BodyKind, Character, Gravity, Vehicle, VehicleControls, Velocity, Walk};

use super::{Facing, Steering, SteeringState, steer_agents};

#[system(stage = Animation, after = steer_agents)]
pub(super) mod drive_agents {
    use super::*;

    struct Inputs {
        steering: Required<Steering>,
        state: Required<SteeringState>,
        parent: Optional<WorldTransform, FromParents>,
        character: Optional<Character>,
        body: Optional<Body>,
        gravity: Option<Res<Gravity>>,
        _vehicle: Without<Vehicle>,
    }

    struct Outputs {
        transform: Required<Transform>,
        motion: Optional<StepMotion>,
        walk: Optional<Walk>,
        velocity: Optional<Velocity>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let state = inputs.state;
        if !inputs.steering.drives {
            return;
        }
        if let Some(walk) = outputs.walk.as_mut().filter(|_| inputs.character.is_some()) {
            walk.set_if_different(Walk::new(state.velocity));
            place(inputs, outputs, Vec3::ZERO);
        } else if let Some(body) = inputs.body.filter(|body| body.kind == BodyKind::Dynamic) {
            push(inputs, outputs, body, cx.dt());
        } else {
            let shift = state.velocity * cx.dt() + Vec3::Y * state.rise;
            place(inputs, outputs, shift);
            // Physics writes it for a body.
            if let Some(motion) = outputs.motion.as_mut().filter(|_| inputs.body.is_none()) {
                **motion = StepMotion::new(shift, Quat::from_scaled_axis(state.turn), cx.time());
            }
        }
    }

    /// Shifts and turns it, in world space.
    fn place(inputs: &Inputs, outputs: &mut Outputs, shift: Vec3) {
        let local = |vector: Vec3| inputs.parent.map_or(vector, |it| it.affine().inverse().transform_vector3(vector));
        let (shift, turn) = (local(shift), inputs.state.turn);
        if shift != Vec3::ZERO && shift.is_finite() {
            outputs.transform.translation += shift;
        }
        if let Some(axis) = local(turn).try_normalize() {
            let is_mirrored = inputs.parent.is_some_and(|parent| parent.affine().matrix3.determinant() < 0.0);
            let turn = Quat::from_axis_angle(if is_mirrored { -axis } else { axis }, turn.length());
            outputs.transform.rotation = (turn * outputs.transform.rotation).normalize();
        }
    }

    /// It keeps to its acceleration, so a blow still knocks it off course.
    fn push(inputs: &Inputs, outputs: &mut Outputs, body: &Body, dt: f32) {
        let (steering, state) = (inputs.steering, inputs.state);
        let Some(velocity) = &mut outputs.velocity else { return };
        let Velocity { mut linear, mut angular } = **velocity;
        let change = steering.level(state.velocity - linear).clamp_length_max(steering.acceleration * dt);
        if change.length() > 1e-3 {
            linear += change;
        }
        if let Some(gravity) = inputs.gravity.filter(|_| steering.flies && body.feels_gravity) {
            linear -= gravity.0 * dt;
        }
        if steering.facing != Facing::Free && (state.turn != Vec3::ZERO || angular.length() > 1e-3) {
            angular = if steering.flies { state.turn / dt } else { angular.with_y(state.turn.y / dt) };
        }
        velocity.set_if_different(Velocity { linear, angular });
    }
}

/// Controls hold until they are written, so what loses its [`Steering`] would run on for ever.
pub(super) fn let_go(steering: &mut Steering, hook: &mut Hook) {
    if hook.cause() == HookCause::Removed && steering.drives {
        let entity = hook.entity();
        hook.apply(entity, |world, entity| {
            world.get_mut::<Walk>(entity).into_iter().for_each(|walk| walk.velocity = Vec3::ZERO);
            world.get_mut(entity).into_iter().for_each(|controls| *controls = VehicleControls::default());
        });
    }
}
