//! How deep a probe is in a shape, where PhysX's queries do not say or say wrongly.

use std::mem::MaybeUninit;

use leveret_core::math::Vec3;
use physx_sys::{self as px, PxGeometryType as Kind};

use super::{Cast, Geometry, from_px_pose, from_px_vector, to_px_pose, to_px_vector};
use crate::pose::Pose;

/// A ray that starts less deep than this in a plane starts on it.
const SKIN: f32 = 1e-4;

/// A shape's geometry, and its place in the world.
pub(super) struct Obstacle {
    geometry: *const px::PxGeometry,
    kind: Kind,
    shape: *const px::PxShape,
    actor: *const px::PxRigidActor,
}

impl Obstacle {
    /// # Safety
    /// `shape` is attached to `actor`, and their scene stays idle for as long as this lives.
    pub(super) unsafe fn new(shape: *const px::PxShape, actor: *const px::PxRigidActor) -> Self {
        // SAFETY: by the contract.
        unsafe {
            let geometry = px::PxShape_getGeometry(shape);
            Self { geometry, kind: px::PxGeometry_getType(geometry), shape, actor }
        }
    }

    fn pose(&self) -> px::PxTransform {
        // SAFETY: by the contract of `new`.
        unsafe { px::PxShapeExt_getGlobalPose(self.shape, self.actor) }
    }

    /// The direction and length of the shortest way out of it for a convex shape, if that is in it.
    pub(super) fn way_out(&self, probe: &Geometry, pose: Pose) -> Option<(Vec3, f32)> {
        // For these pairs `computePenetration` forgets a hull's scale, and a sweep does not.
        let needs_sweep = matches!(
            (probe, self.kind),
            (Geometry::Convex { .. }, Kind::Plane | Kind::Sphere) | (Geometry::Sphere { .. }, Kind::Convexmesh)
        );
        let (from, at, guard) = (&to_px_pose(pose), &self.pose(), px::PxGeometryQueryFlags::SimdGuard);
        // SAFETY: both geometries outlive the calls, and the first is convex. A hit is plain data.
        probe.lend(|probe| unsafe {
            let (mut normal, mut depth, other) = (to_px_vector(Vec3::Y), 0.0, self.geometry);
            if !needs_sweep {
                let is_in =
                    px::PxGeometryQuery_computePenetration(&mut normal, &mut depth, probe, from, other, at, guard);
                return is_in.then(|| (from_px_vector(normal), depth));
            }
            let mut found = MaybeUninit::<px::PxGeomSweepHit>::zeroed();
            let (flags, out) = (px::PxHitFlags::Default | px::PxHitFlags::Mtd, found.as_mut_ptr());
            px::PxGeometryQuery_sweep(
                &normal,
                SKIN,
                probe,
                from,
                other,
                at,
                out,
                flags,
                0.0,
                guard,
                std::ptr::null_mut(),
            )
            .then(|| (from_px_vector((*out).normal), (-(*out).distance).max(0.0)))
        })
    }

    /// The point, normal and depth of a start inside it that PhysX may miss: that of a ray below a plane, or of a
    /// box or hull that moves away from the triangles it is in.
    pub(super) fn missed_start(&self, cast: &Cast) -> Option<(Vec3, Vec3, f32)> {
        match (cast, self.kind) {
            (&Cast::Ray { origin, direction, .. }, Kind::Plane) => {
                let Pose { position, rotation } = from_px_pose(self.pose());
                ((origin - position).dot(rotation * Vec3::X) < -SKIN).then_some((origin, -direction, 0.0))
            }
            (
                Cast::Sweep { geometry: probe @ (Geometry::Cuboid { .. } | Geometry::Convex { .. }), pose, .. },
                Kind::Trianglemesh | Kind::Heightfield,
            ) => {
                let (normal, depth) = self.way_out(probe, *pose).filter(|&(_, depth)| depth > 0.0)?;
                Some((pose.position, normal, depth))
            }
            _ => None,
        }
    }
}
