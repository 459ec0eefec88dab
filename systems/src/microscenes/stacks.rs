//! The built-in stacks.

use leveret_core::prelude::{Game, Resource};

use super::{GameMicroscenes, Listing, NodeContext, NodeState, NodeTitle, Stack, StackContext, StackProgress};
use crate::scripts::{Access, Outcome};

pub(super) fn add_all(game: &mut Game) {
    game.add_stack::<Sequence>().add_stack::<All>().add_stack::<First>().add_stack::<Random>().add_stack::<Repeat>();
}

/// Advances the latest node, or the first after it that has not finished.
fn advance_in_turn(cx: &mut StackContext<'_, '_>) -> StackProgress {
    let unfinished =
        |cx: &StackContext<'_, '_>, from| (from..cx.count()).find(|&it| cx.state(it) != NodeState::Finished);
    let Some(next) = unfinished(cx, cx.latest().unwrap_or(0)) else { return StackProgress::Finished(0) };
    match cx.advance(next) {
        NodeState::Finished if unfinished(cx, next).is_none() => StackProgress::Finished(0),
        NodeState::Finished => StackProgress::Running,
        _ => StackProgress::Waiting,
    }
}

/// Runs its nodes one after another. Each starts in the tick after the one before it finishes.
#[derive(Stack, Clone, Copy, Debug, Default)]
pub struct Sequence;

impl Stack for Sequence {
    fn listing() -> Listing {
        Listing::new("Stacks", '⬇')
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        Ok(advance_in_turn(cx))
    }
}

/// Runs all its nodes together, and finishes when all have.
#[derive(Stack, Clone, Copy, Debug, Default)]
pub struct All;

impl Stack for All {
    fn listing() -> Listing {
        Listing::new("Stacks", '☰')
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        let finished = (0..cx.count()).filter(|&index| cx.advance(index) == NodeState::Finished).count();
        Ok(if finished == cx.count() { StackProgress::Finished(0) } else { StackProgress::Waiting })
    }
}

/// Races its nodes, and goes on from the first that finishes. The others are cancelled.
#[derive(Stack, Clone, Copy, Debug, Default)]
pub struct First;

impl Stack for First {
    fn listing() -> Listing {
        Listing::new("Stacks", '🏁')
    }

    fn branches(&self) -> bool {
        true
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        let winner = (0..cx.count()).find(|&index| cx.advance(index) == NodeState::Finished);
        Ok(winner.map_or(StackProgress::Waiting, StackProgress::Finished))
    }
}

/// Runs one of its nodes, picked at random, and goes on from that one.
#[derive(Stack, Clone, Copy, Debug, Default)]
pub struct Random {
    #[data(internal)]
    picked: u32,
}

/// Takes the place of the game's random numbers in each [`Random`] stack, as a test may want.
#[derive(Resource)]
#[data(transient)]
pub struct RandomPicker(Box<Pick>);

leveret_core::brief_debug!(RandomPicker);

type Pick = dyn Fn(&mut leveret_core::Random, usize) -> usize + Send + Sync;

impl RandomPicker {
    /// `pick` is given the graph's random stream and the number of nodes, and returns an index.
    pub fn new(pick: impl Fn(&mut leveret_core::Random, usize) -> usize + Send + Sync + 'static) -> Self {
        Self(Box::new(pick))
    }
}

impl Stack for Random {
    fn listing() -> Listing {
        Listing::new("Stacks", '🎲')
    }

    fn declare(access: &mut Access) {
        access.resource::<RandomPicker>();
    }

    fn branches(&self) -> bool {
        true
    }

    fn start(&mut self, cx: &mut NodeContext, count: usize) -> Outcome {
        let mut stream = leveret_core::Random::new(cx.random().u64());
        let picked = match cx.resource::<RandomPicker>() {
            Some(picker) => picker.0(&mut stream, count),
            None => stream.below(count),
        };
        self.picked = picked as u32;
        if picked < count { Ok(()) } else { Err(format!("it has no node {picked}").into()) }
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        // An edit may have removed nodes.
        let index = cx.latest().unwrap_or(self.picked as usize % cx.count());
        Ok(if cx.advance(index) == NodeState::Finished {
            StackProgress::Finished(index)
        } else {
            StackProgress::Waiting
        })
    }
}

/// Runs its nodes as a `Sequence` does, over and over. Each round starts in the tick after the one before it ends.
#[derive(Stack, Clone, Copy, Debug, Default)]
#[data(from(u32))]
pub struct Repeat {
    /// How many rounds. Without it, it goes on until the graph is skipped.
    pub times: Option<u32>,
    #[data(internal)]
    rounds: u32,
}

impl Repeat {
    /// One that never finishes.
    pub const FOREVER: Self = Self { times: None, rounds: 0 };

    /// One that runs so many rounds.
    pub const fn times(times: u32) -> Self {
        Self { times: Some(times), rounds: 0 }
    }

    fn is_done(&self) -> bool {
        self.times.is_some_and(|times| self.rounds >= times)
    }
}

impl From<u32> for Repeat {
    fn from(times: u32) -> Self {
        Self::times(times)
    }
}

impl Stack for Repeat {
    fn listing() -> Listing {
        Listing::new("Stacks", '🔁')
    }

    fn title(&self, title: &mut NodeTitle) {
        match self.times {
            Some(times) => title.text("Repeat").value(format_args!("× {times}")),
            None => title.text("Repeat").value("for ever"),
        };
    }

    fn update(&mut self, cx: &mut StackContext) -> Outcome<StackProgress> {
        if !self.is_done() {
            match advance_in_turn(cx) {
                StackProgress::Finished(_) => self.rounds = self.rounds.saturating_add(1),
                unfinished => return Ok(unfinished),
            }
            (0..cx.count()).for_each(|index| cx.reset(index));
        }
        Ok(if self.is_done() { StackProgress::Finished(0) } else { StackProgress::Running })
    }
}
