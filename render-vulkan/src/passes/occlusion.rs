//! Screen-space ambient occlusion, worked out from depth before the scene is drawn.

use ash::vk;
use bytemuck::{Pod, Zeroable};
use leveret_assets::{AmbientOcclusion, OcclusionQuality};
use leveret_core::math::UVec2;

use super::depth::SolidDepth;
use super::filter::Filter;
use super::meshes::Meshes;
use super::scene::Lighting;
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::graph::Group;
use crate::view::View;

const SHADER: Source = (
    "horizons",
    &[
        include_str!("../shaders/fullscreen.wgsl"),
        include_str!("../shaders/view.wgsl"),
        include_str!("../shaders/horizons.wgsl"),
    ],
);
const SEARCH: Filter = Filter { name: "ambient occlusion", shader: SHADER, fragment: "search" };

/// How open a pixel is, and how far ahead of the camera.
const FORMAT: vk::Format = vk::Format::R32G32_SFLOAT;
const MAX_RADIUS: f32 = 1e6;
const MAX_INTENSITY: f32 = 16.0;

/// `Settings` in `horizons.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Settings {
    radius: f32,
    intensity: f32,
    stride: u32,
    slices: u32,
    steps: u32,
    padding: [u32; 3],
}

pub(super) fn add(
    frame: &mut Frame,
    meshes: &mut Meshes,
    view: &View,
    depth: &mut SolidDepth,
    lighting: &mut Lighting,
) -> Result<()> {
    let wanted = frame.world.get::<AmbientOcclusion>(view.entity);
    let Some(wanted) = wanted.filter(|wanted| wanted.radius > 0.0 && wanted.intensity > 0.0) else {
        lighting.group.set("occlusion_image", frame.white()?);
        return Ok(());
    };
    let (stride, slices, steps) = match wanted.quality {
        OcclusionQuality::Low => (2, 2, 4),
        OcclusionQuality::High => (1, 3, 8),
        _ => (2, 3, 6),
    };
    let (radius, intensity) = (wanted.radius.min(MAX_RADIUS), wanted.intensity.min(MAX_INTENSITY));
    let settings = frame.buffer(&[Settings { radius, intensity, stride, slices, steps, padding: [0; 3] }])?;
    let common = Group::default().with("view", frame.buffer(&[view.uniform(frame.world)])?).with("settings", settings);
    let size = (view.size + UVec2::splat(stride - 1)) / stride;

    let inputs = common.clone().with("depths", depth.image(frame, meshes)?);
    let mut image = SEARCH.image(frame, inputs, size, FORMAT)?;
    // The first round removes the pattern, and the second the blotches that thin things leave.
    for fragment in ["blur_across", "blur_down", "blur_across", "blur_down_and_finish"] {
        image = Filter { fragment, ..SEARCH }.image(frame, common.clone().with("noisy", image), size, FORMAT)?;
    }
    lighting.group.set("occlusion_image", image);
    lighting.solid_switches.push("SCREEN_OCCLUSION");
    Ok(())
}
