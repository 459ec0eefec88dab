//! Reading and writing components while holding the world: for set-up, tools, tests and exclusive systems.
#![allow(unsafe_code, reason = "lends values out of columns")]

use std::any::TypeId;

use super::World;
use crate::component::NamedType;
use crate::storage::{Column, Kind, Storage, TableId, Tick};
use crate::{Component, Entity};

/// What to fetch for each entity: `&T`, `&mut T`, an `Option` of those, or a tuple of them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a query",
    note = "a query is `&T`, `&mut T` or an `Option` of one, where `T` is a component, or a tuple of queries"
)]
pub trait Query: Fetch {}
impl<Q: Fetch> Query for Q {}

/// A [`Query`] without `&mut`.
#[diagnostic::on_unimplemented(message = "`{Self}` is not a read-only query", note = "use `query_mut` to write")]
pub trait ReadOnlyQuery: Query + ReadOnly {}
impl<Q: Fetch + ReadOnly> ReadOnlyQuery for Q {}

pub trait ReadOnly {}

pub trait Fetch {
    type Item<'a>;
    type Cursor<'a>: Copy;

    /// Lists each component, and whether it is written.
    fn accesses(each: &mut dyn FnMut(NamedType, bool));

    /// `None` if the table does not match.
    fn enter(storage: &Storage, table: TableId) -> Option<Self::Cursor<'_>>;

    /// # Safety
    /// The row is in the cursor's table, and nothing else borrows what this does in a way that conflicts.
    unsafe fn get<'a>(cursor: Self::Cursor<'a>, row: usize) -> Self::Item<'a>;
}

#[derive(Clone, Copy)]
pub struct ColumnCursor<'a> {
    column: Column,
    kind: &'a Kind,
    tick: Tick,
}

brief_debug!(ColumnCursor<'_>);

fn enter<T: Component>(storage: &Storage, table: TableId) -> Option<ColumnCursor<'_>> {
    let kind = &storage.kinds[storage.kind_of::<T>()? as usize];
    let column = kind.by_table[table as usize];
    column.exists().then_some(ColumnCursor { column, kind, tick: storage.tick })
}

impl<T: Component> ReadOnly for &T {}

impl<T: Component> Fetch for &T {
    type Item<'a> = &'a T;
    type Cursor<'a> = ColumnCursor<'a>;

    fn accesses(each: &mut dyn FnMut(NamedType, bool)) {
        each(NamedType::of::<T>(), false);
    }

    fn enter(storage: &Storage, table: TableId) -> Option<ColumnCursor<'_>> {
        enter::<T>(storage, table)
    }

    #[inline]
    unsafe fn get<'a>(cursor: Self::Cursor<'a>, row: usize) -> Self::Item<'a> {
        // SAFETY: the column holds `T`, and the rest is the contract.
        unsafe { &*cursor.column.value(row) }
    }
}

impl<T: Component> Fetch for &mut T {
    type Item<'a> = &'a mut T;
    type Cursor<'a> = ColumnCursor<'a>;

    fn accesses(each: &mut dyn FnMut(NamedType, bool)) {
        each(NamedType::of::<T>(), true);
    }

    fn enter(storage: &Storage, table: TableId) -> Option<ColumnCursor<'_>> {
        enter::<T>(storage, table)
    }

    #[inline]
    unsafe fn get<'a>(cursor: Self::Cursor<'a>, row: usize) -> Self::Item<'a> {
        // SAFETY: the column holds `T`, and the rest is the contract.
        unsafe {
            if cursor.column.is_tracked() {
                cursor.column.mark(row, cursor.tick, &cursor.kind.latest);
            }
            &mut *cursor.column.value(row)
        }
    }
}

impl<Q: ReadOnly> ReadOnly for Option<Q> {}

impl<Q: Fetch> Fetch for Option<Q> {
    type Item<'a> = Option<Q::Item<'a>>;
    type Cursor<'a> = Option<Q::Cursor<'a>>;

    fn accesses(each: &mut dyn FnMut(NamedType, bool)) {
        Q::accesses(each);
    }

    fn enter(storage: &Storage, table: TableId) -> Option<Self::Cursor<'_>> {
        Some(Q::enter(storage, table))
    }

    #[inline]
    unsafe fn get<'a>(cursor: Self::Cursor<'a>, row: usize) -> Self::Item<'a> {
        // SAFETY: the same contract.
        cursor.map(|cursor| unsafe { Q::get(cursor, row) })
    }
}

macro_rules! tuples {
    ($(($($part:ident $position:tt)*))*) => {$(
        impl<$($part: ReadOnly),*> ReadOnly for ($($part,)*) {}

        #[allow(unused_variables, clippy::unused_unit, reason = "the empty tuple has no parts")]
        impl<$($part: Fetch),*> Fetch for ($($part,)*) {
            type Item<'a> = ($($part::Item<'a>,)*);
            type Cursor<'a> = ($($part::Cursor<'a>,)*);

            fn accesses(each: &mut dyn FnMut(NamedType, bool)) {
                $($part::accesses(each);)*
            }

            fn enter(storage: &Storage, table: TableId) -> Option<Self::Cursor<'_>> {
                Some(($($part::enter(storage, table)?,)*))
            }

            #[inline]
            unsafe fn get<'a>(cursor: Self::Cursor<'a>, row: usize) -> Self::Item<'a> {
                // SAFETY: the same contract.
                ($(unsafe { $part::get(cursor.$position, row) },)*)
            }
        }
    )*};
}
for_tuples!(tuples);

fn refuse_aliasing<Q: Fetch>() {
    Q::accesses(&mut |written, writes| {
        let mut mentions = 0;
        Q::accesses(&mut |other, _| mentions += usize::from(other.id == written.id));
        assert!(!writes || mentions == 1, "a query asks for `{written}` mutably and a second time. Ask for it once");
    });
}

impl World {
    fn address_of(&self, entity: Entity, component: TypeId) -> Option<*mut u8> {
        self.storage.address(self.storage.find_kind(component)?, self.storage.slots.locate(entity)?)
    }

    /// Whether an entity itself has a component.
    #[inline]
    pub fn has<T: Component>(&self, entity: Entity) -> bool {
        self.get::<T>(entity).is_some()
    }

    /// An entity's own component.
    #[inline]
    pub fn get<T: Component>(&self, entity: Entity) -> Option<&T> {
        // SAFETY: a live `T`. Systems write through a shared world only while the scheduler has it.
        self.address_of(entity, TypeId::of::<T>()).map(|value| unsafe { &*value.cast() })
    }

    /// An entity's own component, which counts as changed.
    #[inline]
    pub fn get_mut<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        let (kind, at) = (self.storage.kind_of::<T>()?, self.storage.slots.locate(entity)?);
        self.storage.mark(kind, at);
        // SAFETY: a live `T`, borrowed with the world.
        self.storage.address(kind, at).map(|value| unsafe { &mut *value.cast() })
    }

    /// As [`Self::get_mut`], for the framework's own bookkeeping in a component, which is no change to it.
    pub(crate) fn get_unmarked<T: Component>(&mut self, entity: Entity) -> Option<&mut T> {
        // SAFETY: a live `T`, borrowed with the world.
        self.address_of(entity, TypeId::of::<T>()).map(|value| unsafe { &mut *value.cast() })
    }

    /// Each enabled entity that has the components, in entity order.
    ///
    /// ```
    /// # use leveret_core::prelude::*;
    /// # let mut game = Game::new();
    /// # let world = game.world_mut();
    /// world.spawn((Name::new("lamp"), Transform::from_xyz(0.0, 2.0, 0.0)));
    /// for (_entity, (transform, name)) in world.query::<(&Transform, Option<&Name>)>() {
    ///     assert_eq!((transform.translation.y, name.unwrap().as_str()), (2.0, "lamp"));
    /// }
    /// ```
    pub fn query<Q: ReadOnlyQuery>(&self) -> impl Iterator<Item = (Entity, Q::Item<'_>)> {
        // SAFETY: it only reads.
        unsafe { self.fetch::<Q>() }
    }

    /// As [`Self::query`], with `&mut T`. Each `&mut T` that it yields counts as changed.
    ///
    /// # Panics
    /// If it asks for one component both mutably and a second time.
    pub fn query_mut<Q: Query>(&mut self) -> impl Iterator<Item = (Entity, Q::Item<'_>)> {
        refuse_aliasing::<Q>();
        // SAFETY: the world is borrowed mutably, and the query's parts do not alias.
        unsafe { self.fetch::<Q>() }
    }

    /// # Safety
    /// The query only reads, or has the world to itself and does not alias.
    unsafe fn fetch<Q: Fetch>(&self) -> impl Iterator<Item = (Entity, Q::Item<'_>)> {
        let tables = (0..).zip(&self.storage.tables).filter(|(_, table)| table.enabled && !table.entities.is_empty());
        let cursors = tables.filter_map(|(id, table)| Some((Q::enter(&self.storage, id)?, &table.entities)));
        cursors.flat_map(|(cursor, entities)| {
            // SAFETY: each row is yielded once, and the rest is the contract.
            entities.iter().enumerate().map(move |(row, &entity)| (entity, unsafe { Q::get(cursor, row) }))
        })
    }
}
