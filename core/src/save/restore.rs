//! Replacing a world's state with what was staged. Nothing here can fail, and destructors' panics are caught.
#![allow(unsafe_code, reason = "fills tables")]

use std::any::TypeId;

use rustc_hash::FxHashMap;

use super::Snapshot;
use super::stage::Staged;
use super::systems::restore_marks;
use crate::hierarchy::Groups;
use crate::native::Standing;
use crate::panic::{Panic, catch};
use crate::reflect::generated::Reflect;
use crate::reflect::{StateType, overwrite};
use crate::storage::{KindId, Slot, Slots};
use crate::{Entity, World};

/// `staged` is what `stage` made of this snapshot, for this world. `required` resources are never removed.
pub(super) fn commit(world: &mut World, snapshot: &Snapshot, staged: Staged, required: &[TypeId]) {
    let (image, frame) = (&snapshot.image, &snapshot.image.frame);
    world.release_natives();
    world.taps = Default::default();
    world.mail.discard();
    world.mail.next_epoch();
    let panic = catch(|| drop(std::mem::take(&mut world.delayed))).err().or(world.storage.drop_tables());
    world.bindings.forget_tables();
    world.forget_edges();

    (world.seed, world.time, world.random) = (frame.seed, frame.time.clone(), frame.random.clone());
    (world.hooks_called, world.dropped, world.must_settle) =
        (frame.hooks_called, frame.dropped_messages, frame.must_settle);
    (world.tree, world.groups) = (staged.tree, Groups::new(world.tuning.group_size));
    let World { storage, bindings, groups, tree, .. } = world;
    let slots = frame.generations.iter().map(|&generation| Slot { generation, ..Slot::default() });
    (storage.slots, storage.tick) = (Slots { all: slots.collect(), free: frame.free.clone() }, frame.tick);

    let mut natives = Vec::new();
    for (saved, columns) in image.tables.iter().zip(staged.tables) {
        let kinds: Vec<_> = columns.iter().map(|&(kind, _)| kind).collect();
        let mut sorted = kinds.clone();
        sorted.sort_unstable();
        // Two tables become one if a component that told them apart is gone.
        let (table, is_new) = storage.table_for(sorted.into(), saved.enabled);
        if is_new {
            bindings.add_table(storage, table);
        }
        let first = storage.make_room(table, saved.entities.len());
        // SAFETY: the table has exactly these columns, each has a value for each entity, and there is room.
        // Each index is in range and used once. Bindings are written below, before anything reads them.
        unsafe {
            for (kind, values) in columns {
                values.move_to(storage.address(kind, first).unwrap_unchecked());
            }
            for &index in &saved.entities {
                storage.push_row(table, Entity { index, generation: frame.generations[index as usize] });
            }
        }
        for (&kind, (.., runs)) in kinds.iter().zip(&saved.columns) {
            restore_marks(storage, kind, first, saved.entities.len(), Some(runs));
        }
        for kind in kinds.into_iter().filter(|&kind| storage.kinds[kind as usize].native.is_some()) {
            let entities = &storage.tables[table as usize].entities[first.row as usize..];
            natives.extend(entities.iter().map(|&entity| (entity, kind)));
        }
    }
    for &index in &staged.parents_first {
        let (at, parent) = (storage.slots.location(index), tree.parent(index));
        bindings.bind(storage, tree, at, parent);
        groups.join(&mut storage.slots, tree, index, parent);
    }

    for ((number, postmark, _), event) in image.events.iter().zip(staged.events) {
        (snapshot.types[*number as usize].0.post)(world, *postmark, event);
    }
    restore_natives(world, snapshot, natives);
    if let Some(panic) = panic.or(restore_resources(world, snapshot, staged.resources, required)) {
        world.report(format_args!("a destructor panicked while the game was restored: {}", panic.message()));
    }
}

/// Those that the save does not list have gained their objects since, and come last.
fn restore_natives(world: &mut World, snapshot: &Snapshot, mut subjects: Vec<(Entity, KindId)>) {
    let saved: FxHashMap<_, _> = (snapshot.image.frame.natives.iter().enumerate())
        .filter_map(|(position, &(of, index, standing))| {
            let kind = world.storage.find_kind(snapshot.types.get(of as usize)?.0.id)?;
            Some(((index, kind), (position, standing)))
        })
        .collect();
    let find = |&(entity, kind): &(Entity, KindId)| saved.get(&(entity.index, kind)).copied();
    subjects.sort_by_cached_key(|subject| find(subject).map_or(usize::MAX, |(position, _)| position));
    let standing = |subject| (subject, find(&subject).map_or(Standing::Begun, |(_, standing)| standing));
    world.resume_natives(subjects.into_iter().map(standing));
}

/// Returns the first panic, which does not keep the other resources from being restored.
fn restore_resources(
    world: &mut World,
    snapshot: &Snapshot,
    values: Vec<Box<dyn Reflect>>,
    required: &[TypeId],
) -> Option<Panic> {
    let saved: Vec<StateType> = snapshot.image.resources.iter().map(|(of, _)| snapshot.types[*of as usize]).collect();
    let present = world.resources.state().into_iter().map(|(of, _)| of);
    // One that the save's build never heard of is new, and stays.
    let was_absent = |of: &StateType| !saved.contains(of) && (!snapshot.is_from_file || snapshot.types.contains(of));
    let mut first_panic = None;
    for of in present.filter(was_absent).filter(|of| !required.contains(&of.0.id)).collect::<Vec<_>>() {
        first_panic = first_panic.or(catch(|| drop(world.resources.remove_erased(of))).err());
    }
    for ((of, (_, packed)), value) in saved.iter().copied().zip(&snapshot.image.resources).zip(values) {
        // In place, so that it keeps its skipped fields.
        let live = world.resources.reflect_mut(of);
        let in_place = catch(|| live.is_some_and(|live| overwrite(live, &mut packed.reader(&())).is_ok()));
        let is_done = matches!(in_place, Ok(true));
        let panic = catch(|| if is_done { drop(value) } else { world.resources.insert_erased(of, value) }).err();
        first_panic = first_panic.or(in_place.err()).or(panic);
    }
    first_panic
}
