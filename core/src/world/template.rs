//! Trees of entities that are checked once and spawned many times.
#![allow(unsafe_code, reason = "reads values straight into rows")]

use std::any::TypeId;
use std::hash::BuildHasher;
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::World;
use super::edge::{Change, Edge};
use super::structure::Place;
use crate::panic::catch;
use crate::reflect::{DataError, Encoder, Packed, Role, StateType, Value, Values};
use crate::storage::{ComponentType, Location, TableId};
use crate::{Bundle, Entity, Name, WorldError};

/// A tree of entities, ready to spawn with no parsing and no lookups by name. Prefabs compile to these.
#[derive(Default)]
#[doc(hidden)]
pub struct Template {
    nodes: Vec<Node>,
    /// The different lists of components that nodes have.
    sets: Vec<TypeSet>,
    set_of: rustc_hash::FxHashMap<Vec<StateType>, usize>,
    events: Vec<(usize, StateType, Packed)>,
    disabled: Vec<usize>,
}

brief_debug!(Template);

struct Node {
    parent: usize,
    set: usize,
    /// One for each type of the set.
    parts: Box<[Part]>,
}

enum Part {
    /// Cloned, since reading it would allocate.
    Name(Name),
    Packed(Packed),
}

pub(super) struct TypeSet {
    pub types: Vec<StateType>,
    /// A hint for finding its edges, which are then compared by their types.
    key: u64,
}

impl TypeSet {
    pub fn new(types: Vec<StateType>) -> Self {
        Self { key: FxBuildHasher.hash_one(&types), types }
    }
}

/// Kept between spawns, so that they allocate nothing.
#[derive(Default)]
pub(super) struct Scratch {
    entities: Vec<Entity>,
    edges: Vec<Option<Rc<Edge>>>,
}

/// Packs a value, and makes sure that it can be read.
fn pack(of: StateType, role: Role, value: &Value) -> Result<Packed, DataError> {
    of.expect(role)?;
    let packed = Encoder::lenient(&()).pack(of.shape(), value, None);
    packed
        .and_then(|packed| {
            let read = of.read(&mut packed.reader(&()));
            read.map(|_| packed)
        })
        .map_err(|e| e.within(of))
}

impl Template {
    /// Stands in values for the entity of a node. Numbers from the count of nodes on stand for the `outside`
    /// entities of [`World::spawn_template`]. Any other handle becomes [`Entity::NONE`].
    pub fn placeholder(node: usize) -> Entity {
        Entity { index: u32::try_from(node + 1).unwrap_or(0), generation: 0 }
    }

    /// Adds a node and returns its number. The first is the root and has no parent; each other follows its parent.
    /// Values should come from [`StateType::complete`].
    pub fn add(
        &mut self,
        parent: Option<usize>,
        name: Option<Name>,
        components: &[(StateType, Value)],
    ) -> Result<usize, DataError> {
        if parent.map_or(!self.nodes.is_empty(), |parent| parent >= self.nodes.len()) {
            return Err(DataError::new("a template has one root, and parents come before their children"));
        }
        let mut types = Vec::from_iter(name.is_some().then(StateType::of_component::<Name>));
        let mut parts = Vec::from_iter(name.map(Part::Name));
        for (of, value) in components {
            if types.contains(of) {
                return Err(DataError::new(format_args!("an entity has `{of}` twice")));
            }
            parts.push(Part::Packed(pack(*of, Role::Component, value)?));
            types.push(*of);
        }
        let set = *self.set_of.entry(types).or_insert_with_key(|types| {
            self.sets.push(TypeSet::new(types.clone()));
            self.sets.len() - 1
        });
        self.nodes.push(Node { parent: parent.unwrap_or(0), set, parts: parts.into() });
        Ok(self.nodes.len() - 1)
    }

    /// Has each copy of a node get an event before its first update, however long it is disabled.
    pub fn send(&mut self, node: usize, of: StateType, event: &Value) -> Result<(), DataError> {
        self.events.push((node, of, pack(of, Role::Event, event)?));
        Ok(())
    }

    /// Has each copy of a node start disabled.
    pub fn disable(&mut self, node: usize) {
        self.disabled.push(node);
    }
}

impl World {
    /// Spawns a copy of a template and returns its root, which also has the components of `root`,
    /// in place of any that the template gives it.
    ///
    /// # Errors
    /// If the parent is dead, in which case nothing is spawned.
    #[doc(hidden)]
    pub fn spawn_template(
        &mut self,
        template: &Template,
        place: impl Into<Place>,
        outside: &[Entity],
        root: impl Bundle,
    ) -> Result<Entity, WorldError> {
        let place = place.into();
        if template.nodes.is_empty() {
            return self.spawn_at(place, root);
        }
        let origin = self.origin_of(&place)?;
        let mut scratch = std::mem::take(&mut self.template_scratch);
        scratch.entities.clear();
        scratch.entities.extend(place.id);
        let slots = &mut self.storage.slots;
        scratch.entities.resize_with(template.nodes.len(), || slots.reserve_ahead());
        scratch.entities.extend_from_slice(outside);
        let parent = place.parent().unwrap_or_default().index;
        let outcome = catch(|| {
            self.spawn_root(template, origin, parent, &scratch.entities, root);
            self.spawn_rest(template, origin, &mut scratch);
        });
        if let Err(panic) = outcome {
            self.abandon_copy(&scratch.entities[..template.nodes.len()]);
            panic.resume();
        }
        let root = scratch.entities[0];
        self.template_scratch = scratch;
        Ok(root)
    }

    /// As [`Self::spawn_template`], with a living entity for the root. That gains the template's components,
    /// in place of its own but for the `kept` ones.
    ///
    /// # Errors
    /// If `root` is dead, in which case nothing is spawned.
    #[doc(hidden)]
    pub fn fill_template(
        &mut self,
        template: &Template,
        root: Entity,
        outside: &[Entity],
        kept: &[StateType],
    ) -> Result<(), WorldError> {
        let origin = self.origin_of(&root.into())?;
        let Some(node) = template.nodes.first() else { return Ok(()) };
        let mut scratch = Scratch { entities: vec![root], edges: Vec::new() };
        scratch.entities.resize_with(template.nodes.len(), || self.storage.slots.reserve_ahead());
        scratch.entities.extend_from_slice(outside);
        let outcome = catch(|| {
            self.fill_root(&template.sets[node.set], node, &scratch.entities, kept);
            self.spawn_rest(template, origin, &mut scratch);
        });
        if let Err(panic) = outcome {
            // The root is the caller's, and stays.
            self.abandon_copy(&scratch.entities[1..template.nodes.len()]);
            panic.resume();
        }
        Ok(())
    }

    fn fill_root(&mut self, set: &TypeSet, node: &Node, entities: &[Entity], kept: &[StateType]) {
        let mut parts = Vec::from_iter(set.types.iter().copied().zip(&node.parts).filter(|(of, _)| !kept.contains(of)));
        parts.iter().for_each(|&(of, _)| _ = self.storage.register(ComponentType::new(of)));
        while !parts.is_empty() {
            // What is required goes first, so that no hook sees a default that is about to be replaced.
            let is_ready = |&(of, _): &(StateType, _)| parts.iter().all(|&(other, _)| !self.brings(of, other));
            let inserted = match parts.remove(parts.iter().position(is_ready).unwrap_or(0)) {
                (_, Part::Name(name)) => self.insert(entities[0], name.clone()),
                (of, Part::Packed(packed)) => {
                    let mut input = packed.reader(&());
                    input.entities = entities;
                    self.insert_erased(entities[0], Values::read(of, 1, &mut input).expect(CHECKED))
                }
            };
            inserted.expect("hooks cannot despawn");
        }
    }

    #[inline]
    fn spawn_root<B: Bundle>(&mut self, template: &Template, origin: TableId, parent: u32, ids: &[Entity], bundle: B) {
        let node = &template.nodes[0];
        let edge = self.edge_of_set::<B>(origin, &template.sets[node.set]);
        let row = self.storage.make_room(edge.to, 1);
        // SAFETY: the edge is that of this bundle and the node's set, and there is room for the row.
        unsafe {
            self.fill_row(&edge, row, bundle);
            self.read_parts(&edge, row, node, ids);
            self.finish_spawn(&edge, row, Some(ids[0]), parent);
        }
    }

    fn spawn_rest(&mut self, template: &Template, origin: TableId, Scratch { entities, edges }: &mut Scratch) {
        edges.clear();
        edges.resize(template.sets.len(), None);
        for (node, &entity) in template.nodes.iter().zip(&*entities).skip(1) {
            let edge = edges[node.set].get_or_insert_with(|| self.edge_of_set::<()>(origin, &template.sets[node.set]));
            let row = self.storage.make_room(edge.to, 1);
            // SAFETY: the edge is that of the node's set, and there is room for the row. Its parent is alive,
            // since hooks cannot despawn.
            unsafe {
                self.fill_row(edge, row, ());
                self.read_parts(edge, row, node, entities);
                self.finish_spawn(edge, row, Some(entity), entities[node.parent].index);
            }
        }
        let own = &entities[..template.nodes.len()];
        for &entity in template.disabled.iter().filter_map(|&node| own.get(node)) {
            self.set_enabled(entity, false).expect("it was just spawned");
        }
        for (node, of, event) in &template.events {
            let mut input = event.reader(&());
            input.entities = entities;
            self.greet(own.get(*node).copied().unwrap_or_default(), *of, of.read(&mut input).expect(CHECKED));
        }
    }

    /// # Safety
    /// The edge is one of the node's set, and the row is past the end of its table and within capacity.
    #[inline]
    unsafe fn read_parts(&mut self, edge: &Edge, at: Location, node: &Node, entities: &[Entity]) {
        let lanes = &self.storage.tables[at.table as usize].lanes;
        for ((part, of), lane) in node.parts.iter().zip(&edge.set).zip(&edge.set_lanes) {
            let Some(lane) = lane.map(|lane| &lanes[lane]) else { continue };
            let room = lane.column.data.wrapping_add(at.row as usize * lane.size);
            match part {
                // SAFETY: this part's type is `Name`, and the row holds none.
                Part::Name(name) => unsafe { room.cast::<Name>().write(name.clone()) },
                Part::Packed(packed) => {
                    let mut input = packed.reader(&());
                    input.entities = entities;
                    // SAFETY: room for a value of this type, which the row lacks.
                    unsafe { (of.0.read)(room, &mut input) }.expect(CHECKED);
                }
            }
        }
    }

    /// The edge that inserts `B`, and those of the set that `B` lacks.
    #[inline]
    pub(super) fn edge_of_set<B: Bundle>(&mut self, from: TableId, set: &TypeSet) -> Rc<Edge> {
        let change = Change::InsertSet(TypeId::of::<B>(), set.key);
        match self.edges.find(from, change) {
            Some(edge) if edge.set == set.types => edge,
            _ => self.work_out_edge(from, change, B::types as fn(&mut Vec<ComponentType>), &set.types),
        }
    }

    /// Game code panicked part of the way through.
    #[cold]
    fn abandon_copy(&mut self, entities: &[Entity]) {
        entities.iter().for_each(|&entity| _ = catch(|| self.despawn(entity)));
        for &entity in entities.iter().rev() {
            if self.storage.slots.is_reserved(entity) {
                self.storage.slots.release(entity.index);
            }
        }
    }
}

const CHECKED: &str = "a template's value was read once already, so its `TryFrom` must not refuse it now";
