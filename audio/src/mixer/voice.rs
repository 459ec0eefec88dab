//! One playback as a sound in kira.

use std::convert::Infallible;
use std::time::Duration;

use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle, StaticSoundSettings};
use kira::sound::streaming::{StreamingSoundData, StreamingSoundHandle};
use kira::sound::{EndPosition, PlaybackPosition, PlaybackState, Region};
use kira::{AudioManager, Decibels, Easing, Panning, Tween};
use leveret_assets::AssetRef;

use super::backend::Handover;
use super::listener::Shaping;
use super::stream::{Queued, Stream};
use crate::sound::Supply;
use crate::{Playback, Sound};

/// Long enough that a sound which starts or stops midway does not click.
const DECLICK: Duration = Duration::from_millis(20);
/// A device runs a little behind the game, and further for a sound that is moving away.
const RING_OUT: Duration = Duration::from_secs(1);
/// Seconds by which a playback may jump, as on a rollback, before its voice has to follow.
const SLACK: f64 = 0.1;

pub(super) struct Voice {
    pub id: u64,
    handle: Handle,
    sound: AssetRef<Sound>,
    loop_start: Option<f32>,
    in_mono: bool,
    shaping: Shaping,
    /// The playback's, a frame ago.
    played: f64,
}

enum Handle {
    Decoded(StaticSoundHandle),
    Streamed(StreamingSoundHandle<Infallible>, Queued),
}

/// kira's two handles have the same methods, but no trait.
macro_rules! either {
    ($handle:expr, $method:ident($($argument:expr),*)) => {
        match $handle {
            Handle::Decoded(handle) => handle.$method($($argument),*),
            Handle::Streamed(handle, _) => handle.$method($($argument),*),
        }
    };
}

impl Voice {
    /// `None` if there is nothing left to play, or kira is still full of voices that are fading out.
    pub fn start(
        kira: &mut AudioManager<Handover>,
        playback: &Playback,
        shaping: Shaping,
        in_mono: bool,
    ) -> Option<Self> {
        let sound = playback.sound.get()?;
        let format = sound.format();
        let loop_start = playback.loop_start.map(|start| format.frame_at(start.into()).unwrap_or(0));
        let start = format.frame_at(playback.position).or(loop_start)?;
        let (volume, pan, speed) = (decibels(shaping.gain), Panning(shaping.pan), f64::from(shaping.speed));
        let fade = (playback.position > 0.0).then(|| Tween { easing: Easing::OutPowi(2), ..over(DECLICK) });
        let handle = match sound.supply(in_mono) {
            Supply::Decoded(frames) => {
                let region = |start| Region { start: PlaybackPosition::Samples(start), end: EndPosition::EndOfAudio };
                let settings = StaticSoundSettings::new().start_position(PlaybackPosition::Samples(start));
                let settings = settings.loop_region(loop_start.map(region)).fade_in_tween(fade);
                let settings = settings.volume(volume).panning(pan).playback_rate(speed);
                let data = StaticSoundData { sample_rate: format.rate, frames, settings, slice: None };
                Handle::Decoded(kira.play(data).ok()?)
            }
            Supply::Streamed(reader) => {
                let (stream, queued) = Stream::new(reader, format, start, loop_start);
                let data = StreamingSoundData::from_decoder(stream).fade_in_tween(fade);
                Handle::Streamed(kira.play(data.volume(volume).panning(pan).playback_rate(speed)).ok()?, queued)
            }
        };
        let Playback { id, loop_start, played, .. } = *playback;
        Some(Self { id, handle, sound, loop_start, in_mono, shaping, played })
    }

    /// Whether it still plays what the playback describes, which may have moved on by `step` seconds.
    pub fn fits(&self, playback: &Playback, in_mono: bool, step: f32) -> bool {
        (-SLACK..f64::from(step) + SLACK).contains(&(playback.played - self.played))
            && (self.loop_start, self.in_mono) == (playback.loop_start, in_mono)
            && playback.sound.get().is_some_and(|sound| sound.id() == self.sound.id())
    }

    pub fn follow(&mut self, playback: &Playback, shaping: Shaping, glide: Duration) {
        self.played = playback.played;
        if std::mem::replace(&mut self.shaping, shaping) != shaping {
            either!(&mut self.handle, set_volume(decibels(shaping.gain), over(glide)));
            either!(&mut self.handle, set_panning(Panning(shaping.pan), over(glide)));
            either!(&mut self.handle, set_playback_rate(f64::from(shaping.speed), over(glide)));
        }
    }

    pub fn stop(&mut self) {
        either!(&mut self.handle, stop(Tween { easing: Easing::InPowi(2), ..over(DECLICK) }));
    }

    /// For when nothing is being heard, so that it does not fade out when the device is back.
    pub fn cut(mut self) {
        either!(&mut self.handle, stop(over(Duration::ZERO)));
    }

    /// Lets a sound that has ended in the game reach its end here too.
    pub fn ring_out(&mut self) {
        either!(&mut self.handle, stop(Tween { easing: Easing::InPowi(6), ..over(RING_OUT) }));
    }

    pub fn is_over(&self) -> bool {
        either!(&self.handle, state()) == PlaybackState::Stopped
    }

    pub fn wait_for_stream(&self) {
        if let Handle::Streamed(handle, queued) = &self.handle {
            queued.wait_beyond((handle.position() * f64::from(self.sound.sample_rate())) as usize);
        }
    }
}

fn decibels(gain: f32) -> Decibels {
    Decibels((20.0 * gain.log10()).max(Decibels::SILENCE.0))
}

fn over(duration: Duration) -> Tween {
    Tween { duration, ..Tween::default() }
}
