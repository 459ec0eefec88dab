//! Copies what PhysX moved into `Transform`s and `Velocity`s, and touches nothing else.

use leveret_core::math::Affine3A;
use leveret_core::prelude::*;
use rustc_hash::FxHashMap;

use super::bodies::BodyRecord;
use crate::{BodyKind, Velocity};

type Bodies = FxHashMap<Entity, BodyRecord>;

#[derive(Default)]
pub(super) struct WriteBack {
    awake: Vec<Entity>,
    /// PhysX does not list a body in the step that puts it to sleep and zeroes its velocity.
    were_awake: Vec<Entity>,
    /// The entities still to visit below a moved body, each with its parent's new placement.
    below: Vec<(Entity, Option<Affine3A>)>,
}

impl WriteBack {
    pub(super) fn awake_count(&self) -> usize {
        self.awake.len()
    }

    /// The list for the coming step to fill with the bodies that are awake.
    pub(super) fn start_step(&mut self) -> &mut Vec<Entity> {
        std::mem::swap(&mut self.awake, &mut self.were_awake);
        self.awake.clear();
        &mut self.awake
    }

    pub(super) fn run(&mut self, world: &mut World, bodies: &mut Bodies) {
        self.awake.sort_unstable();
        let mut still_awake = self.awake.iter().peekable();
        self.were_awake.retain(|entity| {
            while still_awake.next_if(|&other| other < entity).is_some() {}
            still_awake.peek() != Some(&entity)
        });
        // All poses are read first, because writing one body also writes the bodies below it.
        for &entity in self.awake.iter().chain(&self.were_awake) {
            if let Some(record) = bodies.get_mut(&entity) {
                read_motion(world, entity, record);
            }
        }
        for &entity in self.awake.iter().chain(&self.were_awake) {
            if bodies.get(&entity).is_some_and(|record| record.moved) {
                let parent = world.provider::<WorldTransform, FromParents>(entity);
                let parent = parent.and_then(|parent| world.get::<WorldTransform>(parent));
                self.below.push((entity, parent.map(|parent| parent.affine())));
                write_subtree(world, bodies, &mut self.below);
            }
        }
    }
}

fn read_motion(world: &mut World, entity: Entity, record: &mut BodyRecord) {
    if record.actor.kind() != BodyKind::Dynamic {
        return;
    }
    let (pose, velocity) = (record.actor.pose(), record.actor.velocity());
    record.moved = pose != record.pose;
    record.pose = pose;
    record.velocity = velocity;
    if world.get::<Velocity>(entity).is_some_and(|old| *old != velocity)
        && let Some(old) = world.get_mut::<Velocity>(entity)
    {
        *old = velocity;
    }
}

/// A dynamic body below a moved one must stay where PhysX has it, so it is written too, even asleep.
fn write_subtree(world: &mut World, bodies: &mut Bodies, below: &mut Vec<(Entity, Option<Affine3A>)>) {
    while let Some((entity, parent)) = below.pop() {
        let in_world = |local: &Transform| match parent {
            Some(parent) => parent * local.to_affine(),
            None => local.to_affine(),
        };
        let placement = if let Some(record) = bodies.get_mut(&entity)
            && record.actor.kind() == BodyKind::Dynamic
            && let Some(local) = world.get_mut::<Transform>(entity)
        {
            let moved = record.pose.to_local(parent, local.scale, record.scale);
            // A refused parent, such as one scaled to nothing, has no inverse.
            if moved.translation.is_finite() && moved.rotation.is_finite() {
                *local = moved;
                record.placement = in_world(local);
            }
            record.moved = false;
            Some(in_world(local))
        } else {
            world.get::<Transform>(entity).map(in_world).or(parent)
        };
        below.extend(world.children(entity).map(|child| (child, placement)));
    }
}
