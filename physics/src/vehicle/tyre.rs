//! The grip of one tyre. In every vector, X is to its right and Y is the way that it rolls.
//!
//! Its tread is a damped spring that slipping winds up. Unlike a force that only opposes slip, that holds a
//! vehicle on a slope without creeping.

use leveret_core::prelude::*;

/// The parts of the slip that one step winds into the tread, and damps.
const WINDING: f32 = 0.25;
const DAMPING: f32 = 0.7;

/// A tyre in one step.
pub(super) struct Tyre {
    /// The velocity of its wheel over the ground.
    pub slip: Vec2,
    /// This wheel's share of the mass that its push meets.
    pub mass: f32,
    /// Rolling this far lays down fresh tread, which is not wound sideways.
    pub fresh_tread: f32,
    /// The most newtons that friction gives, in any direction.
    pub grip: f32,
    /// The newtons that the engine asks for.
    pub thrust: f32,
    /// The most newtons that resist rolling, unless it is locked.
    pub resistance: Option<f32>,
}

pub(super) struct Traction {
    pub force: Vec2,
    /// The newtons wound into the tread, for the next step.
    pub strain: Vec2,
    pub is_skidding: bool,
}

impl Tyre {
    pub fn traction(&self, strain: Vec2, dt: f32) -> Traction {
        let stopping_force = -self.slip * self.mass / dt;
        let mut strain = strain + WINDING * stopping_force;
        let mut wanted = strain + DAMPING * stopping_force;
        let mut is_spinning = false;
        if let Some(resistance) = self.resistance {
            strain.x /= 1.0 + self.slip.y.abs() * dt / self.fresh_tread;
            strain.y = strain.y.clamp(-resistance, resistance);
            // Engine and brakes ask for no more than there is, which leaves some for steering.
            let along = wanted.y.clamp(-resistance, resistance) + self.thrust;
            is_spinning = along.abs() > self.grip;
            wanted.y = along.clamp(-self.grip, self.grip);
        }
        Traction {
            force: wanted.clamp_length_max(self.grip),
            strain: strain.clamp_length_max(self.grip),
            is_skidding: is_spinning || wanted.length() > self.grip,
        }
    }
}
