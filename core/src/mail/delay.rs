//! Events that wait for a moment of game time.

use std::any::{Any, TypeId};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Duration;

use rustc_hash::FxHashMap;

use super::{Address, Letter, Outbox, Postmark, Scope};
use crate::Event;
use crate::reflect::StateType;
use crate::storage::Location;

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
    fn letter(&self, position: usize, due: Duration) -> Letter<'_>;
}

impl<E: Event> AnyShelf for Shelf<E> {
    fn release(&mut self, position: usize, outbox: &mut Outbox) {
        let (address, scope, event) = self.held[position].take().expect("a ticket names a held event");
        self.free.push(position);
        outbox.send(Location::default(), address, scope, event);
    }

    fn letter(&self, position: usize, due: Duration) -> Letter<'_> {
        let &(address, scope, ref event) = self.held[position].as_ref().expect("a ticket names a held event");
        let postmark = Postmark { address, scope, due: Some(due) };
        Letter { postmark, event: Some(StateType::of_event::<E>()), payload: event }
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

    /// Visits them in the order they will be sent.
    pub fn each_waiting(&self, visit: &mut dyn FnMut(Letter<'_>)) {
        for Reverse(ticket) in self.tickets.clone().into_sorted_vec().into_iter().rev() {
            visit(self.shelves[ticket.shelf].letter(ticket.position, ticket.due));
        }
    }
}
