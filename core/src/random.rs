//! Repeatable random numbers.

use std::ops::Range;

use glam::Vec3;
use leveret_codegen::Data;

/// A stream of random numbers (SplitMix64) that is the same on every machine. Not for secrets.
#[derive(Data, Clone, Debug, PartialEq, Eq)]
pub struct Random(u64);

impl Random {
    /// The stream for a seed.
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    /// A stream unrelated to that of any other keys.
    pub(crate) fn keyed(keys: impl IntoIterator<Item = u64>) -> Self {
        Self(keys.into_iter().fold(0, |state, key| Self(state ^ key).u64()))
    }

    /// Any 64 bits.
    #[inline]
    pub fn u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ self.0 >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ bits >> 31
    }

    /// At least 0 and less than 1.
    #[inline]
    pub fn f32(&mut self) -> f32 {
        (self.u64() >> 40) as f32 / (1 << 24) as f32
    }

    /// Between the ends of the range.
    #[inline]
    pub fn range(&mut self, range: Range<f32>) -> f32 {
        range.start + (range.end - range.start) * self.f32()
    }

    /// A whole number less than `bound`, or zero if that is zero.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.u64()) * bound as u128) >> 64) as usize
    }

    /// True with this probability.
    #[inline]
    pub fn chance(&mut self, probability: f32) -> bool {
        self.f32() < probability
    }

    /// One of the items, unless there are none.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// A unit vector, any as likely as another.
    pub fn direction(&mut self) -> Vec3 {
        loop {
            let point = Vec3::new(self.f32(), self.f32(), self.f32()) * 2.0 - 1.0;
            if (1e-4..=1.0).contains(&point.length_squared()) {
                return point.normalize();
            }
        }
    }
}
