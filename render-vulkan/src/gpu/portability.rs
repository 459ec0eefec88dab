//! Drivers that lay Vulkan over something else, as MoltenVK does over Metal, and so offer only a subset of it.
//!
//! Of what the subset makes optional, the renderer needs only [`features`]. It must go on doing without the rest:
//! triangle fans, polygons drawn as points, constant blend factors, events, a bias in a sampler, views that swizzle or
//! change the format, multisampled arrays, and vertex attributes that reach beyond their stride.

#![allow(unsafe_code, reason = "queries Vulkan")]

use std::ffi::CStr;

use ash::{khr, vk};

use super::Instance;

/// Every vertex is a whole number of words.
const STRIDE_ALIGNMENT: u32 = 4;

pub(super) fn offers(offered: &[vk::ExtensionProperties], name: &CStr) -> bool {
    offered.iter().any(|offer| offer.extension_name_as_c_str() == Ok(name))
}

/// The extension and flag without which a loader hides such drivers. An old loader, or MoltenVK alone, has neither.
pub(super) fn enumeration(offered: &[vk::ExtensionProperties]) -> Option<(&'static CStr, vk::InstanceCreateFlags)> {
    let name = khr::portability_enumeration::NAME;
    offers(offered, name).then_some((name, vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR))
}

/// What to enable on a device that has the subset's extension.
pub(super) fn features() -> vk::PhysicalDevicePortabilitySubsetFeaturesKHR<'static> {
    vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default().mutable_comparison_samplers(true)
}

/// How far a device's subset goes in what matters here.
#[derive(Clone, Copy)]
pub(super) struct Subset {
    has_comparison_samplers: bool,
    stride_alignment: u32,
}

impl Subset {
    /// # Safety
    /// `device` must come from `instance`, and have Vulkan 1.1 and the subset's extension.
    pub unsafe fn of(instance: &Instance, device: vk::PhysicalDevice) -> Self {
        let mut features = vk::PhysicalDevicePortabilitySubsetFeaturesKHR::default();
        let mut limits = vk::PhysicalDevicePortabilitySubsetPropertiesKHR::default();
        // SAFETY: the caller's promise.
        unsafe {
            let mut all = vk::PhysicalDeviceFeatures2::default().push_next(&mut features);
            instance.get_physical_device_features2(device, &mut all);
            let mut all = vk::PhysicalDeviceProperties2::default().push_next(&mut limits);
            instance.get_physical_device_properties2(device, &mut all);
        }
        Self {
            has_comparison_samplers: features.mutable_comparison_samplers == vk::TRUE,
            stride_alignment: limits.min_vertex_input_binding_stride_alignment,
        }
    }

    /// What it lacks that the renderer needs.
    pub fn lack(self) -> Option<&'static str> {
        if !self.has_comparison_samplers {
            Some("samplers for shadow maps (mutableComparisonSamplers)")
        } else if self.stride_alignment > STRIDE_ALIGNMENT {
            Some("vertices that are four bytes apart (minVertexInputBindingStrideAlignment)")
        } else {
            None
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hidden_drivers_are_asked_for_only_where_the_loader_knows_how() {
        let offered = [khr::surface::NAME, khr::portability_enumeration::NAME]
            .map(|name| vk::ExtensionProperties::default().extension_name(name).unwrap());
        let asked = (c"VK_KHR_portability_enumeration", vk::InstanceCreateFlags::ENUMERATE_PORTABILITY_KHR);
        assert_eq!(enumeration(&offered), Some(asked));
        assert_eq!(enumeration(&offered[..1]), None);
    }

    #[test]
    fn a_subset_is_refused_by_the_name_of_what_it_lacks() {
        let metal = Subset { has_comparison_samplers: true, stride_alignment: 4 };
        assert_eq!(metal.lack(), None);
        assert_eq!(Subset { stride_alignment: 1, ..metal }.lack(), None);
        assert!(Subset { stride_alignment: 8, ..metal }.lack().unwrap().contains("StrideAlignment"));
        assert!(Subset { has_comparison_samplers: false, ..metal }.lack().unwrap().contains("ComparisonSamplers"));
    }
}
