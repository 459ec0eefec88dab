//! Access that is put together at start-up, for systems that run code of types they do not know.
#![allow(unsafe_code, reason = "lends values that were declared at start-up")]

use std::any::TypeId;
use std::marker::PhantomData;

use super::input::Reader;
use super::kernel::Ids;
use super::{Declared, Field, FieldIds, FieldList, Input, Need, Output, Run, Source, Target};
use crate::component::NamedType;
use crate::hierarchy::Reach;
use crate::storage::{ComponentType, TableId};
use crate::world::ResourceType;
use crate::{Component, Entity, Resource};

struct Set {
    name: NamedType,
    fields: FieldList,
    /// A system was bound to it, so cannot see later additions.
    closed: bool,
}

#[derive(Default)]
pub(crate) struct DeclaredSets(Vec<Set>);

impl DeclaredSets {
    fn set(&mut self, name: NamedType) -> &mut Set {
        let position = self.0.iter().position(|set| set.name == name).unwrap_or_else(|| {
            self.0.push(Set { name, fields: FieldList::default(), closed: false });
            self.0.len() - 1
        });
        &mut self.0[position]
    }

    pub fn open<S: 'static>(&mut self) -> AccessSet<'_, S> {
        AccessSet { set: self.set(NamedType::of::<S>()), name: PhantomData, owner: "" }
    }

    pub fn close(&mut self, name: NamedType) -> &[Field] {
        let set = self.set(name);
        set.closed = true;
        &set.fields.0
    }
}

/// Inputs and outputs that a system takes all at once, as a [`Declared<S>`] field. All are optional.
///
/// Each method returns a key for [`DeclaredAccess`], and panics if a system that uses the set has already run.
pub struct AccessSet<'a, S> {
    set: &'a mut Set,
    name: PhantomData<S>,
    owner: &'static str,
}

brief_debug!([S] AccessSet<'_, S>);

macro_rules! keys {
    ($($(#[$doc:meta])* $key:ident)*) => {$(
        $(#[$doc])*
        pub struct $key<S, T>(usize, PhantomData<fn() -> (S, T)>);

        impl<S, T> Clone for $key<S, T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<S, T> Copy for $key<S, T> {}

        brief_debug!([S, T] $key<S, T>);
    )*};
}
keys! {
    /// Names a component that the set `S` reads.
    InputKey
    /// Names a component that the set `S` writes.
    OutputKey
    /// Names a component that the set `S` reads on any entity.
    LookupKey
    /// Names a resource that the set `S` reads.
    ResourceKey
}

impl<S> AccessSet<'_, S> {
    /// Has messages about a conflict blame `owner` for what is declared through this value.
    #[must_use]
    #[doc(hidden)]
    pub fn on_behalf_of(self, owner: &'static str) -> Self {
        Self { owner, ..self }
    }

    /// Reads `T` from a source, with the same cached bindings as any input.
    pub fn input<T: Component, From: Source>(&mut self) -> InputKey<S, T> {
        InputKey(
            self.add(|fields| fields.component(ComponentType::of::<T>(), From::reach(), Need::Optional, false)),
            PhantomData,
        )
    }

    /// Writes the entity's own `T`.
    pub fn output<T: Component>(&mut self) -> OutputKey<S, T> {
        OutputKey(
            self.add(|fields| fields.component(ComponentType::of::<T>(), Reach::Own, Need::Optional, true)),
            PhantomData,
        )
    }

    /// Reads `T` on any entity. The system must not write `T`.
    pub fn lookup<T: Component>(&mut self) -> LookupKey<S, T> {
        LookupKey(self.add(|fields| fields.push(Target::Lookup(ComponentType::of::<T>()), false)), PhantomData)
    }

    /// Reads a resource.
    pub fn resource<R: Resource>(&mut self) -> ResourceKey<S, R> {
        let target = Target::Resource { resource: ResourceType::shared::<R>(), required: false };
        ResourceKey(self.add(|fields| fields.push(target, false)), PhantomData)
    }

    fn add(&mut self, declare: impl FnOnce(&mut FieldList)) -> usize {
        let Set { name, fields, closed } = self.set;
        assert!(!*closed, "the access set `{name}` is already in use. Add to it before the first frame");
        let position = fields.0.len();
        declare(fields);
        fields.0[position].name = self.owner;
        position
    }
}

/// What a [`Declared<S>`] field gives a handler.
///
/// Its methods return `None` where the entity has nothing to give, and for another game's key.
pub struct DeclaredAccess<'a, S> {
    row: SetRow,
    set: PhantomData<(&'a mut (), S)>,
}

brief_debug!([S] DeclaredAccess<'_, S>);

#[derive(Clone, Copy)]
pub struct SetRow {
    run: *const Run<'static>,
    members: FieldIds,
    table: TableId,
    row: usize,
}

brief_debug!(SetRow);

impl<S> DeclaredAccess<'_, S> {
    fn member(&self, key: usize) -> Option<(&Run<'_>, &Field, Ids<'_>)> {
        // SAFETY: the run outlives every handler call in it.
        let run = unsafe { &*self.row.run };
        let members = self.row.members.data as usize..self.row.members.extra as usize;
        Some((run, run.system.fields[members.clone()].get(key)?, Ids::new(&run.system.ids[members][key..])))
    }

    fn component<T: Component>(&self, key: usize, writes: bool) -> Option<*mut T> {
        let (run, field, mut ids) = self.member(key).filter(|(_, field, _)| field.writes == writes)?;
        let reach = field.component().filter(|field| field.component.name.id == TypeId::of::<T>())?.reach;
        // SAFETY: a field of `T` that the system was bound with, on a row that it runs on.
        unsafe {
            let reader = Reader::new(run, &mut ids.clone()).enter(self.row.table);
            let (column, row) = reader.find(self.row.row, reach.includes_own(), reach.inherits());
            if writes && column.is_tracked() {
                column.mark(row, run.tick, &run.kind(ids.take().data).latest);
            }
            column.exists().then(|| column.value(row))
        }
    }

    /// The same access, for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> DeclaredAccess<'_, S> {
        DeclaredAccess { row: self.row, set: PhantomData }
    }

    /// Reads an input.
    pub fn get<T: Component>(&self, key: InputKey<S, T>) -> Option<&T> {
        // SAFETY: declared as read. Only this set could write it, and that needs `&mut self`.
        self.component::<T>(key.0, false).map(|value| unsafe { &*value })
    }

    /// Writes an output, which counts as changed.
    pub fn get_mut<T: Component>(&mut self, key: OutputKey<S, T>) -> Option<&mut T> {
        // SAFETY: declared as written, and no field outside this set may use it.
        self.component::<T>(key.0, true).map(|value| unsafe { &mut *value })
    }

    /// Whether an entity is alive, which no handler can change.
    pub fn contains(&self, entity: Entity) -> bool {
        // SAFETY: the run outlives every handler call in it.
        unsafe { &*self.row.run }.world.contains(entity)
    }

    /// Reads any entity's own component.
    pub fn lookup<T: Component>(&self, key: LookupKey<S, T>, entity: Entity) -> Option<&T> {
        let (run, field, mut ids) = self.member(key.0)?;
        if !matches!(field.target, Target::Lookup(component) if component.name.id == TypeId::of::<T>()) {
            return None;
        }
        let at = run.world.storage.slots.locate(entity)?;
        // SAFETY: a lookup's id is the kind of `T`, which nothing writes while a system that looks it up runs.
        unsafe {
            let column = run.kind(ids.take().data).by_table[at.table as usize];
            column.exists().then(|| &*column.value(at.row as usize))
        }
    }

    /// Reads a resource.
    pub fn resource<R: Resource>(&self, key: ResourceKey<S, R>) -> Option<&R> {
        let (run, field, mut ids) = self.member(key.0)?;
        let declared =
            matches!(field.target, Target::Resource { resource, .. } if resource == ResourceType::of::<R>(false));
        // SAFETY: null or a live `R`, declared as read.
        declared.then(|| unsafe { run.world.resources.address(ids.take().data).cast::<R>().as_ref() })?
    }
}

/// The parts that are the same as an input and as an output.
macro_rules! set_field {
    ($writes:literal) => {
        type State = SetRow;
        type Cursor = SetRow;
        type Held = SetRow;

        const ANCESTRAL: bool = true;

        fn declare(fields: &mut FieldList) {
            fields.push(Target::Set(NamedType::of::<S>()), $writes);
        }

        #[inline(always)]
        unsafe fn fetch(run: &Run<'_>, ids: &mut Ids<'_>) -> SetRow {
            // SAFETY: the same contract.
            SetRow { run: std::ptr::from_ref(run).cast(), members: unsafe { ids.take() }, table: 0, row: 0 }
        }

        #[inline(always)]
        unsafe fn enter(state: SetRow, table: TableId) -> SetRow {
            SetRow { table, ..state }
        }
    };
}

// SAFETY: reads the members of the set, which binding adds to the system's fields and checks for writes.
unsafe impl<S: 'static> Input for Declared<S> {
    set_field!(false);

    #[inline(always)]
    unsafe fn get(cursor: SetRow, row: usize) -> Option<SetRow> {
        Some(SetRow { row, ..cursor })
    }

    #[inline(always)]
    unsafe fn lend(held: &SetRow) -> DeclaredAccess<'_, S> {
        DeclaredAccess { row: *held, set: PhantomData }
    }
}

// SAFETY: uses the members of the set, which binding adds to the system's fields.
unsafe impl<S: 'static> Output for Declared<S> {
    set_field!(true);

    #[inline(always)]
    unsafe fn get(cursor: SetRow, row: usize) -> SetRow {
        SetRow { row, ..cursor }
    }

    #[inline(always)]
    unsafe fn lend(held: &mut SetRow) -> DeclaredAccess<'_, S> {
        DeclaredAccess { row: *held, set: PhantomData }
    }
}
