//! A graph as it is written.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::math::IVec2;
use leveret_core::prelude::*;
use leveret_core::reflect::TypeIn;
use leveret_core::{EventType, HookCause};

use super::{AnyNode, AnyStack, Canvas, GraphRun, GraphStatus, Node, Stack, stacks, status};

/// A graph of steps that scripts a moment. It starts by itself, unless it is disabled or has a context.
///
/// A file may also write just a list of nodes, which run one after another.
#[derive(Component, Clone, Debug)]
#[component(owns(GraphRun, GraphStatus), on_add = Self::added)]
#[data(from(Vec<AnyNode>), review = Self::review)]
#[non_exhaustive]
pub struct Microscene {
    /// The steps that it starts with.
    pub entry: Next,
    /// The steps that start when nothing else is left to run, or when it is skipped.
    pub exit: Next,
    /// Its steps, by name.
    pub steps: BTreeMap<Arc<str>, Step>,
    /// A type of event. The graph waits to be started with one, which its nodes can then read.
    pub context: Option<EventType>,
    /// Starting goes straight to `exit`.
    pub skip: bool,
    /// If not, it does not tick and keeps its progress. Starting it enables it.
    pub enabled: bool,
    /// Its notes, and how the editor shows it.
    #[data(hidden)]
    #[doc(hidden)]
    pub canvas: Option<Box<Canvas>>,
}

/// The steps that an output leads to, in order. A file writes one name, or a list of them.
#[derive(Data, Clone, Debug, Default, PartialEq, Eq)]
#[data(from(Arc<str>))]
pub struct Next(pub Vec<Arc<str>>);

/// A lone node, or a stack of them. It starts when every step that leads to it has finished.
#[derive(Data, Clone, Debug, Default)]
#[non_exhaustive]
pub struct Step {
    /// Its lone node.
    #[data(flatten)]
    pub node: Option<AnyNode>,
    /// How its `nodes` run. The default is `Sequence`.
    pub stack: Option<AnyStack>,
    /// The nodes of its stack.
    pub nodes: Vec<StackedNode>,
    /// What follows it. In a stack that branches, each node has its own.
    pub then: Next,
    /// Where the editor shows its top left corner. Without it, the editor finds a place.
    #[data(hidden)]
    pub at: Option<IVec2>,
}

/// A node in a stack.
#[derive(Data, Clone, Debug, Default)]
#[non_exhaustive]
pub struct StackedNode {
    /// What it does.
    #[data(flatten)]
    pub node: Option<AnyNode>,
    /// In a stack that branches, what follows if this one is chosen.
    pub then: Next,
}

impl Default for Microscene {
    fn default() -> Self {
        let (entry, exit, steps) = Default::default();
        Self { entry, exit, steps, context: None, skip: false, enabled: true, canvas: None }
    }
}

/// The names of the steps of a list of these nodes: `Move`, `Move.2`.
pub(super) fn list_names(types: impl Iterator<Item = TypeIn<dyn Node>>) -> impl Iterator<Item = Arc<str>> {
    let mut counts = BTreeMap::<_, u32>::new();
    types.map(move |of| match *counts.entry(of.name()).and_modify(|count| *count += 1).or_insert(1) {
        1 => of.name().into(),
        count => format!("{of}.{count}").into(),
    })
}

impl From<Vec<AnyNode>> for Microscene {
    fn from(nodes: Vec<AnyNode>) -> Self {
        let names = Vec::from_iter(list_names(nodes.iter().map(AnyNode::of)));
        let at = |position: usize| Next(Vec::from_iter(names.get(position).cloned()));
        let steps =
            nodes.into_iter().zip(1..).map(|(node, next)| Step { node: Some(node), then: at(next), ..Step::default() });
        Self { entry: at(0), steps: names.iter().cloned().zip(steps).collect(), ..Self::default() }
    }
}

impl Microscene {
    /// Adds a step that it starts with.
    #[must_use]
    pub fn with_entry(mut self, step: &str) -> Self {
        self.entry.0.push(step.into());
        self
    }

    /// Adds a step that it closes with.
    #[must_use]
    pub fn with_exit(mut self, step: &str) -> Self {
        self.exit.0.push(step.into());
        self
    }

    /// Adds a step, in place of any other of that name.
    #[must_use]
    pub fn with_step(mut self, name: &str, step: Step) -> Self {
        self.steps.insert(name.into(), step);
        self
    }

    /// Has it wait to be started with an `E`.
    ///
    /// # Panics
    /// If `E` is generic.
    #[must_use]
    pub fn with_context<E: Event>(self) -> Self {
        Self { context: Some(EventType::of::<E>().expect("a context must not be generic")), ..self }
    }

    /// Has it wait to be started.
    #[must_use]
    pub fn disabled(self) -> Self {
        Self { enabled: false, ..self }
    }

    /// Its steps in order, if it is what a list of nodes makes.
    pub(super) fn as_list(&self) -> Option<Vec<(&Arc<str>, &AnyNode)>> {
        let (mut list, mut next) = (Vec::new(), &self.entry);
        while let ([name], true) = (&next.0[..], list.len() < self.steps.len()) {
            let step = self.steps.get(name)?;
            list.push((name, step.node.as_ref()?));
            next = &step.then;
        }
        let is_chain = next.0.is_empty() && self.exit.0.is_empty() && list.len() == self.steps.len();
        let is_named =
            list_names(list.iter().map(|(_, node)| node.of())).zip(&list).all(|(made, step)| made == *step.0);
        (is_chain && is_named).then_some(list)
    }

    fn added(&mut self, hook: &mut Hook) {
        if hook.cause() == HookCause::Added {
            status::publish_later(hook);
        }
    }
}

impl From<Arc<str>> for Next {
    fn from(step: Arc<str>) -> Self {
        Self(vec![step])
    }
}

impl Step {
    /// A lone node.
    pub fn node(node: impl Node) -> Self {
        Self { node: Some(AnyNode::from_box(Box::new(node))), ..Self::default() }
    }

    /// A stack with no nodes yet.
    pub fn stack(stack: impl Stack) -> Self {
        Self { stack: Some(AnyStack::from_box(Box::new(stack))), ..Self::default() }
    }

    /// Adds a node to its stack.
    #[must_use]
    pub fn with(self, node: impl Node) -> Self {
        self.with_branch(node, [])
    }

    /// Adds a node to a stack that branches, and the steps that follow if it is chosen.
    #[must_use]
    pub fn with_branch<'a>(mut self, node: impl Node, then: impl IntoIterator<Item = &'a str>) -> Self {
        let then = Next(then.into_iter().map(Into::into).collect());
        self.nodes.push(StackedNode { node: Some(AnyNode::from_box(Box::new(node))), then });
        self
    }

    /// Adds a step that follows it.
    #[must_use]
    pub fn then(mut self, step: &str) -> Self {
        self.then.0.push(step.into());
        self
    }

    /// Whether it is a stack with an output for each node.
    pub fn branches(&self) -> bool {
        self.stack.as_ref().is_some_and(|stack| stack.branches())
    }

    /// A fresh one of its stack, unless it is a lone node.
    #[doc(hidden)]
    pub fn policy(&self) -> Option<AnyStack> {
        let sequence = || AnyStack::from_box(Box::new(stacks::Sequence));
        self.node.is_none().then(|| self.stack.clone().unwrap_or_else(sequence))
    }

    /// Its lone node, or its stack's.
    #[doc(hidden)]
    pub fn all_nodes(&self) -> impl Iterator<Item = &AnyNode> {
        self.node.iter().chain(self.nodes.iter().flat_map(|stacked| &stacked.node))
    }

    /// Its lone node, or one of its stack's.
    pub(super) fn node_at(&self, index: usize) -> Option<&AnyNode> {
        self.node.as_ref().or_else(|| self.nodes.get(index)?.node.as_ref())
    }

    pub(super) fn output(&self, index: usize) -> Option<&Next> {
        if self.branches() { Some(&self.nodes.get(index)?.then) } else { (index == 0).then_some(&self.then) }
    }

    /// What follows it: one list, or one for each node if it branches.
    #[doc(hidden)]
    pub fn outputs(&self) -> impl Iterator<Item = &Next> {
        (0..).map_while(|index| self.output(index))
    }
}
