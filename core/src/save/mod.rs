//! Snapshots and saves.
//!
//! A [`Snapshot`] is all game state as bytes, in the shapes that this build's types have. Restoring one first
//! reads every value and checks every link, and only then touches the world. A save is a snapshot with the
//! names and shapes of its types, which loading brings up to date before restoring it.

mod capture;
mod disk;
mod envelope;
mod error;
mod image;
mod migration;
mod restore;
mod stage;
mod systems;
mod upgrade;

use std::path::Path;

pub use error::{SaveError, SaveErrorKind};
use image::Image;
pub(crate) use migration::Migrations;
pub use migration::SaveData;

use crate::Game;
use crate::panic::catch;
use crate::reflect::{Packed, StateType};

/// All game state at one moment between frames, in memory. Restore it any number of times, for rollback.
///
/// It shares assets with the world, and keeps them loaded.
#[derive(Clone)]
pub struct Snapshot {
    /// What the image's type numbers stand for.
    types: Vec<StateType>,
    image: Image<Packed>,
    /// It comes from a file, whose build may have known fewer resources than this one.
    is_from_file: bool,
}

brief_debug!(Snapshot { is_from_file });

/// Game code runs while state is written and read: `Default`, conversions and migrations.
fn guarded<T>(work: impl FnOnce() -> Result<T, SaveError>) -> Result<T, SaveError> {
    catch(work).unwrap_or_else(|panic| Err(SaveError::unfit(format_args!("game code panicked: {}", panic.message()))))
}

impl Game {
    /// Copies all game state. Commands that are waiting are applied first; events go on waiting.
    pub fn snapshot(&mut self) -> Result<Snapshot, SaveError> {
        let snapshot = self.run(|frame| frame.apply_waiting_commands()).map_err(SaveError::from);
        snapshot.and_then(|()| guarded(|| capture::capture(self))).map_err(|error| error.while_saving(None))
    }

    /// Puts the game back as it was. No hook or `on_match` runs: native objects are created again,
    /// and then `after_load` handlers are called.
    ///
    /// # Errors
    /// The game is as it was, unless the kind is [`SaveErrorKind::Game`].
    pub fn restore(&mut self, snapshot: &Snapshot) -> Result<(), SaveError> {
        self.restore_with(snapshot, upgrade::Losses::default())
    }

    fn restore_with(&mut self, snapshot: &Snapshot, losses: upgrade::Losses) -> Result<(), SaveError> {
        self.start()?;
        let staged = guarded(|| stage::stage(snapshot, &mut self.world))?;
        restore::commit(&mut self.world, snapshot, staged, &self.schedule.required_resources());
        systems::restore(self, &snapshot.image);
        losses.report(&mut self.world);
        Ok(self.run(|frame| frame.after_load())?)
    }

    /// Writes all game state to a file, and makes its folder if need be. Whatever goes wrong, and whenever
    /// the process is killed, the file is either as it was or complete.
    pub fn save(&mut self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        let written = self.save_to_bytes().and_then(|bytes| Ok(disk::replace(path, &bytes)?));
        written.map_err(|error| error.while_saving(Some(path)))
    }

    /// Replaces all game state with a save's, as [`Self::restore`] does. What the save holds that the game
    /// no longer has is dropped and [reported](crate::World::take_faults).
    pub fn load(&mut self, path: impl AsRef<Path>) -> Result<(), SaveError> {
        let path = path.as_ref();
        disk::read(path).and_then(|bytes| self.load_from_bytes(&bytes)).map_err(|error| error.in_file(path))
    }

    /// What [`Self::save`] writes.
    pub fn save_to_bytes(&mut self) -> Result<Vec<u8>, SaveError> {
        let snapshot = self.snapshot()?;
        let version = self.migrations.version();
        let write = || {
            stage::check_loadable(&snapshot, &self.world)?;
            envelope::write(snapshot, &self.world, version)
        };
        guarded(write).map_err(|error| error.while_saving(None))
    }

    /// As [`Self::load`].
    pub fn load_from_bytes(&mut self, bytes: &[u8]) -> Result<(), SaveError> {
        self.start()?;
        let (snapshot, losses) =
            guarded(|| upgrade::upgrade(envelope::read(bytes)?, &self.migrations, &mut self.world))?;
        self.restore_with(&snapshot, losses)
    }

    /// Adds a step that brings older saves to `version`, which is 1 or more. Saves carry the highest version
    /// that was added, and on loading pass through each later step, lowest first.
    pub fn add_migration(
        &mut self,
        version: u32,
        step: impl Fn(&mut SaveData) -> Result<(), Box<dyn std::error::Error>> + 'static,
    ) -> &mut Self {
        self.migrations.add(version, Box::new(step));
        self
    }
}
