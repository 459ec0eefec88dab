//! Shares a graph of tasks among workers. All of the scheduler's synchronisation is here, and loom checks it.
//!
//! It guarantees that a task is planned only after those it waits for have finished, that planning a task never
//! overlaps its own jobs, that each job runs once, that each of these happens before the next in memory order,
//! and that no two threads are the same worker at once.
//!
//! Only worker 0, the *leader*, ever sleeps here. A helper with nothing to do goes back to the pool and is invited
//! again when there is. It must: rayon may have started it on top of part of a handler that the rest are waiting for.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::PoisonError;
#[cfg(not(loom))]
use std::sync::{Condvar, Mutex, MutexGuard, atomic::AtomicU32, atomic::Ordering::Relaxed};

#[cfg(loom)]
use loom::sync::{Condvar, Mutex, MutexGuard, atomic::AtomicU32, atomic::Ordering::Relaxed};

/// One task's place in the graph. Tasks wait only for earlier ones.
#[derive(Clone, Default)]
pub(crate) struct Node {
    pub successors: Vec<usize>,
    /// Only the leader may take it.
    pub main_thread: bool,
}

/// A task failed, so nothing more is started.
pub(crate) struct Failed;

/// The tasks, and the threads to run them on. No method may unwind.
pub(crate) trait Work: Sync {
    fn nodes(&self) -> &[Node];
    /// Readies the task's next wave and says how many jobs it has, or 0 if the task is finished.
    fn plan(&self, task: usize, worker: usize) -> Result<usize, Failed>;
    fn run(&self, task: usize, job: usize, worker: usize) -> Result<(), Failed>;
    /// As [`Pool::share`](crate::Pool::share).
    fn share(&self, each_worker: &(dyn Fn(usize) + Sync));
}

#[derive(Clone, Default)]
struct Progress {
    blockers: usize,
    unclaimed: Range<usize>,
    unfinished: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Helper {
    Away,
    Invited,
    Working,
}

#[derive(Default)]
struct State {
    tasks: Vec<Progress>,
    /// Tasks to be planned, then tasks with unclaimed jobs.
    ready: VecDeque<usize>,
    ready_for_leader: VecDeque<usize>,
    /// Zero once all are finished, or one failed.
    remaining: usize,
    /// Workers from 1 on.
    helpers: Vec<Helper>,
    helpers_away: usize,
    leader_sleeps: bool,
}

#[derive(Default)]
pub(crate) struct Executor {
    state: Mutex<State>,
    wake_leader: Condvar,
    /// Moves on, under the lock, when there is news. Idle workers watch it for a while.
    news: AtomicU32,
}

type Locked<'a> = MutexGuard<'a, State>;

impl Executor {
    /// Sleeping and waking take tens of microseconds, which is longer than most gaps between jobs.
    const SPINS: usize = if cfg!(loom) { 0 } else { 2048 };

    /// Each invitation made while other helpers are still at work is a few frames on the leader's stack.
    const MOST_INVITATIONS: usize = 32;

    /// Runs the tasks from `first` on, the first of which has a wave of `jobs` planned, until all are finished
    /// or one fails. The caller is the leader.
    pub fn run(&self, work: &impl Work, workers: usize, first: usize, jobs: usize) {
        let (mut state, nodes) = (self.lock(), work.nodes());
        state.tasks.clear();
        state.tasks.resize(nodes.len(), Progress::default());
        state.helpers.clear();
        state.helpers.resize(workers - 1, Helper::Away);
        state.helpers_away = workers - 1;
        for for_leader in [false, true] {
            state.queue(for_leader).clear();
            state.queue(for_leader).reserve(nodes.len());
        }
        for &successor in nodes[first..].iter().flat_map(|node| &node.successors) {
            state.tasks[successor].blockers += 1;
        }
        state.tasks[first] = Progress { blockers: 0, unclaimed: 0..jobs, unfinished: jobs };
        state.remaining = nodes.len() - first;
        for task in (first + 1..nodes.len()).chain([first]) {
            if state.tasks[task].blockers == 0 {
                state.queue(nodes[task].main_thread).push_back(task);
            }
        }
        drop(state);
        self.lead(work, 0);
    }

    /// Returns when all is over or, from inside an invitation, when no helper is left to wait for.
    fn lead(&self, work: &impl Work, invitations: usize) {
        let mut state = self.lock();
        while state.remaining > 0 {
            if state.helpers_away > 0 && state.has_work_to_spare() {
                if invitations > 0 && state.helpers_away == state.helpers.len() {
                    return;
                }
                if invitations < Self::MOST_INVITATIONS {
                    state
                        .helpers
                        .iter_mut()
                        .filter(|helper| **helper == Helper::Away)
                        .for_each(|helper| *helper = Helper::Invited);
                    state.helpers_away = 0;
                    drop(state);
                    work.share(&|worker| {
                        if worker == 0 { self.lead(work, invitations + 1) } else { self.help(work, worker) }
                    });
                    state = self.lock();
                    continue;
                }
            }
            state = match self.take_turn(state, work, 0) {
                Ok(state) => state,
                Err(mut state) => {
                    state.leader_sleeps = true;
                    state = self.wake_leader.wait(state).unwrap_or_else(PoisonError::into_inner);
                    state.leader_sleeps = false;
                    state
                }
            };
        }
    }

    fn help(&self, work: &impl Work, worker: usize) {
        let mut state = self.lock();
        if state.helpers[worker - 1] != Helper::Invited {
            return;
        }
        state.helpers[worker - 1] = Helper::Working;
        while state.remaining > 0 {
            match self.take_turn(state, work, worker) {
                Ok(next) => state = next,
                Err(mut state) => {
                    state.helpers[worker - 1] = Helper::Away;
                    state.helpers_away += 1;
                    return;
                }
            }
        }
    }

    /// Does one piece of work, or waits a little for news. An error means that there was neither.
    fn take_turn<'a>(
        &'a self,
        mut state: Locked<'a>,
        work: &impl Work,
        worker: usize,
    ) -> Result<Locked<'a>, Locked<'a>> {
        let Some((task, job)) = state.claim(worker) else { return self.spin(state) };
        // Announcing only what is left over keeps a chain of small tasks on one thread.
        if !state.ready.is_empty() {
            self.announce(&state);
        }
        drop(state);
        let state = self.advance(work, task, job, worker).unwrap_or_else(|Failed| {
            let mut state = self.lock();
            state.remaining = 0;
            state
        });
        if state.remaining == 0 || (worker != 0 && !state.ready_for_leader.is_empty()) {
            self.announce(&state);
        }
        Ok(state)
    }

    /// Runs a claimed job, and takes the task as far as one worker can.
    fn advance(&self, work: &impl Work, task: usize, job: Option<usize>, worker: usize) -> Result<Locked<'_>, Failed> {
        if let Some(job) = job {
            work.run(task, job, worker)?;
            let mut state = self.lock();
            state.tasks[task].unfinished -= 1;
            if state.tasks[task].unfinished > 0 {
                return Ok(state);
            }
        }
        let mut jobs = work.plan(task, worker)?;
        while jobs == 1 {
            work.run(task, 0, worker)?;
            jobs = work.plan(task, worker)?;
        }
        let (mut state, nodes) = (self.lock(), work.nodes());
        if jobs > 0 {
            state.tasks[task] = Progress { blockers: 0, unclaimed: 0..jobs, unfinished: jobs };
            state.queue(nodes[task].main_thread).push_back(task);
            return Ok(state);
        }
        state.remaining = state.remaining.saturating_sub(1);
        for &successor in nodes[task].successors.iter().rev() {
            state.tasks[successor].blockers -= 1;
            if state.tasks[successor].blockers == 0 {
                state.queue(nodes[successor].main_thread).push_front(successor);
            }
        }
        Ok(state)
    }

    fn announce(&self, state: &Locked<'_>) {
        self.news.fetch_add(1, Relaxed);
        if state.leader_sleeps {
            self.wake_leader.notify_one();
        }
    }

    fn spin<'a>(&'a self, state: Locked<'a>) -> Result<Locked<'a>, Locked<'a>> {
        let seen = self.news.load(Relaxed);
        drop(state);
        for spin in (1..=Self::SPINS).take_while(|_| self.news.load(Relaxed) == seen) {
            // With more threads than cores, the worker that has the job may need this one's core.
            if spin % 64 == 0 { std::thread::yield_now() } else { std::hint::spin_loop() }
        }
        let state = self.lock();
        if self.news.load(Relaxed) == seen { Err(state) } else { Ok(state) }
    }

    fn lock(&self) -> Locked<'_> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl State {
    fn queue(&mut self, for_leader: bool) -> &mut VecDeque<usize> {
        if for_leader { &mut self.ready_for_leader } else { &mut self.ready }
    }

    /// Whether a helper would find something once the leader has taken its pick.
    fn has_work_to_spare(&self) -> bool {
        let more_than_one =
            |&task: &usize| self.ready.len() + self.ready_for_leader.len() > 1 || self.tasks[task].unclaimed.len() > 1;
        self.ready.front().is_some_and(more_than_one)
    }

    /// A task, with one of its jobs unless it is yet to be planned.
    fn claim(&mut self, worker: usize) -> Option<(usize, Option<usize>)> {
        let for_leader = worker == 0 && !self.ready_for_leader.is_empty();
        let task = *self.queue(for_leader).front()?;
        let unclaimed = &mut self.tasks[task].unclaimed;
        // Working from opposite ends, workers tend to get the rows that they already have in cache.
        let job = if worker.is_multiple_of(2) { unclaimed.next() } else { unclaimed.next_back() };
        if unclaimed.start == unclaimed.end {
            self.queue(for_leader).pop_front();
        }
        Some((task, job))
    }
}

#[cfg(all(test, loom))]
#[path = "executor_loom.rs"]
mod loom_tests;
