//! Gems, and collecting them.

use leveret::prelude::*;

pub struct Gems;

impl Module for Gems {
    fn build(self, game: &mut Game) {
        game.add_system(collect).add_system(spin);
    }
}

#[derive(Component)]
pub struct Gem;

/// What an entity has collected. The HUD in `level.yaml` shows the hero's.
#[derive(Component)]
pub struct Purse {
    pub gems: u32,
}

/// Radians a second, about the upright.
#[derive(Component)]
pub struct Spin(pub f32);

/// Runs when something with a purse walks into a trigger that is a gem.
#[system]
mod collect {
    use super::*;

    struct Outputs {
        purse: Required<Purse>,
    }

    struct Other {
        _gem: Required<Gem>,
    }

    fn on_touch(outputs: &mut Outputs, _: &Other, touch: &TriggerBegan, cx: &mut Context) {
        outputs.purse.gems += 1;
        cx.despawn(touch.other);
    }
}

#[system]
mod spin {
    use super::*;

    struct Inputs {
        spin: Required<Spin>,
    }

    struct Outputs {
        transform: Required<Transform>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let turn = Quat::from_rotation_y(inputs.spin.0 * cx.dt());
        outputs.transform.rotation = (turn * outputs.transform.rotation).normalize();
    }
}
