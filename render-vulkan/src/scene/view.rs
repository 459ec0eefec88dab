use std::cmp::Reverse;
use std::f32::consts::PI;

use leveret_assets::Camera;
use leveret_core::math::camera::rh::proj::vulkan::{orthographic, perspective_infinite_reverse};
use leveret_core::math::camera::rh::view::look_to_mat4;
use leveret_core::math::{Affine3A, Mat4, Vec2, Vec3};
use leveret_core::{World, WorldTransform};

use super::motion::Corrections;
use crate::error::{RenderError, Result};

/// Orthographic depth is linear, so it cannot go on for ever.
const ORTHOGRAPHIC_FAR: f32 = 1000.0;

/// A camera and where it is, without any scale that it inherited.
#[derive(Clone, Copy)]
pub(crate) struct View {
    camera: Camera,
    pub eye: Vec3,
    forward: Vec3,
    up: Vec3,
}

impl View {
    /// The view through the first enabled camera of the highest priority.
    pub(super) fn find(world: &World, corrections: &Corrections) -> Result<Option<Self>> {
        let first = world.query::<(&Camera, &WorldTransform)>().min_by_key(|(_, (camera, _))| Reverse(camera.priority));
        let view = first.map(|(entity, (camera, transform))| {
            Self::new(*camera, corrections.apply(entity, transform))
                .map_err(|cause| RenderError::Camera { entity: world.path(entity), cause })
        });
        view.transpose()
    }

    pub fn new(camera: Camera, transform: Affine3A) -> Result<Self, String> {
        let Camera { vertical_fov, near, far, orthographic_height, .. } = camera;
        if !(vertical_fov > 0.0 && vertical_fov < PI) {
            return Err(format!("vertical_fov is {vertical_fov}, but must be in radians, between 0 and π"));
        }
        if !(near > 0.0 && near.is_finite()) {
            return Err(format!("near is {near}, but must be more than 0"));
        }
        if let Some(height) = orthographic_height.filter(|height| !(*height > 0.0 && height.is_finite())) {
            return Err(format!("orthographic_height is {height}, but must be more than 0"));
        }
        let far = far.or(orthographic_height.map(|_| ORTHOGRAPHIC_FAR));
        if let Some(far) = far.filter(|far| !(*far > near && far.is_finite())) {
            return Err(format!("far is {far}, but must be finite and more than near, which is {near}"));
        }
        let forward = transform.transform_vector3(Vec3::NEG_Z).normalize_or_zero();
        let up = transform.transform_vector3(Vec3::Y).reject_from(forward).try_normalize();
        match up {
            Some(up) if transform.is_finite() => Ok(Self { camera, eye: transform.translation.into(), forward, up }),
            _ => Err("its world transform is not finite, or has a scale of 0".to_owned()),
        }
    }

    /// The direction of every ray, if the view is orthographic.
    pub fn parallel_rays(&self) -> Option<Vec3> {
        self.camera.orthographic_height.map(|_| self.forward)
    }

    /// Depth is reversed, 1 at the near plane and 0 at the far one or at infinity, which spreads its precision evenly.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        let Camera { vertical_fov, near, far, orthographic_height, .. } = self.camera;
        let projection = if let Some(height) = orthographic_height {
            let half = Vec2::new(aspect, 1.0) * height * 0.5;
            orthographic(-half.x, half.x, -half.y, half.y, far.unwrap_or(ORTHOGRAPHIC_FAR), near)
        } else {
            let mut projection = perspective_infinite_reverse(vertical_fov, aspect, near);
            if let Some(far) = far {
                projection.z_axis.z = near / (far - near);
                projection.w_axis.z = far * projection.z_axis.z;
            }
            projection
        };
        projection * look_to_mat4(self.eye, self.forward, self.up)
    }

    /// The centre and radius of a sphere around all that is in view within `distance`.
    pub fn sphere_within(&self, distance: f32, aspect: f32) -> (Vec3, f32) {
        if let Some(height) = self.camera.orthographic_height {
            let diagonal = Vec3::new(height * aspect, height, distance).length();
            return (self.eye + self.forward * distance * 0.5, diagonal * 0.5);
        }
        let to_corner = ((self.camera.vertical_fov * 0.5).tan() * Vec2::new(aspect, 1.0).length()).atan();
        let (sin, cos) = to_corner.sin_cos();
        let (ahead, radius) = if sin < cos { (0.5 / cos, 0.5 / cos) } else { (cos, sin) };
        (self.eye + self.forward * ahead * distance, radius * distance)
    }
}
