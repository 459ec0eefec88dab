//! An array of shadow maps, which has a pass only for each that something casts into.

use leveret_core::math::Mat4;

use super::array;
use crate::error::Result;
use crate::frame::Frame;
use crate::graph::{DrawCall, Group, ImageId, Pass, Start, Target};
use crate::instances::Sight;
use crate::passes::meshes::Meshes;
use crate::view::View;

/// The pixels that a map keeps spare on each side, for the filter, the lift off the surface and snapping.
const BORDER: u32 = 6;
/// Every device takes so many layers, of so many pixels a side.
const MOST_LAYERS: u32 = 256;
const MOST_SIDE: u32 = 4096;
const LEAST_SIDE: u32 = 64;
/// Half a gigabyte.
const MOST_PIXELS: u32 = 1 << 27;

pub(super) struct ShadowMaps {
    /// How many there may be.
    pub budget: u32,
    pub side: u32,
    layers: Vec<Vec<DrawCall>>,
}

impl ShadowMaps {
    pub fn new(budget: u32, side: u32) -> Self {
        let side = side.clamp(LEAST_SIDE, MOST_SIDE);
        Self { budget: budget.min(MOST_LAYERS).min(MOST_PIXELS / (side * side)), side, layers: Vec::new() }
    }

    /// How many times wider a map is than what it serves.
    pub fn widening(&self) -> f32 {
        self.side as f32 / (self.side - 2 * BORDER) as f32
    }

    pub fn count(&self) -> u32 {
        self.layers.len() as u32
    }

    /// Adds a map and returns its layer, unless it would be empty.
    pub fn add(
        &mut self,
        frame: &mut Frame,
        meshes: &mut Meshes,
        view: &View,
        clip_from_world: Mat4,
    ) -> Result<Option<u32>> {
        let sight = Sight { clip_from_world, is_shadow: true, ..view.sight() };
        let seen = frame.instances.cull(frame.world.pool(), &sight);
        if seen.solid.is_empty() && seen.blended.is_empty() {
            return Ok(None);
        }
        let mut from_light = view.uniform(frame.world);
        from_light.clip_from_world = clip_from_world;
        let group = Group::default().with("view", frame.buffer(&[from_light])?);
        let group = frame.graph.group(group);
        self.layers.push(meshes.casters(frame, &seen, group)?);
        Ok(Some(self.count() - 1))
    }

    /// Draws them, if there are any, into an array of `room` layers. Room that seldom changes saves allocations.
    pub fn draw(self, frame: &mut Frame, name: &'static str, room: u32) -> Option<ImageId> {
        if self.layers.is_empty() {
            return None;
        }
        let image = frame.graph.image(array(self.side, room.min(self.budget), frame.adapter().depth_format));
        frame.stats.shadow_maps += self.layers.len();
        for (layer, calls) in (0..).zip(self.layers) {
            let mut pass = Pass::new(name).depth(Target { image, level: 0, layer }, Start::FAR);
            pass.calls = calls;
            frame.graph.add(pass);
        }
        Some(image)
    }
}
