//! Brings live instances up to date with an edited prefab. What was not edited is left as the game has it.

use std::collections::HashMap;
use std::sync::Arc;

use leveret_core::prelude::*;
use leveret_core::reflect::{Role, StateType, Value};

use super::Prefab;
use super::document::{index_of, reference};
use super::live::{self, Live, children_by_name, name_of, report_missing};
use super::scene::{self, Scene};

/// The difference between two versions, worked out once for all instances. Its references are the new one's.
pub(super) struct Edit<'a> {
    old: &'a Prefab,
    new: &'a Prefab,
    /// For each new node, the old one with the same path.
    counterparts: Vec<Option<usize>>,
    /// Children that are gone, by their parent.
    dropped: Vec<(usize, Vec<&'a str>)>,
    /// Nodes whose children are not in their old order.
    reordered: Vec<usize>,
    components: Vec<(usize, Vec<(StateType, Change)>)>,
    resources: Vec<(StateType, Change)>,
}

enum Change {
    /// With what the new version gives.
    Added(Arc<Value>),
    /// With what the old version gave.
    Removed(Arc<Value>),
    /// With both values. A component's are whole, and a resource's as given, since other scenes have a say in it.
    Edited(Value, Value),
}

impl<'a> Edit<'a> {
    pub fn between(old: &'a Prefab, new: &'a Prefab) -> Self {
        let (dropped, reordered, components, resources) = Default::default();
        let counterparts = vec![None; new.nodes.len()];
        let mut edit = Self { old, new, counterparts, dropped, reordered, components, resources };
        // What the new version lacks is given a number that equals none of its own.
        let mut renumbered = vec![new.nodes.len() + new.outside.len(); old.nodes.len() + old.outside.len()];
        edit.counterparts[0] = Some(0);
        for (index, node) in new.nodes.iter().enumerate() {
            let Some(before) = edit.counterparts[index] else { continue };
            renumbered[before] = index;
            let earlier = &old.nodes[before].children;
            let mut by_name: HashMap<_, _> = earlier.iter().map(|&child| (&old.nodes[child].name, child)).collect();
            for &child in &node.children {
                edit.counterparts[child] = by_name.remove(&new.nodes[child].name);
            }
            if !node.children.iter().map(|&child| edit.counterparts[child].unwrap_or(usize::MAX)).is_sorted() {
                edit.reordered.push(index);
            }
            let names = earlier.iter().map(|&child| &old.nodes[child].name);
            let gone = Vec::from_iter(names.filter(|name| by_name.contains_key(name)).map(|name| &**name));
            edit.dropped.extend((!gone.is_empty()).then_some((index, gone)));
        }
        let outside: HashMap<_, _> = new.outside.iter().map(|link| &link.path).zip(new.nodes.len()..).collect();
        for (link, number) in old.outside.iter().zip(&mut renumbered[old.nodes.len()..]) {
            *number = outside.get(&link.path).copied().unwrap_or(*number);
        }
        for (index, node) in new.nodes.iter().enumerate() {
            let Some(before) = edit.counterparts[index] else { continue };
            let changes = changes(&old.nodes[before].components, &node.components, &renumbered);
            edit.components.extend((!changes.is_empty()).then_some((index, changes)));
        }
        edit.resources = changes(&old.resources, &new.resources, &renumbered);
        edit
    }

    /// `placed` is whether the root's transform is its spawner's.
    pub fn carry_out(&self, world: &mut World, root: Entity, placed: bool) {
        let mut live = Live::locate(self.new, world, root);
        for (parent, names) in &self.dropped {
            let present = children_by_name(world, live.entities[*parent]);
            for child in Vec::from_iter(names.iter().filter_map(|name| present.get(name).copied())) {
                world.despawn(child).ok();
            }
        }
        // What the game has despawned stays so.
        let added = live.spawn_bare(world, |node| self.counterparts[node].is_none());
        for link in live.look_outside(world) {
            if self.old.outside.iter().all(|before| before.path != link.path) {
                report_missing(world, root, link);
            }
        }
        for (node, changes) in self.components.iter().filter(|(node, _)| live.entities[*node] != Entity::NONE) {
            let is_spawners = |ty| *node == 0 && placed && ty == StateType::of_component::<Transform>();
            change_components(world, &live, live.entities[*node], changes.iter().filter(|(ty, _)| !is_spawners(*ty)));
        }
        added.into_iter().for_each(|node| live.fill(world, node));
        self.rearrange(world, &live);
        if world.has::<Scene>(root) {
            self.resources.iter().for_each(|(ty, change)| change_resource(world, &live, *ty, change));
        }
    }

    /// Each of these fails only for an entity that the game has despawned.
    fn rearrange(&self, world: &mut World, live: &Live<'_>) {
        for &parent in &self.reordered {
            for &child in &self.new.nodes[parent].children {
                world.move_before(live.entities[child], None).ok();
            }
        }
        for ((node, before), &entity) in self.new.nodes.iter().zip(&self.counterparts).zip(&live.entities) {
            let Some(before) = before.map(|before| &self.old.nodes[before]) else { continue };
            if before.enabled.unwrap_or(true) != node.enabled.unwrap_or(true) {
                world.set_enabled(entity, node.enabled.unwrap_or(true)).ok();
            }
            if before.name != node.name && name_of(world, entity) == Some(&before.name) {
                world.insert(entity, Name::new(node.name.to_string())).ok();
            }
        }
    }
}

fn changes(
    old: &[(StateType, Arc<Value>)],
    new: &[(StateType, Arc<Value>)],
    renumbered: &[usize],
) -> Vec<(StateType, Change)> {
    let gone = old.iter().filter(|(ty, _)| new.iter().all(|(other, _)| other != ty));
    let mut changes = Vec::from_iter(gone.map(|(ty, given)| (*ty, Change::Removed(given.clone()))));
    for (ty, given) in new {
        let Some((_, before)) = old.iter().find(|(other, _)| other == ty) else {
            changes.push((*ty, Change::Added(given.clone())));
            continue;
        };
        let mut before = Value::clone(before);
        before
            .map_entities(&mut |entity| *entity = index_of(*entity).map_or(*entity, |old| reference(renumbered[old])));
        if before == **given {
            continue;
        }
        if ty.role() == Role::Resource {
            changes.push((*ty, Change::Edited(before, Value::clone(given))));
        } else if let (Ok(before), Ok(after)) = (ty.complete(&before, &()), ty.complete(given, &())) {
            // Whole, so that a field that is no longer given returns to its default.
            changes.push((*ty, Change::Edited(before, after)));
        }
    }
    changes
}

fn change_components<'a>(
    world: &mut World,
    live: &Live<'_>,
    entity: Entity,
    changes: impl Iterator<Item = &'a (StateType, Change)>,
) {
    let mut removed = Vec::new();
    for &(ty, ref change) in changes {
        let patch = match change {
            Change::Added(given) => Some(live.laid_over(world.value(entity, ty), given)),
            Change::Edited(old, new) => world.value(entity, ty).and_then(|now| live.edit(ty, old, new, &now)),
            Change::Removed(_) => {
                removed.push(ty);
                None
            }
        };
        let outcome = patch.map_or(Ok(()), |patch| world.patch(entity, ty, &patch));
        live.note(world, entity, ty, outcome);
    }
    live::remove(world, entity, removed);
}

fn change_resource(world: &mut World, live: &Live<'_>, ty: StateType, change: &Change) {
    match change {
        Change::Added(given) => scene::lay_resource(world, live, ty, given),
        Change::Removed(given) => scene::take_back(world, ty, given),
        Change::Edited(old, new) => scene::edit_resource(world, live, ty, old, new),
    }
}
