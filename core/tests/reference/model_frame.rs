//! The model's frame: one handler call at a time, in the order that the manual states.

use std::collections::{BTreeMap, BTreeSet};

use leveret_core::Entity;

use crate::behaviour::{self, Effect, From, Message, Need, mix};
use crate::model::Model;

/// Stands in for a provisional handle.
const PLACEHOLDERS: u64 = 1 << 62;

struct Letter {
    /// When it was sent, by which system, and from which table and row.
    order: (u64, usize, (usize, usize)),
    sender: Entity,
    effect: Effect,
    handle: Entity,
}

#[derive(Default)]
pub struct Post {
    letters: Vec<Letter>,
    /// Each with the step that it is due at.
    delayed: Vec<(u32, Effect, Entity)>,
    /// Counts phases and rounds.
    period: u64,
    handles: u64,
    now: u32,
}

impl Post {
    pub fn send_from_world(&mut self, mut effect: Effect, sender: Entity) {
        let Effect::Send { frames, .. } = &mut effect else { unreachable!() };
        match std::mem::take(frames) {
            0 => self.letters.push(Letter { order: (self.period, 0, (0, 0)), sender, effect, handle: Entity::NONE }),
            frames => self.delayed.push((self.now + frames, effect, sender)),
        }
    }
}

impl Effect {
    fn entities(&mut self) -> Vec<&mut Entity> {
        match self {
            Self::Spawn { parent, .. } => parent.iter_mut().collect(),
            Self::Despawn(entity)
            | Self::Insert(entity, ..)
            | Self::Remove(entity, _)
            | Self::SetEnabled(entity, _) => vec![entity],
            Self::Reparent(entity, parent) => parent.iter_mut().chain([entity]).collect(),
            Self::Send { target, message, .. } => vec![target, &mut message.subject],
        }
    }
}

impl Model {
    pub fn frame(&mut self, steps: u32) {
        self.post.now += steps;
        self.post.delayed.sort_by_key(|&(due, ..)| due);
        let due = self.post.delayed.partition_point(|&(due, ..)| due <= self.post.now);
        for (_, effect, sender) in self.post.delayed.drain(..due).collect::<Vec<_>>() {
            self.post.send_from_world(effect, sender);
        }
        self.settle();
        let fixed = (0..steps).flat_map(|_| ["fixed_update", "simulate"]);
        for phase in fixed.chain(["update", "late_update"]) {
            self.phase(phase);
            self.settle();
        }
    }

    fn systems_with(&self, handler: &str) -> Vec<usize> {
        (0..self.specs.len()).filter(|&system| self.specs[system].handlers.contains(&handler)).collect()
    }

    fn phase(&mut self, phase: &'static str) {
        for system in self.systems_with(phase) {
            let spec = &self.specs[system];
            let hierarchical = spec
                .inputs
                .iter()
                .any(|input| input.kind == spec.output && input.from != From::Own && input.need != Need::Without);
            let since = self.last_run.insert((system, phase), self.clock).unwrap_or(0);
            let mut visited = BTreeSet::new();
            for entity in
                self.entity_order().into_iter().filter(|&entity| self.in_tables(system, entity)).collect::<Vec<_>>()
            {
                for entity in if hierarchical { self.lineage(entity) } else { vec![entity] }.into_iter().rev() {
                    if visited.insert(entity) && self.matches(system, entity) && self.passes(system, entity, since) {
                        self.call(system, entity, None);
                    }
                }
            }
            self.clock += 1;
        }
        self.post.period += 1;
    }

    /// Whether its own components let it match. Such entities bring their ancestors forward.
    fn in_tables(&self, system: usize, entity: Entity) -> bool {
        let (spec, values) = (&self.specs[system], self.nodes[&entity].values);
        let allows = |input: &behaviour::Input| match (input.need, input.from) {
            (Need::Required, From::Own) => values[input.kind].is_some(),
            (Need::Without, From::Own | From::OwnOrParents | From::Within(_)) => values[input.kind].is_none(),
            _ => true,
        };
        self.is_enabled(entity)
            && (values[spec.output].is_some() || !spec.output_required)
            && spec.inputs.iter().all(allows)
    }

    fn passes(&self, system: usize, entity: Entity, since: u64) -> bool {
        let mut watched = self.specs[system].inputs.iter().filter(|input| input.changed).peekable();
        let written = |input: &behaviour::Input| {
            self.provider(entity, input.kind, input.from)
                .is_some_and(|provider| self.nodes[&provider].written[input.kind] > since)
        };
        watched.peek().is_none() || self.bound_at[&(system, entity)] > since || watched.any(written)
    }

    fn call(&mut self, system: usize, entity: Entity, heard: Option<(Message, Entity)>) {
        let spec = &self.specs[system];
        let read =
            |input: &behaviour::Input| self.nodes[&self.provider(entity, input.kind, input.from)?].values[input.kind];
        let (inputs, output): (Vec<_>, _) = (spec.inputs.iter().map(read).collect(), spec.output);
        if spec.serial {
            self.journal = mix([self.journal.into(), entity.to_bits()]);
        }
        let (order, post) = ((self.post.period, system + 1, self.position(entity).unwrap()), &mut self.post);
        let mut emit = |effect| {
            post.handles += 1;
            let handle = Entity::from_bits(PLACEHOLDERS + post.handles);
            post.letters.push(Letter { order, sender: entity, effect, handle });
            handle
        };
        if let Some(value) =
            behaviour::handle(system, entity, &inputs, self.nodes[&entity].values[output], heard, &mut emit)
        {
            self.write(entity, output, value);
        }
    }

    fn settle(&mut self) {
        for _ in 0..64 {
            self.round();
            if self.post.letters.is_empty() {
                break;
            }
        }
        self.phase("after_settle");
    }

    fn round(&mut self) {
        let events = self.apply_commands();
        self.match_hooks();
        events.iter().for_each(|letter| self.deliver(letter));
        self.post.period += 1;
    }

    /// Commands are applied, and events go on waiting.
    pub fn prepare_to_save(&mut self) {
        let (events, order) = (self.apply_commands(), (self.post.period, 0, (0, 0)));
        self.post.letters.extend(events.into_iter().map(|letter| Letter { order, ..letter }));
    }

    /// Returns the events that were waiting with them.
    fn apply_commands(&mut self) -> Vec<Letter> {
        self.last_parents.clear();
        let mut letters = std::mem::take(&mut self.post.letters);
        letters.sort_by_key(|letter| letter.order);
        self.post.period += 1;
        let spawns = letters.iter().filter(|letter| matches!(letter.effect, Effect::Spawn { .. }));
        let ids: Vec<_> = spawns.map(|letter| (letter.handle, self.take_id())).collect();
        let real: BTreeMap<_, _> = ids.iter().copied().collect();
        for entity in letters.iter_mut().flat_map(|letter| letter.effect.entities()) {
            *entity = real.get(entity).copied().unwrap_or(*entity);
        }

        let (events, commands): (Vec<_>, Vec<_>) =
            letters.into_iter().partition(|letter| matches!(letter.effect, Effect::Send { frames: 0, .. }));
        for Letter { effect, handle, sender, .. } in &commands {
            match (self.can_reach(effect), effect) {
                (true, _) => _ = self.apply(effect, real.get(handle).copied(), *sender),
                // The real spawn is two commands.
                (false, Effect::Spawn { .. }) => self.dropped += 2,
                (false, _) => self.dropped += 1,
            }
        }
        for (_, id) in ids {
            if !self.ever.contains(&id) {
                self.give_back_id(id);
            }
        }
        events
    }

    fn match_hooks(&mut self) {
        let is_new = |system, entity| self.matches(system, entity) && !self.announced.contains(&(system, entity));
        if self
            .systems_with("on_match")
            .into_iter()
            .any(|system| self.nodes.keys().any(|&entity| is_new(system, entity)))
        {
            self.phase("after_settle");
        }
        for system in self.systems_with("on_match") {
            let before: Vec<_> = self.announced.iter().filter(|key| key.0 == system).map(|key| key.1).collect();
            for entity in before {
                if !self.matches(system, entity) {
                    self.announced.remove(&(system, entity));
                    self.journal = mix([self.journal.into(), entity.to_bits(), system as u64]);
                }
            }
            for entity in self.nodes.keys().copied().collect::<Vec<_>>() {
                if self.matches(system, entity) && self.announced.insert((system, entity)) {
                    self.call(system, entity, None);
                }
            }
        }
    }

    fn nearest_living(&self, dead: Entity) -> Option<Entity> {
        let mut lineage = std::iter::successors(Some(dead), |entity| *self.last_parents.get(entity)?);
        lineage.find(|entity| self.nodes.contains_key(entity))
    }

    fn deliver(&mut self, letter: &Letter) {
        let Effect::Send { target, scope, pong, message, .. } = letter.effect else { unreachable!() };
        let route = if scope == 8 {
            self.entity_order()
        } else if self.nodes.contains_key(&target) {
            let ancestors = self.lineage(target).into_iter().skip(1).rev().filter(|_| scope & 2 != 0);
            let descendants = self.subtree(target).into_iter().skip(1).filter(|_| scope & 4 != 0);
            ancestors.chain((scope & 1 != 0).then_some(target)).chain(descendants).collect()
        } else if let Some(heir) = self.nearest_living(target).filter(|_| scope & 2 != 0) {
            self.lineage(heir).into_iter().rev().collect()
        } else {
            return self.dropped += 1;
        };
        for entity in route {
            for system in self.systems_with(if pong { "on_pong" } else { "on_ping" }) {
                if self.matches(system, entity) {
                    self.call(system, entity, Some((message, letter.sender)));
                }
            }
        }
    }
}
