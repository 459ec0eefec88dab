//! Particles: smoke, fire, sparks and the like.
//!
//! A [`ParticleEmitter`] describes an effect, and the [`ParticleState`] beside it holds the particles, which are not
//! entities. Nothing here needs a GPU.
//!
//! ```
//! use leveret_core::prelude::*;
//! use leveret_systems::particles::{ParticleEmitter, ParticleState, Particles};
//!
//! let mut game = Game::new();
//! let fountain = ParticleEmitter::default().with_rate(100.0).with_speed(4.0..6.0).with_gravity(9.8);
//! let fountain = game.add_module(Particles).world_mut().spawn(fountain);
//! game.frame(std::time::Duration::from_millis(255)).unwrap();
//! assert_eq!(game.world().get::<ParticleState>(fountain).unwrap().particles().len(), 26);
//! ```

mod births;
mod builders;
mod check;
mod emitter;
mod events;
mod flight;
mod look;
mod path;
mod shape;
mod state;
mod step;
mod system;
mod timeline;
mod trail;
mod values;

pub use emitter::{ParticleEmitter, ParticleSpace};
pub use events::{ControlParticles, EmitParticles, ParticlesFinished};
pub use look::{Flipbook, ParticleBlend, ParticleFacing};
pub use shape::EmitterShape;
pub use state::{Particle, ParticleState};
pub use system::{Particles, simulate_particles};
pub use timeline::Burst;
pub use trail::{Trail, TrailPoint};
pub use values::{Curve, Spread};
