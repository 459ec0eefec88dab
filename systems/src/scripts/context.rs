//! A hook's way to what its type declared.

use std::any::{Any, TypeId, type_name};
use std::ops::{Deref, DerefMut};

use leveret_core::prelude::*;
use leveret_core::{Acting, DeclaredAccess, Source};

use super::access::{LookedUp, Shared, Use, Written};
use super::{NodeSet, Registry, StateSet};

/// A type, by its position among those added. What it declared is looked up only if a hook asks for something.
pub(crate) type Declarer<'a> = (&'a Registry, usize);

/// Where components come from: a system's row, or the whole world for a call from outside.
pub(crate) enum Lender<'a> {
    Nodes(DeclaredAccess<'a, NodeSet>),
    States(DeclaredAccess<'a, StateSet>),
    World(Acting<'a>),
}

/// A handler's [`Context`], with the components and resources that a node, stack or state [declared](super::Access).
///
/// Each method gives `None` where there is nothing to give, and panics if the use was not declared.
pub struct ScriptContext<'a, 'b> {
    cx: &'a mut Context<'b>,
    lender: Lender<'a>,
    declarer: Option<Declarer<'a>>,
}

leveret_core::brief_debug!(ScriptContext<'_, '_>);

/// Calls a method of whichever set lends, with the key that was declared.
macro_rules! lend {
    ($lender:expr, $key:ident, $method:ident($($argument:expr)?), |$world:ident| $otherwise:expr) => {
        match $lender {
            Lender::Nodes(set) => set.$method(*$key.downcast_ref()? $(, $argument)?),
            Lender::States(set) => set.$method(*$key.downcast_ref()? $(, $argument)?),
            Lender::World($world) => $otherwise,
        }
    };
}

impl<'a, 'b> ScriptContext<'a, 'b> {
    #[inline]
    pub(crate) fn new(cx: &'a mut Context<'b>, lender: Lender<'a>) -> Self {
        Self { cx, lender, declarer: None }
    }

    /// For a hook of this type.
    #[inline(always)]
    pub(crate) fn lend<'c>(&'c mut self, declarer: Option<Declarer<'c>>) -> ScriptContext<'c, 'b> {
        let lender = match &mut self.lender {
            Lender::Nodes(set) => Lender::Nodes(set.reborrow()),
            Lender::States(set) => Lender::States(set.reborrow()),
            Lender::World(world) => Lender::World(world.reborrow()),
        };
        ScriptContext { cx: self.cx, lender, declarer }
    }

    #[inline]
    #[track_caller]
    fn key<T: 'static, How: 'static>(&self, method: &str) -> &'a dyn Any {
        let all = self.declarer.and_then(|(registry, position)| registry.get(position)).unwrap_or_default();
        match all.iter().find(|declared| declared.usage == TypeId::of::<Use<T, How>>()) {
            Some(declared) => &*declared.key,
            None => panic!("it did not declare this use of `{}`. Call `{method}` in its `declare`", type_name::<T>()),
        }
    }

    /// The entity's own `T`.
    #[track_caller]
    pub fn get<T: Component>(&self) -> Option<&T> {
        let key = self.key::<T, FromSelf>("read");
        lend!(&self.lender, key, get(), |acting| acting.world().get(self.entity()))
    }

    /// The `T` that a source finds.
    #[track_caller]
    pub fn get_from<T: Component, From: Source>(&self) -> Option<&T> {
        let key = self.key::<T, From>("read_from");
        lend!(&self.lender, key, get(), |acting| acting.world().get(acting.world().provider::<T, From>(self.entity())?))
    }

    /// The entity's own `T`, which counts as changed.
    #[track_caller]
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut T> {
        let key = self.key::<T, Written>("write");
        lend!(&mut self.lender, key, get_mut(), |acting| acting.get_mut())
    }

    /// Any entity's `T`.
    #[track_caller]
    pub fn lookup<T: Component>(&self, entity: Entity) -> Option<&T> {
        let key = self.key::<T, LookedUp>("lookup");
        lend!(&self.lender, key, lookup(entity), |acting| acting.world().get(entity))
    }

    /// Whether an entity is alive. This needs no declaring.
    pub fn exists(&self, entity: Entity) -> bool {
        match &self.lender {
            Lender::Nodes(set) => set.contains(entity),
            Lender::States(set) => set.contains(entity),
            Lender::World(acting) => acting.world().contains(entity),
        }
    }

    /// A resource.
    #[track_caller]
    pub fn resource<R: Resource>(&self) -> Option<&R> {
        let key = self.key::<R, Shared>("resource");
        lend!(&self.lender, key, resource(), |acting| acting.world().resource())
    }
}

impl<'b> Deref for ScriptContext<'_, 'b> {
    type Target = Context<'b>;

    #[inline]
    fn deref(&self) -> &Context<'b> {
        self.cx
    }
}

impl DerefMut for ScriptContext<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        self.cx
    }
}
