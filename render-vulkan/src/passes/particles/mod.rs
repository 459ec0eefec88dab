//! Particles, and the ribbons behind them: one draw for each emitter, among the scene's see-through things.

mod quads;

use ash::vk::{self, BlendFactor as Factor};
use bytemuck::{Pod, Zeroable};
use leveret_assets::{Aabb, AssetRef, Handle, RenderLayers, Texture};
use leveret_core::math::{Affine3A, Vec2, Vec3};
use leveret_core::{Entity, FromSelfOrParents, WorldTransform};
use leveret_systems::particles::{ParticleBlend, ParticleEmitter, ParticleFacing, ParticleSpace, ParticleState};

use super::depth::SolidDepth;
use super::meshes::Meshes;
use crate::error::Result;
use crate::frame::Frame;
use crate::graph::{Blend, Depth, DrawCall, DrawState, Group, GroupId, ImageId, Switches};
use crate::instances::{Frustum, share};
use crate::resident::Encoding;
use crate::view::View;
use quads::{Eye, Quad};

/// Fewer are not worth waking a thread for.
const PARTICLES_A_JOB: usize = 1000;

/// An emitter in view.
pub(super) struct Effect<'a> {
    emitter: &'a ParticleEmitter,
    state: &'a ParticleState,
    /// From its particles' space.
    to_world: Affine3A,
    /// In the world.
    bounds: Aabb,
    /// From the eye, measured as that of a blended mesh is.
    distance: f32,
    /// Of the particles, and of their trails.
    textures: [Option<AssetRef<Texture>>; 2],
    quads: Vec<Quad>,
}

/// `ParticleLook` in `particles.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniform {
    grid: Vec2,
    softness: f32,
    padding: f32,
}

/// Each emitter's draw, with its distance from the eye.
pub(super) fn draws(
    frame: &mut Frame,
    meshes: &mut Meshes,
    view: &View,
    mut effects: Vec<Effect>,
    (lighting, switches): (GroupId, Switches),
    solid_depth: &mut SolidDepth,
) -> Result<Vec<(f32, DrawCall)>> {
    let eye = Eye::new(view);
    let particles: usize = effects.iter().map(|effect| effect.state.particles().len()).sum();
    frame.stats.particles += particles;
    let effects_a_job = (effects.len() * PARTICLES_A_JOB / particles.max(1)).max(1);
    share(frame.world.pool(), effects.chunks_mut(effects_a_job), |_, job| {
        job.iter_mut().for_each(|effect| effect.quads = quads::of(effect, &eye));
    });
    let mut draws = Vec::new();
    for effect in &effects {
        let solid = if softness(effect.emitter) > 0.0 { solid_depth.image(frame, meshes)? } else { frame.white()? };
        let mut state = state(effect, meshes);
        state.switches |= switches;
        let (group, quads) = (group(frame, effect, solid)?, frame.buffer(&effect.quads)?);
        let call = DrawCall {
            vertex_buffers: [Some(quads), None],
            instances: 0..effect.quads.len() as u32,
            ..DrawCall::new(meshes.program(), state, &[lighting, group], 4)
        };
        draws.push((effect.distance, call));
    }
    Ok(draws)
}

/// Leaves out those whose textures have not arrived.
pub(super) fn in_view<'a>(frame: &mut Frame<'a>, view: &View) -> Vec<Effect<'a>> {
    let (world, frustum) = (frame.world, Frustum::new(view.sight().clip_from_world));
    let layers =
        |entity: Entity| world.get::<RenderLayers>(world.provider::<RenderLayers, FromSelfOrParents>(entity)?).copied();
    let arrived = |handle: Option<&Handle<Texture>>| handle.map_or(Some(None), |handle| handle.get().map(Some));
    let emitters = world.query::<(&ParticleEmitter, &ParticleState, &WorldTransform)>();
    let effects = emitters.filter_map(|(entity, (emitter, state, transform))| {
        let bounds = state.bounds(emitter)?;
        let drawn = frame.instances.drawn(entity, transform);
        let to_world = if state.space() == ParticleSpace::Local { drawn } else { Affine3A::IDENTITY };
        let bounds = in_world(bounds, to_world);
        if !bounds.is_finite() || !layers(entity).unwrap_or_default().overlaps(view.camera.layers) {
            return None;
        }
        if !frustum.may_contain(bounds) {
            frame.stats.culled += 1;
            return None;
        }
        let of_trail = emitter.trail.as_ref().and_then(|trail| trail.texture.as_ref());
        let textures = [arrived(emitter.texture.as_ref())?, arrived(of_trail)?];
        // The middle of the bounds wanders, which would make a fire and its smoke keep changing places.
        let offset = Vec3::from(drawn.translation).max(bounds.min).min(bounds.max) - view.eye;
        let distance = view.camera.orthographic_height.map_or(offset.length(), |_| offset.dot(view.forward));
        Some(Effect { emitter, state, to_world, bounds, distance, textures, quads: Vec::new() })
    });
    effects.collect()
}

/// The box around those that lights must reach.
pub(super) fn lit_bounds(effects: &[Effect]) -> Aabb {
    effects.iter().filter(|effect| effect.emitter.lit).map(|effect| effect.bounds).fold(Aabb::EMPTY, Aabb::union)
}

fn scales(transform: Affine3A) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| transform.matrix3.col(axis).length()))
}

/// Particles grow by the greatest scale along every axis, so they reach beyond a box that is squashed.
fn in_world(bounds: Aabb, to_world: Affine3A) -> Aabb {
    let (Aabb { min, max }, scales) = (bounds.transformed(to_world), scales(to_world));
    let beyond = bounds.size().min_element() * 0.5 * (scales.max_element() - scales.min_element());
    Aabb { min: min - beyond, max: max + beyond }
}

/// Flat particles are meant to lie on a surface.
fn softness(emitter: &ParticleEmitter) -> f32 {
    if emitter.facing == ParticleFacing::Flat { 0.0 } else { emitter.softness }
}

fn state(Effect { emitter, textures, .. }: &Effect, meshes: &Meshes) -> DrawState {
    let (fragment, blend) = match emitter.blend {
        ParticleBlend::Additive => {
            ("adding_particle_fragment", Blend { color: (Factor::ONE, Factor::ONE), ..Blend::OVER })
        }
        ParticleBlend::Multiply => (
            "tinting_particle_fragment",
            Blend { color: (Factor::DST_COLOR, Factor::ZERO), alpha: (Factor::ZERO, Factor::ONE) },
        ),
        _ => ("covering_particle_fragment", Blend::COVER),
    };
    DrawState {
        switches: meshes.program().switches([
            ("UNLIT", !emitter.lit),
            ("PARTICLE_PICTURE", textures[0].is_some()),
            ("PARTICLE_TRAIL_PICTURE", textures[1].is_some()),
            ("PARTICLE_FRAMES_FADE", emitter.flipbook.is_some_and(|flipbook| flipbook.smooth)),
            ("PARTICLE_PREMULTIPLIED", emitter.blend == ParticleBlend::Premultiplied),
            ("PARTICLE_SOFT", softness(emitter) > 0.0),
        ]),
        layouts: quads::LAYOUT,
        topology: vk::PrimitiveTopology::TRIANGLE_STRIP,
        blend: Some(blend),
        depth: Depth::Test,
        ..DrawState::new("particle_vertex", Some(fragment))
    }
}

fn group(frame: &mut Frame, effect: &Effect, solid_depth: ImageId) -> Result<GroupId> {
    let grid = effect.emitter.flipbook.map_or([1; 2], |flipbook| [flipbook.columns, flipbook.rows]);
    let grid = Vec2::from(grid.map(|frames| frames.max(1) as f32));
    let look = frame.buffer(&[Uniform { grid, softness: softness(effect.emitter), padding: 0.0 }])?;
    let mut group = Group::default().with("particle_look", look).with("particle_sampler", frame.clamping_sampler()?);
    let white = frame.white()?;
    group.set("particle_solid_depth", solid_depth);
    for (name, texture) in ["particle_picture", "particle_trail_picture"].into_iter().zip(&effect.textures) {
        group.set(name, texture.as_ref().map_or(Ok(white), |texture| frame.texture(texture, Encoding::Srgb))?);
    }
    Ok(frame.graph.group(group))
}
