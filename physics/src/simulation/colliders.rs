//! Attaches the shape of each collider to the actor of its body.

use std::rc::Rc;

use leveret_core::prelude::*;

use super::Simulation;
use super::lineage::transform_within;
use crate::native::{Geometry, Material, NativeShape, Part, Reporting, ShapeDesc, Surface};
use crate::pose::{Pose, is_same_scale};
use crate::refusal::{Cause, SIZES, check_length};
use crate::{Body, BodyKind, Collider};

pub(super) struct ColliderRecord {
    shape: NativeShape,
    collider: Collider,
    /// Relative to the pose of the body, so it includes the body's scale.
    placement: Affine3A,
    epoch: u64,
    /// What the shape was built from.
    scale: Vec3,
    geometry: Geometry,
    filtering: (u64, u64, Reporting),
    _material: Rc<Material>,
}

impl Simulation {
    pub(crate) fn notice_collider(&self, entity: Entity) {
        self.stale_colliders.push(entity);
    }

    pub(crate) fn shapes(&self) -> impl Iterator<Item = (&Collider, &NativeShape, &Geometry)> {
        self.colliders.values().map(|record| (&record.collider, &record.shape, &record.geometry))
    }

    /// Has some colliders looked at again, though they have not changed.
    pub(super) fn review_colliders(&mut self, is_affected: fn(&Collider) -> bool) {
        self.epoch += 1;
        let affected = self.colliders.iter().filter(|(_, record)| is_affected(&record.collider));
        affected.for_each(|(&entity, _)| self.stale_colliders.push(entity));
    }

    /// The entity has stopped being a collider.
    pub(crate) fn forget_collider(&mut self, entity: Entity) {
        self.release_collider(entity);
        self.faults.forget(entity, "Collider");
    }

    pub(super) fn release_collider(&mut self, entity: Entity) {
        let Some(record) = self.colliders.swap_remove(&entity) else { return };
        let body = record.shape.part().body;
        self.severed.push(entity);
        if let Some(record) = self.bodies.get_mut(&body) {
            record.colliders.remove(&entity);
            self.stale_masses.push(body);
        }
    }

    pub(super) fn sync_collider(&mut self, world: &World, entity: Entity) {
        let Some(collider) = world.get::<Collider>(entity).filter(|_| world.is_enabled(entity)) else {
            return self.forget_collider(entity);
        };
        let body = world.provider::<Body, FromSelfOrParents>(entity);
        if (self.colliders.get(&entity)).is_some_and(|record| Some(record.shape.part().body) != body) {
            self.release_collider(entity);
        }
        let outcome = body.ok_or(Cause::NoBody).and_then(|body| {
            let relative = transform_within(world, entity, Some(body));
            // What is wrong may be mended elsewhere: in the body, the layers or a file.
            self.attach(Part { collider: entity, body }, collider, relative)
                .inspect_err(|_| self.notice_collider(entity))
        });
        self.faults.conclude(Some(entity), "Collider", outcome);
    }

    /// PhysX lets a body sleep on inside a shape that appears around it, unless that is awake itself.
    pub(super) fn wake_around_intruders(&mut self) {
        let records = self.intruders.drain(..).filter_map(|entity| self.colliders.get(&entity));
        let mut bodies: Vec<_> =
            records.flat_map(|record| self.scene.bodies_around(&record.shape, record.filtering.1)).collect();
        bodies.sort_unstable();
        bodies.dedup();
        bodies.iter().for_each(|body| self.bodies[body].actor.wake());
    }

    /// PhysX asks whether a joint keeps two bodies from colliding only when they first come near each other.
    pub(super) fn reconsider_contacts(&mut self, joined: [Entity; 2]) {
        let [Some(first), Some(second)] = joined.map(|body| self.bodies.get(&body)) else { return };
        if !first.colliders.is_empty() && !second.colliders.is_empty() {
            self.stale_filters.push(joined[usize::from(first.body.kind != BodyKind::Dynamic)]);
        }
    }

    pub(super) fn refilter(&mut self, body: Entity) {
        if let Some(record) = self.bodies.get(&body) {
            record.actor.refilter();
            record.actor.wake();
            self.severed.extend(&record.colliders);
        }
    }

    /// Changes nothing if it refuses.
    fn attach(&mut self, part: Part, collider: &Collider, relative: Affine3A) -> Result<(), Cause> {
        // Without a record the body was refused, which has been reported.
        let body = self.bodies.get(&part.body).ok_or(Cause::Waiting)?;
        let placement = Affine3A::from_scale(body.place.scale) * relative;
        let unchanged = (self.colliders.get_mut(&part.collider)).filter(|record| record.collider == *collider);
        if unchanged.as_ref().is_some_and(|record| (record.placement, record.epoch) == (placement, self.epoch)) {
            return Ok(());
        }
        let actor = Rc::clone(&body.actor);
        collider.check()?;
        if actor.kind() == BodyKind::Dynamic {
            collider.shape.check_volume("part of a dynamic body")?;
        }
        let reporting = if collider.reports_contacts { self.reporting } else { Reporting::Nothing };
        let filtering @ (layer, mask, _) =
            (self.layers.bit(&collider.layer)?, self.layers.bits(&collider.mask)?, reporting);
        let (mut pose, scale) = Pose::split(placement)?;
        pose.position += placement.transform_vector3(collider.offset);
        check_length("distance from its body", pose.position, *SIZES.end())?;
        let (geometry, within) = self.kitchen.prepare(&collider.shape, scale)?;
        let pose = pose * within;

        // A shape that only moved keeps its contacts. On a static body it is replaced, to wake them.
        if let Some(record) = unchanged
            && (actor.kind() != BodyKind::Static || record.placement == placement)
            && (is_same_scale(record.scale, scale) && record.geometry.has_mesh_of(&geometry))
            && record.filtering == filtering
        {
            record.epoch = self.epoch;
            if std::mem::replace(&mut record.placement, placement) != placement {
                record.shape.set_pose(pose);
                if !collider.trigger {
                    // A kinematic body disturbs its neighbours only while it has somewhere to go.
                    actor.travel_to(body.place.pose);
                }
                self.stale_masses.push(part.body);
            }
            return Ok(());
        }

        let material = self.materials.get(Surface::of(collider))?;
        self.release_collider(part.collider);
        let &Collider { density, trigger: is_trigger, .. } = collider;
        let desc = ShapeDesc { part, geometry, pose, material: &material, density, layer, mask, is_trigger, reporting };
        let record = ColliderRecord {
            shape: NativeShape::attach(&actor, &desc),
            collider: collider.clone(),
            placement,
            epoch: self.epoch,
            scale,
            geometry: desc.geometry,
            filtering,
            _material: material,
        };
        self.colliders.insert(part.collider, record);
        if !is_trigger && actor.kind() != BodyKind::Dynamic {
            self.intruders.push(part.collider);
        }
        self.bodies[&part.body].colliders.insert(part.collider);
        self.stale_masses.push(part.body);
        Ok(())
    }
}
