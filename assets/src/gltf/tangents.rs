//! MikkTSpace tangents, which glTF prescribes where a file has a normal map but none of its own.

use std::collections::HashMap;

use bevy_mikktspace::{Geometry, TangentSpace, generate_tangents};
use leveret_core::math::{Vec2, Vec3};

use crate::Vertex;

/// The algorithm recurses around a vertex, and takes time in the square of the triangles there.
const MAX_TRIANGLES_AT_A_VERTEX: u32 = 128;

#[derive(Clone, Copy)]
struct Corner {
    position: Vec3,
    normal: Vec3,
    uv: Vec2,
}

impl Corner {
    /// Equal for corners that the algorithm takes as one vertex.
    fn key(&self) -> ([u32; 3], [u32; 3], [u32; 2]) {
        let bits = |vector: Vec3| vector.to_array().map(f32::to_bits);
        (bits(self.position), bits(self.normal), self.uv.to_array().map(f32::to_bits))
    }
}

struct Faces<'a> {
    triangles: &'a [[Corner; 3]],
    /// The triangles that the algorithm is shown.
    chosen: Vec<usize>,
    tangents: Vec<[[f32; 4]; 3]>,
}

/// Sets every tangent from the first or second texture coordinates. A vertex whose triangles
/// disagree is split, and its copy gets the same item of `sources`.
pub(super) fn generate(uv_set: usize, vertices: &mut Vec<Vertex>, sources: &mut Vec<usize>, indices: &mut [u32]) {
    let corner = |index: u32| {
        let Vertex { position, normal, uv, second_uv, .. } = vertices[index as usize];
        // MikkTSpace has V pointing up, and glTF has it pointing down.
        Corner { position, normal, uv: [uv, second_uv][uv_set] * Vec2::new(1.0, -1.0) }
    };
    let triangles: Vec<_> = indices.as_chunks::<3>().0.iter().map(|triangle| triangle.map(corner)).collect();
    let mut faces =
        Faces { triangles: &triangles, chosen: choose(&triangles), tangents: triangles.iter().map(alone).collect() };
    // Its error type has no values.
    _ = generate_tangents(&mut faces);

    let mut is_taken = vec![false; vertices.len()];
    let mut copies = HashMap::new();
    for (index, &tangent) in indices.iter_mut().zip(faces.tangents.as_flattened()) {
        let old = *index as usize;
        if !std::mem::replace(&mut is_taken[old], true) {
            vertices[old].tangent = tangent;
        } else if vertices[old].tangent != tangent {
            *index = *copies.entry((old, tangent.map(f32::to_bits))).or_insert_with(|| {
                vertices.push(Vertex { tangent, ..vertices[old] });
                sources.push(sources[old]);
                vertices.len() as u32 - 1
            });
        }
    }
}

/// Leaves out what would make the algorithm slow: crowded vertices, and triangles with two corners
/// in one place, for each of which it searches the whole mesh.
fn choose(triangles: &[[Corner; 3]]) -> Vec<usize> {
    let mut crowds = HashMap::new();
    for corner in triangles.as_flattened() {
        *crowds.entry(corner.key()).or_insert(0) += 1;
    }
    let is_fit = |&index: &usize| {
        let [a, b, c] = triangles[index].map(|corner| corner.position);
        let is_crowded = triangles[index].iter().any(|corner| crowds[&corner.key()] > MAX_TRIANGLES_AT_A_VERTEX);
        a != b && b != c && c != a && !is_crowded
    };
    (0..triangles.len()).filter(is_fit).collect()
}

/// The tangents that a triangle has with no regard to its neighbours.
fn alone(corners: &[Corner; 3]) -> [[f32; 4]; 3] {
    let [a, b, c] = corners;
    let (first, second) = (b.uv - a.uv, c.uv - a.uv);
    let side = if first.perp_dot(second) < 0.0 { -1.0 } else { 1.0 };
    let right = ((b.position - a.position) * second.y - (c.position - a.position) * first.y) * side;
    corners.map(|Corner { normal, .. }| {
        right.reject_from_normalized(normal).normalize_or(normal.any_orthonormal_vector()).extend(side).into()
    })
}

impl Faces<'_> {
    fn corner(&self, face: usize, corner: usize) -> &Corner {
        &self.triangles[self.chosen[face]][corner]
    }
}

impl Geometry for Faces<'_> {
    fn num_faces(&self) -> usize {
        self.chosen.len()
    }

    fn num_vertices_of_face(&self, _: usize) -> usize {
        3
    }

    fn position(&self, face: usize, corner: usize) -> [f32; 3] {
        self.corner(face, corner).position.into()
    }

    fn normal(&self, face: usize, corner: usize) -> [f32; 3] {
        self.corner(face, corner).normal.into()
    }

    fn tex_coord(&self, face: usize, corner: usize) -> [f32; 2] {
        self.corner(face, corner).uv.into()
    }

    fn set_tangent(&mut self, space: Option<TangentSpace>, face: usize, corner: usize) {
        if let Some(space) = space.filter(|space| Vec3::from(space.tangent()).is_normalized()) {
            self.tangents[self.chosen[face]][corner] = space.tangent_encoded();
        }
    }
}
