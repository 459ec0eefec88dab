//! Running a handler's code at once, for a caller that holds the whole world.

use super::World;
use crate::mail::Outbox;
use crate::panic::catch;
use crate::storage::Location;
use crate::system::Occasion;
use crate::{Component, Context, Entity};

/// What [`World::act_as`] lends: all of the world to read, and one entity to write.
pub struct Acting<'a> {
    world: &'a mut World,
    entity: Entity,
}

brief_debug!(Acting<'_> { entity });

impl Acting<'_> {
    /// The same access, for a shorter time.
    pub fn reborrow(&mut self) -> Acting<'_> {
        Acting { world: self.world, entity: self.entity }
    }

    /// The world.
    pub fn world(&self) -> &World {
        self.world
    }

    /// The entity's own component, which counts as changed.
    pub fn get_mut<T: Component>(&mut self) -> Option<&mut T> {
        self.world.get_mut(self.entity)
    }
}

impl World {
    /// Calls `act` as a handler on `entity` would be called. Its events and commands wait until the world settles.
    /// An interpreter uses it to run the same code from inside a frame and from outside. The entity may be gone.
    pub fn act_as<R>(&mut self, entity: Entity, act: impl FnOnce(&mut Acting<'_>, &mut Context<'_>) -> R) -> R {
        self.hooks_called += 1;
        // Nothing that `Acting` offers sends, so the stand-in stays empty.
        let (mut outbox, time) = (std::mem::replace(self.mail.main(), Outbox::new()), self.time.clone());
        let occasion = Occasion { time: &time, dt: self.dt(), stream: self.seed, serial: self.hooks_called };
        let mut context = Context::new(&mut outbox, occasion, entity, Location::default());
        let outcome = catch(|| act(&mut Acting { world: self, entity }, &mut context));
        *self.mail.main() = outbox;
        outcome.unwrap_or_else(|panic| panic.resume())
    }
}
