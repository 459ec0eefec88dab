//! A pass that works out each pixel of one image from others.

use ash::vk;
use leveret_core::math::UVec2;

use super::Output;
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::gpu::ImageShape;
use crate::graph::{DrawCall, Group, ImageId, Pass, Start};

#[derive(Clone, Copy)]
pub(super) struct Filter {
    /// The pass's name.
    pub name: &'static str,
    /// It must include `fullscreen.wgsl`.
    pub shader: Source,
    pub fragment: &'static str,
}

impl Filter {
    pub fn draw(self, frame: &mut Frame, inputs: Group, switches: &[&str], output: Output) -> Result<()> {
        let (program, group) = (frame.program(self.shader)?, frame.graph.group(inputs));
        let mut call = DrawCall { viewport: output.area, ..DrawCall::fullscreen(&program, self.fragment, &[group]) };
        call.state.switches = program.switches(switches.iter().map(|&name| (name, true)));
        frame.graph.add(Pass::new(self.name).color(output.image, output.start).with(call));
        Ok(())
    }

    /// Draws a new image.
    pub fn image(self, frame: &mut Frame, inputs: Group, size: UVec2, format: vk::Format) -> Result<ImageId> {
        let image = frame.graph.image(ImageShape::new(size, format));
        self.draw(frame, inputs, &[], Output { image, start: Start::Blank, area: None })?;
        Ok(image)
    }
}
