//! What a graph holds for the editor alone.

use leveret_core::math::IVec2;
use leveret_core::prelude::*;

/// A graph's notes, and how the editor shows it. None of it bears on a run.
#[derive(Data, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Canvas {
    /// What there is to say of the graph as a whole.
    pub notes: String,
    /// Where Entry is. Without it, the editor finds a place.
    pub entry: Option<IVec2>,
    /// Where Exit is, likewise.
    pub exit: Option<IVec2>,
    /// The point in the middle of the view. Without it, the view takes in the whole graph.
    pub center: Option<IVec2>,
    /// How large things look around `center`. The default is 1.
    pub zoom: Option<f32>,
    /// Notes that lie among the steps.
    pub stickies: Vec<Sticky>,
}

/// A note on a [`Canvas`].
#[derive(Data, Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Sticky {
    /// What it says.
    pub text: String,
    /// Its top left corner.
    pub at: IVec2,
    /// Its width and height.
    pub size: IVec2,
}

impl Default for Sticky {
    fn default() -> Self {
        Self { text: String::new(), at: IVec2::ZERO, size: IVec2::new(200, 100) }
    }
}
