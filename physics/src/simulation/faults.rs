//! Tells the world what was refused, once for as long as it stays so.

use std::collections::BTreeSet;
use std::sync::Mutex;

use leveret_core::prelude::*;
use rustc_hash::FxHashMap;

use crate::native::{lock, take_messages};
use crate::refusal::Cause;

/// Bad probes come in thousands, and a few say enough.
const MOST_PROBE_FAULTS: usize = 4;

/// The name of a component or an event and its entity, or the name of a resource.
type Subject = (Option<Entity>, &'static str);

#[derive(Default)]
pub(super) struct Faults {
    /// What was last said about each subject that is refused.
    standing: FxHashMap<Subject, String>,
    /// The events that were refused in this step, and in the one before.
    events: [FxHashMap<Subject, String>; 2],
    probes: Mutex<BTreeSet<String>>,
    unreported: Vec<(Subject, String)>,
    /// PhysX's own messages in this step, and in the one before.
    complaints: [BTreeSet<String>; 2],
    unreported_complaints: Vec<String>,
    /// Between steps the game may not have finished what it is changing, so only a step refuses.
    pub(super) is_muted: bool,
}

impl Faults {
    /// Notes how the latest attempt to simulate a component or a resource ended.
    pub(super) fn conclude<T>(
        &mut self,
        entity: Option<Entity>,
        name: &'static str,
        outcome: Result<T, Cause>,
    ) -> Option<T> {
        match &outcome {
            Ok(_) if self.standing.is_empty() => {}
            Ok(_) => drop(self.standing.remove(&(entity, name))),
            Err(Cause::Waiting) => {}
            Err(_) if self.is_muted => {}
            Err(cause) => {
                let reason = cause.to_string();
                if self.standing.insert((entity, name), reason.clone()).as_ref() != Some(&reason) {
                    self.unreported.push(((entity, name), reason));
                }
            }
        }
        outcome.ok()
    }

    pub(super) fn forget(&mut self, entity: Entity, name: &'static str) {
        self.conclude(Some(entity), name, Ok(()));
    }

    /// Refuses something that happened once. Its like in each following step is not reported again.
    pub(super) fn refuse(&mut self, entity: Option<Entity>, name: &'static str, reason: String) {
        let is_news = self.events.iter().all(|said| said.get(&(entity, name)) != Some(&reason));
        self.events[0].insert((entity, name), reason.clone());
        self.unreported.extend(is_news.then_some(((entity, name), reason)));
    }

    pub(super) fn refuse_probe(&self, cause: &Cause) {
        let mut reasons = lock(&self.probes);
        reasons.insert(cause.to_string());
        if reasons.len() > MOST_PROBE_FAULTS {
            reasons.pop_last();
        }
    }

    /// Passes on one of PhysX's own messages, unless it is still saying the same.
    pub(super) fn relay(&mut self, message: String) {
        if self.complaints[0].insert(message.clone()) && !self.complaints[1].contains(&message) {
            self.unreported_complaints.push(message);
        }
    }

    pub(super) fn end_step(&mut self) {
        let reasons = Vec::from_iter(std::mem::take(&mut *lock(&self.probes)));
        if !reasons.is_empty() {
            self.refuse(None, "Probe", reasons.join("; another: "));
        }
        self.events.swap(0, 1);
        self.events[0].clear();
        self.complaints.swap(0, 1);
        self.complaints[0].clear();
    }

    pub(super) fn report(&mut self, world: &mut World) {
        for ((entity, name), reason) in self.unreported.drain(..) {
            let owner = entity.map_or_else(String::new, |entity| format!(" of `{}`", world.path(entity)));
            world.report(format_args!("physics refused the {name}{owner}: {reason}"));
        }
        take_messages().into_iter().for_each(|message| self.relay(message));
        for message in self.unreported_complaints.drain(..) {
            world.report(format_args!("PhysX: {message}"));
        }
    }
}
