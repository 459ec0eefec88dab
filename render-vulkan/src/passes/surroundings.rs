//! Ambient light, fog and the background.

use std::rc::Rc;

use bytemuck::{Pod, Zeroable};
use leveret_assets::{Environment, Sky, SkyLook};
use leveret_core::math::{Vec2, Vec3};

use super::light_of;
use super::scene::Lighting;
use super::sky::{Filtered, Look, cube};
use crate::error::Result;
use crate::frame::{Frame, Source};
use crate::gpu::Image;
use crate::graph::{Depth, DrawCall, Group, GroupId};

const BACKGROUND: Source = (
    "background",
    &[
        include_str!("../shaders/fullscreen.wgsl"),
        include_str!("../shaders/view.wgsl"),
        include_str!("../shaders/surroundings.wgsl"),
        include_str!("../shaders/sky.wgsl"),
        include_str!("../shaders/background.wgsl"),
    ],
);

/// Those of `surroundings.wgsl`.
pub(super) const SWITCHES: [&str; 2] = ["SKY_LIGHT", "FOG"];

/// `Surroundings` in `surroundings.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniform {
    sky_light: [f32; 4],
    ground_light: [f32; 4],
    clear_color: Vec3,
    sky_intensity: f32,
    sky_turn: Vec2,
    roughest_level: f32,
    is_sky_visible: u32,
    fog_color: Vec3,
    has_fog_color: u32,
    fog_density: f32,
    fog_thinning: f32,
    fog_start: f32,
    fog_base: f32,
}

impl Uniform {
    fn new(environment: &Environment, sky: Option<(&Sky, &Look)>, levels: u32) -> Self {
        let finite = |number: f32| if number.is_finite() { number } else { 0.0 };
        let halvings = |metres: f32| if metres > 0.0 { metres.recip().min(1e6) } else { 0.0 };
        let fog = environment.fog.unwrap_or_default();
        let rotation = sky.filter(|(_, look)| look.panorama.is_some()).map_or(0.0, |(sky, _)| finite(sky.rotation));
        Self {
            sky_light: light_of(environment.sky_light).extend(0.0).to_array(),
            ground_light: light_of(environment.ground_light).extend(0.0).to_array(),
            clear_color: light_of(environment.clear_color),
            sky_intensity: sky.map_or(0.0, |(sky, _)| finite(sky.intensity).max(0.0)),
            sky_turn: Vec2::from_angle(rotation),
            roughest_level: (levels - 1) as f32,
            is_sky_visible: sky.is_some_and(|(sky, _)| sky.visible).into(),
            fog_color: fog.color.map_or(Vec3::ZERO, light_of),
            has_fog_color: fog.color.is_some().into(),
            fog_density: halvings(fog.half_distance),
            fog_thinning: fog.half_height.map_or(0.0, halvings),
            fog_start: finite(fog.start).max(0.0),
            fog_base: finite(fog.base_height),
        }
    }
}

#[derive(Default)]
pub(super) struct Surroundings {
    sky: Option<Filtered>,
    /// Stands in for the sky's cubes.
    black: Option<Rc<Image>>,
    /// What this frame's cameras share.
    group: Group,
    switches: Vec<&'static str>,
}

impl Surroundings {
    /// Comes before the frame's cameras.
    pub fn prepare(&mut self, frame: &mut Frame) -> Result<()> {
        let environment = frame.environment.clone();
        let sky = environment.sky.as_ref().and_then(|sky| Some((sky, Look::of(frame, &sky.look)?)));
        let (sky, last) = (sky.as_ref().map(|(sky, look)| (*sky, look)), self.sky.take());
        self.sky = sky.map(|(_, look)| Filtered::update(frame, last, look)).transpose()?;
        let [reflections, diffusion] = match (&self.sky, &mut self.black) {
            (Some(sky), _) => [&sky.reflections, &sky.diffusion],
            (None, Some(black)) => [&*black; 2],
            (None, black) => [&*black.insert(frame.commands.upload_image(cube(1), &[0; 6 * 8])?); 2],
        };
        self.group = Group::default()
            .with("surroundings", frame.buffer(&[Uniform::new(&environment, sky, reflections.shape.levels)])?)
            .with("sky_reflections", frame.graph.import(reflections))
            .with("sky_diffusion", frame.graph.import(diffusion))
            .with("sky_sampler", frame.clamping_sampler()?);
        Filtered::bind(self.sky.as_ref(), frame, &mut self.group)?;
        let switches = SWITCHES.into_iter().zip([sky.is_some(), environment.fog.is_some()]);
        self.switches = switches.filter_map(|(name, is_on)| is_on.then_some(name)).collect();
        Ok(())
    }

    pub fn add(&self, lighting: &mut Lighting) {
        lighting.group.extend(&self.group);
        lighting.switches.extend(&self.switches);
    }
}

/// `None` where the clear colour is all there is to it.
pub(super) fn background(frame: &mut Frame, lighting: GroupId, switches: &[&str]) -> Result<Option<DrawCall>> {
    let Environment { sky, fog, .. } = &frame.environment;
    let shown = sky.as_ref().filter(|sky| sky.visible && switches.contains(&"SKY_LIGHT"));
    if shown.is_none() && fog.is_none_or(|fog| fog.color.is_none()) {
        return Ok(None);
    }
    let is_panorama = shown.is_some_and(|sky| matches!(sky.look, SkyLook::Panorama(_)));
    let program = frame.program(BACKGROUND)?;
    let mut call = DrawCall::fullscreen(&program, "background", &[lighting]);
    let shared = SWITCHES.map(|name| (name, switches.contains(&name)));
    call.state.switches = program.switches(shared) | program.switches([("PANORAMA", is_panorama)]);
    call.state.depth = Depth::Test;
    Ok(Some(call))
}
