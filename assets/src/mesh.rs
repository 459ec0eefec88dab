use bytemuck::{Pod, Zeroable, cast_slice};
use leveret_core::math::{Vec2, Vec3};

use crate::handle::fingerprint;
use crate::{Aabb, Asset, MeshError};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is, in the entity's space.
    pub position: Vec3,
    /// The way the surface faces.
    pub normal: Vec3,
    /// Texture coordinates, from the top left.
    pub uv: Vec2,
    /// Linear red, green, blue and alpha, which multiply the material's base colour.
    pub color: [f32; 4],
}

impl Vertex {
    /// A white vertex that faces up.
    pub const fn at(position: Vec3) -> Self {
        Self { position, normal: Vec3::Y, uv: Vec2::ZERO, color: [1.0; 4] }
    }
}

/// Triangles, each counter-clockwise when seen from its front.
///
/// There is at least one, and every index names a vertex: renderers rely on both.
#[derive(Clone, Debug, PartialEq)]
pub struct Mesh {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
    bounds: Aabb,
}

impl Mesh {
    /// A mesh with a triangle for every three `indices`.
    ///
    /// # Errors
    /// If the indices do not make whole triangles of these vertices, or a position is not finite.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, MeshError> {
        check(&vertices, &indices)?;
        Ok(Self::from_checked(vertices, indices))
    }

    /// As [`Mesh::new`], but each triangle gets vertices of its own, with its own normal.
    ///
    /// # Errors
    /// As [`Mesh::new`].
    pub fn flat_shaded(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, MeshError> {
        check(&vertices, &indices)?;
        let mut corners = Vec::with_capacity(indices.len());
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| vertices[index as usize]);
            let normal = (b.position - a.position).cross(c.position - a.position).normalize_or(Vec3::Y);
            corners.extend([a, b, c].map(|vertex| Vertex { normal, ..vertex }));
        }
        Ok(Self::from_checked(corners, (0..).take(indices.len()).collect()))
    }

    pub(crate) fn from_checked(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let bounds = Aabb::around(vertices.iter().map(|vertex| vertex.position));
        Self { vertices, indices, bounds }
    }

    /// The vertices.
    pub fn vertices(&self) -> &[Vertex] {
        &self.vertices
    }

    /// Three indices into [`Mesh::vertices`] for each triangle.
    pub fn indices(&self) -> &[u32] {
        &self.indices
    }

    /// The smallest box that holds every vertex.
    pub fn bounds(&self) -> Aabb {
        self.bounds
    }
}

fn check(vertices: &[Vertex], indices: &[u32]) -> Result<(), MeshError> {
    if indices.is_empty() || !indices.len().is_multiple_of(3) {
        return Err(MeshError::IndexCount(indices.len()));
    }
    if let Some(&index) = indices.iter().find(|&&index| index as usize >= vertices.len()) {
        return Err(MeshError::IndexOutOfRange { index, vertices: vertices.len() });
    }
    match vertices.iter().position(|vertex| !vertex.position.is_finite()) {
        Some(vertex) => Err(MeshError::NotFinite(vertex)),
        None => Ok(()),
    }
}

impl Asset for Mesh {
    type Content = ();

    fn fingerprint(&self) -> u64 {
        fingerprint(&[cast_slice(&self.vertices), cast_slice(&self.indices)])
    }
}
