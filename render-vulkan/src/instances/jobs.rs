//! Sharing work among the game's threads.

use std::sync::{Mutex, PoisonError};

use leveret_core::Pool;

/// Calls `work` with a worker's number and each job. A single job wakes no other thread.
pub(crate) fn share<Job>(
    pool: &Pool,
    jobs: impl ExactSizeIterator<Item = Job> + Send,
    work: impl Fn(usize, Job) + Sync,
) {
    if jobs.len() < 2 {
        return jobs.for_each(|job| work(0, job));
    }
    let queue = Mutex::new(jobs);
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    pool.share(&|worker| std::iter::from_fn(next).for_each(|job| work(worker, job)));
}
