//! Playing a sound on any entity, in order with other commands.

use leveret_core::WorldError;
use leveret_core::prelude::*;

use crate::place::nearest;
use crate::{PlaySound, SoundBus, SoundEmitter, SoundPlace, SoundState};

/// Sound for code that holds the world.
pub trait WorldSounds: leveret_core::__macros::Sealed {
    /// Does at once what the [`PlaySound`] event does. An entity that has no [`SoundEmitter`] is given one, whose sounds
    /// outlive it.
    ///
    /// # Errors
    /// If the entity is gone.
    fn play_sound(&mut self, entity: Entity, sound: impl Into<PlaySound>) -> Result<(), WorldError>;
}

impl WorldSounds for World {
    fn play_sound(&mut self, entity: Entity, sound: impl Into<PlaySound>) -> Result<(), WorldError> {
        let id = self.random().u64();
        play(self, entity, &sound.into(), id, true)
    }
}

/// Sound for handlers.
pub trait ContextSounds: leveret_core::__macros::Sealed {
    /// Asks for [`WorldSounds::play_sound`]. Unlike the event, this comes before a despawn that is asked for after it.
    fn play_sound(&mut self, entity: Entity, sound: impl Into<PlaySound>);
}

impl ContextSounds for Context<'_> {
    fn play_sound(&mut self, entity: Entity, sound: impl Into<PlaySound>) {
        let (request, id) = (sound.into(), self.random().u64());
        self.apply(entity, move |world, entity| _ = play(world, entity, &request, id, true));
    }
}

/// `positional` is for an emitter that has to be added.
pub(crate) fn play(
    world: &mut World,
    entity: Entity,
    request: &PlaySound,
    id: u64,
    positional: bool,
) -> Result<(), WorldError> {
    let emitter = match world.get::<SoundEmitter>(entity) {
        Some(emitter) => emitter.clone(),
        None => {
            let emitter = SoundEmitter::default().with_positional(positional).with_outlives_entity(true);
            world.insert(entity, emitter.clone())?;
            emitter
        }
    };
    let (place, bus) = (place_now(world, entity), nearest::<SoundBus>(world, entity).cloned());
    let frame = world.time().frame();
    if let Some(state) = world.get_mut::<SoundState>(entity) {
        state.follow(&emitter, place.as_ref(), bus.as_ref(), frame);
        state.play(&emitter, request, id);
    }
    Ok(())
}

/// World transforms lag until the world has settled, and the entity may be gone by then.
fn place_now(world: &World, entity: Entity) -> Option<SoundPlace> {
    let locals = std::iter::once(entity).chain(world.ancestors(entity)).filter_map(|it| world.get::<Transform>(it));
    let position = locals.fold(Vec3::ZERO, |point, local| local.to_affine().transform_point3(point));
    Some(SoundPlace { position, ..SoundPlace::of(world, entity)? })
}
