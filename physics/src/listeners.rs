//! Callbacks that run inside each step, with the whole world.

use std::cell::Cell;
use std::rc::Rc;

use leveret_core::World;
use leveret_core::native::{ListenerId, Listeners, Owner};

use crate::Signal;

/// The moments of a step at which listeners run, in order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StepPhase {
    /// Before PhysX is told what changed. Whatever the listener spawns or writes takes part in this step.
    PreCollide,
    /// Once PhysX has been told. Probes find this step's colliders, and forces and impulses act in this step.
    Pre,
    /// Once transforms and velocities are written back.
    Post,
    /// After the contact listeners, and before the step's events are delivered.
    Last,
}

/// The step's listeners: a thread-bound resource, for code that must run inside the step. Prefer systems.
///
/// Each stays until it is removed or its owner is destroyed. One that is added during a step starts with the next.
#[derive(Clone, Default)]
pub struct StepListeners {
    /// Contact listeners have no phase, and only they are given a signal.
    all: Listeners<Option<StepPhase>, Option<Signal>>,
    hears_contacts: Rc<Cell<bool>>,
}

leveret_core::brief_debug!(StepListeners);

impl StepListeners {
    /// Calls `listener` in a phase of each step, after those that were added before it.
    pub fn on_step(
        &self,
        phase: StepPhase,
        owner: Option<Owner>,
        mut listener: impl FnMut(&mut World) + 'static,
    ) -> ListenerId {
        self.all.add(Some(phase), owner, move |world, _| listener(world))
    }

    /// Calls `listener` once for each pair's contact or trigger event, as the lesser collider is told it.
    pub fn on_contact(
        &self,
        owner: Option<Owner>,
        mut listener: impl FnMut(&mut World, &Signal) + 'static,
    ) -> ListenerId {
        self.hears_contacts.set(true);
        self.all.add(None, owner, move |world, signal| signal.iter().for_each(|signal| listener(world, signal)))
    }

    /// Removes a listener at once, and says whether it was there.
    pub fn remove(&self, id: ListenerId) -> bool {
        self.all.remove(id)
    }

    pub(crate) fn hears_contacts(world: &World) -> bool {
        world.thread_bound::<Self>().is_some_and(|listeners| listeners.hears_contacts.get())
    }

    pub(crate) fn begin_step(world: &World) {
        world.thread_bound::<Self>().into_iter().for_each(|listeners| listeners.all.begin_step());
    }

    pub(crate) fn call(world: &mut World, phase: StepPhase) {
        if let Some(Self { all, .. }) = world.thread_bound::<Self>().filter(|this| !this.all.is_empty()).cloned() {
            all.call(Some(phase), world, &None);
            if matches!(phase, StepPhase::PreCollide | StepPhase::Pre) {
                world.settle_next();
            }
        }
    }

    pub(crate) fn tell(world: &mut World, signals: Vec<Signal>) {
        if let Some(Self { all, .. }) = world.thread_bound::<Self>().cloned() {
            signals.into_iter().for_each(|signal| all.call(None, world, &Some(signal)));
        }
    }
}
