//! The three kinds of game state: components, resources and events.

use std::any::{TypeId, type_name};

use crate::storage::ComponentSetup;
use crate::{Data, Entity};

/// Data that an entity holds. Derive it.
///
/// ```
/// # use leveret_core::prelude::*;
/// #[derive(Component)]
/// #[component(requires(Transform), on_remove = Self::burst)]
/// struct Balloon {
///     pressure: f32,
/// }
///
/// #[derive(Event)]
/// struct Bang(f32);
///
/// impl Balloon {
///     fn burst(&mut self, hook: &mut Hook) {
///         hook.send(To::Everyone, Bang(self.pressure));
///     }
/// }
///
/// let mut game = Game::new();
/// let balloon = game.world_mut().spawn(Balloon { pressure: 2.0 });
/// assert!(game.world().has::<Transform>(balloon));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a component",
    label = "not a component",
    note = "add `#[derive(Component)]` to it, or wrap it in a struct of your own that has it"
)]
pub trait Component: Data + Send + Sync + Sized + 'static {
    /// Declares hooks and required components, once for each world.
    fn set_up(_setup: &mut ComponentSetup<'_, Self>) {}
}

/// Data that the whole game shares. Derive it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a resource",
    label = "not a resource",
    note = "add `#[derive(Resource)]` to it, or declare it as `ThreadBound<{Self}>` if it must stay on the main thread"
)]
pub trait Resource: Data + Send + Sync + 'static {}

/// A message between entities. Derive it.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an event",
    label = "not an event",
    note = "add `#[derive(Event)]` to it"
)]
pub trait Event: Data + Send + Sync + 'static {
    /// Whether it goes to everyone, whoever it is sent to. `#[event(everyone)]` sets it.
    const IS_FOR_EVERYONE: bool = false;
}

/// An event about another entity, such as a contact or a ray's hit. Its handlers may take `&Other`, to read
/// components of that entity.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an encounter, so it has no other entity",
    label = "a handler of this cannot take `&Other`",
    note = "implement `Encounter` for `{Self}`, or remove the handler's `&Other`"
)]
pub trait Encounter: Event {
    /// The other entity, if there is one. It may be dead by the time that the event arrives.
    fn other(&self) -> Option<Entity>;
}

/// Tells a spawner the real id of what it spawned. Ask with [`Context::notify_spawned`](crate::Context::notify_spawned).
#[derive(leveret_codegen::Event, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spawned(pub Entity);

/// A type's identity, with its name for messages.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NamedType {
    pub(crate) id: TypeId,
    pub(crate) full_name: &'static str,
}

impl std::fmt::Debug for NamedType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.full_name)
    }
}

impl NamedType {
    pub(crate) fn of<T: ?Sized + 'static>() -> Self {
        Self { id: TypeId::of::<T>(), full_name: type_name::<T>() }
    }

    /// A name without module paths: `Vec<Team>`.
    pub(crate) fn shorten(full_name: &str) -> String {
        let in_path = |c: char| c.is_alphanumeric() || matches!(c, '_' | ':' | '{' | '}');
        full_name.split_inclusive(|c| !in_path(c)).map(|path| path.rsplit("::").next().unwrap_or(path)).collect()
    }
}

impl std::fmt::Display for NamedType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&Self::shorten(self.full_name))
    }
}
