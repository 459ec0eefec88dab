//! Times the contenders of one workload in turn, then checks their results.

use std::time::{Duration, Instant};

use cpu_time::ProcessTime;
use serde::{Deserialize, Serialize};

use crate::check::Reference;
use crate::contender::{Contender, Side};
use crate::workloads::Workload;

const SAMPLES: usize = 9;
const SAMPLE_TIME: Duration = Duration::from_millis(10);
/// A slow contender stops at `FEWEST_SAMPLES` once its samples have taken this long.
const PATIENCE: Duration = Duration::from_millis(400);
const FEWEST_SAMPLES: usize = 3;
/// Bevy's crowd takes this many steps to win the last-level cache back from the other contenders.
const WARM_UP_BATCHES: usize = 3;
/// Past this, a step is too long for a cold start to show in it.
const LONG_STEP: Duration = Duration::from_millis(50);

/// Which peers run.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Peers {
    /// Only ours and the floor.
    None,
    /// All but those that take many seconds.
    Usual,
    /// All, however long they take.
    All,
}

/// One contender's median.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Timing {
    /// Whose it is.
    pub side: Side,
    /// The peer's idiom and mode.
    pub mode: String,
    /// Microseconds a step.
    pub micros: f64,
}

/// A peer that did not run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LeftOut {
    /// The peer.
    pub side: Side,
    /// Why not, worded to follow its name.
    pub reason: String,
}

/// One run of one workload, in which all results agreed.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Measurement {
    /// Ours, the floor, then the peers.
    pub timings: Vec<Timing>,
    /// The peers that have no timing.
    pub left_out: Vec<LeftOut>,
}

/// Measures a workload with `scale` times its standard number of entities.
///
/// Call it once in a process. Thread pools outlive it, and its worlds are never dropped, since
/// flecs takes seconds to drop a crowd.
///
/// # Errors
/// Names a contender whose result differs from the floor's.
pub fn measure(workload: &Workload, scale: f64, threads: usize, peers: Peers) -> Result<Measurement, String> {
    let (peer_entries, mut left_out) = match peers {
        Peers::None => Default::default(),
        Peers::Usual | Peers::All => workload.peers(scale, threads),
    };
    let mut runners = Vec::new();
    for entry in [workload.ours(scale, threads), workload.floor(scale)].into_iter().chain(peer_entries) {
        match entry.slow {
            Some(reason) if peers != Peers::All => {
                left_out.push(LeftOut { side: entry.side, reason: reason.into() });
            }
            _ => runners.push((entry.side, entry.mode, Sampler::new(entry.build()))),
        }
    }
    let runners = runners.leak();

    take_turns(runners.iter_mut().map(|(_, _, sampler)| sampler).collect());
    let timings = runners
        .iter()
        .map(|&(side, mode, ref sampler)| Timing { side, mode: mode.into(), micros: sampler.micros() })
        .collect();

    // Swaps undo themselves after an even number of steps, which would hide a missing system.
    for (_, _, sampler) in runners.iter_mut().filter(|(_, _, sampler)| sampler.steps % 2 == 0) {
        sampler.run(1);
    }
    runners.sort_by_key(|(_, _, sampler)| sampler.steps);
    let mut reference = Reference::new(workload, scale);
    for (side, mode, sampler) in runners.iter_mut().filter(|(side, ..)| *side != Side::Floor) {
        reference.check(&mut *sampler.contender, sampler.steps).map_err(|mismatch| {
            let who = format!("{} {mode}", side.name());
            format!("{}: {} is wrong after {} steps: {mismatch}", workload.name, who.trim(), sampler.steps)
        })?;
    }
    Ok(Measurement { timings, left_out })
}

/// Samples each in turn, starting with a different one in each round.
pub fn take_turns(mut samplers: Vec<&mut Sampler>) {
    for _ in 0..SAMPLES {
        for sampler in &mut samplers {
            if sampler.samples.len() < FEWEST_SAMPLES || sampler.spent < PATIENCE {
                sampler.sample();
            }
        }
        samplers.rotate_left(1);
    }
}

pub struct Sampler {
    pub contender: Box<dyn Contender>,
    steps: u64,
    /// How many steps are taken between looks at the clock.
    batch: u64,
    last_batch: Duration,
    samples: Vec<f64>,
    spent: Duration,
}

impl Sampler {
    pub fn new(contender: Box<dyn Contender>) -> Self {
        let mut sampler = Self {
            contender,
            steps: 0,
            batch: 1,
            last_batch: Duration::ZERO,
            samples: Vec::new(),
            spent: Duration::ZERO,
        };
        // The first step builds caches.
        sampler.run(1);
        while sampler.run(sampler.batch) < SAMPLE_TIME / 10 {
            sampler.batch *= 2;
        }
        sampler
    }

    pub fn micros(&self) -> f64 {
        median(self.samples.iter().copied())
    }

    fn run(&mut self, steps: u64) -> Duration {
        self.steps += steps;
        self.last_batch = self.contender.time(steps);
        self.last_batch
    }

    fn sample(&mut self) {
        wait_for_idle_threads();
        let start = Instant::now();
        if self.last_batch < LONG_STEP {
            for _ in 0..WARM_UP_BATCHES {
                self.run(self.batch);
            }
        }
        let (mut time, mut steps) = (Duration::ZERO, 0);
        while time < SAMPLE_TIME {
            time += self.run(self.batch);
            steps += self.batch;
        }
        self.samples.push(time.as_secs_f64() * 1e6 / steps as f64 / f64::from(self.contender.parts()));
        self.spent += start.elapsed();
    }
}

/// Waits until the last contender's workers have stopped spinning, or a fifth of a second.
fn wait_for_idle_threads() {
    // Longer than a scheduler tick, which is when a running thread's time is counted.
    const NAP: Duration = Duration::from_millis(5);
    for _ in 0..40 {
        let cpu = ProcessTime::now();
        std::thread::sleep(NAP);
        if cpu.elapsed() < NAP / 4 {
            return;
        }
    }
}

/// The middle value, or the mean of the middle two.
///
/// # Panics
/// If there are no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    f64::midpoint(values[(values.len() - 1) / 2], values[values.len() / 2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_median_ignores_order_and_outliers() {
        assert_eq!(median([900.0, 1.0, 2.0]), 2.0);
        assert_eq!(median([4.0, 900.0, 1.0, 2.0]), 3.0);
    }
}
