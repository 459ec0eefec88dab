//! The entities of a prefab while its layers are merged. They lie in one list, so any depth is safe.

use std::cell::Cell;
use std::collections::HashMap;
use std::sync::Arc;

use leveret_core::reflect::{StateType, Value};

use super::document::Removal;
use super::path::{EntityPath, Named};
use super::sources::FileId;
use crate::yaml::{Node, Position};

/// Up to this many namesakes, checking each one's ancestry beats searching a subtree.
const FEW_NAMESAKES: usize = 8;

/// A component, event or resource, as the layers so far give it.
pub(super) struct Merged {
    pub ty: StateType,
    /// Partial, and shared with the file until a later layer changes it.
    pub value: Arc<Value>,
    /// Each layer that had a say, earliest first, for placing a fault.
    pub origins: Vec<(FileId, Node)>,
    /// Something in it was refused already, so what it lacks is no news.
    pub faulty: bool,
    /// At least as many as its maps have.
    pub entries: usize,
}

#[derive(Default)]
pub(super) struct Member {
    pub name: Arc<str>,
    /// The root is 0, and its own parent.
    pub parent: usize,
    /// Stands for a live entity that `name`, a path, will be matched against when the prefab is applied.
    pub sought: bool,
    pub components: Vec<Merged>,
    pub events: Vec<Merged>,
    pub enabled: Option<bool>,
    /// What a live entity loses when the prefab is applied to it.
    pub removed: Vec<Removal>,
    /// The files that were merged in here, so that a diamond applies once.
    pub files: Vec<FileId>,
    /// It or an ancestor has a base that could not be read, so what it lacks is no news.
    pub broken: bool,
    children: Vec<usize>,
    dead: bool,
}

pub(super) struct Tree {
    pub members: Vec<Member>,
    /// Counts the steps of searches, which a file could otherwise make quadratic.
    pub searched: Cell<usize>,
    children: HashMap<Arc<str>, Namesakes>,
    sought: HashMap<(usize, EntityPath), usize>,
}

#[derive(Default)]
struct Namesakes {
    by_parent: HashMap<usize, usize>,
    /// By parent, where it was last removed.
    removals: HashMap<usize, (FileId, Position)>,
    /// Oldest first, the removed included.
    all: Vec<usize>,
}

impl Tree {
    pub fn new() -> Self {
        Self {
            members: vec![Member::default()],
            searched: Cell::new(0),
            children: HashMap::new(),
            sought: HashMap::new(),
        }
    }

    pub fn child_or_new(&mut self, parent: usize, name: &Arc<str>) -> usize {
        self.child(parent, name).unwrap_or_else(|| {
            let child = self.add(parent, name.clone(), false);
            let namesakes = self.children.entry(name.clone()).or_default();
            namesakes.by_parent.insert(parent, child);
            namesakes.all.push(child);
            child
        })
    }

    pub fn sought_or_new(&mut self, parent: usize, path: &EntityPath) -> usize {
        let key = (parent, path.clone());
        self.sought.get(&key).copied().unwrap_or_else(|| {
            let member = self.add(parent, path.to_string().into(), true);
            *self.sought.entry(key).or_insert(member)
        })
    }

    fn add(&mut self, parent: usize, name: Arc<str>, sought: bool) -> usize {
        let (child, broken) = (self.members.len(), self.members[parent].broken);
        self.members.push(Member { name, parent, sought, broken, ..Member::default() });
        self.members[parent].children.push(child);
        child
    }

    pub fn remove(&mut self, child: usize, written: (FileId, Position)) {
        let Member { name, parent, .. } = &self.members[child];
        let (parent, path) = (*parent, EntityPath::through([&**name]));
        if let Some(namesakes) = self.children.get_mut(name) {
            namesakes.by_parent.remove(&parent);
            namesakes.removals.insert(parent, written);
        }
        self.members[parent].removed.push(Removal::Child(path));
        self.members[child].dead = true;
    }

    /// Where a file says to remove this child.
    pub fn removal(&self, parent: usize, name: &str) -> Option<(FileId, Position)> {
        self.children.get(name)?.removals.get(&parent).copied()
    }

    pub fn children(&self, parent: usize) -> impl DoubleEndedIterator<Item = usize> {
        self.count(self.members[parent].children.len());
        self.members[parent].children.iter().copied().filter(|&child| !self.members[child].dead)
    }

    /// `top` and all below it, each followed by its own descendants.
    pub fn subtree(&self, top: usize) -> impl Iterator<Item = usize> {
        let mut stack = vec![top];
        std::iter::from_fn(move || {
            let member = stack.pop()?;
            stack.extend(self.children(member).rev());
            Some(member)
        })
    }

    /// From `member` up to, but without, `ancestor` or the root.
    fn lineage(&self, member: usize, ancestor: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(member), |&member| Some(self.members[member].parent))
            .take_while(move |&member| member != ancestor && member != 0)
            .inspect(|_| self.count(1))
    }

    pub fn path(&self, ancestor: usize, member: usize) -> EntityPath {
        let upwards = Vec::from_iter(self.lineage(member, ancestor));
        // Copying a name costs about as much as this many steps.
        self.count(upwards.len() * 16);
        EntityPath::through(upwards.into_iter().rev().map(|member| &*self.members[member].name))
    }

    fn count(&self, steps: usize) {
        self.searched.set(self.searched.get() + steps);
    }
}

impl Named for Tree {
    type Id = usize;

    fn child(&self, parent: usize, name: &str) -> Option<usize> {
        self.count(1);
        self.children.get(name)?.by_parent.get(&parent).copied()
    }

    fn descendants_named(&self, ancestor: usize, name: &str) -> Vec<usize> {
        let all = self.children.get(name).map_or(&[][..], |namesakes| &namesakes.all);
        if all.len() > FEW_NAMESAKES {
            let named = |&member: &usize| *self.members[member].name == *name && !self.members[member].sought;
            return self.subtree(ancestor).skip(1).filter(named).collect();
        }
        let is_below = |&member: &usize| {
            let highest = self.lineage(member, ancestor).take_while(|&step| !self.members[step].dead).last();
            highest.is_some_and(|highest| self.members[highest].parent == ancestor)
        };
        all.iter().copied().filter(is_below).collect()
    }
}
