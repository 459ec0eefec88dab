//! What the test's systems do, shared by the real ones and the model: hash all they see, and act on the hash.

use leveret_core::prelude::*;

/// Component types are numbered from 0.
pub const TYPES: usize = 7;

#[derive(Data, Clone, Copy, Debug)]
pub struct Message {
    pub value: u32,
    /// How many more replies it may cause.
    pub life: u32,
    pub subject: Entity,
}

#[derive(Clone, Debug)]
pub enum Effect {
    /// `types` has a bit for each type that it gets.
    Spawn {
        parent: Option<Entity>,
        types: u8,
        value: u32,
    },
    Despawn(Entity),
    Insert(Entity, usize, u32),
    Remove(Entity, usize),
    Reparent(Entity, Option<Entity>),
    SetEnabled(Entity, bool),
    /// `scope` has bits for itself, ancestors and descendants, or is 8 for everyone. `frames` is its delay.
    Send {
        target: Entity,
        scope: u8,
        pong: bool,
        message: Message,
        frames: u32,
    },
}

/// Where a handler's effects go. Returns the handle of what was spawned, if anything was.
pub type Emit<'a> = &'a mut dyn FnMut(Effect) -> Entity;

pub fn mix(values: impl IntoIterator<Item = u64>) -> u32 {
    values.into_iter().fold(0, |state, value| Random::new(state ^ value).u64()) as u32
}

/// Returns what to write to the output, if anything.
pub fn handle(
    system: usize,
    me: Entity,
    inputs: &[Option<u32>],
    own: Option<u32>,
    heard: Option<(Message, Entity)>,
    emit: Emit,
) -> Option<u32> {
    let seen = inputs.iter().chain([&own]).map(|value| value.map_or(u64::MAX, u64::from));
    let told = heard
        .into_iter()
        .flat_map(|(message, sender)| [message.value.into(), message.subject.to_bits(), sender.to_bits()]);
    let hash = mix([system as u64, me.to_bits()].into_iter().chain(seen).chain(told));
    let mut random = Random::new(hash.into());
    let (life, subject) = heard.map_or((2, me), |(message, _)| (message.life, message.subject));
    let send = |random: &mut Random, target, subject, frames| {
        let message = Message { value: hash, life: life.saturating_sub(1), subject };
        Effect::Send {
            target,
            scope: [1, 1, 1, 2, 2, 3, 4, 5, 6, 7, 8][random.below(11)],
            pong: random.chance(0.5),
            message,
            frames,
        }
    };
    match random.below(if heard.is_some() { 200 } else { 120 }) {
        _ if life == 0 => {}
        0..=3 => _ = emit(send(&mut random, me, me, 0)),
        4..=5 => {
            emit(send(&mut random, subject, me, 0));
            emit(send(&mut random, me, subject, 0));
        }
        6 => _ = emit(send(&mut random, me, me, 1 + hash % 2)),
        7 => {
            let child =
                emit(Effect::Spawn { parent: random.chance(0.8).then_some(subject), types: hash as u8, value: hash });
            let grandchild = emit(Effect::Spawn { parent: Some(child), types: (hash >> 8) as u8, value: !hash });
            emit(Effect::Insert(child, random.below(TYPES), hash));
            emit(send(&mut random, child, grandchild, hash % 4 / 3));
        }
        8 => _ = emit(Effect::Despawn(subject)),
        9..=10 => _ = emit(Effect::Insert(subject, random.below(TYPES), hash)),
        11..=12 => _ = emit(Effect::Remove(me, random.below(TYPES))),
        13..=14 => _ = emit(Effect::Reparent(me, random.chance(0.9).then_some(subject))),
        15 => _ = emit(Effect::SetEnabled(subject, random.chance(0.7))),
        _ => {}
    }
    random.chance(0.7).then_some(hash)
}

#[derive(Clone, Copy, PartialEq)]
pub enum From {
    Own,
    Parents,
    OwnOrParents,
    ParentWith(usize),
    Within(usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    Optional,
    Without,
}

pub struct Input {
    pub kind: usize,
    pub from: From,
    pub need: Need,
    pub changed: bool,
}

/// A system as the model knows it.
pub struct Spec {
    pub inputs: Vec<Input>,
    pub output: usize,
    pub output_required: bool,
    pub handlers: &'static [&'static str],
    /// Whether it also writes the journal.
    pub serial: bool,
}
