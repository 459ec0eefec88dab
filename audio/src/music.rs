//! The music: one piece at a time, which belongs to no entity.

use leveret_core::prelude::*;

use crate::buses::MUSIC;
use crate::track::Track;
use crate::{MusicEnded, PlayMusic, Playback, SoundBuses, StopMusic, limits};

/// What music is playing. It goes on from one scene to the next, and never loses its voice to an emitter.
#[derive(Clone, Debug, PartialEq, Resource)]
#[data(internal)]
pub struct Music {
    pub(crate) track: Track,
}

impl Default for Music {
    fn default() -> Self {
        Self { track: Track { priority: i32::MAX, bus: Some(MUSIC.into()), ..Track::default() } }
    }
}

impl Music {
    /// The piece that is playing or fading in, and not one that is fading out.
    pub fn current(&self) -> Option<&Playback> {
        self.track.playbacks.iter().find(|playback| playback.goes_on())
    }

    pub(crate) fn play(&mut self, request: &PlayMusic, id: u64) {
        if self.current().is_none_or(|current| current.sound != request.sound) {
            self.track.stop(request.fade, |_| true);
            self.track.add(Playback::new(id, request.sound.clone(), request.fade));
        }
        if let Some(current) = self.track.playbacks.iter_mut().find(|playback| playback.goes_on()) {
            current.volume = limits::volume(request.volume);
            current.loop_start = request.looping.then(|| limits::seconds(request.loop_start));
        }
    }
}

#[system(stage = Presentation)]
pub(crate) mod play_music {
    use super::*;

    struct Inputs {
        buses: Res<SoundBuses>,
    }

    struct Outputs {
        music: Res<Music>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        outputs.music.track.advance(inputs.buses.dt(MUSIC, cx.time()), |playback, stopped| {
            cx.send(To::Everyone, MusicEnded { sound: playback.sound.clone(), stopped });
        });
    }

    fn on_play(outputs: &mut Outputs, request: &PlayMusic, cx: &mut Context) {
        outputs.music.play(request, cx.random().u64());
    }

    fn on_stop(outputs: &mut Outputs, request: &StopMusic) {
        outputs.music.track.stop(request.fade, |_| true);
    }
}
