//! Copies what moved into `Transform`s, `Velocity`s and `StepMotion`s, and touches nothing else.

use leveret_core::StepMotion;
use leveret_core::prelude::*;

use super::Records;
use super::bodies::BodyRecord;
use super::faults::Faults;
use crate::pose::Pose;
use crate::refusal::{Cause, MAX_SPEED};
use crate::{BodyKind, Velocity};

type Bodies = Records<BodyRecord>;

#[derive(Default)]
pub(super) struct WriteBack {
    awake: Vec<Entity>,
    /// PhysX does not list a body in the step that puts it to sleep and zeroes its velocity.
    were_awake: Vec<Entity>,
    unwritten: Vec<Entity>,
    /// The kinematic bodies that travel in this step, each with where from.
    travelling: Vec<(Entity, Pose)>,
    /// Those that did in the last step, and so still have a velocity.
    travelled: Vec<Entity>,
    /// The entities still to visit below a moved body, each with its parent's new placement.
    below: Vec<(Entity, Option<Affine3A>)>,
}

impl WriteBack {
    pub(super) fn awake_count(&self) -> usize {
        self.awake.len()
    }

    pub(super) fn note_travel(&mut self, body: Entity, from: Pose) {
        self.travelling.push((body, from));
    }

    /// A kinematic body was given a velocity, which lasts only if it travels.
    pub(super) fn note_velocity(&mut self, body: Entity) {
        self.travelled.push(body);
    }

    /// A dynamic body's components are out of date, even if it sleeps through the step.
    pub(super) fn note_unwritten(&mut self, body: Entity) {
        self.unwritten.push(body);
    }

    /// The list for the coming step to fill with the bodies that are awake.
    pub(super) fn start_step(&mut self) -> &mut Vec<Entity> {
        std::mem::swap(&mut self.awake, &mut self.were_awake);
        self.awake.clear();
        &mut self.awake
    }

    pub(super) fn run(&mut self, world: &mut World, bodies: &mut Bodies, faults: &mut Faults) {
        self.write_kinematic(world, bodies);
        self.awake.sort_unstable();
        let mut still_awake = self.awake.iter().peekable();
        self.were_awake.retain(|entity| {
            while still_awake.next_if(|&other| other < entity).is_some() {}
            still_awake.peek() != Some(&entity)
        });
        for entity in &self.unwritten {
            bodies.get_mut(entity).into_iter().for_each(|record| record.moved = true);
        }
        let all = || self.awake.iter().chain(&self.were_awake).chain(&self.unwritten).copied();
        // All poses are read first, because writing one body also writes the bodies below it.
        for entity in all() {
            if let Some(record) = bodies.get_mut(&entity).filter(|record| record.body.kind == BodyKind::Dynamic) {
                let (mut pose, mut velocity) = (record.actor.pose(), record.actor.velocity());
                if !(pose.is_valid() && velocity.linear.is_finite() && velocity.angular.is_finite()) {
                    (pose, velocity) = (record.place.pose, Velocity::ZERO);
                    record.actor.jump_to(pose);
                    record.actor.set_velocity(velocity, true);
                    faults.refuse(Some(entity), "motion", Cause::Exploded.to_string());
                }
                let from = std::mem::replace(&mut record.place.pose, pose);
                record.moved |= from != pose;
                write_motion(world, entity, record, from, velocity);
            }
        }
        for entity in all() {
            if bodies.get(&entity).is_some_and(|record| record.moved) {
                let parent = world.parent(entity).and_then(|_| world.provider::<WorldTransform, FromParents>(entity));
                let parent = parent.and_then(|parent| world.get::<WorldTransform>(parent));
                self.below.push((entity, parent.map(|parent| parent.affine())));
                write_subtree(world, bodies, &mut self.below);
            }
        }
        self.unwritten.clear();
    }

    fn write_kinematic(&mut self, world: &mut World, bodies: &mut Bodies) {
        // Each that travelled stops, unless it travels again: the sort is stable.
        let stopping = self.travelled.drain(..).filter_map(|entity| Some((entity, bodies.get(&entity)?.place.pose)));
        self.travelling.extend(stopping);
        self.travelling.sort_by_key(|&(entity, _)| entity);
        self.travelling.dedup_by_key(|&mut (entity, _)| entity);
        let rate = world.time().fixed_dt().recip();
        for (entity, from) in self.travelling.drain(..) {
            let Some(record) = bodies.get_mut(&entity).filter(|record| record.body.kind == BodyKind::Kinematic) else {
                continue;
            };
            let Pose { position, rotation } = record.place.pose;
            let turn = rotation * from.rotation.inverse();
            let turn = if rotation == from.rotation { Vec3::ZERO } else { (turn * turn.w.signum()).to_scaled_axis() };
            let [linear, angular] =
                [position - from.position, turn].map(|by| (by * rate).clamp_length_max(MAX_SPEED / 2.0));
            write_motion(world, entity, record, from, Velocity { linear, angular });
            self.travelled.extend((record.velocity != Velocity::ZERO).then_some(entity));
        }
    }
}

fn write_motion(world: &mut World, entity: Entity, record: &mut BodyRecord, from: Pose, velocity: Velocity) {
    if std::mem::replace(&mut record.velocity, velocity) != velocity
        && let Some(old) = world.get_mut::<Velocity>(entity)
    {
        *old = velocity;
    }
    let to = record.place.pose;
    if record.body.interpolated && from != to {
        let motion = StepMotion::new(to.position - from.position, to.rotation * from.rotation.inverse(), world.time());
        world.get_mut(entity).into_iter().for_each(|old| *old = motion);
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
            && record.body.kind == BodyKind::Dynamic
            && let Some(local) = world.get_mut::<Transform>(entity)
        {
            let moved = record.place.pose.to_local(parent, local.scale, record.place.scale);
            record.moved = false;
            // A refused parent, such as one scaled to nothing, has no inverse.
            if moved.translation.is_finite() && moved.rotation.is_finite() {
                (*local, record.local, record.place.placement) = (moved, moved, in_world(&moved));
                Some(record.place.placement)
            } else {
                Some(in_world(local))
            }
        } else {
            world.get::<Transform>(entity).map(in_world).or(parent)
        };
        below.extend(world.children(entity).map(|child| (child, placement)));
    }
}
