//! Names that compare as numbers.

use std::borrow::Borrow;
use std::cmp::Ordering;
use std::fmt;
use std::sync::Arc;

use leveret_core::Data;

/// The name of a bone, parameter or state. A map of them is searched by [`Symbol::key`].
#[derive(Clone, Debug, Data)]
#[data(stored = Arc<str>)]
pub(super) struct Symbol {
    key: u64,
    text: Arc<str>,
}

impl Symbol {
    /// FNV-1a.
    pub fn key(text: &str) -> u64 {
        text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }

    pub fn as_str(&self) -> &str {
        &self.text
    }
}

impl From<Arc<str>> for Symbol {
    fn from(text: Arc<str>) -> Self {
        Self { key: Self::key(&text), text }
    }
}

impl From<&str> for Symbol {
    fn from(text: &str) -> Self {
        Arc::<str>::from(text).into()
    }
}

impl From<&Symbol> for Arc<str> {
    fn from(symbol: &Symbol) -> Self {
        Arc::clone(&symbol.text)
    }
}

impl Borrow<u64> for Symbol {
    fn borrow(&self) -> &u64 {
        &self.key
    }
}

impl PartialEq for Symbol {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Symbol {}

impl PartialOrd for Symbol {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Symbol {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl fmt::Display for Symbol {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.text.fmt(f)
    }
}
