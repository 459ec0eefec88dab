//! What presents arrows.

use std::any::Any;
use std::sync::Arc;

use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, StateType, Value};

use super::library::{self, ArrowLibrary};
use super::{Arrow, Narrative, Shot, fletcher};

/// A component that presents the arrows of the [`Fletcher`](super::Fletcher) on its entity, one at a time.
///
/// What takes longer than [`Bow::send`] is done by systems on the component. Add it with [`GameNarrative::add_bow`].
pub trait Bow: Component {
    /// What it makes of an arrow.
    type Payload: Send + Sync + 'static;

    /// How many cells [`Bow::parse`] is given. Absent ones are empty, and any more are ignored.
    const CELLS: usize = 0;

    /// Reads an arrow as it is imported. An error leaves the arrow out, and is reported with its row.
    fn parse(arrow: &Arrow, cells: &[&str]) -> Result<Self::Payload, DataError>;

    /// Called after the fletcher's arrows are imported. That may happen again when a save is loaded.
    fn imported(_world: &mut World, _fletcher: Entity) {}

    /// Starts to present an arrow. The bow is busy until [`end_arrow`](super::WorldNarrative::end_arrow) is called,
    /// here or later, or it is sent an [`EndArrow`](super::EndArrow).
    fn send(world: &mut World, shot: &Shot, payload: &Self::Payload);

    /// Stops what it is doing, to make way for another arrow or a save. No end need be reported.
    fn abort(_world: &mut World, _fletcher: Entity) {}

    /// Whether it is busy for a reason of its own. It reports an end when that is over, so that the queue moves on.
    fn is_busy(&self) -> bool {
        false
    }

    /// What a [narrative-only save](super::Constellation) keeps of it. It can hold no entity or handle.
    fn remember(&self) -> Option<Value> {
        None
    }

    /// Takes back what [`Bow::remember`] gave. It is idle by then.
    fn recall(&mut self, _memory: &Value) -> Result<(), DataError> {
        Ok(())
    }
}

pub(super) type Payload = Arc<dyn Any + Send + Sync>;

/// A [`Bow`] whose type is not known.
pub(super) struct BowKind {
    pub component: StateType,
    pub is_on: fn(&World, Entity) -> bool,
    pub parse: fn(&Arrow) -> Result<Payload, DataError>,
    pub imported: fn(&mut World, Entity),
    pub send: fn(&mut World, &Shot, &Payload),
    pub abort: fn(&mut World, Entity),
    pub is_busy: fn(&World, Entity) -> bool,
    pub remember: fn(&World, Entity) -> Option<Value>,
    pub recall: fn(&mut World, Entity, &Value) -> Result<(), DataError>,
}

impl BowKind {
    fn of<B: Bow>() -> &'static Self {
        const {
            &Self {
                component: StateType::of_component::<B>(),
                is_on: |world, fletcher| world.has::<B>(fletcher),
                parse: |arrow| {
                    let cells = arrow.cells().iter().map(String::as_str).chain(std::iter::repeat(""));
                    Ok(Arc::new(B::parse(arrow, &Vec::from_iter(cells.take(B::CELLS)))?))
                },
                imported: B::imported,
                send: |world, shot, payload| {
                    B::send(world, shot, payload.downcast_ref().expect("a payload stays with the bow that parsed it"));
                },
                abort: B::abort,
                is_busy: |world, fletcher| world.get::<B>(fletcher).is_some_and(B::is_busy),
                remember: |world, fletcher| world.get::<B>(fletcher)?.remember(),
                recall: |world, fletcher, memory| world.get_mut::<B>(fletcher).map_or(Ok(()), |it| it.recall(memory)),
            }
        }
    }

    pub fn on(world: &World, fletcher: Entity) -> Option<&'static Self> {
        world.resource::<ArrowLibrary>()?.bows.iter().copied().find(|bow| (bow.is_on)(world, fletcher))
    }
}

/// Adds kinds of bow to a game.
pub trait GameNarrative: leveret_core::__macros::Sealed {
    /// Lets fletchers use a `B`, and adds the [`Narrative`] module. Adding it again does nothing.
    fn add_bow<B: Bow>(&mut self) -> &mut Self;
}

impl GameNarrative for Game {
    fn add_bow<B: Bow>(&mut self) -> &mut Self {
        add::<B>(self.add_module(Narrative).world_mut());
        self
    }
}

pub(super) fn add<B: Bow>(world: &mut World) {
    let (library, kind) = (library::of(world), BowKind::of::<B>());
    if library.bows.iter().any(|bow| bow.component == kind.component) {
        return;
    }
    library.bows.push(kind);
    library.is_stale = true;
    world.set_up::<B>().on_add(|_, hook| library::mark_stale(hook)).on_remove(|_, hook| {
        library::mark_stale(hook);
        if hook.cause() == HookCause::Removed {
            let entity = hook.entity();
            hook.apply(entity, fletcher::lose_bow);
        }
    });
}
