//! One play of one sound, as game state.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use leveret_assets::{Handle, LoadState};
use leveret_core::prelude::*;

use crate::{Sound, limits};

/// One play of a sound, whether or not it can be heard.
#[derive(Clone, Debug, PartialEq, Data)]
pub struct Playback {
    /// Random, and so unlike any other's. A voice follows it wherever it is kept, and across a load.
    pub(crate) id: u64,
    pub(crate) sound: Handle<Sound>,
    pub(crate) phase: Phase,
    /// Whether it is an emitter's own sound, and so follows the emitter's edits.
    pub(crate) is_own: bool,
    pub(crate) volume: f32,
    pub(crate) pitch: f32,
    /// Where it goes back to, if it loops. These four are seconds of the sound.
    pub(crate) loop_start: Option<f32>,
    pub(crate) position: f64,
    /// As `position`, but it never goes back.
    pub(crate) played: f64,
    /// Read again on each round, so that thousands of loops need not all reach for one asset in each frame.
    length: f64,
    /// How far it has faded in, from 0 to 1, and the change in a second.
    level: f32,
    fade_rate: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Data)]
pub(crate) enum Phase {
    /// For its first frame, or for its file. It will begin this share of the way in.
    Waiting(f32),
    Playing,
    /// It is kept for one frame more, so that the mixer can tell an end from a stop.
    Finished,
    Stopped,
}

impl Playback {
    pub(crate) fn new(id: u64, sound: Handle<Sound>, fade: f32) -> Self {
        let (level, fade_rate) = if fade > 1e-6 { (0.0, limits::seconds(fade).recip()) } else { (1.0, 0.0) };
        Self {
            id,
            sound,
            phase: Phase::Waiting(0.0),
            is_own: false,
            volume: 1.0,
            pitch: 1.0,
            loop_start: None,
            position: 0.0,
            played: 0.0,
            length: 0.0,
            level,
            fade_rate,
        }
    }

    /// What is played.
    pub fn sound(&self) -> &Handle<Sound> {
        &self.sound
    }

    /// How far into the sound it is.
    pub fn position(&self) -> Duration {
        Duration::try_from_secs_f64(self.position).unwrap_or_default()
    }

    /// Whether it has been told to stop, and is fading out.
    pub fn is_stopping(&self) -> bool {
        self.fade_rate < 0.0
    }

    pub(crate) fn is_over(&self) -> bool {
        matches!(self.phase, Phase::Finished | Phase::Stopped)
    }

    pub(crate) fn goes_on(&self) -> bool {
        !self.is_over() && !self.is_stopping()
    }

    /// A quarter of a sine, so that a cross-fade keeps its power.
    pub(crate) fn gain(&self) -> f32 {
        self.volume * (self.level * FRAC_PI_2).sin()
    }

    /// A second stop can only hasten the first.
    pub(crate) fn stop(&mut self, fade: f32) {
        if fade > 1e-6 && self.level > 1e-6 && self.phase == Phase::Playing {
            self.fade_rate = self.fade_rate.min(-self.level / limits::seconds(fade));
        } else {
            (self.level, self.fade_rate) = (0.0, -1.0);
        }
    }

    /// Its first frame does not count, since it is heard from the end of that frame.
    pub(crate) fn advance(&mut self, dt: f32, pitch: f32) {
        match self.phase {
            Phase::Waiting(_) if self.is_stopping() => self.phase = Phase::Stopped,
            Phase::Waiting(share) => self.begin(share),
            Phase::Playing => self.play(dt, pitch),
            Phase::Finished | Phase::Stopped => {}
        }
    }

    fn begin(&mut self, share: f32) {
        if let Some(sound) = self.sound.get() {
            self.length = sound.format().seconds();
            (self.phase, self.position) = (Phase::Playing, self.length * f64::from(share));
        } else if self.sound.state() == LoadState::Failed {
            self.phase = Phase::Stopped;
        }
    }

    fn play(&mut self, dt: f32, pitch: f32) {
        self.level = limits::within(self.level + self.fade_rate * dt, 0.0, 1.0);
        let step = f64::from(dt * limits::pitch(self.pitch * pitch));
        self.position += step;
        self.played += step;
        if self.is_stopping() && self.level == 0.0 {
            self.phase = Phase::Stopped;
        } else if self.position >= self.length {
            self.length = self.sound.get().map_or(self.length, |sound| sound.format().seconds());
            match self.loop_start.map(f64::from) {
                _ if self.position < self.length => {}
                Some(start) => {
                    let start = if start < self.length { start } else { 0.0 };
                    self.position = start + (self.position - start) % (self.length - start);
                }
                None => (self.phase, self.position) = (Phase::Finished, self.length),
            }
        }
    }
}
