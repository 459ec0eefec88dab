//! The types that an editor offers.

use leveret_core::prelude::*;
use leveret_core::reflect::TypeIn;

use super::{Node, Stack};

/// Where the editor's catalogue has a type. Its tooltip there is its doc comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Listing {
    /// With `/` between folders: `Combat/Spells`.
    pub folder: &'static str,
    /// A symbol of egui's own fonts, which have most of the older emoji.
    pub icon: char,
}

impl Listing {
    pub(super) const GAME: Self = Self::new("Game", '⚙');
    pub(super) const STACK: Self = Self::new("Stacks", '☰');

    /// One in this folder, with this icon.
    pub const fn new(folder: &'static str, icon: char) -> Self {
        Self { folder, icon }
    }
}

/// The nodes and stacks that the game has added, each once and in that order. The `Microscenes` module keeps it.
#[derive(Resource, Debug, Default)]
#[data(transient)]
#[doc(hidden)]
pub struct Catalogue {
    pub(super) nodes: Vec<(TypeIn<dyn Node>, Listing)>,
    pub(super) stacks: Vec<(TypeIn<dyn Stack>, Listing)>,
}

impl Catalogue {
    /// The types of node.
    pub fn nodes(&self) -> &[(TypeIn<dyn Node>, Listing)] {
        &self.nodes
    }

    /// The types of stack.
    pub fn stacks(&self) -> &[(TypeIn<dyn Stack>, Listing)] {
        &self.stacks
    }
}
