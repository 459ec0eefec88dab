//! Reading and checking all of a snapshot, without changing any game state.
//!
//! An image may come from a file, and the world's `unsafe` code relies on what is checked here.

use super::image::{Frame, TypeNumber, no_such_type};
use super::{SaveError, Snapshot};
use crate::hierarchy::Tree;
use crate::reflect::generated::Reflect;
use crate::reflect::{Packed, Role, StateType, Values};
use crate::storage::{ComponentType, KindId};
use crate::world::Disabled;
use crate::{Entity, World};

/// Far beyond any game, and far enough from the end that counting on cannot overflow.
const LARGEST_COUNTER: u64 = 1 << 62;
const LARGEST_TICK: u32 = 1 << 24;

/// The parts of an image, in its order.
pub(super) struct Staged {
    /// Each table's columns, which are of different kinds and have a value for each of its entities.
    pub tables: Vec<Vec<(KindId, Values)>>,
    pub resources: Vec<Box<dyn Reflect>>,
    pub events: Vec<Box<dyn Reflect>>,
    /// It links only living entities, with no cycle.
    pub tree: Tree,
    /// Every living entity, once.
    pub parents_first: Vec<u32>,
}

fn require(holds: bool, otherwise: &str) -> Result<(), SaveError> {
    if holds { Ok(()) } else { Err(SaveError::damaged(otherwise)) }
}

impl Snapshot {
    fn type_at(&self, number: TypeNumber, role: Role) -> Result<StateType, SaveError> {
        self.types.get(number as usize).copied().filter(|of| of.role() == role).ok_or_else(no_such_type)
    }
}

/// A save that cannot be loaded must not replace one that can.
pub(super) fn check_loadable(snapshot: &Snapshot, world: &World) -> Result<(), SaveError> {
    let (Snapshot { types, image, .. }, known) = (snapshot, world.types());
    let has_twin = |of: &StateType| {
        known.of_role(of.role()).any(|other| other != *of && other.shape().full_name() == of.shape().full_name())
    };
    let twins: Vec<_> = types.iter().map(has_twin).collect();
    let doubtful: Vec<_> = types.iter().map(|of| of.shape().may_not_read_back()).collect();
    let columns = image.tables.iter().flat_map(|table| {
        table.columns.iter().map(|(number, values, _)| (*number as usize, table.entities.len(), values))
    });
    let singles = image.resources.iter().map(|(number, value)| (number, value));
    let singles = singles.chain(image.events.iter().map(|(number, _, value)| (number, value)));
    let all = columns.chain(singles.map(|(number, value)| (*number as usize, 1, value)));
    for (number, count, values) in all.filter(|&(number, count, _)| count > 0 && (twins[number] || doubtful[number])) {
        if twins[number] {
            let name = types[number].shape().full_name();
            return Err(SaveError::unfit(format_args!("two types are named `{name}`. Rename one")));
        }
        let unfit = |error: crate::reflect::DataError| {
            SaveError::unfit(format_args!("{}, so it could not be loaded again", error.within(types[number])))
        };
        Values::unpack(types[number], count, values, world).map_err(unfit)?;
    }
    Ok(())
}

pub(super) fn stage(snapshot: &Snapshot, world: &mut World) -> Result<Staged, SaveError> {
    let image = &snapshot.image;
    let Frame { time, hooks_called, serial, dropped_messages, tick, .. } = &image.frame;
    let counters = [time.frame(), time.fixed_steps(), *hooks_called, *serial, *dropped_messages];
    let in_range = counters.iter().all(|&counter| counter < LARGEST_COUNTER) && (1..LARGEST_TICK).contains(tick);
    require(in_range && time.is_valid(), "its clock is impossible")?;
    let (tree, parents_first) = check_entities(snapshot)?;

    let unfit = |of: StateType| move |error: crate::reflect::DataError| SaveError::unfit(error.within(of));
    let mut tables = Vec::new();
    for table in &image.tables {
        let mut columns = Vec::<(KindId, Values)>::new();
        for (number, values, _) in &table.columns {
            let of = snapshot.type_at(*number, Role::Component)?;
            let kind = world.storage.register(ComponentType::new(of));
            if columns.iter().any(|&(other, _)| other == kind) {
                return Err(SaveError::unfit(format_args!("an entity has `{of}` twice, under two of its names")));
            }
            columns.push((kind, Values::unpack(of, table.entities.len(), values, world).map_err(unfit(of))?));
        }
        tables.push(columns);
    }
    let read = |number, role, packed: &Packed| {
        let of = snapshot.type_at(number, role)?;
        of.read(&mut packed.reader(world)).map_err(unfit(of))
    };
    let resources = image.resources.iter().map(|(number, packed)| read(*number, Role::Resource, packed));
    let events = image.events.iter().map(|(number, _, packed)| read(*number, Role::Event, packed));
    let (resources, events) = (resources.collect::<Result<_, _>>()?, events.collect::<Result<_, _>>()?);
    Ok(Staged { tables, resources, events, tree, parents_first })
}

#[derive(Clone, Copy, PartialEq)]
enum Use {
    Unknown,
    Free,
    Living { enabled: bool, disabled_itself: bool },
}

fn check_entities(snapshot: &Snapshot) -> Result<(Tree, Vec<u32>), SaveError> {
    let Frame { generations, free, family, .. } = &snapshot.image.frame;
    let are_valid = generations.iter().all(|&generation| generation <= Entity::MAX_GENERATION);
    require(
        are_valid && generations.first() == Some(&0) && generations.len() <= i32::MAX as usize,
        "an id is impossible",
    )?;

    let (mut uses, mut used) = (vec![Use::Unknown; generations.len()], 1);
    uses[0] = Use::Free;
    let mut claim = |indices: &[u32], purpose| {
        used += indices.len();
        let mut before =
            indices.iter().map(|&index| uses.get_mut(index as usize).map(|u| std::mem::replace(u, purpose)));
        require(before.all(|before| before == Some(Use::Unknown)), "an id is used twice, or is out of range")
    };
    claim(free, Use::Free)?;
    for table in &snapshot.image.tables {
        let mut types = table.columns.iter().filter_map(|(number, ..)| snapshot.types.get(*number as usize));
        let disabled_itself = types.any(|&of| of == StateType::of_component::<Disabled>());
        claim(&table.entities, Use::Living { enabled: table.enabled, disabled_itself })?;
    }
    require(used == generations.len(), "an id is neither free nor in use")?;

    let (mut tree, (pairs, odd)) = (Tree::default(), family.as_chunks());
    let is_living = |index: u32| matches!(uses.get(index as usize), Some(Use::Living { .. }));
    require(odd.is_empty(), "a child has no parent")?;
    for &[child, parent] in pairs {
        let is_sound = is_living(child) && is_living(parent) && child != parent && tree.parent(child) == 0;
        require(is_sound, "a child or its parent is impossible")?;
        tree.attach(child, parent, 0);
    }
    let living = generations.len() - 1 - free.len();
    let mut parents_first = Vec::with_capacity(living);
    for &root in snapshot.image.tables.iter().flat_map(|table| &table.entities) {
        if tree.parent(root) == 0 {
            parents_first.extend(tree.subtree(root));
        }
    }
    require(parents_first.len() == living, "an entity is its own ancestor")?;
    let follows_its_parent = |&index: &u32| match (uses[index as usize], uses[tree.parent(index) as usize]) {
        (Use::Living { enabled, .. }, Use::Living { enabled: false, .. }) => !enabled,
        (Use::Living { enabled, disabled_itself }, _) => enabled != disabled_itself,
        _ => false,
    };
    require(parents_first.iter().all(follows_its_parent), "an entity is enabled or disabled for no reason")?;
    Ok((tree, parents_first))
}
