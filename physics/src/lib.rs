//! Rigid bodies for Leveret, simulated by PhysX on the game's own threads.
//!
//! Add the [`Physics`] module, then give entities a [`Body`] and a [`Collider`]:
//!
//! ```
//! use leveret_core::prelude::*;
//! use leveret_physics::prelude::*;
//!
//! let mut game = Game::new();
//! game.add_module(Physics);
//! let world = game.world_mut();
//! world.spawn((Body::STATIC, Collider::cuboid(Vec3::new(10.0, 1.0, 10.0))));
//! let ball = world.spawn((Body::DYNAMIC, Collider::sphere(0.5), Transform::from_xyz(0.0, 3.0, 0.0)));
//!
//! for _ in 0..120 {
//!     game.frame(Time::DEFAULT_STEP)?;
//! }
//! let height = game.world().get::<Transform>(ball).unwrap().translation.y;
//! assert!((height - 1.0).abs() < 0.01);
//! # Ok::<(), leveret_core::Error>(())
//! ```
//!
//! Components are the truth: what a game writes to them reaches PhysX in the next fixed step. A
//! value that cannot be simulated is refused, and the world is given a fault that names it.

mod body;
mod collider;
mod contact;
mod hull;
mod module;
mod native;
mod pose;
mod refusal;
mod simulation;

pub use body::{Body, BodyKind, Gravity, Impulse, Velocity};
pub use collider::{Collider, Shape};
pub use contact::{ContactBegan, ContactEnded};
pub use hull::Hull;
pub use module::Physics;
pub use native::NativeCounts;

/// What most games need.
pub mod prelude {
    pub use crate::{Body, Collider, ContactBegan, ContactEnded, Gravity, Hull, Impulse, Physics, Velocity};
}
