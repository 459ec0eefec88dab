//! What can be wrong with a tree.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;

use leveret_core::reflect::{DataError, Review, nearest};

use super::{BehaviourTree, Branch, Policy, Test, Times, Verdict, binding};
use crate::scripts::contain;

/// Looking for near names is slow, and beyond this many faults no help.
const MOST_HINTS: usize = 20;

fn fault(path: &[String], cause: impl Display) -> DataError {
    path.iter().rev().fold(DataError::new(cause), |error, step| error.within(step))
}

impl BehaviourTree {
    /// All that keeps it from running. A file with any of these does not load.
    pub fn faults(&self) -> Vec<DataError> {
        let mut faults = Vec::new();
        for (path, branch) in self.every_branch() {
            let hints = faults.len() < MOST_HINTS;
            let is_drawn = path.len() > 2 && path[path.len() - 2] == "random";
            let mut refuse = |keys: &[&str], cause: &dyn Display| {
                faults.push(fault(
                    &Vec::from_iter(path.iter().cloned().chain(keys.iter().map(|&key| key.into()))),
                    cause,
                ));
            };
            check_deed(branch, &mut refuse);
            check_numbers(branch, is_drawn, &mut refuse);
            check_node(branch, &mut refuse);
            branch.tests().for_each(|(key, test)| check_test(key, test, &mut refuse));
            if let Some(name) = branch.run.as_ref().filter(|&name| !self.branches.contains_key(name)) {
                let meant = nearest(name, self.branches.keys().map(|name| &**name).filter(|_| hints));
                let hint =
                    meant.map_or(". List it under `branches`".into(), |meant| format!(". Did you mean `{meant}`?"));
                refuse(&["run"], &format_args!("there is no branch `{name:.40}`{hint}"));
            }
        }
        let mut survey = Survey { tree: self, path: vec!["root".into()], within: Vec::new(), known: BTreeMap::new() };
        faults.extend(survey.measure(&self.root, 1).err());
        faults
    }

    pub(super) fn review(&self, findings: &mut Review) {
        findings.faults = self.faults();
        for (path, branch) in self.every_branch() {
            let Some((key @ ("sequence" | "select"), list)) = branch.lists().next() else { continue };
            let (goes_on, other) = if key == "select" { (false, "fails") } else { (true, "succeeds") };
            if let Some(last) = list.iter().position(|it| !it.can_end_as(goes_on)).filter(|last| last + 1 < list.len())
            {
                let path = [&path[..], &[key.to_owned(), (last + 1).to_string()]].concat();
                findings
                    .doubts
                    .push(fault(&path, format_args!("this never runs, since the branch before it never {other}")));
            }
        }
    }
}

impl Branch {
    /// False only where its own keys rule that out.
    fn can_end_as(&self, success: bool) -> bool {
        let never_succeeds = self.repeat == Some(Times::Forever) && self.until.is_none();
        match self.result {
            None => !(success && never_succeeds),
            Some(Verdict::Invert) => success || !never_succeeds,
            Some(verdict) => success == (verdict == Verdict::Succeed),
        }
    }
}

type Refuse<'a> = dyn FnMut(&[&str], &dyn Display) + 'a;

fn check_deed(branch: &Branch, refuse: &mut Refuse<'_>) {
    match Vec::from_iter(branch.deeds())[..] {
        [] if branch.until.is_some() => {
            refuse(&["until"], &"it has nothing to do until then. Add `repeat: Forever` and a node")
        }
        [] if branch.tests().next().is_none() => {
            refuse(&[], &"it does nothing. Give it a node, or a `sequence`, `select`, `parallel`, `random` or `run`");
        }
        [first, second, ..] => {
            let remedy = "List them under `sequence`. To replace an inherited branch, write it as a list";
            refuse(
                &[second],
                &format_args!("a branch does one thing, but this has `{first}` and `{second}`. {remedy}"),
            );
        }
        _ => {}
    }
    branch.lists().filter(|(_, list)| list.is_empty()).for_each(|(key, _)| refuse(&[key], &"it lists no branch"));
}

fn check_numbers(branch: &Branch, is_drawn: bool, refuse: &mut Refuse<'_>) {
    match (branch.policy, branch.parallel.as_ref().map(Vec::len)) {
        (Some(_), None) => refuse(&["policy"], &"only a `parallel` has a policy"),
        (Some(Policy::AtLeast(needed)), Some(count)) if !(1..=count).contains(&(needed as usize)) => {
            refuse(&["policy"], &format_args!("it must be from 1 to {count}, which is how many branches it has"));
        }
        _ => {}
    }
    match branch.weight {
        Some(_) if !is_drawn => refuse(&["weight"], &"only a branch that a `random` lists has a weight"),
        Some(weight) if !(weight.is_finite() && weight >= 0.0) => {
            refuse(&["weight"], &"it must be a number, zero or more")
        }
        _ => {}
    }
    if branch.repeat == Some(Times::Count(0)) {
        refuse(&["repeat"], &"it must be 1 or more, or `Forever`");
    }
    if branch.timeout.is_some_and(|timeout| timeout.is_zero()) {
        refuse(&["timeout"], &"it must be above zero");
    }
}

fn check_node(branch: &Branch, refuse: &mut Refuse<'_>) {
    let Some(node) = &branch.node else {
        return branch.with.keys().take(1).for_each(|_| refuse(&["with"], &"only a node has parameters to fill"));
    };
    if let Some(needed) = node.context() {
        refuse(&[], &format_args!("`{}` needs the context `{needed}`, which only a microscene has", node.of()));
    }
    for path in branch.with.keys() {
        binding::check(node, path)
            .unwrap_or_else(|error| refuse(&["with", path], &format_args!("{}: {error}", node.of())));
    }
    // One with variables is checked each time that it is filled.
    if branch.with.is_empty() {
        contain(|| node.check()).unwrap_or_else(|cause| refuse(&[], &format_args!("{}: {cause}", node.of())));
    }
}

fn check_test(key: &str, test: &Test, refuse: &mut Refuse<'_>) {
    let (parts, most) = (test.parts(), BehaviourTree::MAX_DEPTH);
    if parts.iter().any(|&(depth, _)| depth > most) {
        refuse(&[key], &format_args!("conditions may lie at most {most} deep"));
    } else if parts.iter().any(|(_, part)| part.is_empty()) {
        refuse(&[key], &"it asks nothing. Give it a condition, such as `alarmed` or `hp < 3`");
    }
    for condition in test.conditions() {
        contain(|| condition.check())
            .unwrap_or_else(|cause| refuse(&[key], &format_args!("{}: {cause}", condition.of())));
    }
}

/// Measures a tree with its named branches in place, each of which is walked once.
struct Survey<'a> {
    tree: &'a BehaviourTree,
    path: Vec<String>,
    /// The named branches that are being walked, outermost first.
    within: Vec<&'a Arc<str>>,
    known: BTreeMap<&'a Arc<str>, Size>,
}

#[derive(Clone, Copy)]
struct Size {
    levels: usize,
    branches: usize,
}

impl<'a> Survey<'a> {
    fn measure(&mut self, branch: &'a Branch, depth: usize) -> Result<Size, DataError> {
        let mut size = Size { levels: 1, branches: 1 };
        for (index, inner) in self.tree.below(branch).iter().enumerate() {
            self.limit(depth + 1, 0)?;
            let below = match &branch.run {
                Some(name) => self.measure_named(name, inner, depth + 1)?,
                None => {
                    self.path.extend(branch.lists().take(1).flat_map(|(key, _)| [key.to_owned(), index.to_string()]));
                    let below = self.measure(inner, depth + 1)?;
                    self.path.truncate(self.path.len() - 2);
                    below
                }
            };
            size = Size { levels: size.levels.max(below.levels + 1), branches: size.branches + below.branches };
            self.limit(depth + below.levels, size.branches)?;
        }
        Ok(size)
    }

    fn measure_named(&mut self, name: &'a Arc<str>, branch: &'a Branch, depth: usize) -> Result<Size, DataError> {
        if let Some(&size) = self.known.get(name) {
            return Ok(size);
        }
        if let Some(first) = self.within.iter().position(|&outer| outer == name) {
            let ring = Vec::from_iter(self.within[first..].iter().map(|name| format!("`{name:.40}`"))).join(" -> ");
            return Err(fault(
                &self.path,
                format_args!("a branch runs itself: {ring} -> `{name:.40}`. To loop, use `repeat`"),
            ));
        }
        let outer = std::mem::replace(&mut self.path, vec!["branches".into(), name.to_string()]);
        self.within.push(name);
        let size = self.measure(branch, depth)?;
        self.within.pop();
        self.path = outer;
        self.known.insert(name, size);
        Ok(size)
    }

    fn limit(&self, depth: usize, branches: usize) -> Result<(), DataError> {
        let (deepest, most) = (BehaviourTree::MAX_DEPTH, BehaviourTree::MAX_BRANCHES);
        match () {
            () if depth > deepest => Err(fault(&self.path, format_args!("branches may lie at most {deepest} deep"))),
            () if branches > most => Err(fault(&self.path, format_args!("a tree may have at most {most} branches"))),
            () => Ok(()),
        }
    }
}
