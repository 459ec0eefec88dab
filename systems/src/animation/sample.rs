//! A channel's value at a time, as glTF defines it.

use leveret_assets::{AnimatedProperty, Channel, Interpolation};
use leveret_core::math::{Quat, Vec3, Vec4};

/// A time within one channel.
pub(super) struct Moment<'a> {
    channel: &'a Channel,
    /// The last key at or before the time, or else the first.
    key: usize,
    /// How far the time is towards the next key. It is 0 if there is none to move to.
    along: f32,
}

impl<'a> Moment<'a> {
    #[inline]
    pub fn new(channel: &'a Channel, time: f32) -> Self {
        let times = &channel.times[..];
        let passed = times.partition_point(|&key| key <= time);
        if passed == 0 || passed == times.len() || channel.interpolation == Interpolation::Step {
            return Self { channel, key: passed.saturating_sub(1), along: 0.0 };
        }
        Self { channel, key: passed - 1, along: (time - times[passed - 1]) / (times[passed] - times[passed - 1]) }
    }

    /// How many numbers a value has.
    pub fn width(&self) -> usize {
        self.channel.values.len() / (self.channel.times.len() * if self.is_cubic() { 3 } else { 1 })
    }

    /// A rotation, or a translation or scale in the first three numbers.
    #[inline]
    pub fn value(&self) -> Vec4 {
        let values = &self.channel.values[..];
        if self.channel.property != AnimatedProperty::Rotation {
            return self.interpolate(|index| Vec3::from_slice(&values[index * 3..]).extend(0.0));
        }
        let read = |index: usize| Vec4::from_slice(&values[index * 4..]);
        if self.is_cubic() {
            self.interpolate(read).normalize_or(Vec4::W)
        } else if self.along == 0.0 {
            read(self.key)
        } else {
            Quat::from_vec4(read(self.key)).slerp(Quat::from_vec4(read(self.key + 1)), self.along).into()
        }
    }

    /// The weight of one morph target, in the first number.
    pub fn morph_weight(&self, target: usize) -> Vec4 {
        let width = self.width();
        self.interpolate(|index| Vec4::X * self.channel.values[index * width + target])
    }

    fn is_cubic(&self) -> bool {
        self.channel.interpolation == Interpolation::CubicSpline
    }

    #[inline]
    fn interpolate(&self, read: impl Fn(usize) -> Vec4) -> Vec4 {
        let Self { channel, key, along } = *self;
        match self.is_cubic() {
            false if along == 0.0 => read(key),
            false => read(key) + (read(key + 1) - read(key)) * along,
            true if along == 0.0 => read(3 * key + 1),
            true => {
                let [start, tangent_out, tangent_in, end] = [1, 2, 3, 4].map(|offset| read(3 * key + offset));
                let (span, left) = (channel.times[key + 1] - channel.times[key], 1.0 - along);
                let eased = along * along * (3.0 - 2.0 * along);
                start.lerp(end, eased) + (tangent_out * left - tangent_in * along) * (span * along * left)
            }
        }
    }
}
