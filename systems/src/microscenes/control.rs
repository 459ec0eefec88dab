//! Starting and skipping a graph from outside it.

use std::mem::take;

use leveret_core::prelude::*;
use leveret_core::reflect::DataError;
use leveret_core::{AnyEvent, EventType};

use super::runner::Runner;
use super::{Added, GraphRun, Microscene, status};
use crate::scripts::{Lender, ScriptContext, log_error};

/// Asks an entity's graph to start or skip. What is refused is logged.
///
/// A disabled entity hears no events, so start one of those with [`Self::ask`] or a `StartGraph` node.
#[derive(Event, Clone, Debug)]
#[non_exhaustive]
pub enum ControlGraph {
    /// As [`WorldMicroscenes::start_graph`].
    Start,
    /// As [`WorldMicroscenes::start_graph_with`].
    StartWith(AnyEvent),
    /// As [`WorldMicroscenes::skip_graph`].
    Skip,
}

impl ControlGraph {
    /// Starts a graph with its context.
    pub fn start_with(data: impl Event) -> Self {
        Self::StartWith(AnyEvent::new(data))
    }

    /// Asks by command, which also reaches a disabled entity.
    pub fn ask(self, graph: Entity, cx: &mut Context<'_>) {
        cx.apply(graph, |world, graph| {
            self.carry_out(world, graph).unwrap_or_else(|error| log_error(world, "microscene", graph, error));
        });
    }

    /// Does it at once, for whoever holds the whole world.
    pub fn carry_out(self, world: &mut World, entity: Entity) -> Result<(), GraphError> {
        let graph = world.get::<Microscene>(entity).ok_or(GraphError::NoGraph)?;
        if let Some(fault) = graph.faults().into_iter().next() {
            return Err(GraphError::Unsound(fault));
        }
        let data = match (self, graph.context) {
            (Self::Skip, _) => {
                return with_runner(world, entity, |runner| {
                    runner.follow_edits();
                    runner.skip();
                });
            }
            (Self::Start, None) => None,
            (Self::Start, Some(needed)) => return Err(GraphError::Context { needed, given: None }),
            (Self::StartWith(data), Some(needed)) if data.of() != needed => {
                return Err(GraphError::Context { needed, given: Some(data.of()) });
            }
            (Self::StartWith(data), Some(_)) => Some(data),
            (Self::StartWith(data), None) => {
                let path = world.path(entity);
                world.report(format_args!("the microscene of `{path}` has no context, so ignores a `{}`", data.of()));
                None
            }
        };
        world.set_enabled(entity, true).map_err(|_| GraphError::NoGraph)?;
        world.get_mut::<Microscene>(entity).ok_or(GraphError::NoGraph)?.enabled = true;
        with_runner(world, entity, |runner| runner.start(data))
    }
}

/// Why a graph was not started or skipped. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GraphError {
    /// The entity is gone or has no graph, or the game lacks the module.
    #[error("there is no such graph. The entity needs a `Microscene`, and the game the `Microscenes` module")]
    NoGraph,
    /// The first of its [faults](Microscene::faults).
    #[error("it cannot run: {0}")]
    Unsound(DataError),
    /// It was not given the context that it has.
    #[error("it must be started with a `{needed}`, but was given {}", .given.map_or("none".into(), |given| format!("a `{given}`")))]
    #[non_exhaustive]
    Context {
        /// Its context.
        needed: EventType,
        /// The type of what it was given.
        given: Option<EventType>,
    },
}

/// Graphs for whoever holds the whole world. These take effect at once, but nodes first run in the next tick.
pub trait WorldMicroscenes: leveret_core::__macros::Sealed {
    /// Enables a graph and its entity, and starts it. A run that was under way is abandoned without its `exit`.
    fn start_graph(&mut self, entity: Entity) -> Result<(), GraphError>;

    /// The same, for a graph whose context is this type.
    fn start_graph_with(&mut self, entity: Entity, data: impl Event) -> Result<(), GraphError>;

    /// Cancels the running nodes of a graph that is executing, and goes on from its `exit`.
    fn skip_graph(&mut self, entity: Entity) -> Result<(), GraphError>;
}

impl WorldMicroscenes for World {
    fn start_graph(&mut self, entity: Entity) -> Result<(), GraphError> {
        ControlGraph::Start.carry_out(self, entity)
    }

    fn start_graph_with(&mut self, entity: Entity, data: impl Event) -> Result<(), GraphError> {
        ControlGraph::start_with(data).carry_out(self, entity)
    }

    fn skip_graph(&mut self, entity: Entity) -> Result<(), GraphError> {
        ControlGraph::Skip.carry_out(self, entity)
    }
}

/// The two components are taken out meanwhile, since hooks may write the entity's others.
fn with_runner(world: &mut World, entity: Entity, work: impl FnOnce(&mut Runner<'_, '_>)) -> Result<(), GraphError> {
    let added = world.resource::<Added>().cloned().ok_or(GraphError::NoGraph)?;
    let mut run = world.get_mut::<GraphRun>(entity).map(take).ok_or(GraphError::NoGraph)?;
    let graph = world.get_mut::<Microscene>(entity).map(take).unwrap_or_default();
    world.act_as(entity, |acting, cx| {
        let script = ScriptContext::new(cx, Lender::World(acting.reborrow()));
        work(&mut Runner { graph: &graph, run: &mut run, added: &added, script });
        acting.get_mut().into_iter().zip([run]).for_each(|(place, run)| *place = run);
        acting.get_mut().into_iter().zip([graph]).for_each(|(place, graph)| *place = graph);
    });
    status::publish(world, entity);
    Ok(())
}

/// A component's hook has no other components, so the running nodes are cancelled by a command.
pub(super) fn abandon(run: &mut GraphRun, hook: &mut Hook<'_>) {
    let (mut run, entity) = (take(run), hook.entity());
    hook.defer(move |world| {
        if let Some(added) = world.resource::<Added>().cloned().filter(|_| !run.active.is_empty()) {
            world.act_as(entity, |acting, cx| {
                let script = ScriptContext::new(cx, Lender::World(acting.reborrow()));
                Runner { graph: &Microscene::default(), run: &mut run, added: &added, script }.cancel_all();
            });
        }
        run.notes.listening.catch_up(false).apply(world, entity);
    });
}
