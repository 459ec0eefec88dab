//! Graphs that script a moment: wait until the player enters, open the door, play the line.
//!
//! A [`Microscene`] is the graph as it was written, its [`GraphRun`] is how far it has come, and its [`GraphStatus`] is
//! what other entities may read of that. [`tick_graphs()`] advances each in `late_update`. What a graph asks of others,
//! its own new status included, is a command, so all see the world as it was when the tick began.

pub(crate) mod align;
mod canvas;
mod catalogue;
pub(crate) mod check;
mod control;
mod edit;
mod graph;
pub(crate) mod host;
mod joins;
pub(crate) mod nap;
mod node;
pub mod nodes;
mod review;
pub(crate) mod run;
mod runner;
pub(crate) mod slot;
mod stack;
pub mod stacks;
mod status;
mod system;
mod title;

use leveret_assets::{AssetServer, WorldAssets};
use leveret_core::prelude::*;
use leveret_core::reflect::TypeIn;

pub use canvas::{Canvas, Sticky};
pub use catalogue::{Catalogue, Listing};
pub use control::{ControlGraph, GraphError, WorldMicroscenes};
pub use graph::{Microscene, Next, StackedNode, Step};
pub use leveret_core::__macros::{Node, Stack};
pub use node::{AnyNode, Node, NodeContext, NodeState, Progress};
pub use run::{GraphRun, StepError};
pub use stack::{AnyStack, Stack, StackContext, StackProgress};
pub use status::{GraphFinished, GraphState, GraphStatus};
pub use system::tick_graphs;
pub use title::NodeTitle;

use crate::scripts::{Access, Registry};
use crate::tweens::Tweens;

/// The module that runs each [`Microscene`]. It has the built-in [`nodes`] and [`stacks`].
///
/// It adds [`Tweens`], and a default [`AssetServer`] if the game has none yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Microscenes;

impl Module for Microscenes {
    fn build(self, game: &mut Game) {
        game.add_module(AssetServer::default()).add_module(Tweens);
        game.world().assets().add_check::<check::AllAdded>();
        game.add_system(system::notice_edits).add_system(tick_graphs);
        game.add_system(system::publish_graphs).add_system(system::resume_listening);
        Added::of(game);
        nodes::add_all(game);
        stacks::add_all(game);
    }
}

/// The types that a game has added.
#[derive(Resource, Clone, Default)]
#[data(transient)]
pub(crate) struct Added {
    pub nodes: Registry,
    stacks: Registry,
}

impl Added {
    fn of(game: &mut Game) -> &mut Self {
        if game.world().resource::<Self>().is_none() {
            game.world_mut().insert_resource(Self::default());
            game.world_mut().insert_resource(Catalogue::default());
        }
        game.world_mut().resource_mut().expect("it was just added")
    }
}

/// Adds a game's own nodes and stacks. Adding one again does nothing.
///
/// # Panics
/// If the type declares any access, and the game has already run.
pub trait GameMicroscenes: leveret_core::__macros::Sealed {
    /// Lets graphs run `N`.
    fn add_node<N: Node>(&mut self) -> &mut Self;

    /// Lets graphs run `S`.
    fn add_stack<S: Stack>(&mut self) -> &mut Self;
}

impl GameMicroscenes for Game {
    fn add_node<N: Node>(&mut self) -> &mut Self {
        let of = TypeIn::<dyn Node>::of::<N>().expect("a node derives `Node`");
        if Added::of(self).nodes.get(of.position()).is_none() {
            let declared = Access::for_nodes(self, of.name()).gather(N::declare);
            Added::of(self).nodes.insert(of.position(), declared);
            self.world_mut().resource_mut::<Catalogue>().into_iter().for_each(|all| all.nodes.push((of, N::listing())));
        }
        self
    }

    fn add_stack<S: Stack>(&mut self) -> &mut Self {
        let of = TypeIn::<dyn Stack>::of::<S>().expect("a stack derives `Stack`");
        if Added::of(self).stacks.get(of.position()).is_none() {
            let declared = Access::for_nodes(self, of.name()).gather(S::declare);
            Added::of(self).stacks.insert(of.position(), declared);
            self.world_mut()
                .resource_mut::<Catalogue>()
                .into_iter()
                .for_each(|all| all.stacks.push((of, S::listing())));
        }
        self
    }
}
