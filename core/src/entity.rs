//! The handle that names an entity.

use std::fmt;

/// A handle to an entity. It stays safe to use after the entity is despawned: it then names nothing.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

const PROVISIONAL: u32 = 1 << 31;
const ORDINAL_BITS: u32 = 22;

impl Entity {
    /// A handle that never names an entity.
    pub const NONE: Self = Self { index: 0, generation: 0 };

    pub(crate) const MAX_GENERATION: u32 = PROVISIONAL - 1;
    pub(crate) const MAX_SPAWNS_PER_CALL: u32 = 1 << ORDINAL_BITS;

    /// A number unique among living entities, and small enough to index an array with.
    pub fn index(self) -> u32 {
        self.index
    }

    /// Whether this came from [`Context::spawn`](crate::Context::spawn) and was never replaced by a real id.
    pub fn is_provisional(self) -> bool {
        self.generation & PROVISIONAL != 0
    }

    /// The whole handle as one number.
    pub fn to_bits(self) -> u64 {
        u64::from(self.generation) << 32 | u64::from(self.index)
    }

    /// The handle that gave `bits`.
    pub fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32 }
    }

    /// `call` is a hash of which handler call this is, made only of what is the same at any thread count.
    /// So a handle that a game stores by mistake is not taken for another call's.
    pub(crate) fn provisional(call: u64, ordinal: u32) -> Self {
        Self { index: (call >> 32) as u32, generation: PROVISIONAL | (call as u32) << ORDINAL_BITS | ordinal }
    }

    /// Which spawn this is, if it came from the same handler call as `first`.
    pub(crate) fn ordinal_after(self, first: Self) -> Option<usize> {
        let same_call =
            self.index == first.index && self.generation >> ORDINAL_BITS == first.generation >> ORDINAL_BITS;
        same_call.then_some((self.generation % Self::MAX_SPAWNS_PER_CALL) as usize)
    }
}

impl fmt::Display for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.generation {
            _ if self.is_provisional() => f.write_str("#provisional"),
            _ if self.index == 0 => f.write_str("#none"),
            0 => write!(f, "#{}", self.index),
            generation => write!(f, "#{}v{generation}", self.index),
        }
    }
}

impl fmt::Debug for Entity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
