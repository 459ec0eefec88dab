//! What each worker sent, and merging it into one order.
#![allow(unsafe_code, reason = "lends each worker its own outbox through a shared reference")]

use std::cell::UnsafeCell;
use std::ops::Range;

use super::tape::{Tape, Typed};
use super::{Address, Command, Letter, Records, Scope};
use crate::component::NamedType;
use crate::panic::Panic;
use crate::storage::{Location, Slots};
use crate::{Entity, Event, World, WorldError};

/// A sending system's place in the schedule, from 1.
pub(crate) type Author = u32;

/// Component hooks, and code that holds the world between frames.
pub(crate) const OUTSIDE: Author = 0;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Puts what was left over from an earlier delivery first.
    epoch: u64,
    author: Author,
    sender: Location,
}

/// Records that are already in order. A handler call that spawns starts a new one. How far that runs on
/// depends on the job, so its provisional handles are replaced only in the spawner's own records.
struct Segment {
    key: Key,
    first_event_run: usize,
    first_command_run: usize,
    spawner: Entity,
    first_spawn: Entity,
    spawns: u32,
}

/// On cache lines of its own, since each is written by another core.
#[repr(align(128))]
pub struct Outbox {
    events: Tape,
    commands: Tape,
    segments: Vec<Segment>,
    /// Whether records may go in the last segment.
    open: bool,
    epoch: u64,
    author: Author,
}

impl Outbox {
    pub(crate) fn new() -> Self {
        let (events, commands) = (Tape::new(), Tape::new());
        Self { events, commands, segments: Vec::new(), open: false, epoch: 0, author: OUTSIDE }
    }

    /// Says who sends from now on.
    #[inline(always)]
    pub(crate) fn begin(&mut self, epoch: u64, author: Author) {
        self.end_segment();
        (self.epoch, self.author) = (epoch, author);
    }

    #[inline(always)]
    pub(crate) fn end_segment(&mut self) {
        if self.open {
            self.open = false;
            self.events.close();
            self.commands.close();
        }
    }

    #[inline(never)]
    fn open_segment(&mut self, sender: Location) -> &mut Segment {
        if !std::mem::replace(&mut self.open, true) {
            self.segments.push(Segment {
                key: Key { epoch: self.epoch, author: self.author, sender },
                first_event_run: self.events.run_count(),
                first_command_run: self.commands.run_count(),
                spawner: Entity::NONE,
                first_spawn: Entity::NONE,
                spawns: 0,
            });
        }
        self.segments.last_mut().expect("an open outbox has a segment")
    }

    #[inline(always)]
    pub(crate) fn send<E: Event>(&mut self, sender: Location, address: Address, scope: Scope, event: E) {
        let event = Typed::event(address, if E::IS_FOR_EVERYONE { Scope::EVERYONE } else { scope }, event);
        if !self.events.continues_run(&event) {
            self.open_segment(sender);
        }
        self.events.push(event);
    }

    #[inline]
    pub(crate) fn command<C: Command>(&mut self, sender: Location, address: Address, command: C) {
        let command = Typed::command(address, command);
        if !self.commands.continues_run(&command) {
            self.open_segment(sender);
        }
        self.commands.push(command);
    }

    /// Notes a call's spawn with this ordinal, which needs a real id.
    pub(crate) fn expect_spawn(&mut self, sender: Location, spawner: Entity, handle: Entity, ordinal: u32) {
        if ordinal == 0 {
            self.end_segment();
            let segment = self.open_segment(sender);
            (segment.spawner, segment.first_spawn) = (spawner, handle);
        }
        self.open_segment(sender).spawns += 1;
    }

    /// The runs of events, and of commands, in a segment.
    fn runs(&self, segment: usize) -> (Range<usize>, Range<usize>) {
        let (this, next) = (&self.segments[segment], self.segments.get(segment + 1));
        (
            this.first_event_run..next.map_or(self.events.run_count(), |next| next.first_event_run),
            this.first_command_run..next.map_or(self.commands.run_count(), |next| next.first_command_run),
        )
    }

    fn clear(&mut self) -> Option<Panic> {
        self.open = false;
        self.segments.clear();
        self.events.clear().or(self.commands.clear())
    }
}

/// A segment's key, its position in its outbox, and the outbox. Equal keys only occur within one outbox.
type Entry = (Key, usize, usize);

fn sort_segments<'a>(outboxes: impl Iterator<Item = &'a Outbox>, order: &mut Vec<Entry>) {
    order.clear();
    for (worker, outbox) in outboxes.enumerate() {
        order.extend(outbox.segments.iter().enumerate().map(|(position, segment)| (segment.key, position, worker)));
    }
    order.sort_unstable();
}

/// The outboxes that are being written. The first is the main thread's.
pub(crate) struct Mail {
    outboxes: Box<[UnsafeCell<Outbox>]>,
    pub epoch: u64,
}

impl Mail {
    pub fn new(workers: usize) -> Self {
        Self { outboxes: (0..workers).map(|_| UnsafeCell::new(Outbox::new())).collect(), epoch: 0 }
    }

    #[inline]
    pub fn main(&mut self) -> &mut Outbox {
        self.outboxes[0].get_mut()
    }

    /// For that worker alone to write, while the world is lent to the scheduler.
    #[inline]
    pub fn outbox(&self, worker: usize) -> *mut Outbox {
        self.outboxes[worker].get()
    }

    #[inline]
    pub fn is_empty(&mut self) -> bool {
        self.outboxes.iter_mut().all(|outbox| outbox.get_mut().segments.is_empty())
    }

    /// Puts all that is sent from now on after all that was sent so far.
    #[inline]
    pub fn next_epoch(&mut self) {
        self.epoch += 1;
        self.speak_as(OUTSIDE);
    }

    #[inline]
    pub fn speak_as(&mut self, author: Author) {
        let epoch = self.epoch;
        self.main().begin(epoch, author);
    }

    pub fn discard(&mut self) {
        self.outboxes.iter_mut().for_each(|outbox| drop(outbox.get_mut().clear()));
    }

    /// The tape and position of every run that waits, in order.
    fn waiting(&self) -> Vec<(&Tape, usize)> {
        // SAFETY: outboxes are written through `&self` only while the scheduler has the world, and then
        // no handler can reach this.
        let outboxes: Vec<&Outbox> = self.outboxes.iter().map(|outbox| unsafe { &*outbox.get() }).collect();
        let mut order = Vec::new();
        sort_segments(outboxes.iter().copied(), &mut order);
        let (mut commands, mut events) = (Vec::new(), Vec::new());
        for (_, segment, worker) in order {
            let (outbox, (event_runs, command_runs)) = (outboxes[worker], outboxes[worker].runs(segment));
            commands.extend(command_runs.map(|run| (&outbox.commands, run)));
            events.extend(event_runs.map(|run| (&outbox.events, run)));
        }
        [commands, events].concat()
    }

    pub fn has_commands(&mut self) -> bool {
        self.outboxes.iter_mut().any(|outbox| outbox.get_mut().commands.run_count() > 0)
    }

    pub fn waiting_types(&self) -> impl Iterator<Item = NamedType> {
        self.waiting().into_iter().map(|(tape, run)| tape.run(run).kind.name())
    }

    /// Visits commands and then events, in the order they will take effect.
    pub fn each_waiting(&self, visit: &mut dyn FnMut(Letter<'_>)) {
        self.waiting().into_iter().for_each(|(tape, run)| tape.visit_run(run, visit));
    }
}

/// The mail that is being delivered.
pub(crate) struct Round {
    outboxes: Box<[Outbox]>,
    order: Vec<Entry>,
    /// The ids given to this round's spawns.
    reserved: Vec<Entity>,
    /// What every outbox has room for: event tape, command tape, segments.
    room: [usize; 7],
}

impl Round {
    /// Beyond this many bytes or runs, outboxes are left to grow by themselves.
    const MOST_RESERVED: usize = 1 << 22;

    pub fn new(workers: usize) -> Self {
        let outboxes = (0..workers).map(|_| Outbox::new()).collect();
        Self { outboxes, order: Vec::new(), reserved: Vec::new(), room: [0; 7] }
    }

    /// Takes all waiting mail, leaving empty outboxes.
    pub fn collect(&mut self, mail: &mut Mail) {
        for (mine, theirs) in self.outboxes.iter_mut().zip(&mut mail.outboxes) {
            std::mem::swap(mine, theirs.get_mut());
        }
        mail.next_epoch();
        sort_segments(self.outboxes.iter(), &mut self.order);
        self.share_room(mail);
    }

    /// Which worker gets which job changes from frame to frame, and so does the number of jobs. Giving every
    /// outbox room for twice what all of them held keeps a steady game from allocating.
    fn share_room(&mut self, mail: &mut Mail) {
        let mut used = [0; 7];
        for outbox in &self.outboxes {
            let ([a, b, c], [d, e, f]) = (outbox.events.usage(), outbox.commands.usage());
            let [bytes, align, runs, command_bytes, command_align, command_runs, segments] = used;
            let segments = segments + outbox.segments.len();
            used = [
                bytes + a,
                align.max(b),
                runs + c,
                command_bytes + d,
                command_align.max(e),
                command_runs + f,
                segments,
            ];
        }
        if used.iter().zip(self.room).all(|(&used, room)| used.min(Self::MOST_RESERVED) <= room) {
            return;
        }
        for (position, (room, used)) in self.room.iter_mut().zip(used).enumerate() {
            let is_alignment = position % 3 == 1;
            *room = if is_alignment { used } else { (used * 2 + 512).min(Self::MOST_RESERVED) }.max(*room);
        }
        let [a, b, c, d, e, f, segments] = self.room;
        for outbox in self.outboxes.iter_mut().chain(mail.outboxes.iter_mut().map(UnsafeCell::get_mut)) {
            outbox.events.reserve_for([a, b, c]);
            outbox.commands.reserve_for([d, e, f]);
            outbox.segments.reserve(segments.saturating_sub(outbox.segments.len()));
        }
        self.order.reserve(segments.saturating_sub(self.order.len()));
    }

    /// Reserves an id for each spawn, in order, and puts it wherever its provisional handle was used.
    pub fn assign_ids(&mut self, slots: &mut Slots) {
        for &(_, segment, worker) in &self.order {
            let outbox = &mut self.outboxes[worker];
            let Segment { spawner, first_spawn, spawns, .. } = outbox.segments[segment];
            if spawns == 0 {
                continue;
            }
            let first = self.reserved.len();
            self.reserved.extend((0..spawns).map(|_| slots.reserve_ahead()));
            let ids = &self.reserved[first..];
            let mut replace = |entity: &mut Entity| {
                if let Some(&id) = entity.ordinal_after(first_spawn).and_then(|ordinal| ids.get(ordinal)) {
                    *entity = id;
                }
            };
            let (events, commands) = outbox.runs(segment);
            events.for_each(|run| outbox.events.map_run(run, spawner, &mut replace));
            commands.for_each(|run| outbox.commands.map_run(run, spawner, &mut replace));
        }
    }

    /// Gives back the ids of spawns that did not happen.
    pub fn release_unused_ids(&mut self, slots: &mut Slots) {
        for entity in self.reserved.drain(..) {
            if slots.is_reserved(entity) {
                slots.release(entity.index);
            }
        }
    }

    /// Applies every command in order. `done` hears of each outcome.
    pub fn apply_commands(
        &mut self,
        world: &mut World,
        mut done: impl FnMut(&mut World, Author, Address, Result<Result<(), WorldError>, Panic>),
    ) {
        for &(key, segment, worker) in &self.order {
            let outbox = &mut self.outboxes[worker];
            for run in outbox.runs(segment).1 {
                outbox
                    .commands
                    .apply_run(run, world, |world, address, outcome| done(world, key.author, address, outcome));
            }
        }
    }

    /// Puts the events back in the mail, undelivered and in order.
    #[cold]
    pub fn return_events(&mut self, world: &mut World) {
        for &(_, segment, worker) in &self.order {
            let outbox = &mut self.outboxes[worker];
            outbox.runs(segment).0.for_each(|run| outbox.events.apply_run(run, world, |_, _, _| {}));
        }
    }

    /// Every run of events, in order.
    pub fn events(&self) -> impl Iterator<Item = Records> {
        self.order.iter().flat_map(|&(_, segment, worker)| {
            let outbox = &self.outboxes[worker];
            outbox.runs(segment).0.map(|run| outbox.events.run(run))
        })
    }

    /// Drops what is left, and returns the first panic of a destructor.
    pub fn finish(&mut self) -> Option<Panic> {
        self.order.clear();
        self.reserved.clear();
        self.outboxes.iter_mut().fold(None, |first, outbox| first.or(outbox.clear()))
    }
}
