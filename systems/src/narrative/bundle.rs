//! Bundles of flags, and telling observers of their changes.

use std::collections::BTreeMap;

use leveret_core::prelude::*;

use super::shares::{self, SharedFlags};
use super::{Flag, FlagValue, Goddess, Word};

/// A flag that is shared onwards more often than this, as in a ring, is missing.
const MOST_SHARES: usize = 64;

/// Facts that rules can ask about, one for each name. The entity and all below it see them.
///
/// A file writes `{Hp: 4, Who: Ann, Met: false, Alarm: {SharedWith: ../squad}}`.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[component(owns(SeenFlags))]
pub struct FlagBundle(#[data(shown)] BTreeMap<Word, FlagEntry>);

#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(bool, f32, Word))]
enum FlagEntry {
    /// The value itself, which may be written bare.
    OwnValue(FlagValue),
    /// The flag lives in that entity's bundle, under the same name.
    SharedWith(Entity),
}

impl<T: Into<FlagValue>> From<T> for FlagEntry {
    fn from(value: T) -> Self {
        Self::OwnValue(value.into())
    }
}

impl FlagEntry {
    fn value(&self) -> Option<&FlagValue> {
        if let Self::OwnValue(value) = self { Some(value) } else { None }
    }

    fn is_same(&self, other: &Self) -> bool {
        self == other || self.value().zip(other.value()).is_some_and(|(one, other)| one.is_same(other))
    }
}

impl FlagBundle {
    /// The same, with a flag set.
    #[must_use]
    pub fn with<T: Into<FlagValue>>(mut self, flag: impl Into<Flag<T>>, value: T) -> Self {
        self.set(flag, value);
        self
    }

    /// Adds a flag, in place of any of that name, even a shared one.
    pub fn set<T: Into<FlagValue>>(&mut self, flag: impl Into<Flag<T>>, value: T) {
        self.0.insert(flag.into().into(), value.into().into());
    }

    /// Adds the flag that lives in another entity's bundle, in place of any of that name.
    pub fn share(&mut self, name: impl Into<Word>, with: Entity) {
        self.0.insert(name.into(), FlagEntry::SharedWith(with));
    }

    /// Takes a flag out.
    pub fn remove(&mut self, name: impl Into<Word>) {
        self.0.remove(&name.into());
    }

    /// The value of a flag that lives here, if it is a `T`.
    pub fn get<T: TryFrom<FlagValue>>(&self, flag: impl Into<Flag<T>>) -> Option<T> {
        self.value(flag.into())?.clone().try_into().ok()
    }

    /// The value of a flag that lives here.
    pub fn value(&self, name: impl Into<Word>) -> Option<&FlagValue> {
        self.0.get(&name.into())?.value()
    }

    /// The entity that a flag is shared with, if it does not live here.
    pub fn shared_with(&self, name: impl Into<Word>) -> Option<Entity> {
        if let &FlagEntry::SharedWith(entity) = self.0.get(&name.into())? { Some(entity) } else { None }
    }

    /// The names of its flags, shared ones included.
    pub fn names(&self) -> impl Iterator<Item = &Word> {
        self.0.keys()
    }

    pub(super) fn values(&self) -> impl Iterator<Item = (&Word, &FlagValue)> {
        self.0.iter().filter_map(|(name, entry)| Some((name, entry.value()?)))
    }

    pub(super) fn shared(&self) -> impl Iterator<Item = &Word> {
        self.0.iter().filter(|(_, entry)| entry.value().is_none()).map(|(name, _)| name)
    }

    pub(super) fn has(&self, name: &Word) -> bool {
        self.0.contains_key(name)
    }

    pub(super) fn rename(&mut self, old: &Word, new: &Word) {
        if let Some(entry) = self.0.remove(old) {
            self.0.entry(new.clone()).or_insert(entry);
        }
    }

    /// A flag's value, and the entity that it is shared from, if any.
    pub(super) fn follow<'a>(
        &'a self,
        name: &Word,
        bundle_of: impl Fn(Entity) -> Option<&'a Self>,
    ) -> Option<(&'a FlagValue, Option<Entity>)> {
        let (mut bundle, mut home) = (self, None);
        for _ in 0..=MOST_SHARES {
            match bundle.0.get(name)? {
                FlagEntry::OwnValue(value) => return Some((value, home)),
                &FlagEntry::SharedWith(entity) => (bundle, home) = (bundle_of(entity)?, Some(entity)),
            }
        }
        None
    }
}

/// Asks for [`set_flag`](super::WorldNarrative::set_flag), with the entity that it is sent to as the speaker.
#[derive(Clone, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct SetFlag {
    /// The flag.
    pub name: Word,
    /// Its new value.
    pub value: FlagValue,
}

impl SetFlag {
    /// The event that gives a flag a value.
    pub fn new<T: Into<FlagValue>>(flag: impl Into<Flag<T>>, value: T) -> Self {
        Self { name: flag.into().into(), value: value.into() }
    }
}

/// A flag was changed, added or removed. It goes to its bundle's entity and all below, or everyone if that is global.
#[derive(Clone, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct FlagChanged {
    /// The bundle that has the flag. Each one that shares it tells of the change too.
    pub bundle: Entity,
    /// The flag.
    pub name: Word,
    /// What it was.
    pub old: Option<FlagValue>,
    /// What it is.
    pub new: Option<FlagValue>,
}

impl FlagChanged {
    /// `cx` is that of the bundle's entity.
    pub(super) fn tell(self, goddess: &Goddess, cx: &mut Context<'_>) {
        match goddess.globals.contains(&self.bundle) {
            true => cx.send(To::Everyone, self),
            false => cx.send(To::Itself | To::Descendants, self),
        }
    }
}

/// A [`FlagBundle`] as it was when the world last settled, for parallel handlers. See [`Goddess::read`].
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[data(internal)]
pub struct SeenFlags {
    pub(super) flags: FlagBundle,
    /// `None` until it is first seen.
    entity: Option<Entity>,
    /// The nearest ancestor with a bundle.
    pub(super) above: Option<Entity>,
}

#[system(stage = Last)]
pub(super) mod watch_flags {
    use super::*;

    struct Inputs {
        bundle: Changed<Required<FlagBundle>>,
        above: Changed<Optional<SeenFlags, FromParents>>,
        shared: Optional<SharedFlags>,
        goddess: Res<Goddess>,
    }

    struct Outputs {
        seen: Required<SeenFlags>,
    }

    fn after_settle(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (bundle, now) = (cx.entity(), &inputs.bundle.0);
        let above = inputs.above.and_then(|above| above.entity);
        if inputs.shared.is_none() && inputs.bundle.shared().next().is_some() {
            cx.apply(bundle, shares::begin_watching);
        }
        if outputs.seen.entity.is_none() {
            *outputs.seen = SeenFlags { flags: FlagBundle(now.clone()), entity: Some(bundle), above };
            return;
        }
        if outputs.seen.above != above {
            outputs.seen.above = above;
        }

        let mut tell = |name: &Word, old: Option<&FlagEntry>, new: Option<&FlagEntry>| {
            let [old, new] = [old, new].map(|entry| entry?.value().cloned());
            if old != new {
                FlagChanged { bundle, name: name.clone(), old, new }.tell(inputs.goddess, cx);
            }
        };
        for (name, entry) in now {
            if outputs.seen.flags.0.get(name).is_none_or(|seen| !seen.is_same(entry)) {
                tell(name, outputs.seen.flags.0.insert(name.clone(), entry.clone()).as_ref(), Some(entry));
            }
        }
        if outputs.seen.flags.0.len() > now.len() {
            let gone = outputs.seen.flags.0.extract_if(.., |name, _| !now.contains_key(name));
            gone.for_each(|(name, entry)| tell(&name, Some(&entry), None));
        }
    }
}
