//! The one PhysX instance that a process may have, and its error messages.

use std::cell::RefCell;
use std::ffi::{CStr, c_void};
use std::ptr::{NonNull, null_mut};
use std::sync::{LazyLock, Mutex, MutexGuard};

use physx_sys as px;

/// Shared by every world, and never released: PhysX crashes when it is created twice.
static SDK: LazyLock<Mutex<Sdk>> = LazyLock::new(|| Mutex::new(Sdk::new()));

thread_local! {
    /// Kept per thread, so that a message reaches the world that caused it.
    static MESSAGES: RefCell<Vec<String>> = const { RefCell::new(Vec::new()) };
}

pub(super) struct Sdk {
    physics: NonNull<px::PxPhysics>,
    // PhysX counts these only by scene.
    pub(super) actors: usize,
    pub(super) joints: usize,
    pub(super) aggregates: usize,
}

// SAFETY: `PxPhysics` may be used from any thread.
unsafe impl Send for Sdk {}

impl Sdk {
    fn new() -> Self {
        let version = px::version(5, 1, 3);
        // SAFETY: this runs once in a process. The allocator and the callback are never freed.
        let physics = unsafe {
            let errors = px::create_error_callback(record_message, null_mut());
            let allocator = px::get_default_allocator().cast();
            let foundation = px::phys_PxCreateFoundation(version, allocator, errors);
            assert!(!foundation.is_null(), "other code has already started PhysX");
            px::phys_PxSetAssertHandler(px::create_assert_handler(record_assertion, null_mut()));
            px::phys_PxCreatePhysics(version, foundation, &tolerances(), false, null_mut(), null_mut())
        };
        Self { physics: NonNull::new(physics).expect("PhysX failed to start"), actors: 0, joints: 0, aggregates: 0 }
    }

    /// Hold this to create or release anything, and to start a step. All of those use PhysX's
    /// table of materials, which a world on another thread could be growing.
    pub(super) fn lock() -> MutexGuard<'static, Self> {
        super::lock(&SDK)
    }

    pub(super) fn physics(&self) -> *mut px::PxPhysics {
        self.physics.as_ptr()
    }
}

/// Lengths are metres, and things fall at about ten of them a second.
pub(super) fn tolerances() -> px::PxTolerancesScale {
    // SAFETY: a constructor of plain data.
    unsafe { px::PxTolerancesScale_new(1.0, 10.0) }
}

unsafe extern "C" fn record_message(
    _code: px::PxErrorCode,
    message: *const i8,
    _file: *const i8,
    _line: u32,
    _user_data: *const c_void,
) {
    // SAFETY: PhysX passes a terminated string that lives through the call.
    let message = unsafe { CStr::from_ptr(message.cast()) }.to_string_lossy();
    record(message.trim().to_owned());
}

/// Only a build with checks has assertions. PhysX would abort, where the build without them goes on.
unsafe extern "C" fn record_assertion(claim: *const i8, _: *const i8, _: u32, _: *mut bool, _: *const c_void) {
    // SAFETY: PhysX passes a terminated string that lives through the call.
    record(format!("the check `{}` failed", unsafe { CStr::from_ptr(claim.cast()) }.to_string_lossy()));
}

fn record(message: String) {
    // Fails only while the thread exits, when nobody is left to tell.
    let _ = MESSAGES.try_with(|messages| {
        let mut messages = messages.borrow_mut();
        if !messages.contains(&message) {
            messages.push(message);
        }
    });
}

/// The warnings and errors that PhysX raised on this thread since the last call.
pub(crate) fn take_messages() -> Vec<String> {
    MESSAGES.take()
}

/// How many PhysX objects are alive in the whole process, for finding leaks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct NativeCounts {
    /// One for each world with physics.
    pub scenes: usize,
    /// One for each simulated [`Body`](crate::Body).
    pub bodies: usize,
    /// One for each simulated [`Collider`](crate::Collider).
    pub shapes: usize,
    /// One for each [`Joint`](crate::Joint) that is holding.
    pub joints: usize,
    /// One for each [`Aggregate`](crate::Aggregate) that has a body.
    pub aggregates: usize,
    /// One for each kind of friction and restitution that a world uses.
    pub materials: usize,
    /// One for each [`Hull`](crate::Hull) that has been used, and another if it was mirrored.
    pub hulls: usize,
    /// One for each mesh whose triangles a world has used.
    pub meshes: usize,
    /// One for each height map that a world has used.
    pub height_fields: usize,
}

impl NativeCounts {
    /// Counts them.
    pub fn now() -> Self {
        let sdk = Sdk::lock();
        let physics = sdk.physics();
        // SAFETY: `physics` is never released, and the lock keeps its lists still.
        unsafe {
            Self {
                scenes: px::PxPhysics_getNbScenes(physics) as usize,
                bodies: sdk.actors,
                joints: sdk.joints,
                aggregates: sdk.aggregates,
                meshes: px::PxPhysics_getNbTriangleMeshes(physics) as usize,
                height_fields: px::PxPhysics_getNbHeightFields(physics) as usize,
                shapes: px::PxPhysics_getNbShapes(physics) as usize,
                materials: px::PxPhysics_getNbMaterials(physics) as usize,
                hulls: px::PxPhysics_getNbConvexMeshes(physics) as usize,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use leveret_core::{Game, Time};

    use super::*;

    #[test]
    fn a_complaint_from_physx_becomes_a_fault() {
        let mut game = Game::new();
        game.add_module(crate::Physics);
        // SAFETY: the module has started PhysX, and both strings are terminated.
        unsafe {
            let errors = px::PxFoundation_getErrorCallback_mut(px::phys_PxGetFoundation());
            let code = px::PxErrorCode::DebugWarning;
            px::PxErrorCallback_reportError_mut(errors, code, c"too hot\n".as_ptr(), c"oven.cpp".as_ptr(), 1);
        }
        game.frame(Time::DEFAULT_STEP).unwrap();
        assert_eq!(game.world_mut().take_faults(), ["PhysX: too hot"]);
    }
}
