//! What a state is, and what it can reach.

use std::any::TypeId;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use leveret_core::__macros::{Family, Members};
use leveret_core::Overheard;
use leveret_core::prelude::*;
use leveret_core::reflect::{Member, OneOf, TypeIn};

use super::run::{Notes, Stint};
use super::status::publish_later;
use super::variables::Departed;
use super::{ControlMachine, MachineRun, StateChoice, Variable, VariableType, Variables};
use crate::scripts::{Access, Outcome, ScriptContext};

/// Declares a hook of each frame. One that is not written says so, and is not called again.
macro_rules! each_frame {
    ($($(#[$doc:meta])* $hook:ident $phase:ident)*) => {$(
        $(#[$doc])*
        fn $hook(&mut self, cx: &mut StateContext) -> Outcome {
            // A state may call another's hooks.
            if TypeId::of::<Self>() == cx.stint.kind.shape().id {
                cx.answer.unwritten |= Phase::$phase as u8;
            }
            Ok(())
        }
    )*};
}

/// A hook of each frame, as a bit.
#[derive(Clone, Copy)]
pub(super) enum Phase {
    Fixed = 1,
    Pre = 2,
    Update = 4,
    Late = 8,
}

/// One state of a [`StateMachine`](super::StateMachine). Every hook is optional.
///
/// Derive `State`, implement this, and call [`add_state`](super::GameStates::add_state). The fields are its parameters,
/// and are saved with the game. Keep progress in fields marked `#[data(internal)]`: files cannot write those, and new
/// parameters leave them alone.
///
/// After a hook fails, the state gets only `unregister_input` and `exit`, until it is entered again.
#[allow(unused_variables, reason = "the hooks do nothing unless they are written")]
pub trait State: Member {
    /// Says what its hooks read and write.
    fn declare(access: &mut Access)
    where
        Self: Sized,
    {
    }

    /// Runs once for each instance, before all else.
    fn init(&mut self, cx: &mut StateContext) -> Outcome {
        Ok(())
    }

    /// Runs when it joins the machine.
    fn enter(&mut self, cx: &mut StateContext) -> Outcome {
        Ok(())
    }

    /// Runs when it leaves the machine.
    fn exit(&mut self, cx: &mut StateContext) -> Outcome {
        Ok(())
    }

    /// Runs when another state covers it, or the machine is paused.
    fn pause(&mut self, cx: &mut StateContext) -> Outcome {
        Ok(())
    }

    /// Runs when it is uncovered, or the machine is resumed.
    fn resume(&mut self, cx: &mut StateContext) -> Outcome {
        Ok(())
    }

    /// Runs straight after `enter` and `resume`.
    fn register_input(&mut self, cx: &mut StateContext) -> Outcome {
        Ok(())
    }

    /// Runs straight before the `pause` or `exit` of a state that was playing.
    fn unregister_input(&mut self, cx: &mut StateContext) -> Outcome {
        Ok(())
    }

    /// Runs while it plays, for each event that it [listens](StateContext::listen) for.
    fn hear(&mut self, cx: &mut StateContext, heard: &Overheard) -> Outcome {
        Ok(())
    }

    each_frame! {
        /// Runs in each fixed step while it plays.
        fixed_update Fixed
        /// Runs straight before `update`.
        pre_update Pre
        /// Runs in each frame while it plays.
        update Update
        /// Runs in each frame's `late_update` while it plays.
        late_update Late
    }
}

impl Family for dyn State {
    const NOUN: &'static str = "state";

    fn members() -> &'static Members<Self> {
        static MEMBERS: Members<dyn State> = Members::new();
        &MEMBERS
    }
}

/// A [`State`] of any type.
pub type AnyState = OneOf<dyn State>;

/// The type of a [`State`]. It displays as its name.
pub type StateKind = TypeIn<dyn State>;

pub(super) fn kind_of<S: State>() -> StateKind {
    StateKind::of::<S>().expect("a state derives `State`")
}

/// What a state's hooks can reach: what it declared, events and commands, its machine and its variables.
///
/// What it asks of its machine is done once the hook has returned, in order.
pub struct StateContext<'a, 'b> {
    pub(super) script: ScriptContext<'a, 'b>,
    pub(super) notes: &'a mut Notes,
    pub(super) stint: &'a Stint,
    pub(super) answer: Answer,
}

leveret_core::brief_debug!(StateContext<'_, '_>);

/// What a hook has told its machine.
#[derive(Clone, Copy, Default)]
pub(super) struct Answer {
    /// A bit for each phase whose hook was left at its default.
    pub unwritten: u8,
    /// How many of the requests in the notes are this hook's.
    pub asked: u32,
}

impl StateContext<'_, '_> {
    /// The game time since it was entered, with any that it spent paused.
    #[inline]
    pub fn elapsed(&self) -> Duration {
        self.time().elapsed().saturating_sub(self.stint.entered)
    }

    /// Its machine's states, from the bottom to the top.
    pub fn stack(&self) -> impl DoubleEndedIterator<Item = StateKind> + ExactSizeIterator {
        self.notes.stack.iter().map(|entry| entry.kind)
    }

    /// Asks to change to a state, which in a stack goes on top.
    pub fn change(&mut self, state: impl Into<StateChoice>) {
        self.control(ControlMachine::Change(state.into()));
    }

    /// Asks to change to `S`, as the machine lists it.
    pub fn change_to<S: State>(&mut self) {
        self.change(StateChoice::of::<S>());
    }

    /// Asks to remove the current state.
    pub fn remove_state(&mut self) {
        self.control(ControlMachine::Remove);
    }

    /// Asks anything of its machine.
    pub fn control(&mut self, request: ControlMachine) {
        self.answer.asked += 1;
        self.notes.requests.push_back(request);
    }

    /// Has [`State::hear`] called for each `E` that reaches `at` while the state plays, until it exits.
    ///
    /// # Panics
    /// If `E` is generic.
    pub fn listen<E: Event>(&mut self, at: Entity) {
        self.notes.listening.add::<E>(self.stint.serial, at);
        publish_later(&mut self.script);
    }

    /// Ends all that this state listens for.
    pub fn stop_listening(&mut self) {
        if self.notes.listening.forget(self.stint.serial) {
            publish_later(&mut self.script);
        }
    }

    fn store(&self) -> (Entity, Option<&Variables>) {
        let store = self.notes.store.unwrap_or(self.entity());
        (store, self.lookup(store).or_else(|| self.resource::<Departed>()?.0.get(&store)))
    }

    /// A variable, if there is one of this name and type.
    pub fn find_variable<T: VariableType>(&self, name: &str) -> Option<T> {
        let mut written = self.notes.written.iter().rev().filter(|(other, _)| **other == *name);
        written.find_map(|(_, value)| T::from_variable(value)).or_else(|| self.store().1?.get(name))
    }

    /// The same, but with a warning if there is none.
    pub fn variable<T: VariableType>(&mut self, name: &str) -> Option<T> {
        let found = self.find_variable(name);
        if found.is_none() {
            let (entity, absence) = (self.entity(), format!("has no variable `{name}` that holds {}", T::NOUN));
            self.defer(move |world| world.report(format!("the state machine of `{}` {absence}", world.path(entity))));
        }
        found
    }

    /// Sets a variable. This machine reads it back at once, and all others when the world has settled.
    pub fn set_variable(&mut self, name: &str, value: impl Into<Variable>) {
        let ((store, variables), entity, value) = (self.store(), self.entity(), value.into());
        let name: Arc<str> = variables.and_then(|all| all.shared_name(name)).unwrap_or_else(|| name.into());
        self.notes.written.push_back((name.clone(), value.clone()));
        self.defer(move |world| {
            if let Some(run) = world.get_mut::<MachineRun>(entity) {
                run.notes.written.pop_front();
            }
            match world.get_mut::<Variables>(store) {
                Some(variables) => variables.put(name, value),
                None if store == entity => {}
                None => super::log(world, entity, format_args!("`{name}` is not set, since its variables are gone")),
            }
        });
    }
}

impl<'a, 'b> Deref for StateContext<'a, 'b> {
    type Target = ScriptContext<'a, 'b>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.script
    }
}

impl DerefMut for StateContext<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.script
    }
}
