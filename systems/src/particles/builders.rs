//! A `with_` method for each field.

use leveret_assets::{Color, Handle, Texture};
use leveret_core::prelude::*;

use super::{
    Burst, Curve, EmitterShape, Flipbook, ParticleBlend, ParticleEmitter, ParticleFacing, ParticleSpace, Spread, Trail,
};

leveret_core::with_methods!(ParticleEmitter {
    with_rate => rate: f32,
    with_rate_over_distance => rate_over_distance: f32,
    with_bursts => bursts: impl Into<Vec<Burst>>,
    with_max_particles => max_particles: u32,
    with_duration => duration: f32,
    with_looping => looping: bool,
    with_delay => delay: f32,
    with_prewarm => prewarm: f32,
    with_autoplay => autoplay: bool,
    with_despawn_when_done => despawn_when_done: bool,
    with_seed => seed: u64,
    with_shape => shape: EmitterShape,
    with_surface => surface: bool,
    with_scatter => scatter: f32,
    with_space => space: ParticleSpace,
    with_lifetime => lifetime: impl Into<Spread>,
    with_speed => speed: impl Into<Spread>,
    with_inherit_velocity => inherit_velocity: f32,
    with_gravity => gravity: f32,
    with_acceleration => acceleration: Vec3,
    with_drag => drag: f32,
    with_rotation => rotation: impl Into<Spread>,
    with_spin => spin: impl Into<Spread>,
    with_size => size: impl Into<Spread>,
    with_size_over_life => size_over_life: Curve<f32>,
    with_aspect => aspect: f32,
    with_color => color: Color,
    with_other_color => other_color: Color,
    with_color_over_life => color_over_life: Curve<Color>,
    with_brightness => brightness: f32,
    with_texture => texture: Handle<Texture>,
    with_flipbook => flipbook: Flipbook,
    with_facing => facing: ParticleFacing,
    with_blend => blend: ParticleBlend,
    with_lit => lit: bool,
    with_softness => softness: f32,
    with_trail => trail: Trail,
});

leveret_core::with_methods!(Burst {
    with_at => at: f32,
    with_every => every: f32,
    with_times => times: u32,
});

leveret_core::with_methods!(Flipbook {
    with_frames => frames: u32,
    with_frame_rate => frame_rate: f32,
    with_random_start => random_start: bool,
    with_smooth => smooth: bool,
});

leveret_core::with_methods!(Trail {
    with_duration => duration: f32,
    with_segments => segments: u32,
    with_width => width: f32,
    with_width_along => width_along: Curve<f32>,
    with_color_along => color_along: Curve<Color>,
    with_texture => texture: Handle<Texture>,
});
