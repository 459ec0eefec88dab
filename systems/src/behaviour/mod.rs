//! Behaviour trees, which decide again and again what a character does.
//!
//! A [`BehaviourTree`] is the tree as it was written, and its [`TreeRun`] is how far each [`Branch`] has come. The leaves
//! are [microscene nodes](crate::microscenes::Node), and the variables are the [state machines'](crate::states::Variables).
//! [`tick_trees()`] advances each tree in `late_update`.

mod binding;
mod branch;
mod check;
mod composites;
mod condition;
pub mod conditions;
mod edit;
mod expression;
mod leaf;
pub mod nodes;
mod outline;
mod review;
mod run;
mod runner;
mod system;
mod test;
mod tree;

use leveret_assets::WorldAssets;
use leveret_core::prelude::*;
use leveret_core::reflect::TypeIn;

pub use branch::{Branch, Policy, Times, Verdict};
pub use condition::{AnyCondition, Condition, ConditionContext};
pub use leveret_core::__macros::Condition;
pub use outline::BranchOutline;
pub use run::{BranchState, TreeRun};
pub use system::{RestartTree, tick_trees};
pub use test::Test;
pub use tree::BehaviourTree;

use crate::microscenes::{GameMicroscenes, Microscenes};
use crate::scripts::{Access, Registry};
use crate::states::{StateMachines, Variables};

/// The module that runs each [`BehaviourTree`]. It has the built-in [`conditions`], and the [`nodes`] for variables.
///
/// It adds [`Microscenes`] and [`StateMachines`].
#[derive(Clone, Copy, Debug, Default)]
pub struct BehaviourTrees;

impl Module for BehaviourTrees {
    fn build(self, game: &mut Game) {
        game.add_module(StateMachines).add_module(Microscenes);
        game.world().assets().add_check::<check::Trees>();
        game.add_system(system::notice_edits).add_system(system::notice_variables).add_system(tick_trees);
        game.add_system(system::publish_trees).add_system(system::resume_trees);
        let variables = Access::for_nodes(game, "BehaviourTree").gather(|access| _ = access.lookup::<Variables>());
        AddedConditions::of(game).trees.insert(0, variables);
        game.add_node::<nodes::Set>().add_node::<nodes::Unset>().add_node::<nodes::Add>();
        game.add_condition::<conditions::Chance>().add_condition::<conditions::InState>();
    }
}

#[derive(Resource, Clone, Default)]
#[data(transient)]
struct AddedConditions {
    registry: Registry,
    /// At position 0, what a tree itself uses.
    trees: Registry,
}

impl AddedConditions {
    fn of(game: &mut Game) -> &mut Self {
        if game.world().resource::<Self>().is_none() {
            game.world_mut().insert_resource(Self::default());
        }
        game.world_mut().resource_mut().expect("it was just added")
    }
}

/// Adds a game's own conditions.
pub trait GameBehaviour: leveret_core::__macros::Sealed {
    /// Lets trees ask `C`. Adding it again does nothing.
    ///
    /// # Panics
    /// If the game has already run.
    fn add_condition<C: Condition>(&mut self) -> &mut Self;
}

impl GameBehaviour for Game {
    fn add_condition<C: Condition>(&mut self) -> &mut Self {
        let of = TypeIn::<dyn Condition>::of::<C>().expect("a condition derives `Condition`");
        if AddedConditions::of(self).registry.get(of.position()).is_none() {
            let declared = Access::for_nodes(self, of.name()).gather(|access| C::declare(access.lookup::<Variables>()));
            AddedConditions::of(self).registry.insert(of.position(), declared);
        }
        self
    }
}
