//! What can be wrong with a graph.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::sync::Arc;

use leveret_core::EventType;
use leveret_core::reflect::{DataError, Review, nearest};

use super::{AnyNode, Microscene, Next, Step};
use crate::scripts::contain;

/// A message names only so many steps of a cycle.
const MOST_NAMED: usize = 12;
/// Looking for near names is slow, and beyond this many faults no help.
const MOST_HINTS: usize = 20;

fn fault(path: &[&dyn Display], cause: impl Display) -> DataError {
    path.iter().rev().fold(DataError::new(cause), |error, step| error.within(step))
}

impl Step {
    /// The steps that it can lead to, each once.
    pub(super) fn targets(&self) -> BTreeSet<&Arc<str>> {
        self.outputs().flat_map(|next| &next.0).collect()
    }
}

impl Microscene {
    /// All that keeps it from running. A file with any of these does not load.
    pub fn faults(&self) -> Vec<DataError> {
        let mut faults = Vec::new();
        self.check_edges(&self.entry, &[&"entry"], &mut faults);
        self.check_edges(&self.exit, &[&"exit"], &mut faults);
        self.steps.iter().for_each(|(name, step)| self.check_step(name, step, &mut faults));
        faults.extend(self.in_order().err());
        faults
    }

    pub(super) fn review(&self, findings: &mut Review) {
        findings.faults = self.faults();
        if let Some(list) = self.as_list().filter(|_| !findings.faults.is_empty()) {
            // Its file has positions, and not the names that its steps were given.
            let positions = BTreeMap::from_iter(list.iter().zip(0..).map(|((name, _), position)| (&***name, position)));
            for found in &mut findings.faults {
                let position: Option<&usize> = found.path().get(1).and_then(|name| positions.get(&**name));
                position.inspect(|position| *found = DataError::new(found.cause()).within(position));
            }
        }
        if findings.faults.is_empty() {
            findings.doubts = self.doubts_when_sound();
        }
    }

    /// Its joins that can never fire, for which `--check` fails. A graph that has [faults](Self::faults) has none.
    pub fn doubts(&self) -> Vec<DataError> {
        if self.faults().is_empty() { self.doubts_when_sound() } else { Vec::new() }
    }

    fn doubts_when_sound(&self) -> Vec<DataError> {
        let dead = self.dead_joins();
        if dead.is_empty() { self.skipped_closings() } else { dead }
    }

    /// For each step that anything leads to, how many do. A root counts as one, and so does a stack.
    #[doc(hidden)]
    pub fn upstream_counts(&self) -> BTreeMap<Arc<str>, u32> {
        let mut counts = BTreeMap::<Arc<str>, u32>::new();
        for target in self.entry.0.iter().chain(&self.exit.0).chain(self.steps.values().flat_map(Step::targets)) {
            *counts.entry(target.clone()).or_default() += 1;
        }
        counts
    }

    fn check_edges(&self, next: &Next, path: &[&dyn Display], faults: &mut Vec<DataError>) {
        let mut seen = BTreeSet::new();
        for target in &next.0 {
            if !self.steps.contains_key(target) {
                let names = self.steps.keys().map(|name| &**name).filter(|_| faults.len() < MOST_HINTS);
                let hint = nearest(target, names).map(|meant| format!(". Did you mean `{meant}`?"));
                faults.push(fault(path, format_args!("there is no step `{target}`{}", hint.unwrap_or_default())));
            } else if !seen.insert(target) {
                faults.push(fault(path, format_args!("it leads to `{target}` twice")));
            }
        }
    }

    fn check_step(&self, name: &str, step: &Step, faults: &mut Vec<DataError>) {
        let (here, then): (&[&dyn Display], &[&dyn Display]) = (&[&"steps", &name], &[&"steps", &name, &"then"]);
        let mut refuse = |cause: &str| faults.push(fault(here, cause));
        match (&step.node, &step.stack, step.nodes.is_empty()) {
            (Some(_), None, true) | (None, _, false) => {}
            (Some(_), ..) => refuse("a step is a lone node or a stack, not both. Move the node into `nodes`"),
            (None, Some(_), true) => refuse("its stack is empty. List its nodes under `nodes`"),
            (None, None, true) => refuse("it does nothing. Give it a node, such as `Empty:`, or a list of `nodes`"),
        }
        step.node.iter().for_each(|node| self.check_node(node, here, faults));
        if let Some(stack) = &step.stack {
            faults.extend(self.unmet(stack.of().name(), stack.context()).map(|cause| fault(here, cause)));
        }
        if step.branches() && !step.then.0.is_empty() {
            faults.push(fault(then, "this stack branches, so give each of its nodes a `then` of its own"));
        }
        self.check_edges(&step.then, then, faults);

        for (index, stacked) in step.nodes.iter().enumerate() {
            let path: &[&dyn Display] = &[&"steps", &name, &"nodes", &index];
            match &stacked.node {
                Some(node) => self.check_node(node, path, faults),
                None => faults.push(fault(path, "it names no node")),
            }
            if !step.branches() && !stacked.then.0.is_empty() {
                faults.push(fault(path, "this stack has one output, so write `then` beside `nodes`"));
            }
            self.check_edges(&stacked.then, path, faults);
        }
    }

    fn check_node(&self, node: &AnyNode, path: &[&dyn Display], faults: &mut Vec<DataError>) {
        faults.extend(self.unmet(node.of().name(), node.context()).map(|cause| fault(path, cause)));
        let refusal = contain(|| node.check()).err();
        faults.extend(refusal.map(|cause| fault(path, format_args!("{}: {cause}", node.of()))));
    }

    fn unmet(&self, name: &str, needed: Option<EventType>) -> Option<String> {
        let needed = needed.filter(|&needed| Some(needed) != self.context)?;
        Some(match self.context {
            Some(other) => format!("`{name}` needs the context `{needed}`, but the graph's is `{other}`"),
            None => format!("`{name}` needs a context. Give the graph `context: {needed}`"),
        })
    }

    /// The steps, each after all that lead to it.
    pub(super) fn in_order(&self) -> Result<Vec<&Arc<str>>, DataError> {
        let mut before: BTreeMap<_, BTreeSet<_>> = self.steps.keys().map(|name| (name, BTreeSet::new())).collect();
        for (name, step) in &self.steps {
            step.targets().into_iter().for_each(|target| _ = before.get_mut(target).map(|all| all.insert(name)));
        }
        let mut order = Vec::from_iter(before.extract_if(.., |_, upstream| upstream.is_empty()).map(|(name, _)| name));
        let mut next = 0;
        while let Some(&name) = order.get(next) {
            for target in self.steps[name].targets() {
                if before.get_mut(target).is_some_and(|upstream| upstream.remove(name) && upstream.is_empty()) {
                    order.extend(before.remove_entry(target).map(|(name, _)| name));
                }
            }
            next += 1;
        }
        if before.is_empty() { Ok(order) } else { Err(cycle_in(&before)) }
    }
}

/// Each step that is left has another before it, so walking back must come round.
fn cycle_in(before: &BTreeMap<&Arc<str>, BTreeSet<&Arc<str>>>) -> DataError {
    let back = |name: &&Arc<str>| before[name].first().copied();
    let mut seen = BTreeSet::new();
    let start = std::iter::successors(before.keys().next().copied(), back).find(|name| !seen.insert(*name));
    let start = start.expect("the walk never ends, and the steps do");
    let mut ring = Vec::from_iter(std::iter::successors(back(&start), back).take_while(|name| *name != start));
    ring.push(start);
    let mut names = Vec::from_iter(ring.iter().rev().take(MOST_NAMED).map(|name| format!("`{name}`")));
    names.extend((ring.len() > MOST_NAMED).then(|| "…".to_owned()));
    let cause =
        format_args!("steps lead round in a cycle: {} -> `{start}`. To loop, use a `Repeat` stack", names.join(" -> "));
    fault(&[&"steps", start], cause)
}
