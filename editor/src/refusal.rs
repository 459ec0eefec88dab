//! Why an edit was not made.

use std::fmt::Display;

use leveret_core::reflect::DataError;
use leveret_core::{SaveError, WorldError};

/// Why an edit was not made, in words for whoever tried it. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
#[doc(hidden)]
pub struct Refusal(String);

impl Refusal {
    pub(crate) fn new(reason: impl Display) -> Self {
        Self(reason.to_string())
    }
}

impl From<DataError> for Refusal {
    fn from(error: DataError) -> Self {
        Self::new(error)
    }
}

impl From<WorldError> for Refusal {
    fn from(error: WorldError) -> Self {
        Self::new(error)
    }
}

impl From<SaveError> for Refusal {
    fn from(error: SaveError) -> Self {
        Self::new(error)
    }
}
