//! Motion under a steady pull and drag. It is solved exactly, so it is the same however time is cut into frames.

use leveret_core::prelude::*;

use super::Particle;

#[derive(Clone, Copy)]
pub(super) struct Flight {
    pub pull: Vec3,
    pub drag: f32,
}

/// What a stretch of time does to any particle.
pub(super) struct Leg {
    pub seconds: f32,
    /// The part of its velocity that it keeps.
    kept: f32,
    /// How far it coasts for each metre a second.
    coast: f32,
    gained: Vec3,
    fallen: Vec3,
}

impl Flight {
    pub fn leg(self, seconds: f32) -> Leg {
        let (time, drag) = (f64::from(seconds), f64::from(self.drag));
        let decay = drag * time;
        let (coast, fall) = if decay < 1e-4 {
            // The start of the series, where the closed form would divide nothing by nothing.
            (time * (1.0 - decay / 2.0), time * time * (0.5 - decay / 6.0))
        } else {
            let coast = -(-decay).exp_m1() / drag;
            (coast, (time - coast) / drag)
        };
        let (kept, coast, fall) = ((-decay).exp() as f32, coast as f32, fall as f32);
        Leg { seconds, kept, coast, gained: self.pull * coast, fallen: self.pull * fall }
    }
}

impl Leg {
    pub fn end(&self, particle: &Particle) -> Vec3 {
        particle.position + particle.velocity * self.coast + self.fallen
    }

    pub fn fly(&self, particle: &mut Particle) {
        particle.position = self.end(particle);
        particle.velocity = particle.velocity * self.kept + self.gained;
        particle.rotation += particle.spin * self.seconds;
        particle.age += self.seconds;
    }
}
