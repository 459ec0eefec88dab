//! Hits as messages, or as events that an observer takes.

use bevy_ecs::prelude::*;

use super::Bevy;
use crate::components::Health;
use crate::ecs::Events;

#[derive(Message, EntityEvent, Clone, Copy)]
struct Hit {
    entity: Entity,
    damage: f32,
}

#[derive(Component)]
struct Aim(Hit);

fn write_hits(aims: Query<&Aim>, mut hits: MessageWriter<Hit>) {
    for aims in aims.contiguous_iter().expect("aims are stored in tables") {
        hits.write_batch(aims.iter().map(|aim| aim.0));
    }
}

/// Drains, since it is the only reader. That spares Bevy the system that swaps the buffers.
fn read_hits(mut hits: ResMut<Messages<Hit>>, mut healths: Query<&mut Health>) {
    hits.drain().for_each(|hit| take(&hit, &mut healths));
}

fn trigger_hits(aims: Query<&Aim>, mut commands: Commands) {
    aims.iter().for_each(|aim| commands.trigger(aim.0));
}

fn observe_hit(hit: On<Hit>, mut healths: Query<&mut Health>) {
    take(&hit, &mut healths);
}

#[inline]
fn take(hit: &Hit, healths: &mut Query<&mut Health>) {
    if let Ok(mut health) = healths.get_mut(hit.entity) {
        health.bypass_change_detection().0 -= hit.damage;
    }
}

impl Events for Bevy {
    fn aim(&mut self, sender: Entity, target: Entity, damage: f32) {
        self.world.entity_mut(sender).insert(Aim(Hit { entity: target, damage }));
    }

    fn add_hit_systems(&mut self) {
        if self.mode.observers {
            self.world.add_observer(observe_hit);
            self.schedule.add_systems(trigger_hits);
        } else {
            self.world.init_resource::<Messages<Hit>>();
            self.schedule.add_systems((write_hits, read_hits).chain());
        }
    }
}
