//! Recording a run's input as text, and playing it again.

mod event;
mod files;
mod play;
mod record;
mod script;
mod words;

use std::fmt::{self, Display};
use std::path::Path;

pub use play::Replay;
pub use record::Recorder;
pub(super) use record::Writer;

const SIGNATURE: &str = "leveret-replay";
const FORMAT: u32 = 1;

/// Why a replay could not be read, written or played. It displays with the file and the line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayError {
    message: String,
    diverged_in: Option<u64>,
}

impl ReplayError {
    fn new(file: &Path, cause: impl Display) -> Self {
        Self { message: format!("{}: {cause}", file.display()), diverged_in: None }
    }

    fn at(file: &Path, line: u32, cause: impl Display) -> Self {
        Self { message: format!("{}:{line}: {cause}", file.display()), diverged_in: None }
    }

    /// The first frame whose hash was not the recorded one, if that is what went wrong.
    pub fn diverged_in(&self) -> Option<u64> {
        self.diverged_in
    }
}

impl Display for ReplayError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for ReplayError {}

const NO_MODULE: &str = "the game has no `InputActions` module";
