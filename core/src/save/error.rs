//! Why saving or loading failed.

use std::fmt::{self, Display};
use std::io;
use std::path::{Path, PathBuf};

use crate::Error;

/// The sorts of [`SaveError`] that a menu would word differently.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SaveErrorKind {
    /// There is no such file.
    Missing,
    /// The disk refused: it is full, say, or read-only.
    Disk,
    /// The file is no save, or is cut short or altered.
    Damaged,
    /// A later version of the game or framework wrote it.
    TooNew,
    /// A value cannot be written, or no longer fits its type.
    Unfit,
    /// The game's systems were refused, or one panicked.
    Game,
}

/// Why saving or loading failed. Displays as one line with the file and the cause.
#[derive(Clone, Debug)]
pub struct SaveError {
    kind: SaveErrorKind,
    cause: String,
    path: Option<PathBuf>,
    saving: bool,
}

impl SaveError {
    /// What sort of failure it is.
    pub fn kind(&self) -> SaveErrorKind {
        self.kind
    }

    #[cold]
    pub(super) fn new(kind: SaveErrorKind, cause: impl Display) -> Self {
        Self { kind, cause: cause.to_string(), path: None, saving: false }
    }

    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::new(SaveErrorKind::Damaged, format_args!("it is damaged: {cause}"))
    }

    pub(super) fn unfit(cause: impl Display) -> Self {
        Self::new(SaveErrorKind::Unfit, cause)
    }

    pub(super) fn in_file(self, path: &Path) -> Self {
        Self { path: Some(path.to_owned()), ..self }
    }

    pub(super) fn while_saving(self, path: Option<&Path>) -> Self {
        Self { path: path.map(Path::to_owned), saving: true, ..self }
    }
}

impl From<io::Error> for SaveError {
    fn from(error: io::Error) -> Self {
        Self::new(
            if error.kind() == io::ErrorKind::NotFound { SaveErrorKind::Missing } else { SaveErrorKind::Disk },
            error,
        )
    }
}

impl From<Error> for SaveError {
    fn from(error: Error) -> Self {
        Self::new(SaveErrorKind::Game, error)
    }
}

impl Display for SaveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.saving, &self.path) {
            (true, Some(path)) => write!(f, "cannot save to {}: {}", path.display(), self.cause),
            (true, None) => write!(f, "cannot save: {}", self.cause),
            (false, Some(path)) => write!(f, "cannot load {}: {}", path.display(), self.cause),
            (false, None) => write!(f, "cannot load the save: {}", self.cause),
        }
    }
}

impl std::error::Error for SaveError {}
