//! What others see of a graph.

use leveret_core::prelude::*;

use super::{GraphRun, Microscene};

/// How far a graph has come.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphState {
    /// It has never been started.
    #[default]
    NotStarted,
    /// The steps that follow `entry` are running.
    Executing,
    /// Those that follow `exit` are.
    Finishing,
    /// Nothing is left to run.
    Finished,
}

/// The entity's [`Microscene`] as it was when the world last settled. Any system or node may look it up.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[data(internal)]
#[non_exhaustive]
pub struct GraphStatus {
    /// How far it has come.
    pub state: GraphState,
    /// It is enabled, and has an active step.
    pub is_executing: bool,
    /// How often it has been started.
    pub runs: u64,
}

/// A graph has finished. It goes to the graph's entity and those above it.
#[derive(Event, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GraphFinished {
    /// The graph's entity.
    pub graph: Entity,
}

pub(super) fn publish_later(cx: &mut Context<'_>) {
    let entity = cx.entity();
    cx.defer(move |world| publish(world, entity));
}

/// Tells the world what the graph's run has come to, and what it listens for.
pub(super) fn publish(world: &mut World, entity: Entity) {
    let is_enabled = world.is_enabled(entity) && world.get::<Microscene>(entity).is_some_and(|graph| graph.enabled);
    let Some(run) = world.get_mut::<GraphRun>(entity) else { return };
    let status =
        GraphStatus { state: run.state, is_executing: is_enabled && !run.active.is_empty(), runs: run.notes.runs };
    run.notes.listening.catch_up(is_enabled).apply(world, entity);
    if world.get(entity) != Some(&status)
        && let Some(published) = world.get_mut(entity)
    {
        *published = status;
    }
}
