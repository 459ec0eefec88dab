//! Sets of a page's rows, as the bits of a number.

use std::ops::Range;

/// As many as a chunk of the world holds.
pub(super) const ROWS: usize = 64;

pub(super) fn first(count: usize) -> u64 {
    u64::MAX.unbounded_shr((ROWS - count) as u32)
}

#[inline]
pub(super) fn each(mut rows: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (rows != 0).then(|| rows.trailing_zeros() as usize % ROWS);
        rows &= rows.wrapping_sub(1);
        lowest
    })
}

#[inline]
pub(super) fn those(tests: impl IntoIterator<Item = bool>) -> u64 {
    tests.into_iter().zip(0..ROWS).fold(0, |rows, (passes, row)| rows | u64::from(passes) << row)
}

#[inline]
pub(super) fn has(rows: u64, row: usize) -> bool {
    rows >> row & 1 == 1
}

pub(super) fn runs(rows: u64) -> impl Iterator<Item = Range<usize>> {
    each(rows & !(rows << 1)).zip(each(rows & !(rows >> 1))).map(|(first, last)| first..last + 1)
}

/// Adds the rows in gaps of one or two, which cost less to upload than another copy command does.
pub(super) fn bridged(rows: u64) -> u64 {
    rows | rows << 1 & (rows >> 1 | rows >> 2) | rows << 2 & rows >> 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn runs_reach_both_ends_and_only_short_gaps_are_bridged() {
        let rows = those((0..ROWS).map(|row| [0, 2, 5, 9, 62, 63].contains(&row)));
        assert_eq!(Vec::from_iter(runs(rows)), [0..1, 2..3, 5..6, 9..10, 62..64]);
        assert_eq!(Vec::from_iter(runs(bridged(rows))), [0..6, 9..10, 62..64]);
        assert_eq!([first(0), first(3), first(ROWS)], [0, 7, u64::MAX]);
    }
}
