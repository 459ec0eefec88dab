//! What others see of a machine.

use leveret_core::prelude::*;

use super::run::Activity;
use super::{MachineRun, State, StateKind, modes};

/// The entity's [`StateMachine`](super::StateMachine) as it was when the world last settled. Any system, node or state
/// may look it up.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
#[data(internal)]
pub struct MachineStatus {
    stack: Vec<StateKind>,
    is_playing: bool,
}

impl MachineStatus {
    /// The current state, even if it is paused.
    pub fn current(&self) -> Option<StateKind> {
        self.stack.last().copied()
    }

    /// Whether the current state is an `S`.
    pub fn is_in<S: State>(&self) -> bool {
        self.current().is_some_and(|current| Some(current) == StateKind::of::<S>())
    }

    /// Whether an `S` is anywhere in the stack.
    pub fn contains<S: State>(&self) -> bool {
        StateKind::of::<S>().is_some_and(|kind| self.stack.contains(&kind))
    }

    /// The states from the bottom to the top, repeats included.
    pub fn stack(&self) -> &[StateKind] {
        &self.stack
    }

    /// Whether there is a current state, and it is not paused.
    pub fn is_playing(&self) -> bool {
        self.is_playing
    }
}

/// A machine changed, added or removed a state, or was cleared. It goes to the machine's entity and those above it.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StateChanged {
    /// The machine's entity.
    pub machine: Entity,
    /// The state that was current.
    pub from: Option<StateKind>,
    /// The one that is.
    pub to: Option<StateKind>,
}

pub(super) fn publish_later(cx: &mut Context<'_>) {
    let entity = cx.entity();
    cx.defer(move |world| publish(world, entity));
}

/// Tells the world what the machine's states are, and what they listen for.
pub(super) fn publish(world: &mut World, entity: Entity) {
    let is_enabled = world.is_enabled(entity);
    let Some(run) = world.get_mut::<MachineRun>(entity) else { return };
    let stack = run.notes.stack.iter().map(|entry| entry.kind).collect();
    let status = MachineStatus { stack, is_playing: run.activity() == Some(Activity::Playing) };
    run.notes.listening.catch_up(is_enabled).apply(world, entity);
    modes::publish(world, entity, &status);
    if world.get(entity) != Some(&status)
        && let Some(published) = world.get_mut(entity)
    {
        *published = status;
    }
}
