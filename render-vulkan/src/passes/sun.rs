//! The sun and its shadow map.

use std::cmp::Reverse;

use leveret_assets::{Aabb, DirectionalLight};
use leveret_core::WorldTransform;
use leveret_core::math::camera::rh::proj::vulkan::orthographic;
use leveret_core::math::{Affine3A, Mat4, Quat, UVec2, Vec3};

use super::meshes::Meshes;
use super::scene::Lighting;
use crate::error::Result;
use crate::frame::Frame;
use crate::gpu::ImageShape;
use crate::graph::{Group, Pass, Start};
use crate::instances::Sight;
use crate::view::View;

/// How far beyond the shadowed region, in its own widths, something may be and still cast on it.
/// Without a limit, one runaway body would use up the depth range.
const CASTER_REACH: f32 = 16.0;

pub(super) fn add(frame: &mut Frame, meshes: &mut Meshes, view: &View, lighting: &mut Lighting) -> Result<()> {
    let suns = frame.world.query::<(&DirectionalLight, &WorldTransform)>();
    let (mut uniform, mut shadow) = ([[0.0; 4]; 6], None);
    if let Some((entity, (sun, transform))) = suns.min_by_key(|(_, (light, _))| Reverse(light.priority)) {
        let toward = frame.instances.drawn(entity, transform).transform_vector3(Vec3::Z).normalize_or(Vec3::Y);
        (uniform[4], uniform[5]) = (toward.extend(0.0).into(), (sun.color * sun.intensity).to_array());
        shadow = ShadowView::fit(view, frame.instances.bounds(), toward, sun.shadow_distance);
    }
    let side = if shadow.is_some() { ShadowView::RESOLUTION } else { 1 };
    let map = frame.graph.image(ImageShape::new(UVec2::splat(side), frame.adapter().depth_format));
    let mut pass = Pass::new("sun shadows").depth(map, Start::FAR);
    if let Some(ShadowView { clip_from_world, texel, distance }) = shadow {
        uniform[..4].copy_from_slice(&clip_from_world.to_cols_array_2d());
        (uniform[4][3], uniform[5][3]) = (distance, texel);
        let seen =
            frame.instances.cull(frame.world.pool(), &Sight { clip_from_world, is_shadow: true, ..view.sight() });
        let mut from_light = view.uniform(frame.world);
        from_light.clip_from_world = clip_from_world;
        let group = Group::default().with("view", frame.buffer(&[from_light])?);
        let group = frame.graph.group(group);
        pass.calls = meshes.casters(frame, &seen, group)?;
        lighting.switches.push("SUN_SHADOWS");
    }
    frame.graph.add(pass);
    lighting.group.set("sun", frame.buffer(&uniform)?);
    lighting.group.set("shadow_map", map);
    lighting.group.set("shadow_sampler", frame.comparing_sampler()?);
    Ok(())
}

struct ShadowView {
    pub clip_from_world: Mat4,
    /// The width of one of the map's pixels in the world.
    pub texel: f32,
    pub distance: f32,
}

impl ShadowView {
    /// Pixels along each side of the map. Vulkan guarantees twice this.
    pub const RESOLUTION: u32 = 2048;

    /// Covers the part of the scene that is in view within the sun's shadow distance, if any is.
    pub fn fit(view: &View, bounds: Aabb, toward: Vec3, distance: f32) -> Option<Self> {
        let distance = distance.min(1e9);
        if distance <= 0.0 || !bounds.is_finite() {
            return None;
        }
        // In this space the sun lies toward +Z.
        let light_from_world = Affine3A::from_quat(Quat::from_rotation_arc(toward, Vec3::Z));
        let everything = bounds.transformed(light_from_world);
        let (center, radius) = view.sphere_within(distance);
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
