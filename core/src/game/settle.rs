//! Settling: commands, native objects, match hooks and events, in rounds until none are left.

use std::collections::BTreeSet;

use super::deliver::{self, Delivery};
use super::frame::{Frame, check_world};
use crate::component::NamedType;
use crate::mail::{OUTSIDE, Round};
use crate::panic::catch;
use crate::schedule::{Part, Tracer};
use crate::{Entity, Error, To, World, WorldError};

const MOST_ROUNDS: usize = 64;

/// Buffers that are kept from one settling to the next.
pub(crate) struct Settling {
    round: Round,
    targets: Vec<Entity>,
    tables: Vec<u32>,

    /// Counts the events and hooks of this frame, to key their random streams.
    pub serial: u64,
}

impl Settling {
    pub fn new(workers: usize) -> Self {
        Self { round: Round::new(workers), targets: Vec::new(), tables: Vec::new(), serial: 0 }
    }

    pub fn abandon(&mut self, world: &mut World) {
        self.round.release_unused_ids(&mut world.storage.slots);
        drop(self.round.finish());
    }
}

// Names for the trace.
struct Commands;
struct NativeObjects;
struct MatchHooks;
struct Events;

impl Frame<'_> {
    #[inline(always)]
    pub fn settle(&mut self) -> Result<(), Error> {
        if self.is_unsettled() {
            self.rounds()?;
        }
        self.after_settle()
    }

    #[inline(always)]
    fn is_unsettled(&mut self) -> bool {
        self.world.bindings.any_unsettled || !self.world.mail.is_empty() || self.world.natives.need_attention()
    }

    #[inline(never)]
    fn rounds(&mut self) -> Result<(), Error> {
        for _ in 0..MOST_ROUNDS {
            self.world.must_settle = false;
            self.traced::<Commands>(|frame| frame.apply_commands(false))?;
            if self.world.natives.need_attention() && self.world.gather_pending_natives() {
                self.after_settle()?;
                self.traced::<NativeObjects>(Self::initialise_natives)?;
            }
            if self.world.bindings.any_unsettled {
                // `on_match` is where things are set up, so it should see where they are.
                if self.any_new_match() {
                    self.after_settle()?;
                }
                self.traced::<MatchHooks>(Self::call_match_hooks)?;
            }
            self.traced::<Events>(Self::deliver_events)?;
            if !self.is_unsettled() {
                return Ok(());
            }
        }
        let types: BTreeSet<_> = self.world.mail.waiting_types().map(|name| format!("`{name}`")).collect();
        self.world.report(format_args!(
            "events and commands were still being sent after {MOST_ROUNDS} rounds, so these wait for the next delivery: {}. \
             Look for handlers that answer one another without end",
            Vec::from_iter(types).join(", ")
        ));
        Ok(())
    }

    fn traced<Label: 'static>(&mut self, work: impl FnOnce(&mut Self) -> Result<(), Error>) -> Result<(), Error> {
        let started = self.tracer.map(Tracer::start);
        let outcome = work(self);
        if let Some(started) = started {
            started.finish(Part::Alone, NamedType::of::<Label>(), "settle", 0);
        }
        outcome
    }

    /// A save cannot hold commands, which may be closures.
    pub fn apply_waiting_commands(&mut self) -> Result<(), Error> {
        for _ in 0..MOST_ROUNDS {
            if !self.world.mail.has_commands() {
                break;
            }
            self.apply_commands(true)?;
            if let Some(panic) = self.settling.round.finish() {
                panic.resume();
            }
        }
        Ok(())
    }

    #[inline]
    fn apply_commands(&mut self, return_events: bool) -> Result<(), Error> {
        let (round, schedule, mut failure) = (&mut self.settling.round, &*self.schedule, None);
        round.collect(&mut self.world.mail);
        round.assign_ids(&mut self.world.storage.slots);
        if return_events {
            round.return_events(self.world);
        }
        let describe = |author| match author {
            OUTSIDE => "a command from a component hook".to_owned(),
            _ => format!("a command from system {}", schedule.entries[schedule.order[author as usize - 1]].system),
        };
        self.world.heirs.start(!return_events && round.events().any(|events| events.scope.includes(To::Ancestors)));
        round.apply_commands(self.world, |world, author, address, outcome| match outcome {
            Ok(Ok(())) => {}
            Ok(Err(WorldError::Dead(_))) => world.dropped += 1,
            Ok(Err(refusal)) => world.report(format_args!("{} was refused: {refusal}", describe(author))),
            Err(panic) => {
                let entity = (address.target != Entity::NONE).then(|| world.path(address.target));
                failure.get_or_insert(Error::Panic { culprit: describe(author), entity, message: panic.message() });
            }
        });
        self.world.heirs.finish();
        round.release_unused_ids(&mut self.world.storage.slots);
        failure.map_or(Ok(()), Err)?;
        check_world(self.world, self.world_id, &self.schedule.entries)
    }

    pub(super) fn initialise_natives(&mut self) -> Result<(), Error> {
        catch(|| self.world.initialise_pending_natives()).map_err(|panic| Error::Panic {
            culprit: "creating a native object".into(),
            entity: None,
            message: panic.message(),
        })?;
        check_world(self.world, self.world_id, &self.schedule.entries)
    }

    fn deliver_events(&mut self) -> Result<(), Error> {
        let Settling { round, targets, tables, serial, .. } = self.settling;
        let mut delivery = Delivery { world: self.world, entries: &self.schedule.entries, serial };
        for events in round.events() {
            let listeners = self.schedule.listeners.get(&events.kind.id).map_or(&[][..], Vec::as_slice);
            if let Some(tracer) = self.tracer {
                deliver::trace(tracer, events);
            }
            delivery.send_out(events, listeners, targets, tables)?;
        }
        self.world.mail.next_epoch();
        round.finish().map_or(Ok(()), |panic| panic.resume())
    }
}
