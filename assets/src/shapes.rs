//! Meshes made from a few numbers, each centred on the origin.

use std::f32::consts::{PI, TAU};

use leveret_core::math::{Vec2, Vec3};

use crate::{Mesh, Vertex};

const SPHERE_SEGMENTS: u32 = 24;
const SPHERE_RINGS: u32 = 16;

impl Mesh {
    /// A box of this full width, height and depth, with the whole texture on each face.
    pub fn cuboid(size: Vec3) -> Self {
        let mut grids = Grids::default();
        for normal in [Vec3::X, Vec3::NEG_X, Vec3::Y, Vec3::NEG_Y, Vec3::Z, Vec3::NEG_Z] {
            let down = if normal.y == 0.0 { Vec3::NEG_Y } else { Vec3::Z * normal.y };
            let right = normal.cross(down);
            grids.add(1, 1, |uv| {
                let position = normal * 0.5 + right * (uv.x - 0.5) + down * (uv.y - 0.5);
                (position * size.abs(), normal)
            });
        }
        grids.into_mesh()
    }

    /// A ball, with the texture wrapped around its Y axis.
    pub fn sphere(radius: f32) -> Self {
        let mut grids = Grids::default();
        grids.add(SPHERE_SEGMENTS, SPHERE_RINGS, |uv| {
            // Taking the fraction gives both sides of the seam exactly the same positions.
            let (x, z) = (uv.x.fract() * TAU).sin_cos();
            let (ring_radius, y) = (uv.y * PI).sin_cos();
            let normal = Vec3::new(x * ring_radius, y, z * ring_radius);
            (normal * radius.abs(), normal)
        });
        grids.into_mesh()
    }

    /// A rectangle of this full size along X and Z, facing up.
    pub fn plane(size: Vec2) -> Self {
        let mut grids = Grids::default();
        grids.add(1, 1, |uv| {
            let offset = (uv - 0.5) * size.abs();
            (Vec3::new(offset.x, 0.0, offset.y), Vec3::Y)
        });
        grids.into_mesh()
    }
}

#[derive(Default)]
struct Grids {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Grids {
    /// Adds quads over `surface`, which gives a position and a normal for texture coordinates
    /// that run right and down when seen from the front.
    fn add(&mut self, columns: u32, rows: u32, surface: impl Fn(Vec2) -> (Vec3, Vec3)) {
        for row in 0..=rows {
            for column in 0..=columns {
                if row < rows && column < columns {
                    let here = self.vertices.len() as u32;
                    let below = here + columns + 1;
                    self.indices.extend([here, below, below + 1, here, below + 1, here + 1]);
                }
                let uv = Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
                let (position, normal) = surface(uv);
                self.vertices.push(Vertex { normal, uv, ..Vertex::at(position) });
            }
        }
    }

    fn into_mesh(self) -> Mesh {
        Mesh::from_checked(self.vertices, self.indices)
    }
}
