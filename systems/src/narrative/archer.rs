//! Archers, who choose.

use leveret_core::prelude::*;

use super::explain::{self, AttemptLog, AttemptReport};
use super::hand::{ArcherState, Change, Hand};
use super::{ArrowBundle, ArrowId, Attempt, Attempted, Delivery, Shot, Word, fletcher, library, scope};

/// Holds arrows, and on each attempt fires the one of the highest priority whose rule passes.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(owns(ArcherState))]
#[non_exhaustive]
pub struct Archer {
    /// What it starts with. The default is `*`: all of the nearest fletcher at or above it.
    pub arrows: ArrowBundle,
    /// Which of equal priorities it chooses.
    pub ties: Ties,
    /// Whether it gives up an arrow that is accepted, so that each is played once.
    pub discard: bool,
    /// Whether it refills when it has no arrows left.
    pub loops: bool,
    /// Whether a refill repeats the dumps and drops so far.
    pub include_bundles: bool,
    /// Whether a refill brings all arrows, and not only those of priority 0.
    pub include_higher_priorities: bool,
    /// So many of its latest arrows are passed over, unless no other fits.
    pub avoid_last: u32,
    /// Symbol flags that most rules ask about. They make choosing quick, and never change the choice.
    pub partitions: Vec<Word>,
    /// Starts its random stream. The default comes from the game's seed.
    pub seed: Option<u64>,
}

impl Default for Archer {
    fn default() -> Self {
        Self {
            arrows: ArrowBundle::new(["*"]),
            ties: Ties::Queue,
            discard: true,
            loops: false,
            include_bundles: false,
            include_higher_priorities: false,
            avoid_last: 0,
            partitions: Vec::new(),
            seed: None,
        }
    }
}

impl Archer {
    /// Sets [`arrows`](Self::arrows).
    #[must_use]
    pub fn with_arrows(self, arrows: ArrowBundle) -> Self {
        Self { arrows, ..self }
    }

    /// Sets [`ties`](Self::ties).
    #[must_use]
    pub fn with_ties(self, ties: Ties) -> Self {
        Self { ties, ..self }
    }

    /// Sets [`discard`](Self::discard).
    #[must_use]
    pub fn with_discard(self, discard: bool) -> Self {
        Self { discard, ..self }
    }

    /// Sets [`loops`](Self::loops).
    #[must_use]
    pub fn with_loops(self, loops: bool) -> Self {
        Self { loops, ..self }
    }

    /// Sets [`include_bundles`](Self::include_bundles).
    #[must_use]
    pub fn with_include_bundles(self, include_bundles: bool) -> Self {
        Self { include_bundles, ..self }
    }

    /// Sets [`include_higher_priorities`](Self::include_higher_priorities).
    #[must_use]
    pub fn with_include_higher_priorities(self, include_higher_priorities: bool) -> Self {
        Self { include_higher_priorities, ..self }
    }

    /// Sets [`avoid_last`](Self::avoid_last).
    #[must_use]
    pub fn with_avoid_last(self, avoid_last: u32) -> Self {
        Self { avoid_last, ..self }
    }

    /// Sets [`partitions`](Self::partitions).
    #[must_use]
    pub fn with_partitions(self, partitions: impl IntoIterator<Item = impl Into<Word>>) -> Self {
        Self { partitions: partitions.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets [`seed`](Self::seed).
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed: Some(seed), ..self }
    }
}

/// How an [`Archer`] chooses among arrows of one priority above 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Ties {
    /// The earliest added.
    #[default]
    #[data(was = "QUEUE")]
    Queue,
    /// The latest added.
    #[data(was = "STACK")]
    Stack,
    /// Any, each as likely as another.
    #[data(was = "RANDOM")]
    Random,
}

/// Lends out an archer's hand, brought up to date. `work` must call nothing of the game's.
pub(super) fn with_hand<T>(
    world: &mut World,
    entity: Entity,
    work: impl FnOnce(&mut World, &mut Hand) -> Option<T>,
) -> Option<T> {
    let revision = library::refresh(world);
    let mut hand = world.get_mut::<ArcherState>(entity)?.0.take().unwrap_or_default();
    if let Some(archer) = world.get::<Archer>(entity).filter(|archer| !hand.is_current(archer, revision)) {
        for fault in hand.catch_up(world, entity, archer) {
            world.report(format_args!("the archer `{}`: {fault}", world.path(entity)));
        }
    }
    let outcome = work(world, &mut hand);
    world.get_mut::<ArcherState>(entity)?.0 = Some(hand);
    outcome
}

/// Reports an entity that is alive but no archer.
fn expect_archer(world: &mut World, entity: Entity) {
    if world.contains(entity) && !world.has::<Archer>(entity) {
        world.report(format_args!("`{}` was asked for arrows, but has no `Archer`", world.path(entity)));
    }
}

pub(super) fn attempt(world: &mut World, entity: Entity, attempt: &Attempt, asker: Option<Entity>) -> Attempted {
    let speaker = attempt.speaker.unwrap_or(entity);
    let outcome = with_hand(world, entity, |world, hand| {
        scope::gather(world, speaker, attempt, &mut hand.bundles);
        let archer = world.get::<Archer>(entity)?;
        let spot = hand.choose(world, archer, attempt, false);
        let report = AttemptLog::is_on(world).then(|| explain::choice(world, entity, archer, hand, attempt, spot));
        let chosen = spot.map(|spot| {
            let imported = hand.index.at(spot).clone();
            let delivery = fletcher::foresee(world, &imported);
            if delivery.is_accepted() {
                hand.accept(archer, spot);
            }
            (imported, delivery)
        });
        let loops = archer.loops;
        report.into_iter().for_each(|report| AttemptLog::add(world, report));
        Some((chosen, loops))
    });

    let mut answer = Attempted { delivery: Delivery::NothingFits, arrow: None, tag: attempt.tag };
    let Some((chosen, loops)) = outcome else {
        expect_archer(world, entity);
        return answer;
    };
    if let Some((imported, delivery)) = chosen {
        let (fletcher, arrow) = (imported.fletcher, imported.id.clone());
        (answer.delivery, answer.arrow) = (delivery, Some(arrow.clone()));
        let shot = Shot { fletcher, arrow, speaker, archer: Some(entity), asker, tag: attempt.tag };
        fletcher::deliver(world, &imported, shot, attempt, delivery);
    }
    if loops {
        with_hand(world, entity, |world, hand| world.get(entity).map(|archer| hand.refill_if_empty(world, archer)));
    }
    answer
}

pub(super) fn rehearse(world: &mut World, entity: Entity, attempt: &Attempt) -> AttemptReport {
    let report = with_hand(world, entity, |world, hand| {
        scope::gather(world, attempt.speaker.unwrap_or(entity), attempt, &mut hand.bundles);
        let archer = world.get::<Archer>(entity)?;
        let spot = hand.choose(world, archer, attempt, true);
        Some(explain::choice(world, entity, archer, hand, attempt, spot))
    });
    expect_archer(world, entity);
    report.unwrap_or_else(|| explain::nothing(world, entity, attempt))
}

pub(super) fn change(world: &mut World, entity: Entity, bundle: &ArrowBundle, change: fn(Vec<ArrowId>) -> Change) {
    expect_archer(world, entity);
    with_hand(world, entity, |world, hand| {
        let (ids, unfound) = library::read(world).expand(world, entity, &bundle.0);
        hand.change(library::read(world), change(ids));
        for unfound in unfound {
            world.report(format_args!("the archer `{}`: {}", world.path(entity), unfound.cause()));
        }
        Some(())
    });
}

pub(super) fn restart(world: &mut World, entity: Entity) {
    expect_archer(world, entity);
    if let Some(ArcherState(Some(hand))) = world.get_mut(entity) {
        **hand = hand.restarted();
    }
}

pub(super) fn take_back(world: &mut World, entity: Entity, id: &ArrowId) {
    with_hand(world, entity, |world, hand| {
        world.get::<Archer>(entity)?.discard.then(|| hand.take_back(library::read(world), id))
    });
}

pub(super) fn held(world: &mut World, entity: Entity) -> Vec<ArrowId> {
    let held = with_hand(world, entity, |_, hand| {
        let mut copies = Vec::from_iter(hand.index.copies());
        copies.sort_unstable_by_key(|(order, _)| *order);
        Some(copies.into_iter().map(|(_, imported)| imported.id.clone()).collect())
    });
    held.unwrap_or_default()
}

/// Comparing the default list on each attempt would cost as much as the list is long.
#[system(stage = Last)]
pub(super) mod follow_archers {
    use super::*;

    struct Inputs {
        _archer: Changed<Required<Archer>>,
    }

    struct Outputs {
        state: Required<ArcherState>,
    }

    fn after_settle(outputs: &mut Outputs) {
        outputs.state.0.iter_mut().for_each(|hand| hand.revision = None);
    }
}
