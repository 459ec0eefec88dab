//! How far a tree has come. A twig mirrors each branch, with one for each time that a named branch is run.

use std::time::Duration;

use leveret_core::prelude::*;

use super::system;
use crate::microscenes::StepError;
use crate::microscenes::nap::Nap;
use crate::microscenes::run::Notes;
use crate::microscenes::slot::Slot;

/// The progress of the entity's [`BehaviourTree`](super::BehaviourTree), for tools and tests.
#[derive(Component, Default)]
#[component(on_remove = system::abandon)]
#[data(internal)]
pub struct TreeRun {
    /// The tree is enabled and sound.
    pub(super) ticks: bool,
    #[data(skip)]
    pub(super) nap: Nap,
    /// These are apart, since a tree that sleeps reads neither.
    pub(super) root: Box<Twig>,
    pub(super) notes: Box<Notes>,
}

leveret_core::brief_debug!(TreeRun);

/// What a branch is doing, or how it last ended.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum BranchState {
    /// It has not been reached.
    #[default]
    Idle,
    /// It has started.
    Running,
    /// It ended well.
    Succeeded,
    /// It ended badly.
    Failed,
    /// It was cancelled while it ran.
    Interrupted,
    /// It was reached, but a condition or its cooldown kept it from starting.
    Refused,
}

/// What a branch was written as.
#[derive(Data, Clone, Copy, Default, PartialEq)]
pub(super) struct Mark {
    /// The fingerprint of what it does. An edit that keeps this keeps its progress.
    pub deed: u64,
    /// The fingerprint of all of it.
    pub version: u64,
}

#[derive(Data, Default)]
pub(super) struct Twig {
    pub mark: Mark,
    pub state: BranchState,
    /// Whether it succeeded, once it has had its turn in its parent's present round.
    pub verdict: Option<bool>,
    pub started: Duration,
    pub ended: Option<Duration>,
    /// Its next round is yet to begin.
    pub is_between_rounds: bool,
    pub successes: u32,
    pub failures: u32,
    /// Whether it could start, when that was last asked.
    pub was_open: bool,
    /// It or one below it can take over from a later branch.
    pub watches: bool,
    pub leaf: Option<Box<Leaf>>,
    pub below: Vec<Twig>,
    /// The frame in which it took over, so that its conditions are not asked twice.
    #[data(skip)]
    pub invited_in: Option<u64>,
    /// For tools, the last answer to its `if`, `when`, `while` and `until`.
    #[data(skip)]
    pub answers: [Option<bool>; 4],
    /// For tools, why it last failed.
    #[data(skip)]
    pub why: Option<&'static str>,
}

#[derive(Data, Default)]
pub(super) struct Leaf {
    pub slot: Slot,
    /// The fingerprint of the variables that filled its node.
    pub filled: Option<u64>,
}

impl Twig {
    pub fn is_running(&self) -> bool {
        self.state == BranchState::Running
    }
}

impl TreeRun {
    /// What has gone wrong since it started, oldest first. The latest 32 are kept.
    pub fn errors(&self) -> &[StepError] {
        &self.notes.errors
    }
}
