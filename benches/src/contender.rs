//! What the harness sees of whoever runs a workload.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// One workload, built in one framework and mode.
pub trait Contender {
    /// Does the workload's work once.
    fn step(&mut self);

    /// The state that the work left. All contenders agree on it after equally many steps.
    fn result(&mut self) -> Vec<f32>;

    /// Takes `steps` steps and returns the time that counts.
    fn time(&mut self, steps: u64) -> Duration {
        let start = Instant::now();
        for _ in 0..steps {
            black_box(&mut *self).step();
        }
        start.elapsed()
    }

    /// How many parts a step has. Reports give the mean time of one.
    fn parts(&self) -> u32 {
        1
    }

    /// Reaches the state that `steps` more steps would leave, by a shorter way if there is one.
    fn catch_up(&mut self, steps: u64) {
        self.time(steps);
    }
}

/// Whose contender it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Side {
    /// Leveret, with default settings.
    Ours,
    /// The same arithmetic on plain arrays, on one thread.
    Floor,
    /// `bevy_ecs` with `bevy_transform`.
    Bevy,
    /// `flecs_ecs`.
    Flecs,
    /// `hecs`.
    Hecs,
    /// What stands in for the peers in a workload that none can enter.
    Baseline,
}

impl Side {
    /// The name in tables and JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::Ours => "ours",
            Self::Floor => "floor",
            Self::Bevy => "bevy",
            Self::Flecs => "flecs",
            Self::Hecs => "hecs",
            Self::Baseline => "baseline",
        }
    }

    /// Whether it is another framework, or stands in for one.
    pub fn is_peer(self) -> bool {
        !matches!(self, Self::Ours | Self::Floor)
    }
}

/// A contender that has not been built yet.
pub struct Entry {
    /// Whose it is.
    pub side: Side,
    /// Which of a peer's idioms and modes it uses.
    pub mode: &'static str,
    /// Why it runs only on request, if it is too slow for every run.
    pub slow: Option<&'static str>,
    build: Box<dyn FnOnce() -> Box<dyn Contender>>,
}

impl Entry {
    pub(crate) fn new(side: Side, mode: &'static str, build: impl FnOnce() -> Box<dyn Contender> + 'static) -> Self {
        Self { side, mode, slow: None, build: Box::new(build) }
    }

    /// Builds its world, ready for the first step.
    pub fn build(self) -> Box<dyn Contender> {
        (self.build)()
    }
}
