//! Translated strings, through Fluent.

mod check;
mod messages;
mod numbers;
mod translator;

use std::collections::BTreeMap;
use std::fmt;

use leveret_assets::Handle;
use leveret_core::prelude::*;
use leveret_core::reflect::DataError;
use unic_langid::LanguageIdentifier;

pub(crate) use check::MissingMessages;
pub use messages::Messages;
pub use translator::Translator;
pub(crate) use translator::{Argument, follow_language};

/// The game's languages, and the files of each.
#[derive(Clone, Debug, Default, PartialEq, Resource)]
#[non_exhaustive]
pub struct Translations {
    /// The one that has every message, and serves where the player's does not.
    pub default: Language,
    /// The files of each. Of two that have a message, the later wins.
    pub languages: BTreeMap<Language, Vec<Handle<Messages>>>,
}

impl Translations {
    /// With this default, and no files yet.
    pub fn new(default: Language) -> Self {
        Self { default, languages: BTreeMap::new() }
    }

    /// The same, with another file.
    #[must_use]
    pub fn with(mut self, language: Language, file: Handle<Messages>) -> Self {
        self.languages.entry(language).or_default().push(file);
        self
    }

    /// Those of the game's languages that serve a player of `wanted`, best first, short of the default.
    fn kin(&self, wanted: &Language) -> Vec<&Language> {
        let is_kin = |other: &&Language| {
            let scripts = other.0.script.zip(wanted.0.script);
            other.0.language == wanted.0.language && scripts.is_none_or(|(one, other)| one == other)
        };
        let mut kin = Vec::from_iter(self.languages.keys().filter(is_kin));
        kin.sort_by_key(|&other| (other != wanted, other.0.region != wanted.0.region, other.0.region.is_some()));
        kin
    }
}

/// A language's tag, such as `en` or `pt-BR`. The default is `en`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Data)]
#[data(stored = String)]
pub struct Language(LanguageIdentifier);

impl Default for Language {
    fn default() -> Self {
        Self("en".parse().expect("it is a tag"))
    }
}

/// Also reads a tag as Unix writes it: `pt_BR.UTF-8`.
impl std::str::FromStr for Language {
    type Err = DataError;

    fn from_str(text: &str) -> Result<Self, DataError> {
        let tag = text.trim().split(['.', '@']).next().and_then(|tag| tag.parse::<LanguageIdentifier>().ok());
        let tag = tag.filter(|tag| !tag.language.is_empty() && tag.language.as_str().len() <= 3);
        tag.map(Self)
            .ok_or_else(|| DataError::new(format_args!("`{text:.40}` is no language tag, such as `en` or `pt-BR`")))
    }
}

impl TryFrom<String> for Language {
    type Error = DataError;

    fn try_from(text: String) -> Result<Self, DataError> {
        text.parse()
    }
}

impl From<&Language> for String {
    fn from(language: &Language) -> Self {
        language.to_string()
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
