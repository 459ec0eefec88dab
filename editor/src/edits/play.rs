//! Playing the edited game, and putting it back.

use leveret_assets::PrefabVersions;
use leveret_core::{Game, Snapshot};

use super::Edits;
use super::op::Op;
use super::target::Keys;
use crate::Refusal;

/// Whether the game runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum Mode {
    /// It has not begun, and holds only what was set up and edited.
    #[default]
    Stopped,
    /// It runs.
    Playing,
    /// It has run, and stands still.
    Paused,
}

/// The game as it was when it began to play.
pub(super) struct Start {
    snapshot: Snapshot,
    versions: PrefabVersions,
    keys: Keys,
}

/// Whether stopping does it again. A scene's file brings its own edits back.
fn is_replayed(op: &Op) -> bool {
    !op.is_in_scene() && !matches!(op, Op::Act(_))
}

/// The file says all of the rest, and what they hold of the game that was played would only do harm.
fn outlasts_play(op: &Op) -> bool {
    is_replayed(op) || matches!(op, Op::Rename(..) | Op::Move(..))
}

impl Edits {
    pub fn mode(&self) -> Mode {
        self.mode
    }

    /// The game plays even if it cannot be copied, but then it cannot be stopped.
    pub fn play(&mut self, game: &mut Game, mode: Mode) -> Result<(), Refusal> {
        if std::mem::replace(&mut self.mode, mode) != Mode::Stopped {
            return Ok(());
        }
        (self.history.before_play, self.history.taken_back) = (self.history.done.len(), Vec::new());
        let snapshot = game.snapshot()?;
        self.start = Some(Start { snapshot, versions: PrefabVersions::of(game.world()), keys: self.keys.clone() });
        Ok(())
    }

    pub fn stop(&mut self, game: &mut Game) -> Result<(), Refusal> {
        if self.mode == Mode::Stopped {
            return Ok(());
        }
        let start = self.start.as_ref().ok_or_else(|| Refusal::new("the game could not be copied when it began"))?;
        game.restore(&start.snapshot)?;
        let world = game.world_mut();
        self.keys.rewind(world, &start.keys);
        start.versions.catch_up(world);
        (self.mode, self.start) = (Mode::Stopped, None);

        let (history, keys) = (&mut self.history, &mut self.keys);
        history.taken_back.drain(..).filter(is_replayed).for_each(|op| _ = op.apply(world, keys));
        for mut step in history.done.split_off(std::mem::take(&mut history.before_play)) {
            for (forward, backward) in step.forward.iter_mut().zip(step.backward.iter_mut().rev()) {
                backward.ops.retain(|op| outlasts_play(op) && !is_replayed(op));
                forward.ops.retain(|op| match is_replayed(op) {
                    true => op.apply(world, keys).map(|inverse| backward.ops.insert(0, inverse)).is_ok(),
                    false => outlasts_play(op),
                });
            }
            if step.forward.iter().any(|part| !part.ops.is_empty() || !part.splices.is_empty()) {
                history.done.push(step);
            }
        }
        for part in history.undone.iter_mut().flat_map(|step| &mut step.forward) {
            part.ops.retain(outlasts_play);
        }
        Ok(())
    }
}
