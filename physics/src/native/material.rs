//! The grip and bounce of a surface.

use std::ptr::NonNull;

use physx_sys as px;

use super::sdk::Sdk;
use crate::{Collider, Combine};

/// All that tells one material from another. The numbers are bits, so that it can be a key.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Surface {
    coefficients: [u32; 3],
    combine: [Combine; 2],
}

impl Surface {
    pub(crate) fn of(collider: &Collider) -> Self {
        let at_rest = collider.static_friction.unwrap_or_default().max(collider.friction);
        Self {
            coefficients: [at_rest, collider.friction, collider.restitution].map(f32::to_bits),
            combine: [collider.friction_combine, collider.restitution_combine],
        }
    }
}

pub(crate) struct Material(NonNull<px::PxMaterial>);

impl Material {
    /// `None` if PhysX's table of materials is full.
    pub(crate) fn new(surface: Surface) -> Option<Self> {
        let [at_rest, sliding, restitution] = surface.coefficients.map(f32::from_bits);
        let [friction_mode, restitution_mode] = surface.combine.map(|combine| match combine {
            Combine::Average => px::PxCombineMode::Average,
            Combine::Min => px::PxCombineMode::Min,
            Combine::Multiply => px::PxCombineMode::Multiply,
            Combine::Max => px::PxCombineMode::Max,
        });
        let sdk = Sdk::lock();
        // SAFETY: the lock guards the table of materials, and nothing else has this one yet.
        unsafe {
            let raw = NonNull::new(px::PxPhysics_createMaterial_mut(sdk.physics(), at_rest, sliding, restitution))?;
            px::PxMaterial_setFrictionCombineMode_mut(raw.as_ptr(), friction_mode);
            px::PxMaterial_setRestitutionCombineMode_mut(raw.as_ptr(), restitution_mode);
            Some(Self(raw))
        }
    }

    pub(super) fn raw(&self) -> *mut px::PxMaterial {
        self.0.as_ptr()
    }
}

impl Drop for Material {
    fn drop(&mut self) {
        let _sdk = Sdk::lock();
        // SAFETY: this gives up the reference that `new` was given. Shapes hold their own.
        unsafe { px::PxRefCounted_release_mut(self.raw().cast()) }
    }
}
