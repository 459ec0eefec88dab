//! A camera that drifts around the square, and the keys.

use leveret::prelude::*;

/// Radians a second.
const DRIFT: f32 = 0.03;
const RADIANS_PER_PIXEL: f32 = 0.005;

#[derive(Component)]
#[component(requires(Camera))]
pub struct Orbit {
    yaw: f32,
    pitch: f32,
    distance: f32,
}

impl Orbit {
    /// From just outside a crowd of this radius.
    pub fn around(radius: f32) -> Self {
        Self { yaw: 0.0, pitch: 0.2, distance: radius + 6.0 }
    }
}

pub fn controls() -> Actions {
    let mut actions = Actions::default();
    actions.bind("quit", Key::Escape).bind("drag", MouseButton::Left).bind_axis("zoom", Axis::Wheel);
    actions.bind_axis("drag x", Axis::MouseX).bind_axis("drag y", Axis::MouseY);
    actions
}

#[system(stage = Presentation)]
pub mod orbit {
    use super::*;

    pub struct Inputs {
        actions: Res<Actions>,
    }

    pub struct Outputs {
        orbit: Required<Orbit>,
        transform: Required<Transform>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (actions, orbit) = (inputs.actions, &mut *outputs.orbit);
        if actions.held("drag") {
            orbit.yaw -= actions.axis("drag x") * RADIANS_PER_PIXEL;
            orbit.pitch = (orbit.pitch + actions.axis("drag y") * RADIANS_PER_PIXEL).clamp(0.05, 1.5);
        } else {
            orbit.yaw += DRIFT * cx.dt();
        }
        orbit.distance = (orbit.distance * 0.9_f32.powf(actions.axis("zoom"))).clamp(4.0, 500.0);

        let position =
            Quat::from_rotation_y(orbit.yaw) * Quat::from_rotation_x(-orbit.pitch) * Vec3::Z * orbit.distance;
        // Aiming short of the middle of a large crowd brings the nearest figures into view.
        let aim = position.with_y(0.0) * (orbit.distance * 0.015).min(0.45) + Vec3::Y * 0.6;
        *outputs.transform = Transform::from_translation(position + Vec3::Y * 0.5).looking_at(aim, Vec3::Y);
    }
}
