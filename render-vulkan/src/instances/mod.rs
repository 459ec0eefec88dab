//! From the world's meshes to draws, through the world's public API.
//!
//! Each chunk of up to 64 entities with a `MeshRenderer` has a *page* here and a run of *records* on the GPU, which are
//! written again only where the world changed. A view culls the pages' boxes and lists the records that it sees in
//! *slots*, grouped by *batch*: all that one draw call can serve.

mod bounds;
mod buffers;
mod cache;
mod cull;
mod jobs;
mod looks;
mod masks;
mod motion;
mod page;
mod pose;
mod reach;
mod record;
mod rows;
mod slots;
mod sources;
mod store;
#[cfg(test)]
mod tests;

use std::ops::Range;
use std::rc::Rc;

use ash::vk::BufferUsageFlags as Usage;
use bytemuck::{cast_slice, cast_slice_mut};
use leveret_assets::{Aabb, AssetRef, Material, Mesh, RenderLayers};
use leveret_core::math::{Affine3A, Mat4, Vec3};
use leveret_core::{Entity, Pool, World, WorldTransform};

pub(crate) use self::bounds::Frustum;
use self::buffers::{Mirror, after_copies, before_copies};
use self::cull::{BATCHES_A_PAIR, Culler, DEFORMED, MIRRORED};
pub(crate) use self::jobs::share;
use self::pose::Quad;
use self::record::Record;
use self::store::Store;
use crate::error::Result;
use crate::gpu::{BufferSlice, Commands, Device};

/// A frame calls [`Self::extract`], [`Self::cull`] for each view, [`Self::upload`] and [`Self::release`].
pub(crate) struct Instances {
    device: Rc<Device>,
    /// The size of the largest buffer that a shader can be given.
    most_bytes: usize,
    store: Store,
    culler: Culler,
    records: Mirror,
    poses: Mirror,
    slots: Mirror,
}

/// What a camera or a light looks at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Sight {
    pub clip_from_world: Mat4,
    /// Where the camera is, for a shadow too, so that both choose the same levels of detail.
    pub eye: Vec3,
    pub layers: RenderLayers,
    pub is_shadow: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Seen {
    /// One for each batch, in the order in which the world first names them. For a shadow, what is blended is here too.
    pub solid: Vec<Draw>,
    /// From far to near.
    pub blended: Vec<Draw>,
    /// How many entities were left out.
    pub culled: usize,
}

impl Seen {
    /// How many entities are drawn.
    pub fn count(&self) -> usize {
        self.solid.iter().chain(&self.blended).map(|draw| draw.instances.len()).sum()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Draw {
    pub batch: u32,
    /// Among the slots.
    pub instances: Range<u32>,
    /// If blended, how far the first is from the eye.
    pub distance: f32,
}

/// What the entities of one draw call share.
#[derive(Clone)]
pub(crate) struct Batch {
    pub mesh: AssetRef<Mesh>,
    pub material: AssetRef<Material>,
    /// A mirror reverses which side of a triangle is its front, and that is set per draw call.
    pub is_mirrored: bool,
    pub is_deformed: bool,
}

/// Good for the frame that uploaded them.
#[derive(Clone, Copy)]
pub(crate) struct InstanceBuffers {
    pub records: BufferSlice,
    pub poses: BufferSlice,
    /// The number of a record for each instance that is drawn.
    pub slots: BufferSlice,
    pub uploaded_bytes: u64,
}

impl Instances {
    pub fn new(device: &Rc<Device>) -> Self {
        Self {
            device: Rc::clone(device),
            most_bytes: device.adapter.limits.max_storage_buffer_range.min(1 << 30) as usize,
            store: Store::default(),
            culler: Culler::default(),
            records: Mirror::new::<Record>("meshes in the world", Usage::STORAGE_BUFFER),
            poses: Mirror::new::<Quad>("morph weights and rows of joints' matrices", Usage::STORAGE_BUFFER),
            slots: Mirror::new::<u32>("meshes in all views and shadows together", Usage::VERTEX_BUFFER),
        }
    }

    /// Brings the pages up to date, and writes what changed straight into memory that the GPU can copy from.
    pub fn extract(&mut self, world: &World) -> Result<()> {
        self.culler.begin_frame();
        self.store.survey(world);
        let (records, poses) = (self.store.record_space, self.store.pose_space);
        if self.records.fit(records, self.most_bytes)? | self.poses.fit(poses, self.most_bytes)? {
            self.store.touch_all();
        }
        let plan = self.store.plan();
        let records = self.records.stage(&self.device, plan.records)?;
        let poses = self.poses.stage(&self.device, plan.poses)?;
        self.store.write(world, &plan.jobs, items(records), items(poses));
        Ok(())
    }

    pub fn cull(&mut self, pool: &Pool, sight: &Sight) -> Seen {
        self.culler.cull(pool, &self.store, sight)
    }

    pub fn upload(&mut self, commands: &mut Commands) -> Result<InstanceBuffers> {
        let slots = &mut self.culler.slots;
        slots.trim();
        if self.slots.fit(slots.values.len(), self.most_bytes)? {
            slots.touch_all();
        }
        let changes = slots.take_changes();
        let sources = changes.each.clone();
        let mut staging = self.slots.stage(&self.device, changes)?;
        for source in sources.into_iter().map(|range| cast_slice(&slots.values[range])) {
            page::take_front(&mut staging, source.len()).copy_from_slice(source);
        }

        let bytes: usize = [&self.records, &self.poses, &self.slots].map(Mirror::staged_bytes).iter().sum();
        if bytes > 0 {
            before_copies(commands);
        }
        let buffers = InstanceBuffers {
            records: self.records.upload(commands)?,
            poses: self.poses.upload(commands)?,
            slots: self.slots.upload(commands)?,
            uploaded_bytes: bytes as u64,
        };
        if bytes > 0 {
            after_copies(commands);
        }
        Ok(buffers)
    }

    /// Lets go of this frame's assets, so that the game alone decides how long they last.
    pub fn release(&mut self) {
        self.store.looks.release();
    }

    /// The box around all that can be drawn.
    pub fn bounds(&self) -> Aabb {
        self.store.bounds.unwrap_or(Aabb::EMPTY)
    }

    /// Takes the number from one of this frame's draws.
    pub fn batch(&self, number: u32) -> Batch {
        Batch::of(&self.store, number)
    }

    /// Where an enabled entity is drawn in this frame.
    pub fn drawn(&self, entity: Entity, transform: &WorldTransform) -> Affine3A {
        self.store.motion.now.apply(entity, transform)
    }
}

impl Batch {
    fn of(store: &Store, number: u32) -> Self {
        let (mesh, material) =
            store.looks.assets(number / BATCHES_A_PAIR).cloned().expect("only what has arrived is drawn");
        Self { mesh, material, is_mirrored: number & MIRRORED != 0, is_deformed: number & DEFORMED != 0 }
    }
}

/// An empty slice need not be aligned.
fn items<T: bytemuck::Pod>(bytes: &mut [u8]) -> &mut [T] {
    if bytes.is_empty() { &mut [] } else { cast_slice_mut(bytes) }
}
