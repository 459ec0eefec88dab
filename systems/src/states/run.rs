//! A machine's states as they are now.

use std::collections::VecDeque;
use std::fmt;
use std::sync::Arc;
use std::time::Duration;

use leveret_core::prelude::*;

use super::{AnyState, ControlMachine, State, StateKind, Variable, control};
use crate::scripts::Listening;

/// The states of the entity's [`StateMachine`](super::StateMachine), for tools and tests. Other entities read its
/// [`MachineStatus`](super::MachineStatus).
#[derive(Component, Default)]
#[component(on_remove = control::abandon)]
#[data(internal)]
pub struct MachineRun {
    /// The cached ones, and one for each entry of the stack that is not.
    pub(super) instances: Vec<Instance>,
    /// The current state's place among them, if it is playing and has not failed.
    pub(super) running: Option<u16>,
    /// A bit for each [phase](super::state::Phase) that has nothing to call.
    #[data(skip)]
    pub(super) idle: u8,
    /// The updates of the notes' `changed_in` are skipped.
    pub(super) skips: bool,
    /// Apart, since a frame with no change of state reads none of it.
    pub(super) notes: Box<Notes>,
}

leveret_core::brief_debug!(MachineRun);

#[derive(Data, Default)]
pub(super) struct Notes {
    pub has_started: bool,
    /// The frame that the last change of state counts towards.
    pub changed_in: u64,
    /// From the bottom to the top.
    pub stack: Vec<Entry>,
    /// Empty between hooks.
    #[data(skip)]
    pub requests: VecDeque<ControlMachine>,
    /// Variables that were set, until the commands that store them are applied.
    pub written: VecDeque<(Arc<str>, Variable)>,
    /// The settings' `variables`, which hooks need even once those are gone.
    pub store: Option<Entity>,
    pub listening: Listening,
    pub errors: Vec<StateError>,
    pub serials: u64,
}

#[derive(Data, Clone, Copy)]
pub(super) struct Entry {
    pub kind: StateKind,
    /// That of its instance.
    pub serial: u64,
}

#[derive(Data)]
pub(super) struct Instance {
    pub state: AnyState,
    pub stint: Stint,
    pub activity: Activity,
    pub health: Health,
    /// `register_input` has run since `unregister_input` did.
    pub has_input: bool,
    pub is_cached: bool,
    /// The fingerprint of the listed state that it took its parameters from, if it did.
    pub version: Option<u64>,
}

/// What an instance's hooks can know of it.
#[derive(Data)]
pub(super) struct Stint {
    pub kind: StateKind,
    pub entered: Duration,
    pub serial: u64,
}

#[derive(Data, Clone, Copy, PartialEq, Eq)]
pub(super) enum Activity {
    Stopped,
    Playing,
    Paused,
}

#[derive(Data, Clone, Copy, PartialEq, Eq)]
pub(super) enum Health {
    Fine,
    /// Until it is entered again.
    Stalled,
    /// Its `init` failed, so it gets no other hook.
    Unusable,
}

/// Something that went wrong in a machine.
#[derive(Data, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateError {
    /// The state whose hook failed, unless it is of the machine as a whole.
    pub state: Option<StateKind>,
    /// What happened.
    pub message: String,
}

impl fmt::Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.iter().try_for_each(|state| write!(f, "state `{state}`: "))?;
        f.write_str(&self.message)
    }
}

impl MachineRun {
    pub(super) fn position_of(&self, entry: Entry) -> Option<usize> {
        self.instances.iter().rposition(|instance| instance.stint.serial == entry.serial)
    }

    /// The position of the current state's instance.
    pub(super) fn top(&self) -> Option<usize> {
        self.position_of(*self.notes.stack.last()?)
    }

    pub(super) fn activity(&self) -> Option<Activity> {
        Some(self.instances[self.top()?].activity)
    }

    /// The current state, even if it is paused.
    pub fn current(&self) -> Option<StateKind> {
        self.notes.stack.last().map(|entry| entry.kind)
    }

    /// The newest instance of `S`, whether it is in the stack or only cached.
    pub fn state<S: State>(&self) -> Option<&S> {
        self.instances.iter().rev().find_map(|instance| instance.state.get())
    }

    /// The states with their fields, from the bottom to the top.
    pub fn stack(&self) -> impl Iterator<Item = &AnyState> {
        self.notes.stack.iter().filter_map(|&entry| Some(&self.instances[self.position_of(entry)?].state))
    }

    /// What has gone wrong, oldest first. The latest 32 are kept.
    pub fn errors(&self) -> &[StateError] {
        &self.notes.errors
    }
}
