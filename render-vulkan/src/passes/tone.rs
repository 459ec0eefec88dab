//! From the scene's light to the colours of a display.

use leveret_assets::ToneMapping;

use super::filter::Filter;
use super::{Output, antialias};
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::graph::{Group, ImageId};
use crate::view::View;

const SHADER: Source = (
    "tone",
    &[
        include_str!("../shaders/fullscreen.wgsl"),
        include_str!("../shaders/highlights.wgsl"),
        include_str!("../shaders/tone.wgsl"),
    ],
);
const TONE: Filter = Filter { name: "tone mapping", shader: SHADER, fragment: "tone" };

/// Adds bloom's `glow` to the scene on the way, and ends with FXAA if the camera has that.
pub(super) fn add(frame: &mut Frame, view: &View, scene: ImageId, glow: Option<ImageId>, output: Output) -> Result<()> {
    let mapping = frame.world.get::<ToneMapping>(view.entity);
    let mut switches = Vec::from_iter(match mapping {
        Some(ToneMapping::Aces) => Some("ACES"),
        Some(ToneMapping::Agx) => Some("AGX"),
        Some(ToneMapping::Off) => Some("CLIP"),
        _ => None,
    });
    switches.extend(glow.map(|_| "GLOW"));
    switches.extend((mapping.is_some() || glow.is_some()).then_some("DITHER"));
    let inputs = Group::default().with("scene", scene).with("glow", glow.unwrap_or(scene));
    let inputs = inputs.with("bilinear", frame.clamping_sampler()?);
    antialias::with_fxaa(frame, view, output, |frame, output| TONE.draw(frame, inputs, &switches, output))
}
