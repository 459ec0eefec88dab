//! Creates, updates and releases the actor of each body.

use std::collections::BTreeSet;
use std::rc::Rc;

use leveret_core::prelude::*;

use super::Simulation;
use super::lineage::{Mount, placement};
use crate::motion::check_velocity;
use crate::native::{Actor, Group};
use crate::pose::{Pose, is_same_scale};
use crate::refusal::{Cause, SIZES, check_length};
use crate::{Aggregate, Body, BodyKind, BodyState, Collider, Velocity};

/// Where a body is.
#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The world transform that stands for `pose`. Any other is the game's doing.
    pub(super) placement: Affine3A,
    pub(super) pose: Pose,
    /// The world scale that the colliders were built for.
    pub(super) scale: Vec3,
}

impl Place {
    pub(super) fn at(placement: Affine3A) -> Result<Self, Cause> {
        Pose::split(placement).map(|(pose, scale)| Self { placement, pose, scale })
    }
}

pub(super) struct BodyRecord {
    pub(super) actor: Rc<Actor>,
    pub(super) place: Place,
    /// The local transform and the mount that `place` came from.
    pub(super) local: Transform,
    pub(super) mount: Mount,
    pub(super) velocity: Velocity,
    /// Set between PhysX moving the body and its `Transform` being written.
    pub(super) moved: bool,
    /// The step before which it was created, or last teleported.
    pub(super) jumped: u64,
    /// Boxed, since a step spends its time loading these records and needs only the next field of it.
    pub(super) body: Box<Body>,
    pub(super) is_interpolated: bool,
    aggregate: Option<(Entity, Aggregate)>,
    pub(super) serial: u64,
    pub(super) colliders: BTreeSet<Entity>,
    pub(super) joints: BTreeSet<Entity>,
}

impl Simulation {
    pub(crate) fn notice_body(&self, entity: Entity) {
        self.stale_bodies.push(entity);
    }

    /// Marks a body stale, unless all that changed is what the last step wrote back.
    pub(crate) fn notice_motion(&self, entity: Entity, placement: &WorldTransform, velocity: Option<&Velocity>) {
        let is_current = self.bodies.get(&entity).is_some_and(|record| {
            record.place.placement == placement.affine() && velocity.is_none_or(|velocity| record.velocity == *velocity)
        });
        if !is_current {
            self.notice_body(entity);
        }
    }

    /// Creates a new body with its colliders now. The next step looks at them again, and refuses what is wrong.
    pub(crate) fn initialise_body(&mut self, world: &mut World, entity: Entity) {
        self.stale_bodies.push(entity);
        if let Some(record) = self.bodies.get(&entity) {
            // Left alone, the new component's bad values would give way to their defaults.
            if let Some(Err(cause)) = world.get::<Body>(entity).map(Body::check) {
                self.faults.refuse(Some(entity), "Body", cause.to_string());
                world.get_mut::<Body>(entity).into_iter().for_each(|body| body.copy_from(&record.body));
            }
            return;
        }
        self.faults.is_muted = true;
        self.sync_filtering(world);
        self.sync_body(world, entity);
        let mut parts = vec![entity];
        while let Some(part) = parts.pop() {
            if world.has::<Collider>(part) {
                self.stale_colliders.push(part);
                self.sync_collider(world, part);
            }
            for child in world.children(part) {
                if !world.has::<Body>(child) {
                    parts.push(child);
                } else if let Some(below) = self.bodies.get(&child) {
                    // This may be a nearer ancestor than the one they hold to.
                    below.joints.iter().for_each(|&joint| self.stale_joints.push(joint));
                }
            }
        }
        self.each_stale(|this| &mut this.stale_masses, Self::sync_mass);
        self.faults.is_muted = false;
    }

    /// The entity has stopped being a body: it was despawned or disabled, or lost its `Body`.
    pub(crate) fn forget_body(&mut self, entity: Entity) {
        self.release_body(entity);
        ["Body", "Transform", "Velocity"].into_iter().for_each(|name| self.faults.forget(entity, name));
    }

    /// Leaves its colliders and joints stale, to join its replacement or a body further up.
    pub(super) fn release_body(&mut self, entity: Entity) {
        let Some(record) = self.bodies.swap_remove(&entity) else { return };
        for joint in record.joints {
            self.release_joint(joint);
            self.stale_joints.push(joint);
        }
        for collider in record.colliders {
            self.release_collider(collider);
            self.stale_colliders.push(collider);
        }
    }

    pub(crate) fn body_state(&self, entity: Entity) -> Option<BodyState> {
        let record = self.bodies.get(&entity)?;
        let is_driven = record.body.kind == BodyKind::Kinematic;
        Some(record.actor.state(if is_driven { record.velocity } else { Velocity::ZERO }))
    }

    /// Each component is refused alone, so a living body keeps the last good value of that one.
    pub(super) fn sync_body(&mut self, world: &World, entity: Entity) {
        let (Some(body), Some(placement), true) =
            (world.get(entity), placement(world, entity), world.is_enabled(entity))
        else {
            return self.forget_body(entity);
        };
        let holds = |at| world.has::<Aggregate>(at).then_some(Some(at));
        let aggregate = holds(entity).unwrap_or_else(|| self.aggregators.above(world, entity, holds));
        let aggregate = aggregate.and_then(|holder| Some((holder, *world.get(holder)?)));
        let settings = self.check_body(world, entity, body, aggregate).map(|()| (body.clone(), aggregate));
        let last = self.bodies.get(&entity);
        let place = match last {
            Some(last) if last.place.placement == placement => Ok(last.place),
            _ => Place::at(placement),
        };
        let settings = self.faults.conclude(Some(entity), "Body", settings);
        let settings = settings.or_else(|| last.map(|last| (Body::clone(&last.body), last.aggregate)));
        let place = self.faults.conclude(Some(entity), "Transform", place).or(last.map(|last| last.place));
        let (Some((body, aggregate)), Some(place)) = (settings, place) else { return };

        // Moving a static actor would leave what sleeps on it in mid-air. Replacing it wakes them.
        let is_outgrown = |last: &BodyRecord| {
            (last.body.kind, last.aggregate) != (body.kind, aggregate)
                || (body.kind == BodyKind::Static && last.place.pose != place.pose)
        };
        if last.is_none_or(is_outgrown) {
            self.release_body(entity);
            self.create_body(world, entity, body, aggregate, place);
        } else {
            self.configure_body(entity, body);
            self.move_body(world, entity, place);
        }
        self.sync_velocity(world, entity);
    }

    fn check_body(
        &self,
        world: &World,
        entity: Entity,
        body: &Body,
        aggregate: Option<(Entity, Aggregate)>,
    ) -> Result<(), Cause> {
        body.check()?;
        let last = self.bodies.get(&entity);
        let mut outcome = Ok(());
        if let Some(last) = last.filter(|last| body.kind == BodyKind::Dynamic && last.body.kind != body.kind) {
            let mut colliders = last.colliders.iter().filter_map(|&collider| world.get::<Collider>(collider));
            outcome = colliders.try_for_each(|collider| collider.shape.check_volume("part of a dynamic body"));
        }
        let joined = aggregate.filter(|_| last.is_none_or(|last| last.aggregate != aggregate));
        if joined.and_then(|aggregate| self.existing_group(aggregate)).is_some_and(|group| group.is_full()) {
            outcome = Err(Cause::AggregateFull);
        }
        // These are mended by changing another entity, which this one would not notice.
        outcome.inspect_err(|_| self.stale_bodies.push(entity))
    }

    fn existing_group(&self, (holder, aggregate): (Entity, Aggregate)) -> Option<Rc<Group>> {
        self.groups.get(&holder).filter(|(made_for, _)| *made_for == aggregate)?.1.upgrade()
    }

    fn group(&mut self, wanted @ (holder, aggregate): (Entity, Aggregate)) -> Rc<Group> {
        self.existing_group(wanted).unwrap_or_else(|| {
            if self.groups.len() == self.groups.capacity() {
                self.groups.retain(|_, (_, group)| group.strong_count() > 0);
            }
            let group = Rc::new(Group::new(&self.scene, aggregate));
            self.groups.insert(holder, (aggregate, Rc::downgrade(&group)));
            group
        })
    }

    fn create_body(
        &mut self,
        world: &World,
        entity: Entity,
        body: Body,
        aggregate: Option<(Entity, Aggregate)>,
        place: Place,
    ) {
        // One that was refused a new aggregate stays in its old one, whose group may since have filled.
        let group = aggregate.map(|aggregate| self.group(aggregate)).filter(|group| !group.is_full());
        let actor = Rc::new(Actor::new(&self.scene, group, entity, body.kind, place.pose));
        actor.configure(&body);
        self.stale_masses.push(entity);
        self.created += 1;
        let record = BodyRecord {
            actor,
            place,
            local: world.get(entity).copied().unwrap_or_default(),
            mount: Mount::of(world, entity),
            velocity: Velocity::ZERO,
            moved: false,
            jumped: self.steps,
            is_interpolated: body.interpolated,
            body: Box::new(body),
            aggregate,
            serial: self.created,
            colliders: BTreeSet::new(),
            joints: BTreeSet::new(),
        };
        self.bodies.insert(entity, record);
    }

    fn configure_body(&mut self, entity: Entity, body: Body) {
        let Some(record) = self.bodies.get_mut(&entity).filter(|record| *record.body != body) else { return };
        if (record.body.mass(), record.body.center_of_mass) != (body.mass(), body.center_of_mass) {
            self.stale_masses.push(entity);
        }
        record.actor.configure(&body);
        record.actor.wake();
        (record.is_interpolated, *record.body) = (body.interpolated, body);
    }

    fn move_body(&mut self, world: &World, entity: Entity, place: Place) {
        let is_left_behind = self.bodies[&entity].place.pose != place.pose && self.is_left_behind(world, entity);
        let record = &mut self.bodies[&entity];
        (record.local, record.mount) = (world.get(entity).copied().unwrap_or_default(), Mount::of(world, entity));
        record.place.placement = place.placement;
        if is_left_behind {
            self.write_back.note_unwritten(entity);
        } else if record.place.pose != place.pose {
            let jumps = record.jumped == self.steps || self.teleported.contains(&entity);
            if record.body.kind == BodyKind::Kinematic && !jumps {
                self.write_back.note_travel(entity, record.place.pose);
                record.actor.travel_to(place.pose);
            } else {
                record.jumped = self.steps;
                record.actor.jump_to(place.pose);
            }
            record.place.pose = place.pose;
        }
        if !is_same_scale(record.place.scale, place.scale) {
            record.place.scale = place.scale;
            record.colliders.iter().for_each(|&collider| self.stale_colliders.push(collider));
            record.joints.iter().for_each(|&joint| self.stale_joints.push(joint));
            self.stale_masses.push(entity);
        }
    }

    fn sync_velocity(&mut self, world: &World, entity: Entity) {
        let record = &mut self.bodies[&entity];
        let Some(&velocity) = world.get::<Velocity>(entity) else { return };
        if self.faults.conclude(Some(entity), "Velocity", check_velocity(velocity)).is_some()
            && record.velocity != velocity
        {
            record.velocity = velocity;
            record.actor.set_velocity(velocity, true);
            if record.body.kind != BodyKind::Dynamic {
                self.write_back.note_velocity(entity);
            }
        }
    }

    pub(super) fn sync_mass(&mut self, entity: Entity) {
        if let Some(BodyRecord { actor, body, place, .. }) = self.bodies.get(&entity) {
            let centre = body.center_of_mass.map(|centre| centre * place.scale);
            let outcome = check_length("distance after scaling", centre.unwrap_or_default(), *SIZES.end());
            if let Err(cause) = &outcome {
                self.faults.refuse(Some(entity), "centre of mass", cause.to_string());
            }
            actor.update_mass(body.mass(), outcome.ok().and(centre));
            actor.wake();
        }
    }
}
