//! When particles are due. All of it is counted and none of it stepped through, so a frame of any length is quick.

use std::ops::Range;

use leveret_core::prelude::*;

use super::check::{MOST, SHORTEST_PERIOD};
use super::{ParticleEmitter, Spread};

/// Particles that come all at once. A file may write just the count.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[data(from(f32, [f32; 2]))]
#[non_exhaustive]
pub struct Burst {
    /// How many.
    #[data(positive_or_zero)]
    pub count: Spread,
    /// Seconds after the emitter begins, or begins again.
    #[data(range(0.0, MOST))]
    pub at: f32,
    /// It repeats after this many seconds.
    #[data(range(SHORTEST_PERIOD, MOST))]
    pub every: Option<f32>,
    /// How many times it comes in all, if it repeats. Without this it goes on for the emitter's `duration`.
    pub times: Option<u32>,
}

impl Default for Burst {
    fn default() -> Self {
        Self::new(30.0)
    }
}

impl Burst {
    /// Once, as the emitter begins.
    pub fn new(count: impl Into<Spread>) -> Self {
        Self { count: count.into(), at: 0.0, every: None, times: None }
    }
}

impl From<f32> for Burst {
    fn from(count: f32) -> Self {
        Self::new(count)
    }
}

impl From<[f32; 2]> for Burst {
    fn from(count: [f32; 2]) -> Self {
        Self::new(count)
    }
}

/// Every time that one burst comes, numbered from 0.
pub(super) struct Repeats {
    first: f64,
    every: f64,
    per_loop: u64,
    period: Option<f64>,
}

impl Repeats {
    pub fn new(burst: &Burst, emitter: &ParticleEmitter) -> Self {
        let (first, duration) = (f64::from(burst.at), emitter.duration.map(f64::from));
        let (every, most) = burst.every.map_or((1.0, 1), |every| (f64::from(every), u64::MAX));
        // One that falls on the end belongs to the next loop, whichever way the two were rounded.
        let fit = duration.map_or(u64::MAX, |end| (((end * (1.0 - 1e-6) - first) / every).ceil() as u64).max(1));
        let per_loop = most.min(fit).min(burst.times.map_or(u64::MAX, u64::from));
        Self { first, every, per_loop, period: duration.filter(|_| emitter.looping) }
    }

    pub fn during(&self, times: Range<f64>) -> Range<u64> {
        self.before(times.start)..self.before(times.end)
    }

    fn before(&self, time: f64) -> u64 {
        let time = time.max(0.0);
        let (loops, time) = self.period.map_or((0.0, time), |period| (time.div_euclid(period), time % period));
        let in_this_loop = (((time - self.first) / self.every).ceil() as u64).min(self.per_loop);
        (loops as u64).saturating_mul(self.per_loop).saturating_add(in_this_loop)
    }

    /// No stretch of this many seconds has more of them.
    pub fn most_in(&self, seconds: f64) -> f64 {
        let loops = self.period.map_or(1.0, |period| (seconds / period).ceil() + 1.0);
        loops * ((seconds.min(self.period.unwrap_or(seconds)) / self.every).floor() + 1.0).min(self.per_loop as f64)
    }

    /// When it last comes, if it does not loop.
    pub fn last(&self) -> f64 {
        self.first + self.per_loop.saturating_sub(1) as f64 * self.every
    }

    pub fn time(&self, number: u64) -> f64 {
        let (loops, repeat) = (number / self.per_loop, number % self.per_loop);
        loops as f64 * self.period.unwrap_or(0.0) + self.first + repeat as f64 * self.every
    }
}

/// Turns a steady flow into whole particles, of which the first comes at once.
#[derive(Clone, Debug, Default, Data)]
pub(super) struct Meter {
    /// The flow that must pass before the next, from 0 to 1.
    wait: f64,
    count: u64,
}

impl Meter {
    /// Lets `flow` pass. Gives each particle's number and how far through the flow it comes, thinned evenly if there
    /// are more than `most`.
    pub fn pass(&mut self, flow: f64, most: usize) -> impl Iterator<Item = (u64, f64)> + use<> {
        let Self { wait, count } = *self;
        let due = (flow - wait).ceil().max(0.0);
        let kept = due.min(most as f64);
        self.wait = (wait - flow).rem_euclid(1.0);
        self.count = count.wrapping_add(if due < u32::MAX.into() { due } else { kept } as u64);
        (0..kept as u64).map(move |index| (count.wrapping_add(index), (wait + index as f64 * (due / kept)) / flow))
    }
}
