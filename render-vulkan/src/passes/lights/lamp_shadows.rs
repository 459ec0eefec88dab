//! Shares out the lamps' shadow maps: one for a narrow cone, and otherwise one for each face of a cube.

use bytemuck::{Pod, Zeroable};
use leveret_core::math::{Mat4, Vec3, Vec4};

use super::lamps::Lamp;
use super::shadow_maps::ShadowMaps;
use super::volume::{Frustum, Volume};
use crate::error::Result;
use crate::frame::Frame;
use crate::passes::meshes::Meshes;
use crate::view::View;

/// The cosine of the widest cone that takes one map, just over 60°. A wider one would have few pixels in its middle.
const WIDEST_SINGLE: f32 = 0.49;
/// From the middle of a cube's face to its corner, and a little more.
const FACE_ANGLE: f32 = 0.97;
/// What is nearer to a lamp than this share of its reach casts nothing.
const NEAR: f32 = 1.0 / 2048.0;

/// The end of `Lamp` in `lamps.wgsl`. Zeros mean no shadow.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct LampShadow {
    pub faces: u32,
    first_map: u32,
    is_cube: u32,
    focal_length: f32,
    depth_scale: f32,
    depth_offset: f32,
}

/// The most maps that it can take.
pub(super) fn face_count(lamp: &Lamp) -> u32 {
    match (lamp.casts_shadows, lamp.volume.cos) {
        (false, _) => 0,
        (true, WIDEST_SINGLE..) => 1,
        (true, _) if lamp.volume.is_ball() => 6,
        (true, _) => 5,
    }
}

/// Serves `lamps` in their order. One whose faces in view do not all fit in the budget gets none.
pub(super) fn add(
    frame: &mut Frame,
    meshes: &mut Meshes,
    view: &View,
    lamps: &[Lamp],
    maps: &mut ShadowMaps,
) -> Result<Vec<LampShadow>> {
    let (frustum, mut left) = (Frustum::new(view), maps.budget as usize);
    let mut shadows = vec![LampShadow::zeroed(); lamps.len()];
    for (lamp, shadow) in lamps.iter().zip(&mut shadows).filter(|(lamp, _)| lamp.casts_shadows) {
        let faces = faces_in_view(lamp, &frustum);
        // Faces with no casters count too, which bounds the culling.
        let Some(rest) = left.checked_sub(faces.len()) else { continue };
        left = rest;
        *shadow = LampShadow::new(lamp, maps);
        for (face, axes) in faces {
            let layer = maps.add(frame, meshes, view, shadow.clip_from_world(lamp.volume.apex, axes))?;
            shadow.faces |= u32::from(layer.is_some()) << face;
        }
    }
    Ok(shadows)
}

/// The number of each, as the shader counts, and its axes, of which it looks along the last.
fn faces_in_view(lamp: &Lamp, frustum: &Frustum) -> Vec<(u32, [Vec3; 3])> {
    let (x, y, z) = (lamp.right, lamp.volume.axis.cross(lamp.right), lamp.volume.axis);
    let faces = (0..).zip([[x, y, z], [-x, y, -z], [y, z, x], [-y, z, -x], [z, x, y], [-z, x, -y]]);
    let is_needed = |&(face, [.., ahead]): &(u32, [Vec3; 3])| match face_count(lamp) {
        1 => face == 0,
        5 if face == 1 => false,
        _ => frustum.may_see(Volume::cone(lamp.volume.apex, ahead, lamp.volume.range, FACE_ANGLE)),
    };
    faces.filter(is_needed).collect()
}

impl LampShadow {
    fn new(lamp: &Lamp, maps: &ShadowMaps) -> Self {
        let (is_cube, near, far) = (face_count(lamp) > 1, lamp.scale() * NEAR, lamp.volume.range);
        let tangent = if is_cube { 1.0 } else { (lamp.volume.sin / lamp.volume.cos).max(1e-4) };
        let depth_offset = near / (far - near);
        Self {
            faces: 0,
            first_map: maps.count(),
            is_cube: is_cube.into(),
            // Faces overlap, so that the filter never crosses from one to the next.
            focal_length: 1.0 / (tangent * maps.widening()),
            depth_scale: depth_offset * far,
            depth_offset,
        }
    }

    fn clip_from_world(&self, apex: Vec3, axes: [Vec3; 3]) -> Mat4 {
        let [x, y, ahead] = axes.map(|axis| axis.extend(-axis.dot(apex)));
        let depth = Vec4::W * self.depth_scale - ahead * self.depth_offset;
        Mat4::from_cols(x * self.focal_length, y * self.focal_length, depth, ahead).transpose()
    }
}
