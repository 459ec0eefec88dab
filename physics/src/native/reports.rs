//! The callbacks that choose which pairs meet and which of them PhysX reports, and record what it does.

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::MaybeUninit;

use leveret_core::math::Vec3;
use leveret_core::{Data, Entity};
use physx_sys::{self as px, PxContactPairFlags, PxPairFlags};

use super::{NativeJoint, NativeShape, ShapeDesc, from_px_vector};

// A shape's first word of filter data is these bits, and above them its layer's number. The next two are its mask.
const TRIGGER: u32 = 1;
const REPORTS_CHANGES: u32 = 2;
const REPORTS_EACH_STEP: u32 = 4;
const LAYER_SHIFT: u32 = 8;

/// Enough for the middle of a contact with a mesh. Convex shapes meet in far fewer.
const MAX_POINTS: usize = 64;

/// How much PhysX says of a shape's contacts. It always reports triggers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Reporting {
    #[default]
    Nothing,
    Changes,
    EachStep,
}

/// The entities behind a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Data)]
pub(crate) struct Part {
    pub(crate) collider: Entity,
    pub(crate) body: Entity,
}

/// How two solid shapes meet. The normal points at the first of them.
#[derive(Clone, Copy, Debug, Default, Data)]
pub(crate) struct Touch {
    pub(crate) point: Vec3,
    pub(crate) normal: Vec3,
    pub(crate) impulse: f32,
}

/// Two shapes that are together or, with no `touch`, have parted. The lesser collider comes first.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Meeting {
    pub(crate) parts: [Part; 2],
    pub(crate) is_trigger: bool,
    pub(crate) touch: Option<Touch>,
}

/// What happened in a step, in no useful order.
#[derive(Default)]
pub(crate) struct Reports {
    pub(crate) meetings: Vec<Meeting>,
    pub(crate) broken_joints: Vec<Entity>,
}

pub(super) fn filter_data(shape: &ShapeDesc) -> px::PxFilterData {
    let reporting = match shape.reporting {
        Reporting::Nothing => 0,
        Reporting::Changes => REPORTS_CHANGES,
        Reporting::EachStep => REPORTS_CHANGES | REPORTS_EACH_STEP,
    };
    let word0 = reporting | if shape.is_trigger { TRIGGER } else { 0 } | shape.layer.trailing_zeros() << LAYER_SHIFT;
    px::PxFilterData { word0, word1: shape.mask as u32, word2: (shape.mask >> 32) as u32, word3: 0 }
}

fn accepts(shape: &px::PxFilterData, other: &px::PxFilterData) -> bool {
    let mask = u64::from(shape.word1) | u64::from(shape.word2) << 32;
    mask.wrapping_shr(other.word0 >> LAYER_SHIFT) & 1 != 0
}

/// The first shader installed serves every scene in the process, so it reads only filter data.
pub(super) unsafe extern "C" fn filter_pair(pair: *mut px::FilterShaderCallbackInfo) -> px::PxFilterFlags {
    // SAFETY: PhysX passes a pair that lives through the call.
    let pair = unsafe { &*pair };
    let (first, second) = (&pair.filterData0, &pair.filterData1);
    if !accepts(first, second) || !accepts(second, first) || first.word0 & second.word0 & TRIGGER != 0 {
        return px::PxFilterFlags::Kill;
    }
    let either = |bit| (first.word0 | second.word0) & bit != 0;
    let mut flags = PxPairFlags::TriggerDefault;
    if !either(TRIGGER) {
        flags = PxPairFlags::ContactDefault | PxPairFlags::DetectCcdContact;
        let changes = PxPairFlags::NotifyTouchFound | PxPairFlags::NotifyTouchLost | PxPairFlags::NotifyContactPoints;
        flags.set(changes, either(REPORTS_CHANGES));
        flags.set(PxPairFlags::NotifyTouchPersists, either(REPORTS_EACH_STEP));
    }
    // SAFETY: this is the shader's output, which only this call may write.
    unsafe { pair.pairFlags.write(flags) };
    px::PxFilterFlags::empty()
}

/// The callbacks of a scene. They are called while its results are fetched, and `reports` must outlive it.
pub(super) fn callbacks(reports: *const RefCell<Reports>) -> px::SimulationEventCallbackInfo {
    let reports = reports.cast_mut().cast();
    px::SimulationEventCallbackInfo {
        collision_callback: Some(record_contacts),
        collision_user_data: reports,
        trigger_callback: Some(record_triggers),
        trigger_user_data: reports,
        constraint_break_callback: Some(record_breaks),
        constraint_break_user_data: reports,
        ..Default::default()
    }
}

/// # Safety
/// The arguments are those of one of the [`callbacks`].
unsafe fn record<T>(reports: *mut c_void, items: *const T, count: u32, mut each: impl FnMut(&mut Reports, &T)) {
    // SAFETY: the scene registered its own reports, which outlive it.
    let mut reports = unsafe { &*reports.cast::<RefCell<Reports>>() }.borrow_mut();
    // SAFETY: PhysX passes `count` items that live through the call.
    (0..count as usize).for_each(|index| each(&mut reports, unsafe { &*items.add(index) }));
}

/// The parts of two shapes with the lesser collider first, and whether that swapped them.
///
/// # Safety
/// Neither shape is flagged as removed. Such a one is freed memory, and its contacts were ended then.
unsafe fn parts(shapes: [*mut px::PxShape; 2]) -> ([Part; 2], bool) {
    // SAFETY: every shape in the scene is a `NativeShape`.
    let [first, second] = shapes.map(|shape| unsafe { NativeShape::tag(shape) }.part);
    if first.collider > second.collider { ([second, first], true) } else { ([first, second], false) }
}

unsafe extern "C" fn record_contacts(
    reports: *mut c_void,
    _header: *const px::PxContactPairHeader,
    pairs: *const px::PxContactPair,
    count: u32,
) {
    let each = |reports: &mut Reports, pair: &px::PxContactPair| {
        if pair.flags.intersects(PxContactPairFlags::RemovedShape0 | PxContactPairFlags::RemovedShape1) {
            return;
        }
        // SAFETY: neither shape was removed.
        let (parts, swapped) = unsafe { parts(pair.shapes) };
        if pair.events.intersects(PxPairFlags::NotifyTouchFound | PxPairFlags::NotifyTouchPersists) {
            // SAFETY: the pair is being reported now.
            let touch = Some(unsafe { summarise(pair, swapped) });
            reports.meetings.push(Meeting { parts, is_trigger: false, touch });
        }
        if pair.events.contains(PxPairFlags::NotifyTouchLost) {
            reports.meetings.push(Meeting { parts, is_trigger: false, touch: None });
        }
    };
    // SAFETY: these are the callback's own arguments.
    unsafe { record(reports, pairs, count, each) }
}

unsafe extern "C" fn record_triggers(reports: *mut c_void, pairs: *const px::PxTriggerPair, count: u32) {
    let each = |reports: &mut Reports, pair: &px::PxTriggerPair| {
        if pair.flags.is_empty() {
            // SAFETY: neither shape was removed, which is all that the flags tell of.
            let (parts, _) = unsafe { parts([pair.triggerShape, pair.otherShape]) };
            let touch = (pair.status == px::PxPairFlag::NotifyTouchFound).then(Touch::default);
            reports.meetings.push(Meeting { parts, is_trigger: true, touch });
        }
    };
    // SAFETY: these are the callback's own arguments.
    unsafe { record(reports, pairs, count, each) }
}

unsafe extern "C" fn record_breaks(reports: *mut c_void, constraints: *const px::PxConstraintInfo, count: u32) {
    let each = |reports: &mut Reports, constraint: &px::PxConstraintInfo| {
        // SAFETY: every constraint in the scene is a `NativeJoint`, and none is released during a step.
        reports.broken_joints.push(unsafe { NativeJoint::entity(constraint.externalReference.cast()) });
    };
    // SAFETY: these are the callback's own arguments.
    unsafe { record(reports, constraints, count, each) }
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
