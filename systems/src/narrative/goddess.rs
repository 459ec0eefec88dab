//! The registry of flags and symbols, and the global bundles.

use std::collections::{BTreeMap, BTreeSet};
use std::convert::Infallible;
use std::iter::successors;

use leveret_core::prelude::*;
use leveret_sheets::{FlagType, FlagTypes};

use super::renames::Renames;
use super::{FlagValue, SeenFlags, Word};

type FormerNames = BTreeMap<Word, Vec<Word>>;

/// The registry of the flags and symbols that rules use, and the list of bundles that every attempt sees.
#[derive(Debug, Default, Resource)]
pub struct Goddess {
    /// Entities whose flags come before all others, first to last.
    pub globals: Vec<Entity>,
    /// Flags and symbols that stay registered when no rule uses them. `--check` trusts the game to set these flags.
    pub keep: Vec<Word>,
    /// The names that each flag had in earlier saves.
    #[data(shown, set = Self::set_former_flags)]
    former_flags: FormerNames,
    /// The names that each symbol had in earlier saves.
    #[data(shown, set = Self::set_former_symbols)]
    former_symbols: FormerNames,
    /// Loading a save brings back its own former names, when today's are needed.
    #[data(skip)]
    renames: Renames,
    #[data(skip)]
    registry: Registry,
}

#[derive(Debug, Default)]
struct Registry {
    /// That of the library when it was filled.
    revision: u64,
    flags: BTreeMap<Word, FlagType>,
    symbols: BTreeSet<Word>,
}

fn by_old(names: &FormerNames) -> impl Iterator<Item = (Word, Word)> {
    names.iter().flat_map(|(new, olds)| olds.iter().map(|old| (old.clone(), new.clone())))
}

impl Goddess {
    /// Has a flag that an earlier save calls `old` load as `new`.
    pub fn rename_flag(&mut self, old: impl Into<Word>, new: impl Into<Word>) {
        self.renames.flags.insert(old.into(), new.into());
    }

    /// Has a symbol that an earlier save calls `old` load as `new`.
    pub fn rename_symbol(&mut self, old: impl Into<Word>, new: impl Into<Word>) {
        self.renames.symbols.insert(old.into(), new.into());
    }

    fn set_former_flags(&mut self, names: FormerNames) -> Result<(), Infallible> {
        self.renames.flags.extend(by_old(&names));
        self.former_flags = names;
        Ok(())
    }

    fn set_former_symbols(&mut self, names: FormerNames) -> Result<(), Infallible> {
        self.renames.symbols.extend(by_old(&names));
        self.former_symbols = names;
        Ok(())
    }

    /// The type that rules give a flag.
    pub fn flag_type(&self, name: impl Into<Word>) -> Option<FlagType> {
        self.registry.flags.get(&name.into()).copied()
    }

    /// Every registered flag.
    pub fn flags(&self) -> impl Iterator<Item = (&Word, FlagType)> {
        self.registry.flags.iter().map(|(name, &flag_type)| (name, flag_type))
    }

    /// A registered symbol, in its first spelling.
    pub fn symbol(&self, name: impl Into<Word>) -> Option<&Word> {
        self.registry.symbols.get(&name.into())
    }

    /// Every registered symbol.
    pub fn symbols(&self) -> impl Iterator<Item = &Word> {
        self.registry.symbols.iter()
    }

    /// A flag as an entity saw it when the world last settled, for parallel handlers.
    ///
    /// `nearest` is an `Optional<SeenFlags, FromSelfOrParents>` input, and `seen_on` asks a `Lookup<SeenFlags>`.
    pub fn read<'a>(
        &self,
        name: impl Into<Word>,
        nearest: Option<&'a SeenFlags>,
        seen_on: impl Fn(Entity) -> Option<&'a SeenFlags>,
    ) -> Option<&'a FlagValue> {
        let name = name.into();
        let globals = self.globals.iter().filter_map(|&entity| seen_on(entity));
        let mut bundles = globals.chain(successors(nearest, |seen| seen_on(seen.above?)));
        Some(bundles.find_map(|seen| seen.flags.follow(&name, |entity| Some(&seen_on(entity)?.flags)))?.0)
    }

    pub(super) fn revision(&self) -> u64 {
        self.registry.revision
    }

    /// Prunes the names that neither `types` nor the keep list has.
    pub(super) fn register(&mut self, types: &FlagTypes, revision: u64) {
        let Registry { flags, symbols, .. } = &mut self.registry;
        flags.retain(|name, _| self.keep.contains(name));
        symbols.retain(|name| self.keep.contains(name));
        flags.extend(types.flags().map(|(name, flag_type)| (Word::of(name), flag_type)));
        symbols.extend(types.symbols().map(Word::of));
        self.registry.revision = revision;
    }

    /// What a flag is called now. Unlike [`Self::renames`], this allocates nothing.
    pub(super) fn name_now<'a>(&'a self, name: &'a Word) -> &'a Word {
        let next = |old: &&Word| self.renames.flags.get(*old).filter(|_| !self.registry.flags.contains_key(*old));
        successors(Some(name), next).take(self.renames.flags.len() + 1).last().unwrap_or(name)
    }

    /// Those that apply: an old name that rules use again is another flag or symbol.
    pub(super) fn renames(&self) -> Renames {
        let mut renames = self.renames.clone();
        renames.flags.extend(by_old(&self.former_flags).filter(|(old, _)| !self.renames.flags.contains_key(old)));
        renames.symbols.extend(by_old(&self.former_symbols).filter(|(old, _)| !self.renames.symbols.contains_key(old)));
        renames.flags.retain(|old, _| !self.registry.flags.contains_key(old));
        renames.symbols.retain(|old, _| !self.registry.symbols.contains(old));
        renames
    }
}
