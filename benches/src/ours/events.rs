//! The systems that send and take hits.

use leveret_core::prelude::*;

use super::Leveret;
use crate::components::Health;
use crate::ecs::Events;

#[derive(Component)]
pub struct Aim {
    target: Entity,
    damage: f32,
}

#[derive(Event)]
pub struct Hit(f32);

#[system]
mod send_hits {
    use super::*;

    pub struct Inputs {
        aim: Required<Aim>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        cx.send(inputs.aim.target, Hit(inputs.aim.damage));
    }
}

#[system]
mod take_hits {
    use super::*;

    pub struct Outputs {
        health: Required<Health>,
    }

    fn on_hit(outputs: &mut Outputs, hit: &Hit) {
        outputs.health.0 -= hit.0;
    }
}

impl Events for Leveret {
    fn aim(&mut self, sender: Entity, target: Entity, damage: f32) {
        self.game.world_mut().insert(sender, Aim { target, damage }).expect("the sender is alive");
    }

    fn add_hit_systems(&mut self) {
        self.game.add_system(send_hits);
        self.game.add_system(take_hits);
    }
}
