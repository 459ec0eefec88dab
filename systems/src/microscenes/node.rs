//! What a node is, and what it can reach.

use std::fmt::Display;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;
use std::time::Duration;

use leveret_assets::DebugLines;
use leveret_core::__macros::{Family, Members};
use leveret_core::prelude::*;
use leveret_core::reflect::{Member, OneOf};
use leveret_core::{EventType, Overheard};

use super::run::Notes;
use super::{Listing, NodeTitle, StepError};
use crate::scripts::{Access, Outcome, ScriptContext, contain};

/// One thing that a [`Microscene`](super::Microscene) does, over any number of frames.
///
/// Derive `Node`, implement this, and call [`add_node`](super::GameMicroscenes::add_node). The fields are its
/// parameters, and the doc comment is its tooltip. Each start works on a fresh copy, which is saved with the game. Keep
/// progress in fields marked `#[data(internal)]`: files cannot write those, and an edit of the node leaves them alone.
#[allow(unused_variables, reason = "the hooks do nothing unless they are written")]
pub trait Node: Member {
    /// Says what its hooks read and write.
    fn declare(access: &mut Access)
    where
        Self: Sized,
    {
    }

    /// Its folder and icon in the editor's catalogue.
    fn listing() -> Listing
    where
        Self: Sized,
    {
        Listing::GAME
    }

    /// Writes what the editor calls it. The default is its type's name, less `Node`.
    fn title(&self, title: &mut NodeTitle) {}

    /// Draws what it would do on `graph`, while the editor shows that graph.
    fn draw(&self, world: &World, graph: Entity, lines: &mut DebugLines) {}

    /// The context that a graph must have for this node: `EventType::of::<Interaction>()`.
    fn context(&self) -> Option<EventType> {
        None
    }

    /// Finds what is wrong with its parameters, when its graph is loaded.
    fn check(&self) -> Outcome {
        Ok(())
    }

    /// Finds what would go wrong if it ran now on `graph`. `--check` warns of that, in the world that set-up leaves.
    fn check_in(&self, world: &World, graph: Entity) -> Outcome {
        Ok(())
    }

    /// Runs first. If it answers [`Progress::Running`], [`Self::update`] follows straight away.
    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::Running)
    }

    /// Runs in each tick until the node finishes.
    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        Ok(Progress::Finished)
    }

    /// Runs between ticks, for each event that it [listens](NodeContext::listen) for.
    fn hear(&mut self, cx: &mut NodeContext, heard: &Overheard) -> Outcome {
        Ok(())
    }

    /// Runs when it has taken new parameters while running, as when its file is edited.
    fn edited(&mut self, cx: &mut NodeContext) -> Outcome {
        Ok(())
    }

    /// Runs once if it is abandoned: by a lost race, a skip, a restart, an edit or its graph's removal.
    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        Ok(())
    }
}

impl Family for dyn Node {
    const NOUN: &'static str = "node";

    fn members() -> &'static Members<Self> {
        static MEMBERS: Members<dyn Node> = Members::new();
        &MEMBERS
    }
}

/// A [`Node`] of any type.
pub type AnyNode = OneOf<dyn Node>;

/// What [`Node::start`] and [`Node::update`] answer: whether the node goes on, sleeps, is done or has failed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Progress {
    /// It wants another update.
    Running,
    /// It wants none in this tick, nor for this much game time. It wakes sooner if it hears an event, is edited, or an entity that it
    /// listens at or [watches](NodeContext::watch) is gone. A graph whose nodes all sleep costs next to nothing.
    Sleeping(Duration),
    /// It is done.
    Finished,
    /// It cannot be done, for this reason. A behaviour tree takes that as a plain failure. A graph logs it as an error, and goes on
    /// as if the node had finished.
    Failed(&'static str),
}

impl Progress {
    /// Sleeping until something wakes it.
    pub const WAITING: Self = Self::Sleeping(Duration::MAX);

    /// Finished if `done`, and otherwise running.
    #[inline]
    pub fn finished_if(done: bool) -> Self {
        if done { Self::Finished } else { Self::Running }
    }
}

/// How far a node has come.
#[derive(Data, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum NodeState {
    /// It has not started, or was abandoned.
    #[default]
    Idle,
    /// It has started.
    Running,
    /// It is done.
    Finished,
    /// A hook failed, so it never finishes.
    Crashed,
}

/// What a node's hooks can reach: what it declared, events and commands, and its place in the run.
pub struct NodeContext<'a, 'b> {
    pub(super) script: ScriptContext<'a, 'b>,
    pub(super) notes: &'a mut Notes,
    pub(super) step: &'a Arc<str>,
    /// Its index in a stack.
    pub(super) index: Option<u32>,
    pub(super) started: Duration,
    pub(super) serial: u64,
}

leveret_core::brief_debug!(NodeContext<'_, '_> { step, index });

impl NodeContext<'_, '_> {
    /// The game time since it started.
    #[inline]
    pub fn elapsed(&self) -> Duration {
        self.time().elapsed().saturating_sub(self.started)
    }

    /// What the graph was started with, if that is an `E`.
    pub fn context_data<E: Event>(&self) -> Option<&E> {
        self.notes.data.as_ref()?.get()
    }

    /// Has [`Node::hear`], or a stack's [`hear`](super::Stack::hear), called for each `E` that reaches `at`, until it ends.
    ///
    /// # Panics
    /// If `E` is generic.
    pub fn listen<E: Event>(&mut self, at: Entity) {
        self.notes.listening.add::<E>(self.serial, at);
        self.publish_later();
    }

    /// As [`Self::listen`], for a type that a file names.
    pub fn listen_for(&mut self, of: EventType, at: Entity) {
        self.notes.listening.add_type(self.serial, of, at);
        self.publish_later();
    }

    /// Has the node woken from [`Progress::Sleeping`] once this entity is gone.
    pub fn watch(&mut self, entity: Entity) {
        self.notes.listening.watch(self.serial, entity);
    }

    /// Ends all that this node listens for and watches.
    pub fn stop_listening(&mut self) {
        if self.notes.listening.forget(self.serial) {
            self.publish_later();
        }
    }

    /// Logs an error and keeps it for inspection, but lets the node go on.
    pub fn complain(&mut self, error: impl Display) {
        let (entity, host, error) = (self.entity(), self.notes.hosting.host, self.error(error));
        if host.keep(self.notes, &error) {
            self.defer(move |world| host.log(world, entity, error));
        }
    }

    /// Says whether an entity is gone, and if so [complains](Self::complain). In a behaviour tree, the node
    /// instead fails when it finishes.
    pub fn complain_if_gone(&mut self, target: Entity) -> bool {
        let is_missing = !self.exists(target);
        is_missing.then(|| self.give_up(MISSING));
        is_missing
    }

    /// A command for another entity. If that is gone by then, or `act` fails or panics, it is as [`Self::complain`].
    pub fn act_on(&mut self, target: Entity, act: impl FnOnce(&mut World, Entity) -> Outcome + Send + 'static) {
        let (entity, host, mut error) = (self.entity(), self.notes.hosting.host, self.error(""));
        self.defer(move |world| {
            let outcome = if world.contains(target) { contain(|| act(world, target)) } else { Err(MISSING.into()) };
            let Err(cause) = outcome else { return };
            error.message = cause.to_string();
            if (host.notes)(world, entity).is_none_or(|notes| host.keep(notes, &error)) {
                host.log(world, entity, error);
            }
        });
    }

    fn error(&self, message: impl Display) -> StepError {
        StepError { step: Some(self.step.clone()), node: self.index, message: message.to_string() }
    }
}

const MISSING: &str = "its target is missing";

impl<'a, 'b> Deref for NodeContext<'a, 'b> {
    type Target = ScriptContext<'a, 'b>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.script
    }
}

impl DerefMut for NodeContext<'_, '_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.script
    }
}
