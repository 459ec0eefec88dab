//! From a world to lists of draws, through the world's public API.

mod frustum;
mod motion;

use std::ops::Range;

use ash::vk;
use bytemuck::{Pod, Zeroable, cast_slice};
use leveret_assets::{Aabb, AlphaMode, AssetRef, Color, Layers, Material, Mesh, MeshRenderer, NoShadow, Tint};
use leveret_core::math::{Affine3A, Mat4, Vec3};
use leveret_core::{Entity, Pool, World, WorldTransform};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::gpu::{BufferSlice, Commands};
pub(crate) use frustum::Frustum;
use motion::Corrections;

/// Entities that one draw call can serve.
#[derive(Clone)]
pub(crate) struct Batch {
    pub mesh: AssetRef<Mesh>,
    pub material: AssetRef<Material>,
    pub is_mirrored: bool,
    pub is_deformed: bool,
}

/// What a camera or a shadow map takes in.
pub(crate) struct Sight {
    pub clip_from_world: Mat4,
    /// The camera's, for a shadow map too.
    pub eye: Vec3,
    pub layers: Layers,
    pub is_shadow: bool,
}

#[derive(Default)]
pub(crate) struct Seen {
    pub solid: Vec<Draw>,
    /// From far to near.
    pub blended: Vec<Draw>,
    pub culled: usize,
}

pub(crate) struct Draw {
    pub batch: u32,
    /// Among the slots.
    pub instances: Range<u32>,
    pub distance: f32,
}

pub(crate) struct InstanceBuffers {
    pub records: BufferSlice,
    pub poses: BufferSlice,
    pub slots: BufferSlice,
    pub uploaded_bytes: u64,
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record([[u32; 4]; 4]);

#[derive(Default)]
pub(crate) struct Instances {
    corrections: Corrections,
    batches: Vec<(Batch, Vec<(u32, Aabb, Layers, bool)>)>,
    records: Vec<Record>,
    slots: Vec<u32>,
    bounds: Option<Aabb>,
}

impl Instances {
    pub fn extract(&mut self, world: &World) {
        *self = Self { corrections: Corrections::find(world), ..Self::default() };
        let mut batch_of = FxHashMap::default();
        for (entity, (renderer, transform, tint)) in world.query::<(&MeshRenderer, &WorldTransform, Option<&Tint>)>() {
            let transform = self.drawn(entity, transform);
            let is_mirrored = transform.matrix3.determinant() < 0.0;
            let batch =
                batch_of.entry((renderer.mesh.id(), renderer.material.id(), is_mirrored)).or_insert_with(|| {
                    let (mesh, material) = (renderer.mesh.get()?, renderer.material.get()?);
                    self.batches.push((Batch { mesh, material, is_mirrored, is_deformed: false }, Vec::new()));
                    Some(self.batches.len() - 1)
                });
            let Some(batch) = *batch else { continue };
            let bounds = self.batches[batch].0.mesh.bounds().transformed(transform);
            // One such entity would otherwise spoil the shadows of all.
            if !bounds.is_finite() {
                continue;
            }
            self.bounds = Some(self.bounds().union(bounds));
            let layers = world.get::<Layers>(entity).copied().unwrap_or_default();
            self.batches[batch].1.push((self.records.len() as u32, bounds, layers, !world.has::<NoShadow>(entity)));
            let [r, g, b, a] =
                tint.map_or(Color::WHITE, |tint| tint.0).to_array().map(|part| half::f16::from_f32(part).to_bits());
            let extras = [bytemuck::cast([r, g]), bytemuck::cast([b, a]), u32::MAX, u32::MAX];
            let columns = transform.to_cols_array_2d().map(|column| column.map(f32::to_bits));
            self.records
                .push(Record([0, 1, 2, 3].map(|at| [columns[at][0], columns[at][1], columns[at][2], extras[at]])));
        }
    }

    /// Where an entity is drawn: between its last two fixed steps, if it moves in those.
    pub fn drawn(&self, entity: Entity, transform: &WorldTransform) -> Affine3A {
        self.corrections.apply(entity, transform)
    }

    /// The box around all that can be drawn.
    pub fn bounds(&self) -> Aabb {
        self.bounds.unwrap_or(Aabb::EMPTY)
    }

    pub fn batch(&self, batch: u32) -> &Batch {
        &self.batches[batch as usize].0
    }

    pub fn cull(&mut self, _: &Pool, sight: &Sight) -> Seen {
        let (frustum, mut seen) = (Frustum::new(sight.clip_from_world), Seen::default());
        for (batch, (look, members)) in (0..).zip(&self.batches) {
            let first = self.slots.len() as u32;
            for &(record, bounds, layers, casts) in members {
                if !(frustum.may_contain(bounds) && layers.overlaps(sight.layers) && (casts || !sight.is_shadow)) {
                    seen.culled += 1;
                    continue;
                }
                let slot = self.slots.len() as u32;
                self.slots.push(record);
                let distance = bounds.center().distance(sight.eye);
                seen.blended.extend((look.material.alpha_mode == AlphaMode::Blend).then_some(Draw {
                    batch,
                    instances: slot..slot + 1,
                    distance,
                }));
            }
            let instances = first..self.slots.len() as u32;
            if look.material.alpha_mode != AlphaMode::Blend && !instances.is_empty() {
                seen.solid.push(Draw { batch, instances, distance: 0.0 });
            }
        }
        seen.blended.sort_by(|first, second| second.distance.total_cmp(&first.distance));
        seen
    }

    pub fn upload(&mut self, commands: &mut Commands) -> Result<InstanceBuffers> {
        let usage = vk::BufferUsageFlags::STORAGE_BUFFER | vk::BufferUsageFlags::VERTEX_BUFFER;
        let mut upload = |bytes: &[u8]| {
            let buffer = commands.upload_buffer(usage, &[bytes, &[0; 64]])?;
            let slice = buffer.whole();
            commands.retire(buffer);
            Result::<_>::Ok(slice)
        };
        let (records, slots) = (upload(cast_slice(&self.records))?, upload(cast_slice(&self.slots))?);
        self.batches.clear();
        Ok(InstanceBuffers { records, poses: records, slots, uploaded_bytes: records.size + slots.size })
    }
}
