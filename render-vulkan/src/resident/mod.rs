//! The GPU's copies of assets: made on first use, freed when that version of the asset is.

mod mesh;
mod sampler;
mod shaders;

use std::borrow::Cow;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use ash::vk;
use leveret_assets::{AssetId, AssetRef, Mesh, Texture, WeakAsset};
use leveret_core::math::UVec2;
use rustc_hash::FxHashMap;

pub(crate) use mesh::GpuMesh;
pub(crate) use sampler::{Samplers, Sampling};
pub(crate) use shaders::{GameShaders, Host, Linked, LinkedShader};

use crate::error::Result;
use crate::gpu::{Commands, Image, ImageShape};

/// What a texture's bytes mean.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Encoding {
    /// Colours.
    Srgb,
    /// Normals, roughness and the like.
    Linear,
}

#[derive(Default)]
pub(crate) struct Resident {
    /// As they are, and ready to be deformed.
    meshes: [Cache<Mesh, GpuMesh>; 2],
    /// By encoding.
    textures: [Cache<Texture, Rc<Image>>; 2],
    white: Option<Rc<Image>>,
    pub samplers: Samplers,
    pub shaders: GameShaders,
}

impl Resident {
    pub fn retire_unused(&mut self, commands: &mut Commands) {
        self.meshes.iter_mut().for_each(|cache| cache.retire_unused(commands));
        self.textures.iter_mut().for_each(|cache| cache.retire_unused(commands));
        self.shaders.retire_unused(commands);
    }

    pub fn mesh(&mut self, commands: &mut Commands, mesh: &AssetRef<Mesh>, is_deformed: bool) -> Result<&GpuMesh> {
        let deformation = mesh.deformation().filter(|_| is_deformed);
        let cache = &mut self.meshes[usize::from(deformation.is_some())];
        cache.get_or_make(mesh, || GpuMesh::upload(commands, mesh, deformation))
    }

    pub fn texture(
        &mut self,
        commands: &mut Commands,
        texture: &AssetRef<Texture>,
        of: Encoding,
    ) -> Result<&Rc<Image>> {
        self.textures[of as usize].get_or_make(texture, || upload_texture(commands, texture, of))
    }

    pub fn has_texture(&self, texture: &AssetRef<Texture>, of: Encoding) -> bool {
        self.textures[of as usize].0.contains_key(&texture.id())
    }

    /// Stands in where a shader has a texture that is switched off.
    pub fn white(&mut self, commands: &mut Commands) -> Result<&Rc<Image>> {
        Ok(match &mut self.white {
            Some(white) => white,
            none => none.insert(upload_texture(commands, &Texture::from_fn(1, 1, |_, _| [255; 4]), Encoding::Linear)?),
        })
    }
}

/// What has been made from each version of a kind of asset.
pub(crate) struct Cache<A, G>(FxHashMap<AssetId, (WeakAsset<A>, G)>);

impl<A, G> Default for Cache<A, G> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<A, G: 'static> Cache<A, G> {
    pub fn get_or_make(&mut self, asset: &AssetRef<A>, make: impl FnOnce() -> Result<G>) -> Result<&G> {
        let (_, copy) = match self.0.entry(asset.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert((asset.downgrade(), make()?)),
        };
        Ok(copy)
    }

    pub fn retire_unused(&mut self, commands: &mut Commands) {
        for (_, (_, copy)) in self.0.extract_if(|_, (asset, _)| !asset.is_alive()) {
            commands.retire(copy);
        }
    }
}

fn upload_texture(commands: &mut Commands, texture: &Texture, encoding: Encoding) -> Result<Rc<Image>> {
    let limit = commands.device.adapter.limits.max_image_dimension2_d;
    let (size, pixels) = shrunk(texture.size(), texture.pixels().as_chunks::<4>().0, limit);
    let format = match encoding {
        Encoding::Srgb => vk::Format::R8G8B8A8_SRGB,
        Encoding::Linear => vk::Format::R8G8B8A8_UNORM,
    };
    commands.upload_image(ImageShape::new(size, format).mipmapped(), pixels.as_flattened())
}

/// The picture, with rows or columns left out if it has a side longer than `max_side`.
pub(crate) fn shrunk<P: Copy>(size: UVec2, pixels: &[P], max_side: u32) -> (UVec2, Cow<'_, [P]>) {
    let step = size.map(|side| side.div_ceil(max_side));
    if step == UVec2::ONE {
        return (size, pixels.into());
    }
    let rows = pixels.chunks(size.x as usize).step_by(step.y as usize);
    let kept = rows.flat_map(|row| row.iter().copied().step_by(step.x as usize));
    (UVec2::new(size.x.div_ceil(step.x), size.y.div_ceil(step.y)), kept.collect())
}
