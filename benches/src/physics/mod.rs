//! The `physics` row: boxes that fall into piles, in Leveret and in bare PhysX.

mod bare;
mod ours;
mod piles;

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use leveret_core::math::Vec3;

use self::bare::{Bare, Idle};
use self::ours::Ours;
pub use self::piles::Piles;
use self::piles::STEPS;
use crate::contender::{Contender, Entry, Side};

pub fn ours(piles: Piles, threads: usize) -> Entry {
    entry(Side::Ours, "", piles, move || Ours::new(piles, threads))
}

/// With no workers, PhysX runs its tasks on the calling thread.
pub fn floor(piles: Piles) -> Entry {
    entry(Side::Floor, "", piles, move || Bare::new(piles, 0, Idle::Sleep))
}

/// The calling thread only waits for the default dispatcher, so it is fair to leave it uncounted.
pub fn baselines(piles: Piles, threads: usize) -> Vec<Entry> {
    let modes = [
        ("physx-sys, a worker a thread", threads, Idle::Sleep),
        ("physx-sys, a worker a thread, spinning", threads, Idle::Spin),
        ("physx-sys, one worker fewer", threads - 1, Idle::Sleep),
    ];
    modes
        .map(|(mode, workers, idle)| entry(Side::Baseline, mode, piles, move || Bare::new(piles, workers, idle)))
        .into()
}

fn entry<S: Simulation>(side: Side, mode: &'static str, piles: Piles, new: impl Fn() -> S + 'static) -> Entry {
    Entry::new(side, mode, move || Box::new(Falls { piles, new, summary: Vec::new() }))
}

/// A built scene of [`Piles`].
trait Simulation {
    /// Simulates one fixed step, and writes the poses back.
    fn frame(&mut self);

    /// Where the boxes are, in the order of [`Piles::poses`].
    fn positions(&mut self) -> Vec<Vec3>;
}

/// Every [`Simulation`] holds this while it lives. Scenes share PhysX's table of materials, and
/// the bare one cannot take the lock with which `leveret-physics` guards it.
fn sole_use_of_physx() -> MutexGuard<'static, ()> {
    static PHYSX: Mutex<()> = Mutex::new(());
    PHYSX.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Each step is a whole fall in a new scene, since the cost of a frame changes as the boxes land.
struct Falls<New> {
    piles: Piles,
    new: New,
    summary: Vec<f32>,
}

impl<S: Simulation, New: Fn() -> S> Contender for Falls<New> {
    fn step(&mut self) {
        self.time(1);
    }

    /// Building is not timed. The scene goes at once, so its workers cannot spin in another's turn.
    fn time(&mut self, steps: u64) -> Duration {
        let mut total = Duration::ZERO;
        for _ in 0..steps {
            let mut simulation = (self.new)();
            let start = Instant::now();
            (0..STEPS).for_each(|_| simulation.frame());
            total += start.elapsed();
            self.summary = self.piles.summarise(&simulation.positions());
        }
        total
    }

    fn parts(&self) -> u32 {
        STEPS
    }

    fn catch_up(&mut self, steps: u64) {
        if steps > 0 && self.summary.is_empty() {
            self.step();
        }
    }

    fn result(&mut self) -> Vec<f32> {
        self.summary.clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::compare_within;

    const PILES: Piles = Piles(200);

    fn after(frames: u32) -> Vec<Vec3> {
        let mut bare = Bare::new(PILES, 0, Idle::Sleep);
        (0..frames).for_each(|_| bare.frame());
        bare.positions()
    }

    #[test]
    fn the_boxes_land_on_each_other_and_above_the_ground() {
        let heights: Vec<_> = after(STEPS).iter().map(|position| position.y).collect();
        assert!(heights.iter().all(|&height| height > 0.4));
        assert!(heights.iter().filter(|&&height| (1.0..8.0).contains(&height)).count() > PILES.0 / 5);
    }

    #[test]
    fn a_missing_frame_or_a_sunken_box_is_noticed() {
        let mut positions = after(STEPS);
        let expected = PILES.summarise(&positions);
        let agrees = |found: &[Vec3]| compare_within(&PILES.summarise(found), &expected, &PILES.tolerances()).is_ok();
        assert!(agrees(&positions));
        assert!(!agrees(&after(STEPS - 1)));
        positions[1].y = -0.1;
        assert!(!agrees(&positions));
    }
}
