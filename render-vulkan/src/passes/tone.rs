//! From the scene's light to the colours of a display.

use super::Output;
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::graph::{DrawCall, Group, ImageId, Pass};

const SHADER: Source = ("tone", &[include_str!("../shaders/fullscreen.wgsl"), include_str!("../shaders/tone.wgsl")]);

pub(super) fn add(frame: &mut Frame, scene: ImageId, output: Output) -> Result<()> {
    let group = frame.graph.group(Group::default().with("scene", scene));
    let call = DrawCall { viewport: output.area, ..DrawCall::fullscreen(&frame.program(SHADER)?, "tone", &[group]) };
    frame.graph.add(Pass::new("tone mapping").color(output.image, output.start).with(call));
    Ok(())
}
