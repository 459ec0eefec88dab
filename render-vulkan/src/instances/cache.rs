//! Hints for the processor's caches. A large world does not fit in them, so extraction mostly waits for memory.
#![allow(unsafe_code, reason = "uses SSE's prefetches and streaming stores")]

#[cfg(target_arch = "x86_64")]
use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch, _mm_sfence, _mm_stream_si128};

use super::record::Record;

const LINE: usize = 64;

/// Asks for a value ahead of its use. Any address will do.
#[inline(always)]
pub(super) fn prefetch<T>(value: *const T) {
    for line in 0..size_of::<T>().div_ceil(LINE) {
        let _address = value.cast::<i8>().wrapping_add(line * LINE);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a hint, which never faults, in an instruction that every x86-64 has.
        unsafe {
            _mm_prefetch::<_MM_HINT_T0>(_address);
        }
    }
}

/// Writes records that only the GPU will read, without first fetching their memory into the caches.
pub(super) struct Stream<'a> {
    unwritten: std::slice::IterMut<'a, Record>,
}

impl Stream<'_> {
    /// Lends `work` a stream that fills `records` from the front.
    pub fn over(records: &mut [Record], work: impl FnOnce(&mut Stream<'_>)) {
        work(&mut Stream { unwritten: records.iter_mut() });
    }

    #[inline(always)]
    pub fn push(&mut self, record: Record) {
        let place = self.unwritten.next().expect("the plan made room");
        #[cfg(target_arch = "x86_64")]
        if std::ptr::from_mut(place).addr().is_multiple_of(16) {
            for (place, column) in place.0.iter_mut().zip(record.0) {
                // SAFETY: the 16 bytes are aligned, and nothing else can touch them before `drop` has fenced.
                unsafe { _mm_stream_si128(std::ptr::from_mut(place).cast(), bytemuck::cast(column)) };
            }
            return;
        }
        *place = record;
    }
}

#[cfg(target_arch = "x86_64")]
impl Drop for Stream<'_> {
    fn drop(&mut self) {
        // SAFETY: every x86-64 has the instruction.
        unsafe { _mm_sfence() };
    }
}
