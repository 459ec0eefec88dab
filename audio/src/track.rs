//! Playbacks that share a place and a volume: those of one emitter, or the music.

use std::sync::Arc;

use leveret_core::prelude::*;

use crate::buses::EFFECTS;
use crate::limits::{self, MAX_DISTANCE, MAX_DOPPLER, MIN_DISTANCE, within};
use crate::playback::Phase;
use crate::{Falloff, Playback, SoundBus, SoundEmitter, SoundPlace};

/// Beyond this many, the oldest that is fading out is forgotten.
const MAX_PLAYBACKS: usize = 256;

/// All that the mixer reads. It has a copy of its emitter's settings, so that it can outlive the emitter.
#[derive(Clone, Debug, PartialEq, Data)]
pub(crate) struct Track {
    pub playbacks: Vec<Playback>,
    pub volume: f32,
    pub pitch: f32,
    pub priority: i32,
    pub bus: Option<Arc<str>>,
    pub source: Option<Source>,
}

/// Where a positional track is, and how far it carries.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
pub(crate) struct Source {
    pub position: Vec3,
    pub velocity: Vec3,
    pub near: f32,
    pub far: f32,
    pub falloff: Falloff,
    pub doppler: f32,
}

impl Default for Track {
    fn default() -> Self {
        Self { playbacks: Vec::new(), volume: 1.0, pitch: 1.0, priority: 0, bus: None, source: None }
    }
}

impl Track {
    pub fn bus(&self) -> &str {
        self.bus.as_deref().unwrap_or(EFFECTS)
    }

    pub fn follow(&mut self, emitter: &SoundEmitter, place: Option<&SoundPlace>, bus: Option<&SoundBus>) {
        (self.volume, self.pitch) = (limits::volume(emitter.volume), limits::pitch(emitter.pitch));
        self.priority = emitter.priority;
        let bus = bus.map(|bus| &bus.0);
        if self.bus.as_ref() != bus {
            self.bus = bus.cloned();
        }
        let near = within(emitter.near, MIN_DISTANCE, MAX_DISTANCE);
        self.source = place.filter(|_| emitter.positional).map(|&SoundPlace { position, velocity }| Source {
            position,
            velocity,
            near,
            far: within(emitter.far, near, MAX_DISTANCE),
            falloff: emitter.falloff,
            doppler: within(emitter.doppler, 0.0, MAX_DOPPLER),
        });
    }

    /// Those that have not ended, oldest first.
    pub fn playing(&self) -> impl Iterator<Item = &Playback> {
        self.playbacks.iter().filter(|playback| !playback.is_over())
    }

    pub fn add(&mut self, playback: Playback) {
        if self.playbacks.len() >= MAX_PLAYBACKS {
            self.playbacks.remove(self.playbacks.iter().position(|playback| !playback.goes_on()).unwrap_or(0));
        }
        self.playbacks.push(playback);
    }

    pub fn stop(&mut self, fade: f32, picks: impl Fn(&Playback) -> bool) {
        self.playbacks.iter_mut().filter(|playback| picks(playback)).for_each(|playback| playback.stop(fade));
    }

    /// `ended` is given each playback that ends, and whether it was stopped.
    pub fn advance(&mut self, dt: f32, mut ended: impl FnMut(&Playback, bool)) {
        self.playbacks.retain(|playback| !playback.is_over());
        for playback in &mut self.playbacks {
            playback.advance(dt, self.pitch);
            if playback.is_over() {
                ended(playback, playback.phase == Phase::Stopped);
            }
        }
    }
}
