//! Why an attempt chose as it did.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::fmt;

use leveret_core::prelude::*;
use rustc_hash::FxHashSet;

use super::fletcher::{self, Bar};
use super::hand::{ArcherState, Hand, Progress};
use super::index::Spot;
use super::library::{ArrowLibrary, Imported};
use super::scope::{self, Bundles, Scope};
use super::{Archer, ArrowId, Attempt, Delivery, FlagValue, Ties, Word};

/// An attempt's account of itself. Print it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct AttemptReport {
    /// The frame that it was made in.
    pub frame: u64,
    /// Who chose, unless an arrow was fired alone.
    pub archer: Option<Entity>,
    /// Whose flags counted.
    pub speaker: Entity,
    /// What was asked.
    pub attempt: Attempt,
    /// Every arrow that was held, by priority and then as ties are broken.
    pub arrows: Vec<ArrowReport>,
    /// What came of it.
    pub delivery: Delivery,
}

/// How one arrow fared in an attempt.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArrowReport {
    /// Which it is.
    pub arrow: ArrowId,
    /// Its priority.
    pub priority: u32,
    /// Why it was or was not chosen.
    pub verdict: ArrowVerdict,
}

/// Why an arrow was or was not chosen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ArrowVerdict {
    /// It was chosen.
    Won(WinReason),
    /// It fits, but another was chosen.
    Lost,
    /// This is the first of its criteria that failed.
    #[non_exhaustive]
    Failed {
        /// As a writer would put it.
        criterion: String,
        /// The flag that it asks about.
        flag: Word,
        /// `None` if the flag is missing.
        value: Option<FlagValue>,
    },
    /// Its cool-down lasts for so many more seconds.
    Cooling(f32),
    /// It has been played as often as it may be.
    UsedUp,
    /// It fits, but is among the last few that the archer avoids.
    Recent,
    /// The archer has given it up. Only [`survey_archer`](super::WorldNarrative::survey_archer) lists these.
    Spent,
}

/// Why an arrow was chosen. A number counts the arrows that fit and have its priority, itself included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WinReason {
    /// No other fits.
    Alone,
    /// The others that fit have lower priorities.
    HighestPriority,
    /// It was added before its equals.
    Earliest(usize),
    /// It was added after its equals.
    Latest(usize),
    /// It was drawn by lot.
    Drawn(usize),
    /// Only avoided arrows fit, and it was played longest ago.
    LeastRecent,
}

impl AttemptReport {
    /// The arrow that was chosen.
    pub fn winner(&self) -> Option<&ArrowReport> {
        self.arrows.iter().find(|report| matches!(report.verdict, ArrowVerdict::Won(_)))
    }
}

/// While the world has this resource, it keeps the reports of the latest attempts. It is not game state.
#[derive(Clone, Debug, Resource)]
#[data(transient)]
pub struct AttemptLog {
    capacity: usize,
    reports: VecDeque<AttemptReport>,
    total: u64,
}

impl AttemptLog {
    /// A log of at most so many attempts.
    pub fn new(capacity: usize) -> Self {
        Self { capacity, reports: VecDeque::new(), total: 0 }
    }

    /// The oldest first.
    pub fn reports(&self) -> impl DoubleEndedIterator<Item = &AttemptReport> {
        self.reports.iter()
    }

    /// How many attempts it has been told of, with those that it no longer keeps.
    pub fn total(&self) -> u64 {
        self.total
    }

    pub(super) fn is_on(world: &World) -> bool {
        world.resource::<Self>().is_some()
    }

    pub(super) fn add(world: &mut World, report: AttemptReport) {
        if let Some(Self { capacity, reports, total }) = world.resource_mut() {
            *total += 1;
            reports.push_back(report);
            reports.drain(..reports.len().saturating_sub(*capacity));
        }
    }
}

/// An arrow that fits has lost, until it is known to have won.
fn judge(scope: Scope<'_>, imported: &Imported) -> ArrowReport {
    let arrow = imported.arrow();
    let verdict = match (arrow.first_unmet(|flag| scope.read(flag)), fletcher::bar(scope.world, imported)) {
        (Some(position), _) => {
            let (criterion, flag) = (arrow.rule.criteria()[position].to_string(), arrow.demands[position].0.clone());
            ArrowVerdict::Failed { criterion, value: scope.value(&flag).cloned(), flag }
        }
        (None, Some(Bar::Cooling(seconds))) => ArrowVerdict::Cooling(seconds),
        (None, Some(Bar::UsedUp)) => ArrowVerdict::UsedUp,
        (None, None) => ArrowVerdict::Lost,
    };
    ArrowReport { arrow: imported.id.clone(), priority: arrow.priority, verdict }
}

pub(super) fn nothing(world: &World, archer: Entity, attempt: &Attempt) -> AttemptReport {
    let (frame, speaker) = (world.time().frame(), attempt.speaker.unwrap_or(archer));
    let (archer, attempt) = (Some(archer), attempt.clone());
    AttemptReport { frame, archer, speaker, attempt, arrows: Vec::new(), delivery: Delivery::NothingFits }
}

/// Made before the chosen arrow is discarded.
pub(super) fn choice(
    world: &World,
    entity: Entity,
    archer: &Archer,
    hand: &Hand,
    attempt: &Attempt,
    chosen: Option<Spot>,
) -> AttemptReport {
    let (scope, mut report) = (Scope { world, attempt, bundles: &hand.bundles }, nothing(world, entity, attempt));
    let mut copies = Vec::from_iter(hand.index.copies());
    let direction = if archer.ties == Ties::Stack { -1 } else { 1 };
    copies.sort_unstable_by_key(|(order, imported)| (Reverse(imported.arrow().priority), order * direction));
    for (_, imported) in &copies {
        let mut judged = judge(scope, imported);
        if judged.verdict == ArrowVerdict::Lost && hand.recency(archer, &imported.id).is_some() {
            judged.verdict = ArrowVerdict::Recent;
        }
        report.arrows.push(judged);
    }

    let Some(spot) = chosen else { return report };
    let position = copies.iter().position(|(order, _)| *order == hand.index.order_at(spot)).expect("it is held");
    let priority = report.arrows[position].priority;
    let fitting = || report.arrows.iter().filter(|report| report.verdict == ArrowVerdict::Lost);
    let reason = match (fitting().count(), fitting().filter(|report| report.priority == priority).count()) {
        (0, _) => WinReason::LeastRecent,
        (1, _) => WinReason::Alone,
        (_, 1) => WinReason::HighestPriority,
        (_, equals) if priority == 0 || archer.ties == Ties::Random => WinReason::Drawn(equals),
        (_, equals) if archer.ties == Ties::Stack => WinReason::Latest(equals),
        (_, equals) => WinReason::Earliest(equals),
    };
    report.arrows[position].verdict = ArrowVerdict::Won(reason);
    report.delivery = fletcher::foresee(world, hand.index.at(spot));
    report
}

pub(super) fn alone(world: &mut World, speaker: Entity, imported: &Imported, attempt: &Attempt) -> AttemptReport {
    let mut bundles = Bundles::default();
    scope::gather(world, speaker, attempt, &mut bundles);
    let (mut judged, mut delivery) =
        (judge(Scope { world, attempt, bundles: &bundles }, imported), Delivery::NothingFits);
    if judged.verdict == ArrowVerdict::Lost {
        (judged.verdict, delivery) = (ArrowVerdict::Won(WinReason::Alone), fletcher::foresee(world, imported));
    }
    AttemptReport { archer: None, speaker, arrows: vec![judged], delivery, ..nothing(world, speaker, attempt) }
}

/// It works on a copy of the hand, since bringing the real one up to date would change the state hash.
pub(super) fn survey(world: &World, entity: Entity, attempt: &Attempt) -> Option<AttemptReport> {
    let (archer, library) = (world.get::<Archer>(entity)?, world.resource::<ArrowLibrary>()?);
    let mut hand = ArcherState::from(Progress::from(world.get::<ArcherState>(entity)?)).0?;
    hand.catch_up(world, entity, archer);
    scope::find(world, attempt.speaker.unwrap_or(entity), attempt, &mut hand.bundles);
    let spot = hand.choose(world, archer, attempt, true);
    let mut report = choice(world, entity, archer, &hand, attempt, spot);

    let mut listed = FxHashSet::from_iter(hand.index.copies().map(|(_, imported)| &imported.id));
    let spent = hand.ever_given().filter(|id| listed.insert(id)).filter_map(|id| library.get(id));
    report.arrows.extend(spent.map(|imported| ArrowReport {
        arrow: imported.id.clone(),
        priority: imported.arrow().priority,
        verdict: ArrowVerdict::Spent,
    }));
    Some(report)
}

/// The choice on the first line, and then a line for each arrow.
impl fmt::Display for AttemptReport {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fate = match self.delivery {
            Delivery::Queued => ", and waits for its bow",
            Delivery::Deleted => ", and deleted since its bow is busy",
            Delivery::Refused => ", but refused since its bow is busy",
            Delivery::Sent | Delivery::NoBow | Delivery::NothingFits => "",
        };
        match self.winner() {
            Some(winner) => writeln!(f, "{} is chosen{fate}", winner.arrow)?,
            None if self.arrows.is_empty() => writeln!(f, "nothing is chosen: there are no arrows")?,
            None => writeln!(f, "nothing is chosen")?,
        }
        self.arrows
            .iter()
            .try_for_each(|it| writeln!(f, "  {} (priority {}): {}", it.arrow.id, it.priority, it.verdict))
    }
}

impl fmt::Display for ArrowVerdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won(WinReason::Alone) => write!(f, "wins, as no other fits"),
            Self::Won(WinReason::HighestPriority) => write!(f, "wins, with the highest priority of those that fit"),
            Self::Won(WinReason::Earliest(equals)) => write!(f, "wins, as the earliest added of {equals} equals"),
            Self::Won(WinReason::Latest(equals)) => write!(f, "wins, as the latest added of {equals} equals"),
            Self::Won(WinReason::Drawn(equals)) => write!(f, "wins, drawn by lot from {equals} equals"),
            Self::Won(WinReason::LeastRecent) => write!(f, "wins, as the one played longest ago"),
            Self::Lost => write!(f, "fits, but loses"),
            Self::Failed { criterion, flag, value: Some(value) } => write!(f, "fails `{criterion}`: {flag} is {value}"),
            Self::Failed { criterion, flag, value: None } => write!(f, "fails `{criterion}`: {flag} is missing"),
            Self::Cooling(seconds) => write!(f, "cools down for {seconds:.1} s more"),
            Self::UsedUp => write!(f, "is used up"),
            Self::Recent => write!(f, "fits, but was played lately"),
            Self::Spent => write!(f, "is spent"),
        }
    }
}
