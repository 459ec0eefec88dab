//! The depth of a camera's solid things, drawn ahead of the scene for whatever must read it.

use super::meshes::{Meshes, Purpose};
use crate::error::Result;
use crate::frame::Frame;
use crate::gpu::ImageShape;
use crate::graph::{Group, ImageId, Pass, Start};
use crate::instances::Seen;
use crate::view::View;

/// It costs nothing until it is asked for, and is then drawn once.
pub(super) struct SolidDepth<'a> {
    view: &'a View,
    seen: &'a Seen,
    image: Option<ImageId>,
}

impl<'a> SolidDepth<'a> {
    pub fn new(view: &'a View, seen: &'a Seen) -> Self {
        Self { view, seen, image: None }
    }

    /// A `texture_depth_2d` of the view's size, with one sample a pixel, and 0 where there is nothing.
    pub fn image(&mut self, frame: &mut Frame, meshes: &mut Meshes) -> Result<ImageId> {
        if let Some(image) = self.image {
            return Ok(image);
        }
        let group = Group::default().with("view", frame.buffer(&[self.view.uniform(frame.world)])?);
        let group = frame.graph.group(group);
        let image = frame.graph.image(ImageShape::new(self.view.size, frame.adapter().depth_format));
        let mut pass = Pass::new("depth").depth(image, Start::FAR);
        for draw in &self.seen.solid {
            meshes.draw(frame, draw, group, Purpose::Depth, &mut pass.calls)?;
        }
        frame.graph.add(pass);
        Ok(*self.image.insert(image))
    }
}
