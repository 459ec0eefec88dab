//! Ray casts, sweeps and overlaps. They only read the scene, so many threads may run them at once.

use std::cell::RefCell;
use std::ffi::c_void;
use std::mem::MaybeUninit;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

use leveret_core::Entity;
use leveret_core::math::Vec3;
use physx_sys::{self as px, PxHitFlags, PxQueryFlags, PxQueryHitType};

use super::penetration::Obstacle;
use super::{Geometry, NativeShape, Scene, from_px_vector, to_px_pose, to_px_vector};
use crate::pose::Pose;
use crate::{BodyKind, Hit};

/// One serves every query, since `physx-sys` cannot free them.
static CALLBACK: LazyLock<AtomicPtr<px::PxQueryFilterCallback>> = LazyLock::new(|| {
    // SAFETY: it only keeps the function.
    AtomicPtr::new(unsafe { px::create_raycast_filter_callback_func(filter_shape, null_mut()) })
});

pub(crate) struct Filter {
    pub(crate) mask: u64,
    pub(crate) ignored: Option<Entity>,
    pub(crate) finds_triggers: bool,
    pub(crate) finds_dynamic: bool,
    pub(crate) finds_kinematic: bool,
}

/// Directions are of unit length, and distances above zero.
pub(crate) enum Cast {
    Ray { origin: Vec3, direction: Vec3, distance: f32 },
    Sweep { geometry: Geometry, pose: Pose, direction: Vec3, distance: f32 },
    Overlap { geometry: Geometry, pose: Pose },
}

/// A query that is running.
struct Search<'a> {
    cast: &'a Cast,
    filter: &'a Filter,
    /// The hits that [`filter_shape`] works out itself, in place of PhysX.
    starts: RefCell<Vec<Hit>>,
}

impl<'a> Search<'a> {
    fn new(cast: &'a Cast, filter: &'a Filter) -> Self {
        Self { cast, filter, starts: RefCell::default() }
    }

    /// Carries its address to [`filter_shape`].
    fn to_px(&self, extra: PxQueryFlags) -> px::PxQueryFilterData {
        let address = std::ptr::from_ref(self).expose_provenance() as u64;
        let data = px::PxFilterData { word0: address as u32, word1: (address >> 32) as u32, word2: 0, word3: 0 };
        let mut kinds = PxQueryFlags::Static | PxQueryFlags::DisableHardcodedFilter;
        kinds.set(PxQueryFlags::Dynamic, self.filter.finds_dynamic || self.filter.finds_kinematic);
        // SAFETY: a constructor of plain data.
        unsafe { px::PxQueryFilterData_new_1(&data, kinds | PxQueryFlags::Prefilter | extra) }
    }

    /// PhysX drops the hits that do not fit, so a query that fills its buffer is run again with a larger one.
    ///
    /// # Safety
    /// `query` fills as many of the buffer's first hits as it returns, or returns less than zero.
    unsafe fn gather<H>(&self, mut query: impl FnMut(*mut H, u32) -> i32) -> Vec<H> {
        let mut room = 32;
        loop {
            self.starts.borrow_mut().clear();
            let mut hits = Vec::with_capacity(room as usize);
            if let Some(count) = u32::try_from(query(hits.as_mut_ptr(), room)).ok().filter(|&count| count < room) {
                // SAFETY: by the contract.
                unsafe { hits.set_len(count as usize) };
                return hits;
            }
            room *= 8;
        }
    }
}

unsafe extern "C" fn filter_shape(
    actor: *const px::PxRigidActor,
    data: *const px::PxFilterData,
    shape: *const px::PxShape,
    _hit_flags: u32,
    _user_data: *const c_void,
) -> PxQueryHitType {
    // SAFETY: the data is what `Search::to_px` made for the query that is running, which borrows the search.
    // Every shape in the scene is a `NativeShape`.
    let (Search { cast, filter, starts }, tag) = unsafe {
        let address = u64::from((*data).word0) | u64::from((*data).word1) << 32;
        (&*std::ptr::with_exposed_provenance::<Search>(address as usize), NativeShape::tag(shape))
    };
    let is_found = filter.mask & tag.layer != 0
        && (filter.finds_triggers || !tag.is_trigger)
        && (filter.finds_dynamic || tag.kind != BodyKind::Dynamic)
        && (filter.finds_kinematic || tag.kind != BodyKind::Kinematic)
        && filter.ignored.is_none_or(|ignored| ignored != tag.part.body && ignored != tag.part.collider);
    if !is_found {
        return PxQueryHitType::None;
    }
    // SAFETY: PhysX passes a shape with its actor, and the scene is idle during a query.
    unsafe {
        let Some((point, normal, depth)) = Obstacle::new(shape, actor).missed_start(cast) else {
            return PxQueryHitType::Block;
        };
        starts.borrow_mut().push(hit(shape, to_px_vector(point), to_px_vector(normal), -depth));
    }
    PxQueryHitType::None
}

/// PhysX gives the depth of a sweep's first overlap as a distance below zero.
///
/// # Safety
/// `shape` is in a scene that is idle.
unsafe fn hit(shape: *const px::PxShape, point: px::PxVec3, normal: px::PxVec3, distance: f32) -> Hit {
    // SAFETY: every shape in the scene is a `NativeShape`.
    let part = unsafe { NativeShape::tag(shape) }.part;
    Hit {
        collider: part.collider,
        body: part.body,
        point: from_px_vector(point),
        normal: from_px_vector(normal),
        distance: if distance > 0.0 { distance } else { 0.0 },
        depth: if distance < 0.0 { -distance } else { 0.0 },
    }
}

impl Scene {
    /// The nearest hit of a ray or a sweep. Which of several overlaps it gives means nothing.
    pub(crate) fn nearest(&self, cast: &Cast, filter: &Filter) -> Option<Hit> {
        let search = Search::new(cast, filter);
        let (scene, data, callback) = (self.raw(), &search.to_px(PxQueryFlags::empty()), CALLBACK.load(Relaxed));
        let nearest = match *cast {
            // SAFETY: the scene is idle, and all that PhysX is lent outlives the call. It fills the hit if it has one.
            Cast::Ray { origin, direction, distance } => unsafe {
                let (from, along, flags) = (&to_px_vector(origin), &to_px_vector(direction), PxHitFlags::Default);
                let mut found = MaybeUninit::<px::PxRaycastHit>::zeroed();
                let out = found.as_mut_ptr();
                px::PxSceneQueryExt_raycastSingle(scene, from, along, distance, flags, out, data, callback, null())
                    .then(|| hit((*out).shape, (*out).position, (*out).normal, (*out).distance))
            },
            // SAFETY: as above.
            Cast::Sweep { ref geometry, pose, direction, distance } => geometry.lend(|shape| unsafe {
                let (from, along) = (&to_px_pose(pose), &to_px_vector(direction));
                let mut found = MaybeUninit::<px::PxSweepHit>::zeroed();
                let (flags, out) = (PxHitFlags::Default | PxHitFlags::Mtd, found.as_mut_ptr());
                px::PxSceneQueryExt_sweepSingle(
                    scene,
                    shape,
                    from,
                    along,
                    distance,
                    flags,
                    out,
                    data,
                    callback,
                    null(),
                    0.0,
                )
                .then(|| hit((*out).shape, (*out).position, (*out).normal, (*out).distance))
            }),
            Cast::Overlap { .. } => self.every(cast, filter).pop(),
        };
        search.starts.into_inner().pop().or(nearest)
    }

    /// Every hit, in no useful order.
    pub(crate) fn every(&self, cast: &Cast, filter: &Filter) -> Vec<Hit> {
        let search = Search::new(cast, filter);
        let (scene, data, callback) = (self.raw(), &search.to_px(PxQueryFlags::NoBlock), CALLBACK.load(Relaxed));
        let blocked = &mut false;
        let mut hits: Vec<_> = match *cast {
            // SAFETY: the scene is idle, and all that PhysX is lent outlives the call. It counts the hits it fills.
            Cast::Ray { origin, direction, distance } => unsafe {
                let (from, along, flags) = (&to_px_vector(origin), &to_px_vector(direction), PxHitFlags::Default);
                let found = search.gather(|out, room| {
                    px::PxSceneQueryExt_raycastMultiple(
                        scene,
                        from,
                        along,
                        distance,
                        flags,
                        out,
                        room,
                        blocked,
                        data,
                        callback,
                        null(),
                    )
                });
                found.iter().map(|found| hit(found.shape, found.position, found.normal, found.distance)).collect()
            },
            // SAFETY: as above.
            Cast::Sweep { ref geometry, pose, direction, distance } => geometry.lend(|shape| unsafe {
                let (from, along) = (&to_px_pose(pose), &to_px_vector(direction));
                let flags = PxHitFlags::Default | PxHitFlags::Mtd;
                let found = search.gather(|out, room| {
                    px::PxSceneQueryExt_sweepMultiple(
                        scene,
                        shape,
                        from,
                        along,
                        distance,
                        flags,
                        out,
                        room,
                        blocked,
                        data,
                        callback,
                        null(),
                        0.0,
                    )
                });
                found.iter().map(|found| hit(found.shape, found.position, found.normal, found.distance)).collect()
            }),
            // SAFETY: as above.
            Cast::Overlap { ref geometry, pose } => geometry.lend(|shape| unsafe {
                let at = &to_px_pose(pose);
                let found = search.gather(|out, room| {
                    px::PxSceneQueryExt_overlapMultiple(scene, shape, at, out, room, data, callback)
                });
                let overlap = |found: &px::PxOverlapHit| {
                    let way_out = Obstacle::new(found.shape, found.actor).way_out(geometry, pose);
                    let (normal, depth) = way_out.unwrap_or((Vec3::Y, 0.0));
                    hit(found.shape, at.p, to_px_vector(normal), -depth)
                };
                found.iter().map(overlap).collect()
            }),
        };
        hits.append(&mut search.starts.borrow_mut());
        hits
    }

    /// The bodies, other than static ones, that have a solid shape in `mask` within the bounds of `shape`.
    pub(crate) fn bodies_around(&self, shape: &NativeShape, mask: u64) -> Vec<Entity> {
        let (min, max) = shape.bounds();
        let (size, pose) = (max - min, Pose { position: min.midpoint(max), ..Pose::IDENTITY });
        let (geometry, filter) = (
            Geometry::Cuboid { size },
            Filter { mask, ignored: None, finds_triggers: false, finds_dynamic: true, finds_kinematic: true },
        );
        let cast = Cast::Overlap { geometry: Geometry::Cuboid { size }, pose };
        let search = Search::new(&cast, &filter);
        let (mut data, at, callback) = (search.to_px(PxQueryFlags::NoBlock), &to_px_pose(pose), CALLBACK.load(Relaxed));
        data.flags.remove(PxQueryFlags::Static);
        // SAFETY: the scene is idle, and all that PhysX is lent outlives the call. Each shape is a `NativeShape`.
        geometry.lend(|bounds| unsafe {
            let found = search.gather(|out, room| {
                px::PxSceneQueryExt_overlapMultiple(self.raw(), bounds, at, out, room, &data, callback)
            });
            found.iter().map(|found| NativeShape::tag(found.shape).part.body).collect()
        })
    }
}
