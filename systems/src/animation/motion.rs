//! What a layer plays.

use std::collections::BTreeMap;
use std::sync::Arc;

use leveret_assets::{AssetRef, Clip, Handle, LoadState};
use leveret_core::prelude::*;

use super::symbol::Symbol;

/// Weighing a blend costs the square of this.
pub(super) const MOST_BLENDED: usize = 64;

/// A clip or a blend of clips, and how to play it. The default plays nothing.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(Handle<Clip>))]
pub struct Motion {
    /// The clip, unless there is a blend.
    #[data(shown)]
    pub(super) clip: Option<Handle<Clip>>,
    /// Clips that parameters choose between.
    #[data(shown)]
    pub(super) blend: Option<Blend>,
    /// 1 is as it was made, 0 holds it and a negative one plays it backwards.
    pub speed: f32,
    /// Whether it starts again at its end. If not, it holds its last pose.
    pub looping: bool,
    /// Where it starts, as a share of its length. Played backwards, one that would start at 0 starts at 1.
    #[data(range(0.0, 1.0))]
    pub start: f32,
    /// Moments to tell of, besides the clip's own markers.
    #[data(shown)]
    pub(super) events: Vec<Cue>,
}

#[derive(Clone, Debug, PartialEq, Data)]
pub(super) struct Cue {
    pub name: Arc<str>,
    /// A share of the motion's length.
    #[data(range(0.0, 1.0))]
    pub at: f32,
}

#[derive(Clone, Debug, PartialEq, Data)]
pub(super) struct Blend {
    /// The parameter that moves across the clips.
    pub x: Option<Symbol>,
    /// A second one, for clips that lie in a plane.
    pub y: Option<Symbol>,
    pub clips: Vec<BlendPoint>,
}

#[derive(Clone, Debug, PartialEq, Data)]
pub(super) struct BlendPoint {
    pub clip: Handle<Clip>,
    /// The first parameter's value at which only this clip shows.
    pub x: f32,
    /// The second's.
    pub y: f32,
}

impl Default for Motion {
    fn default() -> Self {
        Self { clip: None, blend: None, speed: 1.0, looping: true, start: 0.0, events: Vec::new() }
    }
}

impl From<Handle<Clip>> for Motion {
    fn from(clip: Handle<Clip>) -> Self {
        Self::new(clip)
    }
}

impl Motion {
    /// One clip, looping.
    pub fn new(clip: impl Into<Handle<Clip>>) -> Self {
        Self { clip: Some(clip.into()), ..Self::default() }
    }

    /// Up to 64 clips along a line. The two on either side of the [parameter](super::Animator::set) are mixed, in step.
    pub fn blend_1d(parameter: &str, clips: impl IntoIterator<Item = (f32, Handle<Clip>)>) -> Self {
        let clips = clips.into_iter().map(|(x, clip)| BlendPoint { clip, x, y: 0.0 }).collect();
        Self { blend: Some(Blend { x: Some(parameter.into()), y: None, clips }), ..Self::default() }
    }

    /// Up to 64 clips anywhere in a plane. Those around the point that two parameters give are mixed, in step.
    pub fn blend_2d([x, y]: [&str; 2], clips: impl IntoIterator<Item = (Vec2, Handle<Clip>)>) -> Self {
        let clips = clips.into_iter().map(|(Vec2 { x, y }, clip)| BlendPoint { clip, x, y }).collect();
        Self { blend: Some(Blend { x: Some(x.into()), y: Some(y.into()), clips }), ..Self::default() }
    }

    /// Sets [`Motion::speed`].
    #[must_use]
    pub fn with_speed(self, speed: f32) -> Self {
        Self { speed, ..self }
    }

    /// Sets [`Motion::start`].
    #[must_use]
    pub fn with_start(self, start: f32) -> Self {
        Self { start, ..self }
    }

    /// The same, not looping.
    #[must_use]
    pub fn once(self) -> Self {
        Self { looping: false, ..self }
    }

    /// Sends a [`ClipEvent`](super::ClipEvent) at this share of each pass, from 0 to 1.
    #[must_use]
    pub fn with_event(mut self, name: &str, at: f32) -> Self {
        self.events.push(Cue { name: name.into(), at });
        self
    }

    pub(super) fn is_same_but_for_speed(&self, other: &Self) -> bool {
        let Self { clip, blend, speed: _, looping, start, events } = self;
        (clip, blend, looping, start, events)
            == (&other.clip, &other.blend, &other.looping, &other.start, &other.events)
    }

    /// Gives `take` each clip that shows, with weights that add up to 1. While any is loading it gives none, and
    /// returns `false`.
    pub(super) fn weigh(&self, parameters: &BTreeMap<Symbol, f32>, mut take: impl FnMut(AssetRef<Clip>, f32)) -> bool {
        let is_loading = |clip: &Handle<Clip>| clip.state() == LoadState::Loading;
        let Some(Blend { x, y, clips }) = &self.blend else {
            let Some(handle) = &self.clip else { return true };
            return handle.get().map(|clip| take(clip, 1.0)).is_some() || !is_loading(handle);
        };
        let clips = &clips[..clips.len().min(MOST_BLENDED)];
        if clips.iter().any(|point| is_loading(&point.clip)) {
            return false;
        }
        let value = |name: &Option<Symbol>| name.as_ref().and_then(|name| parameters.get(name)).copied().unwrap_or(0.0);
        let (at, mut weights) = (bounded(value(x), value(y)), [0.0; MOST_BLENDED]);
        weights.iter_mut().zip(clips).for_each(|(weight, point)| *weight = point.influence(at, clips));
        let total: f32 = weights[..clips.len()].iter().sum();
        for (weight, point) in weights.iter().zip(clips).filter(|(weight, _)| **weight > 0.0) {
            point.clip.get().into_iter().for_each(|clip| take(clip, weight / total));
        }
        true
    }
}

impl BlendPoint {
    /// Gradient bands: it falls from 1 to 0 on the way to each other point, and the least of those counts.
    fn influence(&self, at: Vec2, all: &[Self]) -> f32 {
        let here = bounded(self.x, self.y);
        let ways = all.iter().map(|other| bounded(other.x, other.y) - here).filter(|way| way.length_squared() > 0.0);
        ways.map(|way| 1.0 - (at - here).dot(way) / way.length_squared()).fold(1.0, f32::min).max(0.0)
    }
}

/// A point whose squares are finite.
fn bounded(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y).map(|number| if number.is_nan() { 0.0 } else { number.clamp(-1e9, 1e9) })
}
