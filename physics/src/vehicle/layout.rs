//! What a chassis learns of its wheels, which it cannot read since they are below it.

use leveret_core::prelude::*;

/// A wheel's answer to the roll call of each step.
#[derive(Clone, Copy, Debug, PartialEq, Event)]
#[data(internal)]
pub(super) struct Present {
    /// Where it is mounted, from the chassis.
    pub mount: Vec3,
    pub steered: bool,
    pub driven: bool,
    /// How fast the chassis goes forward over the ground here, if the wheel is on any.
    pub speed: Option<f32>,
}

/// How many wheels share the work, and the geometry that they steer by.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Layout {
    pub wheels: u32,
    pub driven: u32,
    pub fixed: u32,
    /// The middle of the wheels that do not steer, or else of all. The centre of a turn is abreast of it.
    pivot: Vec3,
    /// From the pivot to the farthest steered axle.
    pub wheelbase: f32,
}

impl Layout {
    pub fn of(wheels: &[Present]) -> Self {
        let fixed = wheels.iter().filter(|wheel| !wheel.steered).count();
        let axle = || wheels.iter().filter(|wheel| !wheel.steered || fixed == 0);
        let pivot = axle().map(|wheel| wheel.mount).sum::<Vec3>() / axle().count().max(1) as f32;
        let reaches = wheels.iter().filter(|wheel| wheel.steered).map(|wheel| (wheel.mount.z - pivot.z).abs());
        Self {
            wheels: wheels.len() as u32,
            driven: wheels.iter().filter(|wheel| wheel.driven).count() as u32,
            fixed: fixed as u32,
            pivot,
            wheelbase: reaches.fold(0.0, f32::max),
        }
    }

    /// The angle at which a wheel rolls around the same centre as the others (Ackermann's), so that none scrubs.
    pub fn steer_angle_at(&self, mount: Vec3, steer_angle: f32) -> f32 {
        let (offset, slope) = (mount - self.pivot, steer_angle.tan());
        (-offset.z * slope).atan2(self.wheelbase - offset.x * slope)
    }
}
