//! What a stack is, and how it works its nodes.

use std::ops::{Deref, DerefMut};

use leveret_core::__macros::{Family, Members};
use leveret_core::reflect::{Member, OneOf};
use leveret_core::{EventType, Overheard};

use super::slot::Slot;
use super::{Added, Listing, Microscene, NodeContext, NodeState, NodeTitle};
use crate::scripts::{Access, Outcome};

/// A way to run a list of nodes as one step.
///
/// Derive `Stack`, implement this, and call [`add_stack`](super::GameMicroscenes::add_stack). Its fields are as a
/// [`Node`](super::Node)'s.
#[allow(unused_variables, reason = "the hooks do nothing unless they are written")]
pub trait Stack: Member {
    /// Says what its hooks read and write.
    fn declare(access: &mut Access)
    where
        Self: Sized,
    {
    }

    /// Its folder and icon in the editor's catalogue.
    fn listing() -> Listing
    where
        Self: Sized,
    {
        Listing::STACK
    }

    /// Writes what the editor calls it. The default is its type's name, less `Stack`.
    fn title(&self, title: &mut NodeTitle) {}

    /// The context that a graph must have for this stack: `EventType::of::<Interaction>()`.
    fn context(&self) -> Option<EventType> {
        None
    }

    /// Whether it has an output for each node. If not, it has the one output 0.
    fn branches(&self) -> bool {
        false
    }

    /// Runs when its step is activated, before any node does.
    fn start(&mut self, cx: &mut NodeContext, count: usize) -> Outcome {
        Ok(())
    }

    /// Runs in each tick until it finishes. Nodes that are still running then are cancelled.
    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress>;

    /// Runs between ticks, for each event that the stack itself [listens](NodeContext::listen) for. An update follows
    /// in the next tick, even if it was [waiting](StackProgress::Waiting).
    fn hear(&mut self, cx: &mut NodeContext, heard: &Overheard) -> Outcome {
        Ok(())
    }
}

impl Family for dyn Stack {
    const NOUN: &'static str = "stack";

    fn members() -> &'static Members<Self> {
        static MEMBERS: Members<dyn Stack> = Members::new();
        &MEMBERS
    }
}

/// A [`Stack`] of any type.
pub type AnyStack = OneOf<dyn Stack>;

/// What [`Stack::update`] answers: whether the stack goes on, or by which output it leaves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StackProgress {
    /// It wants another update.
    Running,
    /// An update would only advance the nodes that are running, so it may be left out while those all sleep.
    Waiting,
    /// It is done, and leaves by this output.
    Finished(usize),
}

/// A [`NodeContext`] that also has a stack's nodes. Its methods panic if there is no node at the index.
pub struct StackContext<'a, 'b> {
    pub(super) cx: NodeContext<'a, 'b>,
    pub(super) slots: &'a mut [Slot],
    pub(super) graph: &'a Microscene,
    pub(super) added: &'a Added,
}

leveret_core::brief_debug!(StackContext<'_, '_>);

impl StackContext<'_, '_> {
    /// How many nodes there are, which is at least one.
    #[inline]
    pub fn count(&self) -> usize {
        self.slots.len()
    }

    /// How far a node has come.
    #[inline]
    pub fn state(&self, index: usize) -> NodeState {
        self.slots[index].state
    }

    /// Of the nodes that are not idle, the one that started last. An edit may move nodes, so ask and do not remember.
    #[inline]
    pub fn latest(&self) -> Option<usize> {
        let begun = self.slots.iter().enumerate().filter(|(_, slot)| slot.state != NodeState::Idle);
        begun.max_by_key(|(_, slot)| slot.serial).map(|(index, _)| index)
    }

    /// Starts a node that is idle, or updates one that is running. Returns how far it has come then.
    #[inline]
    pub fn advance(&mut self, index: usize) -> NodeState {
        let (slot, mut place) = (&mut self.slots[index], self.cx.place(index, self.added));
        slot.advance(&mut place, self.graph);
        slot.state
    }

    /// Makes a node idle, so that it can start afresh. One that is running is cancelled.
    pub fn reset(&mut self, index: usize) {
        self.slots[index].reset(&mut self.cx.place(index, self.added));
    }
}

impl<'a, 'b> Deref for StackContext<'a, 'b> {
    type Target = NodeContext<'a, 'b>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.cx
    }
}

impl DerefMut for StackContext<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.cx
    }
}
