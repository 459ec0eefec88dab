//! How deep a probe is in a shape, where PhysX's queries do not say or say wrongly.

use std::mem::MaybeUninit;
use std::ptr::null_mut;

use leveret_core::math::Vec3;
use physx_sys::{self as px, PxGeometryType as Kind};

use super::{Cast, Geometry, from_px_pose, from_px_vector, to_px_pose, to_px_vector};
use crate::pose::Pose;

/// What is less deep than this in a surface is on it.
const SKIN: f32 = 1e-4;

const GUARD: px::PxGeometryQueryFlags = px::PxGeometryQueryFlags::SimdGuard;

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
        match (probe, self.kind) {
            (_, Kind::Trianglemesh | Kind::Heightfield) => self.penetration(probe, pose),
            // `computePenetration` forgets a hull's scale, and aborts if the two have one centre.
            (Geometry::Convex { .. }, _) | (_, Kind::Convexmesh) => self.nudge(probe, pose, Vec3::Y),
            _ => self.penetration(probe, pose),
        }
    }

    /// The point, normal and depth of a start inside it that PhysX may miss: that of a ray below a plane, or of a
    /// sweep that moves away from the triangles it is in.
    pub(super) fn missed_start(&self, cast: &Cast) -> Option<(Vec3, Vec3, f32)> {
        match (cast, self.kind) {
            (&Cast::Ray { origin, direction, .. }, Kind::Plane) => {
                let Pose { position, rotation } = from_px_pose(self.pose());
                ((origin - position).dot(rotation * Vec3::X) < -SKIN).then_some((origin, -direction, 0.0))
            }
            (&Cast::Sweep { ref geometry, pose, .. }, Kind::Trianglemesh | Kind::Heightfield) => {
                let rough @ (normal, depth) = self.penetration(geometry, pose).filter(|&(_, depth)| depth > SKIN)?;
                // In a crease a sweep finds a better way out, but it divides by zero if a round shape's core is in.
                let better = match *geometry {
                    Geometry::Sphere { radius } | Geometry::Capsule { radius, .. } if depth > radius - SKIN => None,
                    _ => self.nudge(geometry, pose, -normal),
                };
                let (normal, depth) = better.filter(|&(_, depth)| depth > 0.0).unwrap_or(rough);
                Some((pose.position, normal, depth))
            }
            _ => None,
        }
    }

    fn penetration(&self, probe: &Geometry, pose: Pose) -> Option<(Vec3, f32)> {
        let (from, at, mut normal, mut depth) = (&to_px_pose(pose), &self.pose(), to_px_vector(Vec3::Y), 0.0);
        // SAFETY: both geometries outlive the call, and the first is convex.
        let is_in = probe.lend(|probe| unsafe {
            px::PxGeometryQuery_computePenetration(&mut normal, &mut depth, probe, from, self.geometry, at, GUARD)
        });
        is_in.then(|| (from_px_vector(normal), depth))
    }

    /// The way out that a very short sweep finds.
    fn nudge(&self, probe: &Geometry, pose: Pose, direction: Vec3) -> Option<(Vec3, f32)> {
        let (from, at, along) = (&to_px_pose(pose), &self.pose(), &to_px_vector(direction.try_normalize()?));
        let mut found = MaybeUninit::<px::PxGeomSweepHit>::zeroed();
        let (flags, out) = (px::PxHitFlags::Default | px::PxHitFlags::Mtd, found.as_mut_ptr());
        // SAFETY: both geometries outlive the call, and the first is convex. PhysX fills the hit if it has one.
        probe.lend(|probe| unsafe {
            px::PxGeometryQuery_sweep(along, SKIN, probe, from, self.geometry, at, out, flags, 0.0, GUARD, null_mut())
                .then(|| (from_px_vector((*out).normal), (-(*out).distance).max(0.0)))
        })
    }
}
