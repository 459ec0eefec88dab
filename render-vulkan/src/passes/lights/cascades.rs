//! Aims the sun's shadow maps.
//!
//! Each serves what is in view between two distances from the camera. Its width does not depend on where the camera is
//! or looks, and it moves by whole pixels, so the edges of shadows stay still.

use bytemuck::{Pod, Zeroable};
use leveret_assets::Aabb;
use leveret_core::math::{Affine3A, Mat3, Mat4, Vec2, Vec3};

use super::shadow_maps::ShadowMaps;
use crate::view::View;

pub(super) const MOST: u32 = 4;
/// Where the first should end, in metres, as long as each reaches between so many times as far as the one before.
const FIRST_END: f32 = 3.0;
const LEAST_GROWTH: f32 = 2.5;
const MOST_GROWTH: f32 = 5.0;
/// The share of a cascade's length over which it gives way to the next.
const BLEND: f32 = 0.2;
/// How many shadow distances toward the sun something may be and still cast. Reversed float depth is as fine at its far
/// end whatever its range. With any other, one runaway body would use up the precision.
const CASTER_REACH: f32 = 1e5;
const CASTER_REACH_IN_FIXED_POINT: f32 = 16.0;

/// `Cascade` in `sun.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Cascade {
    origin: Vec3,
    pub layer: u32,
    scale: f32,
    depth_scale: f32,
    blend_start: f32,
    pub end: f32,
}

/// A view and a scene, as the sun sees them.
pub(super) struct Fitting<'a> {
    view: &'a View,
    /// Right, down and toward the sun.
    pub axes: Mat3,
    /// Along those.
    scene: Aabb,
    /// The least and the greatest distance from the camera at which there is anything.
    occupied: (f32, f32),
    caster_reach: f32,
}

impl<'a> Fitting<'a> {
    /// What is within `casters` may shadow what is within `lit`.
    pub fn new(view: &'a View, casters: Aabb, lit: Aabb, toward: Vec3, has_float_depth: bool) -> Self {
        // Upright things then cast along the map's columns.
        let right = Vec3::Y.cross(toward).normalize_or(Vec3::X);
        let axes = Mat3::from_cols(right, right.cross(toward), toward);
        let (offset, half) = (lit.center() - view.eye, lit.size() * 0.5);
        let occupied = if view.camera.orthographic_height.is_some() {
            let (middle, reach) = (offset.dot(view.forward), half.dot(view.forward.abs()));
            (middle - reach, middle + reach)
        } else {
            (view.eye.max(lit.min).min(lit.max).distance(view.eye), (offset.abs() + half).length())
        };
        let scene = casters.transformed(Affine3A::from_mat3(axes.transpose()));
        let caster_reach = if has_float_depth { CASTER_REACH } else { CASTER_REACH_IN_FIXED_POINT };
        Self { view, axes, scene, occupied, caster_reach }
    }

    /// From near to far, each with its `clip_from_world` unless there is nothing for it to shadow.
    pub fn fit(&self, distance: f32, maps: &ShadowMaps) -> Vec<(Cascade, Option<Mat4>)> {
        let mut cascades = Vec::new();
        if !self.scene.is_finite() {
            return cascades;
        }
        // In steps, so that it seldom changes as things move.
        let scene_width = ((self.scene.size().truncate().max_element().log2() * 2.0).ceil() / 2.0).exp2();
        let seen = distance.min(self.view.camera.far.map_or(f32::INFINITY, |far| far / self.corner_angle().cos()));
        let (mut start, mut last_end) = (0.0, 0.0);
        for split in self.splits(seen, maps.budget) {
            let (center, radius) = self.sphere(start, split);
            let center = self.axes.transpose() * center;
            // A map that is wide enough for the whole scene shrinks to that, and leaves no work for others.
            let is_whole = scene_width <= 2.0 * radius;
            let region = if is_whole { self.scene } else { Aabb { min: center - radius, max: center + radius } };
            let end = if is_whole || split == seen { distance } else { split };
            let blend_start = end - (end - last_end) * BLEND;
            let mut cascade = Cascade { layer: u32::MAX, blend_start, end, ..Cascade::zeroed() };
            let is_occupied = self.occupied.0 < end && self.occupied.1 >= start;
            let width = scene_width.min(2.0 * radius) * maps.widening();
            let clip_from_world = self.aim(&mut cascade, region, width, maps.side, distance * self.caster_reach);
            cascades.push((cascade, clip_from_world.filter(|_| is_occupied)));
            if is_whole {
                break;
            }
            (start, last_end) = (blend_start, end);
        }
        cascades
    }

    /// The distances at which cascades end. The last is exactly `distance`.
    fn splits(&self, distance: f32, count: u32) -> Vec<f32> {
        if let Some(diagonal) = self.orthographic_diagonal() {
            // All is seen at one size, and cascades shorter than the view is wide would gain little.
            let count = ((distance / diagonal).ceil() as u32).max(1).min(count);
            return (1..=count).map(|number| distance * (number as f32 / count as f32)).collect();
        }
        let growth = (distance / FIRST_END).powf(1.0 / (count.max(2) - 1) as f32).clamp(LEAST_GROWTH, MOST_GROWTH);
        (0..count as i32).rev().map(|after| distance / growth.powi(after)).collect()
    }

    fn orthographic_diagonal(&self) -> Option<f32> {
        Some(self.view.camera.orthographic_height? * Vec2::new(self.view.aspect(), 1.0).length())
    }

    /// Between the camera's axis and the ray through a corner of its picture.
    fn corner_angle(&self) -> f32 {
        let tangent = (self.view.camera.vertical_fov * 0.5).tan() * Vec2::new(self.view.aspect(), 1.0).length();
        if self.view.camera.orthographic_height.is_some() { 0.0 } else { tangent.atan() }
    }

    /// The centre and radius of a sphere around all that is in view between two distances.
    fn sphere(&self, start: f32, end: f32) -> (Vec3, f32) {
        let middle = (start + end) * 0.5;
        let (ahead, radius) = match self.orthographic_diagonal() {
            Some(diagonal) => (middle, diagonal.hypot(end - start) * 0.5),
            None => {
                let (sin, cos) = self.corner_angle().sin_cos();
                let ahead = (middle / cos).min(end * cos);
                (ahead, (end * sin).hypot(end * cos - ahead))
            }
        };
        (self.view.eye + self.view.forward * ahead, radius)
    }

    fn aim(&self, cascade: &mut Cascade, region: Aabb, width: f32, side: u32, reach: f32) -> Option<Mat4> {
        let (texel, margin) = (width / side as f32, width * 0.01);
        let nearest = self.scene.max.z.min(region.max.z + reach) + margin;
        let farthest = self.scene.min.z.max(region.min.z) - margin;
        cascade.origin = ((region.center().truncate() / texel).round() * texel).extend(farthest);
        (cascade.scale, cascade.depth_scale) = (2.0 / width, 1.0 / (nearest - farthest));
        let scale = Vec3::new(cascade.scale, cascade.scale, cascade.depth_scale);
        let clip_from_sun = Mat4::from_scale(scale) * Mat4::from_translation(-cascade.origin);
        let clip_from_world = clip_from_sun * Mat4::from_mat3(self.axes.transpose());
        (nearest > farthest && clip_from_world.is_finite()).then_some(clip_from_world)
    }
}
