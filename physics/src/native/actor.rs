//! A rigid body in a scene.

use std::ptr::{NonNull, null, null_mut, without_provenance_mut};
use std::rc::Rc;

use leveret_core::Entity;
use leveret_core::math::{Mat3, Vec3};
use physx_sys as px;

#[cfg(test)]
use super::journal::{Call, note};
use super::sdk::Sdk;
use super::{Group, NativeShape, Scene, from_px_pose, from_px_vector, to_px_pose, to_px_vector};
use crate::pose::Pose;
use crate::refusal::MAX_SPEED;
use crate::{Body, BodyKind, BodyState, Velocity};

const WATER: f32 = 1000.0;

/// PhysX's own: the kinetic energy for each kilogram below which a body may sleep.
const SLEEP_ENERGY: f32 = 0.005;

/// The most metres a second at which overlapping bodies are eased apart. Without a limit they are flung.
const PARTING_SPEED: f32 = 3.0;

const _: () = assert!(size_of::<usize>() >= size_of::<u64>(), "an actor's user data is its entity");

/// Where a dynamic body is, and how it moves.
#[derive(Clone, Copy)]
pub(crate) struct Motion {
    pub(crate) body: Entity,
    pub(crate) pose: Pose,
    pub(crate) velocity: Velocity,
}

/// What only a dynamic body can do, the other kinds ignore.
pub(crate) struct Actor {
    raw: NonNull<px::PxRigidActor>,
    kind: BodyKind,
    #[cfg(test)]
    entity: Entity,
    _group: Option<Rc<Group>>,
    _scene: Rc<Scene>,
}

impl Actor {
    /// `group` is of the same scene, and not full.
    pub(crate) fn new(scene: &Rc<Scene>, group: Option<Rc<Group>>, entity: Entity, kind: BodyKind, pose: Pose) -> Self {
        #[cfg(test)]
        note(Call::CreateBody(entity));
        let pose = to_px_pose(pose);
        let mut sdk = Sdk::lock();
        // SAFETY: the pose is valid, and both kinds of actor begin with a `PxRigidActor`.
        let raw: *mut px::PxRigidActor = unsafe {
            match kind {
                BodyKind::Static => px::PxPhysics_createRigidStatic_mut(sdk.physics(), &pose).cast(),
                _ => px::PxPhysics_createRigidDynamic_mut(sdk.physics(), &pose).cast(),
            }
        };
        let raw = NonNull::new(raw).expect("PhysX has no memory for a body");
        sdk.actors += 1;
        // SAFETY: the actor is new, and a `PxRigidBody` unless it is static. The scene is idle.
        // `Self` keeps the scene and the group alive for as long as the actor.
        unsafe {
            let raw = raw.as_ptr();
            (*raw).userData = without_provenance_mut(entity.to_bits() as usize);
            match kind {
                BodyKind::Static => {}
                BodyKind::Dynamic => {
                    px::PxRigidBody_setMaxDepenetrationVelocity_mut(raw.cast(), PARTING_SPEED);
                    px::PxRigidBody_setMaxLinearVelocity_mut(raw.cast(), MAX_SPEED);
                    px::PxRigidBody_setMaxAngularVelocity_mut(raw.cast(), MAX_SPEED);
                }
                BodyKind::Kinematic => {
                    px::PxRigidBody_setRigidBodyFlag_mut(raw.cast(), px::PxRigidBodyFlag::Kinematic, true);
                }
            }
            match &group {
                Some(group) => px::PxAggregate_addActor_mut(group.raw(), raw.cast(), null()),
                None => px::PxScene_addActor_mut(scene.raw(), raw.cast(), null()),
            };
        }
        Self {
            raw,
            kind,
            #[cfg(test)]
            entity,
            _group: group,
            _scene: Rc::clone(scene),
        }
    }

    /// # Safety
    /// `raw` must belong to a live, dynamic `Actor`, in a scene that is idle.
    pub(super) unsafe fn motion_of(raw: *const px::PxRigidDynamic) -> Motion {
        // SAFETY: by the contract.
        unsafe {
            let linear = from_px_vector(px::PxRigidDynamic_getLinearVelocity(raw));
            let angular = from_px_vector(px::PxRigidDynamic_getAngularVelocity(raw));
            Motion {
                body: Entity::from_bits((*raw).userData.addr() as u64),
                pose: from_px_pose(px::PxRigidActor_getGlobalPose(raw.cast())),
                velocity: Velocity { linear, angular },
            }
        }
    }

    pub(crate) fn motion(&self) -> Option<Motion> {
        // SAFETY: the body is alive and its scene idle.
        self.dynamic().map(|body| unsafe { Self::motion_of(body) })
    }

    pub(super) fn raw(&self) -> *mut px::PxRigidActor {
        self.raw.as_ptr()
    }

    pub(crate) fn kind(&self) -> BodyKind {
        self.kind
    }

    fn dynamic(&self) -> Option<*mut px::PxRigidDynamic> {
        (self.kind == BodyKind::Dynamic).then_some(self.raw().cast())
    }

    pub(crate) fn pose(&self) -> Pose {
        // SAFETY: the actor is alive and its scene idle.
        from_px_pose(unsafe { px::PxRigidActor_getGlobalPose(self.raw()) })
    }

    pub(crate) fn jump_to(&self, pose: Pose) {
        // SAFETY: the actor is alive and its scene idle.
        unsafe { px::PxRigidActor_setGlobalPose_mut(self.raw(), &to_px_pose(pose), true) }
        // A kinematic body is asleep without a target, and would not notice its new neighbours.
        self.travel_to(pose);
    }

    /// Has a kinematic body go there during the next step.
    pub(crate) fn travel_to(&self, pose: Pose) {
        if self.kind == BodyKind::Kinematic {
            // SAFETY: the actor is alive and its scene idle. A kinematic one is a `PxRigidDynamic`.
            unsafe { px::PxRigidDynamic_setKinematicTarget_mut(self.raw().cast(), &to_px_pose(pose)) }
        }
    }

    /// Unless it `wakes`, a body that is nearly at rest goes on counting down to sleep.
    pub(crate) fn set_velocity(&self, velocity: Velocity, wakes: bool) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the body is alive and its scene idle.
        unsafe {
            px::PxRigidDynamic_setLinearVelocity_mut(body, &to_px_vector(velocity.linear), wakes);
            px::PxRigidDynamic_setAngularVelocity_mut(body, &to_px_vector(velocity.angular), wakes);
        }
    }

    /// For the length of the next step.
    pub(crate) fn add_force(&self, force: Vec3, torque: Vec3, wakes: bool) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the body is alive and its scene idle.
        unsafe {
            px::PxRigidBody_addForce_mut(body.cast(), &to_px_vector(force), px::PxForceMode::Force, wakes);
            px::PxRigidBody_addTorque_mut(body.cast(), &to_px_vector(torque), px::PxForceMode::Force, wakes);
        }
    }

    /// `driven` stands for the velocity of a body that is not dynamic.
    pub(crate) fn state(&self, driven: Velocity) -> BodyState {
        let pose @ Pose { position, rotation } = self.pose();
        let still = BodyState {
            kind: self.kind,
            position,
            rotation,
            center_of_mass: position,
            velocity: driven,
            mass: f32::INFINITY,
            inverse_inertia: Mat3::ZERO,
            is_asleep: false,
        };
        let Some(body) = self.dynamic() else { return still };
        // SAFETY: the body is alive and its scene idle.
        unsafe {
            let balance = pose * from_px_pose(px::PxRigidBody_getCMassLocalPose(body.cast()));
            let axes = Mat3::from_quat(balance.rotation);
            let along_axes = from_px_vector(px::PxRigidBody_getMassSpaceInvInertiaTensor(body.cast()));
            BodyState {
                center_of_mass: balance.position,
                velocity: Self::motion_of(body).velocity,
                mass: px::PxRigidBody_getMass(body.cast()),
                inverse_inertia: axes * Mat3::from_diagonal(along_axes) * axes.transpose(),
                is_asleep: px::PxRigidDynamic_isSleeping(body),
                ..still
            }
        }
    }

    /// Sets all but its kind and its mass.
    pub(crate) fn configure(&self, settings: &Body) {
        let Some(body) = self.dynamic() else { return };
        let (movement, rotation) = (settings.locked_movement, settings.locked_rotation);
        let locks = [movement.x, movement.y, movement.z, rotation.x, rotation.y, rotation.z];
        let locks = (0..).zip(locks).map(|(bit, is_locked)| u8::from(is_locked) << bit).sum();
        // SAFETY: the body is alive and its scene idle.
        unsafe {
            px::PxRigidBody_setLinearDamping_mut(body.cast(), settings.linear_damping);
            px::PxRigidBody_setAngularDamping_mut(body.cast(), settings.angular_damping);
            px::PxRigidBody_setRigidBodyFlag_mut(body.cast(), px::PxRigidBodyFlag::EnableCcd, settings.continuous);
            px::PxActor_setActorFlag_mut(body.cast(), px::PxActorFlag::DisableGravity, !settings.feels_gravity);
            let locks = px::PxRigidDynamicLockFlags::from_bits_truncate(locks);
            px::PxRigidDynamic_setRigidDynamicLockFlags_mut(body, locks);
            px::PxRigidDynamic_setSleepThreshold_mut(body, if settings.can_sleep { SLEEP_ENERGY } else { 0.0 });
            px::PxRigidDynamic_setSolverIterationCounts_mut(body, settings.solver_iterations.into(), 1);
        }
    }

    pub(crate) fn wake(&self) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the body is alive, and in a scene that is idle.
        unsafe { px::PxRigidDynamic_wakeUp_mut(body) }
    }

    /// Ends its contacts, and has the next step choose afresh what it meets.
    pub(crate) fn refilter(&self) {
        // SAFETY: the actor is alive, and in a scene that is idle.
        unsafe { px::PxScene_resetFiltering_mut(px::PxActor_getScene(self.raw().cast()), self.raw().cast()) };
    }

    /// Stops it, and holds it still until it is next configured.
    pub(crate) fn freeze(&self) {
        let Some(body) = self.dynamic() else { return };
        self.set_velocity(Velocity::ZERO, false);
        // SAFETY: the body is alive, and in a scene that is idle.
        unsafe {
            px::PxRigidBody_clearForce_mut(body.cast(), px::PxForceMode::Force);
            px::PxRigidBody_clearTorque_mut(body.cast(), px::PxForceMode::Force);
            px::PxRigidDynamic_setRigidDynamicLockFlags_mut(body, px::PxRigidDynamicLockFlags::all());
        }
    }

    /// Stops it. The next step puts it to sleep, unless it touches or is joined to a body that is awake.
    pub(crate) fn sleep(&self) {
        let Some(body) = self.dynamic() else { return };
        self.set_velocity(Velocity::ZERO, false);
        // After `putToSleep`, a neighbour that is awake would move it without PhysX ever listing it as moved.
        // SAFETY: the body is alive, and in a scene that is idle.
        unsafe { px::PxRigidDynamic_setWakeCounter_mut(body, 0.0) }
    }

    /// Those of its solid shapes, in PhysX's order.
    fn densities(&self) -> Vec<Option<f32>> {
        // SAFETY: the actor is alive and its scene idle. PhysX fills the buffer with as many
        // shapes as it counted, each of them a `NativeShape`.
        unsafe {
            let count = px::PxRigidActor_getNbShapes(self.raw());
            let mut shapes = vec![null_mut(); count as usize];
            px::PxRigidActor_getShapes(self.raw(), shapes.as_mut_ptr(), count, 0);
            let tags = shapes.into_iter().map(|raw| NativeShape::tag(raw));
            tags.filter(|tag| !tag.is_trigger).map(|tag| tag.density).collect()
        }
    }

    /// Works out its mass, inertia and centre of mass from its shapes and from what it is given.
    pub(crate) fn update_mass(&self, mass: Option<f32>, centre: Option<Vec3>) {
        let Some(body) = self.dynamic() else { return };
        let (body, densities, centre) = (body.cast(), self.densities(), centre.map(to_px_vector));
        let centre = centre.as_ref().map_or(null(), std::ptr::from_ref);
        // SAFETY: the body is alive and its scene idle. There is a density for each solid shape.
        unsafe {
            if densities.iter().any(Option::is_some) {
                let densities: Vec<_> = densities.iter().map(|density| density.unwrap_or(WATER)).collect();
                px::PxRigidBodyExt_updateMassAndInertia(
                    body,
                    densities.as_ptr(),
                    densities.len() as u32,
                    centre,
                    false,
                );
                if let Some(mass) = mass {
                    let inertia = from_px_vector(px::PxRigidBody_getMassSpaceInertiaTensor(body));
                    let inertia = inertia / px::PxRigidBody_getMass(body) * mass;
                    px::PxRigidBody_setMassSpaceInertiaTensor_mut(body, &to_px_vector(inertia));
                    px::PxRigidBody_setMass_mut(body, mass);
                }
            } else {
                px::PxRigidBodyExt_setMassAndUpdateInertia_1(body, mass.unwrap_or(1.0), centre, false);
            }
            #[cfg(test)]
            note(Call::SetMass(self.entity, px::PxRigidBody_getMass(body)));
        }
    }
}

impl Drop for Actor {
    fn drop(&mut self) {
        #[cfg(test)]
        note(Call::ReleaseBody(self.entity));
        let mut sdk = Sdk::lock();
        // SAFETY: the scene is alive and idle. No shape or joint is attached: each kept the actor alive.
        unsafe { px::PxRigidActor_release_mut(self.raw()) };
        sdk.actors -= 1;
    }
}
