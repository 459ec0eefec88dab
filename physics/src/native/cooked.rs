//! Hulls, triangle meshes and height fields in the form that PhysX collides. They belong to no scene.

use std::ptr::NonNull;

use leveret_core::math::{UVec2, Vec3};
use physx_sys as px;

use super::sdk::{Sdk, tolerances};
use super::take_messages;
use crate::refusal::Cause;

/// `T` begins with a `PxRefCounted`.
pub(crate) struct Cooked<T>(NonNull<T>);

pub(crate) type ConvexMesh = Cooked<px::PxConvexMesh>;
pub(crate) type TriangleMesh = Cooked<px::PxTriangleMesh>;
pub(crate) type HeightField = Cooked<px::PxHeightField>;

// SAFETY: only its atomic reference count ever changes.
unsafe impl<T> Send for Cooked<T> {}
// SAFETY: as for `Send`.
unsafe impl<T> Sync for Cooked<T> {}

impl<T> Cooked<T> {
    fn cook(recipe: impl FnOnce(&px::PxCookingParams, *mut px::PxInsertionCallback) -> *mut T) -> Result<Self, Cause> {
        let sdk = Sdk::lock();
        // SAFETY: a constructor of plain data, and a getter of what is never released.
        let (params, registry) = unsafe {
            (px::PxCookingParams_new(&tolerances()), px::PxPhysics_getPhysicsInsertionCallback_mut(sdk.physics()))
        };
        let raw = recipe(&params, registry);
        // When it succeeds they are only advice, such as that a triangle is large.
        let messages = take_messages();
        NonNull::new(raw).map(Self).ok_or_else(|| Cause::Cooking(messages.join("; ")))
    }

    pub(super) fn raw(&self) -> *mut T {
        self.0.as_ptr()
    }
}

impl<T> Drop for Cooked<T> {
    fn drop(&mut self) {
        let _sdk = Sdk::lock();
        // SAFETY: this gives up the reference that `cook` was given. Shapes hold their own.
        unsafe { px::PxRefCounted_release_mut(self.raw().cast()) }
    }
}

fn describe<T>(data: &mut px::PxBoundedData, items: &[T]) -> Result<(), Cause> {
    data.count = u32::try_from(items.len()).map_err(|_| Cause::Cooking("it is too large".into()))?;
    (data.data, data.stride) = (items.as_ptr().cast(), size_of::<T>() as u32);
    Ok(())
}

impl ConvexMesh {
    /// Wraps finite points that enclose a volume.
    pub(crate) fn around(points: &[Vec3]) -> Result<Self, Cause> {
        // SAFETY: a constructor of plain data.
        let mut desc = unsafe { px::PxConvexMeshDesc_new() };
        describe(&mut desc.points, points)?;
        desc.flags = px::PxConvexFlags::ComputeConvex;
        let mut outcome = px::PxConvexMeshCookingResult::Success;
        // SAFETY: the points are triples of floats, which PhysX reads only during the call.
        Self::cook(|params, registry| unsafe { px::phys_PxCreateConvexMesh(params, &desc, registry, &mut outcome) })
    }
}

impl TriangleMesh {
    /// From a mesh of triangles.
    pub(crate) fn of(mesh: &leveret_assets::Mesh) -> Result<Self, Cause> {
        // SAFETY: a constructor of plain data.
        let mut desc = unsafe { px::PxTriangleMeshDesc_new() };
        let points: Vec<_> = mesh.vertices().iter().map(|vertex| vertex.position).collect();
        describe(&mut desc.points, &points)?;
        describe(&mut desc.triangles, mesh.indices().as_chunks::<3>().0)?;
        let mut outcome = px::PxTriangleMeshCookingResult::Success;
        // SAFETY: a mesh's points are finite and its indices name them. PhysX reads both only during the call.
        Self::cook(|params, registry| unsafe { px::phys_PxCreateTriangleMesh(params, &desc, registry, &mut outcome) })
    }
}

impl HeightField {
    /// A grid of at least two by two, with `height(x, z)` at each corner.
    pub(crate) fn of(size: UVec2, height: impl Fn(u32, u32) -> i16) -> Result<Self, Cause> {
        // A sample is a height and two bytes of flags. PhysX's rows run along Z.
        let corners = (0..size.x).flat_map(|x| (0..size.y).map(move |z| (x, z)));
        let samples: Vec<_> = corners.map(|(x, z)| [height(x, z), 0]).collect();
        // SAFETY: a constructor of plain data.
        let mut desc = unsafe { px::PxHeightFieldDesc_new() };
        (desc.nbRows, desc.nbColumns) = (size.x, size.y);
        desc.samples.data = samples.as_ptr().cast();
        desc.samples.stride = size_of::<px::PxHeightFieldSample>() as u32;
        // SAFETY: there are as many samples as described, which PhysX reads only during the call.
        Self::cook(|_, registry| unsafe { px::phys_PxCreateHeightField(&desc, registry) })
    }
}
