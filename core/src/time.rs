//! Game time.

use std::time::Duration;

use leveret_codegen::Data;

/// The clock: frame time, the fixed step, pause and time scale.
///
/// It counts whole nanoseconds, so equal frame times give equal step counts on any machine.
#[derive(Data, Clone, Debug)]
pub struct Time {
    frame: u64,
    steps: u64,
    elapsed: u64,
    delta: u64,
    real_delta: u64,
    step: u64,
    unstepped: u64,
    max_steps: u32,
    scale: f64,
    paused: bool,
}

/// So that no save can make a frame endless.
const MOST_STEPS: u32 = 10_000;

pub(crate) fn nanoseconds(duration: Duration) -> u64 {
    u64::try_from(duration.as_nanos()).unwrap_or(u64::MAX)
}

#[inline]
fn seconds(nanoseconds: u64) -> f32 {
    (nanoseconds as f64 * 1e-9) as f32
}

impl Default for Time {
    fn default() -> Self {
        Self {
            frame: 0,
            steps: 0,
            elapsed: 0,
            delta: 0,
            real_delta: 0,
            step: nanoseconds(Self::DEFAULT_STEP),
            unstepped: 0,
            max_steps: 8,
            scale: 1.0,
            paused: false,
        }
    }
}

impl Time {
    /// A sixtieth of a second.
    pub const DEFAULT_STEP: Duration = Duration::from_nanos(16_666_667);

    /// Seconds of game time in this frame: scaled, and zero while paused.
    #[inline]
    pub fn dt(&self) -> f32 {
        seconds(self.delta)
    }

    /// Seconds that this frame took, whatever the pause and scale. For menus and cameras.
    #[inline]
    pub fn real_dt(&self) -> f32 {
        seconds(self.real_delta)
    }

    /// Seconds in a fixed step.
    #[inline]
    pub fn fixed_dt(&self) -> f32 {
        seconds(self.step)
    }

    /// Game time since the start, this frame included.
    #[inline]
    pub fn elapsed(&self) -> Duration {
        Duration::from_nanos(self.elapsed)
    }

    /// How many frames have begun. The first frame is 1.
    #[inline]
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// How many fixed steps have begun.
    pub fn fixed_steps(&self) -> u64 {
        self.steps
    }

    /// How far game time is past the last fixed step, from 0 to 1. For interpolation.
    pub fn step_fraction(&self) -> f32 {
        (self.unstepped as f64 / self.step as f64).min(1.0) as f32
    }

    /// Whether game time stands still.
    pub fn is_paused(&self) -> bool {
        self.paused
    }

    /// From the next frame, stops fixed steps and delays. `update` still runs, with a `dt` of zero.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// Game seconds in a real second.
    pub fn scale(&self) -> f64 {
        self.scale
    }

    /// Speeds up or slows game time from the next frame. A negative or NaN scale counts as zero.
    pub fn set_scale(&mut self, scale: f64) {
        self.scale = scale.max(0.0).min(f64::from(u32::MAX));
    }

    /// Sets the length of a fixed step, at least a microsecond.
    pub fn set_fixed_step(&mut self, step: Duration) {
        self.step = nanoseconds(step).max(1_000);
    }

    /// Caps the fixed steps in a frame, 8 by default and 10,000 at most. Steps beyond the cap are skipped for good,
    /// so that one slow frame does not make the next slower.
    pub fn set_max_steps(&mut self, steps: u32) {
        self.max_steps = steps.clamp(1, MOST_STEPS);
    }

    /// Whether its own methods could have brought it here.
    pub(crate) fn is_valid(&self) -> bool {
        self.step >= 1_000
            && (1..=MOST_STEPS).contains(&self.max_steps)
            && (0.0..=f64::from(u32::MAX)).contains(&self.scale)
    }

    /// Starts a frame and returns how many fixed steps it has.
    #[inline]
    pub(crate) fn begin_frame(&mut self, real: Duration) -> u64 {
        self.frame += 1;
        self.real_delta = nanoseconds(real);
        self.delta = match self.paused {
            true => 0,
            false if self.scale == 1.0 => self.real_delta,
            false => (self.real_delta as f64 * self.scale) as u64,
        };
        self.elapsed = self.elapsed.saturating_add(self.delta);
        self.unstepped = self.unstepped.saturating_add(self.delta);
        if self.paused || self.unstepped < self.step {
            return 0;
        }
        let due = self.unstepped / self.step;
        self.unstepped %= self.step;
        due.min(self.max_steps.into())
    }

    pub(crate) fn begin_step(&mut self) {
        self.steps += 1;
    }
}
