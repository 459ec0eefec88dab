//! The events that one entity's running nodes, or its states, wait for.

use std::ops::Range;

use leveret_core::prelude::*;
use leveret_core::{EventType, Overheard};

/// A type of event, and the entity that it must reach.
type Source = (EventType, Entity);

#[derive(Data, Default)]
pub(crate) struct Listening {
    /// In the order of the numbers of the nodes or states that asked.
    wanted: Vec<(u64, Source)>,
    /// Further entities whose going wakes the node of that number.
    watched: Vec<(u64, Entity)>,
    /// What the world has been asked for, which a load forgets.
    #[data(skip)]
    asked: Vec<Source>,
    /// Whether it could hear when the world was last told, if nothing has changed since.
    #[data(skip)]
    told: Option<bool>,
}

/// The part of a list that is one owner's.
fn span<T>(list: &[(u64, T)], owner: u64) -> Range<usize> {
    list.partition_point(|(other, _)| *other < owner)..list.partition_point(|(other, _)| *other <= owner)
}

fn add_once<T: PartialEq>(list: &mut Vec<(u64, T)>, item: (u64, T)) {
    let own = span(list, item.0);
    if !list[own.clone()].contains(&item) {
        list.insert(own.end, item);
    }
}

/// What to tell the world so that it sends what is wanted.
#[derive(Default)]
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
        add_once(&mut self.wanted, (owner, (of, at)));
        self.told = None;
    }

    pub fn watch(&mut self, owner: u64, entity: Entity) {
        add_once(&mut self.watched, (owner, entity));
    }

    /// Those that are listened at or watched.
    pub fn entities(&self) -> impl Iterator<Item = Entity> {
        self.wanted.iter().map(|&(_, (_, at))| at).chain(self.watched.iter().map(|&(_, entity)| entity))
    }

    pub fn entities_of(&self, owner: u64) -> impl Iterator<Item = Entity> {
        let (wanted, watched) = (&self.wanted[span(&self.wanted, owner)], &self.watched[span(&self.watched, owner)]);
        wanted.iter().map(|&(_, (_, at))| at).chain(watched.iter().map(|&(_, entity)| entity))
    }

    /// Says whether it had asked for any event.
    pub fn forget(&mut self, owner: u64) -> bool {
        self.watched.drain(span(&self.watched, owner));
        let had_asked = self.wanted.drain(span(&self.wanted, owner)).count() > 0;
        self.told.take_if(|_| had_asked);
        had_asked
    }

    pub fn is_empty(&self) -> bool {
        self.wanted.is_empty()
    }

    pub fn wants(&self, owner: u64, heard: &Overheard) -> bool {
        self.wanted[span(&self.wanted, owner)].contains(&(owner, (heard.event.of(), heard.at)))
    }

    /// An entity that is disabled or gone hears nothing, so asks for nothing.
    pub fn catch_up(&mut self, can_hear: bool) -> Difference {
        if self.told.replace(can_hear) == Some(can_hear) {
            return Difference::default();
        }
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
