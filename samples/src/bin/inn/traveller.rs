//! The player's figure: walking, hopping, warming up and talking. None of it knows of menus.

use leveret::math::Vec3Swizzles;
use leveret::prelude::*;

const PACE: f32 = 2.4;
const HOP: f32 = 3.2;
const GRAVITY: f32 = 12.0;
/// Warmth gained or lost in a second.
const WARMING: f32 = 14.0;
const COOLING: f32 = 1.0;

pub struct Travelling;

impl Module for Travelling {
    fn build(self, game: &mut Game) {
        game.add_system(walk).add_system(warm_up).add_system(offer_talk);
    }
}

#[derive(Component)]
struct Traveller {
    /// The corners of the free floor, along X and Z.
    floor: [Vec2; 2],
    #[data(internal)]
    rise: f32,
}

/// From 0 to 100, which the HUD's bar shows.
#[derive(Component)]
struct Warmth {
    level: f32,
    hearth: Entity,
    reach: f32,
}

/// An archer who talks when the traveller is near and asks.
#[derive(Component)]
struct Talker {
    to: Entity,
    reach: f32,
    /// What tells the player so.
    prompt: Entity,
    #[data(internal)]
    is_prompting: bool,
}

#[system]
mod walk {
    use super::*;

    struct Inputs {
        actions: Res<Actions>,
    }

    struct Outputs {
        traveller: Required<Traveller>,
        transform: Required<Transform>,
    }

    fn fixed_update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let (way, place) = (inputs.actions.vector("walk") * Vec2::new(1.0, -1.0), outputs.transform.translation);
        let hops = place.y == 0.0 && inputs.actions.pressed("hop");
        let Traveller { floor: [least, most], rise } = &mut *outputs.traveller;
        *rise = if hops { HOP } else { (*rise - GRAVITY * cx.dt()).max(-HOP) };
        let ground = (place.xz() + way * PACE * cx.dt()).clamp(*least, *most);
        outputs.transform.translation = Vec3::new(ground.x, (place.y + *rise * cx.dt()).max(0.0), ground.y);
        if way != Vec2::ZERO {
            let facing = Quat::from_rotation_y((-way.x).atan2(-way.y));
            outputs.transform.rotation = outputs.transform.rotation.slerp(facing, 0.25);
        }
    }
}

#[system]
mod warm_up {
    use super::*;

    struct Inputs {
        own: Required<WorldTransform>,
        places: Lookup<WorldTransform>,
    }

    struct Outputs {
        warmth: Required<Warmth>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let Warmth { level, hearth, reach } = &mut *outputs.warmth;
        let is_near = inputs.places.get(*hearth).is_some_and(|hearth| is_within(inputs.own, hearth, *reach));
        *level = (*level + if is_near { WARMING } else { -COOLING } * cx.dt()).clamp(0.0, 100.0);
    }
}

#[system]
mod offer_talk {
    use super::*;

    struct Inputs {
        own: Required<WorldTransform>,
        dialogue: Required<Dialogue>,
        places: Lookup<WorldTransform>,
        actions: Res<Actions>,
    }

    struct Outputs {
        talker: Required<Talker>,
    }

    fn update(inputs: &Inputs, outputs: &mut Outputs, cx: &mut Context) {
        let talker = &mut *outputs.talker;
        let is_near =
            inputs.places.get(talker.to).is_some_and(|traveller| is_within(inputs.own, traveller, talker.reach));
        let can_talk = is_near && *inputs.dialogue == Dialogue::default();
        if std::mem::replace(&mut talker.is_prompting, can_talk) != can_talk {
            cx.set_enabled(talker.prompt, can_talk);
        }
        if can_talk && inputs.actions.pressed("talk") {
            cx.send(To::Itself, Attempt::default());
        }
    }
}

fn is_within(one: &WorldTransform, other: &WorldTransform, reach: f32) -> bool {
    one.translation().xz().distance(other.translation().xz()) < reach
}
