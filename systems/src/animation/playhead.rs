//! Where a motion is, and the way that it went there.

use leveret_core::Data;

use super::{Motion, share};

/// A frame plays no more than this, so that no speed makes events without end.
const MOST_PASSES_A_FRAME: f64 = 64.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Playhead {
    /// From 0 to 1. `None` until it first moves.
    phase: Option<f64>,
    /// It was put at its phase, and so has yet to tell of an event that is exactly there.
    placed: bool,
    /// How far it has gone in either direction, in passes.
    pub travelled: f64,
    pub finished: bool,
}

/// The part of one pass that a frame played. An event at `to` is within it.
#[derive(Clone, Copy)]
pub(super) struct Stretch {
    pub from: f64,
    pub to: f64,
    includes_start: bool,
}

impl Stretch {
    pub fn contains(self, phase: f64) -> bool {
        let is_between = self.from.min(self.to) <= phase && phase <= self.from.max(self.to);
        is_between && (self.includes_start || phase != self.from)
    }
}

/// A frame's move.
#[derive(Clone, Copy, Default)]
pub(super) struct Travel {
    from: f64,
    pub to: f64,
    /// How often it jumped from one end to the other.
    wraps: u32,
    backwards: bool,
    includes_start: bool,
}

impl Travel {
    pub fn stretches(self) -> impl Iterator<Item = Stretch> {
        let (start, end) = if self.backwards { (1.0, 0.0) } else { (0.0, 1.0) };
        (0..=self.wraps).map(move |pass| Stretch {
            from: if pass == 0 { self.from } else { start },
            to: if pass == self.wraps { self.to } else { end },
            includes_start: pass > 0 || self.includes_start,
        })
    }
}

impl Playhead {
    pub fn phase(&self, motion: &Motion) -> f64 {
        let start = || if motion.start == 0.0 && motion.speed < 0.0 { 1.0 } else { share(motion.start).into() };
        self.phase.filter(|phase| (0.0..=1.0).contains(phase)).unwrap_or_else(start)
    }

    pub fn seek(&mut self, phase: f32) {
        *self = Self { phase: Some(share(phase).into()), placed: true, finished: false, ..*self };
    }

    /// Plays `seconds` of a motion in which a pass takes `duration`. One that takes no time is played once.
    pub fn advance(&mut self, motion: &Motion, seconds: f32, duration: f32) -> Travel {
        let from = self.phase(motion);
        let step = f64::from(seconds) * f64::from(motion.speed) / f64::from(duration);
        if step == 0.0 || step.is_nan() {
            return Travel { from, to: from, ..Travel::default() };
        }
        let (backwards, loops) = (step < 0.0, motion.looping && duration > 0.0);
        let ahead = from + step.clamp(-MOST_PASSES_A_FRAME, MOST_PASSES_A_FRAME);
        // It wraps only on leaving an end, so that turning round there does not pass that end twice.
        let wraps = if loops { if backwards { -ahead } else { ahead - 1.0 }.ceil().max(0.0) } else { 0.0 };
        let to = (ahead - wraps.copysign(step)).clamp(0.0, 1.0);
        let includes_start = self.placed || self.phase.is_none();
        let finished = !loops && to == if backwards { 0.0 } else { 1.0 };
        let travelled = self.travelled + if loops { ahead - from } else { to - from }.abs();
        *self = Self { phase: Some(to), placed: false, travelled, finished };
        Travel { from, to, wraps: wraps as u32, backwards, includes_start }
    }
}
