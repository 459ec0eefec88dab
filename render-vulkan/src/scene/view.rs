use std::f32::consts::PI;

use leveret_assets::Camera;
use leveret_core::math::camera::rh::proj::vulkan::perspective_infinite_reverse;
use leveret_core::math::camera::rh::view::look_to_mat4;
use leveret_core::math::{Affine3A, Mat4, Vec2, Vec3};
use leveret_core::{World, WorldTransform};

use crate::error::{RenderError, Result};

/// A camera and where it is, without any scale that it inherited.
#[derive(Clone, Copy)]
pub(crate) struct View {
    camera: Camera,
    pub eye: Vec3,
    forward: Vec3,
    up: Vec3,
}

impl View {
    /// The view through the first enabled camera.
    pub fn find(world: &World) -> Result<Option<Self>> {
        let first = world.query::<(&Camera, &WorldTransform)>().next();
        let view = first.map(|(entity, (camera, transform))| {
            Self::new(*camera, transform.affine())
                .map_err(|cause| RenderError::Camera { entity: world.path(entity), cause })
        });
        view.transpose()
    }

    pub fn new(camera: Camera, transform: Affine3A) -> Result<Self, String> {
        let Camera { vertical_fov, near, .. } = camera;
        if !(vertical_fov > 0.0 && vertical_fov < PI) {
            return Err(format!("vertical_fov is {vertical_fov}, but must be in radians, between 0 and π"));
        }
        if !(near > 0.0 && near.is_finite()) {
            return Err(format!("near is {near}, but must be more than 0"));
        }
        let forward = transform.transform_vector3(Vec3::NEG_Z).normalize_or_zero();
        let up = transform.transform_vector3(Vec3::Y).reject_from(forward).try_normalize();
        match up {
            Some(up) if transform.is_finite() => Ok(Self { camera, eye: transform.translation.into(), forward, up }),
            _ => Err("its world transform is not finite, or has a scale of 0".to_owned()),
        }
    }

    /// Depth is reversed, 1 at the near plane and 0 at infinity, which spreads its precision evenly.
    pub fn clip_from_world(&self, aspect: f32) -> Mat4 {
        perspective_infinite_reverse(self.camera.vertical_fov, aspect, self.camera.near)
            * look_to_mat4(self.eye, self.forward, self.up)
    }

    /// The centre and radius of a sphere around all that is in view within `distance`.
    pub fn sphere_within(&self, distance: f32, aspect: f32) -> (Vec3, f32) {
        let to_corner = ((self.camera.vertical_fov * 0.5).tan() * Vec2::new(aspect, 1.0).length()).atan();
        let (sin, cos) = to_corner.sin_cos();
        let (ahead, radius) = if sin < cos { (0.5 / cos, 0.5 / cos) } else { (cos, sin) };
        (self.eye + self.forward * ahead * distance, radius * distance)
    }
}
