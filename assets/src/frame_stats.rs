//! What a renderer reports.

use std::time::Duration;

use leveret_core::prelude::*;

/// What it took to draw a frame, over all its cameras.
///
/// An app keeps the last frame's as a resource. It differs between machines and is missing from a headless run, so
/// show it, but let no game state depend on it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Resource)]
#[data(transient)]
#[non_exhaustive]
pub struct FrameStats {
    /// One for each pair of mesh and material in view, more for what is mirrored, masked or blended, and one for each emitter.
    pub draw_calls: usize,
    /// The same count for shadow maps.
    pub shadow_draw_calls: usize,
    /// Shadow maps that were drawn, for the sun and for lamps.
    pub shadow_maps: usize,
    /// Point and spot lights that reach into view.
    pub lights: usize,
    /// Entities in view.
    pub instances: usize,
    /// Entities out of view.
    pub culled: usize,
    /// Triangles of the entities in view.
    pub triangles: u64,
    /// Particles of the emitters in view.
    pub particles: usize,
    /// What was sent to the GPU about entities: their transforms, tints and poses, and which are in view.
    pub uploaded_instance_bytes: u64,
    /// Memory that the renderer's buffers and images take.
    pub gpu_bytes: u64,
    /// The GPU's times for the frame before last, in order. Empty until there is one, or if the device has no timer.
    pub passes: Vec<PassTime>,
}

/// How long the GPU spent on the passes of one name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PassTime {
    /// Such as `scene` or `tone mapping`.
    pub name: &'static str,
    /// From the end of the pass before to its own end.
    pub time: Duration,
}

impl PassTime {
    /// For a renderer to report.
    #[doc(hidden)]
    pub fn new(name: &'static str, time: Duration) -> Self {
        Self { name, time }
    }
}
