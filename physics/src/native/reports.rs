//! The callbacks that choose which contacts PhysX reports, and record them.

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use leveret_core::Entity;
use leveret_core::math::Vec3;
use physx_sys::{self as px, PxContactPairFlags, PxPairFlags};

use super::{Shape, from_px_vector};

/// A bit of a shape's first word of filter data.
pub(super) const REPORTS_CONTACTS: u32 = 1;

/// Boxes, spheres and hulls meet in fewer points than this.
const MAX_POINTS: usize = 16;

/// The entities behind a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Owner {
    pub(crate) collider: Entity,
    pub(crate) body: Entity,
}

/// How two shapes met. The normal points at the first of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch {
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) impulse: f32,
}

/// Two shapes that met or, with no `touch`, parted. The lesser collider comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TouchReport {
    pub(crate) owners: [Owner; 2],
    pub(crate) touch: Option<Touch>,
}

pub(super) type Reports = RefCell<Vec<TouchReport>>;

/// The first shader installed serves every scene in the process, so it reads only filter data.
pub(super) unsafe extern "C" fn filter_pair(pair: *mut px::FilterShaderCallbackInfo) -> px::PxFilterFlags {
    // SAFETY: PhysX passes a pair that lives through the call.
    let pair = unsafe { &*pair };
    let mut flags = PxPairFlags::ContactDefault;
    if (pair.filterData0.word0 | pair.filterData1.word0) & REPORTS_CONTACTS != 0 {
        flags |= PxPairFlags::NotifyTouchFound | PxPairFlags::NotifyTouchLost | PxPairFlags::NotifyContactPoints;
    }
    // SAFETY: this is the shader's output, which only this call may write.
    unsafe { pair.pairFlags.write(flags) };
    px::PxFilterFlags::empty()
}

/// Called while results are fetched, on the scene's own thread.
pub(super) unsafe extern "C" fn record_contacts(
    reports: *mut c_void,
    _header: *const px::PxContactPairHeader,
    pairs: *const px::PxContactPair,
    count: u32,
) {
    // SAFETY: the scene registered its own `Reports`, which outlive it.
    let mut reports = unsafe { &*reports.cast::<Reports>() }.borrow_mut();
    for index in 0..count as usize {
        // SAFETY: PhysX passes `count` pairs that live through the call.
        let pair = unsafe { &*pairs.add(index) };
        // A removed shape is freed memory. Its contacts were ended when it was removed.
        let removed = PxContactPairFlags::RemovedShape0 | PxContactPairFlags::RemovedShape1;
        if pair.flags.intersects(removed) {
            continue;
        }
        // SAFETY: neither shape was removed, and every shape in the scene is a `Shape`.
        let mut owners = pair.shapes.map(|shape| unsafe { Shape::tag(shape) }.owner);
        let swapped = owners[0].collider > owners[1].collider;
        if swapped {
            owners.reverse();
        }
        if pair.events.contains(PxPairFlags::NotifyTouchFound) {
            // SAFETY: the pair's streams of points live through this callback.
            let touch = Some(unsafe { summarise(pair, swapped) });
            reports.push(TouchReport { owners, touch });
        }
        if pair.events.contains(PxPairFlags::NotifyTouchLost) {
            reports.push(TouchReport { owners, touch: None });
        }
    }
}

/// # Safety
/// `pair` must be one that PhysX is reporting now.
unsafe fn summarise(pair: &px::PxContactPair, swapped: bool) -> Touch {
    let mut buffer = MaybeUninit::<[px::PxContactPairPoint; MAX_POINTS]>::uninit();
    let first = buffer.as_mut_ptr().cast();
    // SAFETY: PhysX fills no more of the buffer than it is told to, and says how much.
    let points: &[px::PxContactPairPoint] = unsafe {
        let count = px::PxContactPair_extractContacts(pair, first, MAX_POINTS as u32);
        std::slice::from_raw_parts(first, count as usize)
    };
    let sum = |field: fn(&px::PxContactPairPoint) -> px::PxVec3| -> Vec3 {
        points.iter().map(field).map(from_px_vector).sum()
    };
    let normal = sum(|point| point.normal).normalize_or_zero();
    Touch {
        point: sum(|point| point.position) / points.len().max(1) as f32,
        normal: if swapped { -normal } else { normal },
        impulse: sum(|point| point.impulse).length(),
    }
}
