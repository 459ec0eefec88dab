//! Aims the sun's one shadow map.

use leveret_assets::Aabb;
use leveret_core::math::camera::rh::proj::vulkan::orthographic;
use leveret_core::math::{Affine3A, Mat4, Quat, Vec3};

use super::Scene;

/// How far beyond the shadowed region, in its own widths, something may be and still cast on it.
/// Without a limit, one runaway body would use up the depth range.
const CASTER_REACH: f32 = 16.0;

pub(crate) struct ShadowView {
    pub clip_from_world: Mat4,
    /// The width of one of the map's pixels in the world.
    pub texel: f32,
    pub distance: f32,
}

impl ShadowView {
    /// Pixels along each side of the map. Vulkan guarantees twice this.
    pub const RESOLUTION: u32 = 2048;

    /// Covers the part of the scene that is in view within the sun's shadow distance, if any is.
    pub fn fit(scene: &Scene, aspect: f32) -> Option<Self> {
        let (view, sun) = (scene.view.as_ref()?, scene.sun.as_ref()?);
        let distance = sun.light.shadow_distance.min(1e9);
        if distance <= 0.0 || !scene.bounds.is_finite() {
            return None;
        }
        // In this space the sun lies toward +Z.
        let light_from_world = Affine3A::from_quat(Quat::from_rotation_arc(sun.toward, Vec3::Z));
        let everything = scene.bounds.transformed(light_from_world);
        let (center, radius) = view.sphere_within(distance, aspect);
        let center = light_from_world.transform_point3(center);
        let region = Aabb { min: everything.min.max(center - radius), max: everything.max.min(center + radius) };
        let width = region.size().truncate().max_element();
        if region.size().min_element() < 0.0 || !width.is_normal() {
            return None;
        }

        // Sizes in steps and a centre on whole pixels keep shadow edges still while things move.
        let width = (((width * 1.01).log2() * 4.0).ceil() / 4.0).exp2();
        let texel = width / Self::RESOLUTION as f32;
        let center = (region.center() / texel).round() * texel;
        let (min, max) = (center - width * 0.5, center + width * 0.5);
        let margin = width * 0.01;
        let nearest = everything.max.z.min(region.max.z + width * CASTER_REACH) + margin;
        let farthest = region.min.z - margin;
        // Far from the origin, rounding can leave a small region with no extent.
        if min.x >= max.x || min.y >= max.y || farthest >= nearest {
            return None;
        }
        // Near and far are swapped because depth is reversed, as it is for the camera.
        let projection = orthographic(min.x, max.x, min.y, max.y, -farthest, -nearest);
        Some(Self { clip_from_world: projection * light_from_world, texel, distance })
    }
}
