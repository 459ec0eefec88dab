//! Owning wrappers around PhysX objects. No pointer leaves this module.
//!
//! Each wrapper keeps alive what its object depends on (shape, then actor, then scene), so
//! they may be dropped in any order. They are not `Send`, and [`Scene::step`] runs none of the
//! game's code, so nothing can touch a scene while it simulates.
//!
//! A release build of PhysX checks no arguments: callers pass only values that
//! [`crate::refusal`] has accepted.
#![allow(unsafe_code, reason = "PhysX is a C++ library")]

mod actor;
mod convex;
mod dispatcher;
mod reports;
mod scene;
mod sdk;
mod shape;

pub(crate) use actor::Actor;
pub(crate) use convex::ConvexMesh;
pub(crate) use reports::{Owner, Touch, TouchReport};
pub(crate) use scene::Scene;
pub use sdk::NativeCounts;
pub(crate) use sdk::take_messages;
pub(crate) use shape::{Geometry, Material, Shape, ShapeDesc};

use std::sync::{Mutex, MutexGuard, PoisonError};

use leveret_core::math::{Quat, Vec3};
use physx_sys::{PxQuat, PxTransform, PxVec3};

use crate::pose::Pose;

/// Locks without a way to panic, as callbacks from PhysX must.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

fn to_px_vector(Vec3 { x, y, z }: Vec3) -> PxVec3 {
    PxVec3 { x, y, z }
}

fn from_px_vector(PxVec3 { x, y, z }: PxVec3) -> Vec3 {
    Vec3 { x, y, z }
}

fn to_px_pose(pose: Pose) -> PxTransform {
    let [x, y, z, w] = pose.rotation.to_array();
    PxTransform { q: PxQuat { x, y, z, w }, p: to_px_vector(pose.position) }
}

fn from_px_pose(PxTransform { q, p }: PxTransform) -> Pose {
    Pose { position: from_px_vector(p), rotation: Quat::from_xyzw(q.x, q.y, q.z, q.w) }
}
