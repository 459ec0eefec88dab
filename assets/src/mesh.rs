use std::sync::{Arc, OnceLock};

use bytemuck::{Pod, Zeroable, cast_slice};
use leveret_core::Data;
use leveret_core::math::{Vec2, Vec3};
use leveret_core::reflect::DataError;

use crate::handle::fingerprint;
use crate::{Aabb, Asset, Deformation, LoadError, Loading, MeshContent, MeshError, gltf};

/// A corner of a triangle, an end of a line or a point.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable, Data)]
#[repr(C)]
#[non_exhaustive]
pub struct Vertex {
    /// Where it is, in the entity's space.
    pub position: Vec3,
    /// The way the surface faces. Zero, as points and lines often have it, means unlit.
    pub normal: Vec3,
    /// Texture coordinates, from the top left.
    pub uv: Vec2,
    /// Linear red, green, blue and alpha, which multiply the material's base colour.
    pub color: [f32; 4],
    /// The coordinates for maps that ask for [`second_uv`](crate::TextureMap::second_uv).
    pub second_uv: Vec2,
    /// A normal map's rightward direction, then 1 or -1: its upward one is `normal × tangent` times that.
    /// All zero where the mesh has no tangents.
    pub tangent: [f32; 4],
}

impl Vertex {
    /// A white vertex that faces up.
    pub const fn at(position: Vec3) -> Self {
        Self { position, normal: Vec3::Y, uv: Vec2::ZERO, color: [1.0; 4], second_uv: Vec2::ZERO, tangent: [0.0; 4] }
    }
}

impl Default for Vertex {
    fn default() -> Self {
        Self::at(Vec3::ZERO)
    }
}

/// What a mesh's indices make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Data)]
pub enum Topology {
    /// A dot of one pixel for each.
    Points,
    /// A line one pixel wide for every two.
    Lines,
    /// A triangle for every three, counter-clockwise when seen from its front.
    #[default]
    Triangles,
}

impl Topology {
    /// How many indices make one point, line or triangle.
    #[doc(hidden)]
    pub const fn corners(self) -> usize {
        match self {
            Self::Points => 1,
            Self::Lines => 2,
            Self::Triangles => 3,
        }
    }
}

/// Triangles, lines or points. Clones share their data.
///
/// There is at least one, and every index names a vertex: renderers rely on both.
#[derive(Clone, Debug)]
pub struct Mesh {
    topology: Topology,
    /// A recipe's is made when it is first read, so that a few bytes of a file cannot fill the memory as it loads.
    geometry: Arc<OnceLock<Geometry>>,
    deformation: Option<Arc<Deformation>>,
    /// The few numbers that it was made from, if it was.
    recipe: Option<Box<MeshContent>>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Geometry {
    vertices: Box<[Vertex]>,
    indices: Box<[u32]>,
    bounds: Aabb,
}

impl Geometry {
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let bounds = Aabb::around(vertices.iter().map(|vertex| vertex.position));
        Self { vertices: vertices.into(), indices: indices.into(), bounds }
    }
}

impl PartialEq for Mesh {
    fn eq(&self, other: &Self) -> bool {
        (self.topology, self.geometry(), &self.deformation) == (other.topology, other.geometry(), &other.deformation)
    }
}

impl Mesh {
    /// A mesh with a triangle for every three `indices`.
    ///
    /// # Errors
    /// If the indices do not make whole triangles of these vertices, or a position is not finite.
    pub fn new(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, MeshError> {
        Self::from_topology(Topology::Triangles, vertices, indices)
    }

    /// A mesh of points, lines or triangles.
    ///
    /// # Errors
    /// As [`Mesh::new`].
    pub fn from_topology(topology: Topology, vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, MeshError> {
        check(topology, &vertices, &indices)?;
        Ok(Self { topology, ..Self::from_checked(vertices, indices) })
    }

    /// As [`Mesh::new`], but each triangle gets vertices of its own, with its own normal.
    ///
    /// # Errors
    /// As [`Mesh::new`].
    pub fn flat_shaded(vertices: Vec<Vertex>, indices: Vec<u32>) -> Result<Self, MeshError> {
        check(Topology::Triangles, &vertices, &indices)?;
        let mut corners: Vec<_> = indices.iter().map(|&index| vertices[index as usize]).collect();
        let indices: Vec<_> = (0..).take(indices.len()).collect();
        set_flat_normals(&mut corners, &indices);
        Ok(Self::from_checked(corners, indices))
    }

    pub(crate) fn from_checked(vertices: Vec<Vertex>, indices: Vec<u32>) -> Self {
        let geometry = Arc::new(Geometry::new(vertices, indices).into());
        Self { topology: Topology::Triangles, geometry, deformation: None, recipe: None }
    }

    pub(crate) fn from_recipe(recipe: MeshContent) -> Self {
        Self { topology: Topology::Triangles, geometry: Arc::default(), deformation: None, recipe: Some(recipe.into()) }
    }

    #[inline]
    fn geometry(&self) -> &Geometry {
        self.geometry.get_or_init(|| self.recipe.as_ref().expect("it has the one or the other").shape())
    }

    pub(crate) fn with_checked_deformation(self, deformation: Option<Deformation>) -> Self {
        Self { deformation: deformation.map(Arc::new), ..self }
    }

    /// The same mesh with joint weights and morph targets. Each vertex's joint weights are scaled to add up to 1.
    ///
    /// # Errors
    /// If a list has not one item for each vertex, a joint weight is negative or a number is not finite.
    pub fn with_deformation(self, deformation: Deformation) -> Result<Self, MeshError> {
        let deformation = deformation.fitted(self.vertices())?;
        Ok(Self { recipe: None, ..self }.with_checked_deformation(Some(deformation)))
    }

    /// What the indices make.
    pub fn topology(&self) -> Topology {
        self.topology
    }

    /// The vertices as they are drawn: for a skinned or morphed mesh, in the pose that its file gives.
    pub fn vertices(&self) -> &[Vertex] {
        &self.geometry().vertices
    }

    /// Indices into [`Mesh::vertices`].
    pub fn indices(&self) -> &[u32] {
        &self.geometry().indices
    }

    /// The smallest box that holds every vertex.
    pub fn bounds(&self) -> Aabb {
        self.geometry().bounds
    }

    /// What it takes to put the mesh in another pose, if it has a skin or morph targets.
    pub fn deformation(&self) -> Option<&Deformation> {
        self.deformation.as_deref()
    }
}

/// For triangles that share no vertices.
pub(crate) fn set_flat_normals(vertices: &mut [Vertex], indices: &[u32]) {
    for triangle in indices.as_chunks::<3>().0 {
        let [a, b, c] = triangle.map(|index| vertices[index as usize].position);
        let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
        for &index in triangle {
            vertices[index as usize].normal = normal;
        }
    }
}

fn check(topology: Topology, vertices: &[Vertex], indices: &[u32]) -> Result<(), MeshError> {
    if indices.is_empty() || !indices.len().is_multiple_of(topology.corners()) {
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
    type Content = MeshContent;

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        gltf::loaders::mesh(cx)
    }

    fn to_content(&self) -> Option<MeshContent> {
        Some(self.recipe.as_deref().cloned().unwrap_or_else(|| MeshContent::Vertices {
            vertices: self.vertices().to_vec(),
            indices: self.indices().to_vec(),
            topology: self.topology,
            deformation: self.deformation().cloned(),
        }))
    }

    fn from_content(content: MeshContent) -> Result<Self, DataError> {
        content.build().map_err(DataError::new)
    }

    fn fingerprint(&self) -> u64 {
        if let Some(recipe) = self.recipe.as_deref() {
            return leveret_core::reflect::fingerprint(recipe);
        }
        let deformation = self.deformation().map(Deformation::fingerprint);
        fingerprint(&[
            &[self.topology as u8],
            cast_slice(self.vertices()),
            cast_slice(self.indices()),
            cast_slice(deformation.as_slice()),
        ])
    }
}
