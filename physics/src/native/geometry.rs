//! Shapes at their final size, on PhysX's own axes.

use std::sync::Arc;

use leveret_core::math::Vec3;
use physx_sys as px;

use super::{ConvexMesh, HeightField, TriangleMesh, to_px_vector};

pub(crate) enum Geometry {
    Cuboid {
        size: Vec3,
    },
    Sphere {
        radius: f32,
    },
    /// Along X, with `half_length` from its middle to the centre of each end.
    Capsule {
        radius: f32,
        half_length: f32,
    },
    /// Facing along X.
    Plane,
    Convex {
        mesh: Arc<ConvexMesh>,
        scale: Vec3,
    },
    Triangles {
        mesh: Arc<TriangleMesh>,
        scale: Vec3,
    },
    /// From its corner. `scale` is the size of a cell, and in Y of one unit of height.
    Heights {
        field: Arc<HeightField>,
        scale: Vec3,
    },
}

impl Geometry {
    /// Whether both are made of one cooked mesh, or neither is of any.
    pub(crate) fn has_mesh_of(&self, other: &Self) -> bool {
        let address = |geometry: &Self| match geometry {
            Self::Convex { mesh, .. } => mesh.raw().addr(),
            Self::Triangles { mesh, .. } => mesh.raw().addr(),
            Self::Heights { field, .. } => field.raw().addr(),
            _ => 0,
        };
        address(self) == address(other)
    }

    /// Lends PhysX's description of it for the length of a call.
    pub(super) fn lend<R>(&self, call: impl FnOnce(*const px::PxGeometry) -> R) -> R {
        // Each kind of geometry begins with a `PxGeometry`.
        fn base<G>(geometry: &G) -> *const px::PxGeometry {
            std::ptr::from_ref(geometry).cast()
        }
        // SAFETY: constructors of plain data, which only copy the pointers that they are given.
        unsafe {
            let stretch = |scale| px::PxMeshScale_new_2(&to_px_vector(scale));
            let plain = px::PxMeshGeometryFlags::empty();
            match *self {
                Self::Cuboid { size } => call(base(&px::PxBoxGeometry_new_1(to_px_vector(size / 2.0)))),
                Self::Sphere { radius } => call(base(&px::PxSphereGeometry_new(radius))),
                Self::Capsule { radius, half_length } => call(base(&px::PxCapsuleGeometry_new(radius, half_length))),
                Self::Plane => call(base(&px::PxPlaneGeometry_new())),
                Self::Convex { ref mesh, scale } => {
                    let bounds = px::PxConvexMeshGeometryFlags::TightBounds;
                    call(base(&px::PxConvexMeshGeometry_new(mesh.raw(), &stretch(scale), bounds)))
                }
                Self::Triangles { ref mesh, scale } => {
                    call(base(&px::PxTriangleMeshGeometry_new(mesh.raw(), &stretch(scale), plain)))
                }
                Self::Heights { ref field, scale } => {
                    call(base(&px::PxHeightFieldGeometry_new(field.raw(), plain, scale.y, scale.x, scale.z)))
                }
            }
        }
    }
}
