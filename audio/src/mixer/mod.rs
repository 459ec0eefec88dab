//! From game state to samples. This side only reads the world: nothing in it reaches game state.
//!
//! Each frame, every playback is heard from where the listener is, the most important are given voices, and each voice is
//! a sound in kira whose volume, pan and speed glide to their new values.

mod backend;
mod buffer;
mod device;
mod listener;
mod stream;
mod voice;
mod voices;

use std::cell::RefCell;

use leveret_core::prelude::*;

use self::buffer::Buffer;
use self::device::Device;
pub use self::listener::SoundListener;
use self::voices::{MAX_VOICES, Voices};
use crate::SoundState;

/// How the game's sound is mixed.
#[derive(Clone, Copy, Debug, PartialEq, Resource)]
#[non_exhaustive]
pub struct SoundSettings {
    /// How many sounds are heard at once. The rest play on unheard.
    #[data(range(0.0, MAX_VOICES))]
    pub voices: u32,
    /// Metres a second, for the Doppler effect.
    #[data(positive)]
    pub speed_of_sound: f32,
}

impl Default for SoundSettings {
    fn default() -> Self {
        Self { voices: 48, speed_of_sound: 343.0 }
    }
}

/// Where the game's sound goes. Give one to `World::insert_thread_bound`; an `App` that is not headless has the device.
pub struct SoundOutput(RefCell<Sink>);

leveret_core::brief_debug!(SoundOutput);

enum Sink {
    /// A device that nothing has needed yet.
    Unopened,
    Device(Voices, Device),
    Buffer(Voices, Box<Buffer>),
}

impl SoundOutput {
    /// The system's default device. It is opened once the game has an emitter or music, and again whenever it is lost.
    pub fn device() -> Self {
        Self(RefCell::new(Sink::Unopened))
    }

    /// Memory, at so many samples a second, from 1,000 to 768,000. Each frame adds as much sound as the frame is long.
    ///
    /// It waits for streams to be decoded, so the same run gives the same samples.
    pub fn buffer(sample_rate: u32) -> Self {
        let sample_rate = sample_rate.clamp(1_000, 768_000);
        let (voices, renderer) = Voices::new(sample_rate);
        Self(RefCell::new(Sink::Buffer(voices, Buffer::new(renderer, sample_rate).into())))
    }

    /// Empties a buffer, and gives its pairs of left and right samples. A device has none.
    pub fn take_samples(&self) -> Vec<[f32; 2]> {
        match &mut *self.0.borrow_mut() {
            Sink::Buffer(_, buffer) => buffer.take(),
            _ => Vec::new(),
        }
    }

    /// How many sounds have voices. This is no game state.
    pub fn voices(&self) -> usize {
        match &*self.0.borrow() {
            Sink::Unopened => 0,
            Sink::Device(voices, _) | Sink::Buffer(voices, _) => voices.count(),
        }
    }

    /// Returns a warning to report.
    fn mix(&self, world: &World) -> Option<String> {
        let sink = &mut *self.0.borrow_mut();
        if matches!(sink, Sink::Unopened) && has_sound(world) {
            let (voices, renderer) = Voices::new(device::USUAL_RATE);
            *sink = Sink::Device(voices, Device::open(renderer));
        }
        match sink {
            Sink::Unopened => {}
            Sink::Device(voices, device) => {
                if device.is_lost() {
                    voices.release_all()
                } else {
                    voices.follow(world)
                }
                return device.take_warning();
            }
            Sink::Buffer(voices, buffer) => {
                voices.follow(world);
                buffer.render(world.time().real_dt(), || voices.wait_for_streams());
            }
        }
        None
    }
}

fn has_sound(world: &World) -> bool {
    world.query::<&SoundState>().next().is_some() || voices::tracks(world).any(|(_, track)| !track.playbacks.is_empty())
}

/// Brings the [`SoundOutput`], if there is one, up to date with what is playing.
#[system(stage = Last)]
pub mod mix_sounds {
    use super::*;

    fn late_update(world: &mut World) {
        if let Some(warning) = world.thread_bound::<SoundOutput>().and_then(|output| output.mix(world)) {
            world.report(warning);
        }
    }
}
