//! Point and spot lights, as `lamps.wgsl` reads them.

use std::f32::consts::FRAC_PI_2;

use bytemuck::{Pod, Zeroable};
use leveret_assets::{Aabb, AssetRef, PointLight, ProjectedTexture, SpotLight, Texture};
use leveret_core::WorldTransform;
use leveret_core::math::{Affine3A, Vec3};

use super::clusters::Clusters;
use super::lamp_shadows::{self, LampShadow};
use super::shadow_maps::ShadowMaps;
use super::slides::Slides;
use super::volume::{Frustum, Volume};
use super::{FARTHEST, emitted};
use crate::error::Result;
use crate::frame::Frame;
use crate::passes::meshes::Meshes;
use crate::passes::scene::Lighting;
use crate::view::View;

/// It bounds the clusters' memory, and the time that one pixel can take.
const MOST_IN_VIEW: usize = 4096;
/// A lamp with no range ends where its light would be this.
const FAINTEST: f32 = 1.0 / 256.0;
/// A slide is flat, so it cannot fill a cone that is nearly a half space.
const WIDEST_SLIDE: f32 = 1.48;
const NO_SLIDE: u32 = u32::MAX;

pub(super) struct Lamp {
    pub volume: Volume,
    /// Square to the volume's axis.
    pub right: Vec3,
    light: Vec3,
    /// `None` for a point light.
    inner_angle: Option<f32>,
    pub casts_shadows: bool,
    slide: Option<AssetRef<Texture>>,
}

/// `Lamp` in `lamps.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Record {
    position: Vec3,
    range: f32,
    light: Vec3,
    cone_scale: f32,
    forward: Vec3,
    cos_outer: f32,
    right: Vec3,
    tan_outer: f32,
    slide: u32,
    shadow: LampShadow,
    padding: u32,
}

impl Record {
    fn is_filtered(&self) -> bool {
        self.slide != NO_SLIDE || self.shadow.faces != 0
    }
}

pub(super) fn add(
    frame: &mut Frame,
    meshes: &mut Meshes,
    view: &View,
    lit: Aabb,
    mut maps: ShadowMaps,
    slides: &mut Slides,
    lighting: &mut Lighting,
) -> Result<()> {
    // Switches and images follow from the whole world, so that looking around compiles and allocates nothing.
    let mut lamps = Lamp::all(frame);
    let room = lamps.iter().map(lamp_shadows::face_count).fold(0, u32::saturating_add).min(maps.budget);
    let slide_array = slides.update(frame, lamps.iter().flat_map(|lamp| &lamp.slide))?;
    let switches = [("LAMPS", !lamps.is_empty()), ("LAMP_SHADOWS", room > 0), ("LAMP_SLIDES", slide_array.is_some())];
    lighting.switches.extend(switches.into_iter().filter_map(|(name, is_on)| is_on.then_some(name)));

    let frustum = Frustum::new(view);
    lamps.retain(|lamp| frustum.may_see(lamp.volume));
    lamps.sort_by(|first, second| second.brightness_at(view.eye).total_cmp(&first.brightness_at(view.eye)));
    lamps.truncate(MOST_IN_VIEW);
    frame.stats.lights += lamps.len();

    let shadows = lamp_shadows::add(frame, meshes, view, &lamps, &mut maps)?;
    let records = lamps.iter().zip(shadows).map(|(lamp, shadow)| (lamp.volume, lamp.record(shadow, slides)));
    let mut records = Vec::from_iter(records);
    records.sort_by(|(_, first), (_, second)| {
        let [first_depth, second_depth] = [first, second].map(|record| record.position.dot(view.forward));
        first.is_filtered().cmp(&second.is_filtered()).then(first_depth.total_cmp(&second_depth))
    });
    let volumes = records.iter().map(|(volume, record)| (*volume, record.is_filtered()));
    let clusters = Clusters::new(view, lit, volumes);
    lighting.group.set("lamps", frame.buffer(&Vec::from_iter(records.into_iter().map(|(_, record)| record)))?);
    lighting.group.set("clusters", frame.buffer(&clusters.assign(frame.world.pool()))?);
    let lamp_maps = maps.draw(frame, "lamp shadows", room.next_multiple_of(6));
    for (name, image) in [("lamp_maps", lamp_maps), ("lamp_slides", slide_array)] {
        image.into_iter().for_each(|image| lighting.group.set(name, image));
    }
    Ok(())
}

impl Lamp {
    /// All that shine, where they are drawn.
    fn all(frame: &Frame) -> Vec<Self> {
        let (world, instances) = (frame.world, &*frame.instances);
        let points = world.query::<(&PointLight, &WorldTransform)>();
        let points = points.map(|(entity, (light, transform))| Self::point(light, instances.drawn(entity, transform)));
        let spots = world.query::<(&SpotLight, &WorldTransform, Option<&ProjectedTexture>)>();
        let spots = spots.map(|(entity, (light, transform, slide))| {
            let slide = if let Some(slide) = slide { Some(slide.texture.get()?) } else { None };
            Some(Self { slide, ..Self::spot(light, instances.drawn(entity, transform))? })
        });
        points.chain(spots).flatten().collect()
    }

    /// It ignores its entity's turning, which would make the edges of its shadows crawl.
    fn point(&PointLight { color, intensity, range, casts_shadows, .. }: &PointLight, at: Affine3A) -> Option<Self> {
        let light = emitted(color, intensity)?;
        let range = range.unwrap_or_else(|| natural_range(light));
        let volume = Volume::ball(at.translation.into(), range.min(FARTHEST));
        let lamp = Self { volume, right: Vec3::X, light, inner_angle: None, casts_shadows, slide: None };
        (range > 0.0 && at.translation.is_finite()).then_some(lamp)
    }

    fn spot(spot: &SpotLight, at: Affine3A) -> Option<Self> {
        let mut bulb = PointLight::default().with_color(spot.color).with_intensity(spot.intensity);
        (bulb.range, bulb.casts_shadows) = (spot.range, spot.casts_shadows);
        let bulb = Self::point(&bulb, at).filter(|_| spot.outer_angle > 0.0)?;
        let forward = at.transform_vector3(Vec3::NEG_Z).try_normalize()?;
        let right = forward.cross(at.transform_vector3(Vec3::Y)).try_normalize()?;
        let outer_angle = spot.outer_angle.min(FRAC_PI_2);
        let volume = Volume::cone(bulb.volume.apex, forward, bulb.volume.range, outer_angle);
        Some(Self { volume, right, inner_angle: Some(outer_angle.min(spot.inner_angle.max(0.0))), ..bulb })
    }

    /// The size of what it lights, which a generous range does not increase.
    pub fn scale(&self) -> f32 {
        self.volume.range.min(natural_range(self.light))
    }

    /// As if it shone every way, with no end.
    fn brightness_at(&self, place: Vec3) -> f32 {
        self.light.max_element() / self.volume.apex.distance_squared(place)
    }

    fn record(&self, shadow: LampShadow, slides: &Slides) -> Record {
        let Volume { apex, axis, range, sin, cos } = self.volume;
        // Every direction is well within a point light's cone.
        let (cos_outer, cone_scale) =
            self.inner_angle.map_or((-2.0, 1.0), |inner| (cos, 1.0 / (inner.cos() - cos).max(1e-6)));
        Record {
            position: apex,
            range,
            light: self.light,
            cone_scale,
            forward: axis,
            cos_outer,
            right: self.right,
            tan_outer: sin / cos.max(WIDEST_SLIDE.cos()),
            slide: self.slide.as_ref().and_then(|slide| slides.layer(slide)).unwrap_or(NO_SLIDE),
            shadow,
            padding: 0,
        }
    }
}

fn natural_range(light: Vec3) -> f32 {
    (light.max_element() / FAINTEST).sqrt()
}
