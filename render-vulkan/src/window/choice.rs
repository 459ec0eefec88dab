//! What to ask of a surface, given what it offers.

use ash::vk;
use leveret_core::math::UVec2;

/// The size of the swapchain, or `None` while the window has no area.
pub(super) fn size(offer: &vk::SurfaceCapabilitiesKHR, window: UVec2) -> Option<UVec2> {
    let [current, min, max] = [offer.current_extent, offer.min_image_extent, offer.max_image_extent]
        .map(|extent| UVec2::new(extent.width, extent.height));
    // On Wayland the swapchain sets the surface's size, and this value says so.
    let size = if current.x == u32::MAX { window.max(min).min(max) } else { current };
    (window.min_element() > 0 && size.min_element() > 0).then_some(size)
}

/// One more than the least, so that acquiring does not wait for the window system.
pub(super) fn image_count(offer: &vk::SurfaceCapabilitiesKHR) -> u32 {
    let most = if offer.max_image_count == 0 { u32::MAX } else { offer.max_image_count };
    (offer.min_image_count + 1).max(3).min(most)
}

/// Every surface can wait for the display, and that is what is left if it offers no way not to.
pub(super) fn present_mode(offers: &[vk::PresentModeKHR], vsync: bool) -> vk::PresentModeKHR {
    let unsynced = [vk::PresentModeKHR::IMMEDIATE, vk::PresentModeKHR::MAILBOX];
    unsynced.into_iter().find(|mode| !vsync && offers.contains(mode)).unwrap_or(vk::PresentModeKHR::FIFO)
}

/// The window's format, and the one with the same bytes in which pictures are drawn. Shaders encode sRGB themselves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Formats {
    pub window: vk::Format,
    pub picture: vk::Format,
}

pub(super) fn formats(offers: &[vk::SurfaceFormatKHR]) -> Option<Formats> {
    let in_srgb_space = offers.iter().filter(|offer| offer.color_space == vk::ColorSpaceKHR::SRGB_NONLINEAR);
    in_srgb_space.map(|offer| offer.format).find_map(|window| {
        let picture = match window {
            vk::Format::B8G8R8A8_SRGB | vk::Format::B8G8R8A8_UNORM => vk::Format::B8G8R8A8_UNORM,
            vk::Format::R8G8B8A8_SRGB | vk::Format::R8G8B8A8_UNORM => vk::Format::R8G8B8A8_UNORM,
            _ => return None,
        };
        Some(Formats { window, picture })
    })
}

/// Opaque if it is offered. Any other mode looks the same, because pictures have full alpha.
pub(super) fn composite_alpha(offer: &vk::SurfaceCapabilitiesKHR) -> vk::CompositeAlphaFlagsKHR {
    let modes = offer.supported_composite_alpha.as_raw();
    vk::CompositeAlphaFlagsKHR::from_raw(modes & modes.wrapping_neg())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn offer(width: u32, height: u32) -> vk::SurfaceCapabilitiesKHR {
        vk::SurfaceCapabilitiesKHR::default()
            .current_extent(vk::Extent2D { width, height })
            .min_image_extent(vk::Extent2D { width: 1, height: 1 })
            .max_image_extent(vk::Extent2D { width: 4096, height: 4096 })
    }

    #[test]
    fn a_fixed_extent_wins_over_a_stale_window_size() {
        assert_eq!(size(&offer(640, 480), UVec2::new(800, 600)), Some(UVec2::new(640, 480)));
    }

    #[test]
    fn without_a_fixed_extent_the_windows_size_is_used_within_limits() {
        let wayland = offer(u32::MAX, u32::MAX);
        assert_eq!(size(&wayland, UVec2::new(800, 600)), Some(UVec2::new(800, 600)));
        assert_eq!(size(&wayland, UVec2::new(9000, 600)), Some(UVec2::new(4096, 600)));
    }

    #[test]
    fn a_minimised_window_has_no_size_whichever_side_says_so() {
        assert_eq!(size(&offer(0, 0), UVec2::new(800, 600)), None);
        assert_eq!(size(&offer(u32::MAX, u32::MAX), UVec2::new(800, 0)), None);
    }

    #[test]
    fn the_image_count_stays_within_the_offer() {
        let count = |min, max| image_count(&offer(1, 1).min_image_count(min).max_image_count(max));
        assert_eq!([count(1, 0), count(2, 2), count(2, 8), count(4, 0), count(3, 3)], [3, 2, 3, 5, 3]);
    }

    #[test]
    fn a_window_gets_the_first_format_of_eight_bits_a_channel() {
        let offers = [vk::Format::A2B10G10R10_UNORM_PACK32, vk::Format::R8G8B8A8_UNORM]
            .map(|format| vk::SurfaceFormatKHR::default().format(format));
        let expected = Formats { window: vk::Format::R8G8B8A8_UNORM, picture: vk::Format::R8G8B8A8_UNORM };
        assert_eq!(formats(&offers), Some(expected));
        assert_eq!(formats(&offers[..1]), None);
    }

    #[test]
    fn without_vsync_the_least_waiting_that_is_offered_is_chosen() {
        use vk::PresentModeKHR as Mode;
        let all = [Mode::FIFO, Mode::MAILBOX, Mode::IMMEDIATE];
        assert_eq!(
            [3, 2, 1].map(|count| present_mode(&all[..count], false)),
            [Mode::IMMEDIATE, Mode::MAILBOX, Mode::FIFO]
        );
        assert_eq!(present_mode(&all, true), Mode::FIFO);
    }

    #[test]
    fn opaque_compositing_is_preferred_but_not_needed() {
        use vk::CompositeAlphaFlagsKHR as Mode;
        let choose = |modes| composite_alpha(&offer(1, 1).supported_composite_alpha(modes));
        assert_eq!(choose(Mode::INHERIT | Mode::OPAQUE), Mode::OPAQUE);
        assert_eq!(choose(Mode::INHERIT), Mode::INHERIT);
    }
}
