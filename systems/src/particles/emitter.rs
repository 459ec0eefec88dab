//! The component that describes an effect.

use leveret_assets::{Color, Handle, Texture};
use leveret_core::prelude::*;

use super::check::{HALF_TURN, LONGEST_LIFE, MOST};
use super::{Burst, Curve, EmitterShape, Flipbook, ParticleBlend, ParticleFacing, ParticleState, Spread, Trail};

/// Gives off particles where its entity is, up its Y axis. Units are metres, seconds and radians.
///
/// Any field may change at any time. The entity's scale applies to the shape, and to speeds and sizes.
#[derive(Clone, Debug, PartialEq, Component)]
#[component(requires(Transform), owns(ParticleState))]
#[non_exhaustive]
pub struct ParticleEmitter {
    /// Particles a second.
    #[data(positive_or_zero)]
    pub rate: f32,
    /// Particles for each metre that the emitter moves.
    #[data(positive_or_zero)]
    pub rate_over_distance: f32,
    /// Particles that come all at once.
    pub bursts: Vec<Burst>,
    /// While this many are alive, no more are born.
    #[data(range(0.0, ParticleEmitter::MAX_PARTICLES))]
    pub max_particles: u32,

    /// Seconds that it emits for. Without this it goes on until it is stopped, or, with no rates, to its last burst.
    #[data(range(0.0, MOST))]
    pub duration: Option<f32>,
    /// Starts again at the end of each `duration`, bursts included.
    pub looping: bool,
    /// Seconds before it begins.
    #[data(range(0.0, MOST))]
    pub delay: f32,
    /// It starts as if it had already played for this many seconds.
    #[data(range(0.0, MOST))]
    pub prewarm: f32,
    /// Plays without being asked to by [`ControlParticles::Play`](super::ControlParticles::Play).
    pub autoplay: bool,
    /// Despawns the entity once this emitter and all below it have finished.
    pub despawn_when_done: bool,
    /// Makes it play the same way every time.
    pub seed: Option<u64>,

    /// Where particles are born, and which way they go.
    pub shape: EmitterShape,
    /// Particles are born on the shape's surface, or a flat shape's rim, and not inside it.
    pub surface: bool,
    /// How far a particle's direction may stray from the shape's, in radians.
    #[data(range(0.0, HALF_TURN))]
    pub scatter: f32,
    /// Whether particles are left behind, or move with the emitter. Changing it removes those that are alive.
    pub space: ParticleSpace,

    /// Seconds that a particle lives.
    #[data(range(0.0, LONGEST_LIFE))]
    pub lifetime: Spread,
    /// Metres a second at birth.
    #[data(range(-MOST, MOST))]
    pub speed: Spread,
    /// The part of the emitter's own velocity that a particle in world space is born with.
    #[data(range(-MOST, MOST))]
    pub inherit_velocity: f32,
    /// Metres a second squared, down the world's Y axis. Below zero, particles rise.
    #[data(range(-MOST, MOST))]
    pub gravity: f32,
    /// A further pull in world space, such as wind.
    #[data(range(-MOST, MOST))]
    pub acceleration: Vec3,
    /// How quickly particles slow. At 1, they lose 63% of their speed each second.
    #[data(range(0.0, MOST))]
    pub drag: f32,
    /// Radians anticlockwise at birth.
    #[data(range(-MOST, MOST))]
    pub rotation: Spread,
    /// Radians a second.
    #[data(range(-MOST, MOST))]
    pub spin: Spread,

    /// A particle's height in metres.
    #[data(range(0.0, MOST))]
    pub size: Spread,
    /// Multiplies the size, from birth to death.
    #[data(range(0.0, MOST))]
    pub size_over_life: Curve<f32>,
    /// A particle's width over its height.
    #[data(range(0.0, MOST))]
    pub aspect: f32,
    /// Multiplies the texture.
    pub color: Color,
    /// Each particle takes a colour between `color` and this.
    pub other_color: Option<Color>,
    /// Multiplies the colour, from birth to death. The default fades in and out.
    pub color_over_life: Curve<Color>,
    /// Multiplies the light of every colour. Well above 1, particles bloom.
    #[data(range(0.0, MOST))]
    pub brightness: f32,

    /// The picture on each particle. Without one it is a soft dot.
    pub texture: Option<Handle<Texture>>,
    /// Treats the texture as a grid of frames.
    pub flipbook: Option<Flipbook>,
    /// Which way particles face.
    pub facing: ParticleFacing,
    /// How particles combine with what is behind them.
    pub blend: ParticleBlend,
    /// The scene's light falls on particles, as on smoke. Otherwise they show their own colour.
    pub lit: bool,
    /// A particle fades where it is nearer to a surface behind it than this part of its size. 0 gives a hard edge.
    #[data(range(0.0, MOST))]
    pub softness: f32,
    /// A ribbon behind each particle.
    pub trail: Option<Trail>,
}

impl ParticleEmitter {
    /// The most that [`max_particles`](Self::max_particles) can be.
    pub const MAX_PARTICLES: u32 = 100_000;
}

impl Default for ParticleEmitter {
    fn default() -> Self {
        let clear = Color::WHITE.with_alpha(0.0);
        Self {
            rate: 30.0,
            rate_over_distance: 0.0,
            bursts: Vec::new(),
            max_particles: 10_000,
            duration: None,
            looping: false,
            delay: 0.0,
            prewarm: 0.0,
            autoplay: true,
            despawn_when_done: false,
            seed: None,
            shape: EmitterShape::default(),
            surface: false,
            scatter: 0.0,
            space: ParticleSpace::World,
            lifetime: (1.5..2.0).into(),
            speed: (0.8..1.4).into(),
            inherit_velocity: 0.0,
            gravity: 0.0,
            acceleration: Vec3::ZERO,
            drag: 0.0,
            rotation: Spread::default(),
            spin: Spread::default(),
            size: (0.15..0.3).into(),
            size_over_life: Curve::default(),
            aspect: 1.0,
            color: Color::WHITE,
            other_color: None,
            color_over_life: Curve::new([(0.0, clear), (0.1, Color::WHITE), (0.5, Color::WHITE), (1.0, clear)]),
            brightness: 1.0,
            texture: None,
            flipbook: None,
            facing: ParticleFacing::Camera,
            blend: ParticleBlend::Alpha,
            lit: false,
            softness: 0.5,
            trail: None,
        }
    }
}

/// What particles' positions are relative to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub enum ParticleSpace {
    /// The world: a moving emitter leaves them behind.
    #[default]
    World,
    /// The emitter: they move, turn and grow with it.
    Local,
}
