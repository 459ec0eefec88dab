//! What a character does to dynamic bodies: it pushes those in its way, and weighs on the one that it stands on.

use leveret_core::prelude::*;

use super::footing::Load;
use super::{Character, flat};
use crate::{BodyKind, BodyState, Force, Hit, Impulse};

/// The most times its own weight that a body is made to bear. More would shoot a pebble out from underfoot.
const MAX_BURDEN: f32 = 30.0;
/// The most times its own weight that a character presses with, as it lands or is thrown up.
const MAX_JOLT: f32 = 3.0;

/// The level impulse, of at most `strength`, that gets a body out of the way of something moving at `velocity`.
pub(super) fn push(body: &BodyState, hit: &Hit, velocity: Vec3, strength: f32) -> Option<Impulse> {
    let direction = flat(-hit.normal).try_normalize().filter(|_| body.kind == BodyKind::Dynamic)?;
    // At the height at which it balances, so that a door swings and a crate does not topple.
    let point = hit.point.with_y(body.center_of_mass.y);
    let shortfall = (velocity - body.velocity_at(point)).dot(direction);
    let impulse = (shortfall * body.mass_at(point, direction)).min(strength);
    (shortfall > 0.0 && impulse > 0.0).then(|| Impulse::linear(direction * impulse).at(point))
}

impl Load {
    /// Its weight, less what it takes to follow the body down. That is approached no faster than the body can
    /// answer, or a light plank would be flung from under a heavy character.
    pub(super) fn press(&mut self, character: &Character, body: &BodyState, at: Vec3, gravity: f32, dt: f32) -> Force {
        let rise = body.velocity_at(at).y;
        let needed = character.mass * (gravity + (rise - self.rise) / dt);
        let response = 1.0 / (1.0 + character.mass / body.mass_at(at, Vec3::Y));
        let most = gravity * (MAX_JOLT * character.mass).min(MAX_BURDEN * body.mass);
        *self = Self { newtons: (self.newtons + (needed - self.newtons) * response).clamp(0.0, most), rise };
        Force::linear(Vec3::NEG_Y * self.newtons).at(at)
    }
}
