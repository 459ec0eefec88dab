//! Tasks that may overlap. They start on the main thread, and are shared out only once that is worth it.
#![allow(unsafe_code, reason = "lends the world to workers")]

use std::cell::{Cell, UnsafeCell};

use std::sync::{Mutex, PoisonError};

use super::executor::{Failed, Node, Work};
use super::task::{Setting, WORTH_MOVING_NS};
use super::trace::Part;
use super::{Entry, Executor, Task, Tracer};
use crate::panic::{Panic, catch};
use crate::storage::Location;
use crate::system::Footprint;
use crate::{Error, World};

pub(crate) struct Batch {
    tasks: Vec<UnsafeCell<Task>>,
    /// For each task, its system.
    pub(super) entries: Vec<usize>,
    pub(super) nodes: Vec<Node>,
    /// For each task, how many before it have `Changed` filters, and last how many in all.
    watchers_before: Vec<u32>,
    /// Of the tasks worth moving, in the last run.
    movable_ns: f32,
}

impl Batch {
    pub(super) fn new(tasks: Vec<Task>, footprints: &[Footprint], entries: &[Entry]) -> Self {
        let bound = |task: &Task| &entries[task.entry].bound;
        let mut nodes: Vec<_> =
            tasks.iter().map(|task| Node { successors: Vec::new(), main_thread: bound(task).main_thread }).collect();
        // An edge is left out where other edges imply it.
        let mut follows: Vec<Vec<bool>> = Vec::new();
        for later in 0..tasks.len() {
            let mut earlier_ones = vec![false; later];
            for earlier in (0..later).rev() {
                if !earlier_ones[earlier] && footprints[earlier].conflicts_with(&footprints[later]) {
                    nodes[earlier].successors.push(later);
                    earlier_ones.iter_mut().zip(&follows[earlier]).for_each(|(mine, theirs)| *mine |= theirs);
                    earlier_ones[earlier] = true;
                }
            }
            follows.push(earlier_ones);
        }
        let mut watchers_before = vec![0];
        for task in &tasks {
            watchers_before.push(watchers_before[watchers_before.len() - 1] + u32::from(bound(task).rebound.is_some()));
        }
        let entries = tasks.iter().map(|task| task.entry).collect();
        Self {
            tasks: tasks.into_iter().map(UnsafeCell::new).collect(),
            entries,
            nodes,
            watchers_before,
            movable_ns: 0.0,
        }
    }

    pub(super) fn into_tasks(self) -> Vec<Task> {
        self.tasks.into_iter().map(UnsafeCell::into_inner).collect()
    }

    pub(super) fn tasks(&mut self) -> impl Iterator<Item = &mut Task> {
        self.tasks.iter_mut().map(UnsafeCell::get_mut)
    }

    /// Runs every task. `serial` keys their random streams.
    ///
    /// # Safety
    /// `entries` are those that the batch was made from, bound to this world, which has their required resources.
    #[inline]
    pub unsafe fn run(
        &mut self,
        entries: &[Entry],
        world: &mut World,
        executor: &Executor,
        tracer: Option<&Tracer>,
        serial: u64,
    ) -> Result<(), Error> {
        // A watcher sees the writes of tasks before it as old next time, and those of tasks after it as new.
        let (first_tick, watchers) = (world.storage.tick, self.watchers_before[self.tasks.len()]);
        let setting = Setting { world, dt: world.dt(), serial };
        let running = Running { batch: self, entries, setting, first_tick, tracer, failure: Mutex::new(None) };
        let movable_ns = running.on_main_thread(executor);
        if let Some(tracer) = tracer {
            tracer.end_batch(&running.batch.nodes);
        }
        let failure = running.failure.into_inner().unwrap_or_else(PoisonError::into_inner);
        self.movable_ns = movable_ns;
        world.storage.tick += watchers;
        world.mail.next_epoch();
        failure.map_or(Ok(()), |(task, at, panic)| Err(entries[self.entries[task]].blame(world, at, &panic)))
    }
}

struct Running<'a> {
    batch: &'a Batch,
    entries: &'a [Entry],
    setting: Setting<'a>,
    first_tick: u32,
    tracer: Option<&'a Tracer>,
    /// The earliest panic, by task and then by entity.
    failure: Mutex<Option<(usize, Location, Panic)>>,
}

// SAFETY: workers reach the world only through planning and kernels. Those read its structure, which nothing
// changes meanwhile, and use the components and resources that their systems declared, which are `Send + Sync`
// or else only given to worker 0. The executor keeps tasks that conflict apart, and each task's plan from its jobs.
unsafe impl Sync for Running<'_> {}

impl Running<'_> {
    /// Runs tasks in order, until there is enough work in sight to share. Returns the new `movable_ns`.
    #[inline]
    fn on_main_thread(&self, executor: &Executor) -> f32 {
        let world = self.setting.world;
        let threshold = if world.workers > 1 { world.tuning.share_above_ns } else { f32::INFINITY };
        let takes_shortcut = self.tracer.is_none() && threshold > WORTH_MOVING_NS;
        let movable = |task: usize| {
            // SAFETY: no worker is planning, since this is only called outside the executor.
            let ns = unsafe { &*self.batch.tasks[task].get() }.cost.run_ns();
            if ns > WORTH_MOVING_NS { ns } else { 0.0 }
        };
        let (culprit, mut task, mut ahead_ns, mut total_ns) = (Cell::default(), 0, self.batch.movable_ns, 0.0);
        // SAFETY: tasks run one at a time and in order, on the world's own thread.
        let alone = catch(|| unsafe {
            while task < self.batch.tasks.len() {
                if takes_shortcut {
                    self.run_tiny_tasks(&mut task, &culprit);
                    if task == self.batch.tasks.len() {
                        break;
                    }
                }
                ahead_ns -= movable(task);
                while let jobs @ 1.. = self.plan_task(task, 0) {
                    let planned = &mut *self.batch.tasks[task].get();
                    if ahead_ns + if jobs > 1 { planned.cost.wave_ns } else { 0.0 } > threshold {
                        return Some(jobs);
                    }
                    if self.tracer.is_none() {
                        planned.fuse();
                        self.run_job(task, 0, 0, &culprit);
                    } else {
                        (0..jobs).for_each(|job| self.run_job(task, job, 0, &culprit));
                    }
                }
                total_ns += movable(task);
                task += 1;
            }
            None
        });
        match alone {
            Ok(None) => {}
            Ok(Some(jobs)) => {
                executor.run(self, world.workers, task, jobs);
                total_ns += (task..self.batch.tasks.len()).map(movable).sum::<f32>();
            }
            Err(panic) => _ = self.fail(task, culprit.get(), panic),
        }
        total_ns
    }

    /// Runs tasks from `next` on for as long as they are tiny.
    ///
    /// # Safety
    /// All before it are finished and no other is running. This is the world's own thread.
    #[inline(always)]
    unsafe fn run_tiny_tasks(&self, next: &mut usize, culprit: &Cell<Location>) {
        let mut run = self.setting.start(&self.entries[0], 0, culprit);
        for (task, watchers) in self.batch.tasks[*next..].iter().zip(&self.batch.watchers_before[*next..]) {
            run.tick = self.first_tick + watchers;
            // SAFETY: by the contract.
            unsafe {
                let task = &mut *task.get();
                if !task.run_if_tiny(&self.entries[task.entry], &mut run) {
                    return;
                }
            }
            *next += 1;
        }
    }

    /// # Safety
    /// The tasks that it waits for are finished, and none of its own jobs is running.
    #[inline(always)]
    unsafe fn plan_task(&self, index: usize, worker: usize) -> usize {
        // SAFETY: by the contract, nothing else uses the task or writes what it reads.
        let task = unsafe { &mut *self.batch.tasks[index].get() };
        task.tick = self.first_tick + self.batch.watchers_before[index];
        let (entry, started) = (task.entry, self.tracer.map(Tracer::start));
        // SAFETY: as above.
        let jobs = unsafe { task.plan(&self.entries[entry], self.setting.world) };
        if let Some(started) = started {
            started.finish(Part::Plan(index), self.entries[entry].system.name, task.phase.name(), worker);
        }
        jobs
    }

    /// # Safety
    /// As for [`Task::run`].
    #[inline(always)]
    unsafe fn run_job(&self, index: usize, job: usize, worker: usize, culprit: &Cell<Location>) {
        // SAFETY: a task is not planned while its jobs run.
        let task = unsafe { &*self.batch.tasks[index].get() };
        let (entry, started) = (&self.entries[task.entry], self.tracer.map(Tracer::start));
        // SAFETY: by the contract.
        unsafe { task.run(entry, self.setting, job, worker, culprit) };
        if let Some(started) = started {
            started.finish(Part::Job(index), entry.system.name, task.phase.name(), worker);
        }
    }

    #[cold]
    fn fail(&self, task: usize, at: Location, panic: Panic) -> Failed {
        let mut failure = self.failure.lock().unwrap_or_else(PoisonError::into_inner);
        let is_earliest = failure.as_ref().is_none_or(|first| (task, at) < (first.0, first.1));
        if is_earliest {
            *failure = Some((task, at, panic));
        }
        Failed
    }
}

impl Work for Running<'_> {
    fn nodes(&self) -> &[Node] {
        &self.batch.nodes
    }

    fn share(&self, each_worker: &(dyn Fn(usize) + Sync)) {
        self.setting.world.pool.share_among(self.setting.world.workers, each_worker);
    }

    fn plan(&self, task: usize, worker: usize) -> Result<usize, Failed> {
        // SAFETY: the executor's guarantees are this contract.
        let plan = || unsafe { self.plan_task(task, worker) };
        catch(plan).map_err(|panic| self.fail(task, Location::default(), panic))
    }

    fn run(&self, task: usize, job: usize, worker: usize) -> Result<(), Failed> {
        let culprit = Cell::default();
        // SAFETY: the executor's guarantees, and the pool's that worker 0 is the caller, are this contract.
        let run = || unsafe { self.run_job(task, job, worker, &culprit) };
        catch(run).map_err(|panic| self.fail(task, culprit.get(), panic))
    }
}
