//! Bounds on the memory and time that one model may ask for. `docs/models.md` lists them.

use std::cell::Cell;

use crate::error::{Fault, refuse};

pub(super) const MAX_JSON_BYTES: usize = 256 << 20;
/// Each takes a few bytes in the file, and up to a kilobyte once read.
pub(super) const MAX_JSON_OBJECTS: usize = 4_000_000;
pub(super) const MAX_ENTITIES: usize = 2_000_000;
const MAX_BUFFER_BYTES: u64 = 2 << 30;
const MAX_TEXTURE_BYTES: u64 = 2 << 30;

/// An element stands for up to this much memory. Most things cost one.
pub(super) const BYTES_PER_ELEMENT: usize = 64;
pub(super) const ELEMENTS_PER_VERTEX: usize = 4;
pub(super) const ELEMENTS_PER_TANGENT: usize = 8;
pub(super) const ELEMENTS_PER_ENTITY: usize = 12;
const MAX_ELEMENTS: u64 = 1 << 26;
const ELEMENTS_FOR_ANY_FILE: u64 = 1 << 18;
const ELEMENTS_PER_BYTE: u64 = 16;

/// A total that many parts of a file draw on, since each can refer to the same data again.
pub(super) struct Budget {
    unit: &'static str,
    limit: u64,
    spent: Cell<u64>,
}

impl Budget {
    pub fn buffers() -> Self {
        Self::new("bytes of buffers", MAX_BUFFER_BYTES)
    }

    pub fn textures() -> Self {
        Self::new("bytes of textures", MAX_TEXTURE_BYTES)
    }

    /// In proportion to the input, because an accessor can claim any count without data.
    pub fn geometry(input_bytes: u64) -> Self {
        let limit = ELEMENTS_FOR_ANY_FILE + input_bytes * ELEMENTS_PER_BYTE;
        Self::new("elements of geometry for a model of this size", limit.min(MAX_ELEMENTS))
    }

    fn new(unit: &'static str, limit: u64) -> Self {
        Self { unit, limit, spent: Cell::new(0) }
    }

    pub fn spend(&self, amount: usize) -> Result<(), Fault> {
        self.spent.set(self.spent.get().saturating_add(amount as u64));
        if self.spent.get() > self.limit {
            refuse!("this exceeds the limit of {} {}", self.limit, self.unit);
        }
        Ok(())
    }
}
