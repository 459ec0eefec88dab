//! A hanging bridge of hinged planks, whose hinges break under too much weight.

use leveret::prelude::*;

use crate::player::{Player, Reset};
use crate::score::Feat;

pub struct Bridges;

impl Module for Bridges {
    fn build(self, game: &mut Game) {
        game.add_system(lay_planks).add_system(count_breaks);
    }
}

/// Hangs planks along its Z axis, centred on itself.
#[derive(Component)]
struct Bridge {
    /// A body that is one metre long in Z.
    plank: Handle<Prefab>,
    #[data(range(2, 100))]
    planks: u32,
    /// Radians below level at each end.
    #[data(range(0.0, 1.0))]
    slope: f32,
    /// The newtons that break a hinge in the middle.
    #[data(positive)]
    strength: f32,
    /// What holds the planks that are there now.
    deck: Option<Entity>,
}

#[system]
mod lay_planks {
    use super::*;

    struct Outputs {
        bridge: Required<Bridge>,
    }

    fn on_match(outputs: &mut Outputs, cx: &mut Context) {
        lay(&outputs.bridge, cx);
    }

    fn on_reset(outputs: &mut Outputs, _: &Reset, cx: &mut Context) {
        if let Some(deck) = outputs.bridge.deck.take() {
            cx.despawn(deck);
            lay(&outputs.bridge, cx);
        }
    }

    fn on_spawned(outputs: &mut Outputs, deck: &Spawned) {
        outputs.bridge.deck = Some(deck.0);
    }

    fn lay(bridge: &Bridge, cx: &mut Context) {
        let deck = cx.spawn_child(cx.entity(), Name::new("deck"));
        cx.notify_spawned(deck);
        // Every hinge bears the same pull. Those nearer a bank are stronger, or all would break at once.
        let strength = |index: u32| bridge.strength * (1 + index.abs_diff(bridge.planks / 2)) as f32;
        let hinge = |index, z: f32| Joint::revolute(Vec3::X).at(Vec3::Z * z).with_break_force(strength(index));
        // A chain hangs with its slope changing evenly, and so starts at rest.
        let slope = |index: u32| bridge.slope.tan() * (1.0 - 2.0 * index as f32 / (bridge.planks - 1) as f32);
        let turns = || (0..bridge.planks).map(|index| Quat::from_rotation_x(slope(index).atan()));

        let mut edge = -turns().map(|turn| turn * Vec3::Z).sum::<Vec3>() / 2.0;
        let mut last = None;
        for (index, turn) in (0..).zip(turns()) {
            let place = Transform::from_translation(edge + turn * Vec3::Z / 2.0).with_rotation(turn);
            let joint = last.map_or(hinge(index, -0.5).to_world(), |last| hinge(index, -0.5).to(last));
            last = Some(cx.spawn_prefab_child(deck, &bridge.plank, (place, joint)));
            edge += turn * Vec3::Z;
        }
        if let Some(last) = last {
            cx.spawn_child(last, hinge(bridge.planks, 0.5).to_world());
        }
    }
}

#[system]
mod count_breaks {
    use super::*;

    struct Inputs {
        _bridge: Required<Bridge, FromParents>,
        player: Required<Player, FromParents>,
    }

    fn on_break(inputs: &Inputs, broke: &JointBroke, cx: &mut Context) {
        // The joint's body hears of it too.
        if broke.joint == cx.entity() {
            cx.send(To::Everyone, Feat::Break { while_driving: inputs.player.is_driving });
        }
    }
}
