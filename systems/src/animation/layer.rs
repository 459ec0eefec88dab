//! One motion, with those that it is fading in over.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_assets::{AssetRef, Clip};
use leveret_core::prelude::*;

use super::playhead::{Playhead, Travel};
use super::symbol::Symbol;
use super::{ClipEvent, ClipFinished, Motion, share};

/// A cross-fade in every frame would otherwise keep every motion.
const MOST_FADING: usize = 8;

/// For each name, how much a layer moves that entity and all below it. Empty, it moves everything.
pub(super) type Mask = BTreeMap<Symbol, f32>;

/// Plays a [`Motion`] over what the layers before it gave.
#[derive(Clone, Debug, PartialEq, Data)]
pub struct AnimationLayer {
    /// What it plays. Changing this keeps the place, as a share of the length.
    pub motion: Motion,
    /// How much it shows. At 0 it goes on playing, but sends no [`ClipEvent`].
    #[data(range(0.0, 1.0))]
    pub weight: f32,
    /// What it does to the pose beneath.
    pub mode: LayerMode,
    /// For each name, how much it moves that entity and all below it. Empty, it moves everything.
    #[data(shown)]
    pub(super) mask: Mask,
    #[data(internal)]
    pub(super) state: Option<Symbol>,
    #[data(internal)]
    pub(super) playhead: Playhead,
    /// The motion has the share that these leave.
    #[data(internal)]
    fading: Vec<Fading>,
    /// In seconds.
    #[data(internal)]
    fade_left: f32,
}

/// What an [`AnimationLayer`] does to the pose beneath it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum LayerMode {
    /// Takes its place, wherever the clip has a channel.
    #[default]
    Override,
    /// Adds how far the clip is from its own first frame, as for a flinch.
    Additive,
    /// Adds how far the clip is from the rest pose, as for a held lean.
    AdditiveFromRest,
}

#[derive(Clone, Debug, PartialEq, Data)]
struct Fading {
    motion: Motion,
    playhead: Playhead,
    share: f32,
}

/// A clip's part in this frame.
#[derive(Clone)]
pub(super) struct Playing {
    pub clip: AssetRef<Clip>,
    pub layer: usize,
    /// Within its layer.
    pub weight: f32,
    pub travel: Travel,
}

/// What the layers of one animator played. It is kept for its memory.
#[derive(Clone, Default)]
pub(super) struct Played {
    /// By layer.
    pub clips: Vec<Playing>,
    /// The events of one stretch: how far into it each is, its place among those given, and its name.
    due: Vec<(f64, usize, Arc<str>)>,
}

impl Default for AnimationLayer {
    fn default() -> Self {
        Self::new(Motion::default())
    }
}

impl AnimationLayer {
    /// One that overrides every bone in full.
    pub fn new(motion: impl Into<Motion>) -> Self {
        let (mode, mask, state, playhead, fading, fade_left) = Default::default();
        Self { motion: motion.into(), weight: 1.0, mode, mask, state, playhead, fading, fade_left }
    }

    /// Sets [`AnimationLayer::weight`].
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Sets [`AnimationLayer::mode`].
    #[must_use]
    pub fn with_mode(self, mode: LayerMode) -> Self {
        Self { mode, ..self }
    }

    /// Has it move only these entities and those below them, each by the weight of the nearest that is named.
    #[must_use]
    pub fn with_mask<'a>(self, weights: impl IntoIterator<Item = (&'a str, f32)>) -> Self {
        Self { mask: weights.into_iter().map(|(name, weight)| (name.into(), weight)).collect(), ..self }
    }

    /// Plays a motion from its start, at once.
    pub fn play(&mut self, motion: impl Into<Motion>) {
        self.switch(motion.into(), 0.0);
    }

    /// Fades to a motion over `seconds`, while what played before goes on. If that motion is playing already and has
    /// not finished, it only takes the new speed, so this can be called in every frame.
    pub fn cross_fade(&mut self, motion: impl Into<Motion>, seconds: f32) {
        let motion = motion.into();
        if self.motion.is_same_but_for_speed(&motion) && (motion.looping || !self.playhead.finished) {
            self.motion.speed = motion.speed;
        } else {
            self.switch(motion, seconds);
        }
    }

    /// Fades over `seconds` to the layers beneath, or to the rest pose.
    pub fn stop(&mut self, seconds: f32) {
        self.cross_fade(Motion::default(), seconds);
    }

    /// Jumps to a share of the motion's length, from 0 to 1. What is jumped over sends no events and moves no root.
    pub fn seek(&mut self, progress: f32) {
        self.playhead.seek(progress);
    }

    /// Where the motion is, as a share of its length.
    pub fn progress(&self) -> f32 {
        self.playhead.phase(&self.motion) as f32
    }

    /// Whether a motion that does not loop has reached its end.
    pub fn is_finished(&self) -> bool {
        self.playhead.finished
    }

    /// The state that the animator's [graph](super::AnimationGraph) has it in.
    pub fn state(&self) -> Option<&str> {
        self.state.as_ref().map(Symbol::as_str)
    }

    pub(super) fn switch(&mut self, motion: Motion, seconds: f32) {
        let share = self.share();
        let (motion, playhead) = (std::mem::replace(&mut self.motion, motion), std::mem::take(&mut self.playhead));
        self.fade_left = seconds;
        if share > 0.0 {
            self.fading.push(Fading { motion, playhead, share });
        }
        if self.fading.len() > MOST_FADING {
            let oldest = self.fading.remove(0);
            self.fading[0].share += oldest.share;
        }
    }

    fn share(&self) -> f32 {
        share(1.0 - self.fading.iter().map(|fading| fading.share).sum::<f32>())
    }

    /// Plays one frame, as the layer of this number.
    pub(super) fn advance(
        &mut self,
        layer: usize,
        seconds: f32,
        parameters: &BTreeMap<Symbol, f32>,
        played: &mut Played,
        cx: &mut Context,
    ) {
        let (first, was_finished) = (played.clips.len(), self.playhead.finished);
        // A fade waits for what it leads to.
        if let Some(travel) = played.add(layer, &self.motion, &mut self.playhead, seconds, parameters) {
            if self.weight > 0.0 {
                played.send_events(layer, &self.motion, first, travel, cx);
            }
            if self.playhead.finished && !was_finished && played.clips.len() > first {
                cx.send(To::Itself | To::Ancestors, ClipFinished { layer });
            }
            self.fade(seconds.abs());
        }
        played.scale(first, self.share());
        for Fading { motion, playhead, share } in &mut self.fading {
            let first = played.clips.len();
            played.add(layer, motion, playhead, seconds, parameters);
            played.scale(first, *share);
        }
    }

    fn fade(&mut self, seconds: f32) {
        let kept = share(1.0 - seconds / self.fade_left.max(0.0));
        self.fade_left = if kept > 0.0 { self.fade_left - seconds } else { 0.0 };
        self.fading.iter_mut().for_each(|fading| fading.share *= kept);
        self.fading.retain(|fading| fading.share > 0.0);
    }
}

impl Played {
    /// Moves a playhead and lists the motion's clips, unless they are still loading.
    fn add(
        &mut self,
        layer: usize,
        motion: &Motion,
        playhead: &mut Playhead,
        seconds: f32,
        parameters: &BTreeMap<Symbol, f32>,
    ) -> Option<Travel> {
        let (first, mut duration) = (self.clips.len(), 0.0);
        let is_ready = motion.weigh(parameters, |clip, weight| {
            duration += clip.duration() * weight;
            self.clips.push(Playing { clip, layer, weight, travel: Travel::default() });
        });
        let travel = is_ready.then(|| playhead.advance(motion, seconds, duration))?;
        self.clips[first..].iter_mut().for_each(|playing| playing.travel = travel);
        Some(travel)
    }

    fn scale(&mut self, first: usize, by: f32) {
        self.clips[first..].iter_mut().for_each(|playing| playing.weight *= share(by));
    }

    /// Of a blend's clips only the heaviest is heard, since each would mark the same footfall.
    fn send_events(&mut self, layer: usize, motion: &Motion, first: usize, travel: Travel, cx: &mut Context) {
        let heaviest = self.clips[first..].iter().max_by(|a, b| a.weight.total_cmp(&b.weight));
        let (markers, duration) = heaviest.map_or((&[][..], 0.0), |it| (it.clip.markers(), it.clip.duration()));
        let marked = markers.iter().map(|marker| (&marker.name, marker.time / duration));
        let events = marked.chain(motion.events.iter().map(|cue| (&cue.name, cue.at)));
        for stretch in travel.stretches() {
            for (order, (name, at)) in events.clone().enumerate() {
                let at = f64::from(share(at));
                if stretch.contains(at) {
                    self.due.push(((at - stretch.from).abs(), order, Arc::clone(name)));
                }
            }
            self.due.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            self.due.drain(..).for_each(|(.., name)| cx.send(To::Itself | To::Ancestors, ClipEvent { name, layer }));
        }
    }
}
