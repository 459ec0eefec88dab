//! The joint weights and morph targets of a mesh.

use bytemuck::{Pod, Zeroable, cast_slice};
use leveret_core::Data;
use leveret_core::math::Vec3;

use crate::handle::fingerprint;
use crate::{MeshError, Vertex};

/// Weights whose sum is this near to 1 are left as they are, so that checking them again changes nothing.
const WEIGHT_TOLERANCE: f32 = 1e-4;

/// How a [`Mesh`](crate::Mesh) bends. Each list has an item for each of its vertices.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct Deformation {
    /// The vertices before any morph target or joint has moved them. Left empty, they become the mesh's own.
    pub unposed: Vec<Vertex>,
    /// A list for each set of four joints. In a mesh, a vertex's weights add up to 1 over all sets, or all are 0.
    pub influences: Vec<Vec<Influence>>,
    /// Shapes to blend in, by an entity's [`MorphWeights`](crate::MorphWeights).
    pub morph_targets: Vec<MorphTarget>,
}

impl Deformation {
    /// Adds a set of four joints for each vertex.
    #[must_use]
    pub fn with_influences(mut self, influences: Vec<Influence>) -> Self {
        self.influences.push(influences);
        self
    }

    /// Adds a morph target.
    #[must_use]
    pub fn with_morph_target(mut self, target: MorphTarget) -> Self {
        self.morph_targets.push(target);
        self
    }

    /// Makes it what a renderer may rely on for a mesh of these vertices.
    pub(crate) fn fitted(mut self, vertices: &[Vertex]) -> Result<Self, MeshError> {
        if self.unposed.is_empty() {
            self.unposed = vertices.to_vec();
        }
        self.check(vertices.len())?;
        (0..vertices.len()).for_each(|vertex| self.balance(vertex));
        Ok(self)
    }

    fn check(&self, vertices: usize) -> Result<(), MeshError> {
        let shifts = self.morph_targets.iter().flat_map(|all| [&all.positions, &all.normals, &all.tangents]);
        let shifts = shifts.filter(|shifts| !shifts.is_empty());
        let mut lengths = self.influences.iter().map(Vec::len).chain(shifts.clone().map(Vec::len));
        let is_wrong = |&items: &usize| items != vertices;
        if let Some(items) = Some(self.unposed.len()).filter(is_wrong).or_else(|| lengths.find(is_wrong)) {
            return Err(MeshError::DeformationLength { items, vertices });
        }
        let is_sound = |vertex: usize| {
            let mut weights = self.influences.iter().flat_map(|set| set[vertex].weights);
            self.unposed[vertex].position.is_finite()
                && shifts.clone().all(|shifts| shifts[vertex].is_finite())
                && weights.clone().sum::<f32>().is_finite()
                && weights.all(|weight| weight >= 0.0)
        };
        (0..vertices).find(|&vertex| !is_sound(vertex)).map(MeshError::DeformationValue).map_or(Ok(()), Err)
    }

    fn balance(&mut self, vertex: usize) {
        let total: f32 = self.influences.iter().flat_map(|set| set[vertex].weights).sum();
        for Influence { joints, weights } in self.influences.iter_mut().map(|set| &mut set[vertex]) {
            if total > 0.0 && (total - 1.0).abs() > WEIGHT_TOLERANCE {
                *weights = weights.map(|weight| weight / total);
            }
            // A shader looks up even a joint that has no weight.
            *joints = [0, 1, 2, 3].map(|slot| if weights[slot] > 0.0 { joints[slot] } else { 0 });
        }
    }

    pub(crate) fn fingerprint(&self) -> u64 {
        let mut parts = vec![cast_slice(&self.unposed)];
        parts.extend(self.influences.iter().map(|set| cast_slice::<_, u8>(set)));
        for MorphTarget { positions, normals, tangents } in &self.morph_targets {
            parts.extend([positions, normals, tangents].map(|shifts| cast_slice::<_, u8>(shifts)));
        }
        fingerprint(&parts)
    }
}

/// Four joints that a vertex follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable, Data)]
#[repr(C)]
pub struct Influence {
    /// Indices into [`Skinned::joints`](crate::Skinned::joints).
    pub joints: [u16; 4],
    /// How much each counts.
    pub weights: [f32; 4],
}

impl Influence {
    /// Follows one joint alone.
    pub const fn only(joint: u16) -> Self {
        Self { joints: [joint, 0, 0, 0], weights: [1.0, 0.0, 0.0, 0.0] }
    }
}

/// What is added to each vertex at a weight of 1. An empty list adds nothing.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct MorphTarget {
    /// Added to positions.
    pub positions: Vec<Vec3>,
    /// Added to normals.
    pub normals: Vec<Vec3>,
    /// Added to tangents.
    pub tangents: Vec<Vec3>,
}

impl MorphTarget {
    /// One that moves each vertex by so much.
    pub fn new(positions: Vec<Vec3>) -> Self {
        Self { positions, ..Self::default() }
    }

    /// Sets [`MorphTarget::normals`].
    #[must_use]
    pub fn with_normals(self, normals: Vec<Vec3>) -> Self {
        Self { normals, ..self }
    }

    /// Sets [`MorphTarget::tangents`].
    #[must_use]
    pub fn with_tangents(self, tangents: Vec<Vec3>) -> Self {
        Self { tangents, ..self }
    }
}
