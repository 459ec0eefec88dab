//! Values that belong to the whole world.
#![allow(unsafe_code, reason = "lends values to systems whose access the scheduler has checked")]

use std::any::{Any, TypeId};
use std::ptr::NonNull;

use rustc_hash::FxHashMap;

use super::World;
use crate::Resource;
use crate::component::NamedType;
use crate::reflect::StateType;
use crate::reflect::generated::Reflect;

pub(crate) type ResourceId = u32;

/// A type can be stored once shared and once thread-bound.
#[derive(Clone, Copy)]
pub struct ResourceType {
    pub(crate) name: NamedType,
    pub(crate) thread_bound: bool,
    /// Lets saves name a generic resource that a system uses, before the world has one.
    pub(crate) state: Option<StateType>,
}

impl PartialEq for ResourceType {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        (self.name, self.thread_bound) == (other.name, other.thread_bound)
    }
}

impl Eq for ResourceType {}

impl ResourceType {
    pub(crate) fn of<R: 'static>(thread_bound: bool) -> Self {
        Self { name: NamedType::of::<R>(), thread_bound, state: None }
    }

    pub(crate) fn shared<R: Resource>() -> Self {
        Self::erased(StateType::of_resource::<R>())
    }

    pub(crate) fn bound<R: 'static>() -> Self {
        Self::of::<R>(true)
    }

    fn erased(of: StateType) -> Self {
        Self { name: of.named(), thread_bound: false, state: Some(of) }
    }
}

struct Entry {
    /// An owned box, kept raw so that a system can write it through a shared world.
    value: Option<NonNull<dyn Any>>,
    /// `None` if it is thread-bound.
    of: Option<StateType>,
}

#[derive(Default)]
pub(crate) struct Resources {
    entries: Vec<Entry>,
    ids: FxHashMap<(TypeId, bool), ResourceId>,
    /// Set when one is removed or a system added, so that the game checks again that its systems have theirs.
    pub unchecked: bool,
}

impl Resources {
    pub fn register(&mut self, resource: ResourceType) -> ResourceId {
        *self.ids.entry((resource.name.id, resource.thread_bound)).or_insert_with(|| {
            self.entries.push(Entry { value: None, of: None });
            self.entries.len() as ResourceId - 1
        })
    }

    /// Null if the world lacks it.
    #[inline]
    pub fn address(&self, id: ResourceId) -> *mut u8 {
        self.entries[id as usize].value.map_or(std::ptr::null_mut(), |value| value.as_ptr().cast())
    }

    fn find<R: 'static>(&self, thread_bound: bool) -> Option<NonNull<R>> {
        NonNull::new(self.address(*self.ids.get(&(TypeId::of::<R>(), thread_bound))?).cast())
    }

    fn get<R: 'static>(&self, thread_bound: bool) -> Option<&R> {
        // SAFETY: entries are found by type. Systems write them only while the scheduler has the world.
        self.find(thread_bound).map(|value| unsafe { value.as_ref() })
    }

    pub fn get_mut<R: 'static>(&mut self, thread_bound: bool) -> Option<&mut R> {
        // SAFETY: entries are found by type, and borrowed with `self`.
        self.find(thread_bound).map(|mut value| unsafe { value.as_mut() })
    }

    /// `value` is of the type named.
    fn put(&mut self, named: ResourceType, value: Option<Box<dyn Any>>, of: Option<StateType>) -> Option<Box<dyn Any>> {
        self.unchecked |= value.is_none();
        let (id, value) = (self.register(named), value.map(|value| NonNull::from(Box::leak(value))));
        let old = std::mem::replace(&mut self.entries[id as usize], Entry { value, of }).value?;
        // SAFETY: this entry held a leaked box, and no longer does.
        Some(unsafe { Box::from_raw(old.as_ptr()) })
    }

    fn replace<R: 'static>(&mut self, thread_bound: bool, value: Option<R>, of: Option<StateType>) -> Option<R> {
        let old = self.put(ResourceType::of::<R>(thread_bound), value.map(|value| Box::new(value) as _), of)?;
        Some(*old.downcast().expect("entries are found by type"))
    }

    /// Drops the one that it replaces.
    pub fn insert_erased(&mut self, of: StateType, value: Box<dyn Reflect>) {
        assert!((&*value as &dyn Any).type_id() == of.0.id, "a value is of its own type");
        self.put(ResourceType::erased(of), Some(value), Some(of));
    }

    pub fn remove_erased(&mut self, of: StateType) -> Option<Box<dyn Any>> {
        self.put(ResourceType::erased(of), None, None)
    }

    fn address_of(&self, of: StateType) -> Option<*mut dyn Reflect> {
        let address = NonNull::new(self.address(*self.ids.get(&(of.0.id, false))?))?;
        Some((of.0.reflect)(address.as_ptr()))
    }

    pub fn reflect(&self, of: StateType) -> Option<&dyn Reflect> {
        // SAFETY: as in `get`.
        self.address_of(of).map(|value| unsafe { &*value })
    }

    pub fn reflect_mut(&mut self, of: StateType) -> Option<&mut dyn Reflect> {
        // SAFETY: as in `get_mut`.
        self.address_of(of).map(|value| unsafe { &mut *value })
    }

    /// Those that are game state, in the order of their names.
    pub fn state(&self) -> Vec<(StateType, &dyn Reflect)> {
        let types = self.entries.iter().filter_map(|entry| entry.of).filter(|of| !of.is_transient());
        let mut state: Vec<_> = types.filter_map(|of| Some((of, self.reflect(of)?))).collect();
        state.sort_by_key(|(of, _)| of.shape().full_name());
        state
    }
}

impl Drop for Resources {
    /// Last first, since later resources are built on earlier ones.
    fn drop(&mut self) {
        let values = self.entries.drain(..).rev().filter_map(|entry| entry.value);
        // SAFETY: each is a leaked box that its entry owned.
        drop(values.map(|value| unsafe { Box::from_raw(value.as_ptr()) }).collect::<Vec<_>>());
    }
}

impl World {
    /// Adds a resource, and returns the one it replaces.
    pub fn insert_resource<R: Resource>(&mut self, resource: R) -> Option<R> {
        self.resources.replace(false, Some(resource), Some(StateType::of_resource::<R>()))
    }

    /// Takes a resource out.
    pub fn remove_resource<R: Resource>(&mut self) -> Option<R> {
        self.resources.replace(false, None, None)
    }

    /// A resource, if the world has it.
    pub fn resource<R: Resource>(&self) -> Option<&R> {
        self.resources.get(false)
    }

    /// A resource to change, if the world has it.
    pub fn resource_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.resources.get_mut(false)
    }

    /// Adds a resource that never leaves the main thread, and returns the one it replaces.
    /// It may be of any type, and is not part of saves or the state hash.
    pub fn insert_thread_bound<R: 'static>(&mut self, resource: R) -> Option<R> {
        self.resources.replace(true, Some(resource), None)
    }

    /// Takes a thread-bound resource out.
    pub fn remove_thread_bound<R: 'static>(&mut self) -> Option<R> {
        self.resources.replace(true, None, None)
    }

    /// A thread-bound resource, if the world has it.
    pub fn thread_bound<R: 'static>(&self) -> Option<&R> {
        self.resources.get(true)
    }

    /// A thread-bound resource to change, if the world has it.
    pub fn thread_bound_mut<R: 'static>(&mut self) -> Option<&mut R> {
        self.resources.get_mut(true)
    }
}
