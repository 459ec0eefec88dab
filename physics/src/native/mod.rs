//! Owning wrappers around PhysX objects. No pointer leaves this module.
//!
//! Each wrapper keeps alive what its object depends on (shape or joint, then actor, then aggregate, then scene),
//! so they may be dropped in any order. [`Scene::step`] runs none of the game's code, so a scene is idle
//! whenever another of its wrappers is used. [`Shareable`] says how other threads may reach them.
//!
//! A release build of PhysX checks no arguments: callers pass only values that
//! [`crate::refusal`] has accepted.
#![allow(unsafe_code, reason = "PhysX is a C++ library")]

mod actor;
mod aggregate;
mod cooked;
mod dispatcher;
mod geometry;
mod joint;
#[cfg(test)]
pub(crate) mod journal;
mod material;
mod outline;
mod penetration;
mod query;
mod reports;
mod scene;
mod sdk;
mod shape;

use std::ops::{Deref, DerefMut};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use actor::{Actor, Motion};
pub(crate) use aggregate::Group;
pub(crate) use cooked::{ConvexMesh, HeightField, TriangleMesh};
pub(crate) use geometry::Geometry;
pub(crate) use joint::{JointDesc, NativeJoint};
use leveret_core::math::{Quat, Vec3};
pub(crate) use material::{Material, Surface};
use physx_sys::{PxQuat, PxTransform, PxVec3};
pub(crate) use query::{Cast, Filter};
pub(crate) use reports::{Meeting, Part, Reporting, Reports, Touch};
pub(crate) use scene::{Line, Scene};
pub use sdk::NativeCounts;
pub(crate) use sdk::take_messages;
pub(crate) use shape::{NativeShape, ShapeDesc};

use crate::pose::Pose;
use crate::simulation::Simulation;

/// A simulation that systems on any thread can be lent.
pub(crate) struct Shareable(Box<Simulation>);

// SAFETY: PhysX objects belong to no thread, and every `Rc` in a simulation is cloned only into that simulation,
// so they all move together.
unsafe impl Send for Shareable {}
// SAFETY: the methods of `Simulation` that take `&self` and are visible outside its module clone no `Rc`, and only
// read or query the scene, which PhysX allows from many threads at once. What they change is behind a `Mutex`.
unsafe impl Sync for Shareable {}

impl Shareable {
    pub(crate) fn new(simulation: Simulation) -> Self {
        Self(Box::new(simulation))
    }
}

impl Deref for Shareable {
    type Target = Simulation;

    fn deref(&self) -> &Simulation {
        &self.0
    }
}

impl DerefMut for Shareable {
    fn deref_mut(&mut self) -> &mut Simulation {
        &mut self.0
    }
}

/// Locks without a way to panic, as callbacks from PhysX must.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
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
