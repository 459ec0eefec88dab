//! Turns PhysX's reports of contacts and triggers into events that pair up: one end for each beginning.

use std::collections::BTreeSet;

use leveret_core::prelude::*;

use super::Simulation;
use crate::native::{Meeting, Part, Touch};
use crate::state::{Pair, Pairs, PhysicsState};
use crate::{
    ContactBegan, ContactEnded, ContactStayed, Signal, StepListeners, TriggerBegan, TriggerEnded, TriggerStayed,
};

#[derive(Clone, Copy)]
enum Change {
    Began,
    Stayed,
    Ended,
}

/// Sends events, and keeps what the contact listeners are to be told if there are any.
struct Herald<'a> {
    world: &'a mut World,
    for_listeners: Option<Vec<Signal>>,
}

impl Simulation {
    /// After a load, each pair that was together either is found again in the first step, or ends there.
    pub(super) fn resume(&mut self, world: &World) {
        let pairs = world.resource::<PhysicsState>().into_iter().flat_map(|state| state.pairs.keys());
        self.severed.extend(pairs.map(|&(collider, _)| collider));
    }

    /// Sends the step's beginnings and ends and then its stays, each in the order of the pair's entities.
    pub(super) fn send_signals(&mut self, world: &mut World) -> Vec<Signal> {
        let mut signals = Vec::new();
        PhysicsState::lend(
            world,
            |state| &mut state.pairs,
            |pairs, world| {
                let for_listeners = StepListeners::hears_contacts(world).then(Vec::new);
                let mut herald = Herald { world, for_listeners };
                let begun = self.send_changes(pairs, &mut herald);
                herald.tell_stays(pairs, &self.trigger_pairs, &begun);
                signals = herald.for_listeners.unwrap_or_default();
            },
        );
        signals
    }

    /// Returns the pairs that began, in order.
    fn send_changes(&mut self, pairs: &mut Pairs, herald: &mut Herald) -> Vec<(Entity, Entity)> {
        self.severed.sort_unstable();
        self.severed.dedup();
        // PhysX says nothing useful of a shape that is gone, so these come from the pairs, and before its reports.
        let of_collider =
            |&collider: &Entity| pairs.range((collider, Entity::NONE)..).take_while(move |(key, _)| key.0 == collider);
        let partings = self.severed.iter().flat_map(of_collider).map(|(key, &pair)| {
            let Pair { parts, is_trigger, .. } = if key.0 < key.1 { pair } else { reversed(pair) };
            Meeting { parts, is_trigger, touch: None }
        });
        let meetings = &mut self.reports.meetings;
        meetings.splice(..0, partings);
        self.severed.clear();

        // Stable, so that the reports of one pair stay in the order that they happened.
        meetings.sort_by_key(|meeting| colliders(meeting.parts));
        let mut begun = Vec::new();
        for mut history in meetings.chunk_by(|a, b| colliders(a.parts) == colliders(b.parts)) {
            // A shape that was rebuilt in place parts and meets again, which is no news.
            if let Some(again) = history.iter().position(|meeting| meeting.touch.is_some())
                && (history[again].parts, history[again].is_trigger) == (history[0].parts, history[0].is_trigger)
            {
                history = &history[again..];
            }
            for &Meeting { parts, is_trigger, touch } in history {
                let key @ (first, second) = colliders(parts);
                if is_trigger && touch.is_some() {
                    self.trigger_pairs.insert(key);
                } else {
                    self.trigger_pairs.remove(&key);
                }
                if let Some(touch) = touch {
                    let pair = Pair { parts, is_trigger, touch };
                    pairs.insert((second, first), reversed(pair));
                    if pairs.insert(key, pair).is_none() {
                        herald.tell(pair, Change::Began);
                        begun.push(key);
                    }
                } else if let Some(pair) = pairs.remove(&key) {
                    pairs.remove(&(second, first));
                    herald.tell(pair, Change::Ended);
                }
            }
        }
        meetings.clear();
        begun
    }
}

impl Herald<'_> {
    fn tell_stays(&mut self, pairs: &Pairs, trigger_pairs: &BTreeSet<(Entity, Entity)>, begun: &[(Entity, Entity)]) {
        let is_heard = |is_handled| is_handled || self.for_listeners.is_some();
        let contacts = is_heard(self.world.is_handled::<ContactStayed>());
        let triggers = is_heard(self.world.is_handled::<TriggerStayed>());
        let tell = |(key, &pair): (&(Entity, Entity), &Pair)| {
            if (triggers || !pair.is_trigger) && key.0 < key.1 && begun.binary_search(key).is_err() {
                self.tell(pair, Change::Stayed);
            }
        };
        if contacts {
            pairs.iter().for_each(tell);
        } else if triggers {
            trigger_pairs.iter().filter_map(|key| pairs.get_key_value(key)).for_each(tell);
        }
    }

    fn tell(&mut self, pair: Pair, change: Change) {
        self.for_listeners.iter_mut().for_each(|signals| signals.push(signal(pair, change)));
        for side in [pair, reversed(pair)] {
            let (Part { collider, body }, signal) = (side.parts[0], signal(side, change));
            signal.send(self.world, collider);
            if body != collider {
                signal.send(self.world, body);
            }
        }
    }
}

fn colliders([first, second]: [Part; 2]) -> (Entity, Entity) {
    (first.collider, second.collider)
}

fn reversed(Pair { parts: [first, second], is_trigger, touch }: Pair) -> Pair {
    Pair { parts: [second, first], is_trigger, touch: Touch { normal: -touch.normal, ..touch } }
}

fn signal(Pair { parts, is_trigger, touch }: Pair, change: Change) -> Signal {
    let [Part { collider, .. }, Part { collider: other, body: other_body }] = parts;
    let Touch { point, normal, impulse } = touch;
    match (is_trigger, change) {
        (false, Change::Began) => {
            Signal::ContactBegan(ContactBegan { collider, other, other_body, point, normal, impulse })
        }
        (false, Change::Stayed) => {
            Signal::ContactStayed(ContactStayed { collider, other, other_body, point, normal, impulse })
        }
        (false, Change::Ended) => Signal::ContactEnded(ContactEnded { collider, other, other_body }),
        (true, Change::Began) => Signal::TriggerBegan(TriggerBegan { collider, other, other_body }),
        (true, Change::Stayed) => Signal::TriggerStayed(TriggerStayed { collider, other, other_body }),
        (true, Change::Ended) => Signal::TriggerEnded(TriggerEnded { collider, other, other_body }),
    }
}
