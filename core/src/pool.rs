//! The threads that a game computes on.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::Arc;

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::component::NamedType;
use crate::schedule::{Part, Tracer};

/// A rayon pool that counts the game's own thread among its workers.
///
/// Rayon lets a thread join one pool only, for good. So a thread's first game with more than one thread
/// decides its pool, and later games of that size share it. A game of another size gets a pool of its own
/// that the thread assists as a guest, which gives the same results but allocates whenever work is shared.
#[derive(Clone)]
pub struct Pool {
    rayon: Option<Arc<ThreadPool>>,
    threads: usize,
    pub(crate) tracer: Option<Arc<Tracer>>,
}

brief_debug!(Pool { threads });

/// Its name in a trace.
struct SharedWork;

thread_local! {
    static JOINED: RefCell<Option<Arc<ThreadPool>>> = const { RefCell::new(None) };
}

impl Pool {
    pub(crate) fn new(threads: usize) -> Self {
        let rayon = if threads > 1 { Self::rayon_pool(threads) } else { None };
        // Results do not depend on the thread count, so a system that refuses threads only costs time.
        let threads = if rayon.is_some() { threads } else { 1 };
        Self { rayon, threads, tracer: None }
    }

    fn rayon_pool(threads: usize) -> Option<Arc<ThreadPool>> {
        let builder = ThreadPoolBuilder::new().thread_name(|index| format!("leveret-{index}"));
        JOINED.with_borrow_mut(|joined| {
            if rayon::current_thread_index().is_none() {
                *joined = builder.num_threads(threads).use_current_thread().build().ok().map(Arc::new);
                return joined.clone();
            }
            let shared = joined.clone().filter(|pool| pool.current_num_threads() == threads);
            shared.or_else(|| builder.num_threads(threads - 1).build().ok().map(Arc::new))
        })
    }

    /// How many threads work at most, the game's own included.
    pub fn threads(&self) -> usize {
        self.threads
    }

    /// Calls `work` once for each worker number, on as many threads as are free, and waits for all.
    ///
    /// The caller is worker 0. The others may start late, even after worker 0 has returned, so
    /// `work` should take tasks from a shared queue and never wait for another worker to arrive.
    pub fn share(&self, work: &(dyn Fn(usize) + Sync)) {
        let Some(tracer) = &self.tracer else { return self.share_among(self.threads, work) };
        self.share_among(self.threads, &|worker| {
            let started = tracer.start();
            work(worker);
            started.finish(Part::Shared, NamedType::of::<SharedWork>(), "pool", worker);
        });
    }

    pub(crate) fn share_among(&self, workers: usize, work: &(dyn Fn(usize) + Sync)) {
        match self.rayon.as_ref().filter(|_| workers > 1) {
            None => work(0),
            Some(pool) if pool.current_thread_index().is_some() => fork(0..workers, work),
            Some(pool) => pool.in_place_scope(|scope| {
                scope.spawn(|_| fork(1..workers, work));
                work(0);
            }),
        }
    }
}

/// Unlike a scope, `join` allocates nothing.
fn fork(workers: Range<usize>, work: &(dyn Fn(usize) + Sync)) {
    if workers.len() == 1 {
        return work(workers.start);
    }
    let middle = workers.start + workers.len() / 2;
    rayon::join(|| fork(workers.start..middle, work), || fork(middle..workers.end, work));
}
