//! Making particles.

use leveret_core::prelude::*;

use super::flight::Flight;
use super::shape::scatter;
use super::{Particle, ParticleEmitter, ParticleSpace, ParticleState};

/// Adds one frame's particles to an emitter.
pub(super) struct Births<'a> {
    pub emitter: &'a ParticleEmitter,
    pub state: &'a mut ParticleState,
    pub flight: Flight,
    /// How many more may be tried. Those that die within the frame count too, which bounds the work.
    pub room: usize,
}

/// The circumstances of a birth.
#[derive(Clone, Copy)]
pub(super) struct Birth {
    /// The emitter's place, in the particles' space.
    pub place: Transform,
    /// Its velocity in the world.
    pub velocity: Vec3,
    /// Seconds from then to the end of the frame.
    pub age: f32,
}

/// What a particle is born of. Each has its own random numbers.
#[derive(Clone, Copy)]
pub(super) enum Source {
    Time,
    Distance,
    Request,
    Burst(usize),
}

impl Births<'_> {
    pub fn random(&self, source: Source, number: u64) -> Random {
        let source = match source {
            Source::Time => 0,
            Source::Distance => 1,
            Source::Request => 2,
            Source::Burst(index) => 3 + index as u64,
        };
        Random::new([source, number].iter().fold(self.state.seed, |seed, key| Random::new(seed).u64() ^ key))
    }

    pub fn add(&mut self, count: usize, birth: Birth, random: &mut Random) {
        let (count, leg) = (count.min(self.room), self.flight.leg(birth.age));
        self.room -= count;
        for _ in 0..count {
            let mut particle = self.newborn(birth, random);
            if birth.age < particle.lifetime {
                let ParticleState { particles, history, .. } = self.state;
                history.push(&particle);
                history.record(particles.len(), &particle, self.flight, birth.age);
                leg.fly(&mut particle);
                particles.push(particle);
            }
        }
    }

    fn newborn(&self, Birth { place, velocity, .. }: Birth, random: &mut Random) -> Particle {
        let emitter = self.emitter;
        let (position, direction) = emitter.shape.pick(emitter.surface, random);
        let own_velocity = scatter(direction, emitter.scatter, random) * emitter.speed.pick(random);
        let inherited =
            if emitter.space == ParticleSpace::World { velocity * emitter.inherit_velocity } else { Vec3::ZERO };
        Particle {
            position: place.translation + place.rotation * (position * place.scale),
            velocity: place.rotation * (own_velocity * place.scale) + inherited,
            age: 0.0,
            lifetime: emitter.lifetime.pick(random),
            size: emitter.size.pick(random) * place.scale.abs().max_element(),
            rotation: emitter.rotation.pick(random),
            spin: emitter.spin.pick(random),
            shade: random.f32(),
            start: random.f32(),
        }
    }
}
