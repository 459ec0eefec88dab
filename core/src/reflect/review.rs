//! What a type has to say of a whole value that a file gave it.

use super::DataError;

/// What a type's `#[data(review = f)]` finds. Each finding is [within](DataError::within) the fields that lead to it,
/// so that a message can name its line.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Review {
    /// The file is refused for these.
    pub faults: Vec<DataError>,
    /// These are allowed, but hardly meant. The file loads, and `--check` fails.
    pub doubts: Vec<DataError>,
}
