//! Names that ignore case and compare as numbers.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::sync::Arc;

use leveret_core::Data;
use leveret_sheets::{Name, fold};

/// The name of a flag, a symbol, an arrow or a fletcher. It keeps its spelling, and ignores case when compared.
///
/// Making one from a `&str` allocates, so keep it or make it a constant. Cloning and comparing are cheap.
#[derive(Clone, Data)]
#[data(stored = Arc<str>)]
pub struct Word {
    key: u64,
    spelling: Spelling,
}

#[derive(Clone)]
enum Spelling {
    Constant(&'static str),
    Shared(Arc<str>),
}

/// FNV-1a.
pub(super) const fn hash(mut bytes: &[u8], ignore_case: bool) -> u64 {
    let mut hash = 0xcbf2_9ce4_8422_2325_u64;
    while let [byte, rest @ ..] = bytes {
        let byte = if ignore_case { byte.to_ascii_lowercase() } else { *byte };
        hash = (hash ^ byte as u64).wrapping_mul(0x100_0000_01b3);
        bytes = rest;
    }
    hash
}

impl Word {
    /// A constant.
    ///
    /// # Panics
    /// If it is not ASCII. Other scripts need `Word::from`.
    pub const fn new(text: &'static str) -> Self {
        assert!(text.is_ascii(), "a word that is not ASCII needs `Word::spelt` or `Word::from`");
        Self::spelt(text, text)
    }

    /// A constant in any script, as generated code writes it: `folded` is what `leveret_sheets::fold` gives.
    #[doc(hidden)]
    pub const fn spelt(text: &'static str, folded: &'static str) -> Self {
        Self { key: hash(folded.as_bytes(), true), spelling: Spelling::Constant(text) }
    }

    /// Its spelling.
    pub fn as_str(&self) -> &str {
        match &self.spelling {
            Spelling::Constant(text) => text,
            Spelling::Shared(text) => text,
        }
    }

    pub(super) fn key(&self) -> u64 {
        self.key
    }

    pub(super) fn of(name: &Name) -> Self {
        Self { key: hash(name.folded().as_bytes(), true), spelling: Spelling::Shared(name.as_str().into()) }
    }

    pub(super) fn to_name(&self) -> Name {
        Name::unchecked(self.as_str())
    }
}

impl From<Arc<str>> for Word {
    fn from(text: Arc<str>) -> Self {
        let key = if text.is_ascii() { hash(text.as_bytes(), true) } else { hash(fold(&text).as_bytes(), true) };
        Self { key, spelling: Spelling::Shared(text) }
    }
}

impl From<&str> for Word {
    fn from(text: &str) -> Self {
        Arc::<str>::from(text).into()
    }
}

impl From<String> for Word {
    fn from(text: String) -> Self {
        Arc::<str>::from(text).into()
    }
}

impl From<&Word> for Word {
    fn from(word: &Word) -> Self {
        word.clone()
    }
}

impl From<&Word> for Arc<str> {
    fn from(word: &Word) -> Self {
        match &word.spelling {
            Spelling::Constant(text) => (*text).into(),
            Spelling::Shared(text) => Arc::clone(text),
        }
    }
}

impl PartialEq for Word {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl Eq for Word {}

/// An order that is the same in every run, though not that of the alphabet.
impl Ord for Word {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}

impl PartialOrd for Word {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Word {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self.as_str(), f)
    }
}

/// The name of a flag that holds a `T`: `bool`, `f32` or, for a symbol, [`Word`].
///
/// Whatever takes one also takes a `Word` or a `&str`, which do not check the type.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Flag<T>(Word, PhantomData<fn() -> T>);

impl<T> Flag<T> {
    /// As [`Word::new`].
    pub const fn new(name: &'static str) -> Self {
        Self(Word::new(name), PhantomData)
    }

    /// As [`Word::spelt`].
    #[doc(hidden)]
    pub const fn spelt(name: &'static str, folded: &'static str) -> Self {
        Self(Word::spelt(name, folded), PhantomData)
    }

    /// Its name.
    pub fn name(&self) -> &Word {
        &self.0
    }
}

impl<T> From<Word> for Flag<T> {
    fn from(name: Word) -> Self {
        Self(name, PhantomData)
    }
}

impl<T> From<&Word> for Flag<T> {
    fn from(name: &Word) -> Self {
        name.clone().into()
    }
}

impl<T> From<&str> for Flag<T> {
    fn from(name: &str) -> Self {
        Word::from(name).into()
    }
}

impl<T> From<Flag<T>> for Word {
    fn from(flag: Flag<T>) -> Self {
        flag.0
    }
}
