//! Asking for a beat, and the answers.

use leveret_core::prelude::*;

use super::explain::{self, AttemptLog};
use super::{ArrowBundle, ArrowId, ArrowName, Flag, FlagBundle, FlagValue, Word, fletcher, library};

/// A request for the beat that fits now. Sent to an archer as an event, it is answered with [`Attempted`].
///
/// A flag is looked for in `all`, the global bundles, `flags`, `bundles`, the speaker and then its ancestors.
#[derive(Clone, Debug, Default, PartialEq, Event)]
#[non_exhaustive]
pub struct Attempt {
    /// Whose flags count. The default is the archer, or the entity that an arrow is fired from.
    pub speaker: Option<Entity>,
    /// Flags for this attempt alone.
    pub flags: FlagBundle,
    /// Further entities whose own flags count.
    pub bundles: Vec<Entity>,
    /// Flags on which every criterion passes.
    pub all: Vec<Word>,
    /// Any number. It comes back in the answer and in the [`Shot`].
    pub tag: u64,
}

impl Attempt {
    /// The same, with a speaker.
    #[must_use]
    pub fn by(self, speaker: Entity) -> Self {
        Self { speaker: Some(speaker), ..self }
    }

    /// The same, with a flag for this attempt alone.
    #[must_use]
    pub fn with<T: Into<FlagValue>>(mut self, flag: impl Into<Flag<T>>, value: T) -> Self {
        self.flags.set(flag, value);
        self
    }

    /// The same, with one more bundle.
    #[must_use]
    pub fn import(mut self, bundle: Entity) -> Self {
        self.bundles.push(bundle);
        self
    }

    /// The same, with one more flag in `all`.
    #[must_use]
    pub fn with_all(mut self, flag: impl Into<Word>) -> Self {
        self.all.push(flag.into());
        self
    }

    /// The same, with a tag.
    #[must_use]
    pub fn with_tag(self, tag: u64) -> Self {
        Self { tag, ..self }
    }
}

/// What came of an attempt.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Delivery {
    /// The bow has the arrow.
    Sent,
    /// The arrow waits for its bow.
    Queued,
    /// The bow was busy, and the arrow is never played.
    Deleted,
    /// The bow was busy, and the arrow stays with its archer.
    Refused,
    /// The arrow's fletcher has no bow, or is disabled.
    NoBow,
    /// No arrow was chosen.
    NothingFits,
}

impl Delivery {
    /// Whether the arrow was sent, queued or deleted.
    pub fn is_accepted(self) -> bool {
        matches!(self, Self::Sent | Self::Queued | Self::Deleted)
    }
}

/// An arrow that was accepted, and for whom.
#[derive(Clone, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub struct Shot {
    /// The entity of its fletcher and bow.
    pub fletcher: Entity,
    /// Which arrow it is.
    pub arrow: ArrowId,
    /// Whose flags it was chosen by.
    pub speaker: Entity,
    /// Who chose it, unless it was fired alone.
    pub archer: Option<Entity>,
    /// The entity that asked, if that was by event.
    pub asker: Option<Entity>,
    /// That of the [`Attempt`].
    pub tag: u64,
}

/// The answer to an [`Attempt`] or a [`FireArrow`]. It goes to the sender, or to everyone if that was no entity.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
#[non_exhaustive]
pub struct Attempted {
    /// What came of it.
    pub delivery: Delivery,
    /// The arrow that was chosen.
    pub arrow: Option<ArrowId>,
    /// That of the attempt.
    pub tag: u64,
}

/// Asks for [`fire`](super::WorldNarrative::fire). Send it to a [`Fletcher`](super::Fletcher).
#[derive(Clone, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct FireArrow {
    /// The arrow.
    pub arrow: ArrowName,
    /// The flags that its rule is tested on.
    pub attempt: Attempt,
}

impl FireArrow {
    /// The event that fires this arrow.
    pub fn new(arrow: impl Into<ArrowName>, attempt: Attempt) -> Self {
        Self { arrow: arrow.into(), attempt }
    }
}

/// Adds arrows to the [`Archer`](super::Archer) that it is sent to.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
pub struct DumpArrows(pub ArrowBundle);

/// Takes one copy of each arrow from the [`Archer`](super::Archer) that it is sent to.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
pub struct DropArrows(pub ArrowBundle);

/// Has the [`Archer`](super::Archer) that it is sent to start again from its default list.
#[derive(Clone, Copy, Debug, Default, Event)]
pub struct RestartArcher;

/// A bow's report that it has finished. Send it to the bow's own entity.
#[derive(Clone, Copy, Debug, Default, Event)]
pub struct EndArrow;

/// A bow was given an arrow. It goes to everyone.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
pub struct ArrowSent(pub Shot);

/// A bow has finished an arrow. It goes to everyone.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
pub struct ArrowEnded(pub Shot);

/// An arrow that was sent or queued will not end: it was interrupted, or left the queue unplayed. It goes to everyone.
#[derive(Clone, Debug, PartialEq, Eq, Event)]
pub struct ArrowAbandoned(pub Shot);

pub(super) fn fire(
    world: &mut World,
    from: Entity,
    name: &ArrowName,
    attempt: &Attempt,
    asker: Option<Entity>,
) -> Attempted {
    library::refresh(world);
    let mut answer = Attempted { delivery: Delivery::NothingFits, arrow: None, tag: attempt.tag };
    let imported = match library::read(world).find(world, from, name) {
        Ok(imported) => imported.clone(),
        Err(unfound) => {
            world.report(format_args!("`{}`: {}", world.path(from), unfound.cause()));
            return answer;
        }
    };
    let speaker = attempt.speaker.unwrap_or(from);
    if AttemptLog::is_on(world) {
        let report = explain::alone(world, speaker, &imported, attempt);
        AttemptLog::add(world, report);
    }
    if fletcher::fits(world, &imported, speaker, attempt) {
        let (fletcher, arrow) = (imported.fletcher, imported.id.clone());
        (answer.delivery, answer.arrow) = (fletcher::foresee(world, &imported), Some(arrow.clone()));
        let shot = Shot { fletcher, arrow, speaker, archer: None, asker, tag: attempt.tag };
        fletcher::deliver(world, &imported, shot, attempt, answer.delivery);
    }
    answer
}
