//! What is fixed when a game is made.

/// How to make a [`Game`](crate::Game).
#[derive(Clone, Debug, Default)]
pub struct Settings {
    threads: usize,
    pub(crate) seed: u64,
    stress: bool,
}

impl Settings {
    /// How many threads run systems, the game's own included. Zero, the default, means one for each core.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// The seed of every random stream.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// For tests: splits even the smallest work across all threads and shrinks every cache, so that a
    /// world of a dozen entities takes the paths that a large one would. Results are the same, only slower.
    #[must_use]
    pub fn with_stress(self, stress: bool) -> Self {
        Self { stress, ..self }
    }

    pub(crate) fn thread_count(&self) -> usize {
        match self.threads {
            0 => cores(),
            threads => threads.min(1024),
        }
    }

    /// How many of the threads run systems at once. More than there are cores would only take turns.
    pub(crate) fn worker_count(&self) -> usize {
        if self.stress { self.thread_count() } else { self.thread_count().min(cores().max(2)) }
    }

    pub(crate) fn tuning(&self) -> Tuning {
        if self.stress { Tuning::STRESS } else { Tuning::NORMAL }
    }
}

fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Sizes that affect speed and never results.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// Less work than this is not worth waking a thread for.
    pub share_above_ns: f32,
    /// Long enough to hide the scheduler, short enough to finish together.
    pub job_ns: f32,
    /// The most entities in a hierarchy group.
    pub group_size: usize,
    /// A longer walk to a provider is cached along the way.
    pub short_walk: usize,
    /// Change marks are renumbered when the tick passes this.
    pub tick_limit: u32,
}

impl Tuning {
    const NORMAL: Self =
        Self { share_above_ns: 30_000.0, job_ns: 15_000.0, group_size: 256, short_walk: 32, tick_limit: 1 << 31 };
    const STRESS: Self = Self { share_above_ns: -1.0, job_ns: 0.0, group_size: 4, short_walk: 2, tick_limit: 64 };
}
