//! The two cameras, and the lines that show what physics holds.

use std::f32::consts::{PI, TAU};

use leveret::physics::PhysicsDebug;
use leveret::prelude::*;

use crate::player::{Intent, Player};

pub struct Views {
    pub lines: bool,
    pub overview: bool,
}

impl Module for Views {
    fn build(self, game: &mut Game) {
        let world = game.world_mut();
        world.insert_resource(lines(self.lines));
        world.insert_resource(ShowsOverview(self.overview));
        game.add_system(aim_camera).add_system(switch_views).add_system(choose_camera);
    }
}

/// The camera that sees the whole level.
#[derive(Component)]
struct Overview;

#[derive(Resource)]
#[data(transient)]
struct ShowsOverview(bool);

fn lines(shown: bool) -> PhysicsDebug {
    if shown { PhysicsDebug::ALL } else { PhysicsDebug::default() }
}

#[system]
mod aim_camera {
    use super::*;

    /// How much farther back it stands from the car than from the hero.
    const CAR_DISTANCE: f32 = 1.4;

    struct Inputs {
        player: Required<Player, FromParents>,
        intent: Required<Intent, FromParents>,
        placements: Lookup<WorldTransform>,
        actions: Res<Actions>,
    }

    struct Outputs {
        camera: Required<FollowCamera>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (camera, player, actions) = (&mut *outputs.camera, inputs.player, inputs.actions);
        if camera.target != player.mover() {
            camera.target = player.mover();
            camera.distance *= if player.is_driving { CAR_DISTANCE } else { CAR_DISTANCE.recip() };
        }

        let keys = actions.motion("look", cx.time().real_dt());
        let drag = actions.vector("dragged") * f32::from(actions.held("drag"));
        camera.orbit(-keys.x - drag.x, keys.y + drag.y);
        let notches = actions.motion("zoom", cx.time().real_dt()).x;
        camera.distance = (camera.distance * 0.9_f32.powf(notches)).clamp(3.0, 40.0);

        // A player on foot steers by the camera, so then it must not turn by itself.
        let (heading, eagerness) = match (player.is_driving, player.has_taken_over) {
            (true, _) => (inputs.placements.get(player.car).map_or(Vec3::ZERO, WorldTransform::forward), 2.0),
            (false, false) => (inputs.intent.walk, 0.7),
            (false, true) => return,
        };
        if heading != Vec3::ZERO && keys.x == 0.0 && !actions.held("drag") {
            let turn = (f32::atan2(-heading.x, -heading.z) - camera.yaw + PI).rem_euclid(TAU) - PI;
            camera.orbit(turn * (eagerness * cx.dt()).min(1.0), 0.0);
        }
    }
}

#[system]
mod switch_views {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        debug: Res<PhysicsDebug>,
        overview: Res<ShowsOverview>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        if inputs.actions.pressed("lines") {
            *outputs.debug = lines(!outputs.debug.shapes);
        }
        outputs.overview.0 ^= inputs.actions.pressed("overview");
    }
}

#[system]
mod choose_camera {
    use super::*;

    struct Inputs {
        _overview: Required<Overview>,
        is_shown: Res<ShowsOverview>,
    }

    struct Outputs {
        camera: Required<Camera>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        outputs.camera.priority = if inputs.is_shown.0 { 1 } else { -1 };
    }
}
