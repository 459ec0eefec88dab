//! Ribbons behind particles.

use leveret_assets::{Color, Handle, Texture};
use leveret_core::prelude::*;

use super::check::{LONGEST_LIFE, MOST, MOST_SEGMENTS, SHORTEST_PERIOD};
use super::flight::Flight;
use super::look::tinted;
use super::{Curve, Particle, ParticleEmitter, ParticleState};

/// A ribbon along the way that each particle has come, which goes when the particle does.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Trail {
    /// How many seconds back it reaches.
    #[data(range(SHORTEST_PERIOD, LONGEST_LIFE))]
    pub duration: f32,
    /// How many straight pieces it has.
    #[data(range(1.0, MOST_SEGMENTS))]
    pub segments: u32,
    /// Its width, as a part of the particle's size.
    #[data(range(0.0, MOST))]
    pub width: f32,
    /// Multiplies the width, from head to tail. The default narrows to nothing.
    #[data(range(0.0, MOST))]
    pub width_along: Curve<f32>,
    /// Multiplies the particle's colour, from head to tail. The default fades out.
    pub color_along: Curve<Color>,
    /// A picture stretched over it, with its left edge at the head. Without one it has soft edges.
    pub texture: Option<Handle<Texture>>,
}

impl Default for Trail {
    fn default() -> Self {
        Self {
            duration: 0.3,
            segments: 8,
            width: 1.0,
            width_along: Curve::even([1.0, 0.0]),
            color_along: Curve::even([Color::WHITE, Color::WHITE.with_alpha(0.0)]),
            texture: None,
        }
    }
}

/// A point on the middle of a ribbon.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrailPoint {
    /// In the same space as the particle.
    pub position: Vec3,
    /// From 0 at the head to 1 at the tail.
    pub along: f32,
    /// The ribbon's full width here.
    pub width: f32,
    /// Its colour here.
    pub color: Color,
}

/// Where particles were at every multiple of `interval` in their lives: for each, a ring of the latest `slots`.
#[derive(Clone, Debug, Default, Data)]
pub(super) struct History {
    pub points: Vec<Vec3>,
    pub slots: u32,
    interval: f32,
}

impl History {
    /// Starts again from where particles are now, if the trail's measures have changed.
    pub fn fit(&mut self, trail: Option<&Trail>, particles: &[Particle]) {
        let wanted = trail.map_or((0, 0.0), |trail| (trail.segments + 1, trail.duration / trail.segments as f32));
        if (self.slots, self.interval) != wanted || self.points.len() != particles.len() * self.slots as usize {
            (self.slots, self.interval) = wanted;
            self.points.clear();
            particles.iter().for_each(|particle| self.push(particle));
        }
    }

    pub fn push(&mut self, particle: &Particle) {
        self.points.extend(std::iter::repeat_n(particle.position, self.slots as usize));
    }

    /// Notes where a particle will be during its next `seconds`, in the ring at `index`.
    pub fn record(&mut self, index: usize, particle: &Particle, flight: Flight, seconds: f32) {
        if self.slots == 0 {
            return;
        }
        let (known, latest) = (self.latest(particle.age), self.latest(particle.age + seconds));
        for sample in known.max(latest.saturating_sub(self.slots))..latest {
            let wait = (sample + 1) as f32 * self.interval - particle.age;
            let slot = index * self.slots as usize + ((sample + 1) % self.slots) as usize;
            self.points[slot] = flight.leg(wait.max(0.0)).end(particle);
        }
    }

    pub fn move_ring(&mut self, from: usize, to: usize) {
        let slots = self.slots as usize;
        self.points.copy_within(from * slots..(from + 1) * slots, to * slots);
    }

    fn latest(&self, age: f32) -> u32 {
        (age / self.interval) as u32
    }

    /// Places on a particle's way from head to tail, each with how far along it is.
    fn way(&self, index: usize, particle: &Particle) -> Option<impl Iterator<Item = (Vec3, f32)>> {
        let slots = self.slots as usize;
        let ring = self.points.chunks_exact(slots.max(1)).nth(index).filter(|_| slots > 1)?;
        let (age, latest) = (particle.age, self.latest(particle.age));
        let span = age.min(self.interval * (self.slots - 1) as f32);
        let mut newer = (particle.position, 0.0);
        let older = (latest.saturating_sub(self.slots - 1)..=latest).rev().filter_map(move |sample| {
            let (position, along) = (ring[sample as usize % slots], (age - sample as f32 * self.interval) / span);
            // The last piece is cut short, so that the tail moves as smoothly as the head.
            let kept = ((1.0 - newer.1) / (along - newer.1)).min(1.0);
            (along > newer.1 && newer.1 < 1.0).then(|| {
                newer = (newer.0.lerp(position, kept), along.min(1.0));
                newer
            })
        });
        Some([(particle.position, 0.0)].into_iter().chain(older))
    }
}

impl ParticleState {
    /// The ribbon behind the particle at `index`, from head to tail. It has at most `segments + 2` points.
    pub fn trail(&self, emitter: &ParticleEmitter, index: usize) -> impl Iterator<Item = TrailPoint> {
        let points = emitter.trail.as_ref().zip(self.particles.get(index)).and_then(|(trail, particle)| {
            let (color, width) = (emitter.color_of(particle), emitter.size_of(particle) * trail.width);
            Some(self.history.way(index, particle)?.map(move |(position, along)| TrailPoint {
                position,
                along,
                width: width * trail.width_along.at(along),
                color: tinted(color, trail.color_along.at(along)),
            }))
        });
        points.into_iter().flatten()
    }
}
