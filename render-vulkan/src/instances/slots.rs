//! The lists of records that draws go through, kept from frame to frame so that only differences are uploaded.

use super::store::Ranges;

/// Slots that are uploaded together.
const BLOCK: usize = 32;
/// No record has this number, so writing any over it is a change.
const UNWRITTEN: u32 = u32::MAX;

#[derive(Default)]
pub(super) struct Slots {
    pub values: Vec<u32>,
    /// How many this frame has taken.
    pub used: usize,
    is_dirty: Vec<bool>,
}

impl Slots {
    /// Returns the first of room for `count`. Some is left to spare, so that a draw can grow or shrink a little
    /// without moving all that follow it.
    pub fn reserve(&mut self, count: usize) -> usize {
        let start = self.used;
        if count > 0 {
            self.used += count.next_power_of_two();
        }
        if self.used > self.values.len() {
            let length = self.used.next_multiple_of(BLOCK);
            self.values.resize(length, UNWRITTEN);
            self.is_dirty.resize(length / BLOCK, false);
        }
        start
    }

    #[inline]
    pub fn write(&mut self, start: usize, records: &[u32]) {
        let slots = &mut self.values[start..][..records.len()];
        if slots != records {
            let same = slots.iter().zip(records).take_while(|(old, new)| old == new).count();
            slots.copy_from_slice(records);
            self.is_dirty[(start + same) / BLOCK..(start + records.len()).div_ceil(BLOCK)].fill(true);
        }
    }

    /// Lets go of those that this frame did not take.
    pub fn trim(&mut self) {
        let length = self.used.next_multiple_of(BLOCK);
        self.values.truncate(length);
        self.values.shrink_to(length * 4);
        self.is_dirty.truncate(length / BLOCK);
    }

    /// Has all uploaded again, for a buffer that has lost what it held.
    pub fn touch_all(&mut self) {
        self.is_dirty.fill(true);
    }

    pub fn take_changes(&mut self) -> Ranges {
        let mut ranges = Ranges::default();
        for (block, is_dirty) in self.is_dirty.iter_mut().enumerate() {
            if std::mem::take(is_dirty) {
                ranges.push(block * BLOCK..(block + 1) * BLOCK);
            }
        }
        ranges
    }
}
