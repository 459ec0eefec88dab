//! Acts on the events that push and move bodies.

use std::iter::once;

use leveret_core::prelude::*;

use super::Simulation;
use super::lineage::transform_within;
use crate::native::Actor;
use crate::pose::Pose;
use crate::refusal::{Cause, MAX_SPEED, check_length};
use crate::state::{PhysicsState, Push};
use crate::{Body, BodyKind, BodyState, Force, Impulse, Teleport, Velocity};

impl Simulation {
    pub(super) fn push(&mut self, entity: Entity, push: Push, seconds: f32) {
        let Some(record) = self.bodies.get(&entity).filter(|record| record.body.kind == BodyKind::Dynamic) else {
            return;
        };
        let actor: &Actor = &record.actor;
        let state = actor.state(Velocity::ZERO);
        if !push.is_gentle() && self.drowsy.remove(&entity) {
            actor.configure(&record.body);
        }
        let (name, outcome) = match push {
            Push::Wake => return actor.wake(),
            Push::Sleep if state.is_asleep => return,
            Push::Sleep => {
                self.write_back.note_unwritten(entity);
                self.drowsy.insert(entity);
                return actor.freeze();
            }
            _ if push.is_gentle() && (state.is_asleep || self.drowsy.contains(&entity)) => return,
            Push::Force(Force { linear, angular, point, gentle }) => {
                let torque = angular + torque_of(&state, linear, point);
                let outcome = velocity_after(&state, linear * seconds, torque * seconds);
                ("Force", outcome.map(|_| actor.add_force(linear, torque, !gentle)))
            }
            Push::Impulse(Impulse { linear, angular, point, gentle }) => {
                let outcome = velocity_after(&state, linear, angular + torque_of(&state, linear, point));
                ("Impulse", outcome.map(|velocity| actor.set_velocity(velocity, !gentle)))
            }
        };
        if let Err(cause) = outcome {
            self.faults.refuse(Some(entity), name, cause.to_string());
        }
    }

    /// They were first held still for a step, since PhysX wakes a body when it finds that a contact has ended.
    pub(super) fn lull_drowsy(&mut self) {
        for record in std::mem::take(&mut self.drowsy).iter().filter_map(|body| self.bodies.get(body)) {
            record.actor.configure(&record.body);
            record.actor.sleep();
        }
    }

    /// Writes transforms, which the rest of the step then notices.
    pub(crate) fn apply_teleports(&mut self, world: &mut World) {
        PhysicsState::lend(
            world,
            |state| &mut state.teleports,
            |teleports, world| {
                for (entity, teleport) in teleports.drain(..) {
                    if let Err(cause) = self.teleport(world, entity, teleport) {
                        self.faults.refuse(Some(entity), "Teleport", cause.to_string());
                    }
                }
            },
        );
        let pushes = world.resource_mut::<PhysicsState>().into_iter().flat_map(|state| &mut state.pushes);
        // A point that was chosen before a teleport is a point of the body where it was.
        for (body, push) in pushes.filter(|(body, _)| self.teleported.contains(body)) {
            if let Push::Force(Force { linear, angular, point, .. })
            | Push::Impulse(Impulse { linear, angular, point, .. }) = push
                && let Some(state) = self.body_state(*body)
            {
                *angular += torque_of(&state, *linear, point.take());
            }
        }
    }

    fn teleport(&mut self, world: &mut World, entity: Entity, teleport: Teleport) -> Result<(), Cause> {
        let Some(&local) = world.get::<Transform>(entity) else { return Ok(()) };
        let rotation = teleport.check()?;
        // An earlier teleport may have moved an ancestor since world transforms were computed.
        let parent = world.provider::<Transform, FromParents>(entity).map(|above| transform_within(world, above, None));
        // Its old place may be the very thing that was refused.
        let unplaced = Transform::from_scale(local.scale).to_affine();
        let (_, scale) = Pose::split(parent.map_or(unplaced, |parent| parent * unplaced))?;
        let moved = Pose { position: teleport.position, rotation }.to_local(parent, local.scale, scale);
        let moved = if teleport.rotation.is_some() { moved } else { moved.with_rotation(local.rotation) };
        world.get_mut(entity).into_iter().for_each(|local| *local = moved);

        let bodies: Vec<_> =
            once(entity).chain(world.descendants(entity)).filter(|&at| world.has::<Body>(at)).collect();
        for &body in bodies.iter().filter(|_| !teleport.keeps_velocity) {
            world.get_mut(body).into_iter().for_each(|velocity| *velocity = Velocity::ZERO);
        }
        self.teleported.extend(bodies);
        Ok(())
    }
}

fn torque_of(body: &BodyState, force: Vec3, point: Option<Vec3>) -> Vec3 {
    point.map_or(Vec3::ZERO, |point| (point - body.center_of_mass).cross(force))
}

fn velocity_after(body: &BodyState, impulse: Vec3, twist: Vec3) -> Result<Velocity, Cause> {
    let linear = body.velocity.linear + impulse / body.mass;
    let angular = body.velocity.angular + body.inverse_inertia * twist;
    check_length("resulting speed", linear, MAX_SPEED)?;
    check_length("resulting spin", angular, MAX_SPEED)?;
    Ok(Velocity { linear, angular })
}
