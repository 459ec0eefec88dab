//! Giving the flags and symbols of a save the names that they have now.

use std::collections::BTreeMap;
use std::iter::successors;
use std::mem::take;

use leveret_core::prelude::*;

use super::fletcher::FletcherState;
use super::shares::SharedFlags;
use super::{Archer, Constellation, FlagBundle, FlagFeeds, FlagValue, Goddess, SeenFlags, Word};

/// New names by old.
#[derive(Clone, Debug, Default)]
pub(super) struct Renames {
    pub flags: BTreeMap<Word, Word>,
    pub symbols: BTreeMap<Word, Word>,
}

impl Renames {
    /// What a flag is called now.
    pub fn flag(&self, name: &Word) -> Word {
        latest(&self.flags, name)
    }

    pub fn apply(&self, bundle: &FlagBundle) -> FlagBundle {
        let mut renamed = bundle.clone();
        for (name, value) in bundle.values() {
            if let FlagValue::Symbol(symbol) = value {
                renamed.set(name, latest(&self.symbols, symbol));
            }
        }
        bundle.names().for_each(|name| renamed.rename(name, &self.flag(name)));
        renamed
    }

    fn apply_to_list(&self, names: &mut [Word]) {
        names.iter_mut().for_each(|name| *name = self.flag(name));
    }
}

/// A name may have been changed several times.
fn latest(renames: &BTreeMap<Word, Word>, name: &Word) -> Word {
    let names = successors(Some(name), |name| renames.get(*name)).take(renames.len() + 1);
    names.last().unwrap_or(name).clone()
}

/// For a whole game that has just been loaded. What has no old name must not count as changed.
pub(super) fn follow(world: &mut World) {
    let renames = world.resource::<Goddess>().map(Goddess::renames).unwrap_or_default();
    if renames.flags.is_empty() && renames.symbols.is_empty() {
        return;
    }
    for entity in Vec::from_iter(world.entities()) {
        edit(world, entity, |bundle: &mut FlagBundle| *bundle = renames.apply(bundle));
        edit(world, entity, |seen: &mut SeenFlags| seen.flags = renames.apply(&seen.flags));
        edit(world, entity, |SharedFlags(seen)| *seen = renames.apply(seen));
        edit(world, entity, |archer: &mut Archer| renames.apply_to_list(&mut archer.partitions));
        edit(world, entity, |constellation: &mut Constellation| renames.apply_to_list(&mut constellation.flags));
        edit(world, entity, |FlagFeeds(feeds)| {
            *feeds = take(feeds).into_iter().map(|(name, field)| (renames.flag(&name), field)).collect();
        });
        for waiting in world.get_mut::<FletcherState>(entity).into_iter().flat_map(|state| &mut state.queue) {
            waiting.attempt.flags = renames.apply(&waiting.attempt.flags);
            renames.apply_to_list(&mut waiting.attempt.all);
        }
    }
}

fn edit<T: Component + Clone + PartialEq>(world: &mut World, entity: Entity, edit: impl FnOnce(&mut T)) {
    let Some(mut value) = world.get::<T>(entity).cloned() else { return };
    edit(&mut value);
    if world.get(entity) != Some(&value) {
        world.get_mut(entity).into_iter().for_each(|old: &mut T| old.clone_from(&value));
    }
}
