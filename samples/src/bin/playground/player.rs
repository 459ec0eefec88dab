//! The player is the level's root, so the hero, the car and the camera all inherit what the player wants.

use leveret::prelude::*;

pub struct Playing;

impl Module for Playing {
    fn build(self, game: &mut Game) {
        game.add_system(read_keys).add_system(use_door).add_system(leveret_samples::quit);
    }
}

#[derive(Component)]
#[component(requires(Intent))]
pub struct Player {
    pub hero: Entity,
    pub car: Entity,
    pub camera: Entity,
    pub is_driving: bool,
    /// Whether the keys are in charge, and not the tour.
    pub has_taken_over: bool,
}

impl Player {
    /// The hero or the car.
    pub fn mover(&self) -> Entity {
        if self.is_driving { self.car } else { self.hero }
    }
}

/// What the keys or the tour ask for in this step.
#[derive(Component, Default)]
pub struct Intent {
    /// The way to walk in the world, at most one long.
    pub walk: Vec3,
    pub jump: bool,
    /// Against the way that the car is going, this brakes.
    pub pedal: f32,
    pub steer: f32,
    pub handbrake: bool,
    /// Get in or out.
    pub door: bool,
}

/// Puts things back as they were at the start.
#[derive(Event)]
pub struct Reset;

#[system(stage = Input)]
mod read_keys {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
        cameras: Lookup<FollowCamera>,
    }

    struct Outputs {
        player: Required<Player>,
        intent: Required<Intent>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let actions = inputs.actions;
        let stick = Vec3::new(actions.axis("right"), 0.0, -actions.axis("forward"));
        let yaw = inputs.cameras.get(outputs.player.camera).map_or(0.0, |camera| camera.yaw);
        let intent = Intent {
            walk: Quat::from_rotation_y(yaw) * stick.clamp_length_max(1.0),
            jump: actions.pressed("jump"),
            pedal: -stick.z,
            steer: stick.x,
            handbrake: actions.held("jump"),
            door: actions.pressed("door"),
        };
        outputs.player.has_taken_over |= stick != Vec3::ZERO || intent.jump || intent.door;
        *outputs.intent = intent;
        if actions.pressed("reset") {
            cx.send(To::Descendants, Reset);
        }
    }
}

#[system]
mod use_door {
    use super::*;

    /// Metres from the middle of the car.
    const REACH: f32 = 3.5;

    struct Inputs {
        intent: Required<Intent>,
        placements: Lookup<WorldTransform>,
        space: Res<Space>,
    }

    struct Outputs {
        player: Required<Player>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let Player { hero, car, is_driving, .. } = *outputs.player;
        let (Some(hero_at), Some(car_at)) = (inputs.placements.get(hero), inputs.placements.get(car)) else { return };
        if !inputs.intent.door || !is_driving && hero_at.translation().distance(car_at.translation()) > REACH {
            return;
        }
        if is_driving {
            cx.insert(hero, Transform::from_translation(place_beside(car_at, inputs.space)));
        }
        cx.set_enabled(hero, is_driving);
        outputs.player.is_driving = !is_driving;
    }

    /// The ground on the lower side of the car, which is the clearer one.
    fn place_beside(car: &WorldTransform, space: &Space) -> Vec3 {
        let side = car.forward().cross(Vec3::Y).normalize_or(Vec3::X) * 1.8;
        let [left, right] = [-side, side].map(|offset| {
            let above = car.translation() + offset + Vec3::Y * 4.0;
            space.first(&Probe::ray(above, Vec3::NEG_Y, 8.0)).map_or(above, |hit| hit.point + Vec3::Y * 0.1)
        });
        if right.y < left.y - 0.3 { right } else { left }
    }
}
