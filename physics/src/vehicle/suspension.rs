//! The spring, damper and bump stop of one wheel.

/// The part of its travel that the default spring gives up to the vehicle's weight.
const SAG: f32 = 1.0 / 3.0;
/// The part of the way out of the bump stop that one step pushes.
const BUMP_STOP: f32 = 0.1;

/// A suspension in one step. Its masses are this wheel's shares, so that all wheels together cannot overshoot.
pub(super) struct Suspension {
    pub travel: f32,
    pub stiffness: Option<f32>,
    pub damping_ratio: f32,
    pub gravity: f32,
    /// Of the whole chassis.
    pub carried_mass: f32,
    /// Of what a push at the wheel meets in the chassis, which turns as well as moves.
    pub corner_mass: f32,
    /// The same, with the ground giving way too.
    pub pair_mass: f32,
}

impl Suspension {
    /// The newtons that it bears while hanging by `drop`, which is negative beyond the end of its travel.
    pub fn load(&self, drop: f32, closing_speed: f32, dt: f32) -> f32 {
        let stiffness = self.stiffness.unwrap_or(self.carried_mass * self.gravity.max(1.0) / (SAG * self.travel));
        // Beyond these limits a step would put in more energy than it takes out.
        let stiffness = stiffness.min(self.corner_mass / (dt * dt));
        let most_damping = 1.2 * self.pair_mass / dt;
        let damping = match drop < 0.0 && closing_speed > 0.0 {
            true => most_damping,
            false => most_damping.min(2.0 * self.damping_ratio * (stiffness * self.carried_mass).sqrt()),
        };
        let bump_stop = BUMP_STOP * self.pair_mass / (dt * dt) * (-drop).max(0.0);
        (stiffness * (self.travel - drop.max(0.0)) + damping * closing_speed + bump_stop).max(0.0)
    }
}
