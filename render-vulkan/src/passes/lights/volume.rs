//! The space that a lamp lights, and the space that a camera sees.

use std::f32::consts::PI;

use leveret_core::math::{Mat3, Vec2, Vec3};

use crate::view::View;

/// The part of a ball that lies within an angle of an axis: up to a right angle, or all of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Volume {
    pub apex: Vec3,
    pub axis: Vec3,
    pub range: f32,
    pub sin: f32,
    pub cos: f32,
}

impl Volume {
    pub fn cone(apex: Vec3, axis: Vec3, range: f32, angle: f32) -> Self {
        Self { apex, axis, range, sin: angle.sin(), cos: angle.cos() }
    }

    pub fn ball(center: Vec3, range: f32) -> Self {
        Self::cone(center, Vec3::Z, range, PI)
    }

    pub fn is_ball(&self) -> bool {
        self.cos < -0.5
    }

    /// The least and the greatest that `direction.dot(point)` is within it.
    pub fn span(&self, direction: Vec3) -> (f32, f32) {
        let (length, along, across) =
            (direction.length(), direction.dot(self.axis), direction.cross(self.axis).length());
        let reach = |along: f32| {
            let is_within = self.is_ball() || along >= self.cos * length;
            self.range * if is_within { length } else { (along * self.cos + across * self.sin).max(0.0) }
        };
        let apex = direction.dot(self.apex);
        (apex - reach(-along), apex + reach(along))
    }

    /// False only if the two have no point in common.
    pub fn may_touch(&self, min: Vec3, max: Vec3) -> bool {
        if self.apex.max(min).min(max).distance_squared(self.apex) > self.range * self.range {
            return false;
        }
        self.is_ball() || {
            // The box against the plane that touches the cone on the side of the box's centre.
            let offset = (min + max) * 0.5 - self.apex;
            let outward = self.axis.cross(offset).cross(self.axis).normalize_or_zero();
            let normal = outward * self.cos - self.axis * self.sin;
            normal.dot(offset) <= normal.abs().dot(max - min) * 0.5
        }
    }
}

/// What a camera sees, in a space where X runs to the right of its picture, Y down it and Z ahead.
pub(super) struct Frustum {
    eye: Vec3,
    from_world: Mat3,
    /// Half of the picture's size is `base + spread * z`.
    base: Vec2,
    spread: Vec2,
    pub near: f32,
    pub far: f32,
}

impl Frustum {
    pub fn new(view: &View) -> Self {
        let (camera, shape) = (view.camera, Vec2::new(view.aspect(), 1.0));
        let (base, spread) = match camera.orthographic_height {
            Some(height) => (shape * height * 0.5, Vec2::ZERO),
            None => (Vec2::ZERO, shape * (camera.vertical_fov * 0.5).tan()),
        };
        let from_world = Mat3::from_cols(view.forward.cross(view.up), -view.up, view.forward).transpose();
        Self { eye: view.eye, from_world, base, spread, near: camera.near, far: camera.far.unwrap_or(f32::INFINITY) }
    }

    /// From the world to this space.
    pub fn local(&self, volume: Volume) -> Volume {
        Volume { apex: self.from_world * (volume.apex - self.eye), axis: self.from_world * volume.axis, ..volume }
    }

    pub fn half_size(&self, depth: f32) -> Vec2 {
        self.base + self.spread * depth
    }

    /// Whether a local volume reaches before, and after, a line across the picture's X or Y. The picture spans -1 to 1.
    pub fn sides(&self, local: &Volume, axis: usize, line: f32) -> (bool, bool) {
        let (least, greatest) = local.span(Vec3::AXES[axis] - Vec3::Z * line * self.spread[axis]);
        (least <= line * self.base[axis], greatest >= line * self.base[axis])
    }

    /// False only if none of a volume in the world is in view.
    pub fn may_see(&self, volume: Volume) -> bool {
        let local = self.local(volume);
        let (nearest, farthest) = local.span(Vec3::Z);
        let is_across = |axis| self.sides(&local, axis, -1.0).1 && self.sides(&local, axis, 1.0).0;
        farthest >= self.near && nearest <= self.far && is_across(0) && is_across(1)
    }
}
