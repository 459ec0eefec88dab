//! Feeling for walls and ground.

use leveret_core::prelude::*;
use leveret_physics::{Mask, Probe, Shape, Space};

use super::avoid::{Limit, right_of};
use super::crowd::Member;

/// The least upward part of the normal of ground that can be walked on.
const WALKABLE: f32 = 0.69;

#[derive(Clone, Copy)]
pub(super) struct Wall {
    pub normal: Vec3,
    /// How much nearer the agent can come. It is below zero if it is too near.
    pub gap: f32,
}

impl Wall {
    /// What keeps the agent off it for so long.
    pub fn limit(self, seconds: f32) -> Limit {
        Limit { normal: self.normal, least: -self.gap / seconds }
    }

    /// What keeps the agent from going any further into it in this step.
    pub fn contact(self, dt: f32) -> Limit {
        Self { gap: self.gap.max(0.0), ..self }.limit(dt)
    }

    /// The way along it for one who wants `velocity`, and went along it `before`, if that is not zero.
    pub fn way_along(self, velocity: Vec3, before: Vec3) -> Vec3 {
        let along = |vector: Vec3| vector.reject_from_normalized(self.normal);
        let right = right_of(-self.normal);
        let natural = (along(velocity.normalize_or_zero()) + right * 0.01).normalize_or(right);
        if natural.dot(before) < 0.0 { along(before).normalize_or(natural) } else { natural }
    }
}

/// Sweeps a ball, a little narrower than the agent, just above the height that it steps over.
pub(super) struct Feeler<'a> {
    space: &'a Space,
    own: &'a Member,
    is_in_crowd: &'a dyn Fn(Entity) -> bool,
    probe: Probe,
}

impl<'a> Feeler<'a> {
    pub fn new(space: &'a Space, own: &'a Member, is_in_crowd: &'a dyn Fn(Entity) -> bool, mask: Mask) -> Self {
        let probe = Probe::ray(own.centre, Vec3::X, 1.0).without_dynamic().ignoring(own.entity).with_mask(mask);
        Self { space, own, is_in_crowd, probe }
    }

    pub fn into_mask(self) -> Mask {
        self.probe.mask
    }

    /// The first wall within `distance` along the unit vector `direction`.
    pub fn wall(&mut self, direction: Vec3, distance: f32) -> Option<Wall> {
        let Member { centre, size, flies, .. } = *self.own;
        let radius = 0.9 * size.half_width;
        let origin = if flies { centre } else { self.feet() + Vec3::Y * (size.step + radius) };
        self.aim(Some(Shape::Sphere { radius }), origin, direction, distance + size.radius - radius, false);
        let mut hit = self.space.first(&self.probe)?;
        if (self.is_in_crowd)(hit.body) {
            self.probe.finds_kinematic = false;
            hit = self.space.first(&self.probe)?;
        }
        let normal = if flies { hit.normal } else { hit.normal.with_y(0.0).try_normalize()? };
        // At a wall the ground is well below the place that was touched. On stairs or a ramp it is not.
        let is_climbable = !flies
            && match hit.distance > 0.0 {
                true => self.ground(hit.point + normal * 0.02, size.step).is_some(),
                false => hit.normal.y.abs() > WALKABLE,
            };
        let gap = -hit.distance * direction.dot(normal) - hit.depth - (size.radius - radius);
        (!is_climbable).then_some(Wall { normal, gap })
    }

    /// How far above its feet the ground is, once it has moved by `shift`. Zero if there is none within a step.
    pub fn rise(&mut self, shift: Vec3) -> f32 {
        let reach = self.own.size.step.max(shift.length());
        self.ground(self.feet() + shift + Vec3::Y * reach, 2.0 * reach).map_or(0.0, |depth| reach - depth)
    }

    fn feet(&self) -> Vec3 {
        self.own.centre - Vec3::Y * self.own.size.half_height
    }

    /// How far below a place there is ground to walk on.
    fn ground(&mut self, from: Vec3, depth: f32) -> Option<f32> {
        self.aim(None, from, Vec3::NEG_Y, depth, true);
        let hit = self.space.first(&self.probe)?;
        (hit.normal.y > WALKABLE && hit.distance > 0.0).then_some(hit.distance)
    }

    fn aim(&mut self, shape: Option<Shape>, origin: Vec3, direction: Vec3, distance: f32, only_static: bool) {
        let probe = &mut self.probe;
        (probe.shape, probe.origin, probe.direction) = (shape, origin, direction);
        (probe.distance, probe.finds_kinematic) = (distance, !only_static);
    }
}

/// The edge from `from` to `to` as a wall, for an agent's origin at `position`.
pub(super) fn edge_as_wall([from, to]: [Vec3; 2], position: Vec3) -> Option<Wall> {
    let (along, offset) = ((to - from).with_y(0.0), (position - from).with_y(0.0));
    let share = (offset.dot(along) / along.length_squared().max(1e-12)).clamp(0.0, 1.0);
    let away = offset - along * share;
    Some(Wall { normal: away.try_normalize()?, gap: away.length() })
}
