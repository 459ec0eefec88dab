//! Copies of other entities' events, for those that asked.

use std::any::TypeId;
use std::collections::BTreeMap;

use super::{Address, AnyEvent, EventType, OUTSIDE, Scope};
use crate::reflect::generated::Reflect;
use crate::storage::Location;
use crate::{Entity, To, World};

/// An event reached an entity that this one [listens to](World::listen).
#[derive(leveret_codegen::Event, Debug)]
#[data(internal)]
#[non_exhaustive]
pub struct Overheard {
    /// The entity that it reached.
    pub at: Entity,
    /// A copy of it.
    pub event: AnyEvent,
}

/// For each type: how often each listener has asked, by the entity that it listens to.
#[derive(Default)]
pub(crate) struct Taps(Vec<(TypeId, EventType, Requests)>);

type Requests = BTreeMap<(Entity, Entity), u32>;

impl Taps {
    #[inline]
    pub fn position(&self, id: TypeId) -> Option<usize> {
        self.0.iter().position(|(other, ..)| *other == id)
    }
}

impl World {
    /// Has `listener` sent an [`Overheard`] for each event of a type that reaches `at`, in the round after it.
    ///
    /// It lasts until [`Self::stop_listening`] has been called as often. Loading a save ends it, so ask again in
    /// `after_load`.
    pub fn listen(&mut self, listener: Entity, of: EventType, at: Entity) {
        let (taps, id) = (&mut self.taps, of.shape().id);
        let position = taps.position(id).unwrap_or_else(|| {
            taps.0.push((id, of, Requests::new()));
            taps.0.len() - 1
        });
        *taps.0[position].2.entry((at, listener)).or_default() += 1;
    }

    /// Takes back one call of [`Self::listen`].
    pub fn stop_listening(&mut self, listener: Entity, of: EventType, at: Entity) {
        let Some(position) = self.taps.position(of.shape().id) else { return };
        let requests = &mut self.taps.0[position].2;
        match requests.get_mut(&(at, listener)) {
            Some(count @ 2..) => *count -= 1,
            _ => _ = requests.remove(&(at, listener)),
        }
        if requests.is_empty() {
            self.taps.0.swap_remove(position);
        }
    }

    /// `position` is that of the event's type. `pairs` is scratch space.
    pub(crate) fn pass_to_listeners(
        &mut self,
        position: usize,
        (Address { target, sender }, scope, event): (Address, Scope, &dyn Reflect),
        pairs: &mut Vec<(Entity, Entity)>,
    ) {
        let (target, scope) = match scope.includes(To::Everyone) {
            true => (target, scope),
            false => self.living_route(target, scope).unwrap_or((target, scope)),
        };
        let &(_, of, ref requests) = &self.taps.0[position];
        let mut reach = |at: Entity| {
            let from_here = requests.range((at, Entity::from_bits(0))..).map(|(&pair, _)| pair);
            pairs.extend(from_here.take_while(|pair| pair.0 == at));
        };
        if scope.includes(To::Everyone) {
            pairs.extend(requests.keys());
        } else {
            scope.includes(To::Ancestors).then(|| self.ancestors(target).for_each(&mut reach));
            scope.includes(To::Itself).then(|| reach(target));
            scope.includes(To::Descendants).then(|| self.descendants(target).for_each(&mut reach));
        }
        self.mail.speak_as(OUTSIDE);
        for (at, listener) in pairs.drain(..) {
            match self.is_enabled(at).then(|| AnyEvent::copy_of(of, event)) {
                Some(Ok(event)) => {
                    let address = Address { target: listener, sender };
                    self.mail.main().send(Location::default(), address, Scope::ITSELF, Overheard { at, event });
                }
                Some(Err(error)) => self.report(format_args!("a `{of}` cannot be copied for its listener: {error}")),
                None => {}
            }
        }
    }
}
