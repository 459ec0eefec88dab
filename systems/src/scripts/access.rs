//! Gathering what each type uses into the access set of the system that runs it.

use std::any::{Any, TypeId};
use std::sync::Arc;

use leveret_core::prelude::*;
use leveret_core::{AccessSet, Source};

/// Names the union of what nodes and stacks declare.
pub(crate) struct NodeSet;

/// Names the union of what states declare.
pub(crate) struct StateSet;

/// Tells declarations apart. `How` is a source, or one of the three below.
pub(super) type Use<T, How> = (T, How);
pub(super) struct Written;
pub(super) struct LookedUp;
pub(super) struct Shared;

/// One use, and its key in the set.
pub(crate) struct Declaration {
    pub(super) usage: TypeId,
    pub(super) key: Box<dyn Any + Send + Sync>,
}

enum Set<'a> {
    Nodes(AccessSet<'a, NodeSet>),
    States(AccessSet<'a, StateSet>),
}

/// Where a node, stack or state says what it reads and writes. Its [context](super::ScriptContext) gives it only that.
///
/// One system runs all nodes, and another all states, so each takes the union and follows the rules of any system.
/// If one type writes a component, no other may look it up, or read it `FromSelfOrParents` or `FromWithin`.
pub struct Access<'a> {
    set: Set<'a>,
    declared: Vec<Declaration>,
}

leveret_core::brief_debug!(Access<'_>);

macro_rules! declare {
    ($access:ident, $usage:ty, $($call:tt)*) => {{
        let key: Box<dyn Any + Send + Sync> = match &mut $access.set {
            Set::Nodes(set) => Box::new(set.$($call)*),
            Set::States(set) => Box::new(set.$($call)*),
        };
        $access.declared.push(Declaration { usage: TypeId::of::<$usage>(), key });
        $access
    }};
}

impl<'a> Access<'a> {
    pub(crate) fn for_nodes(game: &'a mut Game, owner: &'static str) -> Self {
        Self { set: Set::Nodes(game.access_set().on_behalf_of(owner)), declared: Vec::new() }
    }

    pub(crate) fn for_states(game: &'a mut Game, owner: &'static str) -> Self {
        Self { set: Set::States(game.access_set().on_behalf_of(owner)), declared: Vec::new() }
    }

    pub(crate) fn gather(mut self, declare: fn(&mut Access<'_>)) -> Arc<[Declaration]> {
        declare(&mut self);
        self.declared.into()
    }

    /// Reads the entity's own `T`.
    pub fn read<T: Component>(&mut self) -> &mut Self {
        self.read_from::<T, FromSelf>()
    }

    /// Reads `T` from a source, such as `FromSelfOrParents`.
    pub fn read_from<T: Component, From: Source>(&mut self) -> &mut Self {
        declare!(self, Use<T, From>, input::<T, From>())
    }

    /// Reads and writes the entity's own `T`.
    pub fn write<T: Component>(&mut self) -> &mut Self {
        self.read::<T>();
        declare!(self, Use<T, Written>, output::<T>())
    }

    /// Reads any entity's `T`.
    pub fn lookup<T: Component>(&mut self) -> &mut Self {
        declare!(self, Use<T, LookedUp>, lookup::<T>())
    }

    /// Reads a resource.
    pub fn resource<R: Resource>(&mut self) -> &mut Self {
        declare!(self, Use<R, Shared>, resource::<R>())
    }
}

/// What each type of a family that was added to a game declares, by its position. Clones share it.
#[derive(Clone, Default)]
pub(crate) struct Registry(Arc<Vec<Option<Arc<[Declaration]>>>>);

impl Registry {
    #[inline]
    pub fn get(&self, position: usize) -> Option<&[Declaration]> {
        self.0.get(position)?.as_deref()
    }

    pub fn insert(&mut self, position: usize, declared: Arc<[Declaration]>) {
        let all = Arc::make_mut(&mut self.0);
        all.resize(all.len().max(position + 1), None);
        all[position] = Some(declared);
    }
}
