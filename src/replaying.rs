//! `--replay` and `--record`, either or both, around each frame.

use std::num::NonZero;
use std::time::Duration;

use leveret_core::{Game, LogLevel};
use leveret_systems::input::{Recorder, Replay, ReplayError};

use crate::Flags;
use crate::error::RunError;

pub(crate) struct Replaying {
    pub(crate) replay: Option<Replay>,
    recorder: Option<Recorder>,
    /// A full disk should not cost the player their game, so the run fails only when it ends.
    failure: Option<ReplayError>,
}

impl Replaying {
    /// Also loads the save of `--load`, since a recording needs the seed from before that.
    pub(crate) fn start(
        replay: Option<Replay>,
        flags: &Flags,
        own_flags: &str,
        game: &mut Game,
    ) -> Result<Self, RunError> {
        let hash_every = flags.hash_every.map_or(1, NonZero::get);
        let create = |path| {
            Recorder::create(path, game).map(|recorder| recorder.with_hash_every(hash_every).with_flags(own_flags))
        };
        let mut recorder = flags.record.as_ref().map(create).transpose()?;
        if let Some(path) = &flags.load {
            game.load(path)?;
        }
        let start = flags.load.clone().or_else(|| replay.as_ref()?.start());
        if let Some((recorder, save)) = recorder.as_mut().zip(start) {
            recorder.starts_from(save)?;
        }
        Ok(Self { replay, recorder, failure: None })
    }

    /// Returns the time that the frame is to have.
    pub(crate) fn begin_frame(&mut self, elapsed: Duration, game: &mut Game) -> Result<Duration, RunError> {
        let dt = self.replay.as_mut().map_or(Ok(elapsed), |replay| replay.begin_frame(game))?;
        self.record(game, |recorder, game| recorder.begin_frame(dt, game));
        Ok(dt)
    }

    pub(crate) fn end_frame(&mut self, game: &mut Game) -> Result<(), RunError> {
        self.record(game, Recorder::end_frame);
        Ok(self.replay.as_mut().map_or(Ok(()), |replay| replay.end_frame(game))?)
    }

    pub(crate) fn finish(&mut self, game: &mut Game) -> Result<(), RunError> {
        let finished = self.recorder.take().map_or(Ok(()), |recorder| recorder.finish(game));
        Ok(self.failure.take().map_or(finished, Err)?)
    }

    fn record(&mut self, game: &mut Game, step: impl FnOnce(&mut Recorder, &mut Game) -> Result<(), ReplayError>) {
        if let Some(Err(error)) = self.recorder.as_mut().map(|recorder| step(recorder, game)) {
            game.world_mut().log(LogLevel::Warning, format_args!("{error}. The game goes on unrecorded"));
            (self.recorder, self.failure) = (None, Some(error));
        }
    }
}
