//! Skins, morph targets and animation clips, as a model's file gives them.

use bytemuck::{Pod, Zeroable, cast_slice};
use leveret_core::Data;
use leveret_core::math::{Affine3A, Vec3};

use crate::Vertex;
use crate::handle::fingerprint;

/// How a [`Mesh`](crate::Mesh) bends. Each list has an item for each of its vertices.
#[derive(Clone, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub struct Deformation {
    /// The vertices before any morph target or joint has moved them.
    pub unposed: Vec<Vertex>,
    /// A list for each set of four joints. Over all sets, a vertex's weights add up to 1, or all are 0.
    pub influences: Vec<Vec<Influence>>,
    /// Shapes to blend in, by a node's [`morph_weights`](crate::ModelNode::morph_weights).
    pub morph_targets: Vec<MorphTarget>,
}

impl Deformation {
    pub(crate) fn fits(&self, vertices: usize) -> bool {
        let mut shifts = self.morph_targets.iter().flat_map(|all| [&all.positions, &all.normals, &all.tangents]);
        self.unposed.len() == vertices
            && self.influences.iter().all(|set| set.len() == vertices)
            && shifts.all(|shifts| shifts.is_empty() || shifts.len() == vertices)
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
    /// Indices into [`Skin::joints`].
    pub joints: [u16; 4],
    /// How much each counts.
    pub weights: [f32; 4],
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

/// The nodes that bend a mesh.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Skin {
    /// Each is a node's [`number`](crate::ModelNode::number).
    pub joints: Vec<usize>,
    /// For each joint, from the unposed mesh's space to its own.
    pub inverse_bind_matrices: Vec<Affine3A>,
}

/// An animation of a model's nodes.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Clip {
    /// As in the file. Unnamed clip 2 is `clip2`.
    pub name: String,
    /// The time of its last key, in seconds.
    pub duration: f32,
    /// What it moves.
    pub channels: Vec<Channel>,
}

/// The keys of one property of one node.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Channel {
    /// A node's [`number`](crate::ModelNode::number).
    pub node: usize,
    /// What changes.
    pub property: Animated,
    /// How it gets from key to key.
    pub interpolation: Interpolation,
    /// The time of each key in seconds. There is at least one, and none comes before the one above it.
    pub times: Vec<f32>,
    /// The numbers of each key in turn.
    pub values: Vec<f32>,
}

/// What a [`Channel`] changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Animated {
    /// Three numbers a value.
    Translation,
    /// Four numbers a value: a quaternion's x, y, z and w.
    Rotation,
    /// Three numbers a value.
    Scale,
    /// A number for each morph target.
    MorphWeights,
}

/// How a [`Channel`] gets from key to key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Interpolation {
    /// It holds each value until the next.
    Step,
    /// At a steady rate.
    Linear,
    /// Along a curve. Each key has three values: the tangent in, the value and the tangent out.
    CubicSpline,
}
