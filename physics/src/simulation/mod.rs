//! Keeps a PhysX scene in step with a world.
//!
//! Each simulated body and collider has a record of what PhysX was last told. Systems report the
//! entities that changed; those that differ from their records become *stale*. A step brings the
//! stale ones up to date, simulates, writes back the bodies that moved, and sends contacts.
//!
//! PhysX repeats its results only if it is told the same things in the same order, so the hash
//! maps here are for lookup, and all work is done in the order of entities.

mod bodies;
mod colliders;
mod materials;
mod touches;
mod write_back;

use std::mem::take;
use std::rc::Rc;

use leveret_core::prelude::*;
use rustc_hash::FxHashMap;

use self::bodies::BodyRecord;
use self::colliders::ColliderRecord;
use self::materials::Materials;
use self::touches::Touches;
use self::write_back::WriteBack;
use crate::native::Scene;
use crate::refusal::{MAX_SPEED, Refusal, check_length};
use crate::{Gravity, Impulse};

/// With fewer bodies awake than this, a step is over before other threads could help.
const BODIES_WORTH_SHARING: usize = 96;

pub(crate) struct Simulation {
    scene: Rc<Scene>,
    gravity: Vec3,
    bodies: FxHashMap<Entity, BodyRecord>,
    colliders: FxHashMap<Entity, ColliderRecord>,
    materials: Materials,
    stale_bodies: Vec<Entity>,
    stale_colliders: Vec<Entity>,
    stale_masses: Vec<Entity>,
    impulses: Vec<(Entity, Impulse)>,
    /// What was last said about a component, so that a lasting fault is reported once.
    refused: FxHashMap<(Option<Entity>, &'static str), String>,
    touches: Touches,
    write_back: WriteBack,
}

impl Simulation {
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            scene: Rc::new(Scene::new(threads)),
            gravity: Vec3::ZERO,
            bodies: FxHashMap::default(),
            colliders: FxHashMap::default(),
            materials: Materials::default(),
            stale_bodies: Vec::new(),
            stale_colliders: Vec::new(),
            stale_masses: Vec::new(),
            impulses: Vec::new(),
            refused: FxHashMap::default(),
            touches: Touches::default(),
            write_back: WriteBack::default(),
        }
    }

    pub(crate) fn queue_impulse(&mut self, body: Entity, impulse: Impulse) {
        self.impulses.push((body, impulse));
    }

    pub(crate) fn step(&mut self, world: &mut World) {
        let busy_bodies = self.write_back.awake_count() + self.stale_bodies.len();
        self.sync_gravity(world);
        self.each_stale(|this| &mut this.stale_bodies, |this, body| this.sync_body(world, body));
        self.each_stale(|this| &mut this.stale_colliders, |this, collider| this.sync_collider(world, collider));
        self.each_stale(|this| &mut this.stale_masses, Self::sync_mass);
        self.apply_impulses(world);

        let seconds = world.time().fixed_dt();
        let pool = (busy_bodies >= BODIES_WORTH_SHARING).then(|| world.pool());
        let awake = self.write_back.start_step();
        for message in self.scene.step(seconds, pool, awake, &mut self.touches.reports) {
            world.report(format_args!("PhysX: {message}"));
        }
        self.write_back.run(world, &mut self.bodies);
        self.touches.send(world);
    }

    /// Empties one of the stale lists, visiting each of its entities once, in order.
    fn each_stale(&mut self, list: fn(&mut Self) -> &mut Vec<Entity>, mut visit: impl FnMut(&mut Self, Entity)) {
        let mut entities = take(list(self));
        entities.sort_unstable();
        entities.dedup();
        for entity in entities.drain(..) {
            visit(self, entity);
        }
        *list(self) = entities;
    }

    fn sync_gravity(&mut self, world: &mut World) {
        let gravity = world.resource::<Gravity>().map_or(Vec3::ZERO, |gravity| gravity.0);
        let outcome = check_length("strength", gravity, MAX_SPEED);
        if outcome.is_ok() && gravity != self.gravity {
            self.gravity = gravity;
            self.scene.set_gravity(gravity);
            let mut bodies: Vec<_> = self.bodies.iter().collect();
            bodies.sort_unstable_by_key(|(entity, _)| **entity);
            for (_, record) in bodies {
                record.actor.wake();
            }
        }
        self.conclude(world, None, "Gravity", outcome);
    }

    fn apply_impulses(&mut self, world: &mut World) {
        for (entity, impulse) in self.impulses.drain(..) {
            let Some(BodyRecord { actor, .. }) = self.bodies.get(&entity) else { continue };
            let mut velocity = actor.velocity();
            velocity.linear += actor.response_to(impulse.linear);
            match check_length("resulting speed", velocity.linear, MAX_SPEED) {
                Ok(()) => actor.set_velocity(velocity),
                Err(refusal) => report(world, Some(entity), "Impulse", &refusal.to_string()),
            }
        }
    }

    /// Reports a refusal of `entity`'s component, or of a resource, unless it is the last one again.
    fn conclude(
        &mut self,
        world: &mut World,
        entity: Option<Entity>,
        subject: &'static str,
        outcome: Result<(), Refusal>,
    ) {
        let key = (entity, subject);
        match outcome.map_err(|refusal| refusal.to_string()) {
            Ok(()) => drop(self.refused.remove(&key)),
            Err(reason) if self.refused.get(&key) == Some(&reason) => {}
            Err(reason) => {
                report(world, entity, subject, &reason);
                self.refused.insert(key, reason);
            }
        }
    }
}

fn report(world: &mut World, entity: Option<Entity>, subject: &str, reason: &str) {
    let owner = entity.map_or_else(String::new, |entity| format!(" of `{}`", world.path(entity)));
    world.report(format_args!("physics refused the {subject}{owner}: {reason}"));
}
