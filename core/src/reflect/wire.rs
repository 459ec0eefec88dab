//! Values as bytes: fields in order with no names, little-endian, and lengths in seven bits a byte.

use std::any::Any;
use std::cell::Cell;

use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::xxh3_64;

use super::{Data, DataError, Shared};
use crate::Entity;

/// Of lists, maps and boxes within one another. It keeps recursion far from the end of the stack.
const MOST_NESTING: u32 = 128;
/// Of items that take no bytes, which nothing else bounds.
const MOST_EMPTY_ITEMS: usize = 1 << 20;

/// A hash of a value's fields that is the same in every run, and in every build in which its types are the same.
pub fn fingerprint(value: &impl Data) -> u64 {
    Writer { names_members: true, ..Writer::for_hashing() }.briefly(|out| {
        value.write_data(out);
        xxh3_64(&out.bytes)
    })
}

/// Written values, with the shared values that their bytes refer to by position.
#[derive(leveret_codegen::Data, Clone, Default)]
pub(crate) struct Packed {
    pub bytes: Vec<u8>,
    pub shared: Vec<Shared>,
}

impl Packed {
    pub fn of(write: impl FnOnce(&mut Writer)) -> Result<Self, DataError> {
        let mut out = Writer::default();
        write(&mut out);
        out.finish()
    }

    #[inline]
    pub fn reader<'a>(&'a self, context: &'a dyn Any) -> Reader<'a> {
        Reader::new(&self.bytes, &self.shared, context)
    }
}

#[derive(Default)]
pub struct Writer {
    pub(crate) bytes: Vec<u8>,
    pub(crate) shared: Vec<Shared>,
    positions: FxHashMap<usize, usize>,
    /// Shared values are written as their fingerprints, and cannot be read back.
    hashing: bool,
    /// A family's types are written by name, since their positions depend on which others a build has.
    pub(super) names_members: bool,
    nesting: u32,
    too_deep: bool,
    /// A path was written that would come back as another.
    pub(super) garbled_path: bool,
    empty_items: usize,
}

brief_debug!(Writer);

impl Writer {
    pub(crate) fn for_hashing() -> Self {
        Self { hashing: true, ..Self::default() }
    }

    /// Writes to a buffer that is kept for the next time.
    pub(crate) fn briefly<T>(mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        const MOST_KEPT: usize = 4096;
        thread_local! {
            static BUFFER: Cell<Vec<u8>> = Cell::default();
        }
        self.bytes = BUFFER.take();
        let result = work(&mut self);
        self.bytes.clear();
        self.bytes.shrink_to(MOST_KEPT);
        BUFFER.set(self.bytes);
        result
    }

    /// Refuses what could not be read back.
    pub(crate) fn finish(self) -> Result<Packed, DataError> {
        match (self.too_deep, self.empty_items > MOST_EMPTY_ITEMS) {
            (true, _) => Err(too_deep()),
            (_, true) => Err(too_many_empty_items()),
            _ if self.garbled_path => Err(DataError::new("a path is not UTF-8")),
            _ => Ok(Packed { bytes: self.bytes, shared: self.shared }),
        }
    }

    #[inline]
    pub(crate) fn raw(&mut self, bytes: &[u8]) {
        self.bytes.extend_from_slice(bytes);
    }

    #[inline]
    pub fn count(&mut self, mut count: usize) {
        while count >= 0x80 {
            self.bytes.push(count as u8 | 0x80);
            count >>= 7;
        }
        self.bytes.push(count as u8);
    }

    #[inline]
    pub(crate) fn text(&mut self, text: &str) {
        self.count(text.len());
        self.raw(text.as_bytes());
    }

    #[inline]
    pub(crate) fn nested(&mut self, write: impl FnOnce(&mut Self)) {
        self.nesting += 1;
        self.too_deep |= self.nesting > MOST_NESTING;
        write(self);
        self.nesting -= 1;
    }

    /// `write` writes this many items.
    #[inline]
    pub(crate) fn list(&mut self, count: usize, write: impl FnOnce(&mut Self)) {
        self.count(count);
        let start = self.bytes.len();
        self.nested(write);
        self.empty_items = self.empty_items.saturating_add(if self.bytes.len() == start { count } else { 0 });
    }

    /// `share` is called only the first time that `address` is seen.
    pub(crate) fn share(&mut self, address: usize, fingerprint: impl Fn() -> u64, share: impl FnOnce() -> Shared) {
        if self.hashing {
            return fingerprint().write_data(self);
        }
        let position = *self.positions.entry(address).or_insert_with(|| {
            self.shared.push(share());
            self.shared.len() - 1
        });
        self.count(position);
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    shared: &'a [Shared],
    /// What a template's placeholders stand for. Empty when handles are read as they are.
    pub(crate) entities: &'a [Entity],
    /// For [`Share::make`](super::Share::make).
    pub(crate) context: &'a dyn Any,
    nesting: u32,
    empty_items: usize,
}

brief_debug!(Reader<'_>);

#[cold]
fn too_deep() -> DataError {
    DataError::new(format_args!("lists, maps and boxes are nested more than {MOST_NESTING} deep"))
}

#[cold]
fn too_many_empty_items() -> DataError {
    DataError::new(format_args!("lists hold more than {MOST_EMPTY_ITEMS} items with no fields"))
}

#[cold]
fn cut_short() -> DataError {
    DataError::new("the data ends too soon")
}

impl<'a> Reader<'a> {
    #[inline]
    pub(crate) fn new(bytes: &'a [u8], shared: &'a [Shared], context: &'a dyn Any) -> Self {
        Self { bytes, shared, entities: &[], context, nesting: 0, empty_items: 0 }
    }

    #[inline]
    pub(crate) fn remaining(&self) -> usize {
        self.bytes.len()
    }

    pub(crate) fn finish(&self) -> Result<(), DataError> {
        if self.bytes.is_empty() { Ok(()) } else { Err(DataError::new("there is data beyond the last value")) }
    }

    #[inline(always)]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N], DataError> {
        let (first, rest) = self.bytes.split_first_chunk().ok_or_else(cut_short)?;
        self.bytes = rest;
        Ok(*first)
    }

    #[inline]
    pub(crate) fn raw(&mut self, length: usize) -> Result<&'a [u8], DataError> {
        self.bytes.split_off(..length).ok_or_else(cut_short)
    }

    #[inline]
    pub fn count(&mut self) -> Result<usize, DataError> {
        let mut count = 0;
        for shift in (0..usize::BITS - 7).step_by(7) {
            let [byte] = self.array()?;
            count |= usize::from(byte & 0x7f) << shift;
            if byte < 0x80 {
                return Ok(count);
            }
        }
        Err(DataError::new("a length is out of range"))
    }

    #[inline]
    pub(crate) fn text(&mut self) -> Result<&'a str, DataError> {
        let length = self.count()?;
        str::from_utf8(self.raw(length)?).map_err(|_| DataError::new("text is not UTF-8"))
    }

    #[inline]
    pub(crate) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, DataError>) -> Result<T, DataError> {
        self.nesting += 1;
        let value = if self.nesting > MOST_NESTING { Err(too_deep()) } else { read(self) };
        self.nesting -= 1;
        value
    }

    /// Reads one of a counted run.
    #[inline]
    pub(crate) fn item<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T, DataError>) -> Result<T, DataError> {
        let before = self.remaining();
        let item = read(self)?;
        self.empty_items += usize::from(self.remaining() == before);
        if self.empty_items > MOST_EMPTY_ITEMS {
            return Err(too_many_empty_items());
        }
        Ok(item)
    }

    #[inline]
    pub(crate) fn shared(&mut self) -> Result<&'a Shared, DataError> {
        self.shared.get(self.count()?).ok_or_else(|| DataError::new("a shared value is missing"))
    }

    #[cold]
    pub fn no_such_variant<T>(&self) -> Result<T, DataError> {
        Err(DataError::new("an enum has no such variant"))
    }

    #[cold]
    pub fn transient<T>(&self) -> Result<T, DataError> {
        Err(DataError::new("a transient type cannot be read"))
    }
}
