//! What the keys do.

use leveret::prelude::*;

/// The keys steer it, and tell its tree so.
#[derive(Component)]
pub struct Player;

pub fn lines(shown: bool) -> AiDebug {
    if shown { AiDebug::ALL } else { AiDebug::default() }
}

#[system(stage = Input)]
pub mod steer {
    use super::*;

    /// The share of its top speed at which it makes no noise.
    const SNEAKING: f32 = 0.55;

    struct Inputs {
        _player: Required<Player>,
        actions: Res<Actions>,
    }

    struct Outputs {
        steering: Required<Steering>,
        variables: Required<Variables>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        let way = inputs.actions.vector("move").clamp_length_max(1.0);
        if way == Vec2::ZERO && outputs.variables.get("steered") != Some(true) {
            return;
        }
        let is_running = inputs.actions.held("run") && way != Vec2::ZERO;
        outputs.variables.set("steered", true);
        outputs.variables.set("running", is_running);

        let steering = &mut *outputs.steering;
        let speed = steering.max_speed * if is_running { 1.0 } else { SNEAKING };
        // A player does the dodging.
        (steering.goal, steering.foresight) = (Goal::Go(Vec3::new(way.x, 0.0, -way.y) * speed), 0.0);
    }
}

#[system]
pub mod switches {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        debug: Res<AiDebug>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs) {
        if inputs.actions.pressed("lines") {
            *outputs.debug = lines(!outputs.debug.navmeshes);
        }
    }
}
