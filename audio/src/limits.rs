//! The numbers that sound accepts. Files are refused beyond them, and values from code are brought within them.

pub(crate) const MAX_VOLUME: f32 = 16.0;
pub(crate) const MIN_PITCH: f32 = 0.0625;
pub(crate) const MAX_PITCH: f32 = 16.0;
pub(crate) const MAX_VARIATION: f32 = 0.9;
pub(crate) const MAX_DOPPLER: f32 = 10.0;
pub(crate) const MIN_DISTANCE: f32 = 0.001;
pub(crate) const MAX_DISTANCE: f32 = 1e6;
pub(crate) const MAX_SECONDS: f32 = 21_600.0;

/// As `clamp`, but what is not a number becomes `min`.
pub(crate) fn within(value: f32, min: f32, max: f32) -> f32 {
    value.max(min).min(max)
}

pub(crate) fn volume(volume: f32) -> f32 {
    within(volume, 0.0, MAX_VOLUME)
}

pub(crate) fn pitch(pitch: f32) -> f32 {
    if pitch.is_nan() { 1.0 } else { within(pitch, MIN_PITCH, MAX_PITCH) }
}

pub(crate) fn seconds(seconds: f32) -> f32 {
    within(seconds, 0.0, MAX_SECONDS)
}
