//! Joins the actors of each joint's bodies, once both are there.

use std::rc::Rc;

use leveret_core::prelude::*;

use super::Simulation;
use super::bodies::Place;
use super::lineage::{placement, transform_within};
use crate::joint::Zero;
use crate::native::{JointDesc, NativeJoint};
use crate::pose::Pose;
use crate::refusal::{Cause, MAX_DISTANCE, SIZES, check_length};
use crate::{BodyKind, JoinedTo, Joint, JointBroke, JointKind, JointState};

pub(super) struct JointRecord {
    native: NativeJoint,
    joint: Joint,
    /// With the far end where it really is.
    ends: Zero,
    pub(super) serial: u64,
    /// The step before which it was created.
    born: u64,
}

impl Simulation {
    pub(crate) fn notice_joint(&self, entity: Entity) {
        self.stale_joints.push(entity);
    }

    /// Creates a new joint now, if it can be. The next step looks at it again, and refuses what is wrong.
    pub(crate) fn initialise_joint(&mut self, world: &mut World, entity: Entity) {
        self.notice_joint(entity);
        if let Some(record) = self.joints.get(&entity) {
            // Left alone, the new component's bad values would give way to their defaults.
            if let Some(Err(cause)) = world.get::<Joint>(entity).map(Joint::check) {
                self.faults.refuse(Some(entity), "Joint", cause.to_string());
                world.get_mut::<Joint>(entity).into_iter().for_each(|joint| joint.copy_from(&record.joint));
            }
            return;
        }
        self.faults.is_muted = true;
        self.sync_joint(world, entity);
        self.faults.is_muted = false;
    }

    /// The entity has stopped being a joint.
    pub(crate) fn forget_joint(&mut self, entity: Entity) {
        self.release_joint(entity);
        self.faults.forget(entity, "Joint");
    }

    pub(super) fn release_joint(&mut self, entity: Entity) {
        let Some(JointRecord { native, joint, ends, .. }) = self.joints.swap_remove(&entity) else { return };
        drop(native);
        if let Some(other) = ends.other.filter(|_| !joint.collides) {
            self.reconsider_contacts([ends.body, other]);
        }
        for body in [Some(ends.body), ends.other].into_iter().flatten() {
            self.bodies.get_mut(&body).map(|record| record.joints.remove(&entity));
        }
    }

    pub(crate) fn joint_state(&self, entity: Entity) -> Option<JointState> {
        self.joints.get(&entity).map(|record| record.native.state())
    }

    pub(super) fn sync_joint(&mut self, world: &mut World, entity: Entity) {
        let Some(joint) = world.get::<Joint>(entity).filter(|joint| !joint.broken && world.is_enabled(entity)) else {
            return self.forget_joint(entity);
        };
        let (kept, [body, other]) = (joint.zero, joint.bodies(world, entity));
        // A joint just lets go of what was despawned.
        let named = if let JoinedTo::Body(named) = joint.to { Some(named) } else { None };
        let is_edited = self.joints.get(&entity).is_some_and(|record| record.joint.to != joint.to);
        let is_gone = |other: Entity| !world.contains(other);
        let is_widowed = (kept.and_then(|zero| zero.other))
            .is_some_and(|other| is_gone(other) || (!is_edited && named.is_some_and(is_gone)));
        if is_widowed && other.is_none() && joint.to != JoinedTo::World {
            if !named.is_some_and(is_gone) {
                // It may yet be given another body.
                self.notice_joint(entity);
            }
            return self.forget_joint(entity);
        }
        let outcome = self.join(world, entity, joint, body, other);
        if outcome == Err(Cause::Waiting) {
            self.release_joint(entity);
        }
        // What is wrong may be mended in either body, and nothing watches a named entity that is not one.
        if outcome.is_err() || (named.is_some() && named != other) {
            self.notice_joint(entity);
        }
        if let Some(zero) = self.faults.conclude(Some(entity), "Joint", outcome).filter(|&zero| Some(zero) != kept)
            && let Some(joint) = world.get_mut::<Joint>(entity)
        {
            joint.zero = Some(zero);
        }
    }

    /// Returns the joint's zero. Changes nothing if it refuses, unless the joint has been moved away from its bodies.
    fn join(
        &mut self,
        world: &World,
        entity: Entity,
        joint: &Joint,
        body: Option<Entity>,
        other: Option<Entity>,
    ) -> Result<Zero, Cause> {
        let is_moved = |record: &JointRecord| (Some(record.ends.body), record.ends.other) != (body, other);
        if self.joints.get(&entity).is_some_and(|record| is_moved(record) && record.joint.to == joint.to) {
            self.release_joint(entity);
        }
        joint.check()?;
        let body = body.ok_or(Cause::NoBody)?;
        match (joint.to, other) {
            (JoinedTo::Ancestor, None) => return Err(Cause::NoAncestor),
            (JoinedTo::Body(named), None) if world.contains(named) => {
                return Err(Cause::NoOtherBody(world.path(named)));
            }
            (JoinedTo::Body(_), None) => return Err(Cause::OtherIsGone),
            _ if other == Some(body) => return Err(Cause::JoinsItself),
            _ => {}
        }
        let (zero, ends) = self.ends(world, entity, joint, body, other)?;
        let kinds = [Some(body), other].map(|body| body.map_or(BodyKind::Static, |body| self.bodies[&body].body.kind));
        if !kinds.contains(&BodyKind::Dynamic) {
            // Kinematic bodies may be a ragdoll that is yet to fall.
            self.release_joint(entity);
            self.notice_joint(entity);
            return if kinds.contains(&BodyKind::Kinematic) { Ok(zero) } else { Err(Cause::NothingMoves) };
        }
        let mut joint = joint.clone();
        joint.zero = Some(zero);
        self.hold(entity, joint, ends);
        Ok(zero)
    }

    /// The joint's zero, and the same with its far end moved to its far anchor.
    fn ends(
        &self,
        world: &World,
        entity: Entity,
        joint: &Joint,
        body: Entity,
        other: Option<Entity>,
    ) -> Result<(Zero, Zero), Cause> {
        let place = |body| self.latest_place(world, body);
        let (own, others) = (place(body)?, other.map(place).transpose()?);
        let frame = Affine3A::from_scale(own.scale) * transform_within(world, entity, Some(body));
        let (pose, scale) = Pose::split(frame)?;
        let axis = (joint.axis * scale.signum()).normalize();
        let rotation = (pose.rotation * Quat::from_rotation_arc(Vec3::X, axis)).normalize();
        let near = Pose { position: frame.transform_point3(joint.anchor), rotation };
        check_length("distance from its body", near.position, *SIZES.end())?;

        let kept = joint.zero.filter(|zero| (zero.body, zero.other) == (body, other) && zero.near.is_near(near));
        // A teleport that was sent along with the joint comes first.
        let is_new = self.joints.get(&entity).is_some_and(|record| record.born == self.steps);
        let is_teleported = |body: Option<Entity>| body.is_some_and(|body| self.teleported.contains(&body));
        let kept = kept.filter(|_| !(is_new && (is_teleported(Some(body)) || is_teleported(other))));
        let far = others.map_or(Pose::IDENTITY, |others| others.pose.inverse()) * own.pose * near;
        let zero = kept.filter(|zero| zero.far.is_valid()).unwrap_or(Zero { body, other, near, far });
        let mut ends = Zero { near, ..zero };
        let by_default = matches!(joint.kind, JointKind::Distance { .. }) && other.is_some();
        if let Some(anchor) = joint.far_anchor.or(by_default.then_some(Vec3::ZERO)) {
            let named = if let JoinedTo::Body(named) = joint.to { Some(named) } else { other };
            let within = named.map_or(Affine3A::IDENTITY, |named| transform_within(world, named, other));
            ends.far.position = within.transform_point3(anchor) * others.map_or(Vec3::ONE, |others| others.scale);
            check_length("far anchor's distance", ends.far.position, MAX_DISTANCE)?;
        }
        Ok((zero, ends))
    }

    /// Between steps, the game may have moved a body since PhysX was told.
    fn latest_place(&self, world: &World, body: Entity) -> Result<Place, Cause> {
        // A body that has no record is disabled or refused.
        let told = self.bodies.get(&body).ok_or(Cause::Waiting)?.place;
        let moved = placement(world, body).filter(|&placement| placement != told.placement);
        Ok(moved.and_then(|placement| Place::at(placement).ok()).unwrap_or(told))
    }

    fn hold(&mut self, entity: Entity, joint: Joint, ends: Zero) {
        let Joint { break_force, break_torque, collides, .. } = joint;
        let Zero { body, other, near, far } = ends;
        let desc = || JointDesc { constraint: joint.kind.constraint(), near, far, break_force, break_torque, collides };
        if let Some(record) = self.joints.get_mut(&entity)
            && (record.ends.body, record.ends.other, record.joint.collides) == (body, other, collides)
            && ((record.joint == joint && record.ends == ends) || record.native.configure(&desc()))
        {
            (record.joint, record.ends) = (joint, ends);
            return;
        }
        self.release_joint(entity);
        let mut actor = |body: Entity| {
            let record = &mut self.bodies[&body];
            record.joints.insert(entity);
            Rc::clone(&record.actor)
        };
        let native = NativeJoint::new(entity, actor(body), other.map(actor), &desc());
        if let Some(other) = other.filter(|_| !collides) {
            self.reconsider_contacts([body, other]);
        }
        self.created += 1;
        self.joints.insert(entity, JointRecord { native, joint, ends, serial: self.created, born: self.steps });
    }

    /// Marks and tells those that broke in this step, in the order of their entities.
    pub(super) fn break_joints(&mut self, world: &mut World) {
        let mut broken = std::mem::take(&mut self.reports.broken_joints);
        broken.sort_unstable();
        for joint in broken {
            let Some(Zero { body, other, .. }) = self.joints.get(&joint).map(|record| record.ends) else { continue };
            self.release_joint(joint);
            world.get_mut::<Joint>(joint).into_iter().for_each(|joint| joint.broken = true);
            for target in [Some(joint), (body != joint).then_some(body)].into_iter().flatten() {
                world.send(target, JointBroke { joint, other_body: other });
            }
        }
    }
}
