//! Which entities a hierarchical system has to look at, parents first.
//!
//! It goes through the hierarchy's groups, a level at a time. If much of the world is concerned it takes them all.
//! Otherwise it starts from the entities that match or changed, and follows changes down only where they spread.
#![allow(unsafe_code, reason = "reads change marks")]

use std::cmp::Reverse;

use super::rows::{marks, own_marks, tables};
use crate::hierarchy::{GroupId, Groups, MAX_GROUP_SIZE, TOP_GROUP};
use crate::storage::{Marks, Tick, set_bits};
use crate::system::Bound;
use crate::{Entity, World};

/// Which members of a group to visit.
#[derive(Clone, Copy)]
struct Choice {
    /// Everyone from this position on.
    from: u16,
    /// And these, a bit for each position.
    singles: [u64; MAX_GROUP_SIZE / 64],
    /// No fewer than there are singles.
    picks: u16,
}

impl Choice {
    const NOBODY: Self = Self { from: u16::MAX, singles: [0; _], picks: 0 };

    fn is_nobody(&self) -> bool {
        self.from == u16::MAX && self.picks == 0
    }
}

#[derive(Default)]
pub(super) struct Walk {
    /// The groups to visit now, all at one level.
    pub wave: Vec<GroupId>,
    last_wave: Vec<GroupId>,
    /// Groups with chosen members that are yet to be visited, deepest first.
    seeds: Vec<GroupId>,
    /// By group. Unused while it visits all.
    choices: Vec<Choice>,
    visits_all: bool,
    /// Whether a change can pass an entity's descendants through the filter.
    spreads: bool,
}

/// Calls `visit` with the entities of each table that a run might start from, and with marks if only the
/// changed ones count.
///
/// # Safety
/// Nothing writes what the system watches.
#[inline]
unsafe fn each_origin(world: &World, system: &Bound, since: Tick, mut visit: impl FnMut(&[Entity], Option<Marks<'_>>)) {
    let (storage, matched) = (&world.storage, tables(world, system));
    if system.watched.is_empty() {
        return matched.iter().for_each(|&table| visit(&storage.tables[table as usize].entities, None));
    }
    let inherited = system.watched.iter().filter(|watched| watched.inherited_by.is_some());
    let providers =
        inherited.map(|watched| (watched.component, storage.kinds[watched.component as usize].tables.as_slice()));
    for (kind, tables) in own_marks(system).map(|kind| (kind, matched)).chain(providers) {
        for &table in tables {
            // SAFETY: watched kinds are tracked, and the contract covers the rest.
            if let marks @ Some(_) = unsafe { marks(world, kind, table, since) } {
                visit(&storage.tables[table as usize].entities, marks);
            }
        }
    }
}

impl Walk {
    /// # Safety
    /// Nothing writes what the system watches.
    pub unsafe fn begin(&mut self, world: &World, system: &Bound, since: Tick) {
        let groups = &world.groups.all;
        // Only a run that panicked leaves any behind.
        for group in self.wave.drain(..).chain(self.seeds.drain(..)) {
            self.choices[group as usize] = Choice::NOBODY;
        }
        self.choices.resize(groups.len(), Choice::NOBODY);
        for list in [&mut self.wave, &mut self.last_wave, &mut self.seeds] {
            list.clear();
            list.reserve(groups.len());
        }
        self.spreads = system.watched.iter().any(|watched| watched.inherited_by.is_some());

        let mut origins = 0;
        let count = |entities: &[Entity], marks: Option<Marks<'_>>| {
            origins += marks.map_or(entities.len(), |marks| marks.estimate(since))
        };
        // SAFETY: the same contract.
        unsafe { each_origin(world, system, since, count) };
        // Choosing an entity, on one thread, costs about what passing over several does on all.
        self.visits_all = origins > world.storage.slots.taken() / 8 + 2;
        if self.visits_all {
            return self.wave.push(TOP_GROUP);
        }
        let choose = |entities: &[Entity], marks: Option<Marks<'_>>| match marks {
            Some(marks) => marks.changes(since).for_each(|row| self.choose(world, entities[row].index)),
            None => entities.iter().for_each(|entity| self.choose(world, entity.index)),
        };
        // SAFETY: the same contract.
        unsafe { each_origin(world, system, since, choose) };
        self.seeds.sort_unstable_by_key(|&group| Reverse(groups[group as usize].level));
    }

    #[inline]
    fn choose(&mut self, world: &World, entity: u32) {
        let (group, position) = Groups::place(&world.storage.slots, entity);
        let choice = &mut self.choices[group as usize];
        if position >= choice.from.into() {
            return;
        }
        if choice.is_nobody() {
            self.seeds.push(group);
        }
        if self.spreads && world.tree.has_children(entity) {
            // Its descendants are somewhere after it.
            choice.from = position as u16;
        } else {
            choice.singles[position / 64] |= 1 << (position % 64);
            choice.picks = choice.picks.saturating_add(1);
        }
    }

    /// Moves on to the next level, and returns about how many entities it holds, or 0 if there is none.
    ///
    /// # Safety
    /// The last wave is finished, and nothing else writes what the system watches.
    pub unsafe fn next_wave(&mut self, world: &World, system: &Bound, since: Tick) -> usize {
        let groups = &world.groups;
        std::mem::swap(&mut self.wave, &mut self.last_wave);
        self.wave.clear();
        let mut size = 0;
        for &above in &self.last_wave {
            if !self.visits_all {
                self.choices[above as usize] = Choice::NOBODY;
            }
            for branch in groups.all[above as usize].branches.iter().take_while(|_| self.visits_all || self.spreads) {
                // SAFETY: the same contract.
                if !self.visits_all && !unsafe { hands_down_change(world, system, branch.anchor, since) } {
                    continue;
                }
                for &group in &branch.groups {
                    // One that is a seed is added below.
                    if self.visits_all || self.choices[group as usize].is_nobody() {
                        self.wave.push(group);
                        size += groups.all[group as usize].living as usize;
                    }
                    if !self.visits_all {
                        self.choices[group as usize].from = 0;
                    }
                }
            }
        }
        let level_of = |group: &GroupId| groups.all[*group as usize].level;
        let level = self.wave.first().or(self.seeds.last()).map(level_of);
        while let Some(seed) = self.seeds.pop_if(|seed| Some(level_of(seed)) == level) {
            let (Choice { from, picks, .. }, members) =
                (self.choices[seed as usize], groups.all[seed as usize].members.len());
            self.wave.push(seed);
            size += members.min(members.saturating_sub(from.into()) + usize::from(picks));
        }
        size
    }

    /// Calls `visit` with the members of a group that are to be visited, parents first.
    #[inline]
    pub fn visit(&self, world: &World, group: GroupId, mut visit: impl FnMut(&[u32])) {
        let members = &world.groups.all[group as usize].members;
        if self.visits_all {
            return visit(members);
        }
        let choice = &self.choices[group as usize];
        let (before, rest) = members.split_at(members.len().min(choice.from.into()));
        for (&singles, members) in choice.singles.iter().zip(before.chunks(64)).filter(|(singles, _)| **singles != 0) {
            let (mut chosen, mut count) = ([0; 64], 0);
            for &member in set_bits(singles).filter_map(|position| members.get(position)) {
                chosen[count] = member;
                count += 1;
            }
            visit(&chosen[..count]);
        }
        if !rest.is_empty() {
            visit(rest);
        }
    }
}

/// Whether something that the children of `anchor` inherit may have changed.
///
/// # Safety
/// Nothing writes what the system watches.
unsafe fn hands_down_change(world: &World, system: &Bound, anchor: u32, since: Tick) -> bool {
    let storage = &world.storage;
    system.watched.iter().any(|watched| {
        let Some(rule) = watched.inherited_by else { return false };
        let provider = world.bindings.rules[rule as usize].handed_down_within(
            storage,
            &world.tree,
            anchor,
            world.tuning.short_walk,
        );
        provider.is_none_or(|provider| {
            let at = storage.slots.location(provider);
            // SAFETY: watched kinds are tracked, and the contract covers the rest.
            unsafe { marks(world, watched.component, at.table, since) }
                .is_some_and(|marks| marks.rows[at.row as usize] > since)
        })
    })
}

/// For a serial system, whose order shows: entity order, except that an entity's ancestors are brought forward.
/// Unlike the order of groups, this does not depend on how the tree came to be.
#[derive(Default)]
pub(super) struct Lineup {
    pub entities: Vec<u32>,
    /// By entity index.
    listed: Vec<bool>,
}

impl Lineup {
    pub fn rebuild(&mut self, world: &World, system: &Bound) {
        self.entities.drain(..).for_each(|entity| self.listed[entity as usize] = false);
        self.listed.resize(world.storage.slots.all.len(), false);
        for entity in tables(world, system).iter().flat_map(|&table| &world.storage.tables[table as usize].entities) {
            let start = self.entities.len();
            let unlisted = |&above: &u32| !std::mem::replace(&mut self.listed[above as usize], true);
            self.entities.extend(world.tree.lineage(entity.index).take_while(unlisted));
            self.entities[start..].reverse();
        }
    }
}
