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

#![warn(missing_debug_implementations)]

mod answers;
mod body;
mod character;
mod collider;
mod debug;
mod follow_camera;
mod hull;
mod joint;
mod layer;
mod listeners;
mod module;
mod motion;
mod native;
pub mod nodes;
mod pose;
mod probe;
mod refusal;
mod shape;
mod signal;
mod simulation;
mod space;
mod state;
mod surface;
mod vehicle;
mod watch;

pub use body::{Aggregate, Axes, Body, BodyKind};
pub use character::{Bumped, Character, Footing, Jump, Jumped, Landed, Walk};
pub use collider::{Collider, Combine};
pub use debug::PhysicsDebug;
pub use follow_camera::FollowCamera;
pub use hull::Hull;
pub use joint::{D6, Drive, Freedom, JoinedTo, Joint, JointBroke, JointKind, Limit, Spring, Swing};
pub use layer::{Layer, Layers, Mask};
pub use leveret_systems::Velocity;
pub use listeners::{StepListeners, StepPhase};
pub use module::{Physics, finish_physics, prepare_physics};
pub use motion::{Force, Gravity, Impulse, Sleep, Teleport, Wake};
pub use native::NativeCounts;
pub use probe::{Answer, Hit, Probe};
pub use refusal::Refusal;
pub use shape::Shape;
pub use signal::{ContactBegan, ContactEnded, ContactStayed, Signal, TriggerBegan, TriggerEnded, TriggerStayed};
pub use space::{BodyState, JointState, Space};
pub use vehicle::{Hub, Vehicle, VehicleControls, VehicleState, Wheel, WheelState};

/// What most games need.
pub mod prelude {
    pub use crate::character::{Bumped, Character, Footing, Jump, Jumped, Landed, Walk};
    pub use crate::follow_camera::FollowCamera;
    pub use crate::vehicle::{Hub, Vehicle, VehicleControls, VehicleState, Wheel, WheelState};
    pub use crate::{
        Aggregate, Answer, Axes, Body, BodyKind, Collider, Combine, ContactBegan, ContactEnded, ContactStayed, Drive,
        Force, Gravity, Hull, Impulse, Joint, JointBroke, JointKind, Layer, Layers, Limit, Mask, Physics, PhysicsDebug,
        Probe, Shape, Space, Spring, Teleport, TriggerBegan, TriggerEnded, TriggerStayed, Velocity,
    };
}
