//! How far a graph has come. Steps are known by name, so a run outlives edits and saves.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use leveret_core::AnyEvent;
use leveret_core::prelude::*;

use super::align::Mark;
use super::host::Hosting;
use super::nap::Nap;
use super::slot::Slot;
use super::{AnyStack, GraphState, NodeState, control};
use crate::scripts::{Listening, keep_error};

/// The progress of the entity's [`Microscene`](super::Microscene), for tools and tests. Other entities read its
/// [`GraphStatus`](super::GraphStatus).
#[derive(Component, Default)]
#[component(on_remove = control::abandon)]
#[data(internal)]
pub struct GraphRun {
    pub(super) state: GraphState,
    /// The graph is enabled and sound, and has something to do.
    pub(super) ticks: bool,
    #[data(skip)]
    pub(super) nap: Nap,
    pub(super) active: Vec<Active>,
    /// Apart, since a tick that only waits reads none of it.
    pub(super) notes: Box<Notes>,
}

leveret_core::brief_debug!(GraphRun { state });

#[derive(Data, Default)]
pub(crate) struct Notes {
    /// How often it has been started.
    pub runs: u64,
    /// Whether this run fired Entry, which one that starts by skipping does not.
    pub entered: bool,
    pub data: Option<AnyEvent>,
    /// The steps that have ended, each with the output that it took. One that was skipped took none.
    pub ended: BTreeMap<Arc<str>, Option<u32>>,
    /// The nodes that each stack had when it took a branch.
    pub branched: BTreeMap<Arc<str>, Vec<Mark>>,
    /// Its nodes, if it is a plain list. An edit may give those other names.
    pub listed: Option<Vec<Mark>>,
    /// For each step that is yet to start, how many upstream steps it waits for.
    pub awaited: BTreeMap<Arc<str>, u32>,
    pub errors: Vec<StepError>,
    pub listening: Listening,
    serials: u64,
    #[data(skip)]
    pub hosting: Hosting,
}

#[derive(Data)]
pub(super) struct Active {
    pub name: Arc<str>,
    pub work: Work,
}

#[derive(Data)]
pub(super) enum Work {
    Lone(Slot),
    Stack(Box<Stacked>),
}

#[derive(Data)]
pub(super) struct Stacked {
    pub policy: AnyStack,
    /// The fingerprint of the stack that `policy` was made from.
    pub version: u64,
    pub started: Duration,
    pub serial: u64,
    pub crashed: bool,
    pub slots: Vec<Slot>,
    /// What each slot's node is written as.
    pub marks: Vec<Mark>,
}

/// Something that went wrong in a graph.
#[derive(Data, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StepError {
    /// Its step, unless it is of the graph as a whole.
    pub step: Option<Arc<str>>,
    /// In a stack, the index of its node, unless it is the stack's own.
    pub node: Option<u32>,
    /// What happened.
    pub message: String,
}

impl fmt::Display for StepError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.step, self.node) {
            (Some(step), Some(node)) => write!(f, "step `{step}`, node {}: {}", u64::from(node) + 1, self.message),
            (Some(step), None) => write!(f, "step `{step}`: {}", self.message),
            (None, _) => f.write_str(&self.message),
        }
    }
}

impl Notes {
    pub fn next_serial(&mut self) -> u64 {
        self.serials = self.serials.wrapping_add(1);
        self.serials
    }

    pub fn keep(&mut self, error: StepError) {
        keep_error(&mut self.errors, error);
    }
}

impl Work {
    pub fn slots(&self) -> &[Slot] {
        match self {
            Self::Lone(slot) => std::slice::from_ref(slot),
            Self::Stack(stacked) => &stacked.slots,
        }
    }

    /// Each with its index, if it is in a stack.
    pub fn slots_mut(&mut self) -> impl Iterator<Item = (Option<u32>, &mut Slot)> {
        let (is_stack, slots) = match self {
            Self::Lone(slot) => (false, std::slice::from_mut(slot)),
            Self::Stack(stacked) => (true, &mut stacked.slots[..]),
        };
        (0..).zip(slots).map(move |(index, slot)| (is_stack.then_some(index), slot))
    }
}

impl GraphRun {
    /// The graph's state at this moment.
    pub fn state(&self) -> GraphState {
        self.state
    }

    /// The steps that are running, in the order they tick.
    pub fn active_steps(&self) -> impl Iterator<Item = &str> {
        self.active.iter().map(|active| &*active.name)
    }

    /// The state of each node of an active step.
    #[doc(hidden)]
    pub fn node_states(&self, step: &str) -> impl Iterator<Item = NodeState> {
        let active = self.active.iter().find(|active| *active.name == *step);
        active.into_iter().flat_map(|active| active.work.slots()).map(|slot| slot.state)
    }

    /// The output that a step took, if it has finished in this run.
    #[doc(hidden)]
    pub fn output_taken(&self, step: &str) -> Option<usize> {
        Some((*self.notes.ended.get(step)?)? as usize)
    }

    /// How many more arrivals a step waits for, if it is yet to start in this run.
    #[doc(hidden)]
    pub fn awaited(&self, step: &str) -> Option<usize> {
        self.notes.awaited.get(step).map(|&count| count as usize)
    }

    /// Gives one step's progress to another name. Without this, a step that is renamed counts as a new one and runs again.
    #[doc(hidden)]
    pub fn rename_step(&mut self, old: &str, new: &str) {
        fn rekey<T>(map: &mut BTreeMap<Arc<str>, T>, old: &str, new: &Arc<str>) {
            let moved = map.remove(old);
            map.extend(moved.map(|value| (new.clone(), value)));
        }
        let (new, notes) = (Arc::from(new), &mut *self.notes);
        rekey(&mut notes.ended, old, &new);
        rekey(&mut notes.branched, old, &new);
        rekey(&mut notes.awaited, old, &new);
        let active = self.active.iter_mut().map(|active| &mut active.name);
        let names = active.chain(notes.errors.iter_mut().flat_map(|error| &mut error.step));
        names.filter(|name| ***name == *old).for_each(|name| *name = new.clone());
    }

    /// What has gone wrong in this run, oldest first. The latest 32 are kept.
    pub fn errors(&self) -> &[StepError] {
        &self.notes.errors
    }
}
