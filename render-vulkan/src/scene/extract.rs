use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use leveret_assets::{
    Aabb, AssetRef, Color, DirectionalLight, Environment, Material, Mesh, MeshRenderer, Sampler, Texture, Tint,
};
use leveret_core::math::{Affine3A, Mat4, Vec3, Vec4};
use leveret_core::{World, WorldTransform};

use super::lines::debug_lines;
use super::motion::Corrections;
use super::{Frustum, LineEnd, View};
use crate::error::Result;

/// All that one frame shows.
pub(crate) struct Scene {
    pub environment: Environment,
    pub view: Option<View>,
    pub sun: Option<Sun>,
    /// In the order in which the world first names them, so that pictures repeat exactly.
    pub batches: Vec<Batch>,
    /// The box around every batch.
    pub bounds: Aabb,
    pub debug_lines: Vec<[LineEnd; 2]>,
}

pub(crate) struct Sun {
    pub light: DirectionalLight,
    pub toward: Vec3,
}

/// Entities that one draw call can serve.
pub(crate) struct Batch {
    pub look: Look,
    /// A mirror reverses which side of a triangle is its front, and that is set per draw call.
    pub is_mirrored: bool,
    members: Vec<(Instance, Aabb)>,
}

/// The versions of a batch's assets that this frame shows.
pub(crate) struct Look {
    pub mesh: AssetRef<Mesh>,
    pub material: AssetRef<Material>,
    pub base_color: Option<(AssetRef<Texture>, Sampler)>,
}

impl Look {
    /// `None` until all of them have arrived.
    fn of(renderer: &MeshRenderer) -> Option<Self> {
        let material = renderer.material.get()?;
        let base_color = match &material.base_color_texture {
            Some(map) => Some((map.texture.get()?, map.sampler)),
            None => None,
        };
        Some(Self { mesh: renderer.mesh.get()?, material, base_color })
    }
}

/// What the vertex shader reads for each entity.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    /// The rows of the world transform.
    pub rows: [Vec4; 3],
    pub tint: [f32; 4],
}

impl Instance {
    fn new(transform: Affine3A, tint: Color) -> Self {
        let matrix = Mat4::from(transform);
        Self { rows: [0, 1, 2].map(|row| matrix.row(row)), tint: tint.to_array() }
    }
}

pub(crate) struct Draw<'s> {
    pub batch: &'s Batch,
    pub instances: Range<u32>,
}

impl Scene {
    pub fn extract(world: &World) -> Result<Self> {
        let corrections = Corrections::find(world);
        let view = View::find(world, &corrections)?;
        let suns = world.query::<(&DirectionalLight, &WorldTransform)>();
        let sun = suns.min_by_key(|(_, (light, _))| Reverse(light.priority)).map(|(entity, (light, transform))| Sun {
            light: *light,
            toward: corrections.apply(entity, transform).transform_vector3(Vec3::Z).normalize_or(Vec3::Y),
        });
        let mut scene = Self {
            environment: world.resource::<Environment>().copied().unwrap_or_default(),
            view,
            sun,
            batches: Vec::new(),
            bounds: Aabb::EMPTY,
            debug_lines: view.map(|_| debug_lines(world)).unwrap_or_default(),
        };

        let mut batch_of = HashMap::new();
        for (entity, (renderer, transform, tint)) in world.query::<(&MeshRenderer, &WorldTransform, Option<&Tint>)>() {
            let transform = corrections.apply(entity, transform);
            let is_mirrored = transform.matrix3.determinant() < 0.0;
            let batch =
                batch_of.entry((renderer.mesh.id(), renderer.material.id(), is_mirrored)).or_insert_with(|| {
                    scene.batches.push(Batch { look: Look::of(renderer)?, is_mirrored, members: Vec::new() });
                    Some(scene.batches.len() - 1)
                });
            let Some(batch) = *batch else { continue };
            let bounds = scene.batches[batch].look.mesh.bounds().transformed(transform);
            // One such entity would otherwise spoil the shadows of all.
            if !bounds.is_finite() {
                continue;
            }
            scene.bounds = scene.bounds.union(bounds);
            let instance = Instance::new(transform, tint.map_or(Color::WHITE, |tint| tint.0));
            scene.batches[batch].members.push((instance, bounds));
        }
        Ok(scene)
    }

    pub fn entity_count(&self) -> usize {
        self.batches.iter().map(|batch| batch.members.len()).sum()
    }

    /// Appends what `clip_from_world` can see to `instances`, and returns the draws that show it.
    pub fn cull(&self, clip_from_world: Mat4, instances: &mut Vec<Instance>) -> Vec<Draw<'_>> {
        let frustum = Frustum::new(clip_from_world);
        let draws = self.batches.iter().map(|batch| {
            let first = instances.len() as u32;
            let visible = batch.members.iter().filter(|(_, bounds)| frustum.may_contain(*bounds));
            instances.extend(visible.map(|(instance, _)| instance));
            Draw { batch, instances: first..instances.len() as u32 }
        });
        draws.filter(|draw| !draw.instances.is_empty()).collect()
    }
}
