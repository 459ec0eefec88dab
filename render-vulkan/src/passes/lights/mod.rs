//! Suns and lamps, which are point and spot lights, with their shadows.

mod cascades;
mod clusters;
mod lamp_shadows;
mod lamps;
mod shadow_maps;
mod slides;
mod sun;
#[cfg(test)]
mod tests;
mod volume;

use std::rc::Rc;

use ash::vk;
use leveret_assets::{Aabb, Color, ShadowSettings};
use leveret_core::math::{UVec2, Vec3};

use super::meshes::Meshes;
use super::scene::Lighting;
use crate::error::Result;
use crate::frame::Frame;
use crate::gpu::{Access, Image, ImageShape, Layering};
use crate::graph::ImageId;
use crate::resident::Sampling;
use crate::view::View;
use shadow_maps::ShadowMaps;
use slides::Slides;
pub(super) use sun::foremost_suns;

/// Metres beyond which nothing needs to reach, and within which squares do not overflow.
const FARTHEST: f32 = 1e9;

/// What lights keep from frame to frame.
#[derive(Default)]
pub(super) struct Lights {
    slides: Slides,
    no_maps: Unread,
    no_slides: Unread,
}

impl Lights {
    /// `lit` is around all that light may fall on.
    pub fn add(
        &mut self,
        frame: &mut Frame,
        meshes: &mut Meshes,
        view: &View,
        lit: Aabb,
        lighting: &mut Lighting,
    ) -> Result<()> {
        let no_maps = self.no_maps.import(frame, frame.adapter().depth_format)?;
        lighting.group.set("cascade_maps", no_maps);
        lighting.group.set("lamp_maps", no_maps);
        lighting.group.set("shadow_sampler", frame.sampling(Sampling::Shadow)?);
        lighting.group.set("lamp_slides", self.no_slides.import(frame, slides::FORMAT)?);
        lighting.group.set("slide_sampler", frame.clamping_sampler()?);

        let settings = frame.world.resource::<ShadowSettings>().copied().unwrap_or_default();
        lighting.switches.extend(settings.soft.then_some("SOFT_SHADOWS"));
        let of_sun = ShadowMaps::new(settings.cascades.min(cascades::MOST), settings.cascade_resolution);
        sun::add(frame, meshes, view, lit, of_sun, lighting)?;
        let of_lamps = ShadowMaps::new(settings.lamp_maps, settings.lamp_resolution);
        lamps::add(frame, meshes, view, lit, of_lamps, &mut self.slides, lighting)
    }
}

/// An array that is never written or read, because a shader needs one bound even where it has no use for it.
#[derive(Default)]
struct Unread(Option<Rc<Image>>);

impl Unread {
    fn import(&mut self, frame: &mut Frame, format: vk::Format) -> Result<ImageId> {
        let image = match &mut self.0 {
            Some(image) => image,
            none => none.insert(Image::new(&frame.commands.device, array(1, 1, format), Access::SAMPLE.usage())?),
        };
        Ok(frame.graph.import(image))
    }
}

fn array(side: u32, layers: u32, format: vk::Format) -> ImageShape {
    ImageShape { layering: Layering::Array(layers), ..ImageShape::new(UVec2::splat(side), format) }
}

/// `None` for a light that is off, or whose numbers make no sense.
fn emitted(color: Color, intensity: f32) -> Option<Vec3> {
    let light = Vec3::new(color.r, color.g, color.b) * intensity;
    (light.is_finite() && light.max_element() > 0.0).then(|| light.max(Vec3::ZERO))
}
