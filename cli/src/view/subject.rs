//! The model on show, with its camera and light.

use leveret::assets::Asset;
use leveret::prelude::*;

use super::clips::{self, Playing};
use super::measure;
use super::orbit::{self, Orbit};

/// Every model is scaled to this diagonal, in metres, so that shadows and effects suit it as they would a game's prop.
const DIAGONAL: f32 = 3.0;
/// What is left of the room's light around a model that has its own.
const DIMMED: f32 = 0.25;

#[derive(Resource)]
pub struct Subject {
    pub model: Handle<Model>,
    pub playing: Playing,
    pub paused: bool,
    root: Entity,
    camera: Entity,
    /// The version of the file that was spawned, and what it was set to play.
    spawned: (u64, Playing),
}

impl Subject {
    /// `angles` are a yaw and a pitch to use in place of the best ones.
    pub fn show(
        world: &mut World,
        handle: Handle<Model>,
        clip: Option<&str>,
        angles: [Option<f32>; 2],
    ) -> Result<Self, SetupError> {
        let model = handle.get().ok_or("the model has not loaded")?;
        clip.map(|name| model.clip(name)).transpose()?;
        let chosen = model.clips().iter().position(|it| Some(it.name.as_str()) == clip);
        let playing = chosen.map_or(Playing::Together, Playing::Only);

        let camera = world.spawn((Name::new("viewer"), Camera::default(), Bloom::default()));
        let (root, reach) = spawn(world, &model, playing, camera)?;
        let best = orbit::best_angles(reach);
        let home = Vec2::new(angles[0].unwrap_or(best.x), angles[1].unwrap_or(best.y));
        world.insert(camera, Orbit::new(reach, home))?;
        Ok(Self { model: handle, playing, paused: false, root, camera, spawned: (model.fingerprint(), playing) })
    }
}

/// Spawns the model afresh when its file is edited or other clips are chosen.
#[system]
pub mod follow_file {
    use super::*;

    fn update(world: &mut World) {
        if let Err(error) = refresh(world) {
            world.report(error);
        }
    }
}

fn refresh(world: &mut World) -> Result<(), SetupError> {
    let Some(subject) = world.resource_mut::<Subject>() else { return Ok(()) };
    let Some(model) = subject.model.get() else { return Ok(()) };
    let Subject { playing, paused, mut root, camera, .. } = *subject;
    let wanted = (model.fingerprint(), playing);
    if std::mem::replace(&mut subject.spawned, wanted) != wanted {
        let (new, reach) = spawn(world, &model, playing, camera)?;
        world.despawn(std::mem::replace(&mut root, new))?;
        world.get_mut::<Orbit>(camera).into_iter().for_each(|orbit| orbit.reach = reach);
        world.resource_mut::<Subject>().into_iter().for_each(|subject| subject.root = root);
    }
    world.get_mut::<Animator>(root).into_iter().for_each(|animator| animator.speed = f32::from(!paused));
    Ok(())
}

/// Returns the model's root, and how far it reaches each way from the origin.
fn spawn(world: &mut World, model: &Model, playing: Playing, camera: Entity) -> Result<(Entity, Vec3), SetupError> {
    let playing = playing.clips(model);
    let mut bounds = measure::bounds(model, &playing)?;
    if !bounds.is_finite() {
        world.report(format_args!("`{}` has nothing to draw", model.name()));
        bounds = Aabb::around([Vec3::ZERO]);
    }
    let scale = (f64::from(DIAGONAL) / bounds.size().as_dvec3().length()) as f32;
    let scale = if scale.is_normal() { scale } else { 1.0 };

    let root = model.spawn(world);
    world.insert(root, Transform::from_translation(-bounds.center() * scale).with_scale(Vec3::splat(scale)))?;
    world.insert(root, clips::animator(&playing))?;
    fit_lights(world, root, scale);
    light(world, model, camera)?;
    Ok((root, bounds.size() * 0.5 * scale))
}

/// Keeps the model's own lamps as bright on it as they are at its true size. glTF's lights cast no shadows.
fn fit_lights(world: &mut World, root: Entity, scale: f32) {
    let adjust = |intensity: &mut f32, range: &mut Option<f32>| {
        *intensity *= scale * scale;
        *range = range.map(|range| range * scale);
    };
    for node in Vec::from_iter(world.descendants(root)) {
        if let Some(sun) = world.get_mut::<DirectionalLight>(node) {
            sun.shadow_distance = 0.0;
        }
        if let Some(lamp) = world.get_mut::<PointLight>(node) {
            adjust(&mut lamp.intensity, &mut lamp.range);
        }
        if let Some(lamp) = world.get_mut::<SpotLight>(node) {
            adjust(&mut lamp.intensity, &mut lamp.range);
        }
    }
}

/// A model with no light of its own gets one over the camera's left shoulder, so that every side is seen lit.
fn light(world: &mut World, model: &Model, camera: Entity) -> Result<(), SetupError> {
    for old in Vec::from_iter(world.children(camera)) {
        world.despawn(old)?;
    }
    let has_lights = model.default_scene().nodes.iter().any(|node| node.light.is_some());
    if let Some(sky) = world.resource_mut::<Environment>().and_then(|environment| environment.sky.as_mut()) {
        sky.intensity = if has_lights { DIMMED } else { 1.0 };
    }
    if !has_lights {
        let sun = DirectionalLight::default().with_color(Color::WHITE * 0.7).with_shadow_distance(DIAGONAL * 4.0);
        let aim = Transform::from_xyz(-0.5, 0.6, 1.0).looking_at(Vec3::ZERO, Vec3::Y);
        world.spawn_child(camera, (Name::new("key light"), sun, aim))?;
    }
    Ok(())
}
