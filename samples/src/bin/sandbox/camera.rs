//! A camera that circles the arena, by itself and under the player's hand.

use leveret::prelude::*;

/// Metres of aim below the floor for each metre of distance, which centres the arena in perspective.
const DIP: f32 = 0.06;
/// Radians a second.
const DRIFT: f32 = 0.08;
const KEY_SPEED: f32 = 1.2;
const RADIANS_PER_PIXEL: f32 = 0.005;

/// Moves the camera.
pub struct OrbitCamera;

impl Module for OrbitCamera {
    fn build(self, game: &mut Game) {
        game.add_system(orbit);
    }
}

/// Where a camera is around the middle of the arena, in radians and metres.
#[derive(Component)]
pub struct Orbit {
    pub yaw: f32,
    #[data(default = 0.6, range(0.2, 1.5))]
    pub pitch: f32,
    #[data(default = 24.0, range(4.0, 45.0))]
    pub distance: f32,
}

#[system(stage = Presentation)]
mod orbit {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        orbit: Required<Orbit>,
        transform: Required<Transform>,
    }

    fn late_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let actions = inputs.actions;
        let turn = if actions.held("drag") {
            Vec2::new(-actions.axis("drag x"), actions.axis("drag y")) * RADIANS_PER_PIXEL
        } else {
            Vec2::new(DRIFT + actions.axis("turn") * KEY_SPEED, actions.axis("tilt") * KEY_SPEED) * cx.dt()
        };
        let orbit = &mut *outputs.orbit;
        orbit.yaw += turn.x;
        orbit.pitch = (orbit.pitch + turn.y).clamp(0.2, 1.5);
        orbit.distance = (orbit.distance * 0.9_f32.powf(actions.axis("zoom"))).clamp(4.0, 45.0);

        let rotation = Quat::from_rotation_y(orbit.yaw) * Quat::from_rotation_x(-orbit.pitch);
        let position = (rotation * Vec3::Z - Vec3::Y * DIP) * orbit.distance;
        *outputs.transform = Transform::from_translation(position).with_rotation(rotation);
    }
}
