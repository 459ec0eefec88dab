//! How particles look.

use leveret_assets::Color;
use leveret_core::prelude::*;

use super::check::{MOST, MOST_FRAMES_ACROSS};
use super::{Particle, ParticleEmitter};

/// Which way particles face. Up is the world's Y axis, or the emitter's in [local space](super::ParticleSpace::Local).
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub enum ParticleFacing {
    /// Toward the camera.
    #[default]
    Camera,
    /// Toward the camera, with the top of the texture leading the way. Rotation has no effect.
    Velocity {
        /// Each is made longer, backward, by what it travels in this many seconds.
        #[data(default = 0.05, range(0.0, MOST))]
        stretch: f32,
    },
    /// Standing up, and turned toward the camera.
    Upright,
    /// Lying down, like a ripple.
    Flat,
}

/// How particles combine with what is behind them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Data)]
#[non_exhaustive]
pub enum ParticleBlend {
    /// They cover it by their opacity, as smoke does.
    #[default]
    Alpha,
    /// They add their light to it, as fire does.
    Additive,
    /// For a texture whose colours are already multiplied by its alpha, so that it can both glow and cover.
    Premultiplied,
    /// They tint it, as a stain does.
    Multiply,
}

/// A texture as a grid of frames, read in rows from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Data)]
#[non_exhaustive]
pub struct Flipbook {
    /// Frames across.
    #[data(range(1.0, MOST_FRAMES_ACROSS))]
    pub columns: u32,
    /// Frames down.
    #[data(range(1.0, MOST_FRAMES_ACROSS))]
    pub rows: u32,
    /// How many there are, if the grid is not full.
    #[data(positive)]
    pub frames: Option<u32>,
    /// Frames a second, round and round. Without it they play once over each particle's life.
    #[data(range(0.0, MOST))]
    pub frame_rate: Option<f32>,
    /// Each particle starts on any frame. With a `frame_rate` of 0 it stays there.
    pub random_start: bool,
    /// Each frame fades into the next.
    pub smooth: bool,
}

impl Default for Flipbook {
    fn default() -> Self {
        Self::new(1, 1)
    }
}

impl Flipbook {
    /// A full grid that plays once over each particle's life.
    pub fn new(columns: u32, rows: u32) -> Self {
        Self { columns, rows, frames: None, frame_rate: None, random_start: false, smooth: true }
    }

    /// The frame that a particle shows, the next one, and how far it has faded into that.
    #[doc(hidden)]
    pub fn frames_of(&self, particle: &Particle) -> (u32, u32, f32) {
        let count = self.columns.saturating_mul(self.rows).min(self.frames.unwrap_or(u32::MAX)).max(1);
        let start = if self.random_start { (particle.start * count as f32).floor() } else { 0.0 };
        let played = self.frame_rate.map_or(particle.life() * count as f32, |rate| particle.age * rate);
        let now = (start + played).rem_euclid(count as f32);
        let frame = (now as u32).min(count - 1);
        let goes_round = self.random_start || self.frame_rate.is_some();
        let next = if goes_round { (frame + 1) % count } else { (frame + 1).min(count - 1) };
        (frame, next, if self.smooth { now.fract() } else { 0.0 })
    }
}

impl ParticleEmitter {
    /// A particle's colour now, brightness included.
    #[doc(hidden)]
    pub fn color_of(&self, particle: &Particle) -> Color {
        let own = self.other_color.map_or(self.color, |other| self.color.lerp(other, particle.shade));
        tinted(own, self.color_over_life.at(particle.life())) * self.brightness
    }

    /// A particle's height now.
    #[doc(hidden)]
    pub fn size_of(&self, particle: &Particle) -> f32 {
        particle.size * self.size_over_life.at(particle.life())
    }
}

pub(super) fn tinted(color: Color, tint: Color) -> Color {
    Color { r: color.r * tint.r, g: color.g * tint.g, b: color.b * tint.b, a: color.a * tint.a }
}
