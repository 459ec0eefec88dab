//! What emitters, the music and the buses hear and say.

use std::sync::Arc;

use leveret_assets::Handle;
use leveret_core::prelude::*;

use crate::Sound;
use crate::limits::{MAX_PITCH, MAX_SECONDS, MAX_VOLUME, MIN_PITCH};

/// Has an emitter play from the beginning, over what it is playing already. Its own loop starts again instead.
#[derive(Clone, Debug, PartialEq, Event)]
#[data(from(Handle<Sound>))]
#[non_exhaustive]
pub struct PlaySound {
    /// What to play, once. The default is the emitter's own sound.
    pub sound: Option<Handle<Sound>>,
    /// Multiplies the emitter's volume.
    #[data(range(0.0, MAX_VOLUME))]
    pub volume: f32,
    /// Multiplies the emitter's pitch.
    #[data(range(MIN_PITCH, MAX_PITCH))]
    pub pitch: f32,
    /// Seconds over which it fades in.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
}

impl Default for PlaySound {
    fn default() -> Self {
        Self { sound: None, volume: 1.0, pitch: 1.0, fade: 0.0 }
    }
}

impl PlaySound {
    /// Plays this in place of the emitter's own sound.
    pub fn new(sound: impl Into<Handle<Sound>>) -> Self {
        Self { sound: Some(sound.into()), ..Self::default() }
    }
}

impl From<Handle<Sound>> for PlaySound {
    fn from(sound: Handle<Sound>) -> Self {
        Self::new(sound)
    }
}

leveret_core::with_methods!(PlaySound {
    with_volume => volume: f32,
    with_pitch => pitch: f32,
    with_fade => fade: f32,
});

/// Stops all that an emitter is playing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Event)]
#[non_exhaustive]
pub struct StopSound {
    /// Seconds over which it fades out.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
}

leveret_core::with_methods!(StopSound { with_fade => fade: f32, });

/// One of an emitter's sounds is over. It goes to the emitter and its ancestors.
#[derive(Clone, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct SoundEnded {
    /// The emitter's entity.
    pub emitter: Entity,
    /// What it played.
    pub sound: Handle<Sound>,
    /// Whether it was stopped, or could not be loaded, and so did not reach its end.
    pub stopped: bool,
}

/// Changes the music, whoever it is sent to. A piece that is playing already goes on, with these settings.
#[derive(Clone, Debug, PartialEq, Event)]
#[event(everyone)]
#[data(from(Handle<Sound>))]
#[non_exhaustive]
pub struct PlayMusic {
    /// The piece.
    pub sound: Handle<Sound>,
    /// Seconds over which it fades in, and what was playing fades out.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
    /// Multiplies the samples.
    #[data(default = 1.0, range(0.0, MAX_VOLUME))]
    pub volume: f32,
    /// Plays it again and again, with no gap.
    #[data(default = true)]
    pub looping: bool,
    /// Seconds into the piece that a loop goes back to, so that its opening plays once.
    #[data(range(0.0, MAX_SECONDS))]
    pub loop_start: f32,
}

impl PlayMusic {
    /// Loops this, from now.
    pub fn new(sound: impl Into<Handle<Sound>>) -> Self {
        Self { sound: sound.into(), fade: 0.0, volume: 1.0, looping: true, loop_start: 0.0 }
    }
}

impl From<Handle<Sound>> for PlayMusic {
    fn from(sound: Handle<Sound>) -> Self {
        Self::new(sound)
    }
}

leveret_core::with_methods!(PlayMusic {
    with_fade => fade: f32,
    with_volume => volume: f32,
    with_looping => looping: bool,
    with_loop_start => loop_start: f32,
});

/// Stops the music, whoever it is sent to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Event)]
#[event(everyone)]
#[non_exhaustive]
pub struct StopMusic {
    /// Seconds over which it fades out.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
}

leveret_core::with_methods!(StopMusic { with_fade => fade: f32, });

/// A piece of music is over. It goes to everyone.
#[derive(Clone, Debug, PartialEq, Event)]
#[non_exhaustive]
pub struct MusicEnded {
    /// The piece.
    pub sound: Handle<Sound>,
    /// Whether it was stopped or replaced, or could not be loaded, and so did not reach its end.
    pub stopped: bool,
}

/// Changes the game's volume for a bus, whoever it is sent to.
#[derive(Clone, Debug, PartialEq, Event)]
#[event(everyone)]
#[non_exhaustive]
pub struct SetBusVolume {
    /// The bus's name.
    pub bus: Arc<str>,
    /// Its new volume.
    #[data(default = 1.0, range(0.0, MAX_VOLUME))]
    pub volume: f32,
    /// Real seconds that the change takes.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
}

impl SetBusVolume {
    /// Sets it at once.
    pub fn new(bus: &str, volume: f32) -> Self {
        Self { bus: bus.into(), volume, fade: 0.0 }
    }
}

leveret_core::with_methods!(SetBusVolume { with_fade => fade: f32, });
