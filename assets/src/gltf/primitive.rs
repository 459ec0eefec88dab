//! From a glTF primitive to a [`Mesh`].

use gltf_json::Index;
use gltf_json::accessor::Type;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked;
use leveret_core::math::{Affine3A, Vec3};

use super::accessor::Accessor;
use super::document::Document;
use super::{known, skin};
use crate::error::{At, Fault, refuse};
use crate::{Mesh, Vertex};

/// How a node deforms its mesh before any animation. It is baked into the vertices.
#[derive(Clone, Copy)]
pub(super) struct RestPose<'a> {
    pub morph_weights: &'a [f32],
    /// For each joint of the node's skin, from the mesh's space to the node's.
    pub joints: Option<&'a [Affine3A]>,
}

/// The per-vertex data of one primitive.
pub(super) struct Attributes<'a> {
    pub document: &'a Document,
    primitive: &'a Primitive,
    count: usize,
}

impl<'a> Attributes<'a> {
    pub fn get(&self, semantic: Semantic, types: &[Type]) -> Result<Option<Accessor<'a>>, Fault> {
        let name = semantic.to_string();
        self.open(self.primitive.attributes.get(&Checked::Valid(semantic)).copied(), types).at(name)
    }

    fn open(&self, index: Option<Index<gltf_json::Accessor>>, types: &[Type]) -> Result<Option<Accessor<'a>>, Fault> {
        let Some(index) = index else { return Ok(None) };
        let accessor = Accessor::open(self.document, index, types)?;
        if accessor.count < self.count {
            refuse!("accessors[{index}] has {} elements for {} vertices", accessor.count, self.count);
        }
        Ok(Some(accessor))
    }
}

/// Reads the triangles of `primitive`, if it has any, with texture coordinates from `uv_set`.
pub(super) fn read(
    document: &Document,
    primitive: &Primitive,
    uv_set: u32,
    pose: RestPose,
) -> Result<Option<Mesh>, Fault> {
    let mut attributes = Attributes { document, primitive, count: 0 };
    let Some(positions) = attributes.get(Semantic::Positions, &[Type::Vec3])? else { return Ok(None) };
    attributes.count = positions.count;
    let mut indices = triangles(&attributes)?;
    if indices.is_empty() {
        return Ok(None);
    }
    let used = compact(&mut indices);

    let normals = attributes.get(Semantic::Normals, &[Type::Vec3])?;
    let uvs = attributes.get(Semantic::TexCoords(uv_set), &[Type::Vec2])?;
    let colors = attributes.get(Semantic::Colors(0), &[Type::Vec3, Type::Vec4])?.map(Accessor::normalized);
    let read_vertex = |&index: &usize| Vertex {
        position: positions.vec3(index),
        normal: normals.as_ref().map_or(Vec3::ZERO, |normals| normals.vec3(index)),
        uv: uvs.as_ref().map_or([0.0; 2], |uvs| uvs.floats(index)).into(),
        color: colors.as_ref().map_or([1.0; 4], |colors| colors.floats(index)),
    };
    let mut vertices: Vec<_> = used.iter().map(read_vertex).collect();

    morph(&attributes, pose.morph_weights, &used, &mut vertices)?;
    if let Some(joints) = pose.joints {
        skin::pose(&attributes, joints, &used, &mut vertices, &mut indices)?;
    }
    if let Some(broken) = vertices.iter().position(|vertex| !vertex.position.is_finite()) {
        refuse!("POSITION: vertex {} is not finite", used[broken]);
    }
    // Normals that are all zero are as good as missing.
    let has_normals = vertices.iter().any(|vertex| vertex.normal != Vec3::ZERO);
    for vertex in &mut vertices {
        vertex.normal = vertex.normal.normalize_or(Vec3::Y);
    }
    let build = if has_normals { Mesh::new } else { Mesh::flat_shaded };
    build(vertices, indices).map(Some).map_err(Fault::new)
}

/// Three indices, each in range, for every triangle. Points and lines have none.
fn triangles(attributes: &Attributes) -> Result<Vec<u32>, Fault> {
    let &Attributes { document, primitive, count } = attributes;
    let mode = known(primitive.mode, "mode")?;
    let corners_per_index = match mode {
        Mode::Triangles => 1,
        Mode::TriangleStrip | Mode::TriangleFan => 3,
        Mode::Points | Mode::Lines | Mode::LineLoop | Mode::LineStrip => return Ok(Vec::new()),
    };
    let listed = primitive.indices.map(|index| Accessor::open(document, index, &[Type::Scalar]));
    let listed = listed.transpose().at("indices")?;
    let length = listed.as_ref().map_or(count, |listed| listed.count);
    document.geometry.spend(length.saturating_mul(corners_per_index))?;
    let order = match listed {
        Some(listed) => listed.indices()?,
        None => (0..).take(count).collect(),
    };
    if let Some(index) = order.iter().find(|&&index| index as usize >= count) {
        refuse!("indices: index {index} is out of range for {count} vertices");
    }
    let each_triangle = 0..length.saturating_sub(2);
    Ok(match mode {
        Mode::TriangleStrip => {
            each_triangle.flat_map(|i| [order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]]).collect()
        }
        Mode::TriangleFan => each_triangle.flat_map(|i| [order[i + 1], order[i + 2], order[0]]).collect(),
        _ if length.is_multiple_of(3) => order,
        _ => refuse!("{length} corners do not make whole triangles"),
    })
}

/// Renumbers `indices` to leave out unused vertices, and returns the old number of each new one.
fn compact(indices: &mut [u32]) -> Vec<usize> {
    let mut used: Vec<_> = indices.iter().map(|&index| index as usize).collect();
    used.sort_unstable();
    used.dedup();
    if used.last().is_some_and(|&last| last >= used.len()) {
        for index in indices {
            *index = used.partition_point(|&old| old < *index as usize) as u32;
        }
    }
    used
}

fn morph(attributes: &Attributes, weights: &[f32], used: &[usize], vertices: &mut [Vertex]) -> Result<(), Fault> {
    let targets = attributes.primitive.targets.iter().flatten();
    for (number, (target, &weight)) in targets.zip(weights).enumerate() {
        if weight == 0.0 {
            continue;
        }
        attributes.document.geometry.spend(used.len())?;
        let open = |index| attributes.open(index, &[Type::Vec3]).at(format_args!("targets[{number}]"));
        let (positions, normals) = (open(target.positions)?, open(target.normals)?);
        for (vertex, &index) in vertices.iter_mut().zip(used) {
            let shift =
                |deltas: &Option<Accessor>| deltas.as_ref().map_or(Vec3::ZERO, |deltas| deltas.vec3(index) * weight);
            vertex.position += shift(&positions);
            vertex.normal += shift(&normals);
        }
    }
    Ok(())
}
