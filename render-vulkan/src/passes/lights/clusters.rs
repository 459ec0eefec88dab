//! Finds the lamps that reach each cluster of a view: a tile of its picture, in a slice of its depth.
//!
//! A cluster has a bit for each lamp from the first to the last that is in its slice, so no cluster is ever full, and
//! lamps that are sorted by depth take few words. Each slice is a job of its own.
//!
//! Lamps that are *filtered*, by a shadow or a slide, have a second set of slices. So the shader's loop over the others
//! holds none of that code, which software drivers would run for every lamp.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};

use leveret_assets::Aabb;
use leveret_core::Pool;
use leveret_core::math::{UVec2, Vec2, Vec3};

use super::volume::{Frustum, Volume};
use crate::view::View;

const SLICES: usize = 24;
const TILE_PIXELS: u32 = 64;
const LEAST_TILES: u32 = 8;
const MOST_TILES: u32 = 32;
/// In perspective, the last slice is up to about this many times as thick as the first.
const MOST_THICKENING: f32 = 64.0;
/// Fewer tests of a lamp against a cluster are not worth waking a thread for.
const SHARED_TESTS: usize = 20_000;

pub(super) struct Clusters {
    frustum: Frustum,
    tiles: UVec2,
    /// A depth is in the slice `log2(1 + (depth - start) * depth_scale) * slice_scale`.
    start: f32,
    depth_scale: f32,
    slice_scale: f32,
    lamps: Vec<Footprint>,
}

/// A lamp in the frustum's space, and the block of clusters around it.
struct Footprint {
    volume: Volume,
    columns: Range<usize>,
    rows: Range<usize>,
    slices: Range<usize>,
}

struct Slice {
    first_lamp: usize,
    words_a_tile: usize,
    masks: Vec<u32>,
}

impl Clusters {
    /// The slices divide the depths that have both light and something within `scene` to be lit. Each lamp comes with
    /// whether it is filtered.
    pub fn new(view: &View, scene: Aabb, lamps: impl Iterator<Item = (Volume, bool)>) -> Self {
        let frustum = Frustum::new(view);
        let lamps = Vec::from_iter(lamps.map(|(lamp, is_filtered)| (frustum.local(lamp), is_filtered)));
        let spans = lamps.iter().map(|(lamp, _)| lamp.span(Vec3::Z));
        let (start, end) = spans.reduce(|all, one| (all.0.min(one.0), all.1.max(one.1))).unwrap_or_default();
        let farthest = (scene.center() - view.eye).dot(view.forward) + scene.size().dot(view.forward.abs()) * 0.5;
        let start = start.max(frustum.near);
        let length = (end.min(frustum.far).min(farthest) - start).max(start * 0.01).max(1e-6);
        let is_orthographic = view.camera.orthographic_height.is_some();
        let depth_scale = 1.0 / if is_orthographic { length } else { start.max(length / MOST_THICKENING) };
        let slice_scale = SLICES as f32 / (1.0 + length * depth_scale).log2();
        let tiles = view.size.map(|side| side.div_ceil(TILE_PIXELS).clamp(LEAST_TILES, MOST_TILES));
        let mut clusters = Self { frustum, tiles, start, depth_scale, slice_scale, lamps: Vec::new() };
        clusters.lamps = lamps.into_iter().map(|(lamp, is_filtered)| clusters.footprint(lamp, is_filtered)).collect();
        clusters
    }

    /// `Clusters` in `lamps.wgsl`.
    pub fn assign(&self, pool: &Pool) -> Vec<u32> {
        let (slices, next) = ([const { OnceLock::new() }; 2 * SLICES], AtomicUsize::new(0));
        let work = |_| {
            let jobs = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            jobs.take_while(|&slice| slice < slices.len()).for_each(|slice| _ = slices[slice].set(self.slice(slice)));
        };
        let tests = self.lamps.iter().map(|lamp| lamp.columns.len() * lamp.rows.len() * lamp.slices.len());
        if tests.sum::<usize>() < SHARED_TESTS {
            work(0)
        } else {
            pool.share(&work)
        }

        let mut words = vec![self.tiles.x, self.tiles.y, SLICES as u32];
        words.extend([self.start, self.depth_scale, self.slice_scale].map(f32::to_bits));
        let (slices, mut start) = (slices.iter().flat_map(OnceLock::get), 3 * slices.len());
        for slice in slices.clone() {
            words.extend([start, slice.words_a_tile, slice.first_lamp].map(|number| number as u32));
            start += slice.masks.len();
        }
        slices.for_each(|slice| words.extend_from_slice(&slice.masks));
        words
    }

    /// Where a tile starts along X or Y, from -1 to 1.
    fn edge(&self, axis: usize, tile: usize) -> f32 {
        2.0 * tile as f32 / self.tiles[axis] as f32 - 1.0
    }

    fn footprint(&self, volume: Volume, is_filtered: bool) -> Footprint {
        let tiles = |axis: usize| {
            let sides = |tile| self.frustum.sides(&volume, axis, self.edge(axis, tile));
            let mut touched = (0..self.tiles[axis] as usize).filter(|&tile| sides(tile).1 && sides(tile + 1).0);
            touched.next().map_or(0..0, |first| first..touched.next_back().unwrap_or(first) + 1)
        };
        let slice = |depth: f32| {
            let slice = (1.0 + (depth - self.start).max(0.0) * self.depth_scale).log2() * self.slice_scale;
            (slice as usize).min(SLICES - 1) + SLICES * usize::from(is_filtered)
        };
        let (nearest, farthest) = volume.span(Vec3::Z);
        Footprint { volume, columns: tiles(0), rows: tiles(1), slices: slice(nearest)..slice(farthest) + 1 }
    }

    fn slice(&self, slice: usize) -> Slice {
        let is_here = |lamp: &Footprint| lamp.slices.contains(&slice);
        let first_lamp = self.lamps.iter().position(is_here).unwrap_or(0);
        let lamps = &self.lamps[first_lamp..self.lamps.iter().rposition(is_here).map_or(0, |last| last + 1)];
        let (columns, words_a_tile) = (self.tiles.x as usize, lamps.len().div_ceil(32));
        let mut masks = vec![0; self.tiles.element_product() as usize * words_a_tile];

        let depth = |slice| self.start + ((slice as f32 / self.slice_scale).exp2() - 1.0) / self.depth_scale;
        let (front, back) = (depth(slice % SLICES), depth(slice % SLICES + 1));
        let (small, large) = (self.frustum.half_size(front), self.frustum.half_size(back));
        for (bit, lamp) in lamps.iter().enumerate().filter(|(_, lamp)| is_here(lamp)) {
            for row in lamp.rows.clone() {
                for column in lamp.columns.clone() {
                    let [from, to] =
                        [0, 1].map(|next| Vec2::new(self.edge(0, column + next), self.edge(1, row + next)));
                    let (min, max) = ((from * small).min(from * large), (to * small).max(to * large));
                    let touches = lamp.volume.may_touch(min.extend(front), max.extend(back));
                    masks[(row * columns + column) * words_a_tile + bit / 32] |= u32::from(touches) << (bit % 32);
                }
            }
        }
        Slice { first_lamp, words_a_tile, masks }
    }
}
