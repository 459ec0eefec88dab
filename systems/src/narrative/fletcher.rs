//! Fletchers, and the way from an accepted arrow to its bow.

use std::collections::{BTreeMap, VecDeque};
use std::mem::{replace, take};
use std::sync::Arc;

use leveret_assets::Handle;
use leveret_core::prelude::*;
use leveret_sheets::Busy;

use super::arrow::Limits;
use super::bow::BowKind;
use super::library::{self, Imported};
use super::scope::{self, Bundles, Scope};
use super::{ArrowAbandoned, ArrowEnded, ArrowSent, Attempt, Delivery, Dialogue, Quiver, Shot, Word};
use super::{announce, archer, dialogue};

/// Brings in the arrows of a file, and queues them for the [`Bow`](super::Bow) on the same entity.
#[derive(Clone, Debug, Component)]
#[component(owns(FletcherState, Dialogue), on_add = Self::changed, on_remove = Self::changed)]
#[non_exhaustive]
pub struct Fletcher {
    /// A sheet, an Ink file or a Yarn file, or rows written in place.
    pub source: Handle<Quiver>,
    /// What archers and saves call it. No two may share one. The default is the entity's name, or else the file's.
    pub name: Option<Word>,
}

impl Fletcher {
    /// A fletcher of these arrows.
    pub fn new(source: impl Into<Handle<Quiver>>) -> Self {
        Self { source: source.into(), name: None }
    }

    /// The same, with a name of its own.
    #[must_use]
    pub fn named(self, name: impl Into<Word>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    fn changed(&mut self, hook: &mut Hook<'_>) {
        library::mark_stale(hook);
    }
}

#[derive(Default, Component)]
#[component(on_remove = Self::removed)]
#[data(internal)]
pub(super) struct FletcherState {
    pub playing: Option<Shot>,
    pub queue: VecDeque<Waiting>,
    /// Only of arrows with a cool-down or a use limit.
    pub usage: BTreeMap<Word, Usage>,
    /// An end that the bow reports from inside a call moves the queue on after that call, so nothing recurses.
    #[data(skip)]
    is_in_bow: bool,
    #[data(skip)]
    has_ended: bool,
}

#[derive(Clone, Data)]
pub(super) struct Waiting {
    pub shot: Shot,
    pub attempt: Attempt,
}

#[derive(Clone, Copy, Default, Data)]
pub(super) struct Usage {
    pub times: u32,
    /// In seconds of game time.
    pub last_played: f64,
}

impl FletcherState {
    /// What is playing, and then what waits.
    pub fn shots(&self) -> impl Iterator<Item = &Shot> {
        self.playing.iter().chain(self.queue.iter().map(|waiting| &waiting.shot))
    }

    fn removed(&mut self, hook: &mut Hook<'_>) {
        let (playing, queue) = (self.playing.take(), take(&mut self.queue));
        playing.into_iter().for_each(|shot| hook.send(To::Everyone, ArrowAbandoned(shot)));
        if !queue.is_empty() {
            hook.defer(|world| queue.into_iter().for_each(|waiting| give_back(world, waiting.shot)));
        }
    }
}

fn change<T>(world: &mut World, fletcher: Entity, change: impl FnOnce(&mut FletcherState) -> T) -> Option<T> {
    world.get_mut(fletcher).map(change)
}

/// Why an arrow whose rule passes cannot be played.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bar {
    /// For so many more seconds.
    Cooling(f32),
    UsedUp,
}

pub(super) fn bar(world: &World, imported: &Imported) -> Option<Bar> {
    let limits = imported.arrow().limits;
    if limits == Limits::default() {
        return None;
    }
    let usage = world.get::<FletcherState>(imported.fletcher)?.usage.get(&imported.id.id);
    if limits.uses.is_some_and(|uses| usage.map_or(0, |usage| usage.times) >= uses) {
        return Some(Bar::UsedUp);
    }
    let left = limits.cooldown? - (world.time().elapsed().as_secs_f64() - usage?.last_played) as f32;
    (left > 0.0).then_some(Bar::Cooling(left))
}

fn is_busy(world: &World, fletcher: Entity, bow: &BowKind) -> bool {
    world.get::<FletcherState>(fletcher).is_some_and(|state| state.playing.is_some()) || (bow.is_busy)(world, fletcher)
}

/// What would become of an arrow that was fired now.
pub(super) fn foresee(world: &World, imported: &Imported) -> Delivery {
    let Some((bow, _)) = imported.bow.as_ref().filter(|_| world.is_enabled(imported.fletcher)) else {
        return Delivery::NoBow;
    };
    match imported.arrow().busy {
        _ if !is_busy(world, imported.fletcher, bow) => Delivery::Sent,
        Busy::Interrupt | Busy::InterruptClearQueue => Delivery::Sent,
        Busy::Queue | Busy::FrontOfQueue => Delivery::Queued,
        Busy::Delete => Delivery::Deleted,
        _ => Delivery::Refused,
    }
}

/// Carries out what was foreseen.
pub(super) fn deliver(world: &mut World, imported: &Imported, shot: Shot, attempt: &Attempt, delivery: Delivery) {
    let (fletcher, busy) = (imported.fletcher, imported.arrow().busy);
    match (delivery, &imported.bow) {
        (Delivery::Queued, _) => {
            let waiting = Waiting { shot, attempt: attempt.clone() };
            change(world, fletcher, |state| match busy {
                Busy::FrontOfQueue => state.queue.push_front(waiting),
                _ => state.queue.push_back(waiting),
            });
        }
        (Delivery::Sent, Some((bow, _))) => {
            let mut cleared = VecDeque::new();
            if matches!(busy, Busy::Interrupt | Busy::InterruptClearQueue) && is_busy(world, fletcher, bow) {
                if busy == Busy::InterruptClearQueue {
                    cleared = change(world, fletcher, |state| take(&mut state.queue)).unwrap_or_default();
                }
                abort(world, fletcher);
            }
            play(world, imported, shot);
            cleared.into_iter().for_each(|waiting| give_back(world, waiting.shot));
            advance(world, fletcher);
        }
        _ => {}
    }
}

fn in_bow(world: &mut World, fletcher: Entity, call: impl FnOnce(&mut World)) {
    let was_in_bow = change(world, fletcher, |state| replace(&mut state.is_in_bow, true));
    call(world);
    change(world, fletcher, |state| state.is_in_bow = was_in_bow == Some(true));
}

fn play(world: &mut World, imported: &Imported, shot: Shot) {
    let Some((bow, payload)) = &imported.bow else { return };
    let now = world.time().elapsed();
    change(world, imported.fletcher, |state| {
        (state.playing, state.has_ended) = (Some(shot.clone()), false);
        if imported.arrow().limits != Limits::default() {
            let usage = state.usage.entry(imported.id.id.clone()).or_default();
            *usage = Usage { times: usage.times.saturating_add(1), last_played: now.as_secs_f64() };
        }
    });
    announce(world, || ArrowSent(shot.clone()));
    in_bow(world, imported.fletcher, |world| (bow.send)(world, &shot, payload));
}

/// Stops the bow, if it is busy. The queue stays as it is.
pub(super) fn abort(world: &mut World, fletcher: Entity) {
    let busy_bow = BowKind::on(world, fletcher).filter(|bow| is_busy(world, fletcher, bow));
    let playing = change(world, fletcher, |state| state.playing.take()).flatten();
    if let Some(bow) = busy_bow {
        in_bow(world, fletcher, |world| (bow.abort)(world, fletcher));
    }
    change(world, fletcher, |state| state.has_ended = false);
    dialogue::clear(world, fletcher);
    playing.into_iter().for_each(|shot| announce(world, || ArrowAbandoned(shot)));
}

pub(super) fn end(world: &mut World, fletcher: Entity) {
    let playing = change(world, fletcher, |state| {
        state.has_ended = true;
        state.playing.take()
    });
    dialogue::clear(world, fletcher);
    playing.flatten().into_iter().for_each(|shot| announce(world, || ArrowEnded(shot)));
    advance(world, fletcher);
}

/// Stops a shot if it is playing, and the queue moves on. One that waits goes back to its archer.
pub(super) fn withdraw(world: &mut World, fletcher: Entity, is_meant: impl Fn(&Shot) -> bool) {
    let unqueue = |state: &mut FletcherState| state.queue.remove(state.queue.iter().position(|it| is_meant(&it.shot))?);
    if let Some(waiting) = change(world, fletcher, unqueue).flatten() {
        give_back(world, waiting.shot);
    } else if world.get::<FletcherState>(fletcher).is_some_and(|state| state.playing.as_ref().is_some_and(is_meant)) {
        abort(world, fletcher);
        end(world, fletcher);
    }
}

/// A fletcher whose bow is taken away can play nothing more.
pub(super) fn lose_bow(world: &mut World, fletcher: Entity) {
    if BowKind::on(world, fletcher).is_none() {
        abort(world, fletcher);
        end(world, fletcher);
    }
}

/// After an end, plays the first of the queue that still fits, and so on for as long as those end at once.
fn advance(world: &mut World, fletcher: Entity) {
    let next = |state: &mut FletcherState| {
        let may_go_on = state.has_ended && !state.is_in_bow && state.playing.is_none();
        may_go_on.then(|| state.queue.pop_front()).flatten()
    };
    while let Some(Waiting { shot, attempt }) = change(world, fletcher, next).flatten() {
        library::refresh(world);
        let imported = library::read(world).get(&shot.arrow).cloned();
        let imported = imported.filter(|imported| imported.fletcher == fletcher && imported.bow.is_some());
        match imported.filter(|imported| fits(world, imported, shot.speaker, &attempt)) {
            Some(imported) => play(world, &imported, shot),
            None => give_back(world, shot),
        }
    }
}

pub(super) fn fits(world: &mut World, imported: &Arc<Imported>, speaker: Entity, attempt: &Attempt) -> bool {
    let mut bundles = Bundles::default();
    scope::gather(world, speaker, attempt, &mut bundles);
    let scope = Scope { world, attempt, bundles: &bundles };
    imported.arrow().first_unmet(|flag| scope.read(flag)).is_none() && bar(world, imported).is_none()
}

/// For an arrow that leaves the queue unplayed.
pub(super) fn give_back(world: &mut World, shot: Shot) {
    if let Some(archer) = shot.archer {
        archer::take_back(world, archer, &shot.arrow);
    }
    announce(world, || ArrowAbandoned(shot));
}
