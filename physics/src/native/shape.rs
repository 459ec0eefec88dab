//! A shape attached to an actor.

use std::ptr::NonNull;
use std::rc::Rc;

use leveret_core::math::Vec3;
use physx_sys::{self as px, PxShapeFlags};

use super::reports::filter_data;
use super::sdk::Sdk;
use super::{Actor, Geometry, Material, Part, Reporting, from_px_pose, from_px_vector, to_px_pose};
use crate::BodyKind;
use crate::pose::Pose;
use crate::refusal::MAX_DISTANCE;

pub(crate) struct ShapeDesc<'a> {
    pub(crate) part: Part,
    pub(crate) geometry: Geometry,
    /// Relative to the actor.
    pub(crate) pose: Pose,
    pub(crate) material: &'a Material,
    pub(crate) density: Option<f32>,
    /// One bit.
    pub(crate) layer: u64,
    pub(crate) mask: u64,
    pub(crate) is_trigger: bool,
    pub(crate) reporting: Reporting,
}

/// What a shape's user data points at.
#[derive(Clone, Copy)]
pub(super) struct Tag {
    pub(super) part: Part,
    pub(super) density: Option<f32>,
    pub(super) layer: u64,
    pub(super) is_trigger: bool,
    pub(super) kind: BodyKind,
}

pub(crate) struct NativeShape {
    raw: NonNull<px::PxShape>,
    tag: Rc<Tag>,
    actor: Rc<Actor>,
}

impl NativeShape {
    pub(crate) fn attach(actor: &Rc<Actor>, desc: &ShapeDesc) -> Self {
        let &ShapeDesc { part, density, layer, is_trigger, .. } = desc;
        let tag = Rc::new(Tag { part, density, layer, is_trigger, kind: actor.kind() });
        let role = if is_trigger { PxShapeFlags::TriggerShape } else { PxShapeFlags::SimulationShape };
        let flags = role | PxShapeFlags::SceneQueryShape | PxShapeFlags::Visualization;
        let sdk = Sdk::lock();
        // SAFETY: PhysX copies the geometry, and takes its own references to its mesh and to the material.
        let raw = desc.geometry.lend(|geometry| unsafe {
            px::PxPhysics_createShape_mut(sdk.physics(), geometry, desc.material.raw(), true, flags)
        });
        let raw = NonNull::new(raw).expect("PhysX has no memory for a shape");
        // SAFETY: the shape is new, and the actor's scene idle. `Self` keeps the tag and the
        // actor alive for as long as the shape.
        unsafe {
            let raw = raw.as_ptr();
            (*raw).userData = Rc::as_ptr(&tag).cast_mut().cast();
            px::PxShape_setLocalPose_mut(raw, &to_px_pose(desc.pose));
            px::PxShape_setSimulationFilterData_mut(raw, &filter_data(desc));
            px::PxRigidActor_attachShape_mut(actor.raw(), raw);
        }
        Self { raw, tag, actor: Rc::clone(actor) }
    }

    /// # Safety
    /// `raw` must belong to a live `NativeShape`.
    pub(super) unsafe fn tag(raw: *const px::PxShape) -> Tag {
        // SAFETY: `attach` pointed the user data at a tag that the `NativeShape` keeps.
        unsafe { *(*raw).userData.cast::<Tag>() }
    }

    pub(crate) fn part(&self) -> Part {
        self.tag.part
    }

    /// The least and greatest corners of a box around it in the world, with a little to spare.
    pub(super) fn bounds(&self) -> (Vec3, Vec3) {
        // SAFETY: the shape is attached to this actor, whose scene is idle.
        let bounds = unsafe { px::PxShapeExt_getWorldBounds(self.raw.as_ptr(), self.actor.raw(), 1.0) };
        // A plane's are endless.
        let limit = Vec3::splat(MAX_DISTANCE * 2.0);
        let [min, max] = [bounds.minimum, bounds.maximum].map(|corner| from_px_vector(corner).clamp(-limit, limit));
        let spare = (min.abs().max(max.abs()) * 1e-6).max(Vec3::splat(0.01));
        (min - spare, max + spare)
    }

    pub(crate) fn world_pose(&self) -> Pose {
        // SAFETY: the shape is attached to this actor, whose scene is idle.
        from_px_pose(unsafe { px::PxShapeExt_getGlobalPose(self.raw.as_ptr(), self.actor.raw()) })
    }

    pub(crate) fn set_pose(&self, pose: Pose) {
        // SAFETY: the shape is alive and its scene idle.
        unsafe { px::PxShape_setLocalPose_mut(self.raw.as_ptr(), &to_px_pose(pose)) }
    }
}

impl Drop for NativeShape {
    fn drop(&mut self) {
        let _sdk = Sdk::lock();
        // SAFETY: the shape is attached to this actor, whose scene is idle. Detaching gives up
        // the actor's reference and releasing gives up ours.
        unsafe {
            px::PxRigidActor_detachShape_mut(self.actor.raw(), self.raw.as_ptr(), true);
            px::PxShape_release_mut(self.raw.as_ptr());
        }
    }
}
