//! An emitter's particles, and how far it has played.

use leveret_assets::Aabb;
use leveret_core::prelude::*;

use super::path::Path;
use super::timeline::Meter;
use super::trail::History;
use super::{ControlParticles, EmitParticles, ParticleEmitter, ParticleFacing, ParticleSpace};

/// One particle. Its measures are in the [space](ParticleState::space) of its emitter's particles.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Particle {
    /// Where it is.
    pub position: Vec3,
    /// Metres a second.
    pub velocity: Vec3,
    /// Seconds since its birth.
    pub age: f32,
    /// The age at which it dies.
    pub lifetime: f32,
    /// Its size before `size_over_life`. [`ParticleEmitter::size_of`] gives what is drawn.
    pub size: f32,
    /// Radians anticlockwise.
    pub rotation: f32,
    /// Radians a second.
    pub spin: f32,
    /// How far its colour is toward `other_color`.
    pub(super) shade: f32,
    /// How far through a flipbook its random start is.
    pub(super) start: f32,
}

impl Particle {
    /// From 0 at birth to 1 at death.
    pub fn life(&self) -> f32 {
        self.age / self.lifetime
    }
}

/// The particles of the [`ParticleEmitter`] on the same entity, with which it comes and goes.
#[derive(Clone, Debug, Default, Component)]
#[data(internal)]
pub struct ParticleState {
    pub(super) particles: Vec<Particle>,
    pub(super) history: History,
    pub(super) space: ParticleSpace,
    pub(super) extent: Extent,
    pub(super) path: Path,
    pub(super) run: Run,
    pub(super) progress: Progress,
    pub(super) requests: Vec<EmitParticles>,
    /// Each particle's random numbers come from this and its number, so that they do not depend on the frame rate.
    pub(super) seed: u64,
    pub(super) requests_met: u64,
    /// Its fault has been reported.
    #[data(skip)]
    pub(super) faulty: bool,
}

/// Whether it plays.
#[derive(Clone, Debug, Default, Data)]
pub(super) enum Run {
    /// Nothing has told it yet, so `autoplay` decides.
    #[default]
    Untold,
    Starting,
    /// It stays so past its duration, so that an edit can lengthen that.
    Playing(Playhead),
    Stopped,
}

#[derive(Clone, Debug, Default, Data)]
pub(super) struct Playhead {
    /// Seconds since it was played, the delay included.
    pub clock: f64,
    pub over_time: Meter,
    pub over_distance: Meter,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) enum Progress {
    #[default]
    Unused,
    Emitting,
    Fading,
    Finished,
}

/// The most of each measure among the particles.
#[derive(Clone, Copy, Debug, Default, Data)]
pub(super) struct Extent {
    min: Vec3,
    max: Vec3,
    size: f32,
    speed: f32,
}

impl ParticleState {
    /// The living particles, in the order of the frames that they were born in.
    pub fn particles(&self) -> &[Particle] {
        &self.particles
    }

    /// What their positions are relative to: the emitter's `space`, as it was when they last moved.
    pub fn space(&self) -> ParticleSpace {
        self.space
    }

    /// Whether it is playing and has not reached the end of its duration.
    pub fn is_emitting(&self) -> bool {
        self.progress == Progress::Emitting
    }

    /// Whether it has emitted, has stopped, and has no particles left.
    pub fn is_finished(&self) -> bool {
        self.progress == Progress::Finished && !self.is_busy()
    }

    /// A box around all that is drawn, in the particles' space, if there are any.
    pub fn bounds(&self, emitter: &ParticleEmitter) -> Option<Aabb> {
        let Extent { min, max, size, speed } = self.extent;
        let ribbon = emitter.trail.as_ref().map_or(0.0, |trail| trail.width * trail.width_along.most());
        let across = size * emitter.size_over_life.most() * emitter.aspect.hypot(1.0).max(ribbon);
        let streak = if let ParticleFacing::Velocity { stretch } = emitter.facing { speed * stretch } else { 0.0 };
        let reach = across * 0.5 + streak;
        (!self.particles.is_empty()).then(|| Aabb { min: min - reach, max: max + reach })
    }

    pub(super) fn is_busy(&self) -> bool {
        matches!(self.progress, Progress::Emitting | Progress::Fading)
            || matches!(self.run, Run::Starting)
            || !self.requests.is_empty()
    }

    pub(super) fn measure(&mut self) {
        let Some(first) = self.particles.first() else { return };
        let (mut min, mut max, mut size, mut speed_squared) = (first.position, first.position, 0.0_f32, 0.0_f32);
        for particle in &self.particles {
            (min, max) = (min.min(particle.position), max.max(particle.position));
            (size, speed_squared) = (size.max(particle.size), speed_squared.max(particle.velocity.length_squared()));
        }
        for &point in &self.history.points {
            (min, max) = (min.min(point), max.max(point));
        }
        self.extent = Extent { min, max, size, speed: speed_squared.sqrt() };
    }

    pub(super) fn truncate(&mut self, count: usize) {
        self.particles.truncate(count);
        self.history.points.truncate(count * self.history.slots as usize);
    }

    pub(super) fn control(&mut self, control: ControlParticles) {
        match control {
            ControlParticles::Play => self.run = Run::Starting,
            ControlParticles::Stop => {
                // One that is stopped before its first frame still finishes.
                if matches!(self.run, Run::Untold | Run::Starting) {
                    self.progress = Progress::Fading;
                }
                self.run = Run::Stopped;
            }
            ControlParticles::Clear => {
                self.truncate(0);
                self.requests.clear();
            }
            ControlParticles::Teleport => self.path = Path::default(),
        }
    }
}
