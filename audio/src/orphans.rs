//! Sounds that outlive their entities.

use leveret_core::prelude::*;

use crate::SoundBuses;
use crate::track::Track;

#[derive(Default, Resource)]
#[data(internal)]
pub(crate) struct Orphans(pub Vec<Track>);

impl Orphans {
    pub fn adopt(&mut self, mut track: Track) {
        track.playbacks.retain(|playback| playback.loop_start.is_none() && !playback.is_over());
        if let Some(source) = &mut track.source {
            source.velocity = Vec3::ZERO;
        }
        if !track.playbacks.is_empty() {
            self.0.push(track);
        }
    }
}

#[system(stage = Presentation)]
pub(crate) mod play_orphans {
    use super::*;

    struct Inputs {
        buses: Res<SoundBuses>,
    }

    struct Outputs {
        orphans: Res<Orphans>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        outputs.orphans.0.retain_mut(|track| {
            track.advance(inputs.buses.dt(track.bus(), cx.time()), |_, _| {});
            !track.playbacks.is_empty()
        });
    }
}
