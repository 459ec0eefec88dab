#![allow(unsafe_code, reason = "creates Vulkan samplers")]

use std::collections::hash_map::Entry;
use std::rc::Rc;

use ash::vk;
use leveret_assets::{Filter, Sampler, Wrap};
use rustc_hash::FxHashMap;

use crate::error::Result;
use crate::gpu::{Device, Owned};

/// There are only 109 different ones, so they are kept for good. `None` is the one for shadow maps.
#[derive(Default)]
pub(crate) struct Samplers(FxHashMap<Option<Sampler>, Owned<vk::Sampler>>);

impl Samplers {
    pub fn get(&mut self, device: &Rc<Device>, sampler: Sampler) -> Result<vk::Sampler> {
        self.get_or_create(device, Some(sampler))
    }

    /// Gives the share of the nearest four depths that hide nothing. Nothing beyond the map casts a shadow.
    pub fn comparing(&mut self, device: &Rc<Device>) -> Result<vk::Sampler> {
        self.get_or_create(device, None)
    }

    fn get_or_create(&mut self, device: &Rc<Device>, sampler: Option<Sampler>) -> Result<vk::Sampler> {
        let unknown = match self.0.entry(sampler) {
            Entry::Occupied(known) => return Ok(known.get().raw()),
            Entry::Vacant(unknown) => unknown,
        };
        let info = sampler.map_or_else(comparing, |sampler| filtering(device, sampler));
        // SAFETY: anisotropy is on only where the device enabled it, and is within its limit.
        let created =
            unsafe { device.own(device.create_sampler(&info, None), ash::Device::destroy_sampler, "create a sampler") };
        Ok(unknown.insert(created?).raw())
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

fn filtering(device: &Device, sampler: Sampler) -> vk::SamplerCreateInfo<'static> {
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
    vk::SamplerCreateInfo::default()
        .mag_filter(filter(sampler.magnify))
        .min_filter(filter(sampler.minify))
        .mipmap_mode(mipmap_mode)
        .max_lod(max_lod)
        .address_mode_u(wrap(sampler.wrap_u))
        .address_mode_v(wrap(sampler.wrap_v))
        .anisotropy_enable(is_smooth && has_anisotropy)
        .max_anisotropy(adapter.limits.max_sampler_anisotropy.min(8.0))
}
