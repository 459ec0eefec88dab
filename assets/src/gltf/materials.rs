//! From glTF materials, textures and images to [`Material`]s. An image is read once, and only if used.

use std::collections::HashMap;
use std::sync::Arc;

use gltf_json::extensions::texture::TextureTransform;
use gltf_json::material::AlphaMode as JsonAlphaMode;
use gltf_json::texture::{Info, MagFilter, MinFilter, WrappingMode};
use gltf_json::{Image, Index};
use serde::Deserialize;
use serde_json::{Map, Value};

use super::document::Document;
use super::labels::{self, Labels};
use super::limits::Budget;
use super::{ABSENT, Neighbour, known, lookup, uri};
use crate::error::{At, Fault, refuse};
use crate::handle::fingerprint;
use crate::{AlphaMode, Asset, Color, Filter, Handle, Material, Sampler, Texture, TextureMap, Wrap};

/// A material, and what its meshes must bring.
pub(super) struct Surface {
    pub material: Handle<Material>,
    pub label: Arc<str>,
    /// The file's sets of texture coordinates that become a vertex's first and second.
    pub uv_sets: [u32; 2],
    /// Which of those two the normal map follows, if there is one.
    pub normal_uv: Option<usize>,
}

pub(super) struct Materials {
    /// The file's, then the one for primitives that name none.
    surfaces: Vec<Surface>,
    pub labels: Labels<Handle<Material>>,
    pub images_fingerprint: u64,
}

impl Materials {
    pub fn read(document: &Document, neighbour: Neighbour) -> Result<Self, Fault> {
        let mut reader =
            Reader { document, neighbour, images: HashMap::new(), budget: Budget::textures(), fingerprint: 0 };
        let (mut surfaces, mut labels) = (Vec::new(), Labels::default());
        let list = &document.json.materials;
        let keys = labels::keys(list.iter().map(|json| json.name.as_deref()).chain([Some("default")]));
        for (index, key) in keys.iter().enumerate() {
            let read = list.get(index).map(|json| reader.material(json).at(format_args!("materials[{index}]")));
            let (material, uv_sets) = read.unwrap_or(Ok((Material::default(), [0, 1])))?;
            let normal_uv = material.normal_texture.as_ref().map(|map| map.second_uv.into());
            let material = Handle::new(material);
            let label = labels.add(format!("material/{key}"), format!("material/{index}"), material.clone());
            surfaces.push(Surface { material, label, uv_sets, normal_uv });
        }
        Ok(Self { surfaces, labels, images_fingerprint: reader.fingerprint })
    }

    pub fn get(&self, document: &Document, index: Option<Index<gltf_json::Material>>) -> Result<&Surface, Fault> {
        let list = &document.json.materials;
        let index = index.map(|index| lookup(list, index, "materials").map(|_| index.value())).transpose()?;
        Ok(&self.surfaces[index.unwrap_or(list.len())])
    }
}

/// A material's use of a texture, which glTF spells in three ways.
struct Usage {
    texture: Index<gltf_json::Texture>,
    uv_set: u32,
    transform: TextureTransform,
}

impl Usage {
    fn new(texture: Index<gltf_json::Texture>, uv_set: u32, transform: Option<TextureTransform>) -> Self {
        let transform = transform.unwrap_or_default();
        Self { texture, uv_set: transform.tex_coord.unwrap_or(uv_set), transform }
    }

    fn plain(info: &Option<Info>) -> Option<Self> {
        let info = info.as_ref()?;
        let transform = info.extensions.as_ref().and_then(|extensions| extensions.texture_transform.clone());
        Some(Self::new(info.index, info.tex_coord, transform))
    }

    /// `gltf-json` leaves the extensions of normal and occlusion maps unparsed.
    fn unparsed(
        texture: Index<gltf_json::Texture>,
        uv_set: u32,
        extensions: Option<&Map<String, Value>>,
    ) -> Result<Self, Fault> {
        const NAME: &str = "KHR_texture_transform";
        let transform = extensions.and_then(|all| all.get(NAME)).map(TextureTransform::deserialize);
        Ok(Self::new(texture, uv_set, transform.transpose().at(NAME)?))
    }

    /// Of the base colour, metallic-roughness, normal, occlusion and emissive maps.
    fn all(json: &gltf_json::Material) -> Result<[Option<Self>; 5], Fault> {
        let normal = (json.normal_texture.as_ref())
            .map(|map| Self::unparsed(map.index, map.tex_coord, map.extensions.as_ref().map(|all| &all.others)));
        let occlusion = (json.occlusion_texture.as_ref())
            .map(|map| Self::unparsed(map.index, map.tex_coord, map.extensions.as_ref().map(|all| &all.others)));
        Ok([
            Self::plain(&json.pbr_metallic_roughness.base_color_texture),
            Self::plain(&json.pbr_metallic_roughness.metallic_roughness_texture),
            normal.transpose().at("normalTexture")?,
            occlusion.transpose().at("occlusionTexture")?,
            Self::plain(&json.emissive_texture),
        ])
    }
}

fn uv_sets(usages: &[Option<Usage>]) -> Result<[u32; 2], Fault> {
    let mut sets: Vec<_> = usages.iter().flatten().map(|usage| usage.uv_set).collect();
    sets.sort_unstable();
    sets.dedup();
    match sets[..] {
        [] | [0 | 1] => Ok([0, 1]),
        [only] => Ok([0, only]),
        [first, second] => Ok([first, second]),
        _ => refuse!("its maps use {} sets of texture coordinates, and the limit is 2", sets.len()),
    }
}

struct Reader<'a> {
    document: &'a Document,
    neighbour: Neighbour<'a>,
    images: HashMap<usize, Handle<Texture>>,
    budget: Budget,
    fingerprint: u64,
}

impl Reader<'_> {
    fn material(&mut self, json: &gltf_json::Material) -> Result<(Material, [u32; 2]), Fault> {
        let usages = Usage::all(json)?;
        let uv_sets = uv_sets(&usages)?;
        let [base_color, metallic_roughness, normal, occlusion, emissive] =
            usages.map(|usage| usage.map(|usage| self.map(&usage, uv_sets)).transpose());
        let pbr = &json.pbr_metallic_roughness;
        let extensions = json.extensions.as_ref();
        let strength = extensions.and_then(|extensions| extensions.emissive_strength.as_ref());
        // Exporters overshoot these ranges, and an overflow is infinite, so they are enforced.
        let unit = |factor: f32| factor.clamp(0.0, 1.0);
        let light = |amount: f32| amount.clamp(0.0, f32::MAX);
        let [r, g, b, a] = pbr.base_color_factor.0.map(light);
        let glow = json.emissive_factor.0.map(light);
        let material = Material {
            base_color: Color::linear(r, g, b).with_alpha(unit(a)),
            base_color_texture: base_color?,
            metallic: unit(pbr.metallic_factor.0),
            roughness: unit(pbr.roughness_factor.0),
            metallic_roughness_texture: metallic_roughness?,
            normal_texture: normal?,
            normal_scale: json.normal_texture.as_ref().map_or(1.0, |map| map.scale.clamp(f32::MIN, f32::MAX)),
            occlusion_texture: occlusion?,
            occlusion_strength: json.occlusion_texture.as_ref().map_or(1.0, |map| unit(map.strength.0)),
            emissive: Color::linear(glow[0], glow[1], glow[2]),
            emissive_strength: strength.map_or(1.0, |strength| light(strength.emissive_strength.0)),
            emissive_texture: emissive?,
            alpha_mode: match known(json.alpha_mode, "alphaMode")? {
                JsonAlphaMode::Opaque => AlphaMode::Opaque,
                JsonAlphaMode::Mask => AlphaMode::Mask { cutoff: light(json.alpha_cutoff.unwrap_or_default().0) },
                JsonAlphaMode::Blend => AlphaMode::Blend,
            },
            double_sided: json.double_sided,
            unlit: extensions.is_some_and(|extensions| extensions.unlit.is_some()),
            ..Material::default()
        };
        Ok((material, uv_sets))
    }

    fn map(&mut self, usage: &Usage, uv_sets: [u32; 2]) -> Result<TextureMap, Fault> {
        let json = &self.document.json;
        let texture = lookup(&json.textures, usage.texture, "textures")?;
        if texture.source.value() == ABSENT {
            refuse!("textures[{}] has no PNG or JPEG source", usage.texture);
        }
        let sampler = texture
            .sampler
            .map(|index| sampler(lookup(&json.samplers, index, "samplers")?).at(format_args!("samplers[{index}]")));
        let map = TextureMap {
            texture: self.image(texture.source)?,
            sampler: sampler.unwrap_or(Ok(Sampler::LINEAR))?,
            tiling: usage.transform.scale.0.into(),
            rotation: usage.transform.rotation.0,
            offset: usage.transform.offset.0.into(),
            second_uv: usage.uv_set == uv_sets[1],
        };
        if !map.transform().is_finite() {
            refuse!("KHR_texture_transform: it is not finite");
        }
        Ok(map)
    }

    fn image(&mut self, index: Index<Image>) -> Result<Handle<Texture>, Fault> {
        if let Some(texture) = self.images.get(&index.value()) {
            return Ok(texture.clone());
        }
        let image = lookup(&self.document.json.images, index, "images")?;
        let decode = |bytes: &[u8]| {
            let texture = Texture::decode(bytes)?;
            self.budget.spend(texture.pixels().len().max(bytes.len()))?;
            Ok(texture)
        };
        let texture = match (image.buffer_view, &image.uri) {
            (Some(view), _) => self.document.view(view).and_then(|(bytes, _)| decode(bytes)),
            (None, Some(uri)) => uri::read(self.neighbour, uri, |bytes| decode(&bytes)),
            (None, None) => Err(Fault::new("it has neither a uri nor a bufferView")),
        };
        let texture = texture.at(format_args!("images[{index}]"))?;
        self.fingerprint = fingerprint(&[&self.fingerprint.to_le_bytes(), &texture.fingerprint().to_le_bytes()]);
        Ok(self.images.entry(index.value()).or_insert(Handle::new(texture)).clone())
    }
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
