//! Where particles are born.

use std::f32::consts::TAU;

use leveret_core::prelude::*;

use super::check::{HALF_TURN, MOST};

/// Where an emitter's particles are born, centred on its entity, and which way they go.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub enum EmitterShape {
    /// From one point, every way.
    Point,
    /// From a ball, outward.
    Sphere {
        /// Half of its width.
        #[data(default = 0.5, range(0.0, MOST))]
        radius: f32,
    },
    /// From the upper half of a ball, outward.
    Hemisphere {
        /// Half of its width.
        #[data(default = 0.5, range(0.0, MOST))]
        radius: f32,
    },
    /// From a box, upward.
    Cuboid {
        /// Its full width, height and depth.
        #[data(default = Vec3::ONE, range(0.0, MOST))]
        size: Vec3,
    },
    /// From a level disc, upward, leaning out more the nearer they are to its rim.
    Cone {
        /// The lean at the rim, in radians.
        #[data(default = 0.35, range(0.0, HALF_TURN))]
        angle: f32,
        /// The disc's.
        #[data(default = 0.0, range(0.0, MOST))]
        radius: f32,
    },
    /// From a level disc, outward. Its surface is a ring.
    Circle {
        /// Half of its width.
        #[data(default = 0.5, range(0.0, MOST))]
        radius: f32,
    },
    /// From a line along X, upward.
    Line {
        /// From end to end.
        #[data(default = 1.0, range(0.0, MOST))]
        length: f32,
    },
}

impl Default for EmitterShape {
    fn default() -> Self {
        Self::Cone { angle: 0.35, radius: 0.0 }
    }
}

impl EmitterShape {
    /// A position and a unit direction. Equal parts of the shape are equally likely.
    pub(super) fn pick(self, surface: bool, random: &mut Random) -> (Vec3, Vec3) {
        // The share of the shape's area or volume that is nearer to its centre.
        let within = if surface { 1.0 } else { random.f32() };
        match self {
            Self::Point => (Vec3::ZERO, random.direction()),
            Self::Sphere { radius } => {
                let out = random.direction();
                (out * radius * within.cbrt(), out)
            }
            Self::Hemisphere { radius } => {
                let out = random.direction();
                let out = out.with_y(out.y.abs());
                (out * radius * within.cbrt(), out)
            }
            Self::Cuboid { size } => (in_box(size, surface, random), Vec3::Y),
            Self::Cone { angle, radius } => {
                let out = level_direction(random);
                (out * radius * within.sqrt(), in_cap(angle, within, out))
            }
            Self::Circle { radius } => {
                let out = level_direction(random);
                (out * radius * within.sqrt(), out)
            }
            Self::Line { length } => (Vec3::X * length * (random.f32() - 0.5), Vec3::Y),
        }
    }
}

/// Any direction within `angle` of a unit one.
pub(super) fn scatter(direction: Vec3, angle: f32, random: &mut Random) -> Vec3 {
    if angle == 0.0 {
        return direction;
    }
    Quat::from_rotation_arc(Vec3::Y, direction) * in_cap(angle, random.f32(), level_direction(random))
}

fn level_direction(random: &mut Random) -> Vec3 {
    let (sin, cos) = random.range(0.0..TAU).sin_cos();
    Vec3::new(cos, 0.0, sin)
}

/// Leans Y toward `out`, past the share `within` of all directions that are up to `angle` from it.
fn in_cap(angle: f32, within: f32, out: Vec3) -> Vec3 {
    // By half angles, which keep their precision in a narrow cone.
    let half_sin = (angle * 0.5).sin() * within.sqrt();
    let squared = half_sin * half_sin;
    Vec3::Y * (1.0 - 2.0 * squared) + out * (2.0 * half_sin * (1.0 - squared).max(0.0).sqrt())
}

fn in_box(size: Vec3, surface: bool, random: &mut Random) -> Vec3 {
    let mut point = Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5;
    if surface {
        let areas = Vec3::new(size.y * size.z, size.x * size.z, size.x * size.y);
        let chosen = random.f32() * areas.element_sum();
        let axis = usize::from(chosen >= areas.x) + usize::from(chosen >= areas.x + areas.y);
        // A box with no area is a line, and all of that is its surface.
        if areas[axis] > 0.0 {
            point[axis] = 0.5_f32.copysign(point[axis]);
        }
    }
    point * size
}
