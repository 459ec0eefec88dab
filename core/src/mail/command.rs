//! The changes that handlers can ask for.

use std::marker::PhantomData;
use std::time::Duration;

use super::{Address, Scope};
use crate::{Bundle, Component, Data, Entity, Event, Keep, Place, World, WorldError};

pub(crate) trait Command: Data + Send + 'static {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError>;
}

/// Its target is the id reserved for the new entity.
#[derive(Data)]
pub(crate) struct Spawn<B> {
    pub parent: Option<Entity>,
    pub bundle: B,
}

impl<B: Bundle> Command for Spawn<B> {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        world.spawn_at(Place { parent: self.parent, id: Some(address.target) }, self.bundle).map(drop)
    }
}

/// A spawn that the game carries out itself.
#[derive(Data)]
pub(crate) struct SpawnWith<B, F> {
    pub spawn: Spawn<B>,
    #[data(skip, default = None)]
    pub carry_out: Option<F>,
}

impl<B: Bundle, F> Command for SpawnWith<B, F>
where
    F: FnOnce(&mut World, Place, B) -> Result<Entity, WorldError> + Send + 'static,
{
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        let place = Place { parent: self.spawn.parent, id: Some(address.target) };
        self.carry_out.map_or(Ok(()), |carry_out| carry_out(world, place, self.spawn.bundle).map(drop))
    }
}

#[derive(Data)]
pub(crate) struct Despawn;

impl Command for Despawn {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        world.despawn(address.target)
    }
}

#[derive(Data)]
pub(crate) struct Insert<B>(pub B);

impl<B: Bundle> Command for Insert<B> {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        world.insert(address.target, self.0)
    }
}

#[derive(Data)]
pub(crate) struct Remove<T>(#[data(skip)] pub PhantomData<T>);

impl<T: Component> Command for Remove<T> {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        world.remove::<T>(address.target).map(drop)
    }
}

#[derive(Data)]
pub(crate) struct Reparent(pub Option<Entity>, pub Keep);

impl Command for Reparent {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        world.reparent(address.target, self.0, self.1)
    }
}

#[derive(Data)]
pub(crate) struct SetEnabled(pub bool);

impl Command for SetEnabled {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        world.set_enabled(address.target, self.0)
    }
}

#[derive(Data)]
pub(crate) struct Delay<E> {
    pub delay: Duration,
    pub scope: Scope,
    pub event: E,
}

impl<E: Event> Command for Delay<E> {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        let due = world.time().elapsed().saturating_add(self.delay);
        world.delayed.hold(due, address, self.scope, self.event);
        Ok(())
    }
}

/// A game's own change. What a closure captured cannot be seen, so it is no part of the state hash.
#[derive(Data)]
pub(crate) struct Custom<F>(#[data(skip, default = None)] pub Option<F>);

impl<F: FnOnce(&mut World, Entity) -> Result<(), WorldError> + Send + 'static> Command for Custom<F> {
    fn apply(self, address: Address, world: &mut World) -> Result<(), WorldError> {
        self.0.map_or(Ok(()), |change| change(world, address.target))
    }
}
