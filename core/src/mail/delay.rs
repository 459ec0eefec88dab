//! Events that wait for a moment of game time, or for their entity to be enabled.

use std::any::{Any, TypeId};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Address, Due, Letter, Outbox, Postmark, Scope};
use crate::reflect::StateType;
use crate::storage::Location;
use crate::{Entity, Event};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Ticket {
    due: Duration,
    /// Keeps events that are due together in the order they were sent.
    serial: u64,
    shelf: usize,
    position: usize,
}

/// Events of one type, unboxed so that a steady stream of them allocates nothing.
struct Shelf<E> {
    held: Vec<Option<(Address, Scope, E)>>,
    free: Vec<usize>,
}

trait AnyShelf: Any {
    /// Sends it, or drops it.
    fn release(&mut self, position: usize, outbox: Option<&mut Outbox>);
    fn letter(&self, position: usize, due: Due) -> Letter<'_>;
}

impl<E: Event> AnyShelf for Shelf<E> {
    fn release(&mut self, position: usize, outbox: Option<&mut Outbox>) {
        let (address, scope, event) = self.held[position].take().expect("a ticket names a held event");
        self.free.push(position);
        if let Some(outbox) = outbox {
            outbox.send(Location::default(), address, scope, event);
        }
    }

    fn letter(&self, position: usize, due: Due) -> Letter<'_> {
        let &(address, scope, ref event) = self.held[position].as_ref().expect("a ticket names a held event");
        let postmark = Postmark { address, scope, due };
        Letter { postmark, event: Some(StateType::of_event::<E>()), payload: event }
    }
}

#[derive(Default)]
pub(crate) struct Delayed {
    tickets: BinaryHeap<Reverse<Ticket>>,
    /// By target and serial: a shelf and a position.
    parked: BTreeMap<(Entity, u64), (usize, usize)>,
    shelves: Vec<Box<dyn AnyShelf>>,
    shelf_of: FxHashMap<TypeId, usize>,
    issued: u64,
}

impl Delayed {
    pub fn hold<E: Event>(&mut self, due: Duration, address: Address, scope: Scope, event: E) {
        let (shelf, position) = self.shelve(address, scope, event);
        self.tickets.push(Reverse(Ticket { due, serial: self.issued, shelf, position }));
    }

    pub fn park<E: Event>(&mut self, address: Address, scope: Scope, event: E) {
        let place = self.shelve(address, scope, event);
        self.parked.insert((address.target, self.issued), place);
    }

    #[inline]
    pub fn any_parked(&self) -> bool {
        !self.parked.is_empty()
    }

    /// Sends what waits for an entity, in order, or drops it. Says whether there was any.
    pub fn unpark(&mut self, entity: Entity, mut outbox: Option<&mut Outbox>) -> bool {
        let own = self.parked.extract_if((entity, 0)..=(entity, u64::MAX), |_, _| true);
        own.map(|(_, (shelf, position))| self.shelves[shelf].release(position, outbox.as_deref_mut())).count() > 0
    }

    fn shelve<E: Event>(&mut self, address: Address, scope: Scope, event: E) -> (usize, usize) {
        let shelf = *self.shelf_of.entry(TypeId::of::<E>()).or_insert_with(|| {
            self.shelves.push(Box::new(Shelf::<E> { held: Vec::new(), free: Vec::new() }));
            self.shelves.len() - 1
        });
        let any: &mut dyn Any = &mut *self.shelves[shelf];
        let Shelf { held, free } = any.downcast_mut::<Shelf<E>>().expect("shelves are found by type");
        let position = free.pop().unwrap_or_else(|| {
            held.push(None);
            held.len() - 1
        });
        held[position] = Some((address, scope, event));
        self.issued += 1;
        (shelf, position)
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tickets.is_empty()
    }

    /// Sends all that is due, earliest first.
    pub fn release(&mut self, now: Duration, outbox: &mut Outbox) {
        while let Some(&Reverse(ticket)) = self.tickets.peek().filter(|next| next.0.due <= now) {
            self.tickets.pop();
            self.shelves[ticket.shelf].release(ticket.position, Some(outbox));
        }
    }

    /// Visits them in the order they will be sent.
    pub fn each_waiting(&self, visit: &mut dyn FnMut(Letter<'_>)) {
        for Reverse(ticket) in self.tickets.clone().into_sorted_vec().into_iter().rev() {
            visit(self.shelves[ticket.shelf].letter(ticket.position, Due::At(ticket.due)));
        }
        self.parked
            .values()
            .for_each(|&(shelf, position)| visit(self.shelves[shelf].letter(position, Due::WhenEnabled)));
    }
}
