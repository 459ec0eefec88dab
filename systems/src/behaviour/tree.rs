//! A tree as it is written.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::prelude::*;

use super::{Branch, TreeRun};
use crate::states::Variables;

/// Decides what its entity does. It starts by itself, and starts again whenever its root has ended.
#[derive(Component, Clone, Debug)]
#[component(requires(Variables), owns(TreeRun))]
#[data(review = Self::review)]
#[non_exhaustive]
pub struct BehaviourTree {
    /// The branch that it runs.
    pub root: Branch,
    /// Branches by name, for others to `run`. A file that inherits the tree can replace each.
    pub branches: BTreeMap<Arc<str>, Branch>,
    /// Another entity, whose `Variables` it uses in place of its own.
    pub variables: Option<Entity>,
    /// If not, what it was doing is cancelled. It starts afresh when it is enabled.
    pub enabled: bool,
}

impl Default for BehaviourTree {
    fn default() -> Self {
        Self::new(Branch::default())
    }
}

/// The fields and indices that lead from a tree to a branch.
pub(crate) type Path = Vec<String>;

impl BehaviourTree {
    /// How deep branches may lie within one another, counting through `run`. The same goes for the parts of a [`Test`](super::Test).
    pub const MAX_DEPTH: usize = 32;
    /// How many branches a tree may have, counting a named one for each time that it is `run`.
    pub const MAX_BRANCHES: usize = 10_000;

    /// One that runs `root`.
    pub fn new(root: Branch) -> Self {
        Self { root, branches: BTreeMap::new(), variables: None, enabled: true }
    }

    /// Adds a named branch, in place of any other of that name.
    #[must_use]
    pub fn with_branch(mut self, name: &str, branch: Branch) -> Self {
        self.branches.insert(name.into(), branch);
        self
    }

    /// What a branch runs: its list, or the branch that it names.
    pub(super) fn below<'a>(&'a self, branch: &'a Branch) -> &'a [Branch] {
        match &branch.run {
            Some(name) => self.branches.get(name).map_or(&[], std::slice::from_ref),
            None => branch.lists().next().map_or(&[], |(_, list)| list),
        }
    }

    /// Each branch once, in the order written, but for those beyond the limit of depth.
    pub(crate) fn every_branch(&self) -> Vec<(Path, &Branch)> {
        fn gather<'a>(branch: &'a Branch, path: &Path, depth: usize, all: &mut Vec<(Path, &'a Branch)>) {
            all.push((path.clone(), branch));
            for (key, list) in branch.lists().filter(|_| depth < BehaviourTree::MAX_DEPTH) {
                for (index, inner) in list.iter().enumerate() {
                    gather(inner, &[&path[..], &[key.to_owned(), index.to_string()]].concat(), depth + 1, all);
                }
            }
        }
        let mut all = Vec::new();
        gather(&self.root, &vec!["root".to_owned()], 1, &mut all);
        for (name, branch) in &self.branches {
            gather(branch, &vec!["branches".to_owned(), name.to_string()], 1, &mut all);
        }
        all
    }
}
