//! Finding what changed in a column without looking at what did not.

use std::ops::Range;

/// When something was written. A system sees as changed what is marked later than its last run.
pub(crate) type Tick = u32;

/// Rows in a block, and blocks in a page. Each has a mark no earlier than any in it.
pub(crate) const FAN_OUT: usize = 64;

/// A column's marks, with their two levels of summary.
#[derive(Clone, Copy)]
pub(crate) struct Marks<'a> {
    pub rows: &'a [Tick],
    pub blocks: &'a [Tick],
    pub pages: &'a [Tick],
}

/// A bit for each of the 64 marks from `first` on that is later than `since`.
#[inline]
fn later(marks: &[Tick], first: usize, since: Tick) -> u64 {
    let mut flags = [0u8; FAN_OUT];
    flags.iter_mut().zip(&marks[first..]).for_each(|(flag, &mark)| *flag = u8::from(mark > since));
    // The product gathers the low bits of eight bytes in its top byte.
    let gather = |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |bits, bytes| bits << 8 | gather(bytes))
}

impl Marks<'_> {
    /// A bit for each block of a page that may hold a change.
    #[inline]
    pub fn changed_in_page(&self, page: usize, since: Tick) -> u64 {
        if self.pages[page] > since { later(self.blocks, page * FAN_OUT, since) } else { 0 }
    }

    /// A bit for each row of a block that changed.
    #[inline]
    pub fn changed_in_block(&self, block: usize, since: Tick) -> u64 {
        if self.blocks[block] > since { later(self.rows, block * FAN_OUT, since) } else { 0 }
    }

    /// The pages that may hold a change.
    #[inline]
    fn changed_pages(self, since: Tick) -> impl Iterator<Item = usize> {
        let runs = (0..).zip(self.pages.chunks(FAN_OUT));
        // Nearly all pages of a large table are clean, and this test of many at once is vectorised.
        let runs = runs.filter(move |(_, pages)| pages.iter().fold(false, |any, &page| any | (page > since)));
        runs.flat_map(move |(run, pages)| set_bits(later(pages, 0, since)).map(move |page| run * FAN_OUT + page))
    }

    /// The rows that changed.
    #[inline]
    pub fn changes(self, since: Tick) -> impl Iterator<Item = usize> {
        let within = move |marks, parent: usize| {
            set_bits(later(marks, parent * FAN_OUT, since)).map(move |bit| parent * FAN_OUT + bit)
        };
        let blocks = self.changed_pages(since).flat_map(move |page| within(self.blocks, page));
        blocks.flat_map(move |block| within(self.rows, block))
    }

    /// About how many rows changed, judging each page by one of its blocks.
    #[inline]
    pub fn estimate(self, since: Tick) -> usize {
        let in_page = |page| {
            let blocks = self.changed_in_page(page, since);
            let sample =
                set_bits(blocks).next().map_or(0, |block| later(self.rows, (page * FAN_OUT + block) * FAN_OUT, since));
            (blocks.count_ones() * sample.count_ones()) as usize
        };
        self.changed_pages(since).map(in_page).sum()
    }
}

/// The rows of a block, in a table of `rows`.
#[inline]
pub(crate) fn block_rows(block: usize, rows: usize) -> Range<usize> {
    block * FAN_OUT..rows.min((block + 1) * FAN_OUT)
}

#[inline]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_are_found_at_every_boundary() {
        let changed = [0, 7, 8, 63, 64, 4095, 4096, 262_143, 262_144, 299_999];
        let mut rows = vec![5; 300_000];
        changed.iter().for_each(|&row| rows[row] = 6);
        let summary =
            |marks: &[Tick]| marks.chunks(FAN_OUT).map(|chunk| *chunk.iter().max().unwrap()).collect::<Vec<_>>();
        let blocks = summary(&rows);
        let marks = Marks { rows: &rows, blocks: &blocks, pages: &summary(&blocks) };
        assert_eq!(marks.changes(5).collect::<Vec<_>>(), changed);
        assert_eq!(marks.changes(6).count(), 0);
    }
}
