//! Where each emitter is, and how it moves.

use leveret_core::prelude::*;
use leveret_systems::Velocity;

/// Where a [`SoundEmitter`](crate::SoundEmitter) is heard from, in world space. It comes with the emitter.
#[derive(Clone, Copy, Debug, Default, PartialEq, Component)]
#[data(internal)]
#[non_exhaustive]
pub struct SoundPlace {
    /// That of the nearest transform on or above it.
    pub position: Vec3,
    /// That of this point of the nearest body, or zero if there is none.
    pub velocity: Vec3,
}

/// Places each emitter by the nearest transform, and moves it with the nearest body.
#[system(stage = Presentation)]
pub mod locate_sounds {
    use super::*;

    struct Inputs {
        transform: Changed<Required<WorldTransform, FromSelfOrParents>>,
        velocity: Changed<Optional<Velocity, FromSelfOrParents>>,
        own_body: Optional<Velocity>,
        body_above: Optional<WorldTransform, FromParentWith<Velocity>>,
    }

    struct Outputs {
        place: Required<SoundPlace>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs) {
        let position = inputs.transform.translation();
        // Away from a body's origin, its spin adds to its speed.
        let arm = match (inputs.own_body, inputs.body_above) {
            (None, Some(body)) => position - body.translation(),
            _ => Vec3::ZERO,
        };
        outputs.place.position = position;
        outputs.place.velocity = inputs.velocity.map_or(Vec3::ZERO, |velocity| velocity.at(arm));
    }
}

impl SoundPlace {
    /// The same for one entity, outside a system. `None` if there is no transform on or above it.
    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let position = nearest::<WorldTransform>(world, entity)?.translation();
        let velocity = world.provider::<Velocity, FromSelfOrParents>(entity).and_then(|body| {
            let arm = world.get::<WorldTransform>(body).map_or(Vec3::ZERO, |body| position - body.translation());
            Some(world.get::<Velocity>(body)?.at(arm))
        });
        Some(Self { position, velocity: velocity.unwrap_or_default() })
    }
}

pub(crate) fn nearest<T: Component>(world: &World, entity: Entity) -> Option<&T> {
    world.get(world.provider::<T, FromSelfOrParents>(entity)?)
}
