//! A cooked convex hull.

use std::ptr::NonNull;

use leveret_core::math::Vec3;
use physx_sys as px;

use super::sdk::{Sdk, tolerances};
use super::take_messages;

pub(crate) struct ConvexMesh(NonNull<px::PxConvexMesh>);

// SAFETY: a cooked mesh belongs to no scene, and only its atomic reference count ever changes.
unsafe impl Send for ConvexMesh {}
// SAFETY: as for `Send`.
unsafe impl Sync for ConvexMesh {}

impl ConvexMesh {
    /// Wraps finite points that enclose a volume. The error is PhysX's own explanation.
    pub(crate) fn cook(points: &[Vec3]) -> Result<Self, String> {
        let count = u32::try_from(points.len()).map_err(|_| "too many points")?;
        let sdk = Sdk::lock();
        // SAFETY: `points` is `count` triples of floats, and PhysX reads it only during the call.
        let raw = unsafe {
            let mut desc = px::PxConvexMeshDesc_new();
            desc.points.data = points.as_ptr().cast();
            desc.points.stride = size_of::<Vec3>() as u32;
            desc.points.count = count;
            desc.flags = px::PxConvexFlags::ComputeConvex;
            let params = px::PxCookingParams_new(&tolerances());
            let registry = px::PxPhysics_getPhysicsInsertionCallback_mut(sdk.physics());
            let mut outcome = px::PxConvexMeshCookingResult::Success;
            px::phys_PxCreateConvexMesh(&params, &desc, registry, &mut outcome)
        };
        NonNull::new(raw).map(Self).ok_or_else(|| take_messages().join("; "))
    }

    pub(super) fn raw(&self) -> *mut px::PxConvexMesh {
        self.0.as_ptr()
    }
}

impl Drop for ConvexMesh {
    fn drop(&mut self) {
        let _sdk = Sdk::lock();
        // SAFETY: this gives up the reference that `cook` was given. Shapes hold their own.
        unsafe { px::PxConvexMesh_release_mut(self.raw()) }
    }
}
