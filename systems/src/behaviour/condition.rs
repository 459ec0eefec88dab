//! What a game's own condition is, and what it can reach.

use std::ops::Deref;

use leveret_core::__macros::{Family, Members};
use leveret_core::Random;
use leveret_core::reflect::{Member, OneOf};

use crate::microscenes::NodeContext;
use crate::scripts::{Access, Outcome, ScriptContext};
use crate::states::VariableType;

/// A question that a tree asks of the game.
///
/// Derive `Condition`, implement this, and call [`add_condition`](super::GameBehaviour::add_condition). The fields are its
/// parameters. One that can interrupt is asked in every frame, so keep it quick.
#[allow(unused_variables, reason = "the hooks do nothing unless they are written")]
pub trait Condition: Member {
    /// Says what it reads. That joins what all nodes declare.
    fn declare(access: &mut Access)
    where
        Self: Sized,
    {
    }

    /// Finds what is wrong with its parameters, when its tree is loaded.
    fn check(&self) -> Outcome {
        Ok(())
    }

    /// The answer. An error is logged once, and counts as no.
    fn holds(&self, cx: &mut ConditionContext) -> Outcome<bool>;
}

impl Family for dyn Condition {
    const NOUN: &'static str = "condition";

    fn members() -> &'static Members<Self> {
        static MEMBERS: Members<dyn Condition> = Members::new();
        &MEMBERS
    }
}

/// A [`Condition`] of any type.
pub type AnyCondition = OneOf<dyn Condition>;

/// What a condition can read: what it declared, and its tree's variables. It changes nothing.
pub struct ConditionContext<'a, 'b>(pub(super) NodeContext<'a, 'b>);

leveret_core::brief_debug!(ConditionContext<'_, '_>);

impl ConditionContext<'_, '_> {
    /// The variable of this name and type, if there is one.
    pub fn find_variable<T: VariableType>(&self, name: &str) -> Option<T> {
        self.0.find_variable(name)
    }

    /// Random numbers for this entity and frame.
    pub fn random(&mut self) -> &mut Random {
        self.0.random()
    }
}

impl<'a, 'b> Deref for ConditionContext<'a, 'b> {
    type Target = ScriptContext<'a, 'b>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}
