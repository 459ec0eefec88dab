//! A shape that needs a convex collider.

use std::f32::consts::TAU;

use leveret::assets::Vertex;
use leveret::prelude::*;

/// An upright prism, centred on its entity, to draw and to collide with.
pub fn prism(sides: u32, radius: f32, height: f32) -> (Mesh, Collider) {
    let corner = |side: u32, y: f32| {
        let (sin, cos) = (side as f32 / sides as f32 * TAU).sin_cos();
        Vec3::new(radius * sin, y, radius * cos)
    };
    let corners: Vec<_> =
        (0..sides).flat_map(|side| [corner(side, -height / 2.0), corner(side, height / 2.0)]).collect();

    let mut indices = Vec::new();
    for side in 0..sides {
        let (this, next) = (2 * side, 2 * ((side + 1) % sides));
        indices.extend([this, next, next + 1, this, next + 1, this + 1]);
        if this != 0 && next != 0 {
            indices.extend([0, next, this, 1, this + 1, next + 1]);
        }
    }
    let vertices = corners.iter().copied().map(Vertex::at).collect();
    let mesh = Mesh::flat_shaded(vertices, indices).expect("every index names a corner");
    (mesh, Collider::convex(Hull::new(corners)))
}
