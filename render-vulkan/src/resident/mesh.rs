//! A mesh as `geometry.wgsl` reads it.

use ash::vk::BufferUsageFlags as Usage;
use bytemuck::cast_slice;
use leveret_assets::{Deformation, Mesh};

use crate::error::Result;
use crate::gpu::{Buffer, BufferSlice, Commands};

pub(crate) struct GpuMesh {
    /// The vertices, then the indices.
    buffer: Buffer,
    index_offset: usize,
    deformation: Option<Buffer>,
}

impl GpuMesh {
    pub(super) fn upload(commands: &mut Commands, mesh: &Mesh, deformation: Option<&Deformation>) -> Result<Self> {
        let vertices = deformation.map_or(mesh.vertices(), |deformation| &deformation.unposed);
        let parts = [cast_slice(vertices), cast_slice(mesh.indices())];
        let buffer = commands.upload_buffer(Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER, &parts)?;
        let upload = |deformation| commands.upload_buffer(Usage::STORAGE_BUFFER, &[cast_slice(&pack(deformation))]);
        Ok(Self { buffer, index_offset: size_of_val(vertices), deformation: deformation.map(upload).transpose()? })
    }

    pub fn vertices(&self) -> BufferSlice {
        self.buffer.slice(0..self.index_offset)
    }

    pub fn indices(&self) -> BufferSlice {
        self.buffer.slice(self.index_offset..self.buffer.size())
    }

    pub fn deformation(&self) -> Option<BufferSlice> {
        self.deformation.as_ref().map(Buffer::whole)
    }
}

/// First the number of sets of influences, where they start, and the number of morph targets. Then, for each target,
/// where its shifts of positions, normals and tangents start, or 0. Then the joints and weights of each vertex's
/// sets, and last the shifts.
fn pack(Deformation { unposed, influences, morph_targets, .. }: &Deformation) -> Vec<[u32; 4]> {
    let mut words = vec![[0; 4]; 1 + morph_targets.len()];
    words[0] = [influences.len(), words.len(), morph_targets.len(), 0].map(|number| number as u32);
    for influence in (0..unposed.len()).flat_map(|vertex| influences.iter().map(move |set| set[vertex])) {
        words.extend([influence.joints.map(u32::from), influence.weights.map(f32::to_bits)]);
    }
    for (number, target) in morph_targets.iter().enumerate() {
        for (kind, shifts) in [&target.positions, &target.normals, &target.tangents].into_iter().enumerate() {
            words[1 + number][kind] = if shifts.is_empty() { 0 } else { words.len() as u32 };
            words.extend(shifts.iter().map(|shift| shift.extend(0.0).to_array().map(f32::to_bits)));
        }
    }
    words
}
