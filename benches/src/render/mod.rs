//! The `render-prepare` row: moving meshes made ready to draw, by the renderer and by a plain loop.

mod ours;
mod plain;
mod swarm;

use std::time::{Duration, Instant};

use self::ours::Ours;
use self::plain::Plain;
pub use self::swarm::Swarm;
use crate::contender::{Contender, Entry, Side};

pub fn ours(swarm: Swarm, threads: usize) -> Entry {
    Entry::new(Side::Ours, "", move || Box::new(Frames(Ours::new(swarm, threads))))
}

pub fn floor(swarm: Swarm) -> Entry {
    Entry::new(Side::Floor, "", move || Box::new(Frames(Plain::new(swarm))))
}

pub fn baseline(swarm: Swarm) -> Entry {
    Entry::new(Side::Baseline, "a plain loop", move || Box::new(Frames(Plain::new(swarm))))
}

/// A built [`Swarm`].
trait Stage {
    /// Moves every instance, up to and including its matrix.
    fn advance(&mut self);

    /// Makes ready to draw what is in view.
    fn prepare(&mut self);

    /// How many instances were.
    fn seen(&self) -> usize;
}

struct Frames<S>(S);

impl<S: Stage> Contender for Frames<S> {
    fn step(&mut self) {
        self.time(1);
    }

    /// Moving is the game's work, and is not timed.
    fn time(&mut self, steps: u64) -> Duration {
        let step = |_| {
            self.0.advance();
            let start = Instant::now();
            self.0.prepare();
            start.elapsed()
        };
        (0..steps).map(step).sum()
    }

    fn result(&mut self) -> Vec<f32> {
        vec![self.0.seen() as f32]
    }
}
