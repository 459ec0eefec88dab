//! The character that the player walks, and the camera that follows it.

use leveret::prelude::*;

pub struct Heroes;

impl Module for Heroes {
    fn build(self, game: &mut Game) {
        game.add_system(walk).add_system(look_around).add_system(rescue);
    }
}

#[derive(Component)]
pub struct Hero {
    /// Metres a second.
    pub speed: f32,
    /// Metres.
    pub jump_height: f32,
    /// Forward is the way that this looks.
    pub camera: Entity,
    /// Where it returns to after a fall.
    pub home: Vec3,
}

/// Runs on each entity that has all of the `Required` components.
#[system]
mod walk {
    use super::*;

    /// Radians a second.
    const TURN_SPEED: f32 = 12.0;

    struct Inputs {
        hero: Required<Hero>,
        actions: Res<Actions>,
        cameras: Lookup<FollowCamera>,
    }

    struct Outputs {
        walk: Required<Walk>,
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let Some(camera) = inputs.cameras.get(inputs.hero.camera) else { return };
        let stick = inputs.actions.vector("walk");
        let way = camera.right() * stick.x + camera.forward() * stick.y;
        outputs.walk.velocity = way * inputs.hero.speed;

        if way != Vec3::ZERO {
            let facing = Quat::from_rotation_y(f32::atan2(-way.x, -way.z));
            let rotation = &mut outputs.transform.rotation;
            *rotation = rotation.rotate_towards(facing, TURN_SPEED * cx.dt()).normalize();
        }
        if inputs.actions.pressed("jump") {
            cx.send(To::Itself, Jump::to_height(inputs.hero.jump_height));
        }
    }
}

#[system]
mod look_around {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        camera: Required<FollowCamera>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let mut turn = inputs.actions.motion("look", cx.dt());
        if inputs.actions.held("drag") {
            turn += inputs.actions.vector("dragged");
        }
        outputs.camera.orbit(-turn.x, turn.y);
    }
}

/// Brings back a hero that has fallen off the level.
#[system]
mod rescue {
    use super::*;

    const LOWEST: f32 = -15.0;

    struct Inputs {
        hero: Required<Hero>,
        place: Required<WorldTransform>,
    }

    fn fixed_update(inputs: &Inputs, cx: &mut Context) {
        if inputs.place.translation().y < LOWEST {
            cx.send(To::Itself, Teleport::to(inputs.hero.home));
        }
    }
}
