//! What a column holds, and all the columns that hold it.
#![allow(unsafe_code, reason = "calls typed functions on type-erased values")]

use std::alloc::Layout;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{Column, Storage, TableId, Tick};
use crate::component::NamedType;
use crate::native::NativeKind;
use crate::reflect::{StateType, Writer};
use crate::{Component, Hook};

pub(crate) type KindId = u32;

/// Called with the address of a live value of the kind.
pub(crate) type ErasedHook = Box<dyn Fn(*mut u8, &mut Hook<'_>)>;

/// One kind of column, in every table.
pub struct Kind {
    /// Has an entry for every table.
    pub(crate) by_table: Vec<Column>,
    pub(crate) layout: Layout,
    pub(crate) tracked: bool,
    /// No earlier than any mark in these columns.
    pub(crate) latest: AtomicU32,
    /// When it was last taken from a living entity, in this era.
    pub(crate) removed: Tick,
    /// The tables that have this column.
    pub(crate) tables: Vec<TableId>,
    /// `None` for bindings and marks, which are plain numbers.
    pub(crate) component: Option<ComponentType>,
    pub(crate) on_add: Vec<ErasedHook>,
    pub(crate) on_remove: Vec<ErasedHook>,
    pub(crate) requires: Vec<Requirement>,
    /// What is removed along with it.
    pub(crate) owns: Vec<KindId>,
    pub(crate) native: Option<Rc<dyn NativeKind>>,
}

impl Kind {
    #[inline]
    pub(crate) fn changed_since(&self, tick: Tick) -> bool {
        self.latest.load(Relaxed) > tick
    }
}

/// A component that another brings with it.
#[derive(Clone, Copy)]
pub(crate) struct Requirement {
    pub kind: KindId,
    pub write_default: unsafe fn(*mut u8),
}

/// All that storage needs to know of a component type.
#[derive(Clone, Copy)]
pub struct ComponentType {
    pub(crate) name: NamedType,
    pub(crate) drop: Option<unsafe fn(*mut u8)>,
    pub(crate) of: StateType,
}

brief_debug!(ComponentType);

impl ComponentType {
    pub(crate) fn of<T: Component>() -> Self {
        Self::new(StateType::of_component::<T>())
    }

    pub(crate) fn new(of: StateType) -> Self {
        Self { name: of.named(), drop: of.0.drop, of }
    }
}

impl Storage {
    pub(crate) fn state_type(&self, kind: KindId) -> StateType {
        self.kinds[kind as usize].component.expect("a component's kind").of
    }

    /// What a type brings with it, if it is a component that was registered.
    pub(crate) fn required_by(&self, of: StateType) -> impl Iterator<Item = StateType> {
        let requirements = self.find_kind(of.0.id).into_iter().flat_map(|kind| &self.kinds[kind as usize].requires);
        requirements.map(|requirement| self.state_type(requirement.kind))
    }

    /// Writes every value of a component in a table.
    pub(crate) fn write_column(&self, kind: KindId, table: TableId, out: &mut Writer) {
        let (of, column) = (self.state_type(kind), self.column(kind, table));
        assert!(column.exists());
        for row in 0..self.rows(table) {
            // SAFETY: a live value of this kind. Systems write only while the scheduler has the world.
            unsafe { &*(of.0.reflect)(column.data.add(row * of.0.layout.size())) }.write(out);
        }
    }
}

/// Declares what comes with a component type. `#[component(..)]` calls this for you.
pub struct ComponentSetup<'a, T> {
    storage: &'a mut Storage,
    kind: KindId,
    component: PhantomData<fn(T) -> T>,
}

brief_debug!([T] ComponentSetup<'_, T>);

impl<'a, T: Component> ComponentSetup<'a, T> {
    pub(crate) fn new(storage: &'a mut Storage) -> Self {
        let kind = storage.register(ComponentType::of::<T>());
        Self { storage, kind, component: PhantomData }
    }

    pub(crate) fn run(storage: &mut Storage, kind: KindId) {
        T::set_up(&mut ComponentSetup { storage, kind, component: PhantomData });
    }

    pub(crate) fn kind(&self) -> KindId {
        self.kind
    }

    /// Adding `T` also adds a default `R`, unless the entity has or is being given one.
    pub fn requires<R: Component + Default>(&mut self) -> &mut Self {
        let kind = self.storage.register(ComponentType::of::<R>());
        // SAFETY: callers pass the address of room for an `R`.
        let write_default = |room: *mut u8| unsafe { room.cast::<R>().write(R::default()) };
        self.own().requires.push(Requirement { kind, write_default });
        self
    }

    /// As [`Self::requires`], and removing `T` removes `R` too. For data that is derived from `T`.
    pub fn owns<R: Component + Default>(&mut self) -> &mut Self {
        let kind = self.storage.register(ComponentType::of::<R>());
        self.own().owns.push(kind);
        self.requires::<R>()
    }

    /// Notes when each `T` is written, so that a [`Reader`](crate::Reader) can tell which changed.
    pub fn tracked(&mut self) -> &mut Self {
        self.storage.track(self.kind);
        self
    }

    /// Calls `hook` just after each `T` is added.
    pub fn on_add(&mut self, hook: impl Fn(&mut T, &mut Hook<'_>) + 'static) -> &mut Self {
        self.own().on_add.push(Self::erase(hook));
        self
    }

    /// Calls `hook` just before each `T` is removed, replaced or despawned, but not when the world is dropped.
    pub fn on_remove(&mut self, hook: impl Fn(&mut T, &mut Hook<'_>) + 'static) -> &mut Self {
        self.own().on_remove.push(Self::erase(hook));
        let Storage { kinds, tables, .. } = self.storage;
        kinds[self.kind as usize].tables.iter().for_each(|&table| tables[table as usize].is_plain = false);
        self
    }

    pub(crate) fn own(&mut self) -> &mut Kind {
        &mut self.storage.kinds[self.kind as usize]
    }

    fn erase(hook: impl Fn(&mut T, &mut Hook<'_>) + 'static) -> ErasedHook {
        // SAFETY: hooks are stored with the kind of `T` and called with its values, while the world is borrowed.
        Box::new(move |value, context| hook(unsafe { &mut *value.cast::<T>() }, context))
    }
}
