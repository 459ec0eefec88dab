//! Attaches the shape of each collider to the actor of its body.

use std::iter::once;
use std::rc::Rc;

use leveret_core::math::Affine3A;
use leveret_core::prelude::*;

use super::Simulation;
use crate::native::{Material, Owner, Shape, ShapeDesc};
use crate::pose::{Pose, is_same_scale};
use crate::refusal::Refusal;
use crate::{Body, BodyKind, Collider};

pub(super) struct ColliderRecord {
    shape: Shape,
    collider: Collider,
    /// Relative to the pose of the body, so it includes the body's scale.
    placement: Affine3A,
    /// The scale that the shape was built at.
    scale: Vec3,
    _material: Rc<Material>,
}

impl Simulation {
    /// Marks a collider stale, unless it is on its body's own entity and merely moved with it.
    pub(crate) fn notice_collider(&mut self, entity: Entity, collider: &Collider) {
        let is_current = (self.colliders.get(&entity))
            .is_some_and(|record| record.shape.owner().body == entity && record.collider == *collider);
        if !is_current {
            self.stale_colliders.push(entity);
        }
    }

    /// The entity has stopped being a collider.
    pub(crate) fn forget_collider(&mut self, entity: Entity) {
        self.release_collider(entity);
        self.refused.remove(&(Some(entity), "Collider"));
    }

    pub(super) fn release_collider(&mut self, entity: Entity) {
        let Some(record) = self.colliders.remove(&entity) else { return };
        let owner = record.shape.owner();
        self.touches.sever(owner);
        if let Some(body) = self.bodies.get_mut(&owner.body) {
            body.colliders.remove(&entity);
            self.stale_masses.push(owner.body);
        }
    }

    pub(super) fn sync_collider(&mut self, world: &mut World, entity: Entity) {
        let Some(collider) = world.get::<Collider>(entity) else { return };
        if !world.is_enabled(entity) {
            return;
        }
        let body = world.provider::<Body, FromSelfOrParents>(entity);
        if (self.colliders.get(&entity)).is_some_and(|record| Some(record.shape.owner().body) != body) {
            self.release_collider(entity);
        }
        let outcome = body.ok_or(Refusal::NoBody).and_then(|body| {
            let owner = Owner { collider: entity, body };
            self.attach(owner, collider, relative_transform(world, owner))
        });
        self.conclude(world, Some(entity), "Collider", outcome);
    }

    /// Changes nothing if it refuses.
    fn attach(&mut self, owner: Owner, collider: &Collider, relative: Affine3A) -> Result<(), Refusal> {
        // Without a record the body was refused, which has been reported.
        let Some(body) = self.bodies.get(&owner.body) else { return Ok(()) };
        let placement = Affine3A::from_scale(body.scale) * relative;
        let actor = Rc::clone(&body.actor);
        let same_collider = (self.colliders.get_mut(&owner.collider)).filter(|record| record.collider == *collider);
        if same_collider.as_ref().is_some_and(|record| record.placement == placement) {
            return Ok(());
        }
        collider.check()?;
        let (pose, scale) = Pose::split(placement)?;
        let (geometry, pose) = collider.shape.place(pose, scale)?;

        // A shape that only moved keeps its contacts. On a static body it is replaced, to wake them.
        if let Some(record) = same_collider
            && actor.kind() != BodyKind::Static
            && is_same_scale(record.scale, scale)
        {
            record.placement = placement;
            record.shape.set_pose(pose);
            self.stale_masses.push(owner.body);
            return Ok(());
        }

        let material = self.materials.get(collider.friction, collider.restitution)?;
        self.release_collider(owner.collider);
        let desc = ShapeDesc {
            owner,
            geometry,
            pose,
            material: &material,
            density: collider.density,
            reports_contacts: collider.reports_contacts,
        };
        let record = ColliderRecord {
            shape: Shape::attach(&actor, &desc),
            collider: collider.clone(),
            placement,
            scale,
            _material: material,
        };
        self.colliders.insert(owner.collider, record);
        if let Some(body) = self.bodies.get_mut(&owner.body) {
            body.colliders.insert(owner.collider);
        }
        self.stale_masses.push(owner.body);
        Ok(())
    }
}

/// Multiplies local transforms: unlike a ratio of world ones, that stays exact as the body moves.
fn relative_transform(world: &World, owner: Owner) -> Affine3A {
    once(owner.collider)
        .chain(world.ancestors(owner.collider))
        .take_while(|&entity| entity != owner.body)
        .filter_map(|entity| world.get::<Transform>(entity))
        .fold(Affine3A::IDENTITY, |below, transform| transform.to_affine() * below)
}
