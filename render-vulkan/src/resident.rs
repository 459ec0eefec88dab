//! The GPU's copies of meshes and textures: made on first use, freed when that version of the asset is.

#![allow(unsafe_code, reason = "records copies and creates samplers")]

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use ash::vk;
use bytemuck::cast_slice;
use gpu_allocator::MemoryLocation;
use leveret_assets::{AssetId, AssetRef, Filter, Mesh, Sampler, Texture, WeakAsset, Wrap};
use leveret_core::math::UVec2;

use crate::error::Result;
use crate::gpu::{Buffer, Commands, Device, Image, ImageShape, Owned};

pub(crate) struct Resident {
    meshes: Cache<Mesh, GpuMesh>,
    textures: Cache<Texture, Image>,
    /// There are only 108 different ones, so they are kept for good.
    samplers: HashMap<Sampler, Owned<vk::Sampler>>,
    /// Stands in where a material has no texture.
    white: Option<Image>,
}

/// One buffer: the vertices, then the indices.
struct GpuMesh {
    buffer: Buffer,
    index_offset: u64,
}

/// The handles that a draw call binds, good until the frame that asked for them has run.
pub(crate) struct MeshBinding {
    pub buffer: vk::Buffer,
    pub index_offset: u64,
}

impl Resident {
    pub fn new() -> Self {
        Self { meshes: Cache(HashMap::new()), textures: Cache(HashMap::new()), samplers: HashMap::new(), white: None }
    }

    pub fn retire_unused(&mut self, commands: &mut Commands) {
        self.meshes.retire_unused(commands);
        self.textures.retire_unused(commands);
    }

    /// Records an upload if one is needed. The caller publishes the copy to vertex input.
    pub fn mesh(&mut self, commands: &mut Commands, mesh: &AssetRef<Mesh>) -> Result<MeshBinding> {
        let mesh = self.meshes.get_or_upload(mesh, || upload_mesh(commands, mesh))?;
        Ok(MeshBinding { buffer: mesh.buffer.raw(), index_offset: mesh.index_offset })
    }

    /// Records an upload if one is needed.
    pub fn texture(
        &mut self,
        commands: &mut Commands,
        texture: Option<&(AssetRef<Texture>, Sampler)>,
    ) -> Result<(vk::ImageView, vk::Sampler)> {
        let image = match (texture, &mut self.white) {
            (Some((texture, _)), _) => self.textures.get_or_upload(texture, || upload_texture(commands, texture))?,
            (None, Some(white)) => white,
            (None, white) => white.insert(upload_texture(commands, &Texture::from_fn(1, 1, |_, _| [u8::MAX; 4]))?),
        };
        let wanted = texture.map_or(Sampler::LINEAR, |(_, sampler)| *sampler);
        let sampler = match self.samplers.entry(wanted) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(create_sampler(&commands.device, wanted)?),
        };
        Ok((image.view(), sampler.raw()))
    }
}

struct Cache<A, G>(HashMap<AssetId, (WeakAsset<A>, G)>);

impl<A, G: 'static> Cache<A, G> {
    fn get_or_upload(&mut self, asset: &AssetRef<A>, upload: impl FnOnce() -> Result<G>) -> Result<&G> {
        let (_, copy) = match self.0.entry(asset.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert((asset.downgrade(), upload()?)),
        };
        Ok(copy)
    }

    fn retire_unused(&mut self, commands: &mut Commands) {
        for (_, (_, copy)) in self.0.extract_if(|_, (asset, _)| !asset.is_alive()) {
            commands.retire(copy);
        }
    }
}

fn upload_mesh(commands: &mut Commands, mesh: &Mesh) -> Result<GpuMesh> {
    use vk::BufferUsageFlags as Usage;
    let staging = Buffer::staging(&commands.device, &[cast_slice(mesh.vertices()), cast_slice(mesh.indices())])?;
    let usage = Usage::VERTEX_BUFFER | Usage::INDEX_BUFFER | Usage::TRANSFER_DST;
    let buffer = Buffer::new(&commands.device, staging.size(), usage, MemoryLocation::GpuOnly)?;
    let whole = vk::BufferCopy::default().size(staging.size() as u64);
    // SAFETY: both buffers have this size, and both are retired rather than dropped.
    unsafe { commands.device.cmd_copy_buffer(commands.raw, staging.raw(), buffer.raw(), &[whole]) };
    commands.retire(staging);
    Ok(GpuMesh { buffer, index_offset: size_of_val(mesh.vertices()) as u64 })
}

fn upload_texture(commands: &mut Commands, texture: &Texture) -> Result<Image> {
    use vk::ImageUsageFlags as Usage;
    let smaller = shrink_to(texture, commands.device.adapter.limits.max_image_dimension2_d);
    let texture = smaller.as_ref().unwrap_or(texture);
    let usage = Usage::SAMPLED | Usage::TRANSFER_SRC | Usage::TRANSFER_DST;
    let shape = ImageShape {
        levels: texture.size().max_element().ilog2() + 1,
        ..ImageShape::new(texture.size(), vk::Format::R8G8B8A8_SRGB, usage)
    };
    let image = Image::new(&commands.device, shape)?;
    let staging = Buffer::staging(&commands.device, &[texture.pixels()])?;
    image.upload(commands, &staging);
    commands.retire(staging);
    Ok(image)
}

/// A copy with rows or columns left out, if the texture has a side longer than `max_side`.
fn shrink_to(texture: &Texture, max_side: u32) -> Option<Texture> {
    let step = texture.size().map(|side| side.div_ceil(max_side));
    let size = texture.size() / step;
    (step != UVec2::ONE).then(|| Texture::from_fn(size.x, size.y, |x, y| texture.pixel(x * step.x, y * step.y)))
}

fn create_sampler(device: &Rc<Device>, sampler: Sampler) -> Result<Owned<vk::Sampler>> {
    let filter = |filter| match filter {
        Filter::Nearest => vk::Filter::NEAREST,
        Filter::Linear => vk::Filter::LINEAR,
    };
    let wrap = |wrap| match wrap {
        Wrap::Repeat => vk::SamplerAddressMode::REPEAT,
        Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
    };
    let (mipmap_mode, max_lod) = match sampler.mipmaps {
        Some(Filter::Linear) => (vk::SamplerMipmapMode::LINEAR, vk::LOD_CLAMP_NONE),
        Some(Filter::Nearest) => (vk::SamplerMipmapMode::NEAREST, vk::LOD_CLAMP_NONE),
        // Stays on the first level, yet lets the sampler tell minifying from magnifying.
        None => (vk::SamplerMipmapMode::NEAREST, 0.25),
    };
    // Anisotropy blurs pixels that are meant to be square, and is very slow in software.
    let adapter = &device.adapter;
    let is_smooth = [Some(sampler.magnify), Some(sampler.minify), sampler.mipmaps] == [Some(Filter::Linear); 3];
    let has_anisotropy = adapter.features.sampler_anisotropy == vk::TRUE && adapter.kind != vk::PhysicalDeviceType::CPU;
    let info = vk::SamplerCreateInfo::default()
        .mag_filter(filter(sampler.magnify))
        .min_filter(filter(sampler.minify))
        .mipmap_mode(mipmap_mode)
        .max_lod(max_lod)
        .address_mode_u(wrap(sampler.wrap_u))
        .address_mode_v(wrap(sampler.wrap_v))
        .anisotropy_enable(is_smooth && has_anisotropy)
        .max_anisotropy(adapter.limits.max_sampler_anisotropy.min(8.0));
    // SAFETY: anisotropy is on only where the device enabled it, and is within its limit.
    unsafe { device.own(device.create_sampler(&info, None), ash::Device::destroy_sampler, "create a sampler") }
}
