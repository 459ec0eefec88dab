//! A world with its systems.

mod deliver;
mod frame;
mod match_hooks;
mod settle;

use std::any::TypeId;
use std::sync::Arc;
use std::time::Duration;

pub(crate) use match_hooks::matches;

use crate::panic::{Panic, catch};
use crate::save::Migrations;
use crate::schedule::{Executor, Schedule, Tracer};
use crate::{AccessSet, Entity, Error, Explanation, IntoSystem, Settings, System, Trace, World};

/// A named group of components, systems and resources, added to a game in one call.
pub trait Module: 'static {
    /// Adds them. It may add the modules that it needs.
    fn build(self, game: &mut Game);
}

/// A world, and the systems that run on it. It needs no window, so tests and servers can use it as it is.
pub struct Game {
    pub(crate) world: World,
    /// Of the world that the systems are bound to.
    world_id: u64,
    pub(crate) schedule: Schedule,
    /// Systems are bound when the next frame starts, once access sets are complete.
    unbound: Vec<System>,
    /// A fault in the systems themselves, which no later frame can get past.
    refusal: Option<Error>,
    modules: Vec<(TypeId, &'static str)>,
    executor: Executor,
    tracer: Option<Arc<Tracer>>,
    pub(crate) settling: settle::Settling,
    pub(crate) migrations: Migrations,
}

brief_debug!(Game { world });

impl Default for Game {
    fn default() -> Self {
        Self::new()
    }
}

impl Game {
    /// An empty game with a thread for each core.
    pub fn new() -> Self {
        Self::with_settings(Settings::default())
    }

    /// An empty game.
    pub fn with_settings(settings: Settings) -> Self {
        let world = World::new(&settings);
        Self {
            world_id: world.id,
            schedule: Schedule::default(),
            unbound: Vec::new(),
            refusal: None,
            modules: Vec::new(),
            executor: Executor::default(),
            tracer: None,
            settling: settle::Settling::new(world.workers),
            migrations: Migrations::default(),
            world,
        }
    }

    /// The world.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The world, to change between frames.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Adds a system. Any fault in it is reported by [`Self::start`] or the next frame.
    pub fn add_system(&mut self, system: impl IntoSystem) -> &mut Self {
        self.unbound.push(system.into_system());
        self
    }

    /// Adds a module, unless one of its type was added before.
    pub fn add_module<M: Module>(&mut self, module: M) -> &mut Self {
        if self.modules.iter().all(|(id, _)| *id != TypeId::of::<M>()) {
            self.modules.push((TypeId::of::<M>(), std::any::type_name::<M>()));
            module.build(self);
        }
        self
    }

    /// The type names of the modules, in the order they were added.
    pub fn modules(&self) -> impl Iterator<Item = &'static str> {
        self.modules.iter().map(|&(_, name)| name)
    }

    /// The access set that systems take as [`Declared<S>`](crate::Declared), to add to before the first frame.
    pub fn access_set<S: 'static>(&mut self) -> AccessSet<'_, S> {
        self.schedule.sets.open()
    }

    /// Checks and orders the systems added so far, without running any. Frames do this by themselves.
    #[inline]
    pub fn start(&mut self) -> Result<(), Error> {
        if self.world.id != self.world_id {
            return Err(Error::WorldReplaced);
        }
        if !self.unbound.is_empty() && self.refusal.is_none() {
            let bound = catch(|| self.schedule.add(std::mem::take(&mut self.unbound), &mut self.world));
            let blame = |panic: Panic| Error::Panic {
                culprit: "setting up a component".into(),
                entity: None,
                message: panic.message(),
            };
            self.refusal = bound.map_err(blame).flatten().err();
            self.world.resources.unchecked = true;
        }
        self.refusal.clone().map_or(Ok(()), Err)
    }

    /// Runs one frame that took `elapsed` of real time.
    ///
    /// After an [`Error::Panic`] the world is intact but the frame unfinished: its undelivered events and
    /// commands are dropped, and should the game go on, every `Changed` filter passes everything once.
    pub fn frame(&mut self, elapsed: Duration) -> Result<(), Error> {
        self.world.in_frame = true;
        let outcome = self.run(|frame| frame.whole(elapsed));
        self.world.in_frame = false;
        outcome?;
        if self.world.chores.is_empty() { Ok(()) } else { self.do_chores() }
    }

    /// Runs only the start of a frame, and lets no time pass: `frame_start` handlers run, so assets arrive, and the world
    /// settles. An editor calls it in place of [`Self::frame`] while the game stands still.
    pub fn idle_frame(&mut self) -> Result<(), Error> {
        self.world.in_frame = true;
        let outcome = self.run(|frame| frame.idle());
        self.world.in_frame = false;
        outcome.and_then(|()| self.do_chores())
    }

    /// Those that these ask for wait for the next frame's end.
    #[cold]
    fn do_chores(&mut self) -> Result<(), Error> {
        let chores = std::mem::take(&mut self.world.chores);
        let blame = |panic: Panic| Error::Panic {
            culprit: "work between frames".into(),
            entity: None,
            message: panic.message(),
        };
        catch(|| chores.into_iter().for_each(|chore| chore(self))).map_err(blame)
    }

    /// Applies commands, delivers events and updates world transforms, without time passing.
    pub fn settle(&mut self) -> Result<(), Error> {
        self.run(|frame| frame.settle())
    }

    /// Says whether a system runs on an entity, which input fails if not, and who provides each.
    pub fn explain(&mut self, system: impl IntoSystem, entity: Entity) -> Result<Explanation, Error> {
        self.start()?;
        let system = system.into_system();
        let entry = self.schedule.entries.iter().find(|entry| entry.system.name == system.name);
        let absent = || Error::System {
            system: system.to_string(),
            problem: "it is not in the game. Add it with `add_system`".into(),
        };
        Ok(entry.ok_or_else(absent)?.explain(&self.world, entity))
    }

    /// [`Self::explain`] for every system, in the order they run.
    pub fn explain_all(&mut self, entity: Entity) -> Result<Vec<Explanation>, Error> {
        self.start()?;
        Ok(self.schedule.order.iter().map(|&entry| self.schedule.entries[entry].explain(&self.world, entity)).collect())
    }

    /// The systems of each phase in order, with what each waits for and why, and the handlers of each event.
    pub fn schedule_text(&mut self) -> Result<String, Error> {
        self.start().map(|()| self.schedule.text())
    }

    /// The systems of each phase as a Graphviz graph, with the conflict behind each edge.
    pub fn schedule_graphviz(&mut self) -> Result<String, Error> {
        self.start().map(|()| self.schedule.graphviz())
    }

    /// Records every job from now on.
    pub fn start_trace(&mut self) {
        self.tracer = Some(Arc::new(Tracer::new()));
        self.world.pool.tracer.clone_from(&self.tracer);
    }

    /// Whether jobs are being recorded.
    pub fn is_tracing(&self) -> bool {
        self.tracer.is_some()
    }

    /// Stops recording, and returns what was recorded.
    pub fn take_trace(&mut self) -> Trace {
        self.world.pool.tracer = None;
        self.tracer.take().map(|tracer| tracer.take()).unwrap_or_default()
    }
}
