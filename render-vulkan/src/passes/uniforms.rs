//! The structs of `mesh.wgsl`, as bytes.

use bytemuck::{Pod, Zeroable};
use leveret_assets::{AlphaMode, Material};
use leveret_core::math::{Mat3, Mat4, Vec3, Vec4};

use crate::scene::{Scene, ShadowView};

/// Below this the sun's reflection is smaller than a pixel, and flickers.
const MIN_ROUGHNESS: f32 = 0.08;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Globals {
    clip_from_world: Mat4,
    shadow_from_world: Mat4,
    parallel_toward_eye: Vec4,
    eye: Vec3,
    shadow_distance: f32,
    toward_sun: Vec3,
    shadow_texel: f32,
    sun_light: [f32; 4],
    sky_light: [f32; 4],
    ground_light: [f32; 4],
}

impl Globals {
    pub fn new(scene: &Scene, aspect: f32, shadow: Option<&ShadowView>) -> Self {
        let mut globals = Self {
            sky_light: scene.environment.sky_light.to_array(),
            ground_light: scene.environment.ground_light.to_array(),
            ..Self::zeroed()
        };
        if let Some(view) = &scene.view {
            globals.clip_from_world = view.clip_from_world(aspect);
            globals.eye = view.eye;
            globals.parallel_toward_eye = view.parallel_rays().map_or(Vec4::ZERO, |forward| (-forward).extend(1.0));
        }
        if let Some(sun) = &scene.sun {
            globals.toward_sun = sun.toward;
            globals.sun_light = (sun.light.color * sun.light.intensity).to_array();
        }
        if let Some(shadow) = shadow {
            globals.shadow_from_world = shadow.clip_from_world;
            globals.shadow_distance = shadow.distance;
            globals.shadow_texel = shadow.texel;
        }
        globals
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct MaterialConstants {
    base_color: [f32; 4],
    emissive: Vec3,
    alpha_cutoff: f32,
    u_row: Vec3,
    metallic: f32,
    v_row: Vec3,
    roughness: f32,
    unlit: u32,
    second_uv: u32,
    padding: [u32; 2],
}

const _: () = assert!(size_of::<MaterialConstants>() <= 128, "Vulkan guarantees no more push constants");

impl MaterialConstants {
    pub fn new(material: &Material) -> Self {
        let map = material.base_color_texture.as_ref();
        let uv = map.map_or(Mat3::IDENTITY, |map| map.transform().into());
        // A factor that scales a map is usually 1. Since these maps are not drawn, it would turn
        // the whole surface to metal, or make all of it glow.
        let paint = Material::default();
        let finish = if material.metallic_roughness_texture.is_some() { &paint } else { material };
        let glow = if material.emissive_texture.is_some() { 0.0 } else { material.emissive_strength };
        Self {
            base_color: material.base_color.to_array(),
            emissive: Vec3::from_slice(&material.emissive.to_array()) * glow,
            alpha_cutoff: match material.alpha_mode {
                AlphaMode::Opaque => f32::MIN,
                AlphaMode::Mask { cutoff } => cutoff,
                _ => 0.5,
            },
            u_row: uv.row(0),
            metallic: finish.metallic.clamp(0.0, 1.0),
            v_row: uv.row(1),
            roughness: finish.roughness.clamp(MIN_ROUGHNESS, 1.0),
            unlit: material.unlit.into(),
            second_uv: map.is_some_and(|map| map.second_uv).into(),
            padding: [0; 2],
        }
    }
}
