//! Animation clips.

use std::sync::Arc;

use bytemuck::cast_slice;
use leveret_core::Data;
use leveret_core::math::{Quat, Vec3, Vec4};
use leveret_core::reflect::DataError;

use crate::handle::fingerprint;
use crate::{Asset, LoadError, Loading, gltf};

/// A rotation this near to unit length is left as it is, so that checking it again changes nothing.
const LENGTH_TOLERANCE: f32 = 1e-5;

/// An animation of entities, which it knows by name. Clones share their data.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    content: Arc<ClipContent>,
    duration: f32,
}

/// A [`Clip`] as a prefab writes it in place of a path, and as a save keeps one that was made in code.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct ClipContent {
    /// What it moves.
    pub channels: Vec<Channel>,
    /// The moments that it tells of.
    pub markers: Vec<Marker>,
}

/// The keys of one property of one entity.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Channel {
    /// The entity's name, or several names joined by `/` to tell namesakes apart. Empty for the one that plays the clip.
    pub target: String,
    /// What changes.
    pub property: AnimatedProperty,
    /// How it gets from key to key.
    #[data(default = Interpolation::Linear)]
    pub interpolation: Interpolation,
    /// The time of each key in seconds. There is at least one, and none comes before the one above it.
    pub times: Vec<f32>,
    /// The numbers of each key in turn.
    pub values: Vec<f32>,
}

/// What a [`Channel`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum AnimatedProperty {
    /// Three numbers a value.
    Translation,
    /// Four numbers a value: a quaternion's x, y, z and w.
    Rotation,
    /// Three numbers a value.
    Scale,
    /// A number for each morph target.
    MorphWeights,
}

/// How a [`Channel`] gets from key to key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum Interpolation {
    /// It holds each value until the next.
    Step,
    /// At a steady rate. A rotation goes the shorter way.
    Linear,
    /// Along a curve. Each key has three values: the tangent in, the value and the tangent out.
    CubicSpline,
}

/// A named moment of a clip, such as a footfall.
#[derive(Clone, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Marker {
    /// What the event is called.
    pub name: Arc<str>,
    /// Seconds from the clip's start.
    #[data(positive_or_zero)]
    pub time: f32,
}

/// Keys or markers that do not make a [`Clip`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ClipError(String);

impl Clip {
    /// A clip that lasts until its last key. Rotations are brought to unit length.
    ///
    /// # Errors
    /// If a channel has no keys, keys out of order, a number that is not finite, or too few or too many numbers.
    pub fn new(channels: impl IntoIterator<Item = Channel>) -> Result<Self, ClipError> {
        Self::checked(ClipContent { channels: Vec::from_iter(channels), markers: Vec::new() })
    }

    /// The same with one more marker. One that is later than the last key makes the clip longer.
    ///
    /// # Errors
    /// If `time` is negative or not finite.
    pub fn with_marker(self, name: &str, time: f32) -> Result<Self, ClipError> {
        let mut content = Arc::unwrap_or_clone(self.content);
        content.markers.push(Marker { name: name.into(), time });
        Self::checked(content)
    }

    fn checked(mut content: ClipContent) -> Result<Self, ClipError> {
        for (index, channel) in content.channels.iter_mut().enumerate() {
            if let Some(cause) = channel.fault() {
                return Err(ClipError(format!("channel {index}, of `{}`: {cause}", channel.target)));
            }
            channel.normalize();
        }
        if let Some(Marker { name, time }) = content.markers.iter().find(|it| !(0.0..=f32::MAX).contains(&it.time)) {
            return Err(ClipError(format!("the marker `{name}` is at {time}, but a time is finite and not negative")));
        }
        let last_keys = content.channels.iter().filter_map(|channel| channel.times.last().copied());
        let duration = last_keys.chain(content.markers.iter().map(|marker| marker.time)).fold(0.0, f32::max);
        Ok(Self { content: Arc::new(content), duration })
    }

    /// Its length in seconds.
    pub fn duration(&self) -> f32 {
        self.duration
    }

    /// What it moves.
    #[inline]
    pub fn channels(&self) -> &[Channel] {
        &self.content.channels
    }

    /// The moments that it tells of.
    pub fn markers(&self) -> &[Marker] {
        &self.content.markers
    }
}

impl Channel {
    /// A channel of any kind, from the numbers that glTF would hold.
    pub fn new(
        target: impl Into<String>,
        property: AnimatedProperty,
        interpolation: Interpolation,
        times: Vec<f32>,
        values: Vec<f32>,
    ) -> Self {
        Self { target: target.into(), property, interpolation, times, values }
    }

    /// Moves `target` at a steady rate from each time and position to the next.
    pub fn translation(target: impl Into<String>, keys: impl IntoIterator<Item = (f32, Vec3)>) -> Self {
        Self::linear(target.into(), AnimatedProperty::Translation, keys)
    }

    /// Turns `target` at a steady rate from each time and rotation to the next.
    pub fn rotation(target: impl Into<String>, keys: impl IntoIterator<Item = (f32, Quat)>) -> Self {
        Self::linear(target.into(), AnimatedProperty::Rotation, keys)
    }

    /// Resizes `target` at a steady rate from each time and scale to the next.
    pub fn scale(target: impl Into<String>, keys: impl IntoIterator<Item = (f32, Vec3)>) -> Self {
        Self::linear(target.into(), AnimatedProperty::Scale, keys)
    }

    fn linear<const N: usize>(
        target: String,
        property: AnimatedProperty,
        keys: impl IntoIterator<Item = (f32, impl Into<[f32; N]>)>,
    ) -> Self {
        let (times, values): (_, Vec<[f32; N]>) = keys.into_iter().map(|(time, value)| (time, value.into())).unzip();
        Self { target, property, interpolation: Interpolation::Linear, times, values: values.into_flattened() }
    }

    fn fault(&self) -> Option<String> {
        let (keys, numbers) = (self.times.len(), self.values.len());
        let values = keys * if self.interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        let width = match self.property {
            AnimatedProperty::Translation | AnimatedProperty::Scale => 3,
            AnimatedProperty::Rotation => 4,
            AnimatedProperty::MorphWeights => numbers.div_ceil(values.max(1)).max(1),
        };
        if keys == 0 {
            Some("it has no keys".into())
        } else if numbers != values * width {
            Some(format!("it has {numbers} numbers, where {keys} keys need {}", values * width))
        } else if !self.times.iter().chain(&self.values).all(|number| number.is_finite()) {
            Some("a time or a value is not finite".into())
        } else {
            let key = self.times.windows(2).position(|pair| pair[1] < pair[0])?;
            Some(format!("key {} is earlier than the one before it", key + 1))
        }
    }

    fn normalize(&mut self) {
        if self.property == AnimatedProperty::Rotation && self.interpolation != Interpolation::CubicSpline {
            for key in self.values.as_chunks_mut::<4>().0 {
                let rotation = Vec4::from(*key);
                if (rotation.length_squared() - 1.0).abs() > LENGTH_TOLERANCE {
                    *key = rotation.normalize_or(Vec4::W).into();
                }
            }
        }
    }
}

impl Asset for Clip {
    type Content = ClipContent;

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        gltf::loaders::clip(cx)
    }

    fn to_content(&self) -> Option<ClipContent> {
        Some(ClipContent::clone(&self.content))
    }

    fn from_content(content: ClipContent) -> Result<Self, DataError> {
        Self::checked(content).map_err(|error| DataError::new(error.0))
    }

    fn fingerprint(&self) -> u64 {
        // Encoding the keys would hold them in memory twice.
        let channels = self.channels().iter().map(|Channel { target, property, interpolation, times, values }| {
            let kind = [*property as u8, *interpolation as u8];
            fingerprint(&[target.as_bytes(), &kind, cast_slice(times), cast_slice(values)])
        });
        let markers = self.markers().iter().map(|it| fingerprint(&[it.name.as_bytes(), &it.time.to_le_bytes()]));
        fingerprint(&[cast_slice(&Vec::from_iter(channels.chain(markers)))])
    }
}
