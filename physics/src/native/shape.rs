//! A shape attached to an actor, and the material of its surface.

use std::ptr::NonNull;
use std::rc::Rc;

use leveret_core::math::Vec3;
use physx_sys::{self as px, PxShapeFlags};

use super::reports::REPORTS_CONTACTS;
use super::sdk::Sdk;
use super::{Actor, ConvexMesh, Owner, to_px_pose, to_px_vector};
use crate::pose::Pose;

pub(crate) struct Material(NonNull<px::PxMaterial>);

impl Material {
    /// `None` if PhysX's table of materials is full.
    pub(crate) fn new(friction: f32, restitution: f32) -> Option<Self> {
        let sdk = Sdk::lock();
        // SAFETY: the lock guards the table of materials.
        let raw = unsafe { px::PxPhysics_createMaterial_mut(sdk.physics(), friction, friction, restitution) };
        NonNull::new(raw).map(Self)
    }
}

impl Drop for Material {
    fn drop(&mut self) {
        let _sdk = Sdk::lock();
        // SAFETY: this gives up the reference that `new` was given. Shapes hold their own.
        unsafe { px::PxRefCounted_release_mut(self.0.as_ptr().cast()) }
    }
}

/// A shape at its final size.
#[derive(Clone, Copy)]
pub(crate) enum Geometry<'a> {
    Cuboid { size: Vec3 },
    Sphere { radius: f32 },
    Convex { mesh: &'a ConvexMesh, scale: Vec3 },
}

pub(crate) struct ShapeDesc<'a> {
    pub(crate) owner: Owner,
    pub(crate) geometry: Geometry<'a>,
    /// Relative to the actor.
    pub(crate) pose: Pose,
    pub(crate) material: &'a Material,
    pub(crate) density: f32,
    pub(crate) reports_contacts: bool,
}

/// What a shape's user data points at.
#[derive(Clone, Copy)]
pub(super) struct Tag {
    pub(super) owner: Owner,
    pub(super) density: f32,
}

pub(crate) struct Shape {
    raw: NonNull<px::PxShape>,
    tag: Rc<Tag>,
    actor: Rc<Actor>,
}

impl Shape {
    pub(crate) fn attach(actor: &Rc<Actor>, desc: &ShapeDesc) -> Self {
        let tag = Rc::new(Tag { owner: desc.owner, density: desc.density });
        let filter = px::PxFilterData {
            word0: if desc.reports_contacts { REPORTS_CONTACTS } else { 0 },
            word1: 0,
            word2: 0,
            word3: 0,
        };
        let sdk = Sdk::lock();
        let raw = create(&sdk, desc.geometry, desc.material);
        // SAFETY: the shape is new, and the actor's scene idle. `Self` keeps the tag and the
        // actor alive for as long as the shape.
        unsafe {
            let raw = raw.as_ptr();
            (*raw).userData = Rc::as_ptr(&tag).cast_mut().cast();
            px::PxShape_setLocalPose_mut(raw, &to_px_pose(desc.pose));
            px::PxShape_setSimulationFilterData_mut(raw, &filter);
            px::PxRigidActor_attachShape_mut(actor.raw(), raw);
        }
        let actor = Rc::clone(actor);
        Self { raw, tag, actor }
    }

    /// # Safety
    /// `raw` must belong to a live `Shape`.
    pub(super) unsafe fn tag(raw: *const px::PxShape) -> Tag {
        // SAFETY: `attach` pointed the user data at a tag that the `Shape` keeps.
        unsafe { *(*raw).userData.cast::<Tag>() }
    }

    pub(crate) fn owner(&self) -> Owner {
        self.tag.owner
    }

    pub(crate) fn set_pose(&self, pose: Pose) {
        // SAFETY: the shape is alive and its scene idle.
        unsafe { px::PxShape_setLocalPose_mut(self.raw.as_ptr(), &to_px_pose(pose)) }
    }
}

fn create(sdk: &Sdk, geometry: Geometry, material: &Material) -> NonNull<px::PxShape> {
    let flags = PxShapeFlags::SimulationShape;
    // SAFETY: each kind of geometry begins with a `PxGeometry` and lives through the call, which
    // copies it and takes its own references to the mesh and the material.
    let raw = unsafe {
        let create = |geometry: *const px::PxGeometry| {
            px::PxPhysics_createShape_mut(sdk.physics(), geometry, material.0.as_ptr(), true, flags)
        };
        match geometry {
            Geometry::Cuboid { size } => {
                let cuboid = px::PxBoxGeometry_new_1(to_px_vector(size / 2.0));
                create((&raw const cuboid).cast())
            }
            Geometry::Sphere { radius } => {
                let sphere = px::PxSphereGeometry_new(radius);
                create((&raw const sphere).cast())
            }
            Geometry::Convex { mesh, scale } => {
                let scale = px::PxMeshScale_new_2(&to_px_vector(scale));
                let bounds = px::PxConvexMeshGeometryFlags::TightBounds;
                let convex = px::PxConvexMeshGeometry_new(mesh.raw(), &scale, bounds);
                create((&raw const convex).cast())
            }
        }
    };
    NonNull::new(raw).expect("PhysX has no memory for a shape")
}

impl Drop for Shape {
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
