//! Taking events to their handlers, one at a time or, where the result is the same, many in one loop.
#![allow(unsafe_code, reason = "calls event kernels")]

use std::cell::Cell;

use crate::mail::{Address, Record, Records, Scope};
use crate::panic::catch;
use crate::reflect::Value;
use crate::schedule::{Entry, Listener, Tracer};
use crate::storage::TableId;
use crate::system::{Deliveries, Occasion, Run};
use crate::{Entity, Error, To, World};

/// Made only while the world is known to be the entries' own, with their resources.
pub(super) struct Delivery<'a> {
    pub world: &'a mut World,
    pub entries: &'a [Entry],
    pub serial: &'a mut u64,
}

impl Delivery<'_> {
    /// `listeners` are those of the events' type. `targets` and `tables` are scratch space.
    pub fn send_out(
        &mut self,
        events: Records,
        listeners: &[Listener],
        targets: &mut Vec<Entity>,
        tables: &mut Vec<TableId>,
    ) -> Result<(), Error> {
        if let Some(position) = self.world.taps.position(events.kind.id) {
            let mut pairs = Vec::new();
            for record in events.each() {
                // SAFETY: the round's own records, which nothing changes while they are delivered.
                self.world.pass_to_listeners(position, unsafe { events.open(record) }, &mut pairs);
            }
        }
        if let (Scope::ITSELF, Some(listener)) = (events.scope, self.sole(listeners)) {
            let stride = events.stride();
            let deliveries = Deliveries {
                targets: events.first.cast(),
                target_stride: stride,
                records: events.first,
                record_stride: stride,
                count: events.count,
            };
            // SAFETY: live records of the listener's type, each of which starts with its target.
            self.world.dropped += unsafe { self.call(listener, deliveries)? } as u64;
            *self.serial += events.count as u64;
            return Ok(());
        }
        for record in events.each() {
            // SAFETY: a live record starts with its address.
            let Address { target, .. } = unsafe { record.cast::<Address>().read() };
            if events.scope.includes(To::Everyone) {
                self.list_everyone(listeners, targets, tables);
            } else if let Some((target, scope)) = self.world.living_route(target, events.scope) {
                self.list_route(target, scope, listeners, targets);
            } else {
                self.world.dropped += 1;
                targets.clear();
            }
            // SAFETY: a live record of the listeners' type.
            unsafe { self.take_to(targets, record, listeners)? };
            *self.serial += 1;
        }
        Ok(())
    }

    /// The one listener, if no other handler or condition could come between two of its calls.
    fn sole(&self, listeners: &[Listener]) -> Option<Listener> {
        let &[listener @ (entry, _)] = listeners else { return None };
        let entry = &self.entries[entry];
        (entry.system.conditions.is_empty() && !entry.bound.global).then_some(listener)
    }

    fn list_route(&self, target: Entity, scope: Scope, listeners: &[Listener], targets: &mut Vec<Entity>) {
        targets.clear();
        if listeners.is_empty() {
            return;
        }
        if scope.includes(To::Ancestors) {
            targets.extend(self.world.ancestors(target));
            targets.reverse();
        }
        targets.extend(scope.includes(To::Itself).then_some(target));
        if scope.includes(To::Descendants) {
            targets.extend(self.world.descendants(target));
        }
    }

    /// Systems without components match table 0, whose placeholder row makes them hear it first, and once.
    fn list_everyone(&self, listeners: &[Listener], targets: &mut Vec<Entity>, tables: &mut Vec<TableId>) {
        tables.clear();
        for &(entry, _) in listeners {
            tables.extend(&self.world.bindings.interests[self.entries[entry].bound.interest as usize].tables);
        }
        tables.sort_unstable();
        tables.dedup();
        targets.clear();
        tables.iter().for_each(|&table| targets.extend(&self.world.storage.tables[table as usize].entities));
    }

    /// # Safety
    /// `record` is live, and of the listeners' type.
    unsafe fn take_to(&mut self, targets: &[Entity], record: *const u8, listeners: &[Listener]) -> Result<(), Error> {
        if let Some(listener) = self.sole(listeners) {
            // SAFETY: by the contract.
            return unsafe { self.call(listener, one_event(record, targets)) }.map(drop);
        }
        for target in targets {
            let table = self.world.storage.slots.location(target.index).table;
            for &listener in listeners {
                let entry = &self.entries[listener.0];
                if !self.world.bindings.interests[entry.bound.interest as usize].matches[table as usize] {
                    continue;
                }
                let may_run = catch(|| entry.may_run(self.world));
                if may_run.map_err(|panic| entry.blame(self.world, Default::default(), &panic))? {
                    // SAFETY: by the contract.
                    unsafe { self.call(listener, one_event(record, std::slice::from_ref(target)))? };
                }
            }
        }
        Ok(())
    }

    /// `listener` is an `on_match` handler.
    pub fn announce_match(&mut self, listener: Listener, entity: Entity) -> Result<(), Error> {
        let nothing = Record { address: Address { target: Entity::NONE, sender: Entity::NONE }, payload: () };
        // SAFETY: the argument of `on_match` is `()`.
        unsafe { self.call(listener, one_event(std::ptr::from_ref(&nothing).cast(), &[entity]))? };
        *self.serial += 1;
        Ok(())
    }

    /// Returns how many targets were dead.
    ///
    /// # Safety
    /// The deliveries point at live handles, and at live records of the listener's type.
    unsafe fn call(&mut self, (entry, kernel): Listener, deliveries: Deliveries) -> Result<usize, Error> {
        let (entry, culprit) = (&self.entries[entry], Cell::default());
        self.world.mail.speak_as(entry.author);
        let world = &*self.world;
        let occasion = Occasion { time: &world.time, dt: world.dt(), stream: !entry.stream, serial: *self.serial + 1 };
        let (outbox, tick) = (world.mail.outbox(0), world.storage.tick);
        let run = Run {
            world,
            system: &entry.bound,
            ids: &entry.bound.ids,
            outbox,
            occasion,
            tick,
            since: 0,
            culprit: &culprit,
        };
        // SAFETY: the kernel is this entry's, and has the world to itself, on the world's own thread.
        catch(|| unsafe { kernel(&run, deliveries) }).map_err(|panic| entry.blame(world, culprit.get(), &panic))
    }
}

#[cold]
pub(super) fn trace(tracer: &Tracer, events: Records) {
    let Some(of) = events.kind.event else { return };
    tracer.note_events(of, events.count, |position| {
        let record = events.each().nth(position).expect("the position is below the count");
        // SAFETY: the round's own records, which nothing changes while they are delivered.
        let (Address { target, sender }, _, event) = unsafe { events.open(record) };
        (sender, target, Value::reflect(event).unwrap_or_default())
    });
}

fn one_event(record: *const u8, targets: &[Entity]) -> Deliveries {
    Deliveries {
        targets: targets.as_ptr(),
        target_stride: size_of::<Entity>(),
        records: record,
        record_stride: 0,
        count: targets.len(),
    }
}
