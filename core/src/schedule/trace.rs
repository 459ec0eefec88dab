//! A record of which thread did what, and when.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use serde_json::json;

use super::executor::Node;
use crate::Entity;
use crate::component::NamedType;
use crate::reflect::{StateType, Value};

/// About 200 MB as a file, which is as much as viewers open comfortably.
const MOST_SLICES: usize = 2_000_000;
/// Copying an event is slow beside delivering it, so a trace holds only so many.
const MOST_EVENTS: usize = 256;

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

/// A stretch of work on one thread.
#[derive(Clone)]
pub struct TracedJob {
    name: NamedType,
    part: Part,
    /// The part of the frame that it ran in, such as `update` or `settle`.
    pub phase: &'static str,
    /// The main thread is 0.
    pub thread: usize,
    /// From the start of the trace.
    pub start: Duration,
    /// How long it took.
    pub length: Duration,
    /// Whether it is on the [critical path](Trace::critical_path).
    pub is_critical: bool,
}

brief_debug!(TracedJob { name, phase, thread, start, length });

impl TracedJob {
    /// Its system's name, or the kind of work that it is.
    pub fn name(&self) -> String {
        self.name.to_string()
    }

    /// Whether it is a share of another job's work, which that job's time already stands for.
    #[doc(hidden)]
    pub fn is_share(&self) -> bool {
        matches!(self.part, Part::Shared)
    }
}

/// An event that was delivered. It stands for all of its type that were delivered with it and left out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct TracedEvent {
    /// Its type.
    pub of: StateType,
    /// Its fields.
    pub value: Value,
    /// [`Entity::NONE`] if no entity sent it.
    pub sender: Entity,
    /// [`Entity::NONE`] if it went to everyone.
    pub target: Entity,
    /// How many it stands for, itself included.
    pub count: usize,
}

/// The jobs of some frames. See [`Game::start_trace`](crate::Game::start_trace).
#[derive(Default)]
pub struct Trace {
    slices: Vec<TracedJob>,
    events: Vec<TracedEvent>,
    /// Where the slices of the running batch begin.
    batch_start: usize,
    work: Duration,
    critical_path: Duration,
    is_cut_short: bool,
}

brief_debug!(Trace { work, critical_path });

impl Trace {
    /// The time of all jobs together.
    pub fn work(&self) -> Duration {
        self.work
    }

    /// The time that these jobs would take with a core for each. Work over this bounds the speed-up.
    pub fn critical_path(&self) -> Duration {
        self.critical_path
    }

    /// The jobs, in the order they ended.
    pub fn jobs(&self) -> &[TracedJob] {
        &self.slices
    }

    /// The first 256 events, in order, with at most four of any run of one type.
    pub fn events(&self) -> &[TracedEvent] {
        &self.events
    }

    /// Whether jobs were left out, because a trace keeps only its first two million.
    pub fn is_cut_short(&self) -> bool {
        self.is_cut_short
    }

    /// Writes it in the Trace Event format, which Perfetto and Chrome open.
    pub fn write_json(&self, out: impl Write) -> io::Result<()> {
        let workers = self.slices.iter().map(|slice| slice.thread).max().unwrap_or(0);
        let threads = (0..=workers).map(|worker| {
            let name = if worker == 0 { "main".to_owned() } else { format!("worker {worker}") };
            json!({"ph": "M", "name": "thread_name", "pid": 1, "tid": worker + 1, "args": {"name": name}})
        });
        let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
        let slices = self.slices.iter().map(|TracedJob { name, phase, part, thread, start, length, .. }| {
            let name = if matches!(part, Part::Plan(_)) { format!("{name} (plan)") } else { name.to_string() };
            json!({"ph": "X", "name": name, "cat": phase, "pid": 1, "tid": thread + 1, "ts": microseconds(*start), "dur": microseconds(*length)})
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

    /// `open` gives the sender, the target and the fields of the event at a position in the run.
    #[cold]
    pub fn note_events(&self, of: StateType, count: usize, open: impl Fn(usize) -> (Entity, Entity, Value)) {
        let events = &mut self.lock().events;
        let kept = count.min(4).min(MOST_EVENTS - events.len());
        events.extend((0..kept).map(|position| {
            let (sender, target, value) = open(position);
            TracedEvent { of, value, sender, target, count: if position + 1 == kept { count - position } else { 1 } }
        }));
    }

    /// Adds the batch's longest chain to the critical path. Each wave counts as its plan and its slowest job.
    #[cold]
    pub(super) fn end_batch(&self, nodes: &[Node]) {
        let trace = &mut *self.lock();
        let slices = &mut trace.slices[trace.batch_start..];
        let mut chains = vec![Vec::<usize>::new(); nodes.len()];
        for (index, slice) in slices.iter().enumerate() {
            let (Part::Plan(task) | Part::Job(task)) = slice.part else { continue };
            match (slice.part, chains[task].last_mut()) {
                (Part::Job(_), Some(last)) if matches!(slices[*last].part, Part::Job(_)) => {
                    *last = if slice.length > slices[*last].length { index } else { *last };
                }
                _ => chains[task].push(index),
            }
        }
        // Each is a time, and the task that ends then.
        let (mut starts, mut last) = (vec![(Duration::ZERO, None); nodes.len()], (Duration::ZERO, None));
        for (task, node) in nodes.iter().enumerate() {
            let length: Duration = chains[task].iter().map(|&index| slices[index].length).sum();
            let end = (starts[task].0 + length, Some(task));
            node.successors.iter().for_each(|&successor| starts[successor] = starts[successor].max(end));
            last = last.max(end);
        }
        for task in std::iter::successors(last.1, |&task| starts[task].1) {
            chains[task].iter().for_each(|&index| slices[index].is_critical = true);
        }
        trace.critical_path += last.0;
        trace.drop_excess();
    }
}

impl Started<'_> {
    #[cold]
    pub fn finish(self, part: Part, name: NamedType, phase: &'static str, thread: usize) {
        let (length, start) = (self.1.elapsed(), self.1 - self.0.origin);
        let mut trace = self.0.lock();
        let is_critical = matches!(part, Part::Alone);
        trace.slices.push(TracedJob { name, part, phase, thread, start, length, is_critical });
        if !matches!(part, Part::Shared) {
            trace.work += length;
        }
        if is_critical {
            trace.critical_path += length;
            trace.drop_excess();
        }
    }
}
