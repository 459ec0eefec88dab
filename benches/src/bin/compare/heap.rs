//! An allocator that counts bytes and allocations on request. Until then it costs one load that is always cached.
#![allow(unsafe_code, reason = "`GlobalAlloc` is an unsafe trait")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize, Ordering::Relaxed};

static COUNTING: AtomicBool = AtomicBool::new(false);
static BYTES: AtomicIsize = AtomicIsize::new(0);
static ALLOCATIONS: AtomicUsize = AtomicUsize::new(0);

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn start_counting() {
    COUNTING.store(true, Relaxed);
}

/// Bytes allocated less bytes freed since counting started.
pub fn bytes() -> isize {
    BYTES.load(Relaxed)
}

/// How often memory is asked for, by any thread, during `work`.
pub fn allocations_in(work: &mut dyn FnMut()) -> usize {
    start_counting();
    let before = ALLOCATIONS.load(Relaxed);
    work();
    ALLOCATIONS.load(Relaxed) - before
}

#[inline]
fn count(change: isize) {
    if COUNTING.load(Relaxed) {
        BYTES.fetch_add(change, Relaxed);
        ALLOCATIONS.fetch_add(usize::from(change > 0), Relaxed);
    }
}

struct Counting;

// SAFETY: every call goes to `System` unchanged, and counting neither allocates nor unwinds.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        // SAFETY: the caller keeps the same contract.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        // SAFETY: the block came from `System`, and the caller keeps the same contract.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        // SAFETY: the block came from `System`, and the caller keeps the same contract.
        unsafe { System.dealloc(block, layout) }
    }
}
