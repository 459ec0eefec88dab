//! Directional lights, as `sun.wgsl` reads them.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use leveret_assets::{Aabb, DirectionalLight};
use leveret_core::WorldTransform;
use leveret_core::math::{Vec3, Vec4};

use super::cascades::{self, Cascade, Fitting};
use super::shadow_maps::ShadowMaps;
use super::{FARTHEST, emitted};
use crate::error::Result;
use crate::frame::Frame;
use crate::passes::meshes::Meshes;
use crate::passes::scene::Lighting;
use crate::view::View;

const MOST_FILLS: usize = 3;

struct Sun {
    toward: Vec3,
    light: Vec3,
    shadow_distance: f32,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniform {
    right: Vec3,
    cascade_count: u32,
    down: Vec3,
    fill_count: u32,
    toward: Vec4,
    light: Vec4,
    cascade_ends: Vec4,
    cascades: [Cascade; cascades::MOST as usize],
    fills: [[Vec4; 2]; MOST_FILLS],
}

/// Those of the highest priority, each with the way toward it.
pub(in crate::passes) fn foremost_suns<'a>(frame: &'a Frame) -> impl Iterator<Item = (&'a DirectionalLight, Vec3)> {
    let all = || frame.world.query::<(&DirectionalLight, &WorldTransform)>();
    let highest = all().map(|(_, (sun, _))| sun.priority).max();
    all().filter(move |(_, (sun, _))| Some(sun.priority) == highest).filter_map(|(entity, (sun, transform))| {
        Some((sun, frame.instances.drawn(entity, transform).transform_vector3(Vec3::Z).try_normalize()?))
    })
}

/// The main one is first: the brightest that casts shadows, or else the brightest.
fn shining_suns(frame: &Frame) -> Vec<Sun> {
    let suns = foremost_suns(frame).filter_map(|(sun, toward)| {
        Some(Sun {
            toward,
            light: emitted(sun.color, sun.intensity)?,
            shadow_distance: if sun.shadow_distance > 0.0 { sun.shadow_distance.min(FARTHEST) } else { 0.0 },
        })
    });
    let mut suns = Vec::from_iter(suns);
    // The bits of positive numbers are in their order.
    suns.sort_by_key(|sun| (sun.shadow_distance == 0.0, !sun.light.element_sum().to_bits()));
    suns.truncate(1 + MOST_FILLS);
    suns
}

pub(super) fn add(
    frame: &mut Frame,
    meshes: &mut Meshes,
    view: &View,
    lit: Aabb,
    mut maps: ShadowMaps,
    lighting: &mut Lighting,
) -> Result<()> {
    let mut uniform = Uniform { toward: Vec4::Y, cascade_ends: Vec4::MAX, ..Uniform::zeroed() };
    if let [sun, fills @ ..] = &shining_suns(frame)[..] {
        (uniform.toward, uniform.light) = (sun.toward.extend(0.0), sun.light.extend(0.0));
        for (place, fill) in uniform.fills.iter_mut().zip(fills) {
            *place = [fill.toward.extend(0.0), fill.light.extend(0.0)];
        }
        uniform.fill_count = fills.len() as u32;
        lighting.switches.extend((!fills.is_empty()).then_some("FILL_LIGHTS"));

        if sun.shadow_distance > 0.0 && maps.budget > 0 {
            let has_float_depth = frame.adapter().depth_format == vk::Format::D32_SFLOAT;
            let fitting = Fitting::new(view, frame.instances.bounds(), lit, sun.toward, has_float_depth);
            (uniform.right, uniform.down) = (fitting.axes.x_axis, fitting.axes.y_axis);
            for (index, (mut cascade, clip_from_world)) in
                fitting.fit(sun.shadow_distance, &maps).into_iter().enumerate()
            {
                if let Some(clip_from_world) = clip_from_world {
                    cascade.layer = maps.add(frame, meshes, view, clip_from_world)?.unwrap_or(cascade.layer);
                }
                (uniform.cascades[index], uniform.cascade_ends[index]) = (cascade, cascade.end);
                uniform.cascade_count += 1;
            }
            let room = maps.count().next_power_of_two();
            if let Some(image) = maps.draw(frame, "sun shadows", room) {
                lighting.group.set("cascade_maps", image);
            }
            // Even with no map, so that looking around compiles no pipeline.
            lighting.switches.push("SUN_SHADOWS");
        }
    }
    lighting.group.set("sun", frame.buffer(&[uniform])?);
    Ok(())
}
