//! Numbers that differ from one particle to the next, and values that change over a life.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::ops::Range;

use leveret_assets::Color;
use leveret_core::prelude::*;

/// A number that each particle picks at random. A file writes `2` or `[1, 3]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[data(from(f32, [f32; 2]))]
pub struct Spread {
    /// The least.
    pub min: f32,
    /// The most.
    pub max: f32,
}

impl Spread {
    pub(super) fn pick(self, random: &mut Random) -> f32 {
        random.range(self.min..self.max)
    }

    /// The ends may be given in either order.
    pub(super) fn most(self) -> f32 {
        self.min.max(self.max)
    }

    pub(super) fn ends(self) -> [f32; 2] {
        [self.min, self.max]
    }
}

impl From<f32> for Spread {
    fn from(only: f32) -> Self {
        Self { min: only, max: only }
    }
}

impl From<[f32; 2]> for Spread {
    fn from([min, max]: [f32; 2]) -> Self {
        Self { min, max }
    }
}

impl From<Range<f32>> for Spread {
    fn from(range: Range<f32>) -> Self {
        Self { min: range.start, max: range.end }
    }
}

/// A value that changes from 0 to 1, in straight lines between keys, and holds beyond the first and last.
///
/// A file writes evenly spaced values as `[1, 3, 0]`, or places them as `{0: 1, 0.2: 3, 1: 0}`.
#[derive(Clone, Debug, PartialEq, Data)]
#[data(from(Vec<T>, BTreeMap<Place, T>))]
pub struct Curve<T> {
    /// Places from 0 to 1, in order, each with its value. With none, the curve is 1 or white throughout.
    pub keys: Vec<(f32, T)>,
}

impl<T> Curve<T> {
    /// Through values at places from 0 to 1, given in any order.
    pub fn new(keys: impl IntoIterator<Item = (f32, T)>) -> Self {
        let mut keys = Vec::from_iter(keys);
        keys.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self { keys }
    }

    /// Through evenly spaced values.
    pub fn even(values: impl IntoIterator<Item = T>) -> Self {
        let values = Vec::from_iter(values);
        let last = (values.len().max(2) - 1) as f32;
        Self::new(values.into_iter().enumerate().map(|(index, value)| (index as f32 / last, value)))
    }

    /// The values on either side of a place, and how far it is from the first to the second.
    fn around(&self, place: f32) -> Option<(&T, &T, f32)> {
        let next = self.keys.iter().position(|key| key.0 > place).unwrap_or(self.keys.len());
        let before = self.keys.get(next.saturating_sub(1))?;
        Some(match self.keys.get(next) {
            Some(after) if next > 0 => (&before.1, &after.1, (place - before.0) / (after.0 - before.0)),
            _ => (&before.1, &before.1, 0.0),
        })
    }
}

impl Curve<f32> {
    /// Its value at a place.
    pub fn at(&self, place: f32) -> f32 {
        self.around(place).map_or(1.0, |(before, after, part)| before + (after - before) * part)
    }

    pub(super) fn most(&self) -> f32 {
        self.keys.iter().map(|key| key.1).reduce(f32::max).unwrap_or(1.0)
    }
}

impl Curve<Color> {
    /// Its colour at a place, mixed in linear light.
    pub fn at(&self, place: f32) -> Color {
        self.around(place).map_or(Color::WHITE, |(before, after, part)| before.lerp(*after, part))
    }
}

impl<T> Default for Curve<T> {
    fn default() -> Self {
        Self { keys: Vec::new() }
    }
}

impl<T> From<Vec<T>> for Curve<T> {
    fn from(values: Vec<T>) -> Self {
        Self::even(values)
    }
}

impl<T> From<BTreeMap<Place, T>> for Curve<T> {
    fn from(keys: BTreeMap<Place, T>) -> Self {
        Self::new(keys.into_iter().map(|(place, value)| (place.0, value)))
    }
}

/// A place on a curve, from 0 to 1.
#[derive(Data)]
struct Place(#[data(range(0.0, 1.0))] f32);

impl Ord for Place {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.total_cmp(&other.0)
    }
}

impl PartialOrd for Place {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Place {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Place {}
