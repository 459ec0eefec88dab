//! A PhysX scene, and its step.

use std::ptr::{NonNull, null_mut};
use std::rc::Rc;

use leveret_core::math::Vec3;
use leveret_core::{Entity, Pool};
use physx_sys::{self as px, PxSceneFlags};

use super::dispatcher::Dispatcher;
use super::reports::{Reports, filter_pair, record_contacts};
use super::sdk::{Sdk, tolerances};
use super::{Actor, TouchReport, to_px_vector};

pub(crate) struct Scene {
    raw: NonNull<px::PxScene>,
    callbacks: *mut px::PxSimulationEventCallback,
    // PhysX keeps pointers to these two. Unlike a `Box`, an `Rc` may be aliased while it moves.
    dispatcher: Rc<Dispatcher>,
    reports: Rc<Reports>,
}

impl Scene {
    /// A scene with no gravity, whose steps are split for `threads` threads.
    pub(crate) fn new(threads: usize) -> Self {
        let dispatcher = Rc::new(Dispatcher::new(threads));
        let reports = Rc::new(Reports::default());
        let handlers = px::SimulationEventCallbackInfo {
            collision_callback: Some(record_contacts),
            collision_user_data: Rc::as_ptr(&reports).cast_mut().cast(),
            ..Default::default()
        };
        let sdk = Sdk::lock();
        // SAFETY: all that the description points at is freed only after the scene is released.
        let (raw, callbacks) = unsafe {
            let callbacks = px::create_simulation_event_callbacks(&handlers);
            let mut desc = px::PxSceneDesc_new(&tolerances());
            desc.cpuDispatcher = dispatcher.as_px();
            desc.simulationEventCallback = callbacks;
            desc.flags |= PxSceneFlags::EnableActiveActors | PxSceneFlags::ExcludeKinematicsFromActiveActors;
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

    /// Simulates `seconds`, on `pool` or else on this thread alone. Adds the bodies that were
    /// awake to `awake` and the contacts to `touches`, in no useful order, and returns PhysX's
    /// complaints.
    pub(crate) fn step(
        &self,
        seconds: f32,
        pool: Option<&Pool>,
        awake: &mut Vec<Entity>,
        touches: &mut Vec<TouchReport>,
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
            // SAFETY: every task has run, so this does not block. The list of actors is valid
            // until the scene next changes, and all of them are `Actor`s.
            unsafe {
                px::PxScene_fetchResults_mut(self.raw(), true, null_mut());
                let mut count = 0;
                let actors = px::PxScene_getActiveActors_mut(self.raw(), &mut count);
                awake.extend((0..count as usize).map(|index| Actor::entity(*actors.add(index))));
            }
            touches.append(&mut self.reports.borrow_mut());
        }
        let mut messages = self.dispatcher.take_messages();
        messages.append(&mut super::take_messages());
        messages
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
