//! The systems that move characters and keep their bodies in step.

use leveret_core::prelude::*;

use super::capsule::{Capsule, Surroundings};
use super::stride::Stride;
use super::{Character, Footing, Jump, MAX_SPEED, Walk, flat};
use crate::refusal::{MAX_FORCE, accepts, check_length, refuse};
use crate::{Body, BodyKind, Collider, Gravity, Impulse, Layers, Space, Teleport};

/// Keeps each character's body kinematic, and its collider of its size.
#[system(stage = Last)]
pub mod fit_characters {
    use super::*;

    struct Inputs {
        character: Required<Character>,
        layers: Option<Res<Layers>>,
    }

    struct Outputs {
        body: Required<Body>,
        collider: Required<Collider>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs) {
        if outputs.body.kind != BodyKind::Kinematic {
            outputs.body.kind = BodyKind::Kinematic;
        }
        let fitted = inputs.character.fitted(&outputs.collider, inputs.layers);
        outputs.collider.set_if_different(fitted);
    }
}

/// Moves each character as it wants to go, once gameplay has had its say.
#[system(stage = Last)]
pub mod move_characters {
    use super::*;

    struct Inputs {
        character: Required<Character>,
        parent: Optional<WorldTransform, FromParents>,
        colliders: Lookup<Collider>,
        characters: Lookup<Character>,
        space: Res<Space>,
        gravity: Option<Res<Gravity>>,
        layers: Option<Res<Layers>>,
        walk: Required<Walk>,
    }

    struct Outputs {
        transform: Required<Transform>,
        footing: Required<Footing>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (character, footing) = (inputs.character, &mut *outputs.footing);
        let verdict = character.check(inputs.layers);
        if !accepts("Character", verdict, &mut footing.is_refused, cx) || footing.awaits_teleport {
            return;
        }
        let verdict = check_length("speed", flat(inputs.walk.velocity), MAX_SPEED);
        let can_walk = accepts("Walk", verdict, &mut footing.is_walk_refused, cx);
        if let Err(cause) = check_length("speed", footing.velocity, 10.0 * MAX_SPEED) {
            refuse("Footing", cause, cx);
            footing.velocity = Vec3::ZERO;
        }

        let parent = inputs.parent.map_or(Affine3A::IDENTITY, WorldTransform::affine);
        let around = Surroundings { space: inputs.space, colliders: inputs.colliders, characters: inputs.characters };
        let placement = parent * outputs.transform.to_affine();
        let Some(capsule) = Capsule::new(around, cx.entity(), character, placement) else { return };
        footing.frame = parent;
        let start = capsule.feet;
        let wanted = if can_walk { flat(inputs.walk.velocity) } else { Vec3::ZERO };
        let gravity = inputs.space.gravity(inputs.gravity);
        let feet = Stride { capsule, footing, wanted, gravity }.take(cx);
        let shift = parent.inverse().transform_vector3(feet - start);
        if shift != Vec3::ZERO && shift.is_finite() {
            outputs.transform.translation += shift;
        }
    }

    fn on_jump(outputs: &mut Outputs, jump: &Jump, cx: &mut Context) {
        match jump.check() {
            Ok(()) => outputs.footing.jump = Some((*jump, 0.0)),
            Err(cause) => refuse("Jump", cause, cx),
        }
    }

    fn on_impulse(inputs: &Inputs, outputs: &mut Outputs, impulse: &Impulse, cx: &mut Context) {
        let change = impulse.linear / inputs.character.mass;
        if let Err(cause) = check_length("strength", impulse.linear, MAX_FORCE) {
            refuse("Impulse", cause, cx);
        } else if change.is_finite() {
            outputs.footing.velocity += change.clamp_length_max(MAX_SPEED);
        }
    }

    fn on_teleport(outputs: &mut Outputs, teleport: &Teleport) {
        // The step reports it.
        if teleport.check().is_err() {
            return;
        }
        let Footing { velocity, drift, is_refused, is_walk_refused, .. } = *outputs.footing;
        let velocity = if teleport.keeps_velocity { velocity + drift } else { Vec3::ZERO };
        *outputs.footing =
            Footing { velocity, awaits_teleport: true, is_refused, is_walk_refused, ..Footing::default() };
    }
}
