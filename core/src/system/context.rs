//! What a handler can do besides reading inputs and writing outputs.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};
use std::time::Duration;

use crate::mail::{
    Address, Command, Custom, Delay, Despawn, Insert, Outbox, Remove, Reparent, SetEnabled, Spawn, SpawnWith,
};
use crate::native::Natives;
use crate::storage::Location;
use crate::world::Resources;
use crate::{
    Bundle, Component, Entity, Event, Keep, Place, Random, Resource, Route, Spawned, Time, To, World, WorldError,
};

/// What is the same for every entity in one run of a handler.
#[derive(Clone, Copy)]
pub(crate) struct Occasion<'a> {
    pub time: &'a Time,
    pub dt: f32,
    /// The seed, the system and the kind of handler.
    pub stream: u64,
    /// Tells apart the calls that one handler gets for one entity in one step.
    pub serial: u64,
}

impl Occasion<'_> {
    #[inline]
    fn stream_of(self, entity: Entity) -> Random {
        Random::keyed([self.stream, self.time.frame(), self.time.fixed_steps(), self.serial, entity.to_bits()])
    }
}

/// A handler's way to the rest of the game: time, randomness, events and commands.
///
/// Commands and events take effect when the world next settles, commands first.
pub struct Context<'a> {
    outbox: &'a mut Outbox,
    occasion: Occasion<'a>,
    entity: Entity,
    sender: Entity,
    /// Places what it sends in entity order.
    location: Location,
    /// The previous call may not have been for the previous entity, so its segment cannot be continued.
    out_of_order: bool,
    spawns: u32,
    /// Tags its provisional handles, once it has spawned.
    call: u64,
    random: Option<Random>,
}

brief_debug!(Context<'_> { entity });

impl<'a> Context<'a> {
    #[inline(always)]
    pub(crate) fn new(outbox: &'a mut Outbox, occasion: Occasion<'a>, entity: Entity, location: Location) -> Self {
        Self {
            outbox,
            occasion,
            entity,
            sender: Entity::NONE,
            location,
            out_of_order: false,
            spawns: 0,
            call: 0,
            random: None,
        }
    }

    /// Makes it as a new one for another row, in fewer stores than that would take.
    #[inline(always)]
    pub(crate) fn move_on(&mut self, entity: Entity, row: u32) {
        (self.entity, self.location.row) = (entity, row);
        if self.spawns != 0 || self.random.is_some() {
            (self.spawns, self.random) = (0, None);
        }
    }

    #[inline(always)]
    pub(crate) fn out_of_order(self, sender: Entity) -> Self {
        Self { out_of_order: true, sender, ..self }
    }

    /// The entity that the handler runs on, or [`Entity::NONE`] in a system without components.
    #[inline(always)]
    pub fn entity(&self) -> Entity {
        self.entity
    }

    /// In an event handler, the entity that sent the event. It may be gone by now.
    #[inline(always)]
    pub fn sender(&self) -> Option<Entity> {
        Some(self.sender).filter(|&sender| sender != Entity::NONE)
    }

    /// The seconds to advance by: the fixed step's within one, otherwise the frame's.
    #[inline(always)]
    pub fn dt(&self) -> f32 {
        self.occasion.dt
    }

    /// The clock.
    #[inline(always)]
    pub fn time(&self) -> &'a Time {
        self.occasion.time
    }

    /// Random numbers for this entity, system and moment. What others draw never affects them.
    #[inline]
    pub fn random(&mut self) -> &mut Random {
        self.random.get_or_insert_with(|| self.occasion.stream_of(self.entity))
    }

    #[inline(always)]
    fn outbox(&mut self) -> &mut Outbox {
        if std::mem::take(&mut self.out_of_order) {
            self.outbox.end_segment();
        }
        self.outbox
    }

    #[inline(always)]
    fn command(&mut self, target: Entity, command: impl Command) {
        let (location, sender) = (self.location, self.entity);
        self.outbox().command(location, Address { target, sender }, command);
    }

    /// Sends an event to an [`Entity`], or [`To`] those around this one.
    #[inline(always)]
    pub fn send(&mut self, to: impl Into<Route>, event: impl Event) {
        let (route, location, sender) = (to.into(), self.location, self.entity);
        self.outbox().send(location, Address { target: route.target.unwrap_or(sender), sender }, route.scope, event);
    }

    /// Sends an event at the start of the first frame by which `delay` of game time has passed.
    #[inline]
    pub fn send_after(&mut self, delay: Duration, to: impl Into<Route>, event: impl Event) {
        let Route { target, scope } = to.into();
        self.command(target.unwrap_or(self.entity), Delay { delay, scope, event });
    }

    /// Spawns a root. The handle is provisional: use it as a parent, target or field in this call's commands
    /// and events, where it becomes the real id. Stored anywhere else, it names nothing.
    ///
    /// # Panics
    /// If one call spawns more than 4,194,304 entities.
    #[inline]
    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.spawn_by(Spawn { parent: None, bundle })
    }

    /// Spawns the last child of `parent`, or nothing if that is gone by then. See [`Self::spawn`].
    #[inline]
    pub fn spawn_child(&mut self, parent: Entity, bundle: impl Bundle) -> Entity {
        self.spawn_by(Spawn { parent: Some(parent), bundle })
    }

    /// A spawn of your own, such as a whole tree. `spawn` is given the bundle back with real ids in it, and a place
    /// to pass to [`World::spawn_at`] or [`World::spawn_template`], whose entity the provisional handle then names.
    #[inline]
    #[doc(hidden)]
    pub fn spawn_with<B: Bundle>(
        &mut self,
        parent: Option<Entity>,
        bundle: B,
        spawn: impl FnOnce(&mut World, Place, B) -> Result<Entity, WorldError> + Send + 'static,
    ) -> Entity {
        self.spawn_by(SpawnWith { spawn: Spawn { parent, bundle }, carry_out: Some(spawn) })
    }

    #[inline]
    fn spawn_by(&mut self, spawn: impl Command) -> Entity {
        let (location, spawner, ordinal) = (self.location, self.entity, self.spawns);
        assert!(ordinal < Entity::MAX_SPAWNS_PER_CALL, "one handler call can spawn at most 4,194,304 entities");
        if ordinal == 0 {
            self.call = self.occasion.stream_of(self.entity).u64();
        }
        let handle = Entity::provisional(self.call, ordinal);
        self.spawns += 1;
        self.outbox().expect_spawn(location, spawner, handle, ordinal);
        self.command(handle, spawn);
        handle
    }

    /// Asks for the real id behind a provisional handle, as a [`Spawned`] event to this entity.
    /// A system without components hears only events for everyone, so there it goes to everyone.
    #[inline]
    pub fn notify_spawned(&mut self, handle: Entity) {
        self.send(if self.entity == Entity::NONE { To::Everyone } else { To::Itself }, Spawned(handle));
    }

    /// Asks for [`World::despawn`].
    #[inline]
    pub fn despawn(&mut self, entity: Entity) {
        self.command(entity, Despawn);
    }

    /// Asks for [`World::insert`].
    #[inline]
    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.command(entity, Insert(bundle));
    }

    /// Asks for [`World::remove`].
    #[inline]
    pub fn remove<T: Component>(&mut self, entity: Entity) {
        self.command(entity, Remove::<T>(PhantomData));
    }

    /// Asks for [`World::reparent`].
    #[inline]
    pub fn reparent(&mut self, entity: Entity, parent: Option<Entity>, keep: Keep) {
        self.command(entity, Reparent(parent, keep));
    }

    /// Asks for [`World::set_enabled`].
    #[inline]
    pub fn set_enabled(&mut self, entity: Entity, enabled: bool) {
        self.command(entity, SetEnabled(enabled));
    }

    /// A command of your own for an entity, dropped if that is gone by then. `entity` may be provisional,
    /// and `change` is given the real id. Provisional handles that it captures are not replaced.
    #[inline]
    pub fn apply(&mut self, entity: Entity, change: impl FnOnce(&mut World, Entity) + Send + 'static) {
        let checked = |world: &mut World, entity| world.locate(entity).map(|_| change(world, entity));
        self.command(entity, Custom(Some(checked)));
    }

    /// A command of your own for the whole world.
    #[inline]
    pub fn defer(&mut self, change: impl FnOnce(&mut World) + Send + 'static) {
        let infallible = |world: &mut World, _| {
            change(world);
            Ok::<_, WorldError>(())
        };
        self.command(Entity::NONE, Custom(Some(infallible)));
    }

    /// Asks for [`World::between_frames`].
    pub fn between_frames(&mut self, chore: impl FnOnce(&mut crate::Game) + Send + 'static) {
        self.defer(|world| world.between_frames(chore));
    }
}

/// Why a hook was called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HookCause {
    /// The entity gained the component, or was spawned with it.
    Added,
    /// One value is taking the place of another.
    Replaced,
    /// The entity lost the component, or stopped matching the system.
    Removed,
    /// The entity is being despawned, or was.
    Despawned,
}

/// A [`Context`] that also has the resources, for component hooks and `on_unmatch`, which run one at a time.
pub struct Hook<'a> {
    pub(crate) context: Context<'a>,
    pub(crate) resources: &'a mut Resources,
    pub(crate) natives: &'a mut Natives,
    pub(crate) cause: HookCause,
}

brief_debug!(Hook<'_> { context });

impl Hook<'_> {
    /// Why it was called.
    pub fn cause(&self) -> HookCause {
        self.cause
    }

    /// A resource, if the world has it.
    pub fn resource_mut<R: Resource>(&mut self) -> Option<&mut R> {
        self.resources.get_mut(false)
    }

    /// A thread-bound resource, if the world has it.
    pub fn thread_bound_mut<R: 'static>(&mut self) -> Option<&mut R> {
        self.resources.get_mut(true)
    }
}

impl<'a> Deref for Hook<'a> {
    type Target = Context<'a>;

    fn deref(&self) -> &Context<'a> {
        &self.context
    }
}

impl DerefMut for Hook<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.context
    }
}
