//! Creates, updates and releases the actor of each body.

use std::collections::BTreeSet;
use std::rc::Rc;

use leveret_core::math::Affine3A;
use leveret_core::prelude::*;

use super::Simulation;
use crate::native::Actor;
use crate::pose::{Pose, is_same_scale};
use crate::refusal::Refusal;
use crate::{Body, BodyKind, Velocity};

pub(super) struct BodyRecord {
    pub(super) actor: Rc<Actor>,
    pub(super) colliders: BTreeSet<Entity>,
    body: Body,
    /// The world transform that stands for `pose`. Any other is the game's doing.
    pub(super) placement: Affine3A,
    pub(super) pose: Pose,
    /// The world scale that the colliders were built for.
    pub(super) scale: Vec3,
    pub(super) velocity: Velocity,
    /// Set between PhysX moving the body and its `Transform` being written.
    pub(super) moved: bool,
}

impl Simulation {
    /// Marks a body stale, unless all that changed is what the last step wrote back.
    pub(crate) fn notice_body(
        &mut self,
        entity: Entity,
        body: &Body,
        placement: &WorldTransform,
        velocity: Option<&Velocity>,
    ) {
        let is_current = self.bodies.get(&entity).is_some_and(|record| {
            record.body == *body
                && record.placement == placement.affine()
                && velocity.is_none_or(|velocity| record.velocity == *velocity)
        });
        if !is_current {
            self.stale_bodies.push(entity);
        }
    }

    /// The entity has stopped being a body: it was despawned or disabled, or lost its `Body`.
    pub(crate) fn forget_body(&mut self, entity: Entity) {
        self.release_body(entity);
        for subject in ["Body", "Transform", "Velocity"] {
            self.refused.remove(&(Some(entity), subject));
        }
    }

    /// Leaves the body's colliders stale, to join its replacement or a body further up.
    fn release_body(&mut self, entity: Entity) {
        let colliders = self.bodies.remove(&entity).map(|record| record.colliders);
        for collider in colliders.into_iter().flatten() {
            self.release_collider(collider);
            self.stale_colliders.push(collider);
        }
    }

    /// Each component is refused alone, so a living body keeps the last good value of that one.
    pub(super) fn sync_body(&mut self, world: &mut World, entity: Entity) {
        let (Some(&body), Some(placement)) = (world.get::<Body>(entity), world.get::<WorldTransform>(entity)) else {
            return;
        };
        let placement = placement.affine();
        let last = self.bodies.get(&entity);
        let last_body = last.map(|record| record.body);
        let last_place = last.map(|record| (record.placement, record.pose, record.scale));

        let body = self.accept(world, entity, "Body", body.check().map(|()| body));
        let place = match last_place {
            Some(place) if place.0 == placement => Ok(place),
            _ => Pose::split(placement).map(|(pose, scale)| (placement, pose, scale)),
        };
        let place = self.accept(world, entity, "Transform", place);
        if let (Some(body), Some((placement, pose, scale))) = (body.or(last_body), place.or(last_place)) {
            self.place_body(entity, body, placement, pose, scale);
            self.sync_velocity(world, entity);
        }
    }

    fn accept<T>(
        &mut self,
        world: &mut World,
        entity: Entity,
        subject: &'static str,
        checked: Result<T, Refusal>,
    ) -> Option<T> {
        let outcome = checked.as_ref().map(drop).map_err(Refusal::clone);
        self.conclude(world, Some(entity), subject, outcome);
        checked.ok()
    }

    fn place_body(&mut self, entity: Entity, body: Body, placement: Affine3A, pose: Pose, scale: Vec3) {
        // Moving a static actor would leave what sleeps on it in mid-air. Replacing it wakes them.
        let must_replace = self.bodies.get(&entity).is_some_and(|record| {
            record.body.kind != body.kind || (body.kind == BodyKind::Static && record.pose != pose)
        });
        if must_replace {
            self.release_body(entity);
        }
        let record = self.bodies.entry(entity).or_insert_with(|| BodyRecord {
            actor: Rc::new(Actor::new(&self.scene, entity, body.kind, pose)),
            colliders: BTreeSet::new(),
            body,
            placement,
            pose,
            scale,
            velocity: Velocity::ZERO,
            moved: false,
        });
        record.actor.set_damping(body.linear_damping, body.angular_damping);
        record.body = body;
        record.placement = placement;
        if record.pose != pose {
            record.pose = pose;
            record.actor.move_to(pose);
        }
        if !is_same_scale(record.scale, scale) {
            record.scale = scale;
            self.stale_colliders.extend(&record.colliders);
        }
    }

    fn sync_velocity(&mut self, world: &mut World, entity: Entity) {
        let Some(&velocity) = world.get::<Velocity>(entity) else { return };
        let velocity = self.accept(world, entity, "Velocity", velocity.check().map(|()| velocity));
        if let (Some(velocity), Some(record)) = (velocity, self.bodies.get_mut(&entity))
            && record.velocity != velocity
        {
            record.velocity = velocity;
            record.actor.set_velocity(velocity);
        }
    }

    pub(super) fn sync_mass(&mut self, entity: Entity) {
        if let Some(record) = self.bodies.get(&entity) {
            record.actor.update_mass();
            record.actor.wake();
        }
    }
}
