//! Runs PhysX's tasks on the game's own threads.
//!
//! `physx-sys` cannot subclass `PxCpuDispatcher`, so [`Dispatcher`] is laid out as C++ would lay
//! out a subclass: a pointer to a table of its virtual functions comes first.
//!
//! Starting a step queues its first task, and every other task is queued by one that is running.
//! So the step is over exactly when no task is queued or running.

use std::collections::VecDeque;
use std::ffi::CStr;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Condvar, Mutex, PoisonError};

use physx_sys as px;

use super::{lock, take_messages};

/// Most gaps between tasks last microseconds, which is less than it takes to wake a thread.
const YIELDS_BEFORE_SLEEP: u32 = 1000;

/// How many of the newest tasks a thread looks through for one of its own.
const LOOK_BACK: usize = 32;

/// Tells apart the threads that are alive.
fn this_thread() -> usize {
    thread_local!(static MARK: u8 = const { 0 });
    MARK.with(|mark| std::ptr::from_ref(mark).addr())
}

#[repr(C)]
struct VirtualTable {
    submit_task: extern "C" fn(&Dispatcher, Task),
    worker_count: extern "C" fn(&Dispatcher) -> u32,
    /// PhysX does not own its dispatcher, and never calls these.
    destructors: [extern "C" fn(&Dispatcher); 2],
}

static VIRTUAL_TABLE: VirtualTable = VirtualTable {
    submit_task: Dispatcher::submit_task,
    worker_count: Dispatcher::worker_count,
    destructors: [Dispatcher::destroy; 2],
};

#[repr(transparent)]
struct Task(*mut px::PxBaseTask);

// SAFETY: PhysX submits a task so that any one thread may run it.
unsafe impl Send for Task {}

impl Task {
    fn run(self) {
        // SAFETY: a submitted task is valid until it is released, and this uses it up.
        unsafe {
            px::PxBaseTask_run_mut(self.0);
            px::PxBaseTask_release_mut(self.0);
        }
    }

    /// PhysX 5.1.3 lets the task that reports new contacts overlap those that report lost ones, though they share
    /// its lists without a lock. A thread that is held up in it corrupts them.
    fn must_run_at_once(&self) -> bool {
        // SAFETY: the task is valid, and its name is null or a terminated string that lives as long.
        unsafe {
            let name = px::PxBaseTask_getName(self.0);
            !name.is_null() && CStr::from_ptr(name) == c"InteractionNewTouchTask"
        }
    }
}

#[derive(Default)]
struct Queue {
    /// Each with the thread that submitted it.
    tasks: VecDeque<(Task, usize)>,
    running: usize,
    sleepers: usize,
}

impl Queue {
    /// This thread's newest, whose data it still has in its cache, or else the oldest.
    fn pop(&mut self) -> Option<Task> {
        let (me, mut newest) = (this_thread(), (0..self.tasks.len()).rev().take(LOOK_BACK));
        let index = newest.find(|&index| self.tasks[index].1 == me).unwrap_or(0);
        self.tasks.remove(index).map(|(task, _)| task)
    }

    fn must_wait(&self) -> bool {
        self.tasks.is_empty() && self.running > 0
    }
}

#[repr(C)]
pub(super) struct Dispatcher {
    virtual_table: &'static VirtualTable,
    threads: u32,
    queue: Mutex<Queue>,
    /// A copy of [`Queue::must_wait`] to spin on without the lock. Only a hint.
    must_wait: AtomicBool,
    wake: Condvar,
    messages: Mutex<Vec<String>>,
}

impl Dispatcher {
    pub(super) fn new(threads: usize) -> Self {
        Self {
            virtual_table: &VIRTUAL_TABLE,
            threads: u32::try_from(threads).unwrap_or(u32::MAX),
            queue: Mutex::default(),
            must_wait: AtomicBool::new(false),
            wake: Condvar::new(),
            messages: Mutex::default(),
        }
    }

    pub(super) fn as_px(&self) -> *mut px::PxCpuDispatcher {
        std::ptr::from_ref(self).cast_mut().cast()
    }

    /// Runs tasks until the step is over. One caller is enough; any number may join, at any time.
    pub(super) fn work(&self) {
        let mut finished_one = false;
        while let Some(task) = self.next_task(finished_one) {
            task.run();
            finished_one = true;
        }
        lock(&self.messages).append(&mut take_messages());
    }

    /// What PhysX complained of on the threads that worked.
    pub(super) fn take_messages(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.messages))
    }

    fn next_task(&self, finished_one: bool) -> Option<Task> {
        let mut queue = lock(&self.queue);
        queue.running -= usize::from(finished_one);
        if queue.must_wait() {
            drop(queue);
            self.spin_briefly();
            queue = lock(&self.queue);
            queue.sleepers += 1;
            queue = (self.wake.wait_while(queue, |queue| queue.must_wait())).unwrap_or_else(PoisonError::into_inner);
            queue.sleepers -= 1;
        }
        let task = queue.pop();
        match task {
            Some(_) => queue.running += 1,
            None if queue.sleepers > 0 => self.wake.notify_all(),
            None => {}
        }
        self.must_wait.store(queue.must_wait(), Ordering::Relaxed);
        task
    }

    fn spin_briefly(&self) {
        for _ in 0..YIELDS_BEFORE_SLEEP {
            if !self.must_wait.load(Ordering::Relaxed) {
                return;
            }
            std::thread::yield_now();
        }
    }

    extern "C" fn submit_task(&self, task: Task) {
        if task.must_run_at_once() {
            #[cfg(test)]
            tests::RUN_AT_ONCE.fetch_add(1, Ordering::Relaxed);
            return task.run();
        }
        let mut queue = lock(&self.queue);
        queue.tasks.push_back((task, this_thread()));
        self.must_wait.store(false, Ordering::Relaxed);
        let someone_sleeps = queue.sleepers > 0;
        drop(queue);
        if someone_sleeps {
            self.wake.notify_one();
        }
    }

    extern "C" fn worker_count(&self) -> u32 {
        self.threads
    }

    extern "C" fn destroy(&self) {}
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU32;

    use leveret_core::prelude::*;

    use super::*;
    use crate::prelude::*;

    pub(super) static RUN_AT_ONCE: AtomicU32 = AtomicU32::new(0);

    #[test]
    fn the_task_that_reports_new_contacts_is_recognised() {
        let mut game = Game::new();
        game.add_module(Physics).world_mut().spawn((Body::DYNAMIC, Collider::default()));
        game.frame(Time::DEFAULT_STEP).unwrap();
        assert!(RUN_AT_ONCE.load(Ordering::Relaxed) > 0, "PhysX has renamed it; see if it still races");
    }
}
