//! One frame of an emitter.

use leveret_core::prelude::*;

use super::births::{Birth, Births, Source};
use super::check::is_usable;
use super::flight::Flight;
use super::path::Sweep;
use super::state::{Playhead, Progress, Run};
use super::timeline::Repeats;
use super::{Burst, ParticleEmitter, ParticleSpace, ParticleState};

/// A stretch of time, and the emitter's move during it.
#[derive(Clone, Copy)]
struct Step {
    seconds: f64,
    sweep: Sweep,
    space: ParticleSpace,
}

impl Step {
    /// A birth this many seconds before the end.
    fn birth(&self, age: f64) -> Birth {
        let age = age.clamp(0.0, self.seconds);
        let part = (1.0 - age / self.seconds) as f32;
        let place = if self.space == ParticleSpace::World { self.sweep.at(part) } else { Transform::IDENTITY };
        Birth { place, velocity: self.sweep.shift() / self.seconds as f32, age: age as f32 }
    }

    /// From the world to the particles' space. An emitter that is squashed flat has no way back.
    fn world_to_space(&self) -> Affine3A {
        let to_emitter = || Some(self.sweep.to.to_affine().inverse()).filter(Affine3A::is_finite);
        if self.space == ParticleSpace::World { Affine3A::IDENTITY } else { to_emitter().unwrap_or(Affine3A::ZERO) }
    }
}

impl ParticleState {
    /// Plays `seconds` of an emitter that has passed its check, and says whether that finished it.
    pub(super) fn play(&mut self, emitter: &ParticleEmitter, sweep: Sweep, seconds: f32, random: &mut Random) -> bool {
        let space = emitter.space;
        let changed_space = std::mem::replace(&mut self.space, space) != space;
        self.history.fit(emitter.trail.as_ref(), &self.particles);
        self.truncate(if changed_space { 0 } else { emitter.max_particles as usize });

        if matches!(self.run, Run::Starting) || matches!(self.run, Run::Untold if emitter.autoplay) {
            self.run = Run::Playing(Playhead::default());
            self.seed = emitter.seed.unwrap_or_else(|| random.u64());
            self.advance(emitter, Step { seconds: emitter.prewarm.into(), sweep: Sweep::still(sweep.from), space });
        } else if self.progress == Progress::Unused && !self.requests.is_empty() {
            self.seed = emitter.seed.unwrap_or_else(|| random.u64());
        }
        let was_busy = self.is_busy() || self.has_more(emitter);
        self.advance(emitter, Step { seconds: seconds.into(), sweep, space });
        self.measure();

        self.progress = match self.has_more(emitter) {
            true => Progress::Emitting,
            false if !self.particles.is_empty() || !self.requests.is_empty() => Progress::Fading,
            false if was_busy || matches!(self.run, Run::Playing(_)) && self.progress == Progress::Unused => {
                self.progress = Progress::Finished;
                return true;
            }
            false => self.progress,
        };
        false
    }

    fn has_more(&self, emitter: &ParticleEmitter) -> bool {
        matches!(&self.run, Run::Playing(playhead) if playhead.clock - f64::from(emitter.delay) <= end(emitter))
    }

    fn advance(&mut self, emitter: &ParticleEmitter, step: Step) {
        if step.seconds == 0.0 {
            return;
        }
        let pull = step.world_to_space().transform_vector3(emitter.acceleration - Vec3::Y * emitter.gravity);
        let flight = Flight { pull, drag: emitter.drag };
        self.age(flight, step.seconds as f32);

        let has_more = self.has_more(emitter);
        if has_more {
            self.reserve(emitter);
        }
        let (room, mut run) = (emitter.max_particles as usize - self.particles.len(), std::mem::take(&mut self.run));
        let mut births = Births { emitter, state: self, flight, room };
        births.meet_requests(step);
        if has_more && let Run::Playing(playhead) = &mut run {
            births.emit(playhead, step);
        }
        self.run = run;
    }

    /// Moves the particles and drops the dead, keeping the order of the rest.
    fn age(&mut self, flight: Flight, seconds: f32) {
        let (leg, mut kept) = (flight.leg(seconds), 0);
        for index in 0..self.particles.len() {
            let mut particle = self.particles[index];
            if particle.age + seconds < particle.lifetime {
                self.history.move_ring(index, kept);
                self.history.record(kept, &particle, flight, seconds);
                leg.fly(&mut particle);
                self.particles[kept] = particle;
                kept += 1;
            }
        }
        self.truncate(kept);
    }

    /// Makes room for as many as the rate and bursts could ever have alive, so that a run of luck allocates nothing.
    fn reserve(&mut self, emitter: &ParticleEmitter) {
        let seconds = f64::from(emitter.lifetime.most()).min(end(emitter));
        let of_burst =
            |burst: &Burst| f64::from(burst.count.most().round()) * Repeats::new(burst, emitter).most_in(seconds);
        let most = f64::from(emitter.rate) * seconds + 2.0 + emitter.bursts.iter().map(of_burst).sum::<f64>();
        let most = most.min(emitter.max_particles.into()) as usize;
        let more = most.saturating_sub(self.particles.len());
        self.particles.reserve(more);
        self.history.points.reserve(more * self.history.slots as usize);
    }
}

/// When it stops emitting, in seconds after its delay.
fn end(emitter: &ParticleEmitter) -> f64 {
    let last_burst = || emitter.bursts.iter().map(|burst| Repeats::new(burst, emitter).last()).reduce(f64::max);
    match emitter.duration {
        Some(duration) if !emitter.looping => duration.into(),
        None if emitter.rate == 0.0 && emitter.rate_over_distance == 0.0 => last_burst().unwrap_or(f64::INFINITY),
        _ => f64::INFINITY,
    }
}

impl Births<'_> {
    fn meet_requests(&mut self, step: Step) {
        for index in 0..self.state.requests.len() {
            let (request, mut birth) = (self.state.requests[index], step.birth(0.0));
            if let Some(place) = request.at {
                birth.place = Transform::from_affine(step.world_to_space() * place.to_affine());
            }
            let mut random = self.random(Source::Request, self.state.requests_met);
            self.state.requests_met = self.state.requests_met.wrapping_add(1);
            if is_usable(&birth.place) {
                self.add(request.count as usize, birth, &mut random);
            }
        }
        self.state.requests.clear();
    }

    fn emit(&mut self, playhead: &mut Playhead, step: Step) {
        let emitter = self.emitter;
        let start = playhead.clock - f64::from(emitter.delay);
        playhead.clock += step.seconds;
        let now = playhead.clock - f64::from(emitter.delay);
        // Any that were born before this are dead already.
        let oldest = start.max(now - f64::from(emitter.lifetime.most()));

        for (index, burst) in emitter.bursts.iter().enumerate() {
            let repeats = Repeats::new(burst, emitter);
            for number in repeats.during(oldest..now).rev().take(self.room) {
                let mut random = self.random(Source::Burst(index), number);
                // Each whole number in the range is as likely as another.
                let (least, most) = (burst.count.min.min(burst.count.max).round(), burst.count.most().round());
                let count = random.range(least..most + 1.0).min(most);
                self.add(count as usize, step.birth(now - repeats.time(number)), &mut random);
            }
        }

        let end = end(emitter);
        let [start, oldest, stop] = [start, oldest, now].map(|time| time.clamp(0.0, end));
        let speed = step.sweep.shift().as_dvec3().length() / step.seconds;
        for (source, meter, rate) in [
            (Source::Distance, &mut playhead.over_distance, f64::from(emitter.rate_over_distance) * speed),
            (Source::Time, &mut playhead.over_time, f64::from(emitter.rate)),
        ] {
            _ = meter.pass(rate * (oldest - start), 0);
            for (number, part) in meter.pass(rate * (stop - oldest), self.room) {
                let birth = step.birth(now - oldest - (stop - oldest) * part);
                self.add(1, birth, &mut self.random(source, number));
            }
        }
    }
}
