//! Ctrl-C, `kill` and a closed terminal end a run in good order, so that its save, screenshot and trace are written.
//! A second Ctrl-C ends the process at once, in case a frame is stuck.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// What a shell reports for a program that Ctrl-C ended.
pub(crate) const EXIT_CODE: u8 = 130;

/// The signal goes to the process, not to one run.
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub(crate) fn happened() -> bool {
    INTERRUPTED.load(Relaxed)
}

/// Takes each signal that is not ignored, as under `nohup`, and that the game does not handle itself. The `ctrlc`
/// crate would take all or none.
#[cfg(unix)]
#[allow(unsafe_code, reason = "sets signal handlers")]
pub(crate) fn listen() {
    extern "C" fn handle(signal: libc::c_int) {
        // The others come in pairs: a closing terminal's from the shell and the kernel, and both of `timeout`'s.
        if INTERRUPTED.swap(true, Relaxed) && signal == libc::SIGINT {
            // SAFETY: `_exit` has no preconditions, and may be called in a signal handler.
            unsafe { libc::_exit(EXIT_CODE.into()) }
        }
    }

    for signal in [libc::SIGINT, libc::SIGTERM, libc::SIGHUP] {
        // SAFETY: zeroes are a valid `sigaction`, the pointers are to it or null, and `handle` does only what a
        // signal handler may.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            if libc::sigaction(signal, std::ptr::null(), &raw mut action) == 0 && action.sa_sigaction == libc::SIG_DFL {
                action.sa_sigaction = handle as *const () as libc::sighandler_t;
                action.sa_flags = libc::SA_RESTART;
                libc::sigaction(signal, &raw const action, std::ptr::null_mut());
            }
        }
    }
}

#[cfg(windows)]
pub(crate) fn listen() {
    // This fails if the game, or an earlier run, has a handler already, and then that one serves.
    _ = ctrlc::try_set_handler(|| {
        if INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(EXIT_CODE.into());
        }
    });
}
