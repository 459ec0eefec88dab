use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use crate::LoadError;

/// A file could not be written.
#[derive(Debug, thiserror::Error)]
#[error("cannot write {}: {cause}", path.display())]
pub struct WriteError {
    pub(crate) path: PathBuf,
    pub(crate) cause: String,
}

/// Vertices and indices that do not make a [`Mesh`](crate::Mesh).
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// There are no triangles, lines or points, or the last one is incomplete.
    #[error(
        "a mesh needs at least one triangle of three indices, line of two or point, and none incomplete, but has {0} indices"
    )]
    IndexCount(usize),
    /// An index names no vertex.
    #[error("index {index} is out of range for {vertices} vertices")]
    #[non_exhaustive]
    IndexOutOfRange {
        /// The value of the index.
        index: u32,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A position is infinite or not a number.
    #[error("the position of vertex {0} is not finite")]
    NotFinite(usize),
    /// A list of a [`Deformation`](crate::Deformation) is too long or too short.
    #[error("each list of its deformation needs {vertices} items, one a vertex, but one has {items}")]
    #[non_exhaustive]
    DeformationLength {
        /// How many items the list has.
        items: usize,
        /// How many vertices there are.
        vertices: usize,
    },
    /// A [`Deformation`](crate::Deformation) gives this vertex a negative joint weight, or a number that is not finite.
    #[error("its deformation gives vertex {0} a negative joint weight, or a number that is not finite")]
    DeformationValue(usize),
}

/// Bytes that do not make a [`Texture`](crate::Texture) of the stated size.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a texture needs 4 bytes for each of at least one pixel, but {width}x{height} came with {bytes}")]
pub struct TextureError {
    pub(crate) width: u32,
    pub(crate) height: u32,
    pub(crate) bytes: usize,
}

/// What is wrong inside a file, behind the trail of places that leads to it.
#[derive(Clone, Debug)]
pub(crate) struct Fault(String);

impl Fault {
    pub fn new(cause: impl Display) -> Self {
        Self(cause.to_string())
    }

    pub fn in_file(self, path: &Path) -> LoadError {
        LoadError::outside(path, self)
    }
}

impl Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Adds the place where a failure happened to the front of its trail.
pub(crate) trait At<T> {
    fn at(self, place: impl Display) -> Result<T, Fault>;
}

impl<T, E: Display> At<T> for Result<T, E> {
    fn at(self, place: impl Display) -> Result<T, Fault> {
        self.map_err(|cause| Fault(format!("{place}: {cause}")))
    }
}

/// Returns a [`Fault`] with a formatted cause.
macro_rules! refuse {
    ($($cause:tt)*) => {
        return Err($crate::error::Fault::new(format_args!($($cause)*)))
    };
}
pub(crate) use refuse;
