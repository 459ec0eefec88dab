//! What an emitter is playing.

use leveret_assets::Handle;
use leveret_core::prelude::*;

use crate::emitter::MAX_OVERLAP;
use crate::limits::{self, MAX_VARIATION, within};
use crate::orphans::Orphans;
use crate::playback::Phase;
use crate::track::Track;
use crate::{PlaySound, Playback, Sound, SoundBus, SoundEmitter, SoundPlace};

/// What a [`SoundEmitter`] is playing. It comes with the emitter.
#[derive(Clone, Debug, Default, PartialEq, Component)]
#[component(on_remove = Self::removed)]
#[data(internal)]
pub struct SoundState {
    pub(crate) track: Track,
    /// Whether it has played its own sound or been stopped, so that `autoplay` has no more to do.
    pub(crate) has_begun: bool,
    /// If its sounds may outlive the entity, the frame in which they were last known to be running.
    outlives_from: Option<u64>,
    /// So that a fault is reported once.
    pub(crate) is_faulty: bool,
    last_take: Option<u32>,
}

impl SoundState {
    /// Whether any of its sounds has yet to end.
    pub fn is_playing(&self) -> bool {
        self.playbacks().next().is_some()
    }

    /// Its sounds that have yet to end, oldest first.
    pub fn playbacks(&self) -> impl Iterator<Item = &Playback> {
        self.track.playing()
    }

    /// Copies what its sounds need in order to go on without the entity.
    pub(crate) fn follow(
        &mut self,
        emitter: &SoundEmitter,
        place: Option<&SoundPlace>,
        bus: Option<&SoundBus>,
        frame: u64,
    ) {
        self.outlives_from = emitter.outlives_entity.then_some(frame);
        self.track.follow(emitter, place, bus);
    }

    /// All that is random about the play comes from its `id`.
    pub(crate) fn play(&mut self, emitter: &SoundEmitter, request: &PlaySound, id: u64) {
        let random = &mut Random::new(id);
        let Some(sound) = request.sound.as_ref().or_else(|| self.pick_take(emitter, random)) else { return };
        let mut playback = Playback::new(id, sound.clone(), request.fade);
        let mut vary = |share| 1.0 + within(share, 0.0, MAX_VARIATION) * random.range(-1.0..1.0);
        playback.volume = limits::volume(request.volume) * vary(emitter.volume_variation);
        playback.pitch = limits::pitch(request.pitch) * vary(emitter.pitch_variation);
        playback.is_own = request.sound.is_none();
        self.has_begun |= playback.is_own;
        if playback.is_own && emitter.looping {
            self.track.stop(request.fade, |playback| playback.is_own);
            playback.loop_start = Some(limits::seconds(emitter.loop_start));
            playback.phase = Phase::Waiting(if emitter.random_start { random.f32() } else { 0.0 });
        }

        let others = self.track.playbacks.iter().filter(|playback| playback.goes_on()).count();
        let excess = (others + 1).saturating_sub(emitter.overlap.clamp(1, MAX_OVERLAP) as usize);
        let passing = self.track.playbacks.iter_mut().filter(|old| old.goes_on() && old.loop_start.is_none());
        passing.take(excess).for_each(|oldest| oldest.stop(0.0));
        self.track.add(playback);
    }

    pub(crate) fn stop(&mut self, fade: f32) {
        self.has_begun = true;
        self.track.stop(fade, |_| true);
    }

    fn pick_take<'a>(&mut self, emitter: &'a SoundEmitter, random: &mut Random) -> Option<&'a Handle<Sound>> {
        let count = emitter.takes().count();
        let index = match self.last_take {
            Some(last) if count > 1 => (last as usize + 1 + random.below(count - 1)) % count,
            _ => random.below(count),
        };
        self.last_take = Some(index as u32);
        emitter.takes().nth(index)
    }

    /// Has its own sound begin or cease to loop, and a loop change to the emitter's new sound.
    pub(crate) fn take_edits(&mut self, emitter: &SoundEmitter, new_id: impl FnOnce() -> u64) {
        let own = self.track.playbacks.iter_mut().rfind(|playback| playback.is_own && playback.goes_on());
        let Some(own) = own else { return };
        own.loop_start = emitter.looping.then(|| limits::seconds(emitter.loop_start));
        if emitter.looping && emitter.takes().all(|take| *take != own.sound) {
            own.stop(0.0);
            self.play(emitter, &PlaySound::default(), new_id());
        }
    }

    fn removed(&mut self, hook: &mut Hook) {
        // Those of a disabled entity have stood still, and should not come back now.
        if self.outlives_from.is_some_and(|frame| hook.time().frame().saturating_sub(frame) <= 1)
            && hook.cause() == HookCause::Despawned
            && let Some(orphans) = hook.resource_mut::<Orphans>()
        {
            orphans.adopt(std::mem::take(&mut self.track));
        }
    }
}
