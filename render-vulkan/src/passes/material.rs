//! A material as `material.wgsl` reads it.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use leveret_assets::linking::Use;
use leveret_assets::{AlphaMode, Material, Sampler, TextureMap};
use leveret_core::math::{Mat3, Vec3, Vec4};

use super::meshes::SHADER;
use crate::error::Result;
use crate::frame::Frame;
use crate::graph::{Group, GroupId, Program, Switches};
use crate::resident::{Encoding, Host, Linked};

/// What is at least this opaque, of a blended material, casts a shadow.
const BLENDED_CUTOFF: f32 = 0.5;

/// The file of the meshes' shader that a game's own takes the place of.
pub(super) const NO_HOOKS: &str = include_str!("../shaders/no_hooks.wgsl");
const HOOKS: [&str; 2] = [include_str!("../shaders/common_hooks.wgsl"), include_str!("../shaders/material_hooks.wgsl")];

/// What only a game's shader passes from vertices to pixels, so that other materials do not pay for it.
const HOOKED_VARYING: &str = "struct Varying {
    @location(8) @interpolate(flat) tint: vec4f,
    @location(9) custom: vec4f,
    @location(10) local_position: vec3f,";

const HOST: Host = Host {
    takes: Use::Material,
    source: || {
        let files = SHADER.1.iter().copied().filter(|&file| file != NO_HOOKS);
        String::from_iter(files.chain(HOOKS)).replacen("struct Varying {", HOOKED_VARYING, 1)
    },
};

/// The switch, the texture and the sampler of each map in the shader, and what its bytes mean.
const MAPS: [(&str, &str, &str, Encoding); 5] = [
    ("BASE_COLOR_MAP", "base_color_texture", "base_color_sampler", Encoding::Srgb),
    ("METALLIC_ROUGHNESS_MAP", "metallic_roughness_texture", "metallic_roughness_sampler", Encoding::Linear),
    ("NORMAL_MAP", "normal_texture", "normal_sampler", Encoding::Linear),
    ("OCCLUSION_MAP", "occlusion_texture", "occlusion_sampler", Encoding::Linear),
    ("EMISSIVE_MAP", "emissive_texture", "emissive_sampler", Encoding::Srgb),
];

fn maps(material: &Material) -> [Option<&TextureMap>; 5] {
    [
        &material.base_color_texture,
        &material.metallic_roughness_texture,
        &material.normal_texture,
        &material.occlusion_texture,
        &material.emissive_texture,
    ]
    .map(Option::as_ref)
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniform {
    base_color: [f32; 4],
    emissive: Vec3,
    alpha_cutoff: f32,
    metallic: f32,
    roughness: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    placements: [[Vec4; 2]; 5],
}

impl Uniform {
    fn new(material: &Material) -> Self {
        let placement = |map: Option<&TextureMap>| {
            let transform = map.map_or(Mat3::IDENTITY, |map| map.transform().into());
            [0, 1].map(|row| transform.row(row).extend(map.is_some_and(|map| map.second_uv).into()))
        };
        Self {
            base_color: material.base_color.to_array(),
            emissive: Vec3::from_slice(&material.emissive.to_array()) * material.emissive_strength,
            alpha_cutoff: if let AlphaMode::Mask { cutoff } = material.alpha_mode { cutoff } else { BLENDED_CUTOFF },
            metallic: material.metallic,
            roughness: material.roughness,
            normal_scale: material.normal_scale,
            occlusion_strength: material.occlusion_strength,
            placements: maps(material).map(placement),
        }
    }
}

/// What one frame's draws of a material share.
#[derive(Clone)]
pub(super) struct BoundMaterial {
    pub program: Rc<Program>,
    pub group: GroupId,
    /// That of the game's shader.
    pub parameters: Option<GroupId>,
    pub switches: Switches,
    /// The entry point that places vertices where there is no fragment stage.
    pub depth_vertex: &'static str,
}

impl BoundMaterial {
    /// `None` until its shader and all of its textures have arrived.
    pub fn new(frame: &mut Frame, program: &Rc<Program>, material: &Material) -> Result<Option<Self>> {
        let own =
            match material.shader.as_ref().map(|shader| HOST.link(frame, shader, &material.parameters)).transpose()? {
                Some(Linked::Ready(own)) => Some(own),
                Some(Linked::Waiting) => return Ok(None),
                Some(Linked::Refused) | None => None,
            };
        let program = own.as_ref().map_or(program, |own| &own.program);
        let mut group = Group::default().with("material", frame.buffer(&[Uniform::new(material)])?);
        let mut switches = program.switches([("UNLIT", material.unlit)]);
        for ((switch, texture_name, sampler_name, encoding), map) in MAPS.into_iter().zip(maps(material)) {
            let texture = match map.map(|map| map.texture.get()) {
                Some(Some(texture)) => frame.texture(&texture, encoding)?,
                Some(None) => return Ok(None),
                None => frame.white()?,
            };
            group.set(texture_name, texture);
            group.set(sampler_name, frame.sampler(map.map_or(Sampler::LINEAR, |map| map.sampler))?);
            switches |= program.switches([(switch, map.is_some())]);
        }
        let moves_vertices = own.as_ref().is_some_and(|own| own.moves_vertices);
        Ok(Some(Self {
            program: Rc::clone(program),
            group: frame.graph.group(group),
            parameters: own.as_ref().map(|own| own.group),
            switches,
            depth_vertex: if moves_vertices { "moved_depth_vertex" } else { "depth_vertex" },
        }))
    }
}
