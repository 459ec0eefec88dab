//! Chooses a physical device and notes what it can do.

#![allow(unsafe_code, reason = "queries Vulkan")]

use std::ffi::CStr;

use ash::{khr, vk};
use leveret_core::math::UVec2;

use super::Instance;
use super::portability::{self, Subset};
use crate::error::{During, RenderError, Result};
use crate::window::Surface;

pub(crate) struct Adapter {
    pub raw: vk::PhysicalDevice,
    pub name: String,
    pub kind: vk::PhysicalDeviceType,
    pub limits: vk::PhysicalDeviceLimits,
    pub features: vk::PhysicalDeviceFeatures,
    /// A family that can draw and, if there is a window, present to it.
    pub queue_family: u32,
    /// The extensions to enable.
    pub extensions: Vec<&'static CStr>,
    /// A format that can be both drawn to and sampled.
    pub depth_format: vk::Format,
    /// How many bits of a timestamp count. 0 if the queue has none.
    pub timestamp_bits: u32,
    pub driver_version: u32,
    pub cache_uuid: [u8; vk::UUID_SIZE],
}

impl Adapter {
    /// The fastest kind of device that can do the job, or why none can.
    pub fn choose(instance: &Instance, surface: Option<&Surface>) -> Result<Self> {
        // SAFETY: the instance is alive.
        let devices = unsafe { instance.enumerate_physical_devices() }
            .map_err(|code| RenderError::NoDriver(format!("no driver could list its devices ({code:?})")))?;
        let (mut usable, mut objections) = (Vec::new(), Vec::new());
        for device in devices {
            match Self::examine(instance, device, surface) {
                Ok(adapter) => usable.push(adapter),
                Err(objection) => objections.push(objection),
            }
        }
        if objections.is_empty() {
            objections.push("no driver found a device".to_owned());
        }
        let best = usable.into_iter().min_by_key(|adapter| rank(adapter.kind));
        best.ok_or_else(|| RenderError::NoDriver(objections.join("; ")))
    }

    fn examine(instance: &Instance, raw: vk::PhysicalDevice, surface: Option<&Surface>) -> Result<Self, String> {
        // SAFETY: `raw` came from this instance, and these queries need nothing else.
        let (properties, features, families, offered) = unsafe {
            (
                instance.get_physical_device_properties(raw),
                instance.get_physical_device_features(raw),
                instance.get_physical_device_queue_family_properties(raw),
                instance.enumerate_device_extension_properties(raw),
            )
        };
        let name = properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned();
        let version = (vk::api_version_major(properties.api_version), vk::api_version_minor(properties.api_version));
        if version < (1, 3) {
            return Err(format!("{name} has Vulkan {}.{}, and 1.3 is needed", version.0, version.1));
        }

        if features.dual_src_blend == vk::FALSE {
            return Err(format!("{name} lacks dual-source blending"));
        }
        let offered = offered.during("list its extensions").map_err(|error| format!("{name}: {error}"))?;
        let offers = |name| portability::offers(&offered, name);
        let mut extensions = Vec::from_iter(surface.map(|_| khr::swapchain::NAME));
        let can_present =
            |family| surface.is_none_or(|surface| offers(khr::swapchain::NAME) && surface.is_served_by(raw, family));
        let (queue_family, family) = (0..)
            .zip(&families)
            .find(|&(index, family)| family.queue_flags.contains(vk::QueueFlags::GRAPHICS) && can_present(index))
            .ok_or_else(|| format!("{name} cannot draw{}", surface.map_or("", |_| " to this window")))?;
        if offers(khr::portability_subset::NAME) {
            // SAFETY: its version and its extension have been checked.
            if let Some(lack) = unsafe { Subset::of(instance, raw) }.lack() {
                return Err(format!("{name} lacks {lack}"));
            }
            // A device that offers this extension requires it.
            extensions.push(khr::portability_subset::NAME);
        }

        let needed = vk::FormatFeatureFlags::DEPTH_STENCIL_ATTACHMENT | vk::FormatFeatureFlags::SAMPLED_IMAGE;
        let depth_format = [vk::Format::D32_SFLOAT, vk::Format::X8_D24_UNORM_PACK32, vk::Format::D16_UNORM]
            .into_iter()
            .find(|&format| {
                // SAFETY: as above.
                let support = unsafe { instance.get_physical_device_format_properties(raw, format) };
                support.optimal_tiling_features.contains(needed)
            })
            .ok_or_else(|| format!("{name} has no depth format"))?;

        Ok(Self {
            raw,
            name,
            kind: properties.device_type,
            limits: properties.limits,
            features,
            queue_family,
            extensions,
            depth_format,
            timestamp_bits: family.timestamp_valid_bits,
            driver_version: properties.driver_version,
            cache_uuid: properties.pipeline_cache_uuid,
        })
    }

    /// The largest picture that can be drawn.
    pub fn max_size(&self) -> UVec2 {
        UVec2::new(self.limits.max_framebuffer_width, self.limits.max_framebuffer_height)
            .min(self.limits.max_viewport_dimensions.into())
            .min(UVec2::splat(self.limits.max_image_dimension2_d))
    }

    /// How many uniform buffers a shader's stage may use.
    ///
    /// Old lavapipe writes beyond an array, and crashes, when a branch depends on a fourth uniform buffer alone. It has
    /// room for 16 storage buffers. It gives its version as 0.0.1.
    pub fn most_uniforms(&self) -> usize {
        let is_old_lavapipe = self.name.starts_with("llvmpipe") && vk::api_version_major(self.driver_version) == 0;
        if is_old_lavapipe { 3 } else { usize::MAX }
    }

    pub fn check_size(&self, size: UVec2) -> Result<()> {
        let max = self.max_size();
        if size.min_element() == 0 || size.cmpgt(max).any() { Err(RenderError::Size { size, max }) } else { Ok(()) }
    }

    /// Four if that is wanted and possible, and otherwise one.
    pub fn samples(&self, antialias: bool) -> vk::SampleCountFlags {
        let offered = self.limits.framebuffer_color_sample_counts & self.limits.framebuffer_depth_sample_counts;
        if antialias && offered.contains(vk::SampleCountFlags::TYPE_4) {
            vk::SampleCountFlags::TYPE_4
        } else {
            vk::SampleCountFlags::TYPE_1
        }
    }
}

/// Lower is better.
fn rank(kind: vk::PhysicalDeviceType) -> u8 {
    match kind {
        vk::PhysicalDeviceType::DISCRETE_GPU => 0,
        vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
        vk::PhysicalDeviceType::VIRTUAL_GPU => 2,
        vk::PhysicalDeviceType::CPU => 4,
        _ => 3,
    }
}

#[test]
fn any_gpu_is_preferred_to_software() {
    use vk::PhysicalDeviceType as Kind;
    let mut kinds = [Kind::CPU, Kind::VIRTUAL_GPU, Kind::OTHER, Kind::DISCRETE_GPU, Kind::INTEGRATED_GPU];
    kinds.sort_by_key(|&kind| rank(kind));
    assert_eq!(kinds, [Kind::DISCRETE_GPU, Kind::INTEGRATED_GPU, Kind::VIRTUAL_GPU, Kind::OTHER, Kind::CPU]);
}
