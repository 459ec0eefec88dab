//! The shore, an island and the mountains. The lake is whatever lies below a height of 0.

use std::f32::consts::TAU;

use leveret::assets::Vertex;
use leveret::prelude::*;

const RINGS: u32 = 150;
const SPOKES: u32 = 320;

/// Gets the mesh of the land, in this material.
#[derive(Component)]
pub struct Land {
    material: Handle<Material>,
}

fn ramp(part: f32) -> f32 {
    let part = part.clamp(0.0, 1.0);
    part * part * (3.0 - 2.0 * part)
}

/// Creased waves from 0 to about 1, each finer than the last.
fn ridges(mut at: Vec2) -> f32 {
    let mut sum = 0.0;
    for weight in [0.55, 0.27, 0.13, 0.06, 0.03] {
        sum += weight * (1.0 - (at.x + 1.3 * at.y.sin()).sin().abs());
        at = Vec2::new(1.7, 1.1).rotate(at) + 2.0;
    }
    sum
}

pub fn height(at: Vec2) -> f32 {
    // Each is about the metres from the water's edge, and negative in the water.
    let near_shore = at.y + 1.5 + 0.55 * (-at.x - 1.0).clamp(0.0, 16.0) + 0.5 * (at.x * 0.7).sin();
    let far_shore =
        (((at - Vec2::new(-10.0, -70.0)) / Vec2::new(1.0, 1.3)).length() - 75.0) + 5.0 * (at.y * 0.09).sin();
    let island = 8.0 - ((at - Vec2::new(15.0, -43.0)) / Vec2::new(1.5, 1.0)).length();
    let bank = (near_shore.max(far_shore).max(island) * 0.25).clamp(-1.0, 0.4);

    // The sun sets in a valley.
    let valley = 0.3 + 0.7 * ramp((at.x.atan2(-at.y) + 0.2).abs() / 0.6);
    let hills = ramp(far_shore / 60.0) * 30.0 * ridges(at / 45.0);
    let mountains = ramp((at.length() - 260.0) / 420.0) * 190.0 * ridges(at / 170.0);
    bank + (hills + mountains) * valley
}

/// Rings that widen with distance, so that triangles look about as large everywhere.
fn mesh() -> Mesh {
    let vertex = |index: u32| {
        let radius = 6.0 * (1.035_f32.powi((index / SPOKES) as i32) - 1.0);
        let at = Vec2::from_angle((index % SPOKES) as f32 / SPOKES as f32 * TAU) * radius;
        let step = 0.1 + radius * 0.02;
        let fall = |along: Vec2| height(at - along * step) - height(at + along * step);
        let mut vertex = Vertex::at(Vec3::new(at.x, height(at), at.y));
        vertex.normal = Vec3::new(fall(Vec2::X), 2.0 * step, fall(Vec2::Y)).normalize();
        vertex
    };
    let quad = |here: u32| {
        let next = here - here % SPOKES + (here + 1) % SPOKES;
        [here, next, next + SPOKES, here, next + SPOKES, here + SPOKES]
    };
    Mesh::new((0..RINGS * SPOKES).map(vertex).collect(), (0..(RINGS - 1) * SPOKES).flat_map(quad).collect())
        .expect("every index is that of a vertex")
}

#[system]
pub mod raise {
    use super::*;

    pub struct Inputs {
        land: Changed<Required<Land>>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        cx.insert(cx.entity(), MeshRenderer::new(mesh(), inputs.land.material.clone()));
    }
}
