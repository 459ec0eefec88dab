//! What systems remember: when they last ran, and which entities they have seen match.

use super::image::{Image, Runs, System};
use crate::component::NamedType;
use crate::game::matches;
use crate::reflect::Packed;
use crate::schedule::{Entry, Ranking};
use crate::storage::{KindId, Location, Storage};
use crate::system::Phase;
use crate::{Entity, Game, World};

/// The systems that remember anything, the position and mark column of each that has one, and the ticks' ranks.
pub(super) fn capture(game: &mut Game) -> (Vec<System>, Vec<(u32, KindId)>, Ranking) {
    let (ranking, mut systems, mut watchers) = (game.schedule.ranking(), Vec::new(), Vec::new());
    let runs: Vec<_> = game.schedule.tasks().map(|task| (task.entry, task.phase, task.since)).collect();
    for (index, entry) in game.schedule.entries.iter().enumerate() {
        let unsettled = game.world.bindings.interests[entry.bound.interest as usize].unsettled.as_ref();
        let was_matched = |&entity: &Entity| (entity, entry.matched.get(entity.index as usize) == Some(&entity));
        let unsettled = unsettled.map(|entities| entities.iter().map(was_matched).collect());
        if entry.bound.rebound.is_none() && unsettled.is_none() {
            continue;
        }
        watchers.extend(entry.bound.rebound.map(|kind| (systems.len() as u32, kind)));
        let own = runs.iter().filter(|&&(owner, ..)| owner == index);
        let last_runs = own.map(|&(_, phase, since)| (phase.name().to_owned(), ranking.rank(since))).collect();
        systems.push(System { name: entry.system.name.full_name.to_owned(), last_runs, unsettled });
    }
    (systems, watchers, ranking)
}

/// By its full name, or else by its own if it only moved to another module.
fn find(saved: &[System], entry: &Entry, entries: &[Entry]) -> Option<usize> {
    let name = entry.system.name;
    saved.iter().position(|system| system.name == name.full_name).or_else(|| {
        let is_gone = |system: &System| entries.iter().all(|entry| entry.system.name.full_name != system.name);
        saved.iter().position(|system| NamedType::shorten(&system.name) == name.to_string() && is_gone(system))
    })
}

/// A system that the image does not know is new: everything passes its filters, and begins to match.
pub(super) fn restore(game: &mut Game, image: &Image<Packed>) {
    let Game { world, schedule, settling, .. } = game;
    let saved = &image.frame.systems;
    settling.serial = image.frame.serial;
    schedule.reseed(world.seed);
    let positions: Vec<_> = schedule.entries.iter().map(|entry| find(saved, entry, &schedule.entries)).collect();
    for task in schedule.tasks() {
        let mut runs = positions[task.entry].into_iter().flat_map(|position| &saved[position].last_runs);
        let run = runs.find(|(handler, _)| handler == task.phase.name() && task.phase != Phase::AfterLoad);
        task.since = run.map_or(0, |&(_, since)| since.min(world.storage.tick - 1));
    }
    for (entry, position) in schedule.entries.iter_mut().zip(positions) {
        if let Some(kind) = entry.bound.rebound {
            for table in image.tables.iter().filter(|table| !table.entities.is_empty()) {
                let runs = table.rebound.iter().find(|(system, _)| Some(*system as usize) == position);
                let first = world.storage.slots.location(table.entities[0]);
                restore_marks(&mut world.storage, kind, first, table.entities.len(), runs.map(|(_, runs)| runs));
            }
        }
        restore_matches(world, entry, position.and_then(|position| saved[position].unsettled.as_deref()));
    }
}

pub(super) fn restore_marks(storage: &mut Storage, kind: KindId, first: Location, rows: usize, runs: Option<&Runs>) {
    let (now, end, mut row) = (storage.tick, first.row + rows as u32, first.row);
    for &(length, tick) in runs.into_iter().flatten().chain(&[(u32::MAX, now)]) {
        let next = row.saturating_add(length).min(end);
        storage.mark_at(kind, first.table, std::mem::replace(&mut row, next)..next, tick.clamp(1, now));
    }
}

fn restore_matches(world: &mut World, entry: &mut Entry, saved: Option<&[(Entity, bool)]>) {
    let id = entry.bound.interest as usize;
    if world.bindings.interests[id].unsettled.is_none() {
        return;
    }
    let tables = world.bindings.interests[id].tables.iter();
    let candidates = tables.flat_map(|&table| &world.storage.tables[table as usize].entities).copied();
    entry.matched.clear();
    entry.matched.resize(world.storage.slots.all.len(), Entity::NONE);
    let unsettled = match saved {
        None => candidates.collect(),
        Some(saved) => {
            for entity in candidates {
                if matches(entry, world, entity) {
                    entry.matched[entity.index as usize] = entity;
                }
            }
            for &(entity, was_matched) in saved {
                let seen = entry.matched.get_mut(entity.index as usize).filter(|seen| was_matched || **seen == entity);
                seen.into_iter().for_each(|seen| *seen = if was_matched { entity } else { Entity::NONE });
            }
            Vec::from_iter(saved.iter().map(|&(entity, _)| entity))
        }
    };
    world.bindings.any_unsettled |= !unsettled.is_empty();
    world.bindings.interests[id].unsettled = Some(unsettled);
}
