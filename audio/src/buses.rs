//! Buses: named groups of sounds that share a volume and a clock.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, Review};
use leveret_systems::Preferences;

use crate::SetBusVolume;
use crate::limits::{self, MAX_VOLUME};

pub(crate) const MASTER: &str = Preferences::MASTER;
pub(crate) const MUSIC: &str = "music";
pub(crate) const EFFECTS: &str = "effects";
const MENUS: &str = "menus";
const BUILT_IN: [&str; 5] = [MASTER, MUSIC, EFFECTS, "voices", MENUS];
/// Buses from any one to `master`, both included.
const MAX_DEPTH: usize = 16;

/// Names the bus of each emitter on or below this entity, down to the next that has one. The default is `effects`.
#[derive(Clone, Debug, PartialEq, Eq, Component)]
pub struct SoundBus(pub Arc<str>);

impl SoundBus {
    /// The bus of this name.
    pub fn new(name: &str) -> Self {
        Self(name.into())
    }
}

/// The game's buses, by name. `master`, `music`, `effects`, `voices` and `menus` are there without being listed.
#[derive(Clone, Debug, Default, PartialEq, Resource)]
#[data(review = Self::review)]
pub struct SoundBuses(BTreeMap<Arc<str>, Bus>);

/// A group of sounds.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Bus {
    /// Multiplies all that plays on it or below it, as the player's own setting for it does.
    #[data(range(0.0, MAX_VOLUME))]
    pub volume: f32,
    /// The bus that it feeds. The default is `master`.
    pub parent: Option<Arc<str>>,
    /// Whether its sounds ignore the pausing and scaling of game time. `music` and `menus` do, and others follow their parents.
    pub real_time: Option<bool>,
    /// The volume that it is going to, and the seconds left.
    #[data(internal)]
    fade: Option<(f32, f32)>,
}

impl Default for Bus {
    fn default() -> Self {
        Self { volume: 1.0, parent: None, real_time: None, fade: None }
    }
}

leveret_core::with_methods!(Bus {
    with_volume => volume: f32,
    with_real_time => real_time: bool,
});

impl Bus {
    /// One that feeds the bus of this name.
    pub fn under(parent: &str) -> Self {
        Self { parent: Some(parent.into()), ..Self::default() }
    }

    fn fade_by(&mut self, dt: f32) {
        let Some((goal, left)) = self.fade else { return };
        (self.volume, self.fade) = match left > dt {
            true => (self.volume + (goal - self.volume) * dt / left, Some((goal, left - dt))),
            false => (goal, None),
        };
    }
}

impl SoundBuses {
    /// Adds a bus, or replaces the one of that name.
    pub fn insert(&mut self, name: &str, bus: Bus) -> &mut Self {
        self.0.insert(name.into(), bus);
        self
    }

    /// The game's volume for this bus alone, or `None` if there is no such bus.
    pub fn volume(&self, name: &str) -> Option<f32> {
        self.0.get(name).map(|bus| bus.volume).or(BUILT_IN.contains(&name).then_some(1.0))
    }

    /// Each bus's name, the built-in ones first.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        BUILT_IN.into_iter().chain(self.0.keys().map(|name| &**name).filter(|name| !BUILT_IN.contains(name)))
    }

    /// A bus and those that it feeds. It ends at `master` even if the parents go round in a circle.
    pub(crate) fn chain<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        self.parents_from(name).take(MAX_DEPTH - 1).chain([MASTER])
    }

    fn parents_from<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'a str> {
        std::iter::successors(Some(name), |name| self.0.get(*name)?.parent.as_deref())
            .take_while(|name| *name != MASTER)
    }

    pub(crate) fn is_real_time(&self, name: &str) -> bool {
        let own =
            |name| self.0.get(name).and_then(|bus| bus.real_time).or([MUSIC, MENUS].contains(&name).then_some(true));
        self.chain(name).find_map(own).unwrap_or(false)
    }

    /// The seconds by which the sounds of a bus move on in this frame.
    pub(crate) fn dt(&self, name: &str, time: &Time) -> f32 {
        let runs_apart = time.real_dt() != time.dt() && self.is_real_time(name);
        if runs_apart { time.real_dt() } else { time.dt() }
    }

    /// Says why sound cannot go from this bus to `master`.
    pub(crate) fn check(&self, name: &str) -> Result<(), String> {
        if self.parents_from(name).nth(MAX_DEPTH - 1).is_some() {
            return Err(format!(
                "the parents of the bus `{name}` go round in a circle, or are more than {MAX_DEPTH} deep"
            ));
        }
        let Some(name) = self.parents_from(name).find(|name| self.volume(name).is_none()) else { return Ok(()) };
        Err(format!("there is no bus `{name}`. `SoundBuses` has {}", Vec::from_iter(self.names()).join(", ")))
    }

    pub(crate) fn set_volume(&mut self, request: &SetBusVolume) -> Result<(), String> {
        self.check(&request.bus)?;
        let bus = self.0.entry(request.bus.clone()).or_default();
        bus.fade = Some((limits::volume(request.volume), limits::seconds(request.fade)));
        bus.fade_by(0.0);
        Ok(())
    }

    /// A parent that this file lacks may come from another, or from code.
    fn review(&self, findings: &mut Review) {
        let endless = self.0.keys().find(|name| self.parents_from(name).nth(MAX_DEPTH - 1).is_some());
        findings.faults.extend(endless.and_then(|name| Some(DataError::new(self.check(name).err()?).within(name))));
    }
}

/// Moves the buses' volumes.
#[system(stage = Presentation)]
pub(crate) mod fade_buses {
    use super::*;

    struct Outputs {
        buses: Res<SoundBuses>,
    }

    fn late_update(outputs: &mut Outputs, cx: &mut Context) {
        outputs.buses.0.values_mut().for_each(|bus| bus.fade_by(cx.time().real_dt()));
    }

    fn on_set(outputs: &mut Outputs, request: &SetBusVolume, cx: &mut Context) {
        if let Err(cause) = outputs.buses.set_volume(request) {
            cx.defer(move |world| world.report(format_args!("a `SetBusVolume` was refused: {cause}")));
        }
    }
}
