//! One array of values, with its change marks.
#![allow(unsafe_code, reason = "type-erased arrays")]

use std::alloc::{self, Layout};
use std::ptr;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::{FAN_OUT, Marks, Tick};

const CACHE_LINE: usize = 64;

/// The arrays of one kind in one table. The table knows their length and capacity.
#[derive(Clone, Copy, PartialEq)]
pub struct Column {
    /// Null if the table has no such column.
    pub(crate) data: *mut u8,
    /// A tick for each row, or null if no system watches this kind.
    pub(crate) marks: *mut Tick,
    /// The two levels of summary. Atomic because jobs share them.
    blocks: *mut AtomicU32,
    pages: *mut AtomicU32,
}

brief_debug!(Column);

/// How many marks there are of rows, blocks and pages.
#[inline]
fn levels(rows: usize) -> [usize; 3] {
    [rows, rows.div_ceil(FAN_OUT), rows.div_ceil(FAN_OUT * FAN_OUT)]
}

impl Column {
    pub(crate) const ABSENT: Self =
        Self { data: ptr::null_mut(), marks: ptr::null_mut(), blocks: ptr::null_mut(), pages: ptr::null_mut() };

    pub(crate) fn new(item: Layout, capacity: usize) -> Self {
        Self { data: allocate(array(item, capacity)), ..Self::ABSENT }
    }

    #[inline(always)]
    pub(crate) fn exists(&self) -> bool {
        !self.data.is_null()
    }

    #[inline(always)]
    pub(crate) fn is_tracked(&self) -> bool {
        !self.marks.is_null()
    }

    #[inline]
    fn mark_arrays(&self) -> [*mut Tick; 3] {
        [self.marks, self.blocks.cast(), self.pages.cast()]
    }

    fn set_mark_arrays(&mut self, [marks, blocks, pages]: [*mut Tick; 3]) {
        (self.marks, self.blocks, self.pages) = (marks, blocks.cast(), pages.cast());
    }

    /// Gives an untracked column marks, all at `tick`.
    pub(crate) fn track(&mut self, capacity: usize, tick: Tick) {
        self.set_mark_arrays(levels(capacity).map(|count| {
            let marks = allocate(ticks(count)).cast::<Tick>();
            // SAFETY: just allocated with this length.
            (0..count).for_each(|position| unsafe { marks.add(position).write(tick) });
            marks
        }));
    }

    /// # Safety
    /// The column exists, with this item layout and capacity `old`, which is less than `new`.
    pub(crate) unsafe fn grow(&mut self, item: Layout, old: usize, new: usize) {
        // SAFETY: each array was allocated with the old layout that is computed here.
        unsafe {
            self.data = reallocate(self.data, array(item, old), array(item, new));
            if self.is_tracked() {
                let (arrays, old, new) = (self.mark_arrays(), levels(old), levels(new));
                self.set_mark_arrays(std::array::from_fn(|level| {
                    let marks = reallocate(arrays[level].cast(), ticks(old[level]), ticks(new[level])).cast::<Tick>();
                    marks.add(old[level]).write_bytes(0, new[level] - old[level]);
                    marks
                }));
            }
        }
    }

    /// Frees the arrays without dropping any value.
    ///
    /// # Safety
    /// The column exists with this item layout and capacity, and is not used again.
    pub(crate) unsafe fn free(self, item: Layout, capacity: usize) {
        // SAFETY: each array was allocated with the layout that is computed here.
        unsafe {
            deallocate(self.data, array(item, capacity));
            if self.is_tracked() {
                for (marks, count) in self.mark_arrays().into_iter().zip(levels(capacity)) {
                    deallocate(marks.cast(), ticks(count));
                }
            }
        }
    }

    /// # Safety
    /// The column exists, holds `T`, and has room for `row`.
    #[inline(always)]
    pub(crate) unsafe fn value<T>(&self, row: usize) -> *mut T {
        // SAFETY: in bounds, by the contract.
        unsafe { self.data.cast::<T>().add(row) }
    }

    /// Starts loading a row's value and mark.
    #[inline(always)]
    pub(crate) fn prefetch<T>(&self, row: usize, with_mark: bool) {
        prefetch(self.data.cast::<T>().wrapping_add(row));
        if with_mark {
            prefetch(self.marks.wrapping_add(row));
        }
    }

    /// Records a write. `latest` is the kind's summary over all tables.
    ///
    /// # Safety
    /// The column is tracked and has room for `row`, whose mark no other thread is using.
    /// Threads that mark this kind at the same time use the same tick.
    #[inline(always)]
    pub(crate) unsafe fn mark(&self, row: usize, tick: Tick, latest: &AtomicU32) {
        // SAFETY: in bounds and unshared, by the contract.
        let summaries = unsafe {
            self.marks.add(row).write(tick);
            [&*self.blocks.add(row / FAN_OUT), &*self.pages.add(row / (FAN_OUT * FAN_OUT)), latest]
        };
        for summary in summaries {
            // Testing first keeps these lines shared between cores.
            if summary.load(Relaxed) >= tick {
                break;
            }
            summary.store(tick, Relaxed);
        }
    }

    /// # Safety
    /// The column is tracked and has `rows` rows, and nothing marks it while the result lives.
    #[inline]
    pub(crate) unsafe fn marks<'a>(&self, rows: usize) -> Marks<'a> {
        let (arrays, counts) = (self.mark_arrays(), levels(rows));
        // SAFETY: initialised and unchanging, by the contract. An atomic has the layout of its integer.
        let [rows, blocks, pages] =
            std::array::from_fn(|level| unsafe { std::slice::from_raw_parts(arrays[level], counts[level]) });
        Marks { rows, blocks, pages }
    }

    /// # Safety
    /// The column is tracked and has this capacity, and no other thread is using it.
    pub(crate) unsafe fn renumber(&self, capacity: usize, renumber: impl Fn(Tick) -> Tick) {
        for (marks, count) in self.mark_arrays().into_iter().zip(levels(capacity)) {
            // SAFETY: initialised and unshared, by the contract.
            unsafe { std::slice::from_raw_parts_mut(marks, count) }.iter_mut().for_each(|mark| *mark = renumber(*mark));
        }
    }
}

/// Copies one value. Common sizes avoid a call to `memcpy`, which would cost more than the copy.
///
/// # Safety
/// As for [`ptr::copy_nonoverlapping`].
#[inline(always)]
pub(super) unsafe fn copy_value(from: *const u8, to: *mut u8, size: usize) {
    // SAFETY: each arm copies the first `size` bytes, some of them twice.
    unsafe {
        let both_ends = |width: usize| {
            ptr::copy_nonoverlapping(from, to, width);
            ptr::copy_nonoverlapping(from.add(size - width), to.add(size - width), width);
        };
        match size {
            4..=8 => both_ends(4),
            9..=16 => both_ends(8),
            17..=32 => both_ends(16),
            33..=64 => both_ends(32),
            0 => {}
            _ => ptr::copy_nonoverlapping(from, to, size),
        }
    }
}

/// Asks for a cache line ahead of its use. Any address will do.
#[inline(always)]
pub(crate) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a hint, which never faults, in an instruction that every x86-64 has.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}

fn array(item: Layout, capacity: usize) -> Layout {
    let size = item.size().checked_mul(capacity);
    let layout = size.and_then(|size| Layout::from_size_align(size, item.align().max(CACHE_LINE)).ok());
    layout.expect("a column outgrew the address space")
}

fn ticks(count: usize) -> Layout {
    array(Layout::new::<Tick>(), count)
}

/// Never null, even for no bytes.
pub(crate) fn allocate(layout: Layout) -> *mut u8 {
    if layout.size() == 0 {
        return ptr::without_provenance_mut(layout.align());
    }
    // SAFETY: the size is not zero.
    let memory = unsafe { alloc::alloc(layout) };
    if memory.is_null() {
        alloc::handle_alloc_error(layout);
    }
    memory
}

/// # Safety
/// `memory` came from [`allocate`] with `layout`, and is not used again.
pub(crate) unsafe fn deallocate(memory: *mut u8, layout: Layout) {
    if layout.size() != 0 {
        // SAFETY: by the contract.
        unsafe { alloc::dealloc(memory, layout) }
    }
}

/// # Safety
/// As for [`deallocate`], and `new` is no smaller than `old`.
pub(crate) unsafe fn reallocate(memory: *mut u8, old: Layout, new: Layout) -> *mut u8 {
    let grown = allocate(new);
    // SAFETY: both hold at least the old size, and are separate allocations.
    unsafe {
        ptr::copy_nonoverlapping(memory, grown, old.size());
        deallocate(memory, old);
    }
    grown
}
