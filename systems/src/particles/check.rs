//! The limits of an emitter's fields. Files are held to most of them as they load, and code is held to them here.

use std::fmt;

use leveret_assets::Color;
use leveret_core::prelude::*;

use super::{Burst, Curve, EmitterShape, Flipbook, ParticleEmitter, ParticleFacing, Trail};

/// Far beyond any effect, and small enough that products of several stay finite.
pub(super) const MOST: f32 = 1e6;
/// An age is an `f32`, and much past this a frame would add nothing to it.
pub(super) const LONGEST_LIFE: f32 = 1e4;
pub(super) const SHORTEST_PERIOD: f64 = 0.001;
/// Rounded up, as people write it.
pub(super) const HALF_TURN: f64 = 3.15;
pub(super) const MOST_FRAMES_ACROSS: u32 = 256;
pub(super) const MOST_SEGMENTS: u32 = 64;
const MOST_BURSTS: f32 = 256.0;
const MOST_KEYS: f32 = 256.0;

/// Why an emitter cannot run.
#[derive(Clone, Copy, Debug)]
pub(super) enum Fault {
    OutOfRange { what: &'static str, value: f32, min: f32, max: f32 },
    Other(&'static str),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::OutOfRange { what, value, min, max: f32::MAX } => {
                write!(f, "its {what} is {value:?}, and must be finite and at least {min}")
            }
            Self::OutOfRange { what, value, min, max } => {
                write!(f, "its {what} is {value:?}, and must be from {min} to {max}")
            }
            Self::Other(cause) => f.write_str(cause),
        }
    }
}

type Checked = Result<(), Fault>;

fn within(what: &'static str, values: impl IntoIterator<Item = f32>, min: f32, max: f32) -> Checked {
    match values.into_iter().find(|value| !(min..=max).contains(value)) {
        Some(value) => Err(Fault::OutOfRange { what, value, min, max }),
        None => Ok(()),
    }
}

fn amount(what: &'static str, values: impl IntoIterator<Item = f32>) -> Checked {
    within(what, values, 0.0, MOST)
}

fn signed(what: &'static str, values: impl IntoIterator<Item = f32>) -> Checked {
    within(what, values, -MOST, MOST)
}

fn color(what: &'static str, color: Color) -> Checked {
    amount(what, [color.r, color.g, color.b]).and(within(what, [color.a], 0.0, 1.0))
}

fn curve<T: Copy>(curve: &Curve<T>, check: impl Fn(T) -> Checked) -> Checked {
    within("number of keys in a curve", [curve.keys.len() as f32], 0.0, MOST_KEYS)?;
    let mut earlier = 0.0;
    curve.keys.iter().try_for_each(|&(place, value)| {
        within("place of a key in a curve", [place], std::mem::replace(&mut earlier, place), 1.0).and(check(value))
    })
}

/// Whether a transform is near enough, and small enough, to emit from.
pub(super) fn is_usable(place: &Transform) -> bool {
    let is_small = |vector: Vec3, most: f32| vector.abs().cmple(Vec3::splat(most)).all();
    is_small(place.translation, MOST * MOST) && is_small(place.scale, MOST) && place.rotation.is_finite()
}

/// It allocates nothing, so that a game can change an emitter in every frame.
pub(super) fn check(emitter: &ParticleEmitter) -> Checked {
    check_emission(emitter)?;
    check_shape(emitter.shape)?;
    within("`scatter`", [emitter.scatter], 0.0, HALF_TURN as f32)?;
    within("`lifetime`", emitter.lifetime.ends(), 0.0, LONGEST_LIFE)?;
    signed("`speed`", emitter.speed.ends())?;
    signed("`inherit_velocity`", [emitter.inherit_velocity])?;
    signed("`gravity`", [emitter.gravity])?;
    signed("`acceleration`", emitter.acceleration.to_array())?;
    amount("`drag`", [emitter.drag])?;
    signed("`rotation`", emitter.rotation.ends())?;
    signed("`spin`", emitter.spin.ends())?;
    check_look(emitter)
}

fn check_emission(emitter: &ParticleEmitter) -> Checked {
    within("`rate`", [emitter.rate], 0.0, f32::MAX)?;
    within("`rate_over_distance`", [emitter.rate_over_distance], 0.0, f32::MAX)?;
    within("`max_particles`", [emitter.max_particles as f32], 0.0, ParticleEmitter::MAX_PARTICLES as f32)?;
    match emitter.looping {
        true => within("looping `duration`", emitter.duration, SHORTEST_PERIOD as f32, MOST)?,
        false => amount("`duration`", emitter.duration)?,
    }
    amount("`delay`", [emitter.delay])?;
    amount("`prewarm`", [emitter.prewarm])?;
    within("number of bursts", [emitter.bursts.len() as f32], 0.0, MOST_BURSTS)?;
    emitter.bursts.iter().try_for_each(|burst| check_burst(burst, emitter.duration))
}

fn check_burst(burst: &Burst, duration: Option<f32>) -> Checked {
    within("burst's `count`", burst.count.ends(), 0.0, f32::MAX)?;
    amount("burst's `at`", [burst.at])?;
    within("burst's `every`", burst.every, SHORTEST_PERIOD as f32, MOST)?;
    match burst {
        Burst { at, .. } if duration.is_some_and(|duration| *at > duration) => {
            Err(Fault::Other("a burst's `at` is past its `duration`, so that burst would never come"))
        }
        Burst { every: None, times: Some(2..), .. } => {
            Err(Fault::Other("a burst has `times`, and needs `every` to say how far apart they are"))
        }
        _ => Ok(()),
    }
}

fn check_shape(shape: EmitterShape) -> Checked {
    match shape {
        EmitterShape::Point => Ok(()),
        EmitterShape::Sphere { radius } | EmitterShape::Hemisphere { radius } | EmitterShape::Circle { radius } => {
            amount("shape's `radius`", [radius])
        }
        EmitterShape::Cuboid { size } => amount("shape's `size`", size.to_array()),
        EmitterShape::Cone { angle, radius } => {
            within("shape's `angle`", [angle], 0.0, HALF_TURN as f32).and(amount("shape's `radius`", [radius]))
        }
        EmitterShape::Line { length } => amount("shape's `length`", [length]),
    }
}

fn check_look(emitter: &ParticleEmitter) -> Checked {
    amount("`size`", emitter.size.ends())?;
    curve(&emitter.size_over_life, |size| amount("`size_over_life`", [size]))?;
    amount("`aspect`", [emitter.aspect])?;
    color("`color`", emitter.color)?;
    color("`other_color`", emitter.other_color.unwrap_or_default())?;
    curve(&emitter.color_over_life, |value| color("`color_over_life`", value))?;
    amount("`brightness`", [emitter.brightness])?;
    amount("`softness`", [emitter.softness])?;
    if let ParticleFacing::Velocity { stretch } = emitter.facing {
        amount("`stretch`", [stretch])?;
    }
    emitter.flipbook.iter().try_for_each(check_flipbook)?;
    emitter.trail.iter().try_for_each(|trail| check_trail(trail, emitter.max_particles))
}

fn check_flipbook(flipbook: &Flipbook) -> Checked {
    let (columns, rows) = (flipbook.columns as f32, flipbook.rows as f32);
    within("flipbook's `columns`", [columns], 1.0, MOST_FRAMES_ACROSS as f32)?;
    within("flipbook's `rows`", [rows], 1.0, MOST_FRAMES_ACROSS as f32)?;
    within("flipbook's `frames`", flipbook.frames.map(|frames| frames as f32), 1.0, columns * rows)?;
    amount("flipbook's `frame_rate`", flipbook.frame_rate)
}

fn check_trail(trail: &Trail, particles: u32) -> Checked {
    within("trail's `duration`", [trail.duration], SHORTEST_PERIOD as f32, LONGEST_LIFE)?;
    within("trail's `segments`", [trail.segments as f32], 1.0, MOST_SEGMENTS as f32)?;
    amount("`max_particles` times its trail's `segments`", [particles as f32 * trail.segments as f32])?;
    amount("trail's `width`", [trail.width])?;
    curve(&trail.width_along, |width| amount("trail's `width_along`", [width]))?;
    curve(&trail.color_along, |value| color("trail's `color_along`", value))
}
