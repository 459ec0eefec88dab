//! A PhysX scene, and its step.

use std::cell::RefCell;
use std::ptr::{NonNull, null_mut};
use std::rc::Rc;
use std::sync::Mutex;

use leveret_assets::Color;
use leveret_core::math::Vec3;
use leveret_core::{Entity, Pool};
use physx_sys::{self as px, PxSceneFlags};

use super::dispatcher::Dispatcher;
use super::reports::{callbacks, filter_pair};
use super::sdk::{Sdk, tolerances};
use super::{Actor, Motion, Reports, from_px_vector, lock, to_px_vector};
use crate::pose::Pose;
use crate::{PhysicsDebug, Velocity};

/// Slower collisions do not bounce, so that things come to rest. In metres a second.
const LEAST_BOUNCE: f32 = 1.0;

const ACTORS_IN_A_JOB: usize = 256;

pub(crate) type Line = (Vec3, Vec3, Color);

pub(crate) struct Scene {
    raw: NonNull<px::PxScene>,
    callbacks: *mut px::PxSimulationEventCallback,
    // PhysX keeps pointers to these two. Unlike a `Box`, an `Rc` may be aliased while it moves.
    dispatcher: Rc<Dispatcher>,
    reports: Rc<RefCell<Reports>>,
}

impl Scene {
    /// A scene with no gravity, whose steps are split for `threads` threads.
    pub(crate) fn new(threads: usize) -> Self {
        let dispatcher = Rc::new(Dispatcher::new(threads));
        let reports = Rc::default();
        let sdk = Sdk::lock();
        // SAFETY: all that the description points at is freed only after the scene is released.
        let (raw, callbacks) = unsafe {
            let callbacks = px::create_simulation_event_callbacks(&callbacks(Rc::as_ptr(&reports)));
            let mut desc = px::PxSceneDesc_new(&tolerances());
            desc.cpuDispatcher = dispatcher.as_px();
            desc.simulationEventCallback = callbacks;
            desc.bounceThresholdVelocity = LEAST_BOUNCE;
            // The default solver ignores locked movement, and topples a tall stack even with 48 iterations.
            // Stabilisation would help it, but makes resting bodies lighter than they are.
            desc.solverType = px::PxSolverType::Tgs;
            desc.flags |= PxSceneFlags::EnableActiveActors
                | PxSceneFlags::ExcludeKinematicsFromActiveActors
                | PxSceneFlags::EnableCcd;
            px::enable_custom_filter_shader(&mut desc, filter_pair, 0);
            (px::PxPhysics_createScene_mut(sdk.physics(), &desc), callbacks)
        };
        Self { raw: NonNull::new(raw).expect("PhysX has no memory for a scene"), callbacks, dispatcher, reports }
    }

    pub(super) fn raw(&self) -> *mut px::PxScene {
        self.raw.as_ptr()
    }

    pub(crate) fn set_gravity(&self, gravity: Vec3) {
        // SAFETY: the scene is alive and idle.
        unsafe { px::PxScene_setGravity_mut(self.raw(), &to_px_vector(gravity)) }
    }

    /// Chooses what each step draws. Shapes are left to [`Geometry::outline`](super::Geometry::outline).
    pub(crate) fn set_debug(&self, debug: PhysicsDebug) {
        use px::PxVisualizationParameter as Drawn;
        let sizes = [
            (Drawn::Scale, debug.contacts || debug.joints, 1.0),
            (Drawn::ContactPoint, debug.contacts, 1.0),
            (Drawn::ContactNormal, debug.contacts, 0.3),
            (Drawn::JointLocalFrames, debug.joints, 0.2),
            (Drawn::JointLimits, debug.joints, 0.3),
        ];
        for (drawn, is_shown, size) in sizes {
            // SAFETY: the scene is alive and idle.
            unsafe { px::PxScene_setVisualizationParameter_mut(self.raw(), drawn, if is_shown { size } else { 0.0 }) };
        }
    }

    /// Adds what the last step drew as it began.
    pub(crate) fn read_lines(&self, lines: &mut Vec<Line>) {
        let line = |from, to, argb: u32| (from_px_vector(from), from_px_vector(to), Color::hex(argb & 0xff_ffff));
        // SAFETY: the scene is idle, and its buffer holds as many of each as it counts.
        unsafe {
            let buffer = px::PxScene_getRenderBuffer_mut(self.raw());
            let (first, count) = (px::PxRenderBuffer_getLines(buffer), px::PxRenderBuffer_getNbLines(buffer));
            let drawn = (0..count as usize).map(|index| &*first.add(index));
            lines.extend(drawn.map(|drawn| line(drawn.pos0, drawn.pos1, drawn.color0)));
        }
    }

    /// Simulates `seconds`, on `pool` or else on this thread alone. Adds the bodies that were awake to `awake`,
    /// in no useful order, and what happened to `reports`. Returns PhysX's complaints.
    pub(crate) fn step(
        &self,
        seconds: f32,
        pool: Option<&Pool>,
        awake: &mut Vec<Motion>,
        reports: &mut Reports,
    ) -> Vec<String> {
        let started = {
            let _sdk = Sdk::lock();
            // SAFETY: the scene is alive and idle. This only queues a task on the dispatcher.
            unsafe { px::PxScene_simulate_mut(self.raw(), seconds, null_mut(), null_mut(), 0, true) }
        };
        if started {
            let dispatcher: &Dispatcher = &self.dispatcher;
            match pool {
                Some(pool) => pool.share(&|_| dispatcher.work()),
                None => dispatcher.work(),
            }
            // SAFETY: every task has run, so this does not block.
            unsafe { px::PxScene_fetchResults_mut(self.raw(), true, null_mut()) };
            self.read_motions(pool, awake);
            let mut recorded = self.reports.borrow_mut();
            reports.meetings.append(&mut recorded.meetings);
            reports.broken_joints.append(&mut recorded.broken_joints);
        }
        let mut messages = self.dispatcher.take_messages();
        messages.append(&mut super::take_messages());
        messages
    }

    fn read_motions(&self, pool: Option<&Pool>, motions: &mut Vec<Motion>) {
        #[repr(transparent)]
        struct Awake(*const px::PxRigidDynamic);
        // SAFETY: any number of threads may read an actor of a scene that is idle.
        unsafe impl Sync for Awake {}

        let mut count = 0;
        // SAFETY: the scene is idle.
        let first = unsafe { px::PxScene_getActiveActors_mut(self.raw(), &mut count) };
        if count == 0 {
            return;
        }
        // SAFETY: the list has that many pointers, and is valid until the scene next changes.
        let actors = unsafe { std::slice::from_raw_parts(first.cast::<Awake>(), count as usize) };
        motions.resize(actors.len(), Motion { body: Entity::NONE, pose: Pose::IDENTITY, velocity: Velocity::ZERO });
        let jobs = Mutex::new(actors.chunks(ACTORS_IN_A_JOB).zip(motions.chunks_mut(ACTORS_IN_A_JOB)));
        let next_job = || lock(&jobs).next();
        let work = |_| {
            for (actor, motion) in std::iter::from_fn(next_job).flat_map(|(actors, motions)| actors.iter().zip(motions))
            {
                // SAFETY: the list leaves out kinematic actors, and the scene is idle.
                *motion = unsafe { Actor::motion_of(actor.0) };
            }
        };
        match pool.filter(|_| actors.len() > ACTORS_IN_A_JOB) {
            Some(pool) => pool.share(&work),
            None => work(0),
        }
    }
}

impl Drop for Scene {
    fn drop(&mut self) {
        let _sdk = Sdk::lock();
        // SAFETY: the scene is idle, and empty because each actor kept it alive. Only the scene
        // used the callbacks.
        unsafe {
            px::PxScene_release_mut(self.raw());
            px::destroy_simulation_event_callbacks(self.callbacks);
        }
    }
}
