//! The least that a renderer could do: it neither fits bounds to meshes nor sorts by mesh.

use std::hint::black_box;

use leveret_core::math::{Mat4, Vec4};

use super::Stage;
use super::swarm::{RADIUS, Swarm, clip_from_world, hop};

pub struct Plain {
    matrices: Vec<Mat4>,
    radii: Vec<f32>,
    planes: [Vec4; 6],
    seen: Vec<Mat4>,
}

impl Plain {
    pub fn new(swarm: Swarm) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| clip_from_world().row(row));
        Self {
            matrices: swarm.instances().map(|(_, place)| place.to_affine().into()).collect(),
            radii: vec![RADIUS; swarm.0],
            planes: [w + x, w - x, w + y, w - y, z, w - z].map(|plane| plane / plane.truncate().length()),
            seen: Vec::with_capacity(swarm.0),
        }
    }
}

impl Stage for Plain {
    fn advance(&mut self) {
        self.matrices.iter_mut().for_each(|matrix| matrix.w_axis.x = hop(matrix.w_axis.x));
    }

    fn prepare(&mut self) {
        self.seen.clear();
        for (matrix, radius) in self.matrices.iter().zip(&self.radii) {
            if self.planes.iter().all(|plane| plane.dot(matrix.w_axis) >= -radius) {
                self.seen.push(*matrix);
            }
        }
        black_box(&self.seen);
    }

    fn seen(&self) -> usize {
        self.seen.len()
    }
}
