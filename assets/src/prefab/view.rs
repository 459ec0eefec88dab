//! Reading a prefab without spawning it.

use std::fmt;

use leveret_core::reflect::{StateType, Value};
use leveret_core::{Component, Entity, Resource, World};

use super::live::Live;
use super::path::{EntityPath, Start, Step};
use super::{Node, Prefab};

/// An entity of a [`Prefab`], as its files give it. Fields that hold entities mean nothing until it is spawned.
#[derive(Clone, Copy)]
pub struct PrefabEntity<'a> {
    prefab: &'a Prefab,
    index: usize,
}

leveret_core::brief_debug!(PrefabEntity<'_> { index });

impl Prefab {
    /// Its file, from the asset folder.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The root first, and each followed by its descendants.
    pub fn entities(&self) -> impl Iterator<Item = PrefabEntity<'_>> {
        (0..self.nodes.len()).map(|index| PrefabEntity { prefab: self, index })
    }

    /// A resource that it sets as a scene, with defaults for the fields that it leaves out.
    pub fn resource<R: Resource>(&self) -> Option<R> {
        self.resource_value(StateType::of_resource::<R>())?.to().ok()
    }

    /// The fields that are written for one of its resources.
    #[doc(hidden)]
    pub fn resource_value(&self, of: StateType) -> Option<&Value> {
        self.resources.iter().find(|(other, _)| *other == of).map(|(_, value)| &**value)
    }

    /// Whether it can only be laid over another.
    #[doc(hidden)]
    pub fn is_partial(&self) -> bool {
        self.template.is_none()
    }
}

impl<'a> PrefabEntity<'a> {
    fn node(self) -> &'a Node {
        &self.prefab.nodes[self.index]
    }

    /// Its name.
    pub fn name(self) -> &'a str {
        &self.node().name
    }

    /// The way to it from the root, such as `~/turret/barrel`.
    pub fn path(self) -> String {
        let below_root = std::iter::successors(Some(self), |entity| entity.parent()).filter(|entity| entity.index > 0);
        let mut steps = Vec::from_iter(below_root.map(|entity| Step::Child(entity.name().into())));
        steps.reverse();
        EntityPath { start: Start::File, steps }.to_string()
    }

    /// Whether it is made `from` another file.
    #[doc(hidden)]
    pub fn has_base(self) -> bool {
        self.node().has_base
    }

    /// Its parent, unless it is the root.
    pub fn parent(self) -> Option<Self> {
        (self.index > 0).then(|| Self { index: self.node().parent, ..self })
    }

    /// Its children, in order.
    pub fn children(self) -> impl Iterator<Item = Self> {
        self.node().children.iter().map(move |&index| Self { index, ..self })
    }

    /// The entity at a path from this one, such as `../turret`. A path that leaves the prefab finds nothing.
    pub fn find(self, path: &str) -> Option<Self> {
        let path = EntityPath::parse(path);
        let start = match path.start {
            Start::Bare | Start::Here => self,
            Start::File => Self { index: 0, ..self },
            Start::Top => return None,
        };
        path.steps.iter().try_fold(start, |here, step| match step {
            Step::Up => here.parent(),
            Step::Child(name) => here.children().find(|child| child.name() == name),
        })
    }

    /// A component that is written for it, with defaults for the fields that are left out.
    pub fn get<T: Component>(self) -> Option<T> {
        self.value(StateType::of_component::<T>())?.to().ok()
    }

    /// The fields that are written for one of its components.
    pub fn value(self, of: StateType) -> Option<&'a Value> {
        self.node().components.iter().find(|(other, _)| *other == of).map(|(_, value)| &**value)
    }

    /// As [`Self::value`], with the entities that its paths lead to when the prefab's root is `root`. One that leads
    /// nowhere gives [`Entity::NONE`].
    #[doc(hidden)]
    pub fn value_in(self, world: &World, root: Entity, of: StateType) -> Option<Value> {
        let mut live = Live::locate(self.prefab, world, root);
        live.look_outside(world);
        Some(live.bound(self.value(of)?))
    }

    /// The events that it gets when it is spawned.
    pub fn events(self) -> impl Iterator<Item = (StateType, &'a Value)> {
        self.node().events.iter().map(|(of, value)| (*of, &**value))
    }
}

/// As messages name it: `ship.yaml: ~/turret`.
impl fmt::Display for PrefabEntity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: `{}`", self.prefab.path, self.path())
    }
}
