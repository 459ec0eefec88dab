//! A rigid body in a scene.

use std::ptr::{NonNull, null, null_mut};
use std::rc::Rc;

use leveret_core::Entity;
use leveret_core::math::Vec3;
use physx_sys as px;

use super::sdk::Sdk;
use super::{Scene, Shape, from_px_pose, from_px_vector, to_px_pose, to_px_vector};
use crate::pose::Pose;
use crate::refusal::MAX_SPEED;
use crate::{BodyKind, Velocity};

/// What only a dynamic body can do, the other kinds ignore.
pub(crate) struct Actor {
    raw: NonNull<px::PxRigidActor>,
    kind: BodyKind,
    /// The actor's user data points here.
    _entity: Rc<Entity>,
    _scene: Rc<Scene>,
}

impl Actor {
    pub(crate) fn new(scene: &Rc<Scene>, entity: Entity, kind: BodyKind, pose: Pose) -> Self {
        let entity = Rc::new(entity);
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
        // `Self` keeps the scene and the entity alive for as long as the actor.
        unsafe {
            let raw = raw.as_ptr();
            (*raw).userData = Rc::as_ptr(&entity).cast_mut().cast();
            match kind {
                BodyKind::Static => {}
                BodyKind::Dynamic => {
                    px::PxRigidBody_setMaxLinearVelocity_mut(raw.cast(), MAX_SPEED);
                    px::PxRigidBody_setMaxAngularVelocity_mut(raw.cast(), MAX_SPEED);
                }
                BodyKind::Kinematic => {
                    let flag = px::PxRigidBodyFlag::Kinematic;
                    px::PxRigidBody_setRigidBodyFlag_mut(raw.cast(), flag, true);
                }
            }
            px::PxScene_addActor_mut(scene.raw(), raw.cast(), null());
        }
        Self { raw, kind, _entity: entity, _scene: Rc::clone(scene) }
    }

    /// # Safety
    /// `raw` must belong to a live `Actor`.
    pub(super) unsafe fn entity(raw: *const px::PxActor) -> Entity {
        // SAFETY: `new` pointed the user data at an entity that the `Actor` keeps.
        unsafe { *(*raw).userData.cast::<Entity>() }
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

    /// A kinematic body travels there during the next step. The others jump.
    pub(crate) fn move_to(&self, pose: Pose) {
        let pose = to_px_pose(pose);
        // SAFETY: the actor is alive and its scene idle. A kinematic one is a `PxRigidDynamic`.
        unsafe {
            if self.kind == BodyKind::Kinematic {
                px::PxRigidDynamic_setKinematicTarget_mut(self.raw().cast(), &pose);
            } else {
                px::PxRigidActor_setGlobalPose_mut(self.raw(), &pose, true);
            }
        }
    }

    pub(crate) fn velocity(&self) -> Velocity {
        let Some(body) = self.dynamic() else { return Velocity::ZERO };
        // SAFETY: the body is alive and its scene idle.
        unsafe {
            Velocity {
                linear: from_px_vector(px::PxRigidDynamic_getLinearVelocity(body)),
                angular: from_px_vector(px::PxRigidDynamic_getAngularVelocity(body)),
            }
        }
    }

    pub(crate) fn set_velocity(&self, velocity: Velocity) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the body is alive and its scene idle.
        unsafe {
            px::PxRigidDynamic_setLinearVelocity_mut(body, &to_px_vector(velocity.linear), true);
            px::PxRigidDynamic_setAngularVelocity_mut(body, &to_px_vector(velocity.angular), true);
        }
    }

    /// The change of velocity that `impulse` would make.
    pub(crate) fn response_to(&self, impulse: Vec3) -> Vec3 {
        let Some(body) = self.dynamic() else { return Vec3::ZERO };
        // SAFETY: the body is alive and its scene idle.
        impulse * unsafe { px::PxRigidBody_getInvMass(body.cast()) }
    }

    pub(crate) fn set_damping(&self, linear: f32, angular: f32) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the body is alive and its scene idle.
        unsafe {
            px::PxRigidBody_setLinearDamping_mut(body.cast(), linear);
            px::PxRigidBody_setAngularDamping_mut(body.cast(), angular);
        }
    }

    pub(crate) fn wake(&self) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the body is alive, and in a scene that is idle.
        unsafe { px::PxRigidDynamic_wakeUp_mut(body) }
    }

    /// Takes mass, inertia and centre of mass from the shapes. With none, the mass is 1.
    pub(crate) fn update_mass(&self) {
        let Some(body) = self.dynamic() else { return };
        // SAFETY: the body is alive and its scene idle. PhysX fills the buffer with as many
        // shapes as it counted, each of them a `Shape`, and wants their densities in that order.
        unsafe {
            let count = px::PxRigidActor_getNbShapes(self.raw());
            let mut shapes = vec![null_mut(); count as usize];
            px::PxRigidActor_getShapes(self.raw(), shapes.as_mut_ptr(), count, 0);
            let densities: Vec<_> = shapes.iter().map(|&raw| Shape::tag(raw).density).collect();
            if densities.is_empty() {
                px::PxRigidBodyExt_updateMassAndInertia_1(body.cast(), 1.0, null(), false);
            } else {
                let densities = densities.as_ptr();
                px::PxRigidBodyExt_updateMassAndInertia(body.cast(), densities, count, null(), false);
            }
        }
    }
}

impl Drop for Actor {
    fn drop(&mut self) {
        let mut sdk = Sdk::lock();
        // SAFETY: the scene is alive and idle. No shape is attached: each kept the actor alive.
        unsafe { px::PxRigidActor_release_mut(self.raw()) };
        sdk.actors -= 1;
    }
}
