//! A joint between two actors, or an actor and the world.

use std::f32::consts::{PI, TAU};
use std::ptr::{NonNull, null_mut};
use std::rc::Rc;

use leveret_core::Entity;
use leveret_core::math::{Quat, Vec3};
use physx_sys::{self as px, PxD6Axis, PxD6Drive, PxD6Motion};

#[cfg(test)]
use super::journal::{Call, note};
use super::sdk::{Sdk, tolerances};
use super::{Actor, from_px_pose, from_px_vector, to_px_pose, to_px_vector};
use crate::joint::Constraint;
use crate::pose::Pose;
use crate::{D6, Drive, Freedom, JointState, Limit, Spring, Swing};

/// A motor is a brake towards its speed, so strong that only its most force limits it.
const MOTOR_DAMPING: f32 = 1e12;

/// PhysX heeds a limit only from this share of its range away, and wants less than half.
const LIMIT_REACH: f32 = 0.49;

pub(crate) struct JointDesc {
    pub(crate) constraint: Constraint,
    /// The joint relative to its own body, and to the other.
    pub(crate) near: Pose,
    pub(crate) far: Pose,
    pub(crate) break_force: Option<f32>,
    pub(crate) break_torque: Option<f32>,
    pub(crate) collides: bool,
}

pub(crate) struct NativeJoint {
    raw: NonNull<px::PxJoint>,
    is_distance: bool,
    /// The joint's user data points here.
    _entity: Rc<Entity>,
    body: Rc<Actor>,
    other: Option<Rc<Actor>>,
}

impl NativeJoint {
    /// The actors differ, share a scene, and at least one is dynamic.
    pub(crate) fn new(entity: Entity, body: Rc<Actor>, other: Option<Rc<Actor>>, desc: &JointDesc) -> Self {
        #[cfg(test)]
        note(Call::CreateJoint(entity));
        let (entity, is_distance) = (Rc::new(entity), matches!(desc.constraint, Constraint::Distance { .. }));
        let (first, far, near) = (other.as_ref().map_or(null_mut(), |other| other.raw()), desc.far, desc.near);
        let (far, near) = (&to_px_pose(far), &to_px_pose(near));
        let mut sdk = Sdk::lock();
        // SAFETY: the scene is idle. Both kinds begin with a `PxJoint`. `Self` keeps the actors and the entity
        // alive for as long as the joint.
        let raw = unsafe {
            let raw: *mut px::PxJoint = match is_distance {
                true => px::phys_PxDistanceJointCreate(sdk.physics(), first, far, body.raw(), near).cast(),
                false => px::phys_PxD6JointCreate(sdk.physics(), first, far, body.raw(), near).cast(),
            };
            let raw = NonNull::new(raw).expect("PhysX has no memory for a joint");
            (*raw.as_ptr()).userData = Rc::as_ptr(&entity).cast_mut().cast();
            raw
        };
        sdk.joints += 1;
        drop(sdk);
        let joint = Self { raw, is_distance, _entity: entity, body, other };
        joint.configure(desc);
        joint
    }

    /// # Safety
    /// `raw` must belong to a live `NativeJoint`.
    pub(super) unsafe fn entity(raw: *const px::PxJoint) -> Entity {
        // SAFETY: `new` pointed the user data at an entity that the `NativeJoint` keeps.
        unsafe { *(*raw).userData.cast::<Entity>() }
    }

    /// Gives it new settings, and says whether it could: a distance joint cannot become another kind.
    pub(crate) fn configure(&self, desc: &JointDesc) -> bool {
        use px::PxConstraintFlags as Flags;
        let raw = self.raw.as_ptr();
        match (&desc.constraint, self.is_distance) {
            // SAFETY: it is of this kind, and alive in an idle scene.
            (Constraint::D6(freedoms), false) => unsafe { set_freedoms(raw.cast(), freedoms) },
            // SAFETY: as above.
            (&Constraint::Distance { min, max, spring }, true) => unsafe { set_distance(raw.cast(), min, max, spring) },
            _ => return false,
        }
        #[cfg(test)]
        note(Call::ConfigureJoint(*self._entity));
        let mut flags = Flags::Visualization | Flags::DriveLimitsAreForces;
        flags.set(Flags::CollisionEnabled, desc.collides);
        // Without this an angle is only known within half a turn of zero.
        let turns_far = |limit: Limit| limit.min < -PI * 0.9 || limit.max > PI * 0.9;
        let is_extended =
            matches!(desc.constraint, Constraint::D6(D6 { twist: Freedom::Limited(limit), .. }) if turns_far(limit));
        flags.set(Flags::EnableExtendedLimits, is_extended);
        let [force, torque] = [desc.break_force, desc.break_torque].map(|limit| limit.unwrap_or(f32::MAX));
        // SAFETY: the joint is alive and its scene idle.
        unsafe {
            px::PxJoint_setLocalPose_mut(raw, px::PxJointActorIndex::Actor0, &to_px_pose(desc.far));
            px::PxJoint_setLocalPose_mut(raw, px::PxJointActorIndex::Actor1, &to_px_pose(desc.near));
            px::PxJoint_setBreakForce_mut(raw, force, torque);
            px::PxJoint_setConstraintFlags_mut(raw, flags);
        }
        self.wake();
        true
    }

    pub(crate) fn wake(&self) {
        [&self.body].into_iter().chain(&self.other).for_each(|actor| actor.wake());
    }

    pub(crate) fn state(&self) -> JointState {
        let [mut force, mut torque] = [Vec3::ZERO; 2].map(to_px_vector);
        // SAFETY: the joint, and so its constraint, is alive in an idle scene.
        let Pose { position, rotation } = unsafe {
            px::PxConstraint_getForce(px::PxJoint_getConstraint(self.raw.as_ptr()), &mut force, &mut torque);
            from_px_pose(px::PxJoint_getRelativeTransform(self.raw.as_ptr()))
        };
        let angle = (2.0 * rotation.x.atan2(rotation.w) + PI).rem_euclid(TAU) - PI;
        JointState { offset: position, angle, force: -from_px_vector(force), torque: -from_px_vector(torque) }
    }
}

impl Drop for NativeJoint {
    fn drop(&mut self) {
        #[cfg(test)]
        note(Call::ReleaseJoint(*self._entity));
        self.wake();
        let mut sdk = Sdk::lock();
        // SAFETY: its actors are alive, in an idle scene.
        unsafe { px::PxJoint_release_mut(self.raw.as_ptr()) };
        sdk.joints -= 1;
    }
}

/// # Safety
/// The joint is alive and its scene idle.
unsafe fn set_distance(raw: *mut px::PxDistanceJoint, min: f32, max: f32, spring: Option<Spring>) {
    use px::PxDistanceJointFlags as Flags;
    let mut flags = Flags::MaxDistanceEnabled;
    flags.set(Flags::MinDistanceEnabled, min > 0.0);
    flags.set(Flags::SpringEnabled, spring.is_some());
    let Spring { stiffness, damping } = spring.unwrap_or_default();
    // SAFETY: by the contract.
    unsafe {
        px::PxDistanceJoint_setDistanceJointFlags_mut(raw, flags);
        px::PxDistanceJoint_setMinDistance_mut(raw, min);
        px::PxDistanceJoint_setMaxDistance_mut(raw, max);
        px::PxDistanceJoint_setStiffness_mut(raw, stiffness);
        px::PxDistanceJoint_setDamping_mut(raw, damping);
        // PhysX's own leaves 2.5 cm of slack.
        px::PxDistanceJoint_setTolerance_mut(raw, 1e-4);
    }
}

/// # Safety
/// The joint is alive and its scene idle.
unsafe fn set_freedoms(raw: *mut px::PxD6Joint, freedoms: &D6) {
    let axes = [PxD6Axis::X, PxD6Axis::Y, PxD6Axis::Z, PxD6Axis::Twist];
    let angle = |swing| if let Swing::Limited(angle) = swing { angle } else { PI / 2.0 };
    let [about_y, about_z] = freedoms.swing.map(angle);
    // SAFETY: by the contract. The limits are plain data, which PhysX copies.
    unsafe {
        for (axis, freedom) in axes.into_iter().zip(freedoms.slide.into_iter().chain([freedoms.twist])) {
            let motion = match freedom {
                Freedom::Locked => PxD6Motion::Locked,
                Freedom::Free => PxD6Motion::Free,
                Freedom::Limited(Limit { min, max }) => {
                    // PhysX wants some room between them.
                    let max = max.max(min.next_up() + 1e-5);
                    let reach = (max - min) * LIMIT_REACH;
                    if axis == PxD6Axis::Twist {
                        px::PxD6Joint_setTwistLimit_mut(raw, &px::PxJointAngularLimitPair_new(min, max, reach));
                    } else {
                        let limit = px::PxJointLinearLimitPair_new(&tolerances(), min, max, reach);
                        px::PxD6Joint_setLinearLimit_mut(raw, axis, &limit);
                    }
                    PxD6Motion::Limited
                }
            };
            px::PxD6Joint_setMotion_mut(raw, axis, motion);
        }
        let reach = about_y.min(about_z) * LIMIT_REACH;
        px::PxD6Joint_setSwingLimit_mut(raw, &px::PxJointLimitCone_new(about_y, about_z, reach));
        for (axis, swing) in [PxD6Axis::Swing1, PxD6Axis::Swing2].into_iter().zip(freedoms.swing) {
            let motion = match swing {
                Swing::Locked => PxD6Motion::Locked,
                Swing::Limited(_) => PxD6Motion::Limited,
                Swing::Free => PxD6Motion::Free,
            };
            px::PxD6Joint_setMotion_mut(raw, axis, motion);
        }
        set_drives(raw, freedoms);
    }
}

/// # Safety
/// The joint is alive and its scene idle.
unsafe fn set_drives(raw: *mut px::PxD6Joint, freedoms: &D6) {
    let swing = freedoms.swing_spring.map(|spring| Drive::Servo { target: 0.0, spring, max_force: None });
    let [x, y, z] = freedoms.slide_drives;
    let drives = [
        (PxD6Drive::X, x),
        (PxD6Drive::Y, y),
        (PxD6Drive::Z, z),
        (PxD6Drive::Twist, freedoms.twist_drive),
        (PxD6Drive::Swing, swing),
    ];
    let (mut targets, mut speeds) = ([0.0; 5], [0.0; 5]);
    for (index, (slot, drive)) in drives.into_iter().enumerate() {
        let (Spring { stiffness, damping }, max_force) = match drive {
            None => (Spring::default(), 0.0),
            Some(Drive::Motor { speed, max_force }) => {
                speeds[index] = speed;
                (Spring::new(0.0, MOTOR_DAMPING), max_force)
            }
            Some(Drive::Servo { target, spring, max_force }) => {
                targets[index] = target;
                (spring, max_force.unwrap_or(f32::MAX))
            }
        };
        // SAFETY: by the contract.
        unsafe {
            px::PxD6Joint_setDrive_mut(raw, slot, &px::PxD6JointDrive_new_1(stiffness, damping, max_force, false))
        }
    }
    let swing = Quat::from_scaled_axis(Vec3::new(0.0, freedoms.swing_target.x, freedoms.swing_target.y));
    let target = Pose { position: Vec3::from_slice(&targets), rotation: swing * Quat::from_rotation_x(targets[3]) };
    // PhysX takes the spin, unlike the speed, as that of the first actor against the second.
    let (linear, angular) = (Vec3::from_slice(&speeds), Vec3::NEG_X * speeds[3]);
    // SAFETY: by the contract.
    unsafe {
        px::PxD6Joint_setDrivePosition_mut(raw, &to_px_pose(target), false);
        px::PxD6Joint_setDriveVelocity_mut(raw, &to_px_vector(linear), &to_px_vector(angular), false);
    }
}
