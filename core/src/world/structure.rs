//! Spawning, despawning, and adding and removing components.
//!
//! Game code runs in the middle of these changes, as hooks and destructors. It is given no way back into the
//! world, and its panics are held until the change is complete, so it never sees or leaves a half-made row.
#![allow(unsafe_code, reason = "fills and empties rows")]

use std::any::TypeId;

use super::World;
use super::edge::{Change, Edge, UNBORN_DISABLED};
use super::template::TypeSet;
use crate::hierarchy::Role;
use crate::panic::catch;
use crate::reflect::Values;
use crate::storage::{KindId, Location, NO_TABLE, TableId};
use crate::system::Occasion;
use crate::{Bundle, Component, Context, Entity, Hook, HookCause, WorldError};

/// Where to spawn: under a parent or as a root. An [`Entity`] or an `Option` of one converts to it.
#[derive(Debug)]
pub struct Place {
    pub(crate) parent: Option<Entity>,
    /// The id that was reserved for a handler's spawn.
    pub(crate) id: Option<Entity>,
}

impl Place {
    /// The parent, unless it is a root's place.
    pub fn parent(&self) -> Option<Entity> {
        self.parent
    }
}

impl From<Option<Entity>> for Place {
    fn from(parent: Option<Entity>) -> Self {
        Self { parent, id: None }
    }
}

impl From<Entity> for Place {
    fn from(parent: Entity) -> Self {
        Some(parent).into()
    }
}

impl World {
    /// Spawns a root.
    ///
    /// # Panics
    /// If the bundle holds one component twice.
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.spawn_from(NO_TABLE, None, 0, bundle)
    }

    /// Spawns the last child of `parent`.
    #[inline]
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Result<Entity, WorldError> {
        let origin = self.origin_under(Some(parent))?;
        Ok(self.spawn_from(origin, None, parent.index, bundle))
    }

    /// Spawns a root for each bundle, faster than one at a time.
    pub fn spawn_batch<B: Bundle>(&mut self, bundles: impl IntoIterator<Item = B>) -> &[Entity] {
        let edge = self.edge(NO_TABLE, Change::Insert(TypeId::of::<B>()), B::types);
        let mut bundles = bundles.into_iter();
        let first = self.storage.make_room(edge.to, bundles.size_hint().0);
        let mut count = 0;
        // The rows lie past the end until all are written. Those written before a panic are still spawned.
        let written = catch(|| {
            bundles.by_ref().for_each(|bundle| {
                self.storage.make_room(edge.to, count + 1);
                // SAFETY: the edge is this bundle's, and there is room for the row, which holds nothing.
                unsafe { self.fill_row(&edge, Location { row: first.row + count as u32, ..first }, bundle) };
                count += 1;
            });
        });
        self.held_panic = written.err();
        self.storage.slots.all.reserve(count.saturating_sub(self.storage.slots.free.len()));
        for _ in 0..count {
            let entity = self.storage.slots.reserve();
            // SAFETY: the row was filled above.
            unsafe { self.admit(edge.to, entity, 0) };
        }
        self.announce(&edge, first);
        &self.storage.tables[first.table as usize].entities[first.row as usize..]
    }

    /// Spawns a root or a child, as the place says.
    #[inline]
    pub fn spawn_at(&mut self, place: impl Into<Place>, bundle: impl Bundle) -> Result<Entity, WorldError> {
        let place = place.into();
        let origin = self.origin_of(&place)?;
        Ok(self.spawn_from(origin, place.id, place.parent.unwrap_or_default().index, bundle))
    }

    #[inline]
    pub(super) fn origin_of(&self, place: &Place) -> Result<TableId, WorldError> {
        // Not so if a command swapped the world for another, or kept its place.
        match place.id.filter(|&id| !self.storage.slots.is_reserved(id)) {
            Some(id) => Err(WorldError::Dead(id)),
            None => self.origin_under(place.parent),
        }
    }

    #[inline]
    fn origin_under(&self, parent: Option<Entity>) -> Result<TableId, WorldError> {
        let Some(parent) = parent else { return Ok(NO_TABLE) };
        Ok(if self.storage.tables[self.locate(parent)?.table as usize].enabled { NO_TABLE } else { UNBORN_DISABLED })
    }

    #[inline]
    fn spawn_from<B: Bundle>(&mut self, origin: TableId, id: Option<Entity>, parent: u32, bundle: B) -> Entity {
        let edge = self.edge(origin, Change::Insert(TypeId::of::<B>()), B::types);
        let row = self.storage.make_room(edge.to, 1);
        // SAFETY: the edge is this bundle's, and there is room for the row, which holds nothing.
        unsafe {
            self.fill_row(&edge, row, bundle);
            self.finish_spawn(&edge, row, id, parent)
        }
    }

    /// # Safety
    /// `row` is the first past the end of the edge's table, and was filled.
    pub(super) unsafe fn finish_spawn(
        &mut self,
        edge: &Edge,
        row: Location,
        id: Option<Entity>,
        parent: u32,
    ) -> Entity {
        let entity = id.unwrap_or_else(|| self.storage.slots.reserve());
        // SAFETY: by the contract.
        unsafe { self.admit(edge.to, entity, parent) };
        self.announce(edge, row);
        entity
    }

    /// # Safety
    /// The edge inserts `B` and the row is in its table, within capacity, holding none of what is written.
    #[inline(always)]
    pub(super) unsafe fn fill_row<B: Bundle>(&mut self, edge: &Edge, location: Location, bundle: B) {
        // SAFETY: by the contract.
        unsafe {
            self.write_defaults(edge, location);
            bundle.write(&mut edge.writer(&self.storage, location.row));
        }
    }

    /// Runs `Default`, which may panic, so it comes before anything else changes.
    ///
    /// # Safety
    /// The row is past the end of the edge's table, and within its capacity.
    #[inline(always)]
    unsafe fn write_defaults(&mut self, edge: &Edge, row: Location) {
        for default in &edge.defaults {
            let room = self.storage.address(default.kind, row).expect("the table has its required components");
            // SAFETY: room for a value of that kind, by the contract.
            unsafe { (default.write_default)(room) };
        }
    }

    /// # Safety
    /// The components of the first row past the end of the table were written.
    #[inline(always)]
    unsafe fn admit(&mut self, table: TableId, entity: Entity, parent: u32) {
        // SAFETY: the components by the contract, and the bindings below.
        let at = unsafe { self.storage.push_row(table, entity) };
        if parent != 0 {
            self.tree.attach(entity.index, parent, 0);
        }
        self.bindings.bind(&mut self.storage, &self.tree, at, parent);
        self.groups.join(&mut self.storage.slots, &self.tree, entity.index, parent);
    }

    /// Tells systems and hooks of the new rows from `first` on.
    #[inline]
    fn announce(&mut self, edge: &Edge, first: Location) {
        self.storage.mark_rows(first);
        if !edge.hooked.is_empty() || self.bindings.has_match_hooks(first.table) {
            for row in first.row..self.storage.rows(first.table) as u32 {
                let entity = self.storage.tables[first.table as usize].entities[row as usize];
                self.bindings.report_move(entity, NO_TABLE, first.table);
                self.call_add_hooks(edge, entity, Location { row, ..first });
            }
        }
        self.release_panic();
    }

    /// Despawns an entity and all below it, children before their parents.
    pub fn despawn(&mut self, entity: Entity) -> Result<(), WorldError> {
        self.locate(entity)?;
        if self.heirs.is_noting {
            self.note_heir(entity);
        }
        self.tree.detach(entity.index);
        self.with_subtree(entity.index, |world, subtree| {
            if world.delayed.any_parked() {
                world.drop_parked_events(subtree);
            }
            for &index in subtree.iter().rev() {
                let (entity, at) = (world.storage.slots.entity(index), world.storage.slots.location(index));
                let table = &world.storage.tables[at.table as usize];
                for position in 0..if table.is_plain { 0 } else { table.components.len() } {
                    let kind = world.storage.tables[at.table as usize].by_name[position];
                    // SAFETY: the row is removed just below.
                    unsafe { world.retire(kind, entity, at, HookCause::Despawned) };
                }
                // SAFETY: its values were dropped, and its slot is released below.
                unsafe { world.storage.close_gap(at) };
                world.bindings.report_move(entity, at.table, NO_TABLE);
                world.groups.leave(&mut world.storage.slots, index);
                world.tree.forget(index);
                world.storage.slots.release(index);
            }
        });
        self.release_panic();
        Ok(())
    }

    #[cold]
    fn drop_parked_events(&mut self, subtree: &[u32]) {
        for &index in subtree {
            let panic = catch(|| self.delayed.unpark(self.storage.slots.entity(index), None)).err();
            self.held_panic = self.held_panic.take().or(panic);
        }
    }

    /// Adds components to an entity, replacing any that it has.
    ///
    /// # Panics
    /// If the bundle holds one component twice.
    #[inline]
    pub fn insert<B: Bundle>(&mut self, entity: Entity, bundle: B) -> Result<(), WorldError> {
        let from = self.locate(entity)?;
        let edge = self.edge(from.table, Change::Insert(TypeId::of::<B>()), B::types);
        // SAFETY: the edge leads from the entity's table and inserts this bundle, which is written at once.
        unsafe {
            let location = self.cross(entity, from, &edge);
            bundle.write(&mut edge.writer(&self.storage, location.row));
            self.call_add_hooks(&edge, entity, location);
        }
        self.release_panic();
        Ok(())
    }

    /// As [`Self::insert`], for one value.
    pub(super) fn insert_erased(&mut self, entity: Entity, value: Values) -> Result<(), WorldError> {
        assert!(value.len() == 1);
        let from = self.locate(entity)?;
        let edge = self.edge_of_set::<()>(from.table, &TypeSet::new(vec![value.of]));
        // SAFETY: the edge leads from the entity's table and inserts this one type, which is written at once.
        unsafe {
            let location = self.cross(entity, from, &edge);
            value.move_to(self.storage.address(edge.written[0], location).unwrap_unchecked());
            self.call_add_hooks(&edge, entity, location);
        }
        self.release_panic();
        Ok(())
    }

    /// Removes and drops a component, and says whether the entity had it.
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) -> Result<bool, WorldError> {
        self.remove_by_id(entity, TypeId::of::<T>())
    }

    #[inline(always)]
    pub(super) fn remove_by_id(&mut self, entity: Entity, component: TypeId) -> Result<bool, WorldError> {
        let from = self.locate(entity)?;
        let edge = self.edge(from.table, Change::Remove(component), |_| {});
        // SAFETY: the edge leads from the entity's table, and writes nothing.
        unsafe { self.cross(entity, from, &edge) };
        self.release_panic();
        Ok(!edge.removed.is_empty())
    }

    /// Moves an entity to the enabled or disabled twin of its table.
    pub(super) fn move_to_twin(&mut self, index: u32, enabled: bool) {
        let (entity, from) = (self.storage.slots.entity(index), self.storage.slots.location(index));
        let edge = self.edge(from.table, if enabled { Change::Enable } else { Change::Disable }, |_| {});
        // SAFETY: the edge leads from the entity's table, and writes nothing.
        unsafe { self.cross(entity, from, &edge) };
        if enabled && self.delayed.any_parked() {
            self.must_settle |= self.delayed.unpark(entity, Some(self.mail.main()));
        }
    }

    /// Takes an entity along an edge, and returns its new row.
    ///
    /// # Safety
    /// `from` is its row and the edge leads from that table. The caller writes `edge.written` at once.
    unsafe fn cross(&mut self, entity: Entity, from: Location, edge: &Edge) -> Location {
        if edge.to != from.table {
            let row = self.storage.make_room(edge.to, 1);
            // SAFETY: room was just made.
            unsafe { self.write_defaults(edge, row) };
        }
        for &kind in &edge.replaced {
            // SAFETY: the caller writes a new value.
            unsafe { self.retire(kind, entity, from, HookCause::Replaced) };
            self.storage.mark(kind, from);
        }
        if edge.to == from.table {
            return from;
        }
        for &kind in &edge.removed {
            // SAFETY: the new table has no such column.
            unsafe { self.retire(kind, entity, from, HookCause::Removed) };
            self.storage.kinds[kind as usize].removed = self.storage.tick;
        }
        // SAFETY: there is room. Defaults were written, bindings are below, and the caller writes the rest.
        let to = unsafe { self.storage.move_row(entity, from, edge.to) };
        self.bindings.bind(&mut self.storage, &self.tree, to, self.tree.parent(entity.index));
        self.bindings.report_move(entity, from.table, to.table);
        if !edge.shifted.is_empty() {
            self.shift_roles(entity.index, from.table, edge);
        }
        to
    }

    /// Repairs what depends on an entity that now provides, blocks or passes on something else.
    fn shift_roles(&mut self, entity: u32, from: TableId, edge: &Edge) {
        let Self { storage, tree, bindings, .. } = self;
        for &id in &edge.shifted {
            let rule = &bindings.rules[id as usize];
            let (reach, roles) = (rule.reach, [from, edge.to].map(|table| rule.roles[table as usize]));
            let [old, new] = roles.map(|role| match role {
                Role::Provides => entity,
                Role::Blocks => 0,
                Role::Passes => bindings.handed_down(storage, tree, id, tree.parent(entity)),
            });
            if old != new && reach.includes_own() {
                bindings.report_rebinding(storage, id, entity, old == 0 || new == 0);
            }
            if old != new && reach.inherits() {
                bindings.hand_down(storage, tree, id, entity, new);
            }
        }
    }

    /// Calls a value's `on_remove` hooks and drops it.
    ///
    /// # Safety
    /// The row has this component, and the caller overwrites or forgets it.
    #[inline(always)]
    unsafe fn retire(&mut self, kind: KindId, entity: Entity, at: Location, cause: HookCause) {
        let info = &self.storage.kinds[kind as usize];
        let drop = info.component.as_ref().and_then(|component| component.drop);
        if !info.on_remove.is_empty() {
            self.call_hooks(kind, entity, at, cause, false);
        }
        if let Some(drop) = drop {
            let value = self.storage.address(kind, at).expect("the row has this component");
            // SAFETY: a live value that is not used again, by the contract.
            let panic = catch(|| unsafe { drop(value) }).err();
            self.held_panic = self.held_panic.take().or(panic);
        }
    }

    #[inline]
    fn call_add_hooks(&mut self, edge: &Edge, entity: Entity, at: Location) {
        for &kind in &edge.hooked {
            let cause = if edge.replaced.contains(&kind) { HookCause::Replaced } else { HookCause::Added };
            self.call_hooks(kind, entity, at, cause, true);
        }
    }

    fn call_hooks(&mut self, kind: KindId, entity: Entity, at: Location, cause: HookCause, arriving: bool) {
        let value = self.storage.address(kind, at).expect("the row has this component");
        let (info, dt) = (&self.storage.kinds[kind as usize], self.dt());
        for hook in if arriving { &info.on_add } else { &info.on_remove } {
            self.hooks_called += 1;
            let occasion = Occasion { time: &self.time, dt, stream: self.seed, serial: self.hooks_called };
            let context = Context::new(self.mail.main(), occasion, entity, Location::default());
            let mut context = Hook { context, resources: &mut self.resources, natives: &mut self.natives, cause };
            let panic = catch(|| hook(value, &mut context)).err();
            self.held_panic = self.held_panic.take().or(panic);
        }
    }

    #[inline(always)]
    fn release_panic(&mut self) {
        if self.held_panic.is_some() {
            self.held_panic.take().expect("just seen").resume();
        }
    }
}
