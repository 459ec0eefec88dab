//! Turns an emitter's particles into quads that face a camera. A particle is one, and so is each piece of its trail.

use std::mem::offset_of;

use ash::vk::{self, Format};
use bytemuck::{Pod, Zeroable};
use leveret_core::math::Vec3;
use leveret_systems::particles::{Particle, ParticleBlend, ParticleFacing, TrailPoint};

use super::{Effect, scales};
use crate::graph::VertexLayout;
use crate::view::View;

/// Stands for the frame of a piece of a trail.
const RIBBON: f32 = -1.0;

/// The top or bottom of a quad, in the world.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Edge {
    middle: Vec3,
    /// From 0 at the top of a particle or the head of a trail, to 1 at the other end.
    along: f32,
    /// From the middle to the right-hand corner.
    side: Vec3,
    color: [f32; 4],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Quad {
    top: Edge,
    bottom: Edge,
    /// The flipbook's frame, the next, how far it has faded into that, and the particle's size. A piece of a trail
    /// has [`RIBBON`], the metres from the head to each of its edges, and the size.
    look: [f32; 4],
}

pub(super) const LAYOUT: &[VertexLayout] = &[VertexLayout {
    stride: size_of::<Quad>(),
    rate: vk::VertexInputRate::INSTANCE,
    attributes: &[
        (0, Format::R32G32B32A32_SFLOAT, offset_of!(Quad, top.middle)),
        (1, Format::R32G32B32_SFLOAT, offset_of!(Quad, top.side)),
        (2, Format::R32G32B32A32_SFLOAT, offset_of!(Quad, top.color)),
        (3, Format::R32G32B32A32_SFLOAT, offset_of!(Quad, bottom.middle)),
        (4, Format::R32G32B32_SFLOAT, offset_of!(Quad, bottom.side)),
        (5, Format::R32G32B32A32_SFLOAT, offset_of!(Quad, bottom.color)),
        (6, Format::R32G32B32A32_SFLOAT, offset_of!(Quad, look)),
    ],
}];

pub(super) struct Eye {
    /// `None` if it is orthographic.
    position: Option<Vec3>,
    forward: Vec3,
    right: Vec3,
    up: Vec3,
}

impl Eye {
    pub fn new(&View { eye, forward, up, camera, .. }: &View) -> Self {
        Self { position: camera.orthographic_height.is_none().then_some(eye), forward, right: forward.cross(up), up }
    }

    fn ray_to(&self, point: Vec3) -> Vec3 {
        self.position.map_or(self.forward, |eye| point - eye)
    }

    /// To the right of what points along `up` at this place, as it is seen.
    fn right_of(&self, up: Vec3, point: Vec3) -> Option<Vec3> {
        self.ray_to(point).cross(up).try_normalize()
    }
}

/// In the order of drawing.
pub(super) fn of(effect: &Effect, eye: &Eye) -> Vec<Quad> {
    let particles = effect.state.particles();
    let depth = |particle: &Particle| effect.to_world.transform_point3(particle.position).dot(eye.forward);
    let mut order = Vec::from_iter(particles.iter().map(depth).zip(0..));
    // Sums and products come out the same in any order.
    if !matches!(effect.emitter.blend, ParticleBlend::Additive | ParticleBlend::Multiply) {
        order.sort_by(|(first, _), (second, _)| second.total_cmp(first));
    }
    let scale = scales(effect.to_world).max_element();
    let mut builder = Builder { effect, eye, scale, points: Vec::new(), quads: Vec::with_capacity(particles.len()) };
    for (_, index) in order {
        let size = effect.emitter.size_of(&particles[index]) * scale;
        builder.add_trail(index, size);
        builder.add_particle(&particles[index], size);
    }
    builder.quads
}

struct Builder<'a> {
    effect: &'a Effect<'a>,
    eye: &'a Eye,
    scale: f32,
    /// Of the latest trail.
    points: Vec<TrailPoint>,
    quads: Vec<Quad>,
}

impl Builder<'_> {
    fn add_particle(&mut self, particle: &Particle, size: f32) {
        let (Effect { emitter, to_world, .. }, eye) = (self.effect, self.eye);
        let position = to_world.transform_point3(particle.position);
        let axis = |axis| to_world.transform_vector3(axis).normalize_or(axis);
        let turned = |right: Vec3, up: Vec3| {
            let (sin, cos) = particle.rotation.sin_cos();
            (right * cos + up * sin, up * cos - right * sin, Vec3::ZERO)
        };
        let (right, up, streak) = match emitter.facing {
            ParticleFacing::Velocity { stretch } => {
                let velocity = to_world.transform_vector3(particle.velocity);
                let right = eye.right_of(velocity, position).unwrap_or(eye.right);
                (right, right.cross(eye.ray_to(position)).normalize_or(eye.up), velocity * stretch)
            }
            ParticleFacing::Upright => {
                turned(eye.right_of(axis(Vec3::Y), position).unwrap_or(eye.right), axis(Vec3::Y))
            }
            ParticleFacing::Flat => turned(axis(Vec3::X), axis(Vec3::NEG_Z)),
            _ => turned(eye.right, eye.up),
        };
        let (side, up) = (right * size * emitter.aspect * 0.5, up * size * 0.5);
        let color = emitter.color_of(particle).to_array();
        let (frame, next, fade) = emitter.flipbook.map_or((0, 0, 0.0), |flipbook| flipbook.frames_of(particle));
        self.quads.push(Quad {
            top: Edge { middle: position + up, along: 0.0, side, color },
            bottom: Edge { middle: position - up - streak, along: 1.0, side, color },
            look: [frame as f32, next as f32, fade, size],
        });
    }

    fn add_trail(&mut self, index: usize, size: f32) {
        let Self { effect: Effect { emitter, state, to_world, .. }, eye, scale, points, quads } = self;
        points.clear();
        points.extend(state.trail(emitter, index));
        points.iter_mut().for_each(|point| point.position = to_world.transform_point3(point.position));
        let (mut last_edge, mut last_right, mut from_head) = (None::<Edge>, Vec3::ZERO, 0.0);
        for (number, &TrailPoint { position, along, width, color, .. }) in points.iter().enumerate() {
            let way = points[number.saturating_sub(1)].position - points[(number + 1).min(points.len() - 1)].position;
            let right = eye.right_of(way, position).unwrap_or(last_right);
            // Where a particle is seen to double back, its ribbon folds and does not twist.
            last_right = if right.dot(last_right) < 0.0 { -right } else { right };
            let bottom =
                Edge { middle: position, along, side: last_right * width * *scale * 0.5, color: color.to_array() };
            if let Some(top) = last_edge.replace(bottom) {
                let to_top = from_head;
                from_head += top.middle.distance(position);
                quads.push(Quad { top, bottom, look: [RIBBON, to_top, from_head, size] });
            }
        }
    }
}
