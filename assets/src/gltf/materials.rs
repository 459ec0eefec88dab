//! From glTF materials, textures and images to [`Material`]s, each read once and only if used.

use std::collections::HashMap;

use gltf_json::material::AlphaMode as JsonAlphaMode;
use gltf_json::texture::{Info, MagFilter, MinFilter, WrappingMode};
use gltf_json::{Image, Index};
use leveret_core::math::Affine2;

use super::document::Document;
use super::limits::Budget;
use super::{known, lookup, uri};
use crate::error::{At, Fault, refuse};
use crate::{AlphaMode, Color, Filter, Handle, Material, Sampler, Texture, TextureMap, Wrap};

/// A material, and the set of texture coordinates that its meshes must bring.
#[derive(Clone)]
pub(super) struct Surface {
    pub material: Handle<Material>,
    pub uv_set: u32,
}

pub(super) struct Materials<'a> {
    document: &'a Document,
    surfaces: HashMap<Option<usize>, Surface>,
    images: HashMap<usize, Handle<Texture>>,
    budget: Budget,
}

impl<'a> Materials<'a> {
    pub fn new(document: &'a Document) -> Self {
        Self { document, surfaces: HashMap::new(), images: HashMap::new(), budget: Budget::textures() }
    }

    pub fn get(&mut self, index: Option<Index<gltf_json::Material>>) -> Result<Surface, Fault> {
        let key = index.map(|index| index.value());
        if let Some(surface) = self.surfaces.get(&key) {
            return Ok(surface.clone());
        }
        let surface = match index {
            Some(index) => {
                let json = lookup(&self.document.json.materials, index, "materials")?;
                self.read(json).at(format_args!("materials[{index}]"))?
            }
            None => Surface { material: Material::default().into(), uv_set: 0 },
        };
        self.surfaces.insert(key, surface.clone());
        Ok(surface)
    }

    fn read(&mut self, json: &gltf_json::Material) -> Result<Surface, Fault> {
        let pbr = &json.pbr_metallic_roughness;
        let mut material = Material::new(pbr.base_color_factor.0.into());
        // A factor that scales a map is usually 1. Without its map it would turn the whole
        // surface to metal, or make all of it glow.
        if pbr.metallic_roughness_texture.is_none() {
            material.metallic = pbr.metallic_factor.0;
            material.roughness = pbr.roughness_factor.0;
        }
        if json.emissive_texture.is_none() {
            let [r, g, b] = json.emissive_factor.0;
            material.emissive = Color::linear(r, g, b);
        }
        material.alpha_mode = match known(json.alpha_mode, "alphaMode")? {
            JsonAlphaMode::Opaque => AlphaMode::Opaque,
            JsonAlphaMode::Mask => AlphaMode::Mask { cutoff: json.alpha_cutoff.unwrap_or_default().0 },
            JsonAlphaMode::Blend => AlphaMode::Mask { cutoff: 0.5 },
        };
        material.double_sided = json.double_sided;
        material.unlit = json.extensions.as_ref().is_some_and(|extensions| extensions.unlit.is_some());

        let mut uv_set = 0;
        if let Some(info) = &pbr.base_color_texture {
            let mut map = self.texture(info.index)?;
            (map.transform, uv_set) = coordinates(info);
            material.base_color_texture = Some(map);
        }
        Ok(Surface { material: material.into(), uv_set })
    }

    fn texture(&mut self, index: Index<gltf_json::Texture>) -> Result<TextureMap, Fault> {
        let json = &self.document.json;
        let texture = lookup(&json.textures, index, "textures")?;
        // This is how `gltf-json` represents a missing `source`.
        if texture.source.value() == u32::MAX as usize {
            refuse!("textures[{index}] has no PNG or JPEG source");
        }
        let map = TextureMap::new(self.image(texture.source)?);
        let Some(index) = texture.sampler else { return Ok(map) };
        let sampler = sampler(lookup(&json.samplers, index, "samplers")?);
        Ok(map.with_sampler(sampler.at(format_args!("samplers[{index}]"))?))
    }

    fn image(&mut self, index: Index<Image>) -> Result<Handle<Texture>, Fault> {
        if let Some(texture) = self.images.get(&index.value()) {
            return Ok(texture.clone());
        }
        let image = lookup(&self.document.json.images, index, "images")?;
        let decode = |bytes: &[u8]| {
            let texture = Texture::decode(bytes)?;
            self.budget.spend(texture.pixels().len().max(bytes.len()))?;
            Ok(Handle::new(texture))
        };
        let texture = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.document.view(view).and_then(|(bytes, _)| decode(bytes)),
            (None, Some(uri)) => uri::read(&self.document.folder, uri, |bytes| decode(&bytes)),
            (None, None) => Err(Fault::new("it has neither a uri nor a bufferView")),
        };
        let texture = texture.at(format_args!("images[{index}]"))?;
        self.images.insert(index.value(), texture.clone());
        Ok(texture)
    }
}

/// The transform and the set of texture coordinates, as `KHR_texture_transform` leaves them.
fn coordinates(info: &Info) -> (Affine2, u32) {
    let Some(json) = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.as_ref()) else {
        return (Affine2::IDENTITY, info.tex_coord);
    };
    // The angle is counter-clockwise in a space whose V axis points down.
    let transform = Affine2::from_scale_angle_translation(json.scale.0.into(), -json.rotation.0, json.offset.0.into());
    (transform, json.tex_coord.unwrap_or(info.tex_coord))
}

fn sampler(json: &gltf_json::texture::Sampler) -> Result<Sampler, Fault> {
    use Filter::{Linear, Nearest};
    let magnify = match json.mag_filter.map(|filter| known(filter, "magFilter")).transpose()? {
        Some(MagFilter::Nearest) => Nearest,
        Some(MagFilter::Linear) | None => Linear,
    };
    let (minify, mipmaps) = match json.min_filter.map(|filter| known(filter, "minFilter")).transpose()? {
        Some(MinFilter::Nearest) => (Nearest, None),
        Some(MinFilter::Linear) => (Linear, None),
        Some(MinFilter::NearestMipmapNearest) => (Nearest, Some(Nearest)),
        Some(MinFilter::LinearMipmapNearest) => (Linear, Some(Nearest)),
        Some(MinFilter::NearestMipmapLinear) => (Nearest, Some(Linear)),
        Some(MinFilter::LinearMipmapLinear) | None => (Linear, Some(Linear)),
    };
    let wrap = |mode, field| {
        known(mode, field).map(|mode| match mode {
            WrappingMode::ClampToEdge => Wrap::Clamp,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::Repeat => Wrap::Repeat,
        })
    };
    Ok(Sampler { magnify, minify, mipmaps, wrap_u: wrap(json.wrap_s, "wrapS")?, wrap_v: wrap(json.wrap_t, "wrapT")? })
}
