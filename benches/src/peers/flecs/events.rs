//! Hits as events that an observer takes.

use flecs_ecs::prelude::*;

use super::Flecs;
use crate::components::Health;
use crate::ecs::Events;

#[derive(Component)]
struct Hit(f32);

#[derive(Component)]
struct Aim {
    target: Entity,
    hit: Hit,
}

impl Events for Flecs {
    fn aim(&mut self, sender: Entity, target: Entity, damage: f32) {
        self.view(sender).set(Aim { target, hit: Hit(damage) });
    }

    fn add_hit_systems(&mut self) {
        self.world.observer::<Hit, &mut Health>().each_iter(|table, _, health| health.0 -= table.param().0);
        self.world.system::<&Aim>().each_iter(|table, _, aim| {
            table.world().event().add(Health::id()).entity(aim.target).emit(&aim.hit);
        });
    }
}
