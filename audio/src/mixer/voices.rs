//! Choosing which playbacks are heard.

use std::cmp::Reverse;
use std::time::Duration;

use kira::AudioManager;
use kira::backend::Renderer;
use leveret_core::prelude::*;
use leveret_systems::Preferences;

use super::SoundSettings;
use super::backend::{self, Handover};
use super::listener::{Ears, Shaping};
use super::voice::Voice;
use crate::limits::{self, MAX_VOLUME, within};
use crate::orphans::Orphans;
use crate::playback::Phase;
use crate::track::Track;
use crate::{Music, SoundBuses, SoundState};

pub(super) const MAX_VOICES: u32 = 256;
/// kira's silence, at -60 dB.
const FAINTEST: f32 = 0.001;
/// A sound that has a voice counts as this much louder, so that two of about one loudness do not keep swapping.
const HEAD_START: f32 = 1.25;
const MAX_SPEED: f32 = 64.0;

pub(super) struct Voices {
    kira: AudioManager<Handover>,
    ears: Ears,
    /// By id.
    held: Vec<Voice>,
    fading: Vec<Voice>,
    /// These two keep their room from one frame to the next.
    candidates: Vec<Candidate>,
    previous: Vec<Voice>,
}

/// A playback that could be heard.
struct Candidate {
    id: u64,
    home: Home,
    index: usize,
    priority: i32,
    weight: f32,
    shaping: Shaping,
    /// The most that it can have moved on since the last frame.
    step: f32,
}

/// Where a track is kept.
#[derive(Clone, Copy)]
pub(super) enum Home {
    Emitter(Entity),
    Orphan(usize),
    Music,
}

impl Home {
    fn track(self, world: &World) -> Option<&Track> {
        match self {
            Self::Emitter(entity) => Some(&world.get::<SoundState>(entity)?.track),
            Self::Orphan(index) => world.resource::<Orphans>()?.0.get(index),
            Self::Music => Some(&world.resource::<Music>()?.track),
        }
    }
}

pub(super) fn tracks(world: &World) -> impl Iterator<Item = (Home, &Track)> {
    let emitters = world.query::<&SoundState>().map(|(entity, state)| (Home::Emitter(entity), &state.track));
    let orphans = world.resource::<Orphans>().into_iter().flat_map(|orphans| &orphans.0).enumerate();
    let music = world.resource::<Music>().map(|music| (Home::Music, &music.track));
    emitters.chain(orphans.map(|(index, track)| (Home::Orphan(index), track))).chain(music)
}

impl Voices {
    pub fn new(sample_rate: u32) -> (Self, Renderer) {
        let (kira, renderer) = backend::start(sample_rate, 4 * MAX_VOICES as usize);
        let (held, fading, previous, candidates) = Default::default();
        (Self { kira, ears: Ears::AT_ORIGIN, held, fading, candidates, previous }, renderer)
    }

    pub fn count(&self) -> usize {
        self.held.len()
    }

    pub fn follow(&mut self, world: &World) {
        let settings = world.resource::<SoundSettings>().copied().unwrap_or_default();
        self.ears = self.ears.moved(world);
        self.fading.retain(|voice| !voice.is_over());
        self.gather(world, settings.speed_of_sound);

        let limit = settings.voices.min(MAX_VOICES) as usize;
        if self.candidates.len() > limit {
            // The bits of positive numbers are in their order.
            let rank = |it: &Candidate| (Reverse(it.priority), Reverse(it.weight.to_bits()), it.id);
            self.candidates.select_nth_unstable_by_key(limit, rank);
            self.candidates.truncate(limit);
        }
        self.candidates.sort_unstable_by_key(|candidate| candidate.id);
        self.assign(world);
    }

    fn gather(&mut self, world: &World, speed_of_sound: f32) {
        self.candidates.clear();
        let Some(buses) = world.resource::<SoundBuses>() else { return };
        let time = world.time();
        let game_speed = if time.is_paused() { 0.0 } else { time.scale() as f32 };
        // Neighbours are mostly on one bus.
        let mut latest: Option<(&str, f32, f32)> = None;
        for (home, track) in tracks(world).filter(|(_, track)| !track.playbacks.is_empty()) {
            let heard = track.source.as_ref().map_or(Some(Shaping::NONE), |it| self.ears.hear(it, speed_of_sound));
            let Some(heard) = heard else { continue };
            let (_, bus_gain, bus_speed) = *match &mut latest {
                Some(known) if known.0 == track.bus() => known,
                stale => {
                    let speed = if buses.is_real_time(track.bus()) { 1.0 } else { game_speed };
                    stale.insert((track.bus(), bus_gain(world, buses, track.bus()), speed))
                }
            };
            for (index, playback) in track.playbacks.iter().enumerate() {
                let (id, priority) = (playback.id, track.priority);
                let held = self.held.binary_search_by_key(&id, |voice| voice.id);
                if let (Phase::Finished, Ok(held)) = (playback.phase, held) {
                    self.fading.push(self.held.remove(held));
                    self.fading.last_mut().into_iter().for_each(Voice::ring_out);
                }
                let pitch = limits::pitch(playback.pitch * track.pitch);
                let gain = within(playback.gain() * track.volume * heard.gain * bus_gain, 0.0, MAX_VOLUME);
                let shaping = Shaping { gain, speed: within(pitch * heard.speed * bus_speed, 0.0, MAX_SPEED), ..heard };
                if playback.phase == Phase::Playing && gain > FAINTEST && shaping.speed > 0.0 {
                    let weight = if held.is_ok() { gain * HEAD_START } else { gain };
                    let step = pitch * time.dt().max(time.real_dt());
                    self.candidates.push(Candidate { id, home, index, priority, weight, shaping, step });
                }
            }
        }
    }

    /// Walks the chosen and the voices together, both being in order of id.
    fn assign(&mut self, world: &World) {
        let glide = Duration::from_secs_f32(within(world.time().real_dt(), 0.01, 0.05));
        std::mem::swap(&mut self.held, &mut self.previous);
        let mut previous = self.previous.drain(..).peekable();
        let mut release = |mut voice: Voice| {
            voice.stop();
            self.fading.push(voice);
        };
        for &Candidate { id, home, index, shaping, step, .. } in &self.candidates {
            let Some(track) = home.track(world) else { continue };
            let (playback, in_mono) = (&track.playbacks[index], track.source.is_some());
            let fits = |voice: &Voice| voice.id == id && voice.fits(playback, in_mono, step);
            while let Some(voice) = previous.next_if(|voice| voice.id <= id && !fits(voice)) {
                release(voice);
            }
            let mut voice = previous.next_if(|voice| voice.id == id);
            voice.iter_mut().for_each(|voice| voice.follow(playback, shaping, glide));
            self.held.extend(voice.or_else(|| Voice::start(&mut self.kira, playback, shaping, in_mono)));
        }
        previous.for_each(release);
    }

    pub fn release_all(&mut self) {
        self.held.drain(..).chain(self.fading.drain(..)).for_each(Voice::cut);
    }

    pub fn wait_for_streams(&self) {
        self.held.iter().chain(&self.fading).for_each(Voice::wait_for_stream);
    }
}

/// The game's and the player's volumes, from a bus up to `master`.
fn bus_gain(world: &World, buses: &SoundBuses, name: &str) -> f32 {
    let players = |bus| world.resource::<Preferences>().map_or(1.0, |preferences| preferences.volume(bus));
    buses.chain(name).map(|bus| limits::volume(buses.volume(bus).unwrap_or(1.0)) * players(bus)).product()
}
