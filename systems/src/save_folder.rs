//! Where a game keeps its saves.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use leveret_core::prelude::*;
use tempfile::TempDir;

/// Where the game should keep its saves. An app adds it before the set-up.
///
/// In a window it is the player's own. A headless run or a replay gets one that is gone afterwards, so that it
/// neither depends on the player's saves nor writes over them.
#[derive(Clone, Debug, Resource)]
#[data(transient)]
pub struct SaveFolder(Place);

#[derive(Clone, Debug)]
enum Place {
    Lasting(PathBuf),
    /// Made when it is first asked for, since a run that is killed cannot remove it.
    Temporary(Arc<OnceLock<Option<TempDir>>>),
}

impl SaveFolder {
    /// This folder, which need not exist yet.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(Place::Lasting(path.into()))
    }

    /// An empty folder, which is removed when the last clone of this is dropped.
    pub fn temporary() -> Self {
        Self(Place::Temporary(Arc::default()))
    }

    /// The folder. It may not exist until something is saved in it.
    pub fn path(&self) -> &Path {
        match &self.0 {
            Place::Lasting(path) => path,
            Place::Temporary(made) => {
                let made = made.get_or_init(|| TempDir::with_prefix("leveret-saves-").ok());
                // No system takes this name, so saving fails with an error that shows it.
                made.as_ref().map_or(Path::new("no temporary folder could be made\0"), TempDir::path)
            }
        }
    }

    /// A file in it.
    pub fn file(&self, name: impl AsRef<Path>) -> PathBuf {
        self.path().join(name)
    }
}
