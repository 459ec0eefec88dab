//! Names that ignore case.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use unicode_ident::{is_xid_continue, is_xid_start};
use unicode_normalization::UnicodeNormalization;

use crate::fault::{Invalid, quoted};

/// The name of a flag, symbol or arrow: a letter, then letters, digits or underscores, in any script.
///
/// It keeps its spelling, and ignores case when compared. Cloning is cheap.
#[derive(Clone)]
#[doc(hidden)]
pub struct Name {
    spelling: Arc<str>,
    folded: Arc<str>,
}

impl Name {
    /// Takes any text for a name, such as a file's stem. To check what a writer typed, use [`str::parse`].
    pub fn unchecked(text: &str) -> Self {
        Self { spelling: text.into(), folded: fold(text).into() }
    }

    /// The name as it was spelt.
    pub fn as_str(&self) -> &str {
        &self.spelling
    }

    /// What all spellings of the name share: see [`fold`].
    pub fn folded(&self) -> &str {
        &self.folded
    }
}

/// Gives the same text for all spellings that differ only in case, or in how their accents are encoded.
#[doc(hidden)]
pub fn fold(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_lowercase();
    }
    // The way through upper case joins `ß` with `ss`, and `ς` with `σ`.
    let lower = text.nfd().flat_map(char::to_lowercase).flat_map(char::to_uppercase).flat_map(char::to_lowercase);
    // Turkish `İ` leaves its dot behind.
    lower.nfc().collect::<String>().replace("i\u{307}", "i")
}

/// White space, and the unseen characters that come along with pasted text.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

impl FromStr for Name {
    type Err = Invalid;

    fn from_str(text: &str) -> Result<Self, Invalid> {
        let text = trim(text);
        let reason = match (text.chars().next(), text.chars().find(|&c| !is_xid_continue(c))) {
            (None, _) => return Err(Invalid("a name is missing".into())),
            (_, Some(c)) if is_space(c) => "use `_` in place of a space".into(),
            (_, Some(c)) => format!("use letters, digits and `_`, not `{}`", c.escape_debug()),
            (Some(first), None) if !is_xid_start(first) => "start it with a letter".into(),
            _ => return Ok(Self::unchecked(text)),
        };
        Err(Invalid(format!("{} is not a name: {reason}", quoted(text))))
    }
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.folded == other.folded
    }
}

impl Eq for Name {}

impl Ord for Name {
    fn cmp(&self, other: &Self) -> Ordering {
        self.folded.cmp(&other.folded)
    }
}

impl PartialOrd for Name {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Hash for Name {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.folded.hash(state);
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.spelling)
    }
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(&self.spelling, f)
    }
}
