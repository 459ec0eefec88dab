//! Finding and formatting a message in the player's language.

use std::collections::BTreeSet;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use leveret_assets::{AssetRef, Handle};
use leveret_core::prelude::*;
use leveret_systems::Preferences;

use super::messages::Outline;
use super::{Language, Messages, Translations, numbers};
use crate::{Readout, Text};

const MOST_COMPLAINTS: usize = 256;
/// What a language calls itself.
const OWN_NAME: &str = "leveret-language-name";

/// The framework's own words, in English.
pub(super) static BUILT_IN: LazyLock<Messages> =
    LazyLock::new(|| Messages::parse("words.ftl", include_str!("words.ftl").replace('\r', "")).expect("it is tested"));

/// What a [`Readout`] came to.
pub(crate) enum Argument {
    Number(f64),
    Words(String),
}

/// Gives messages in the player's language, for systems that draw for themselves.
///
/// It follows the player's preferences, so what it gives must not reach game state.
#[derive(Default, Resource)]
#[data(transient)]
pub struct Translator {
    /// What the rest was made from.
    source: Option<(Translations, Option<String>)>,
    catalogues: Vec<Catalogue>,
    /// Those of the catalogues to look in, in order.
    chain: Vec<usize>,
    complaints: Mutex<Complaints>,
}

leveret_core::brief_debug!(Translator);

#[derive(Default)]
struct Complaints {
    made: BTreeSet<String>,
    untold: Vec<String>,
}

/// All the messages of one language.
struct Catalogue {
    language: Language,
    files: Vec<AssetRef<Messages>>,
    bundle: FluentBundle<Arc<FluentResource>>,
}

impl Catalogue {
    fn new(language: Language, files: Vec<AssetRef<Messages>>) -> Self {
        let mut bundle = FluentBundle::new_concurrent(vec![language.0.clone()]);
        // egui does not reorder text, and would draw the marks as boxes.
        bundle.set_use_isolating(false);
        _ = bundle.add_function("NUMBER", numbers::function);
        files.iter().for_each(|file| bundle.add_resource_overriding(Arc::clone(&file.resource)));
        Self { language, files, bundle }
    }

    fn built_in() -> &'static Self {
        static WORDS: LazyLock<Catalogue> = LazyLock::new(|| {
            let mut words = Catalogue::new(Language::default(), Vec::new());
            words.bundle.add_resource_overriding(Arc::clone(&BUILT_IN.resource));
            words
        });
        &WORDS
    }

    fn outline(&self, id: &str) -> Option<&Outline> {
        self.files.iter().rev().find_map(|file| file.outlines.get(id))
    }

    /// Also gives the first fault.
    fn format(&self, id: &str, arguments: &FluentArgs) -> Option<(String, Option<String>)> {
        let pattern = match id.split_once('.') {
            Some((id, attribute)) => self.bundle.get_message(id)?.get_attribute(attribute)?.value(),
            None => self.bundle.get_message(id)?.value()?,
        };
        let mut errors = Vec::new();
        let words = self.bundle.format_pattern(pattern, Some(arguments), &mut errors).into_owned();
        Some((words, errors.first().map(|error| format!("the message `{id}`, in `{}`: {error}", self.language))))
    }
}

impl Translator {
    /// The language that is shown: of the game's, the one that serves the player best.
    pub fn language(&self) -> &Language {
        &self.chain().next().unwrap_or(Catalogue::built_in()).language
    }

    /// The words of a text. Those of its values that come from the world are blank.
    pub fn translate(&self, text: &Text) -> String {
        self.fill(text, |readout| self.constant(readout))
    }

    pub(crate) fn fill(&self, text: &Text, read: impl Fn(&Readout) -> Option<Argument>) -> String {
        let value = |readout| match read(readout) {
            Some(Argument::Number(number)) => numbers::value(number),
            Some(Argument::Words(words)) => words.into(),
            None => "".into(),
        };
        let arguments = FluentArgs::from_iter(text.with.iter().map(|(name, readout)| (name.as_str(), value(readout))));
        let Some(id) = &text.message else { return substitute(&text.plain, &arguments) };
        self.format(id, &arguments).unwrap_or_else(|| {
            if !self.is_loading() {
                self.complain(format!("there is no message `{id:.80}` in the game's `Translations`"));
            }
            if text.plain.is_empty() { id.clone() } else { substitute(&text.plain, &arguments) }
        })
    }

    pub(crate) fn constant(&self, readout: &Readout) -> Option<Argument> {
        match readout {
            Readout::Number(number) => Some(Argument::Number(*number)),
            Readout::Plain(words) => Some(Argument::Words(words.clone())),
            Readout::Message(id) => Some(Argument::Words(self.word(id))),
            _ => None,
        }
    }

    pub(crate) fn word(&self, id: &str) -> String {
        self.translate(&Text::message(id))
    }

    /// For a message that need not exist.
    pub(crate) fn find(&self, id: &str) -> Option<String> {
        self.format(id, &FluentArgs::new())
    }

    pub(crate) fn has(&self, id: &str) -> bool {
        self.chain().any(|catalogue| catalogue.outline(id).is_some())
    }

    pub(crate) fn variables(&self, id: &str) -> impl Iterator<Item = &str> {
        let found =
            self.chain().find_map(|catalogue| Some(catalogue.outline(id)?.all_variables(|id| catalogue.outline(id))));
        found.into_iter().flatten()
    }

    /// Each of the game's languages, with what it calls itself.
    pub(crate) fn languages(&self) -> impl Iterator<Item = (&Language, String)> {
        self.catalogues.iter().map(|catalogue| {
            let is_english = catalogue.language == Language::default();
            let own = catalogue.format(OWN_NAME, &FluentArgs::new()).map(|(name, _)| name);
            let name =
                own.unwrap_or_else(|| if is_english { "English".into() } else { catalogue.language.to_string() });
            (&catalogue.language, name)
        })
    }

    fn chain(&self) -> impl Iterator<Item = &Catalogue> {
        self.chain.iter().map(|&index| &self.catalogues[index])
    }

    fn format(&self, id: &str, arguments: &FluentArgs) -> Option<String> {
        // English lacks the framework's words only because they are built in, so it must not fall back for them.
        let built_in = Catalogue::built_in();
        let is_english = self.language().0.language == built_in.language.0.language;
        let is_own = is_english && BUILT_IN.outlines.contains_key(id);
        let chain = self.chain().filter(|other| !is_own || other.language.0.language == built_in.language.0.language);
        let (words, fault) = chain.chain([built_in]).find_map(|catalogue| catalogue.format(id, arguments))?;
        fault.into_iter().for_each(|fault| self.complain(fault));
        Some(words)
    }

    fn is_loading(&self) -> bool {
        let mut files = self.source.iter().flat_map(|(translations, _)| translations.languages.values().flatten());
        files.any(|file| !file.is_ready())
    }

    /// Has a fault logged, once.
    pub(crate) fn complain(&self, fault: String) {
        let complaints = &mut *self.complaints.lock().unwrap_or_else(PoisonError::into_inner);
        if complaints.made.len() < MOST_COMPLAINTS && complaints.made.insert(fault.clone()) {
            complaints.untold.push(fault);
        }
    }

    pub(crate) fn take_complaints(&self) -> Vec<String> {
        std::mem::take(&mut self.complaints.lock().unwrap_or_else(PoisonError::into_inner).untold)
    }

    fn is_made_from(&self, translations: Option<&Translations>, wanted: Option<&str>) -> bool {
        let source = self.source.as_ref().map(|(translations, wanted)| (translations, wanted.as_deref()));
        let files = translations.iter().flat_map(|translations| translations.languages.values().flatten());
        let held = self.catalogues.iter().flat_map(|catalogue| &catalogue.files).map(AssetRef::id);
        source == translations.map(|translations| (translations, wanted))
            && files.filter_map(Handle::get).map(|version| version.id()).eq(held)
    }

    fn new(translations: &Translations, wanted: Option<&str>) -> Self {
        let catalogues =
            Vec::from_iter(translations.languages.iter().map(|(language, files)| {
                Catalogue::new(language.clone(), files.iter().filter_map(Handle::get).collect())
            }));
        let tags = wanted.and_then(|tag| tag.parse().ok()).into_iter().chain([translations.default.clone()]);
        let chain = tags.flat_map(|tag| translations.kin(&tag));
        let chain =
            chain.filter_map(|language| catalogues.iter().position(|other| other.language == *language)).collect();
        let source = Some((translations.clone(), wanted.map(Into::into)));
        Self { source, catalogues, chain, complaints: Mutex::default() }
    }

    /// One to take this one's place, if the language or a file has changed.
    pub(crate) fn renewed(
        &self,
        translations: Option<&Translations>,
        preferences: Option<&Preferences>,
    ) -> Option<Self> {
        let wanted = preferences.map(|preferences| preferences.language.as_str());
        let renew = || translations.map_or_else(Self::default, |translations| Self::new(translations, wanted));
        (!self.is_made_from(translations, wanted)).then(renew)
    }
}

/// One pass, so that a value is never searched for names.
fn substitute(plain: &str, arguments: &FluentArgs) -> String {
    let mut parts = plain.split("{$");
    let mut words = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        match part.split_once('}').and_then(|(name, rest)| Some((arguments.get(name.to_owned())?, rest))) {
            Some((FluentValue::Number(number), rest)) => words.extend([&*number.as_string(), rest]),
            Some((FluentValue::String(value), rest)) => words.extend([&**value, rest]),
            _ => words.extend(["{$", part]),
        }
    }
    words
}

#[system(stage = Input)]
pub(crate) mod follow_language {
    use super::*;

    struct Inputs {
        translations: Option<Res<Translations>>,
        preferences: Option<Res<Preferences>>,
    }

    struct Outputs {
        translator: Res<Translator>,
    }

    fn frame_start(inputs: &Inputs, outputs: &mut Outputs) {
        if let Some(renewed) = outputs.translator.renewed(inputs.translations, inputs.preferences) {
            *outputs.translator = renewed;
        }
    }
}
