//! Sound for Leveret games, on kira.
//!
//! What is playing, and how far it has come, is game state: it is counted from the length of each [`Sound`], and saves
//! hold it. A [`SoundOutput`] follows that state at the end of each frame, and nothing flows back from it.
//!
//! ```
//! use leveret_audio::prelude::*;
//! use leveret_core::prelude::*;
//!
//! let mut game = Game::new();
//! let world = game.add_module(Sounds).world_mut();
//! world.insert_thread_bound(SoundOutput::buffer(48_000));
//! let hum = Sound::mono(8_000, (0..8_000).map(|index| (index as f32 * 0.3).sin() * 0.5)).unwrap();
//! world.spawn((SoundEmitter::new(hum), Transform::from_xyz(-5.0, 0.0, 0.0)));
//! game.frame(Time::DEFAULT_STEP).unwrap();
//!
//! let heard = game.world().thread_bound::<SoundOutput>().unwrap().take_samples();
//! assert!(heard.iter().any(|[left, right]| left.abs() > 0.1 && *right == 0.0));
//! ```

#![warn(missing_debug_implementations)]

mod buses;
mod commands;
mod emitter;
mod events;
mod limits;
mod mixer;
mod music;
pub mod nodes;
mod orphans;
mod place;
mod play;
mod playback;
mod sound;
mod state;
mod track;

use leveret_assets::WorldAssets;
use leveret_core::prelude::*;
use leveret_systems::Transforms;
use leveret_systems::microscenes::Microscenes;

pub use buses::{Bus, SoundBus, SoundBuses};
pub use commands::{ContextSounds, WorldSounds};
pub use emitter::{Falloff, SoundEmitter};
pub use events::{MusicEnded, PlayMusic, PlaySound, SetBusVolume, SoundEnded, StopMusic, StopSound};
pub use mixer::{SoundListener, SoundOutput, SoundSettings, mix_sounds};
pub use music::Music;
pub use place::{SoundPlace, locate_sounds};
pub use play::play_sounds;
pub use playback::Playback;
pub use sound::{Sound, SoundError};
pub use state::SoundState;

/// What most games need.
pub mod prelude {
    pub use crate::{
        ContextSounds, Music, MusicEnded, PlayMusic, PlaySound, SetBusVolume, Sound, SoundBus, SoundBuses,
        SoundEmitter, SoundEnded, SoundListener, SoundOutput, SoundState, Sounds, StopMusic, StopSound, WorldSounds,
    };
}

/// The module that plays each [`SoundEmitter`] and the [`Music`]. Nothing is heard without a [`SoundOutput`].
///
/// It adds [`Transforms`] and [`Microscenes`], and so a default asset server if the game has none yet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sounds;

impl Module for Sounds {
    fn build(self, game: &mut Game) {
        game.add_module(Transforms).add_module(Microscenes);
        let world = game.world_mut();
        world.assets().add_kind::<Sound>();
        ensure::<SoundBuses>(world);
        ensure::<SoundSettings>(world);
        ensure::<Music>(world);
        ensure::<orphans::Orphans>(world);
        game.add_system(buses::fade_buses).add_system(music::play_music).add_system(orphans::play_orphans);
        game.add_system(locate_sounds).add_system(play_sounds).add_system(mix_sounds);
        nodes::add_all(game);
    }
}

fn ensure<R: Resource + Default>(world: &mut World) {
    if world.resource::<R>().is_none() {
        world.insert_resource(R::default());
    }
}
