//! Smooths edges, by several samples a pixel or from the finished picture.

use ash::vk;
use leveret_assets::AntiAliasing;

use super::filter::Filter;
use super::meshes::MASKED_FRAGMENT;
use super::{Output, SCENE_FORMAT};
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::gpu::ImageShape;
use crate::graph::{Depth, DrawCall, DrawState, Group, ImageId, Start};
use crate::view::View;

const RESOLVE_SHADER: Source = (
    "resolve",
    &[
        include_str!("../shaders/fullscreen.wgsl"),
        include_str!("../shaders/highlights.wgsl"),
        include_str!("../shaders/resolve.wgsl"),
    ],
);
const FXAA_SHADER: Source =
    ("fxaa", &[include_str!("../shaders/fullscreen.wgsl"), include_str!("../shaders/fxaa.wgsl")]);
const RESOLVE: Filter = Filter { name: "anti-aliasing", shader: RESOLVE_SHADER, fragment: "resolve" };
const FXAA: Filter = Filter { name: "anti-aliasing", shader: FXAA_SHADER, fragment: "fxaa" };

/// For each pixel of this view's scene.
pub(super) fn samples(frame: &Frame, view: &View) -> vk::SampleCountFlags {
    let choice = frame.world.get::<AntiAliasing>(view.entity);
    choice.map_or(frame.samples, |choice| frame.adapter().samples(*choice == AntiAliasing::Multisample))
}

/// Lets multisampling smooth the holes in masked materials. Each is drawn for its depth and then for its colour,
/// because the alpha that chooses its samples cannot also be the scene's.
pub(super) fn smooth_cutouts(calls: Vec<DrawCall>) -> Vec<DrawCall> {
    let mut smoothed = Vec::with_capacity(calls.len());
    for call in calls {
        if call.state.fragment == Some(MASKED_FRAGMENT) {
            let steps = [("coverage_fragment", Depth::WriteCovered), ("covered_fragment", Depth::Equal)];
            let states = steps.map(|(fragment, depth)| DrawState { fragment: Some(fragment), depth, ..call.state });
            smoothed.extend(states.map(|state| DrawCall { state, ..call.clone() }));
        } else {
            smoothed.push(call);
        }
    }
    smoothed
}

/// The scene with one sample a pixel. A plain average would leave steps, since one very bright sample outshines the rest.
pub(super) fn resolve(frame: &mut Frame, scene: ImageId) -> Result<ImageId> {
    match frame.graph.shape(scene) {
        ImageShape { samples: vk::SampleCountFlags::TYPE_1, .. } => Ok(scene),
        ImageShape { size, .. } => RESOLVE.image(frame, Group::default().with("samples", scene), size, SCENE_FORMAT),
    }
}

/// Has `draw` fill `output`, by way of FXAA if the camera has that.
pub(super) fn with_fxaa(
    frame: &mut Frame,
    view: &View,
    output: Output,
    draw: impl FnOnce(&mut Frame, Output) -> Result<()>,
) -> Result<()> {
    if frame.world.get(view.entity) != Some(&AntiAliasing::Fxaa) {
        return draw(frame, output);
    }
    let image = frame.graph.image(ImageShape::new(view.size, vk::Format::R8G8B8A8_UNORM));
    draw(frame, Output { image, start: Start::Blank, area: None })?;
    let inputs = Group::default().with("picture", image).with("bilinear", frame.clamping_sampler()?);
    FXAA.draw(frame, inputs, &[], output)
}
