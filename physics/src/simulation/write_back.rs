//! Copies what moved into `Transform`s, `Velocity`s and `StepMotion`s, and touches nothing else.

use leveret_core::StepMotion;
use leveret_core::prelude::*;

use super::Records;
use super::bodies::BodyRecord;
use super::faults::Faults;
use crate::native::Motion;
use crate::pose::Pose;
use crate::refusal::{Cause, MAX_SPEED};
use crate::{BodyKind, Velocity};

type Bodies = Records<BodyRecord>;

#[derive(Default)]
pub(super) struct WriteBack {
    awake: Vec<Motion>,
    /// Entity indices, each with its place in `awake`. In their order, records and rows are near one another.
    order: Vec<(u32, u32)>,
    /// PhysX does not list a body in the step that puts it to sleep and zeroes its velocity.
    were_awake: Vec<Entity>,
    sleepers: Vec<Entity>,
    unwritten: Vec<Entity>,
    /// The moved bodies that have a parent or children.
    in_trees: Vec<Entity>,
    /// The kinematic bodies that travel in this step, each with where from.
    travelling: Vec<(Entity, Pose)>,
    /// Those that did in the last step, and so still have a velocity.
    travelled: Vec<Entity>,
    /// The entities still to visit below a moved body, each with its parent's new placement.
    below: Vec<(Entity, Option<Affine3A>)>,
}

impl WriteBack {
    pub(super) fn awake_count(&self) -> usize {
        self.were_awake.len()
    }

    pub(super) fn note_travel(&mut self, body: Entity, from: Pose) {
        self.travelling.push((body, from));
    }

    /// A static or kinematic body was given a velocity, which lasts only if it travels.
    pub(super) fn note_velocity(&mut self, body: Entity) {
        self.travelled.push(body);
    }

    /// A dynamic body's components are out of date, even if it sleeps through the step.
    pub(super) fn note_unwritten(&mut self, body: Entity) {
        self.unwritten.push(body);
    }

    /// The list for the coming step to fill with the bodies that are awake.
    pub(super) fn start_step(&mut self) -> &mut Vec<Motion> {
        self.awake.clear();
        &mut self.awake
    }

    pub(super) fn run(&mut self, world: &mut World, bodies: &mut Bodies, faults: &mut Faults) {
        self.write_kinematic(world, bodies);
        self.line_up(bodies);
        let mut next = 0;
        for &(_, index) in &self.order {
            let Motion { body: entity, mut pose, mut velocity } = self.awake[index as usize];
            // Guessing that it is the next record lets the processor load ahead.
            let guess = bodies.get_index(next).filter(|(key, _)| **key == entity).map(|_| next);
            let Some(slot) = guess.or_else(|| bodies.get_index_of(&entity)) else { continue };
            next = slot + 1;
            let record = &mut bodies[slot];
            let from = record.place.pose;
            if !(pose.is_valid() && velocity.linear.is_finite() && velocity.angular.is_finite()) {
                (pose, velocity) = (from, Velocity::ZERO);
                record.actor.jump_to(pose);
                record.actor.set_velocity(velocity, true);
                faults.refuse(Some(entity), "motion", Cause::Exploded.to_string());
            }
            record.place.pose = pose;
            record.moved |= from != pose;
            write_motion(world, entity, record, from, velocity);
            match record.moved {
                true if world.parent(entity).is_some() || world.children(entity).next().is_some() => {
                    self.in_trees.push(entity);
                }
                true => _ = write_transform(world, entity, record, None),
                false => {}
            }
        }
        // These wait for all poses, because writing one also writes the bodies below it. Parents tend to be older.
        self.in_trees.sort_unstable();
        for entity in self.in_trees.drain(..) {
            if bodies.get(&entity).is_some_and(|record| record.moved) {
                let parent = world.provider::<WorldTransform, FromParents>(entity);
                let parent = parent.and_then(|parent| world.get::<WorldTransform>(parent));
                self.below.push((entity, parent.map(|parent| parent.affine())));
                write_subtree(world, bodies, &mut self.below);
            }
        }
    }

    /// Lists those that are awake, then those that have just fallen asleep or must be written anyway.
    fn line_up(&mut self, bodies: &mut Bodies) {
        self.order.clear();
        self.order.extend(self.awake.iter().enumerate().map(|(index, motion)| (motion.body.index(), index as u32)));
        self.order.sort_unstable();
        let (awake, in_order) = (&self.awake, || self.order.iter().map(|&(_, index)| index as usize));
        let mut still_awake = in_order().map(|index| awake[index].body).peekable();
        for entity in self.were_awake.drain(..) {
            while still_awake.next_if(|other| other.index() < entity.index()).is_some() {}
            self.sleepers.extend((still_awake.peek() != Some(&entity)).then_some(entity));
        }
        self.were_awake.extend(in_order().map(|index| awake[index].body));

        for entity in self.unwritten.drain(..) {
            bodies.get_mut(&entity).into_iter().for_each(|record| record.moved = true);
            self.sleepers.push(entity);
        }
        for motion in self.sleepers.drain(..).filter_map(|entity| bodies.get(&entity)?.actor.motion()) {
            self.order.push((motion.body.index(), self.awake.len() as u32));
            self.awake.push(motion);
        }
    }

    fn write_kinematic(&mut self, world: &mut World, bodies: &mut Bodies) {
        // Each that travelled stops, unless it travels again: the sort is stable.
        let stopping = self.travelled.drain(..).filter_map(|entity| Some((entity, bodies.get(&entity)?.place.pose)));
        self.travelling.extend(stopping);
        self.travelling.sort_by_key(|&(entity, _)| entity);
        self.travelling.dedup_by_key(|&mut (entity, _)| entity);
        let rate = world.time().fixed_dt().recip();
        for (entity, from) in self.travelling.drain(..) {
            let Some(record) = bodies.get_mut(&entity).filter(|record| record.body.kind != BodyKind::Dynamic) else {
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
    if record.is_interpolated && from != to {
        let motion = StepMotion::new(to.position - from.position, to.rotation * from.rotation.inverse(), world.time());
        world.get_mut(entity).into_iter().for_each(|old| *old = motion);
    }
}

/// Returns its placement in the world.
fn write_transform(
    world: &mut World,
    entity: Entity,
    record: &mut BodyRecord,
    parent: Option<Affine3A>,
) -> Option<Affine3A> {
    record.moved = false;
    let local = world.get_mut::<Transform>(entity)?;
    let moved = record.place.pose.to_local(parent, local.scale, record.place.scale);
    // A refused parent, such as one scaled to nothing, has no inverse.
    if !(moved.translation.is_finite() && moved.rotation.is_finite()) {
        return Some(in_world(parent, local));
    }
    (*local, record.local, record.place.placement) = (moved, moved, in_world(parent, &moved));
    Some(record.place.placement)
}

/// A dynamic body below a moved one must stay where PhysX has it, so it is written too, even asleep.
fn write_subtree(world: &mut World, bodies: &mut Bodies, below: &mut Vec<(Entity, Option<Affine3A>)>) {
    while let Some((entity, parent)) = below.pop() {
        let placement = match bodies.get_mut(&entity).filter(|record| record.body.kind == BodyKind::Dynamic) {
            Some(record) => write_transform(world, entity, record, parent),
            None => world.get::<Transform>(entity).map(|local| in_world(parent, local)),
        };
        below.extend(world.children(entity).map(|child| (child, placement.or(parent))));
    }
}

fn in_world(parent: Option<Affine3A>, local: &Transform) -> Affine3A {
    parent.map_or_else(|| local.to_affine(), |parent| parent * local.to_affine())
}
