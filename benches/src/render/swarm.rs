//! The scene of `render-prepare`.
//!
//! Instances hop between the middles of cells, and the view ends between cells, so a box and a sphere around an
//! instance agree on whether it is seen.

use leveret_core::math::camera::rh::proj::vulkan::orthographic;
use leveret_core::math::{Mat4, Quat, Vec3};
use leveret_core::{Random, Transform};

pub const MESHES: usize = 100;
/// No mesh reaches farther from its origin.
pub const RADIUS: f32 = 1.0;
pub const EYE: Vec3 = Vec3::new(0.0, 0.0, 50.0);
/// The side of the square in view, which holds about half of the instances.
pub const VIEW: f32 = 282.0 * CELL;

const CELL: f32 = 4.0;
const CELLS_A_SIDE: usize = 400;
const SIDE: f32 = CELLS_A_SIDE as f32 * CELL;

/// This many instances, scattered over a square in no order.
#[derive(Clone, Copy)]
pub struct Swarm(pub usize);

impl Swarm {
    /// Each one's mesh and place.
    pub fn instances(self) -> impl Iterator<Item = (usize, Transform)> {
        let mut random = Random::new(7);
        (0..self.0).map(move |_| {
            let [x, y] = [(); 2].map(|()| (random.below(CELLS_A_SIDE) as f32 + 0.5) * CELL - SIDE / 2.0);
            let rotation = Quat::from_axis_angle(random.direction(), random.range(0.0..3.0));
            (random.below(MESHES), Transform::from_xyz(x, y, 0.0).with_rotation(rotation))
        })
    }
}

pub fn mesh_size(mesh: usize) -> Vec3 {
    Vec3::splat(RADIUS * (mesh + 1) as f32 / MESHES as f32)
}

#[inline]
pub fn hop(x: f32) -> f32 {
    if x + CELL < SIDE / 2.0 { x + CELL } else { x + CELL - SIDE }
}

pub fn clip_from_world() -> Mat4 {
    orthographic(-VIEW / 2.0, VIEW / 2.0, -VIEW / 2.0, VIEW / 2.0, 0.05, 1000.0) * Mat4::from_translation(-EYE)
}
