#![allow(unsafe_code, reason = "creates Vulkan samplers")]

use std::collections::hash_map::Entry;
use std::rc::Rc;

use ash::vk;
use leveret_assets::{Filter, Sampler, Wrap};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::gpu::{Adapter, Device, Owned};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Sampling {
    /// For a texture on a surface, which may be seen at a slant.
    Surface(Sampler),
    /// Never anisotropic, which would let a GPU read other texels and levels than a shader asks for.
    Exact(Sampler),
    /// Gives the share of the nearest four depths that hide nothing. Nothing beyond the map casts a shadow.
    Shadow,
}

/// There are only about two hundred different ones, so they are kept for good.
#[derive(Default)]
pub(crate) struct Samplers(FxHashMap<Sampling, Owned<vk::Sampler>>);

impl Samplers {
    pub fn get(&mut self, device: &Rc<Device>, sampling: Sampling) -> Result<vk::Sampler> {
        let unknown = match self.0.entry(sampling) {
            Entry::Occupied(known) => return Ok(known.get().raw()),
            Entry::Vacant(unknown) => unknown,
        };
        let info = describe(sampling, anisotropy(&device.adapter));
        // SAFETY: anisotropy is on only where the device enabled it, and is within its limit.
        let created =
            unsafe { device.own(device.create_sampler(&info, None), ash::Device::destroy_sampler, "create a sampler") };
        Ok(unknown.insert(created?).raw())
    }
}

/// It is very slow in software.
fn anisotropy(adapter: &Adapter) -> Option<f32> {
    let is_usable = adapter.features.sampler_anisotropy == vk::TRUE && adapter.kind != vk::PhysicalDeviceType::CPU;
    is_usable.then(|| adapter.limits.max_sampler_anisotropy.min(8.0))
}

fn describe(sampling: Sampling, anisotropy: Option<f32>) -> vk::SamplerCreateInfo<'static> {
    // Anisotropy blurs pixels that are meant to be square.
    let is_smooth =
        |sampler: Sampler| [Some(sampler.magnify), Some(sampler.minify), sampler.mipmaps] == [Some(Filter::Linear); 3];
    match (sampling, anisotropy) {
        (Sampling::Surface(sampler), Some(most)) if is_smooth(sampler) => {
            filtering(sampler).anisotropy_enable(true).max_anisotropy(most)
        }
        (Sampling::Surface(sampler) | Sampling::Exact(sampler), _) => filtering(sampler),
        (Sampling::Shadow, _) => comparing(),
    }
}

fn comparing() -> vk::SamplerCreateInfo<'static> {
    vk::SamplerCreateInfo::default()
        .mag_filter(vk::Filter::LINEAR)
        .min_filter(vk::Filter::LINEAR)
        .address_mode_u(vk::SamplerAddressMode::CLAMP_TO_BORDER)
        .address_mode_v(vk::SamplerAddressMode::CLAMP_TO_BORDER)
        .border_color(vk::BorderColor::FLOAT_TRANSPARENT_BLACK)
        .compare_enable(true)
        .compare_op(vk::CompareOp::GREATER_OR_EQUAL)
}

fn filtering(sampler: Sampler) -> vk::SamplerCreateInfo<'static> {
    let filter = |filter| match filter {
        Filter::Nearest => vk::Filter::NEAREST,
        _ => vk::Filter::LINEAR,
    };
    let wrap = |wrap| match wrap {
        Wrap::Mirror => vk::SamplerAddressMode::MIRRORED_REPEAT,
        Wrap::Clamp => vk::SamplerAddressMode::CLAMP_TO_EDGE,
        _ => vk::SamplerAddressMode::REPEAT,
    };
    let (mipmap_mode, max_lod) = match sampler.mipmaps {
        Some(Filter::Nearest) => (vk::SamplerMipmapMode::NEAREST, vk::LOD_CLAMP_NONE),
        Some(_) => (vk::SamplerMipmapMode::LINEAR, vk::LOD_CLAMP_NONE),
        // Stays on the first level, yet lets the sampler tell minifying from magnifying.
        None => (vk::SamplerMipmapMode::NEAREST, 0.25),
    };
    vk::SamplerCreateInfo::default()
        .mag_filter(filter(sampler.magnify))
        .min_filter(filter(sampler.minify))
        .mipmap_mode(mipmap_mode)
        .max_lod(max_lod)
        .address_mode_u(wrap(sampler.wrap_u))
        .address_mode_v(wrap(sampler.wrap_v))
}

#[test]
fn only_smooth_textures_on_surfaces_are_anisotropic() {
    let all = [
        Sampling::Surface(Sampler::LINEAR),
        Sampling::Surface(Sampler::NEAREST),
        Sampling::Exact(Sampler::LINEAR),
        Sampling::Shadow,
    ];
    assert_eq!(all.map(|sampling| describe(sampling, Some(8.0)).anisotropy_enable), [1, 0, 0, 0]);
    assert_eq!(all.map(|sampling| describe(sampling, None).anisotropy_enable), [0; 4]);
}
