//! One handler's run in one phase: choosing its entities, cutting them into jobs, and learning what they cost.
#![allow(unsafe_code, reason = "calls kernels")]

use std::cell::Cell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use super::Entry;
use super::rows::{self, Rows};
use super::walk::{Lineup, Walk};
use crate::World;
use crate::mail::Author;
use crate::storage::{Location, Tick};
use crate::system::{FieldIds, Kernels, Occasion, Phase, Run};

enum Entities {
    Flat(Rows),
    Hierarchical(Box<Walk>),
    SerialHierarchical(Lineup),
}

pub(crate) struct Task {
    pub entry: usize,
    pub phase: Phase,
    /// The tick of its last run.
    pub since: Tick,
    /// The tick of this run.
    pub tick: Tick,
    /// Copies of its system's, so that a tiny task's run touches little memory.
    pub author: Author,
    stream: u64,
    ids: Box<[FieldIds]>,
    kernels: Kernels,
    entities: Entities,
    /// How many jobs the current wave has.
    jobs: usize,
    /// It is flat, with no filter or condition.
    plain: bool,
    pub cost: Cost,
}

/// What every task in a batch shares.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    pub world: &'a World,
    pub dt: f32,
    pub serial: u64,
}

impl<'a> Setting<'a> {
    /// A run that is yet to be given its ticks, and aimed at a task.
    #[inline(always)]
    pub fn start(self, entry: &'a Entry, worker: usize, culprit: &'a Cell<Location>) -> Run<'a> {
        let Self { world, dt, serial } = self;
        let occasion = Occasion { time: &world.time, dt, stream: 0, serial };
        Run {
            world,
            system: &entry.bound,
            ids: &entry.bound.ids,
            outbox: world.mail.outbox(worker),
            occasion,
            tick: 0,
            since: 0,
            culprit,
        }
    }
}

/// Enough to keep any machine's cores busy to the end of a wave.
const MOST_JOBS: usize = 1024;

/// Handing a task to another thread costs about as much as this.
pub(super) const WORTH_MOVING_NS: f32 = 1_000.0;

/// A running estimate of a task's time.
pub(crate) struct Cost {
    ns_per_entity: f32,
    /// The most entities at which it is not worth moving.
    tiny_entities: u32,
    /// Runs until the next that is timed. Reading the clock would be much of a small task's time.
    untimed_runs: u32,
    timed: bool,
    measured_ever: bool,
    spent_ns: AtomicU64,
    /// In this run so far, or the last.
    entities: usize,
    /// The current wave's estimate.
    pub wave_ns: f32,
}

impl Cost {
    /// The estimate of the whole run so far, or of the last.
    #[inline]
    pub fn run_ns(&self) -> f32 {
        self.entities as f32 * self.ns_per_entity
    }

    #[inline]
    fn begin(&mut self) {
        self.timed = self.untimed_runs == 0 || self.run_ns() > 5_000.0;
        self.untimed_runs = self.untimed_runs.saturating_sub(1);
        self.entities = 0;
    }

    #[inline]
    fn end(&mut self) {
        if self.timed && self.entities > 0 {
            let (old, new) =
                (self.ns_per_entity, std::mem::take(self.spent_ns.get_mut()).max(1) as f32 / self.entities as f32);
            // One slow run may only mean that the thread was interrupted, so believe it by degrees.
            self.ns_per_entity =
                if std::mem::replace(&mut self.measured_ever, true) { new.min(old * 2.0) } else { new };
            self.tiny_entities = (WORTH_MOVING_NS / self.ns_per_entity) as u32;
            self.untimed_runs = if (old / 2.0..old * 2.0).contains(&new) { 255 } else { 0 };
        }
    }
}

impl Task {
    pub fn new(entry: usize, phase: Phase, kernels: Kernels, of: &Entry) -> Self {
        let system = &of.bound;
        let entities = match (system.hierarchical, system.serial) {
            (false, _) => Entities::Flat(Rows::default()),
            (true, false) => Entities::Hierarchical(Box::default()),
            (true, true) => Entities::SerialHierarchical(Lineup::default()),
        };
        let cost = Cost {
            ns_per_entity: 20.0,
            tiny_entities: 0,
            untimed_runs: 0,
            timed: false,
            measured_ever: false,
            spent_ns: AtomicU64::new(0),
            entities: 0,
            wave_ns: 0.0,
        };
        let plain = !system.hierarchical && system.rebound.is_none() && of.system.conditions.is_empty();
        Self {
            entry,
            phase,
            since: 0,
            tick: 0,
            author: of.author,
            stream: of.stream.wrapping_add(phase as u64),
            ids: system.ids.as_slice().into(),
            kernels,
            entities,
            jobs: 0,
            plain,
            cost,
        }
    }

    pub fn key_stream(&mut self, of_system: u64) {
        self.stream = of_system.wrapping_add(self.phase as u64);
    }

    /// Forgets a run that did not finish. Its writes may have gone unmarked, so everything counts as changed.
    pub fn abandon(&mut self) {
        (self.jobs, self.since) = (0, 0);
        *self.cost.spent_ns.get_mut() = 0;
    }

    /// Readies the next wave and returns its number of jobs, or 0 when the run is over. The next call starts another.
    ///
    /// # Safety
    /// `entry` is this task's, and nothing writes what it reads, its own jobs included.
    #[inline(always)]
    pub(super) unsafe fn plan(&mut self, entry: &Entry, world: &World) -> usize {
        let (system, first, since) = (&entry.bound, self.jobs == 0, self.since);
        if first {
            self.cost.begin();
            let idle = system.rebound.is_some() && !rows::anything_changed(world, system, since);
            if idle || !entry.may_run(world) {
                return 0;
            }
        }
        // SAFETY: the same contract.
        let (entities, parts) = unsafe {
            match &mut self.entities {
                Entities::Hierarchical(walk) => {
                    if first {
                        walk.begin(world, system, since);
                    }
                    (walk.next_wave(world, system, since), walk.wave.len())
                }
                _ if !first => (0, 0),
                Entities::Flat(rows) => {
                    if system.rebound.is_some() {
                        rows.changed(world, system, since)
                    } else {
                        rows.all(world, system)
                    }
                    (rows.count as usize, if system.serial { 1 } else { rows.count as usize })
                }
                Entities::SerialHierarchical(lineup) => {
                    lineup.rebuild(world, system);
                    (lineup.entities.len(), 1)
                }
            }
        };
        if entities == 0 {
            (self.jobs, self.since) = (0, self.tick);
            self.cost.end();
            return 0;
        }
        self.cost.entities += entities;
        self.cost.wave_ns = entities as f32 * self.cost.ns_per_entity;
        // Groups differ in how many of their members match, so their jobs are uneven and must be smaller.
        let uneven = matches!(self.entities, Entities::Hierarchical(_));
        let (ns, job_ns) = (self.cost.wave_ns, world.tuning.job_ns * if uneven { 0.4 } else { 1.0 });
        self.jobs = if ns < job_ns * 2.0 { 1 } else { ((ns / job_ns) as usize).clamp(1, parts.min(MOST_JOBS)) };
        self.jobs
    }

    /// Does a whole run with none of the planning, if it is plain and known to be too small to move.
    /// Most of a game's systems are, and planning would take longer than they do.
    ///
    /// # Safety
    /// As for [`Self::plan`], and for [`Self::run`] as the worker that `run` was started for.
    #[inline(always)]
    pub(super) unsafe fn run_if_tiny<'a>(&'a mut self, entry: &'a Entry, run: &mut Run<'a>) -> bool {
        let (true, 1.., Entities::Flat(rows)) = (self.plain, self.cost.untimed_runs, &mut self.entities) else {
            return false;
        };
        rows.all(run.world, &entry.bound);
        if rows.count > self.cost.tiny_entities {
            return false;
        }
        self.cost.untimed_runs -= 1;
        let Entities::Flat(rows) = &self.entities else { return false };
        // SAFETY: the contract.
        unsafe {
            self.aim(run, entry);
            (self.kernels.spans)(run, &rows.spans);
        }
        true
    }

    /// # Safety
    /// No other thread is using the run's outbox.
    #[inline(always)]
    unsafe fn aim<'a>(&'a self, run: &mut Run<'a>, entry: &'a Entry) {
        (run.system, run.ids, run.occasion.stream) = (&entry.bound, &self.ids, self.stream);
        // SAFETY: the contract.
        unsafe { (*run.outbox).begin(run.world.mail.epoch, self.author) };
    }

    /// Makes the planned wave one job.
    #[inline(always)]
    pub(super) fn fuse(&mut self) {
        self.jobs = 1;
    }

    /// # Safety
    /// `entry` is this task's, bound to this world, with its resources there. Each job of the planned wave is run
    /// once at most, while no task that conflicts runs. No other thread is this `worker`, and worker 0 is the
    /// world's own thread if the system is bound to it.
    #[inline(always)]
    pub(super) unsafe fn run(
        &self,
        entry: &Entry,
        setting: Setting<'_>,
        job: usize,
        worker: usize,
        culprit: &Cell<Location>,
    ) {
        let (world, started) = (setting.world, self.cost.timed.then(Instant::now));
        let share = |total: usize| total * job / self.jobs..total * (job + 1) / self.jobs;
        let list = || self.kernels.list.expect("a hierarchical system has a list kernel");
        // SAFETY: jobs get different entities. In a hierarchical wave their ancestors are in earlier waves, or
        // earlier in the same group. A serial system has one job. The contract covers the rest.
        unsafe {
            let mut run = Run { tick: self.tick, since: self.since, ..setting.start(entry, worker, culprit) };
            self.aim(&mut run, entry);
            match &self.entities {
                Entities::Flat(rows) if self.jobs == 1 => (self.kernels.spans)(&run, &rows.spans),
                Entities::Flat(rows) => {
                    let mine = share(rows.count as usize);
                    rows.slice(mine.start as u32..mine.end as u32).for_each(|span| (self.kernels.spans)(&run, &[span]));
                }
                Entities::Hierarchical(walk) => {
                    for &group in &walk.wave[share(walk.wave.len())] {
                        walk.visit(world, group, |members| list()(&run, members));
                    }
                }
                Entities::SerialHierarchical(lineup) => list()(&run, &lineup.entities),
            }
        }
        if let Some(started) = started {
            self.cost.spent_ns.fetch_add(started.elapsed().as_nanos() as u64, Relaxed);
        }
    }
}
