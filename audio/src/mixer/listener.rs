//! Who listens, and how a source sounds from there.

use std::cmp::Reverse;

use leveret_assets::{Camera, RenderTarget, Viewport};
use leveret_core::prelude::*;

use crate::SoundPlace;
use crate::place::nearest;
use crate::track::Source;

/// Metres a second. A listener that is on no moving body, and moves faster than this has been cut to another place.
const FASTEST: f32 = 150.0;
/// The seconds over which such a listener's speed is averaged.
const SMOOTHING: f32 = 0.1;

/// The ears: its entity's +X is to the right. With no enabled listener, sound is heard from the main camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Component)]
#[component(requires(Transform))]
#[non_exhaustive]
pub struct SoundListener {
    /// Of the enabled listeners, the one with the highest is used.
    pub priority: i32,
}

leveret_core::with_methods!(SoundListener { with_priority => priority: i32, });

#[derive(Clone, Copy)]
pub(super) struct Ears {
    entity: Option<Entity>,
    position: Vec3,
    velocity: Vec3,
    right: Vec3,
}

/// What a voice does to its samples.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Shaping {
    pub gain: f32,
    /// From -1, the left, to 1.
    pub pan: f32,
    pub speed: f32,
}

impl Shaping {
    pub const NONE: Self = Self { gain: 1.0, pan: 0.0, speed: 1.0 };
}

impl Ears {
    pub const AT_ORIGIN: Self = Self { entity: None, position: Vec3::ZERO, velocity: Vec3::ZERO, right: Vec3::X };

    /// Where they are now, having been here a frame ago.
    pub fn moved(self, world: &World) -> Self {
        let found = listener(world).and_then(|entity| {
            Some((entity, SoundPlace::of(world, entity)?, nearest::<WorldTransform>(world, entity)?))
        });
        let Some((entity, place, transform)) = found else { return Self::AT_ORIGIN };
        let velocity = match place.velocity == Vec3::ZERO && self.entity == Some(entity) {
            true => self.velocity_toward(place.position, world.time().dt()),
            false => place.velocity,
        };
        let right = transform.affine().transform_vector3(Vec3::X).normalize_or(Vec3::X);
        Self { entity: Some(entity), position: place.position, velocity, right }
    }

    /// A camera that follows a car is on no body, and would otherwise hear the car forever leaving.
    fn velocity_toward(self, position: Vec3, dt: f32) -> Vec3 {
        let measured = (position - self.position) / dt;
        match measured.length() < FASTEST {
            true => self.velocity.lerp(measured, 1.0 - (-dt / SMOOTHING).exp()),
            false => self.velocity,
        }
    }

    /// `None` if it is out of earshot, or nowhere.
    pub fn hear(&self, source: &Source, speed_of_sound: f32) -> Option<Shaping> {
        let offset = source.position - self.position;
        let distance = Some(offset.length()).filter(|&distance| distance < source.far)?;
        // Within `near` the sound is all around, so it cannot flip sides as it passes through the listener.
        let direction = offset / distance.max(source.near);
        let along = |velocity: Vec3| {
            let mach = velocity.dot(direction) * source.doppler / speed_of_sound;
            if mach.is_nan() { 0.0 } else { mach.clamp(-0.5, 0.5) }
        };
        Some(Shaping {
            gain: source.falloff.gain(distance, source.near, source.far),
            pan: direction.dot(self.right),
            speed: (1.0 + along(self.velocity)) / (1.0 + along(source.velocity)),
        })
    }
}

fn listener(world: &World) -> Option<Entity> {
    let chosen = world.query::<&SoundListener>().min_by_key(|(_, listener)| Reverse(listener.priority));
    chosen.map(|(entity, _)| entity).or_else(|| {
        let cameras = world.query::<(&Camera, Option<&Viewport>, Option<&RenderTarget>)>();
        let on_screen = cameras.filter(|(_, (_, _, target))| target.is_none());
        let main = on_screen.min_by_key(|(_, (camera, viewport, _))| (viewport.is_some(), Reverse(camera.priority)));
        main.map(|(entity, _)| entity)
    })
}
