//! A record of which thread did what, and when.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::json;

use super::executor::Node;
use crate::component::NamedType;

/// About 200 MB as a file, which is as much as viewers open comfortably.
const MOST_SLICES: usize = 2_000_000;

#[derive(Clone, Copy)]
pub(crate) enum Part {
    /// Planning a wave of this task of the batch.
    Plan(usize),
    /// A job of this task of the batch.
    Job(usize),
    /// Work that has the whole world.
    Alone,
    /// A worker's part in `Pool::share`. Its caller's time stands for it in the totals.
    Shared,
}

struct Slice {
    name: NamedType,
    category: &'static str,
    part: Part,
    worker: usize,
    start: Duration,
    length: Duration,
}

/// The jobs of some frames. See [`Game::start_trace`](crate::Game::start_trace).
#[derive(Default)]
pub struct Trace {
    slices: Vec<Slice>,
    /// Where the slices of the running batch begin.
    batch_start: usize,
    work: Duration,
    critical_path: Duration,
    is_cut_short: bool,
}

impl Trace {
    /// The time of all jobs together.
    pub fn work(&self) -> Duration {
        self.work
    }

    /// The time that these jobs would take with a core for each. Work over this bounds the speed-up.
    pub fn critical_path(&self) -> Duration {
        self.critical_path
    }

    /// Whether jobs were left out, because a trace keeps only its first two million.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Writes it in the Trace Event format, which Perfetto and Chrome open.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let workers = self.slices.iter().map(|slice| slice.worker).max().unwrap_or(0);
        let threads = (0..=workers).map(|worker| {
            let name = if worker == 0 { "main".to_owned() } else { format!("worker {worker}") };
            json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": worker + 1, "args": {"name": name}})
        });
        let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
        let slices = self.slices.iter().map(|Slice { name, category, part, worker, start, length }| {
            let name = if matches!(part, Part::Plan(_)) { format!("{name} (plan)") } else { name.to_string() };
            json!({"ph": "X", "name": name, "cat": category, "pid": 1, "tid": worker + 1, "ts": microseconds(*start), "dur": microseconds(*length)})
        });
        let mut out = io::BufWriter::new(out);
        write!(out, "{{\"traceEvents\":[")?;
        for (position, event) in threads.chain(slices).enumerate() {
            write!(out, "{}\n{event}", if position == 0 { "" } else { "," })?;
        }
        writeln!(out, "\n]}}")?;
        out.flush()
    }

    fn drop_excess(&mut self) {
        self.is_cut_short |= self.slices.len() > MOST_SLICES;
        self.slices.truncate(MOST_SLICES);
        self.batch_start = self.slices.len();
    }
}

pub(crate) struct Tracer {
    origin: Instant,
    trace: Mutex<Trace>,
}

pub(crate) struct Started<'a>(&'a Tracer, Instant);

impl Tracer {
    pub fn new() -> Self {
        Self { origin: Instant::now(), trace: Mutex::default() }
    }

    pub fn take(&self) -> Trace {
        std::mem::take(&mut self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, Trace> {
        self.trace.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    pub fn start(&self) -> Started<'_> {
        Started(self, Instant::now())
    }

    /// Adds the batch's longest chain to the critical path. Each wave counts as its plan and its slowest job.
    #[cold]
    pub(super) fn end_batch(&self, nodes: &[Node]) {
        let trace = &mut *self.lock();
        let mut lengths = vec![(Duration::ZERO, Duration::ZERO); nodes.len()];
        for slice in &trace.slices[trace.batch_start..] {
            match slice.part {
                Part::Plan(task) => lengths[task] = (lengths[task].0 + lengths[task].1 + slice.length, Duration::ZERO),
                Part::Job(task) => lengths[task].1 = lengths[task].1.max(slice.length),
                Part::Alone | Part::Shared => {}
            }
        }
        let (mut starts, mut longest) = (vec![Duration::ZERO; nodes.len()], Duration::ZERO);
        for (task, node) in nodes.iter().enumerate() {
            let end = starts[task] + lengths[task].0 + lengths[task].1;
            node.successors.iter().for_each(|&successor| starts[successor] = starts[successor].max(end));
            longest = longest.max(end);
        }
        trace.critical_path += longest;
        trace.drop_excess();
    }
}

impl Started<'_> {
    #[cold]
    pub fn finish(self, part: Part, name: NamedType, category: &'static str, worker: usize) {
        let (length, start) = (self.1.elapsed(), self.1 - self.0.origin);
        let mut trace = self.0.lock();
        trace.slices.push(Slice { name, category, part, worker, start, length });
        if !matches!(part, Part::Shared) {
            trace.work += length;
        }
        if matches!(part, Part::Alone) {
            trace.critical_path += length;
            trace.drop_excess();
        }
    }
}
