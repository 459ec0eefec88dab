//! Microscene nodes for sound. A `target` that is left out is the graph's own entity.

use std::sync::Arc;

use leveret_assets::Handle;
use leveret_core::prelude::*;
use leveret_systems::microscenes::{GameMicroscenes, Listing, Node, NodeContext, Progress};
use leveret_systems::scripts::{Access, Outcome};

use crate::limits::{MAX_PITCH, MAX_SECONDS, MAX_VOLUME, MIN_PITCH};
use crate::{Music, Sound, SoundBuses, SoundEmitter, SoundState, commands, events};

pub(crate) fn add_all(game: &mut Game) {
    game.add_node::<PlaySound>().add_node::<StopSound>().add_node::<SetBusVolume>();
    game.add_node::<PlayMusic>().add_node::<StopMusic>();
}

/// Plays a sound. An entity that has no emitter is given one, which is positional only if it is named as the target.
#[derive(Node, Clone, Debug)]
#[data(from(Handle<Sound>))]
#[non_exhaustive]
pub struct PlaySound {
    /// Where it plays.
    pub target: Option<Entity>,
    /// What to play, once. The default is the emitter's own sound.
    pub sound: Option<Handle<Sound>>,
    /// Multiplies the emitter's volume.
    #[data(range(0.0, MAX_VOLUME))]
    pub volume: f32,
    /// Multiplies the emitter's pitch.
    #[data(range(MIN_PITCH, MAX_PITCH))]
    pub pitch: f32,
    /// Seconds over which it fades in, and out if it is cancelled.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
    /// Lasts until the sound ends, and stops it if cancelled.
    pub wait: bool,
    /// Where it plays, the playback's id, and the frame that asked for it.
    #[data(internal)]
    asked: Option<(Entity, u64, u64)>,
}

impl Default for PlaySound {
    fn default() -> Self {
        Self { target: None, sound: None, volume: 1.0, pitch: 1.0, fade: 0.0, wait: false, asked: None }
    }
}

impl From<Handle<Sound>> for PlaySound {
    fn from(sound: Handle<Sound>) -> Self {
        Self { sound: Some(sound), ..Self::default() }
    }
}

leveret_core::with_methods!(PlaySound {
    with_target => target: Entity,
    with_volume => volume: f32,
    with_pitch => pitch: f32,
    with_fade => fade: f32,
    with_wait => wait: bool,
});

impl Node for PlaySound {
    fn listing() -> Listing {
        Listing::new("Sound", '🔊')
    }

    fn declare(access: &mut Access) {
        access.lookup::<SoundState>();
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let Self { target, sound, volume, pitch, fade, .. } = self.clone();
        let (request, id) = (events::PlaySound { sound, volume, pitch, fade }, cx.random().u64());
        let entity = target.unwrap_or(cx.entity());
        self.asked = Some((entity, id, cx.time().frame()));
        cx.act_on(entity, move |world, entity| {
            let has_own = world.get::<SoundEmitter>(entity).is_some_and(|emitter| emitter.takes().next().is_some());
            if request.sound.is_none() && !has_own {
                return Err("it names no `sound`, and its target has no `SoundEmitter` with one".into());
            }
            Ok(commands::play(world, entity, &request, id, target.is_some())?)
        });
        Ok(Progress::finished_if(!self.wait))
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let Some((entity, id, frame)) = self.asked else { return Ok(Progress::Finished) };
        let is_playing = cx.lookup::<SoundState>(entity).is_some_and(|state| state.playbacks().any(|it| it.id == id));
        Ok(Progress::finished_if(!is_playing && cx.time().frame() != frame))
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        let fade = self.fade;
        if let Some((entity, id, _)) = self.asked {
            cx.defer(move |world| {
                if let Some(state) = world.get_mut::<SoundState>(entity) {
                    state.track.stop(fade, |playback| playback.id == id);
                }
            });
        }
        Ok(())
    }
}

/// Stops all that an emitter is playing.
#[derive(Node, Clone, Copy, Debug, Default)]
#[data(from(Entity))]
#[non_exhaustive]
pub struct StopSound {
    /// The emitter's entity.
    pub target: Option<Entity>,
    /// Seconds over which it fades out.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
}

impl From<Entity> for StopSound {
    fn from(target: Entity) -> Self {
        Self { target: Some(target), fade: 0.0 }
    }
}

leveret_core::with_methods!(StopSound { with_fade => fade: f32, });

impl Node for StopSound {
    fn listing() -> Listing {
        Listing::new("Sound", '🔇')
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let fade = self.fade;
        cx.act_on(self.target.unwrap_or(cx.entity()), move |world, target| {
            world.get_mut::<SoundState>(target).ok_or("its target has no `SoundEmitter`")?.stop(fade);
            Ok(())
        });
        Ok(Progress::Finished)
    }
}

/// Changes the music. A piece that is playing already goes on, with these settings.
#[derive(Node, Clone, Debug)]
#[data(from(Handle<Sound>))]
#[non_exhaustive]
pub struct PlayMusic {
    /// The piece.
    pub sound: Handle<Sound>,
    /// Seconds over which it fades in and what was playing fades out, and over which it fades out if it is cancelled.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
    /// Multiplies the samples.
    #[data(default = 1.0, range(0.0, MAX_VOLUME))]
    pub volume: f32,
    /// Plays it again and again, with no gap.
    #[data(default = true)]
    pub looping: bool,
    /// Seconds into the piece that a loop goes back to.
    #[data(range(0.0, MAX_SECONDS))]
    pub loop_start: f32,
    /// Plays it once, lasts until it ends or is replaced, and stops it if cancelled.
    pub wait: bool,
    #[data(internal)]
    asked_in: u64,
}

impl From<Handle<Sound>> for PlayMusic {
    fn from(sound: Handle<Sound>) -> Self {
        Self { sound, fade: 0.0, volume: 1.0, looping: true, loop_start: 0.0, wait: false, asked_in: 0 }
    }
}

leveret_core::with_methods!(PlayMusic {
    with_fade => fade: f32,
    with_volume => volume: f32,
    with_looping => looping: bool,
    with_loop_start => loop_start: f32,
    with_wait => wait: bool,
});

impl Node for PlayMusic {
    fn listing() -> Listing {
        Listing::new("Sound", '🎵')
    }

    fn declare(access: &mut Access) {
        access.resource::<Music>();
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let Self { sound, fade, volume, looping, loop_start, wait, .. } = self.clone();
        let (request, id) =
            (events::PlayMusic { sound, fade, volume, looping: looping && !wait, loop_start }, cx.random().u64());
        self.asked_in = cx.time().frame();
        change_music(cx, move |music| music.play(&request, id));
        Ok(Progress::finished_if(!wait))
    }

    fn update(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let is_current = cx.resource().and_then(Music::current).is_some_and(|current| current.sound == self.sound);
        Ok(Progress::finished_if(!is_current && cx.time().frame() != self.asked_in))
    }

    fn cancel(&mut self, cx: &mut NodeContext) -> Outcome {
        let Self { sound, fade, .. } = self.clone();
        change_music(cx, move |music| music.track.stop(fade, |playback| playback.sound == sound));
        Ok(())
    }
}

/// Stops the music.
#[derive(Node, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct StopMusic {
    /// Seconds over which it fades out.
    #[data(range(0.0, MAX_SECONDS))]
    pub fade: f32,
}

leveret_core::with_methods!(StopMusic { with_fade => fade: f32, });

impl Node for StopMusic {
    fn listing() -> Listing {
        Listing::new("Sound", '⏹')
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let fade = self.fade;
        change_music(cx, move |music| music.track.stop(fade, |_| true));
        Ok(Progress::Finished)
    }
}

fn change_music(cx: &mut NodeContext, change: impl FnOnce(&mut Music) + Send + 'static) {
    cx.defer(|world| _ = world.resource_mut().map(change));
}

/// Changes the game's volume for a bus, and goes on at once.
#[derive(Node, Clone, Debug)]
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
    /// One that sets it at once.
    pub fn new(bus: &str, volume: f32) -> Self {
        Self { bus: bus.into(), volume, fade: 0.0 }
    }
}

leveret_core::with_methods!(SetBusVolume { with_fade => fade: f32, });

impl Node for SetBusVolume {
    fn listing() -> Listing {
        Listing::new("Sound", '🔉')
    }

    fn start(&mut self, cx: &mut NodeContext) -> Outcome<Progress> {
        let (Self { bus, volume, fade }, entity) = (self.clone(), cx.entity());
        let request = events::SetBusVolume { bus, volume, fade };
        cx.defer(move |world| {
            if let Some(Err(cause)) = world.resource_mut::<SoundBuses>().map(|buses| buses.set_volume(&request)) {
                let path = world.path(entity);
                world.report(format_args!("a `SetBusVolume` in the microscene of `{path}` was refused: {cause}"));
            }
        });
        Ok(Progress::Finished)
    }
}
