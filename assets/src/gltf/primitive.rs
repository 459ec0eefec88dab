//! From a glTF primitive to a [`Mesh`].

use gltf_json::Index;
use gltf_json::accessor::Type;
use gltf_json::mesh::{Mode, Primitive, Semantic};
use gltf_json::validation::Checked;
use leveret_core::math::{Vec3, Vec4};

use super::accessor::Accessor;
use super::deform::{self, Pose};
use super::document::Document;
use super::limits::{ELEMENTS_PER_TANGENT, ELEMENTS_PER_VERTEX};
use super::materials::Surface;
use super::{known, tangents};
use crate::error::{At, Fault, refuse};
use crate::mesh::set_flat_normals;
use crate::{Mesh, Topology, Vertex};

/// The per-vertex data of one primitive.
pub(super) struct Attributes<'a> {
    pub document: &'a Document,
    pub primitive: &'a Primitive,
    count: usize,
}

impl<'a> Attributes<'a> {
    pub fn get(&self, semantic: Semantic, types: &[Type]) -> Result<Option<Accessor<'a>>, Fault> {
        let name = semantic.to_string();
        self.open(self.primitive.attributes.get(&Checked::Valid(semantic)).copied(), types).at(name)
    }

    pub fn open(
        &self,
        index: Option<Index<gltf_json::Accessor>>,
        types: &[Type],
    ) -> Result<Option<Accessor<'a>>, Fault> {
        let Some(index) = index else { return Ok(None) };
        let accessor = Accessor::open(self.document, index, types)?;
        if accessor.count < self.count {
            refuse!("accessors[{index}] has {} elements for {} vertices", accessor.count, self.count);
        }
        Ok(Some(accessor))
    }
}

/// `None` if `primitive` has too few vertices to draw anything.
pub(super) fn read(
    document: &Document,
    primitive: &Primitive,
    surface: &Surface,
    pose: Pose,
) -> Result<Option<Mesh>, Fault> {
    let mut attributes = Attributes { document, primitive, count: 0 };
    let Some(positions) = attributes.get(Semantic::Positions, &[Type::Vec3])? else { return Ok(None) };
    attributes.count = positions.count;
    let (topology, mut indices) = assemble(&attributes)?;
    if indices.is_empty() {
        return Ok(None);
    }
    // The number that each vertex has in the file.
    let mut sources = compact(&mut indices);
    document.geometry.spend(sources.len() * ELEMENTS_PER_VERTEX)?;
    let mut vertices = read_vertices(&attributes, &positions, surface, &sources)?;

    // Normals or tangents that are all zero are as good as missing.
    let is_surface = topology == Topology::Triangles;
    let is_flat = is_surface && vertices.iter().all(|vertex| vertex.normal == Vec3::ZERO);
    if is_flat {
        document.geometry.spend((indices.len() - sources.len()) * ELEMENTS_PER_VERTEX)?;
        // glTF says to ignore tangents that come without normals.
        let corner = |&index: &u32| (Vertex { tangent: [0.0; 4], ..vertices[index as usize] }, sources[index as usize]);
        (vertices, sources) = indices.iter().map(corner).unzip();
        indices = (0..).take(indices.len()).collect();
    }
    let finish = |vertices: &mut [Vertex], indices: &[u32], sources: &[usize]| {
        if is_flat {
            set_flat_normals(vertices, indices);
        }
        tidy(vertices, sources, if is_surface { Vec3::Y } else { Vec3::ZERO })
    };
    finish(&mut vertices, &indices, &sources)?;
    if let Some(uv_set) = surface.normal_uv.filter(|_| is_surface)
        && vertices.iter().all(|vertex| vertex.tangent == [0.0; 4])
    {
        document.geometry.spend(indices.len() * ELEMENTS_PER_TANGENT)?;
        tangents::generate(uv_set, &mut vertices, &mut sources, &mut indices);
    }

    let deformation = deform::read(&attributes, &sources, &vertices)?;
    if let Some(deformation) = &deformation {
        let mirrored = deform::apply(deformation, pose, &sources, &mut vertices)?;
        for triangle in indices.as_chunks_mut::<3>().0 {
            if is_surface && mirrored[triangle[0] as usize] {
                triangle.swap(1, 2);
            }
        }
        finish(&mut vertices, &indices, &sources)?;
    }
    let mesh = Mesh::from_topology(topology, vertices, indices).map_err(Fault::new)?;
    Ok(Some(mesh.with_checked_deformation(deformation)))
}

fn read_vertices(
    attributes: &Attributes,
    positions: &Accessor,
    surface: &Surface,
    sources: &[usize],
) -> Result<Vec<Vertex>, Fault> {
    fn floats<const N: usize>(accessor: &Option<Accessor>, index: usize, absent: f32) -> [f32; N] {
        let floats = accessor.as_ref().map_or([absent; N], |accessor| accessor.floats(index));
        // Exporters write NaN for the normals and coordinates of triangles with no area.
        if floats.iter().all(|float| float.is_finite()) { floats } else { [absent; N] }
    }
    let normals = attributes.get(Semantic::Normals, &[Type::Vec3])?;
    let tangents = attributes.get(Semantic::Tangents, &[Type::Vec4])?;
    let uvs = attributes.get(Semantic::TexCoords(surface.uv_sets[0]), &[Type::Vec2])?;
    let second_uvs = attributes.get(Semantic::TexCoords(surface.uv_sets[1]), &[Type::Vec2])?;
    let colors = attributes.get(Semantic::Colors(0), &[Type::Vec3, Type::Vec4])?.map(Accessor::normalized);
    let read = |&index: &usize| Vertex {
        position: positions.vec3(index),
        normal: floats(&normals, index, 0.0).into(),
        uv: floats(&uvs, index, 0.0).into(),
        color: floats(&colors, index, 1.0),
        second_uv: floats(&second_uvs, index, 0.0).into(),
        tangent: floats(&tangents, index, 0.0),
    };
    Ok(sources.iter().map(read).collect())
}

/// Checks positions, and gives directions a length of 1.
fn tidy(vertices: &mut [Vertex], sources: &[usize], missing_normal: Vec3) -> Result<(), Fault> {
    for (vertex, source) in vertices.iter_mut().zip(sources) {
        if !vertex.position.is_finite() {
            refuse!("POSITION: vertex {source} is not finite");
        }
        vertex.normal = vertex.normal.normalize_or(missing_normal);
        let tangent = Vec3::from_slice(&vertex.tangent).try_normalize();
        vertex.tangent = tangent.map_or(Vec4::ZERO, |tangent| tangent.extend(vertex.tangent[3].signum())).into();
    }
    Ok(())
}

/// Indices, each in range, for a plain list of points, lines or triangles.
fn assemble(attributes: &Attributes) -> Result<(Topology, Vec<u32>), Fault> {
    let &Attributes { document, primitive, count } = attributes;
    let mode = known(primitive.mode, "mode")?;
    let (topology, corners_per_index) = match mode {
        Mode::Points => (Topology::Points, 1),
        Mode::Lines => (Topology::Lines, 1),
        Mode::LineLoop | Mode::LineStrip => (Topology::Lines, 2),
        Mode::Triangles => (Topology::Triangles, 1),
        Mode::TriangleStrip | Mode::TriangleFan => (Topology::Triangles, 3),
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
    let indices = match mode {
        Mode::LineLoop if length > 1 => (0..length).flat_map(|i| [order[i], order[(i + 1) % length]]).collect(),
        Mode::LineLoop | Mode::LineStrip => order.windows(2).flatten().copied().collect(),
        Mode::TriangleStrip => {
            each_triangle.flat_map(|i| [order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]]).collect()
        }
        Mode::TriangleFan => each_triangle.flat_map(|i| [order[i + 1], order[i + 2], order[0]]).collect(),
        _ if length.is_multiple_of(topology.corners()) => order,
        Mode::Lines => refuse!("{length} ends do not make whole lines"),
        _ => refuse!("{length} corners do not make whole triangles"),
    };
    Ok((topology, indices))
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
