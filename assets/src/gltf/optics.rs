//! Cameras and lights.

use std::f32::consts::{FRAC_PI_2, PI};

use gltf_json::extensions::scene::khr_lights_punctual::{Light, Type as LightType};
use gltf_json::{Node, Root, camera};

use super::{known, lookup};
use crate::camera::{MAX_FOV, MIN_FOV};
use crate::error::{At, Fault, refuse};
use crate::{Camera, Color, DirectionalLight, ModelLight, PointLight, SpotLight};

/// Below the default, so that a prop's camera or sun never takes over from the game's.
const PRIORITY: i32 = -1;
const LUMENS_PER_WATT: f32 = 683.0;
/// Lights brighter than these are meant for a camera with an exposure, as Blender's are by default.
const MAX_UNEXPOSED_LUX: f32 = 100.0;
const MAX_UNEXPOSED_CANDELA: f32 = 1000.0;

pub(super) struct Optics<'a> {
    json: &'a Root,
    lights: &'a [Light],
    /// From lux or candela to a light's `intensity`.
    exposure: f32,
}

impl<'a> Optics<'a> {
    pub fn new(json: &'a Root) -> Self {
        let extension = json.extensions.as_ref().and_then(|extensions| extensions.khr_lights_punctual.as_ref());
        let lights = extension.map_or(&[][..], |extension| &extension.lights);
        let needs_exposure = lights.iter().any(|light| match known(light.type_, "type") {
            Ok(LightType::Directional) => light.intensity > MAX_UNEXPOSED_LUX,
            _ => light.intensity > MAX_UNEXPOSED_CANDELA,
        });
        // A matt surface shows its own colour under π lux.
        Self { json, lights, exposure: 1.0 / PI / if needs_exposure { LUMENS_PER_WATT } else { 1.0 } }
    }

    pub fn camera(&self, node: &Node) -> Result<Option<Camera>, Fault> {
        let read = |index| camera(lookup(&self.json.cameras, index, "cameras")?).at(format_args!("cameras[{index}]"));
        node.camera.map(read).transpose()
    }

    pub fn light(&self, node: &Node) -> Result<Option<ModelLight>, Fault> {
        let extension = node.extensions.as_ref().and_then(|extensions| extensions.khr_lights_punctual.as_ref());
        let read =
            |index| light(lookup(self.lights, index, "lights")?, self.exposure).at(format_args!("lights[{index}]"));
        extension.map(|extension| read(extension.light)).transpose()
    }
}

fn camera(json: &gltf_json::Camera) -> Result<Camera, Fault> {
    let base = Camera::default().with_priority(PRIORITY);
    let camera = match (known(json.type_, "type")?, &json.perspective, &json.orthographic) {
        (camera::Type::Perspective, Some(lens), _) => {
            if !(lens.yfov > 0.0 && lens.yfov < PI) {
                refuse!("yfov is {}, but must be in radians, between 0 and π", lens.yfov);
            }
            Camera {
                vertical_fov: lens.yfov.clamp(MIN_FOV as f32, MAX_FOV as f32),
                near: positive(lens.znear, "znear")?,
                far: lens.zfar,
                ..base
            }
        }
        (camera::Type::Orthographic, _, Some(lens)) => {
            // glTF allows a near plane of 0 here.
            let near = if lens.znear == 0.0 { f32::MIN_POSITIVE } else { positive(lens.znear, "znear")? };
            base.with_orthographic_height(positive(lens.ymag.abs() * 2.0, "ymag")?).with_near(near).with_far(lens.zfar)
        }
        _ => refuse!("it lacks the `perspective` or `orthographic` object that its type names"),
    };
    match camera.far {
        Some(far) if positive(far, "zfar")? <= camera.near => refuse!("zfar is {far}, but must be more than znear"),
        _ => Ok(camera),
    }
}

fn light(json: &Light, exposure: f32) -> Result<ModelLight, Fault> {
    let [r, g, b] = json.color;
    if ![r, g, b, json.intensity].iter().all(|amount| (0.0..=f32::MAX).contains(amount)) {
        refuse!("its color and intensity must be finite and not negative");
    }
    let (color, intensity) = (Color::linear(r, g, b), json.intensity * exposure);
    // Some exporters write 0 for no limit.
    let range = json.range.filter(|&range| range != 0.0).map(|range| positive(range, "range")).transpose()?;
    Ok(match known(json.type_, "type")? {
        LightType::Directional => {
            ModelLight::Directional(DirectionalLight { color, intensity, priority: PRIORITY, ..Default::default() })
        }
        LightType::Point => ModelLight::Point(PointLight { color, intensity, range, ..Default::default() }),
        LightType::Spot => {
            let mut light = SpotLight { color, intensity, range, ..Default::default() };
            if let Some(cone) = &json.spot {
                light.outer_angle = positive(cone.outer_cone_angle, "outerConeAngle")?.min(FRAC_PI_2);
                light.inner_angle = cone.inner_cone_angle.clamp(0.0, light.outer_angle);
            }
            ModelLight::Spot(light)
        }
    })
}

fn positive(value: f32, field: &str) -> Result<f32, Fault> {
    if !(value > 0.0 && value.is_finite()) {
        refuse!("{field} is {value}, but must be finite and more than 0");
    }
    Ok(value)
}
