//! Actors that the broad phase treats as one.

use std::ptr::NonNull;
use std::rc::Rc;

use physx_sys as px;

use super::Scene;
use super::sdk::Sdk;
use crate::Aggregate;

pub(crate) struct Group {
    raw: NonNull<px::PxAggregate>,
    _scene: Rc<Scene>,
}

impl Group {
    pub(crate) fn new(scene: &Rc<Scene>, aggregate: Aggregate) -> Self {
        let mut sdk = Sdk::lock();
        // SAFETY: the scene is idle, and `Self` keeps it alive. The limit on shapes reserves nothing without a GPU.
        let raw = unsafe {
            let hint = px::phys_PxGetAggregateFilterHint(px::PxAggregateType::Generic, aggregate.collides_with_itself);
            let raw = px::PxPhysics_createAggregate_mut(sdk.physics(), Aggregate::MAX_BODIES, u32::MAX, hint);
            let raw = NonNull::new(raw).expect("PhysX has no memory for an aggregate");
            px::PxScene_addAggregate_mut(scene.raw(), raw.as_ptr());
            raw
        };
        sdk.aggregates += 1;
        Self { raw, _scene: Rc::clone(scene) }
    }

    pub(super) fn raw(&self) -> *mut px::PxAggregate {
        self.raw.as_ptr()
    }

    pub(crate) fn is_full(&self) -> bool {
        // SAFETY: the aggregate is alive and its scene idle.
        unsafe { px::PxAggregate_getNbActors(self.raw()) >= Aggregate::MAX_BODIES }
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        let mut sdk = Sdk::lock();
        // SAFETY: the scene is alive and idle. The aggregate is empty, since each actor kept it alive.
        unsafe { px::PxAggregate_release_mut(self.raw()) };
        sdk.aggregates -= 1;
    }
}
