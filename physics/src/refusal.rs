//! Why a value cannot be simulated.
//!
//! The limits are far beyond any game, and near enough that masses and inertias, which go with
//! the fifth power of size, stay finite.

use std::ops::RangeInclusive;

use leveret_core::Context;
use leveret_core::math::{Quat, Vec3};

use crate::Space;

pub(crate) const SIZES: RangeInclusive<f32> = 1e-4..=1e5;
pub(crate) const MASSES: RangeInclusive<f32> = 1e-6..=1e12;
pub(crate) const MAX_DISTANCE: f32 = 1e8;
pub(crate) const MAX_SPEED: f32 = 1e5;
pub(crate) const MAX_FORCE: f32 = 1e15;

/// Why a value cannot be simulated.
#[derive(Clone, Debug, thiserror::Error)]
#[error(transparent)]
pub struct Refusal(Cause);

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self(cause)
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum Cause {
    #[error("its {property} is {value}, and must be from {} to {}", .allowed.start(), .allowed.end())]
    OutOfRange { property: &'static str, value: f32, allowed: RangeInclusive<f32> },
    #[error("the uneven scale of its ancestors squashes it flat")]
    Skewed,
    #[error("it was flung out of the world, so it is stopped where it was; look for extreme masses and drives")]
    Exploded,
    #[error("its hull is flat; give it at least four points that are not in one plane")]
    FlatHull,
    #[error("its hull has a point that is not a finite number")]
    HullNotFinite,
    #[error("PhysX could not cook its shape: {0}")]
    Cooking(String),
    #[error("{shape} has no volume, so it cannot be {role}; use a box, sphere, capsule, cylinder or hull")]
    NoVolume { shape: &'static str, role: &'static str },
    #[error("its mesh is made of points or lines, and not of triangles")]
    NotTriangles,
    #[error("no triangle of its mesh has an area")]
    NoArea,
    #[error("a height field cannot be mirrored; make its scale positive")]
    MirroredHeightField,
    /// No fault of its own, and never reported.
    #[error("it is waiting for a file or a body")]
    Waiting,
    #[error("its shape's file, `{0}`, could not be loaded")]
    BrokenFile(String),
    #[error("there is no Body on it or above it; add one, such as `Body::STATIC`")]
    NoBody,
    #[error("there is no Body above its own to join; put it below one, or set `to` to a body or the world")]
    NoAncestor,
    #[error("`{0}`, which it is joined to, has no Body on it or above it")]
    NoOtherBody(String),
    #[error("the entity that it is joined to does not exist")]
    OtherIsGone,
    #[error("it needs a Body above it, and a Vehicle on the nearest one")]
    NoVehicle,
    #[error("its direction is zero, or not a finite number")]
    NoDirection,
    #[error("it joins a body to itself")]
    JoinsItself,
    #[error("neither side of it can ever move; make one of them a dynamic body")]
    NothingMoves,
    #[error("there is no layer `{name}`; add it to the `Layers` resource, or use one of {known}")]
    UnknownLayer { name: String, known: String },
    #[error("the layer `{0}` comes after the 63 that `Layers` has room for")]
    TooManyLayers(String),
    #[error("its Aggregate already has the {} bodies that one can", crate::Aggregate::MAX_BODIES)]
    AggregateFull,
    #[error("PhysX has no room for more kinds of friction and restitution; reuse some")]
    TooManyMaterials,
}

pub(crate) fn check_range(property: &'static str, value: f32, allowed: RangeInclusive<f32>) -> Result<(), Cause> {
    if allowed.contains(&value) {
        return Ok(());
    }
    Err(Cause::OutOfRange { property, value, allowed })
}

pub(crate) fn check_length(property: &'static str, vector: Vec3, max: f32) -> Result<(), Cause> {
    check_range(property, vector.length(), 0.0..=max)
}

pub(crate) fn check_size(property: &'static str, size: Vec3) -> Result<(), Cause> {
    (size.to_array().into_iter()).try_for_each(|side| check_range(property, side, SIZES))
}

/// The same rotation, of exactly unit length.
pub(crate) fn check_rotation(rotation: Quat) -> Result<Quat, Cause> {
    check_range("rotation's length", rotation.length(), 0.5..=2.0).map(|()| rotation.normalize())
}

/// From a handler, reports that its entity's component or event of this name is refused, as a step would.
pub(crate) fn refuse(name: &'static str, cause: Cause, cx: &mut Context) {
    cx.apply(cx.entity(), move |world, entity| {
        Space::edit(world, |simulation, _| simulation.refuse(entity, name, &cause));
    });
}

/// Whether a value passed its check. `is_refused` keeps one that goes on failing from being reported again.
/// It is not to be saved, so that the game that loads the value is told too.
pub(crate) fn accepts(name: &'static str, verdict: Result<(), Cause>, is_refused: &mut bool, cx: &mut Context) -> bool {
    let was_refused = std::mem::replace(is_refused, verdict.is_err());
    if let (Err(cause), false) = (verdict, was_refused) {
        refuse(name, cause, cx);
    }
    !*is_refused
}
