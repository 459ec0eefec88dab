//! Events that wait for a moment of game time.

use std::any::{Any, TypeId, type_name};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Address, Outbox, Scope};
use crate::storage::Location;
use crate::{Data, Event, StateHasher};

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
    fn release(&mut self, position: usize, outbox: &mut Outbox);
    fn hash_state(&self, position: usize, hasher: &mut StateHasher);
}

impl<E: Event> AnyShelf for Shelf<E> {
    fn release(&mut self, position: usize, outbox: &mut Outbox) {
        let (address, scope, event) = self.held[position].take().expect("a ticket names a held event");
        self.free.push(position);
        outbox.send(Location::default(), address, scope, event);
    }

    fn hash_state(&self, position: usize, hasher: &mut StateHasher) {
        let (address, scope, event) = self.held[position].as_ref().expect("a ticket names a held event");
        (type_name::<E>(), address.target, address.sender, *scope).hash_state(hasher);
        event.hash_state(hasher);
    }
}

#[derive(Default)]
pub(crate) struct Delayed {
    tickets: BinaryHeap<Reverse<Ticket>>,
    shelves: Vec<Box<dyn AnyShelf>>,
    shelf_of: FxHashMap<TypeId, usize>,
    issued: u64,
}

impl Delayed {
    pub fn hold<E: Event>(&mut self, due: Duration, address: Address, scope: Scope, event: E) {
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
        self.tickets.push(Reverse(Ticket { due, serial: self.issued, shelf, position }));
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.tickets.is_empty()
    }

    /// Sends all that is due, earliest first.
    pub fn release(&mut self, now: Duration, outbox: &mut Outbox) {
        while let Some(&Reverse(ticket)) = self.tickets.peek().filter(|next| next.0.due <= now) {
            self.tickets.pop();
            self.shelves[ticket.shelf].release(ticket.position, outbox);
        }
    }

    pub fn hash_state(&self, hasher: &mut StateHasher) {
        for Reverse(ticket) in self.tickets.clone().into_sorted_vec() {
            ticket.due.hash_state(hasher);
            self.shelves[ticket.shelf].hash_state(ticket.position, hasher);
        }
    }
}
