//! The piles in bare `physx-sys`, with PhysX's own dispatcher and filter shader.
#![allow(unsafe_code, reason = "the baseline is PhysX's C++ interface with nothing around it")]

use std::ptr::{null, null_mut, without_provenance_mut};
use std::sync::MutexGuard;

use leveret_core::Time;
use leveret_core::math::{Quat, Vec3};
use leveret_physics::NativeCounts;
use physx_sys as px;

use super::piles::{BOX_SIZE, GROUND_CENTRE, GROUND_SIZE, Piles};
use super::{Simulation, sole_use_of_physx};

// Leveret's defaults.
const GRAVITY: Vec3 = Vec3::new(0.0, -9.81, 0.0);
const MASS: f32 = 1.0;
const FRICTION: f32 = 0.5;
const RESTITUTION: f32 = 0.0;
const ANGULAR_DAMPING: f32 = 0.05;
const SOLVER: px::PxSolverType = px::PxSolverType::Tgs;
const SOLVER_ITERATIONS: u32 = 8;
const PARTING_SPEED: f32 = 3.0;

/// What a worker does when it has no task.
#[derive(Clone, Copy)]
pub enum Idle {
    Sleep,
    Spin,
}

/// Owns everything that it points at but `physics`. Its scene is idle outside [`Self::frame`].
pub struct Bare {
    physics: *mut px::PxPhysics,
    dispatcher: *mut px::PxDefaultCpuDispatcher,
    scene: *mut px::PxScene,
    material: *mut px::PxMaterial,
    actors: Vec<*mut px::PxRigidActor>,
    /// A box's user data is its index here.
    poses: Vec<px::PxTransform>,
    _physx: MutexGuard<'static, ()>,
}

impl Bare {
    pub fn new(piles: Piles, workers: usize, idle: Idle) -> Self {
        let mut bare = Self::empty(workers, idle);
        bare.add_ground();
        piles.poses().for_each(|(position, rotation)| bare.add_box(transform(position, rotation)));
        bare
    }

    fn empty(workers: usize, idle: Idle) -> Self {
        let _physx = sole_use_of_physx();
        // A process may start PhysX only once, so `leveret-physics` is made to do it.
        NativeCounts::now();
        let mode = match idle {
            Idle::Sleep => px::PxDefaultCpuDispatcherWaitForWorkMode::WaitForWork,
            Idle::Spin => px::PxDefaultCpuDispatcherWaitForWorkMode::YieldThread,
        };
        // SAFETY: PhysX has started, is never released, and has no other user while `_physx` is
        // held. The dispatcher is released only after the scene.
        unsafe {
            let physics = px::phys_PxGetPhysics();
            let dispatcher = made(px::phys_PxDefaultCpuDispatcherCreate(workers as u32, null_mut(), mode, 0));
            let mut desc = px::PxSceneDesc_new(px::PxPhysics_getTolerancesScale(physics));
            desc.gravity = vector(GRAVITY);
            desc.solverType = SOLVER;
            desc.cpuDispatcher = dispatcher.cast();
            // Not `enable_custom_filter_shader`, whose first shader would serve Leveret's scenes too.
            desc.filterShader = px::get_default_simulation_filter_shader();
            desc.flags |= px::PxSceneFlags::EnableActiveActors;
            let scene = made(px::PxPhysics_createScene_mut(physics, &desc));
            let material = made(px::PxPhysics_createMaterial_mut(physics, FRICTION, FRICTION, RESTITUTION));
            Self { physics, dispatcher, scene, material, actors: Vec::new(), poses: Vec::new(), _physx }
        }
    }

    fn add_ground(&mut self) {
        let (pose, offset) = (transform(GROUND_CENTRE, Quat::IDENTITY), transform(Vec3::ZERO, Quat::IDENTITY));
        // SAFETY: the material and the idle scene are alive, PhysX copies the geometry and poses,
        // and each cast is to a first base class.
        unsafe {
            let cuboid = px::PxBoxGeometry_new_1(vector(GROUND_SIZE / 2.0));
            let geometry = (&raw const cuboid).cast();
            let ground = made(px::phys_PxCreateStatic(self.physics, &pose, geometry, self.material, &offset));
            px::PxScene_addActor_mut(self.scene, ground.cast(), null());
            self.actors.push(ground.cast());
        }
    }

    fn add_box(&mut self, pose: px::PxTransform) {
        let (density, offset) = (MASS / BOX_SIZE.element_product(), transform(Vec3::ZERO, Quat::IDENTITY));
        // SAFETY: the material and the idle scene are alive, PhysX copies the geometry and poses,
        // and each cast is to a first base class. PhysX never follows the user data.
        unsafe {
            let cuboid = px::PxBoxGeometry_new_1(vector(BOX_SIZE / 2.0));
            let geometry = (&raw const cuboid).cast();
            let body = made(px::phys_PxCreateDynamic(self.physics, &pose, geometry, self.material, density, &offset));
            px::PxRigidBody_setAngularDamping_mut(body.cast(), ANGULAR_DAMPING);
            px::PxRigidBody_setMaxDepenetrationVelocity_mut(body.cast(), PARTING_SPEED);
            px::PxRigidDynamic_setSolverIterationCounts_mut(body, SOLVER_ITERATIONS, 1);
            (*body).userData = without_provenance_mut(self.poses.len());
            px::PxScene_addActor_mut(self.scene, body.cast(), null());
            self.actors.push(body.cast());
        }
        self.poses.push(pose);
    }
}

impl Simulation for Bare {
    fn frame(&mut self) {
        // SAFETY: the scene is alive, and idle again once the blocking fetch returns. Its list has
        // `count` actors, all of them boxes, and is valid until the scene next changes.
        unsafe {
            px::PxScene_simulate_mut(self.scene, Time::DEFAULT_STEP.as_secs_f32(), null_mut(), null_mut(), 0, true);
            px::PxScene_fetchResults_mut(self.scene, true, null_mut());
            let mut count = 0;
            let active = px::PxScene_getActiveActors_mut(self.scene, &mut count);
            for index in 0..count as usize {
                let actor = *active.add(index);
                self.poses[(*actor).userData.addr()] = px::PxRigidActor_getGlobalPose(actor.cast());
            }
        }
    }

    fn positions(&mut self) -> Vec<Vec3> {
        self.poses.iter().map(|pose| Vec3::new(pose.p.x, pose.p.y, pose.p.z)).collect()
    }
}

impl Drop for Bare {
    fn drop(&mut self) {
        // SAFETY: the scene is idle, and each object is released once, after all that use it.
        unsafe {
            self.actors.iter().for_each(|&actor| px::PxRigidActor_release_mut(actor));
            px::PxScene_release_mut(self.scene);
            px::PxRefCounted_release_mut(self.material.cast());
            px::PxDefaultCpuDispatcher_release_mut(self.dispatcher);
        }
    }
}

fn made<T>(object: *mut T) -> *mut T {
    assert!(!object.is_null(), "PhysX could not make a {}", std::any::type_name::<T>());
    object
}

fn vector(Vec3 { x, y, z }: Vec3) -> px::PxVec3 {
    px::PxVec3 { x, y, z }
}

fn transform(position: Vec3, rotation: Quat) -> px::PxTransform {
    let [x, y, z, w] = rotation.to_array();
    px::PxTransform { q: px::PxQuat { x, y, z, w }, p: vector(position) }
}
