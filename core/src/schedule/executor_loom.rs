//! Loom runs the executor itself through its interleavings. The work is cells that loom watches, so any
//! missing order between plans, jobs and tasks is reported as a race, and any lost wake-up as a deadlock.
#![allow(unsafe_code, reason = "loom's cells hand out raw pointers")]

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use loom::cell::UnsafeCell;

use loom::thread;

use super::{Executor, Failed, Node, Work};

struct Counter(UnsafeCell<usize>);

// SAFETY: loom fails the test on any unordered access.
unsafe impl Sync for Counter {}

impl Counter {
    fn new(value: usize) -> Self {
        Self(UnsafeCell::new(value))
    }

    fn get(&self) -> usize {
        // SAFETY: as above.
        self.0.with(|value| unsafe { *value })
    }

    fn bump(&self) -> usize {
        // SAFETY: as above.
        self.0.with_mut(|value| unsafe { value.replace(*value + 1) })
    }
}

struct Task {
    /// For each wave, how often each job ran.
    waves: Vec<Vec<Counter>>,
    plans: Counter,
}

struct Graph {
    nodes: Vec<Node>,
    tasks: Vec<Task>,
    failing: Option<(usize, usize)>,
    /// Stands for each worker's outbox.
    turns: Vec<Counter>,
    /// Loom allows few threads. Past them, helpers run on the leader's thread afterwards, as they may in a busy pool.
    spare_threads: AtomicUsize,
}

impl Task {
    fn is_finished(&self) -> bool {
        self.plans.get() == self.waves.len() + 1 && self.waves.iter().flatten().all(|runs| runs.get() == 1)
    }
}

impl Work for Graph {
    fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    fn share(&self, each_worker: &(dyn Fn(usize) + Sync)) {
        // SAFETY: every thread that is given it is joined below.
        let each_worker: &'static (dyn Fn(usize) + Sync) = unsafe { std::mem::transmute(each_worker) };
        let take_thread = || self.spare_threads.fetch_update(Relaxed, Relaxed, |spare| spare.checked_sub(1)).is_ok();
        let start = |worker| (worker, take_thread().then(|| thread::spawn(move || each_worker(worker))));
        let helpers: Vec<_> = (1..self.turns.len()).map(start).collect();
        each_worker(0);
        for (worker, thread) in helpers {
            thread.map_or_else(|| each_worker(worker), |thread| thread.join().unwrap());
        }
    }

    fn plan(&self, task: usize, worker: usize) -> Result<usize, Failed> {
        assert!(worker == 0 || !self.nodes[task].main_thread);
        for (node, earlier) in self.nodes.iter().zip(&self.tasks) {
            assert!(!node.successors.contains(&task) || earlier.is_finished());
        }
        let Task { waves, plans } = &self.tasks[task];
        let wave = plans.bump();
        assert!(waves[..wave].iter().flatten().all(|runs| runs.get() == 1));
        Ok(waves.get(wave).map_or(0, Vec::len))
    }

    fn run(&self, task: usize, job: usize, worker: usize) -> Result<(), Failed> {
        assert!(worker == 0 || !self.nodes[task].main_thread);
        self.turns[worker].bump();
        if self.failing == Some((task, job)) {
            return Err(Failed);
        }
        let Task { waves, plans } = &self.tasks[task];
        assert_eq!(waves[plans.get() - 1][job].bump(), 0);
        Ok(())
    }
}

/// Each task is its waves' job counts, its successors, and whether it is bound to the main thread.
type Shape = &'static [(&'static [usize], &'static [usize], bool)];

fn check(workers: usize, shape: Shape, failing: Option<(usize, usize)>) {
    let mut model = loom::model::Builder::new();
    model.preemption_bound = Some(if workers == 2 { 4 } else { 2 });
    model.check(move || {
        let nodes = shape.iter().map(|&(_, next, main_thread)| Node { successors: next.to_vec(), main_thread });
        let tasks = shape.iter().enumerate().map(|(task, (waves, ..))| Task {
            waves: waves.iter().map(|&jobs| (0..jobs).map(|_| Counter::new(0)).collect()).collect(),
            plans: Counter::new(usize::from(task == 0)),
        });
        let (turns, spare_threads) = ((0..workers).map(|_| Counter::new(0)).collect(), AtomicUsize::new(workers));
        let graph = Graph { nodes: nodes.collect(), tasks: tasks.collect(), failing, turns, spare_threads };
        Executor::default().run(&graph, workers, 0, shape[0].0[0]);
        match failing {
            None => assert!(graph.tasks.iter().all(Task::is_finished)),
            Some((task, _)) => assert!(shape[task].1.iter().all(|&next| graph.tasks[next].plans.get() == 0)),
        }
    });
}

const DIAMOND: Shape = &[(&[1], &[1, 2], false), (&[2], &[3], false), (&[], &[3], false), (&[1], &[], false)];
const WAVES: Shape = &[(&[2, 1, 2], &[1], false), (&[1], &[], false)];
const MAIN_THREAD: Shape = &[(&[2], &[1], false), (&[1], &[2], true), (&[2], &[], false)];

#[test]
fn tasks_wait_for_those_before_them() {
    check(2, DIAMOND, None);
    check(3, DIAMOND, None);
}

#[test]
fn waves_follow_one_another() {
    check(2, WAVES, None);
    check(3, WAVES, None);
}

#[test]
fn a_helper_wakes_the_main_thread_for_a_bound_task() {
    check(2, MAIN_THREAD, None);
    check(3, MAIN_THREAD, None);
}

#[test]
fn a_failure_releases_every_worker_and_starts_nothing_that_waited() {
    check(2, DIAMOND, Some((1, 1)));
    check(3, MAIN_THREAD, Some((0, 0)));
}
