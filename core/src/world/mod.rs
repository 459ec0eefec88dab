//! The world: all game state, and every way to read or change it while holding all of it.

mod acting;
mod audit;
mod dynamic;
mod edge;
mod log;
mod paths;
mod query;
mod reader;
mod resources;
mod state_hash;
mod structure;
mod template;
mod tree;

use std::any::TypeId;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

pub use acting::Acting;
pub use log::{LogEntry, LogLevel};
pub use paths::Name;
pub use query::{Query, ReadOnlyQuery};
pub use reader::{Chunk, ChunkId, Moment, Reader};
pub(crate) use resources::{ResourceType, Resources};
pub use structure::Place;
pub use template::Template;
pub(crate) use tree::Disabled;
pub use tree::Keep;

use crate::hierarchy::{Bindings, Groups, Tree};
use crate::mail::{Delayed, Mail, Taps};
use crate::native::Natives;
use crate::panic::Panic;
use crate::reflect::StateType;
use crate::settings::Tuning;
use crate::storage::{Location, Storage};
use crate::system::Occasion;
use crate::{Component, ComponentSetup, Context, Entity, Event, Game, Pool, Random, Route, Settings, Time, WorldError};

type Chore = Box<dyn FnOnce(&mut Game)>;

/// Entities with their components and hierarchy, resources, time, and events on their way.
///
/// A [`Game`](crate::Game) owns one. It stays on the thread that made it.
pub struct World {
    pub(crate) storage: Storage,
    pub(crate) tree: Tree,
    pub(crate) groups: Groups,
    pub(crate) bindings: Bindings,
    pub(crate) mail: Mail,
    pub(crate) delayed: Delayed,
    pub(crate) taps: Taps,
    pub(crate) resources: Resources,
    pub(crate) natives: Natives,
    pub(crate) time: Time,
    /// Whether a fixed step is running.
    pub(crate) stepping: bool,
    pub(crate) in_frame: bool,
    pub(crate) seed: u64,
    pub(crate) tuning: Tuning,
    pub(crate) pool: Pool,
    /// How many of the pool's threads run systems at once.
    pub(crate) workers: usize,
    pub(crate) dropped: u64,
    pub(crate) heirs: crate::mail::Heirs,
    /// Unique in the process, so that a game notices if its world is swapped for another.
    pub(crate) id: u64,
    /// Something was spawned that must hear its events before any system updates it.
    pub(crate) must_settle: bool,
    /// The event types that some system handles.
    pub(crate) handled: Vec<TypeId>,
    pub(crate) chores: Vec<Chore>,
    /// Generic types that nothing else here knows of.
    registered: Vec<StateType>,
    pub(crate) random: Random,
    edges: edge::Edges,
    log: log::Log,
    pub(crate) hooks_called: u64,
    /// A hook's or destructor's panic, held back until the change that it interrupted is complete.
    held_panic: Option<Panic>,
    subtree: Vec<u32>,
    template_scratch: template::Scratch,
}

impl std::fmt::Debug for World {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("World")
            .field("entities", &self.len())
            .field("frame", &self.time.frame())
            .finish_non_exhaustive()
    }
}

impl World {
    pub(crate) fn new(settings: &Settings) -> Self {
        static WORLDS: AtomicU64 = AtomicU64::new(0);
        let (tuning, pool) = (settings.tuning(), Pool::new(settings.thread_count()));
        let workers = settings.worker_count().min(pool.threads());
        Self {
            storage: Storage::new(),
            tree: Tree::default(),
            groups: Groups::new(tuning.group_size),
            bindings: Bindings::new(tuning.short_walk),
            mail: Mail::new(workers),
            delayed: Delayed::default(),
            taps: Taps::default(),
            resources: Resources::default(),
            natives: Natives::default(),
            time: Time::default(),
            stepping: false,
            in_frame: false,
            seed: settings.seed,
            tuning,
            pool,
            workers,
            dropped: 0,
            heirs: Default::default(),
            id: WORLDS.fetch_add(1, Relaxed),
            must_settle: false,
            handled: Vec::new(),
            chores: Vec::new(),
            registered: Vec::new(),
            random: Random::keyed([settings.seed]),
            edges: edge::Edges::default(),
            log: log::Log::default(),
            hooks_called: 0,
            held_panic: None,
            subtree: Vec::new(),
            template_scratch: template::Scratch::default(),
        }
    }

    /// How many entities there are, disabled ones included.
    pub fn len(&self) -> usize {
        self.storage.tables[1..].iter().map(|table| table.entities.len()).sum()
    }

    /// Whether there are no entities.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every entity, disabled ones included, in entity order: by the age of its table, then by row.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.storage.tables[1..].iter().flat_map(|table| &table.entities).copied()
    }

    /// Whether the handle names a living entity.
    #[inline]
    pub fn contains(&self, entity: Entity) -> bool {
        self.storage.slots.locate(entity).is_some()
    }

    #[inline]
    pub(crate) fn locate(&self, entity: Entity) -> Result<Location, WorldError> {
        self.storage.slots.locate(entity).ok_or(WorldError::Dead(entity))
    }

    /// Adds hooks or required components to a type, such as one from another crate.
    pub fn set_up<T: Component>(&mut self) -> ComponentSetup<'_, T> {
        self.edges.clear();
        ComponentSetup::new(&mut self.storage)
    }

    /// Sends an event, which arrives when the world next settles. There is no sender to be relative
    /// to, so name an entity or use [`To::Everyone`](crate::To::Everyone).
    #[inline]
    pub fn send(&mut self, to: impl Into<Route>, event: impl Event) {
        self.context().send(to, event);
    }

    /// Sends an event at the start of the first frame by which `delay` of game time has passed.
    pub fn send_after(&mut self, delay: Duration, to: impl Into<Route>, event: impl Event) {
        let (Route { target, scope }, due) = (to.into(), self.time.elapsed().saturating_add(delay));
        let address = crate::mail::Address { target: target.unwrap_or_default(), sender: Entity::NONE };
        self.delayed.hold(due, address, scope, event);
    }

    /// Whether any system of the running game has a handler for `E`, or any entity [listens](Self::listen) for it.
    /// Events that nobody would hear need not be made.
    pub fn is_handled<E: Event>(&self) -> bool {
        self.handled.contains(&TypeId::of::<E>()) || self.taps.position(TypeId::of::<E>()).is_some()
    }

    /// Has the world settle as soon as this exclusive handler returns, so that the rest of its phase sees the
    /// effects of the events and commands that wait.
    pub fn settle_next(&mut self) {
        self.must_settle = true;
    }

    #[inline]
    fn context(&mut self) -> Context<'_> {
        let occasion = Occasion { time: &self.time, dt: 0.0, stream: self.seed, serial: 0 };
        Context::new(self.mail.main(), occasion, Entity::NONE, Location::default())
    }

    /// Has `chore` done when this frame is over, or the next if none is running. Saving and loading need that.
    pub fn between_frames(&mut self, chore: impl FnOnce(&mut Game) + 'static) {
        self.chores.push(Box::new(chore));
    }

    /// Whether a frame is running. Between two, [`Time::frame`] is the one that has ended.
    pub fn is_in_frame(&self) -> bool {
        self.in_frame
    }

    /// The clock.
    #[inline]
    pub fn time(&self) -> &Time {
        &self.time
    }

    /// The clock, to pause or scale it.
    pub fn time_mut(&mut self) -> &mut Time {
        &mut self.time
    }

    /// The seconds to advance by: the fixed step's within one, otherwise the frame's.
    #[inline]
    pub fn dt(&self) -> f32 {
        if self.stepping { self.time.fixed_dt() } else { self.time.dt() }
    }

    /// The world's own random stream, for setting up and for exclusive systems.
    pub fn random(&mut self) -> &mut Random {
        &mut self.random
    }

    /// The seed of every random stream.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The threads that the game runs on.
    pub fn pool(&self) -> &Pool {
        &self.pool
    }

    /// How many events and commands were dropped because their entity was gone.
    pub fn dropped_messages(&self) -> u64 {
        self.dropped
    }
}
