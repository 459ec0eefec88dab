//! The component that describes a source of sound.

use leveret_assets::Handle;
use leveret_core::prelude::*;
use leveret_core::reflect::{DataError, Review};

use crate::limits::{
    MAX_DISTANCE, MAX_DOPPLER, MAX_PITCH, MAX_SECONDS, MAX_VARIATION, MAX_VOLUME, MIN_DISTANCE, MIN_PITCH,
};
use crate::{Sound, SoundPlace, SoundState};

pub(crate) const MAX_OVERLAP: u32 = 64;

/// Plays sounds from the nearest transform on or above its entity, or from nowhere if there is none.
///
/// Any field may change at any time.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(owns(SoundState, SoundPlace))]
#[data(from(Handle<Sound>), review = Self::review)]
#[non_exhaustive]
pub struct SoundEmitter {
    /// What it plays, unless it is asked for something else.
    pub sound: Option<Handle<Sound>>,
    /// Other takes of the sound. Each play picks among all at random, and never the same twice running.
    pub variants: Vec<Handle<Sound>>,
    /// Plays without being asked to by [`PlaySound`](crate::PlaySound).
    pub autoplay: bool,
    /// Plays its own sound again and again, with no gap.
    pub looping: bool,
    /// Seconds into the sound that a loop goes back to.
    #[data(range(0.0, MAX_SECONDS))]
    pub loop_start: f32,
    /// A loop begins at a random place, so that many copies of it are out of step.
    pub random_start: bool,
    /// How many sounds it plays at once. One more stops the oldest that is no loop.
    #[data(range(1.0, MAX_OVERLAP))]
    pub overlap: u32,

    /// Multiplies the samples.
    #[data(range(0.0, MAX_VOLUME))]
    pub volume: f32,
    /// Multiplies the speed. 2 is an octave up, and half as long.
    #[data(range(MIN_PITCH, MAX_PITCH))]
    pub pitch: f32,
    /// Each play is louder or softer by up to this share.
    #[data(range(0.0, MAX_VARIATION))]
    pub volume_variation: f32,
    /// Each play is higher or lower by up to this share.
    #[data(range(0.0, MAX_VARIATION))]
    pub pitch_variation: f32,

    /// Without this it sounds the same wherever it is.
    pub positional: bool,
    /// Metres within which it is at full volume.
    #[data(range(MIN_DISTANCE, MAX_DISTANCE))]
    pub near: f32,
    /// Metres beyond which it is silent.
    #[data(range(MIN_DISTANCE, MAX_DISTANCE))]
    pub far: f32,
    /// How it fades between the two.
    pub falloff: Falloff,
    /// Multiplies the speeds that shift its pitch. 0 turns the effect off.
    #[data(range(0.0, MAX_DOPPLER))]
    pub doppler: f32,

    /// When there are too few voices, the higher priorities get them, and then the louder sounds.
    pub priority: i32,
    /// If the entity is despawned, its sounds that do not loop play on to their ends where it was.
    pub outlives_entity: bool,
    /// Despawns the entity when the last of its sounds ends.
    pub despawn_when_done: bool,
}

/// How a sound fades from its emitter's `near` to its `far`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Falloff {
    /// It halves as the distance doubles, as in open air, and fades out over the last quarter of the way.
    #[default]
    Inverse,
    /// In a straight line.
    Linear,
}

impl Falloff {
    pub(crate) fn gain(self, distance: f32, near: f32, far: f32) -> f32 {
        let way_left = (far - distance) / (far - near);
        match self {
            _ if distance >= far => 0.0,
            _ if distance <= near => 1.0,
            Self::Inverse => near / distance * (4.0 * way_left).min(1.0),
            Self::Linear => way_left,
        }
    }
}

impl Default for SoundEmitter {
    fn default() -> Self {
        Self {
            sound: None,
            variants: Vec::new(),
            autoplay: true,
            looping: false,
            loop_start: 0.0,
            random_start: false,
            overlap: 8,
            volume: 1.0,
            pitch: 1.0,
            volume_variation: 0.0,
            pitch_variation: 0.0,
            positional: true,
            near: 2.0,
            far: 100.0,
            falloff: Falloff::Inverse,
            doppler: 1.0,
            priority: 0,
            outlives_entity: false,
            despawn_when_done: false,
        }
    }
}

impl From<Handle<Sound>> for SoundEmitter {
    fn from(sound: Handle<Sound>) -> Self {
        Self::new(sound)
    }
}

impl SoundEmitter {
    /// One that plays this once, as soon as it is spawned.
    pub fn new(sound: impl Into<Handle<Sound>>) -> Self {
        Self { sound: Some(sound.into()), ..Self::default() }
    }

    pub(crate) fn takes(&self) -> impl Iterator<Item = &Handle<Sound>> + Clone {
        self.sound.iter().chain(&self.variants)
    }

    /// The first field that code has given a value which a file could not.
    pub(crate) fn stray_field(&self) -> Option<(&'static str, f32)> {
        let ranges = [
            ("volume", self.volume, 0.0..=MAX_VOLUME),
            ("pitch", self.pitch, MIN_PITCH..=MAX_PITCH),
            ("volume_variation", self.volume_variation, 0.0..=MAX_VARIATION),
            ("pitch_variation", self.pitch_variation, 0.0..=MAX_VARIATION),
            ("loop_start", self.loop_start, 0.0..=MAX_SECONDS),
            ("near", self.near, MIN_DISTANCE..=MAX_DISTANCE),
            ("far", self.far, self.near..=MAX_DISTANCE),
            ("doppler", self.doppler, 0.0..=MAX_DOPPLER),
        ];
        ranges.into_iter().find(|(_, value, range)| !range.contains(value)).map(|(name, value, _)| (name, value))
    }

    fn review(&self, findings: &mut Review) {
        let Self { near, far, .. } = self;
        if far < near {
            let cause = format!("`near` is {near}, which is beyond its `far` of {far}");
            findings.faults.push(DataError::new(cause).within("near"));
        }
    }
}

leveret_core::with_methods!(SoundEmitter {
    with_variants => variants: impl Into<Vec<Handle<Sound>>>,
    with_autoplay => autoplay: bool,
    with_looping => looping: bool,
    with_loop_start => loop_start: f32,
    with_random_start => random_start: bool,
    with_overlap => overlap: u32,
    with_volume => volume: f32,
    with_pitch => pitch: f32,
    with_volume_variation => volume_variation: f32,
    with_pitch_variation => pitch_variation: f32,
    with_positional => positional: bool,
    with_near => near: f32,
    with_far => far: f32,
    with_falloff => falloff: Falloff,
    with_doppler => doppler: f32,
    with_priority => priority: i32,
    with_outlives_entity => outlives_entity: bool,
    with_despawn_when_done => despawn_when_done: bool,
});
