//! Keeps a PhysX scene in step with a world.
//!
//! Each simulated body, collider and joint has a record of what PhysX was last told. Systems report the entities
//! that changed, which become *stale*. A step brings the stale ones up to date, bodies first and joints last,
//! simulates, writes back the bodies that moved, and sends events. What has to wait for something stays stale.
//!
//! PhysX repeats its results only if it is told the same things in the same order, so stale entities are sorted
//! and no hash decides an order.

mod bodies;
mod colliders;
mod cooking;
mod faults;
mod joints;
mod lineage;
mod materials;
mod probes;
mod pushes;
#[cfg(test)]
mod scenarios;
mod stale;
mod touches;
mod write_back;

use std::collections::BTreeSet;
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use leveret_core::Pool;
use leveret_core::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use self::bodies::BodyRecord;
use self::colliders::ColliderRecord;
use self::cooking::Kitchen;
use self::faults::Faults;
use self::joints::JointRecord;
use self::lineage::Walks;
use self::materials::Materials;
use self::stale::Stale;
use self::write_back::WriteBack;
use crate::native::{Group, Line, Reporting, Reports, Scene};
use crate::refusal::{Cause, MAX_SPEED, check_length};
use crate::state::Push;
use crate::{
    Aggregate, Body, Collider, ContactBegan, ContactEnded, ContactStayed, Gravity, Joint, Layers, PhysicsDebug, Signal,
    StepListeners,
};

/// With fewer bodies awake than this, a step is over before other threads could help.
const BODIES_WORTH_SHARING: usize = 96;

/// Records lie in about the order of their entities, which is the order that a step visits them in.
type Records<R> = indexmap::IndexMap<Entity, R, FxBuildHasher>;

pub(crate) struct Simulation {
    scene: Rc<Scene>,
    bodies: Records<BodyRecord>,
    colliders: Records<ColliderRecord>,
    joints: Records<JointRecord>,
    groups: FxHashMap<Entity, (Aggregate, Weak<Group>)>,
    materials: Materials,
    kitchen: Kitchen,
    /// Counts the bodies and joints that were created, so that they can be released in reverse.
    created: u64,
    steps: u64,

    stale_bodies: Stale,
    stale_colliders: Stale,
    stale_masses: Stale,
    stale_joints: Stale,
    /// The bodies that have gained or lost a joint that keeps them from colliding.
    stale_filters: Stale,
    /// The holder of the aggregate above an entity. Between steps it is a guess, which the next one checks.
    aggregators: Walks<Option<Entity>>,
    /// Whether a kinematic body's travel is all that moves an entity in this step.
    travellers: Walks<bool>,
    assets_arrived: AtomicBool,
    /// The bodies that a `Teleport` has moved for this step.
    teleported: FxHashSet<Entity>,
    /// The bodies that are held still in this step, and sleep after it.
    drowsy: BTreeSet<Entity>,
    /// The colliders whose shapes were released since the last step.
    severed: Vec<Entity>,
    /// The solid colliders that were given shapes since the last step, on bodies that are not dynamic.
    intruders: Vec<Entity>,
    /// The pairs that have a trigger, so that telling of them costs nothing for each sleeping contact.
    trigger_pairs: BTreeSet<(Entity, Entity)>,

    gravity: Vec3,
    layers: Layers,
    reporting: Reporting,
    /// Moves on when a collider may have to be rebuilt though it has not changed.
    epoch: u64,
    debug: PhysicsDebug,
    /// The threads for the coming step, if it is worth sharing.
    pool: Option<Pool>,

    reports: Reports,
    lines: Vec<Line>,
    write_back: WriteBack,
    faults: Faults,
}

impl Simulation {
    pub(crate) fn new(threads: usize) -> Self {
        Self {
            scene: Rc::new(Scene::new(threads)),
            bodies: Records::default(),
            colliders: Records::default(),
            joints: Records::default(),
            groups: FxHashMap::default(),
            materials: Materials::default(),
            kitchen: Kitchen::default(),
            created: 0,
            steps: 0,
            stale_bodies: Stale::default(),
            stale_colliders: Stale::default(),
            stale_masses: Stale::default(),
            stale_joints: Stale::default(),
            stale_filters: Stale::default(),
            aggregators: Walks::default(),
            travellers: Walks::default(),
            assets_arrived: AtomicBool::new(false),
            teleported: FxHashSet::default(),
            drowsy: BTreeSet::new(),
            severed: Vec::new(),
            intruders: Vec::new(),
            trigger_pairs: BTreeSet::new(),
            gravity: Vec3::ZERO,
            layers: Layers::default(),
            reporting: Reporting::Nothing,
            epoch: 0,
            debug: PhysicsDebug::default(),
            pool: None,
            reports: Reports::default(),
            lines: Vec::new(),
            write_back: WriteBack::default(),
            faults: Faults::default(),
        }
    }

    /// Builds the scene of a world that was just loaded, so that probes find it before the next step.
    pub(crate) fn take_in_world(&mut self, world: &mut World) {
        fn having<T: Component>(world: &World) -> Vec<Entity> {
            let mut entities: Vec<_> = world.query::<&T>().map(|(entity, _)| entity).collect();
            entities.sort_unstable();
            entities
        }
        having::<Body>(world).into_iter().for_each(|body| self.initialise_body(world, body));
        having::<Collider>(world).into_iter().for_each(|collider| self.stale_colliders.push(collider));
        for entity in having::<Joint>(world) {
            match world.get::<Joint>(entity).and_then(|joint| joint.zero) {
                Some(_) => self.initialise_joint(world, entity),
                None => self.stale_joints.push(entity),
            }
        }
        self.resume(world);
        self.intruders.clear();
        self.steps += 1;
    }

    pub(crate) fn notice_assets(&self) {
        self.assets_arrived.store(true, Relaxed);
    }

    /// Tells PhysX all that has changed.
    pub(crate) fn sync(&mut self, world: &mut World) {
        let busy_bodies = self.write_back.awake_count() + self.stale_bodies.len();
        self.pool = (busy_bodies >= BODIES_WORTH_SHARING).then(|| world.pool().clone());
        self.sync_gravity(world);
        self.sync_filtering(world);
        let debug = world.resource::<PhysicsDebug>().copied().unwrap_or_default();
        if std::mem::replace(&mut self.debug, debug) != debug {
            self.scene.set_debug(debug);
        }
        if std::mem::take(self.assets_arrived.get_mut()) {
            self.review_colliders(|collider| collider.shape.uses_asset());
        }
        self.aggregators.forget();
        self.travellers.forget();
        self.each_stale(|this| &mut this.stale_bodies, |this, body| this.sync_body(world, body));
        self.each_stale(|this| &mut this.stale_colliders, |this, collider| this.sync_collider(world, collider));
        self.each_stale(|this| &mut this.stale_masses, Self::sync_mass);
        self.each_stale(|this| &mut this.stale_joints, |this, joint| this.sync_joint(world, joint));
        self.wake_around_intruders();
        self.teleported.clear();
        self.kitchen.throw_out_unused();
    }

    /// Uses up `pushes`, and simulates.
    pub(crate) fn step(&mut self, seconds: f32, pushes: &mut Vec<(Entity, Push)>) {
        self.each_stale(|this| &mut this.stale_filters, Self::refilter);
        // The gentle go last, to count if any other wakes their body.
        for is_gentle in [false, true] {
            let turn = pushes.iter().filter(|(_, push)| push.is_gentle() == is_gentle);
            turn.for_each(|&(body, push)| self.push(body, push, seconds));
        }
        pushes.clear();
        let (pool, awake) = (self.pool.take(), self.write_back.start_step());
        for message in self.scene.step(seconds, pool.as_ref(), awake, &mut self.reports) {
            self.faults.relay(message);
        }
        self.lull_drowsy();
        self.lines.clear();
        if self.debug != PhysicsDebug::default() {
            self.scene.read_lines(&mut self.lines);
        }
        self.steps += 1;
    }

    /// Tells the world what the step did. Returns what its contact listeners are to be told.
    pub(crate) fn finish(&mut self, world: &mut World) -> Vec<Signal> {
        self.write_back.run(world, &mut self.bodies, &mut self.faults);
        let signals = self.send_signals(world);
        self.break_joints(world);
        self.faults.end_step();
        signals
    }

    pub(crate) fn report_faults(&mut self, world: &mut World) {
        self.faults.report(world);
    }

    pub(crate) fn refuse(&mut self, entity: Entity, name: &'static str, cause: &Cause) {
        self.faults.refuse(Some(entity), name, cause.to_string());
    }

    /// The last that was accepted.
    pub(crate) fn gravity(&self) -> Vec3 {
        self.gravity
    }

    pub(crate) fn lines(&self) -> &[Line] {
        &self.lines
    }

    /// Visits each entity of a stale list once, in order. Those that it makes stale wait for the next time.
    fn each_stale(&mut self, list: fn(&mut Self) -> &mut Stale, mut visit: impl FnMut(&mut Self, Entity)) {
        let entities = list(self).take();
        entities.iter().for_each(|&entity| visit(self, entity));
        list(self).recycle(entities);
    }

    fn sync_gravity(&mut self, world: &World) {
        let gravity = world.resource::<Gravity>().map_or(Vec3::ZERO, |gravity| gravity.0);
        let outcome = check_length("strength", gravity, MAX_SPEED);
        if outcome.is_ok() && gravity != self.gravity {
            self.gravity = gravity;
            self.scene.set_gravity(gravity);
            self.bodies.values().for_each(|record| record.actor.wake());
        }
        self.faults.conclude(None, "Gravity", outcome);
    }

    /// Contacts that nothing would hear of are not reported.
    fn sync_filtering(&mut self, world: &World) {
        let reporting = if world.is_handled::<ContactStayed>() || StepListeners::hears_contacts(world) {
            Reporting::EachStep
        } else if world.is_handled::<ContactBegan>() || world.is_handled::<ContactEnded>() {
            Reporting::Changes
        } else {
            Reporting::Nothing
        };
        let none = Layers::default();
        let layers = world.resource().unwrap_or(&none);
        if reporting != self.reporting || *layers != self.layers {
            (self.reporting, self.layers) = (reporting, layers.clone());
            self.review_colliders(|_| true);
        }
    }
}

impl Drop for Simulation {
    /// Releases bodies and joints, the last to be created first.
    fn drop(&mut self) {
        let bodies = self.bodies.iter().map(|(&entity, record)| (record.serial, entity, true));
        let joints = self.joints.iter().map(|(&entity, record)| (record.serial, entity, false));
        let mut all: Vec<_> = bodies.chain(joints).collect();
        all.sort_unstable();
        for (_, entity, is_body) in all.into_iter().rev() {
            if is_body { self.release_body(entity) } else { self.release_joint(entity) }
        }
    }
}
