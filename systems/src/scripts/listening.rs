//! The events that one entity's running nodes, or its states, wait for.

use leveret_core::prelude::*;
use leveret_core::{EventType, Overheard};

/// A type of event, and the entity that it must reach.
type Source = (EventType, Entity);

#[derive(Data, Default)]
pub(crate) struct Listening {
    /// With the number of the node or state that asked.
    wanted: Vec<(u64, Source)>,
    /// Further entities whose going wakes the node of that number.
    watched: Vec<(u64, Entity)>,
    /// What the world has been asked for, which a load forgets.
    #[data(skip)]
    asked: Vec<Source>,
}

/// What to tell the world so that it sends what is wanted.
pub(crate) struct Difference {
    old: Vec<Source>,
    new: Vec<Source>,
}

impl Listening {
    pub fn add<E: Event>(&mut self, owner: u64, at: Entity) {
        let named = EventType::of::<E>();
        self.add_type(owner, named.expect("an event that is listened for must not be generic"), at);
    }

    pub fn add_type(&mut self, owner: u64, of: EventType, at: Entity) {
        if !self.wanted.contains(&(owner, (of, at))) {
            self.wanted.push((owner, (of, at)));
        }
    }

    pub fn watch(&mut self, owner: u64, entity: Entity) {
        if !self.watched.contains(&(owner, entity)) {
            self.watched.push((owner, entity));
        }
    }

    /// Those that are listened at or watched, each with its owner.
    pub fn entities(&self) -> impl Iterator<Item = (u64, Entity)> {
        self.wanted.iter().map(|&(owner, (_, at))| (owner, at)).chain(self.watched.iter().copied())
    }

    /// Says whether it had asked for any event.
    pub fn forget(&mut self, owner: u64) -> bool {
        self.watched.retain(|(other, _)| *other != owner);
        self.wanted.extract_if(.., |(other, _)| *other == owner).count() > 0
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn wants(&self, owner: u64, heard: &Overheard) -> bool {
        self.wanted.contains(&(owner, (heard.event.of(), heard.at)))
    }

    /// An entity that is disabled or gone hears nothing, so asks for nothing.
    pub fn catch_up(&mut self, can_hear: bool) -> Difference {
        let new = Vec::from_iter(self.wanted.iter().filter(|_| can_hear).map(|&(_, source)| source));
        Difference { old: std::mem::replace(&mut self.asked, new.clone()), new }
    }
}

impl Difference {
    pub fn apply(self, world: &mut World, listener: Entity) {
        self.new.into_iter().for_each(|(of, at)| world.listen(listener, of, at));
        self.old.into_iter().for_each(|(of, at)| world.stop_listening(listener, of, at));
    }
}
