//! Why a value cannot be simulated.
//!
//! The limits are far beyond any game, and near enough that masses and inertias, which go with
//! the fifth power of size, stay finite.

use std::ops::RangeInclusive;

use leveret_core::math::Vec3;

pub(crate) const SIZES: RangeInclusive<f32> = 1e-4..=1e5;
pub(crate) const MAX_DISTANCE: f32 = 1e8;
pub(crate) const MAX_SPEED: f32 = 1e5;

#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Refusal {
    #[error("its {property} is {value}, and must be from {} to {}", .allowed.start(), .allowed.end())]
    OutOfRange { property: &'static str, value: f32, allowed: RangeInclusive<f32> },
    #[error("the uneven scale of its ancestors squashes it flat")]
    Skewed,
    #[error("its hull is flat; give it at least four points that are not in one plane")]
    FlatHull,
    #[error("its hull has a point that is not a finite number")]
    HullNotFinite,
    #[error("PhysX could not cook its hull: {0}")]
    Cooking(String),
    #[error("there is no Body on it or above it; add one, such as `Body::STATIC`")]
    NoBody,
    #[error("PhysX has no room for more pairs of friction and restitution; reuse some")]
    TooManyMaterials,
}

pub(crate) fn check_range(property: &'static str, value: f32, allowed: RangeInclusive<f32>) -> Result<(), Refusal> {
    if allowed.contains(&value) {
        return Ok(());
    }
    Err(Refusal::OutOfRange { property, value, allowed })
}

pub(crate) fn check_length(property: &'static str, vector: Vec3, max: f32) -> Result<(), Refusal> {
    check_range(property, vector.length(), 0.0..=max)
}

pub(crate) fn check_size(property: &'static str, size: Vec3) -> Result<(), Refusal> {
    (size.to_array().into_iter()).try_for_each(|side| check_range(property, side, SIZES))
}
