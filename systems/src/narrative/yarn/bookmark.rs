//! A place in a node that can be found again, even after the node is edited.
//!
//! Yarn's machine cannot be saved. While it waits, though, all that it knows is where it will go on from.

use leveret_core::Data;
use leveret_core::reflect::fingerprint;

/// Where a node goes on from after a line, a command or an option.
pub(super) struct Waypoint {
    /// From the words of that line, command or option.
    mark: u64,
    /// The index of the next instruction.
    pub next: usize,
}

impl Waypoint {
    pub fn new(kind: &str, words: &str, next: usize) -> Self {
        Self { mark: fingerprint(&format!("{kind} {words}")), next }
    }
}

/// A waypoint as a save has it.
#[derive(Data, Clone, Copy)]
pub(super) struct Bookmark {
    mark: u64,
    /// How many with its mark come before it, and how many there are.
    nth: usize,
    among: usize,
}

impl Bookmark {
    pub fn of(waypoints: &[Waypoint], index: usize) -> Self {
        let mark = waypoints[index].mark;
        let count = |some: &[Waypoint]| some.iter().filter(|other| other.mark == mark).count();
        Self { mark, nth: count(&waypoints[..index]), among: count(waypoints) }
    }

    /// `None` if its waypoint is gone, or can no longer be told from those like it.
    pub fn find(self, waypoints: &[Waypoint]) -> Option<usize> {
        let alike = Vec::from_iter((0..waypoints.len()).filter(|&index| waypoints[index].mark == self.mark));
        alike.get(self.nth).copied().filter(|_| alike.len() == self.among)
    }
}
