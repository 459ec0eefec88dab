//! What the sky looks like, and the cubes of its light that are filtered from that whenever it changes.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable, cast_slice};
use leveret_assets::{AssetId, AssetRef, Color, Panorama, Sampler, SkyLook, WeakAsset, Wrap};
use leveret_core::math::{FloatExt, UVec2, Vec3, Vec4};

use super::lights::foremost_suns;
use super::{SCENE_FORMAT, light_of};
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::gpu::{Access, Commands, Image, ImageShape, Layering};
use crate::graph::{DrawCall, Group, GroupId, ImageId, Pass, Start, Target};
use crate::resident::{Sampling, shrunk};

const FILTER: Source = (
    "sky filter",
    &[
        include_str!("../shaders/fullscreen.wgsl"),
        include_str!("../shaders/sky.wgsl"),
        include_str!("../shaders/sky_filter.wgsl"),
    ],
);

/// The sides of the sharpest reflections: for a sky without detail, and at most.
const SIDES: (u32, u32) = (64, 256);
/// The roughest reflections and diffuse light have no more detail than this side holds.
const BLURRED_SIDE: u32 = 8;

/// `Sky` in `sky.wgsl`.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Colors {
    zenith: Vec4,
    horizon: Vec4,
    ground: Vec4,
    afterglow: Vec4,
    toward_sun: Vec4,
    sun: Vec4,
}

/// A [`SkyLook`] in this frame.
#[derive(Default)]
pub(super) struct Look {
    colors: Colors,
    pub panorama: Option<AssetRef<Panorama>>,
}

impl Look {
    /// `None` until a panorama has arrived.
    pub fn of(frame: &Frame, look: &SkyLook) -> Option<Self> {
        let colors = match look {
            SkyLook::Panorama(handle) => return Some(Self { panorama: Some(handle.get()?), ..Self::default() }),
            SkyLook::Gradient { zenith, horizon, ground } => {
                let [zenith, horizon, ground] = [zenith, horizon, ground].map(|color| light_of(*color).extend(0.0));
                Colors { zenith, horizon, ground, afterglow: horizon, ..Colors::default() }
            }
            _ => {
                // Not the brightest, which at night is the moon.
                let sun = foremost_suns(frame).min_by_key(|(light, _)| light.shadow_distance <= 0.0);
                sun.map_or(daylight(Vec3::Y, Color::BLACK), |(light, toward)| {
                    daylight(toward, light.color * light.intensity.min(1.0))
                })
            }
        };
        Some(Self { colors, panorama: None })
    }
}

/// The sine of the sun's elevation, and then the zenith, horizon, ground and afterglow, and a filter for the sun.
const HOURS: [(f32, [[f32; 3]; 5]); 4] = [
    (-0.25, [[0.003, 0.005, 0.016], [0.012, 0.018, 0.04], [0.003, 0.003, 0.005], [0.012, 0.018, 0.04], [0.0; 3]]),
    (0.0, [[0.04, 0.07, 0.2], [0.26, 0.22, 0.33], [0.035, 0.03, 0.035], [1.2, 0.36, 0.09], [1.0, 0.33, 0.08]]),
    (0.15, [[0.09, 0.2, 0.5], [0.52, 0.56, 0.66], [0.11, 0.1, 0.09], [1.0, 0.7, 0.42], [1.0, 0.75, 0.45]]),
    (0.45, [[0.15, 0.32, 0.7], [0.6, 0.72, 0.86], [0.2, 0.18, 0.15], [0.74, 0.8, 0.86], [1.0; 3]]),
];

fn daylight(toward_sun: Vec3, sun: Color) -> Colors {
    let later = HOURS.partition_point(|(elevation, _)| *elevation < toward_sun.y).clamp(1, HOURS.len() - 1);
    let [(low, before), (high, after)] = [HOURS[later - 1], HOURS[later]];
    let share = f32::inverse_lerp(low, high, toward_sun.y).clamp(0.0, 1.0);
    let [zenith, horizon, ground, afterglow, filter] =
        std::array::from_fn(|part| Vec3::from(before[part]).lerp(after[part].into(), share).extend(0.0));
    let sun = filter * light_of(sun).extend(0.0);
    Colors { zenith, horizon, ground, afterglow, toward_sun: toward_sun.extend(0.0), sun }
}

/// One look, on the GPU.
pub(super) struct Filtered {
    colors: Colors,
    panorama: Option<(AssetId, WeakAsset<Panorama>, Rc<Image>)>,
    pub reflections: Rc<Image>,
    pub diffusion: Rc<Image>,
}

impl Filtered {
    /// Adds the passes that filter `look`, unless that is what the `last` was made from.
    pub fn update(frame: &mut Frame, last: Option<Self>, look: &Look) -> Result<Self> {
        let picture = look.panorama.as_ref();
        let has_picture = |last: &Self| last.panorama.as_ref().map(|(id, ..)| *id) == picture.map(AssetRef::id);
        let filtered = match last.filter(has_picture) {
            Some(last) if last.colors == look.colors => return Ok(last),
            Some(last) => Self { colors: look.colors, ..last },
            None => {
                let side =
                    picture.map_or(0, |picture| picture.size().y / 2).next_power_of_two().clamp(SIDES.0, SIDES.1);
                let usage = Access::DRAW_COLOR.usage() | Access::SAMPLE.usage();
                let levels = (side / BLURRED_SIDE).ilog2().max(4) + 1;
                let reflections = Image::new(&frame.commands.device, ImageShape { levels, ..cube(side) }, usage)?;
                let diffusion = Image::new(&frame.commands.device, cube(BLURRED_SIDE), usage)?;
                let panorama = picture.map(|at| Ok((at.id(), at.downgrade(), upload(frame.commands, at)?)));
                Self { colors: look.colors, panorama: panorama.transpose()?, reflections, diffusion }
            }
        };
        filtered.filter(frame)?;
        Ok(filtered)
    }

    /// Sets what `sky.wgsl` reads, for this sky or for none.
    pub fn bind(sky: Option<&Self>, frame: &mut Frame, group: &mut Group) -> Result<()> {
        let panorama = match sky.and_then(|sky| sky.panorama.as_ref()) {
            Some((.., image)) => frame.graph.import(image),
            None => frame.white()?,
        };
        let mut sampler = Sampler::LINEAR;
        sampler.wrap_v = Wrap::Clamp;
        group.set("sky", frame.buffer(&[sky.map(|sky| sky.colors).unwrap_or_default()])?);
        group.set("panorama", panorama);
        group.set("panorama_sampler", frame.sampling(Sampling::Exact(sampler))?);
        Ok(())
    }

    fn filter(&self, frame: &mut Frame) -> Result<()> {
        let mut sky = Group::default();
        Self::bind(Some(self), frame, &mut sky)?;
        let ImageShape { size, levels, .. } = self.reflections.shape;
        let [captured, sharp] = [cube(size.x), cube(size.x).mipmapped()].map(|shape| frame.graph.image(shape));
        let faces = Faces { sky: frame.graph.group(sky), sharp, is_panorama: self.panorama.is_some() };
        faces.draw(frame, "capture", captured, 0, 0.0)?;
        frame.graph.copy("sky light", captured, sharp);
        let [reflections, diffusion] = [&self.reflections, &self.diffusion].map(|image| frame.graph.import(image));
        faces.draw(frame, "mirror", reflections, 0, 0.0)?;
        for level in 1..levels {
            faces.draw(frame, "reflections", reflections, level, level as f32 / (levels - 1) as f32)?;
        }
        faces.draw(frame, "diffusion", diffusion, 0, 0.0)
    }
}

struct Faces {
    sky: GroupId,
    sharp: ImageId,
    is_panorama: bool,
}

impl Faces {
    fn draw(
        &self,
        frame: &mut Frame,
        fragment: &'static str,
        image: ImageId,
        level: u32,
        roughness: f32,
    ) -> Result<()> {
        let (program, side) = (frame.program(FILTER)?, frame.graph.shape(image).size_at(level).x);
        for layer in 0..6 {
            let group = Group::default()
                .with("part", frame.buffer(&[layer as f32, roughness, side as f32, 0.0])?)
                .with("sharp", self.sharp)
                .with("sharp_sampler", frame.clamping_sampler()?);
            let mut call = DrawCall::fullscreen(&program, fragment, &[self.sky, frame.graph.group(group)]);
            call.state.switches = program.switches([("PANORAMA", self.is_panorama)]);
            frame.graph.add(Pass::new("sky light").color(Target { image, level, layer }, Start::Blank).with(call));
        }
        Ok(())
    }
}

pub(super) fn cube(side: u32) -> ImageShape {
    ImageShape { layering: Layering::Cube, ..ImageShape::new(UVec2::splat(side), SCENE_FORMAT) }
}

fn upload(commands: &mut Commands, panorama: &Panorama) -> Result<Rc<Image>> {
    let limit = commands.device.adapter.limits.max_image_dimension2_d;
    let (size, pixels) = shrunk(panorama.size(), panorama.half_floats(), limit);
    commands.upload_image(ImageShape::new(size, SCENE_FORMAT).mipmapped(), cast_slice(&pixels))
}
