//! What `--check` finds across a game's texts and its languages.

use std::collections::{BTreeMap, BTreeSet};

use leveret_assets::{AssetRef, Checking, GameCheck, Handle, LoadError, Prefab};
use leveret_core::reflect::{StateType, Value, nearest};

use super::messages::Outline;
use super::translator::BUILT_IN;
use super::{Language, Messages, Translations};
use crate::{DialogueBox, HudText, LoadingScreen, Menu, MenuItem, Subtitles, Text, WorldLabel};

/// So many ids are named in one warning.
const MOST_LISTED: usize = 12;

#[derive(Default)]
pub(crate) struct MissingMessages {
    translations: Vec<Translations>,
    uses: Vec<Use>,
    /// By a text's plain words, since a prefab that set-up has spawned is seen twice.
    stray_names: BTreeMap<String, LoadError>,
    has_menus: bool,
}

/// A text that names a message.
struct Use {
    file: String,
    entity: String,
    id: String,
    given: BTreeSet<String>,
}

fn components_with_text() -> [StateType; 7] {
    [
        StateType::of_component::<HudText>(),
        StateType::of_component::<WorldLabel>(),
        StateType::of_component::<Menu>(),
        StateType::of_component::<MenuItem>(),
        StateType::of_component::<DialogueBox>(),
        StateType::of_component::<Subtitles>(),
        StateType::of_component::<LoadingScreen>(),
    ]
}

impl MissingMessages {
    fn note(&mut self, file: &str, entity: &str, of: StateType, mut component: Value) {
        self.has_menus |= of == StateType::of_component::<MenuItem>();
        component.walk_mut(&mut |value| {
            if let Some(text) = value.get("plain").and_then(|_| value.to::<Text>().ok())
                && let Some(name) = text.stray_name()
            {
                let cause = format_args!("`{entity}`: a text uses `${name:.80}`, which its `with` does not give");
                self.stray_names.entry(text.plain.clone()).or_insert(LoadError::new(file, cause));
            }
            let (id, given) = match (&*value, value.get("message"), value.get("0")) {
                (Value::Struct(_), Some(Value::Text(id)), _) => {
                    (id, value.to::<Text>().map(|text| text.with.into_keys().collect()).unwrap_or_default())
                }
                (Value::Variant(name, _), _, Some(Value::Text(id))) if name == "Message" => (id, BTreeSet::new()),
                _ => return,
            };
            self.uses.push(Use { file: file.into(), entity: entity.into(), id: id.clone(), given });
        });
    }
}

impl GameCheck for MissingMessages {
    fn prefab(&mut self, prefab: &Prefab, _: &mut Checking<'_>) {
        self.translations.extend(prefab.resource::<Translations>());
        for (entity, of) in prefab.entities().flat_map(|entity| components_with_text().map(|of| (entity, of))) {
            if let Some(component) = entity.value(of) {
                self.note(prefab.path(), &entity.path(), of, component.clone());
            }
        }
    }

    fn finish(&mut self, cx: &mut Checking<'_>) {
        let world = cx.world();
        self.translations.extend(world.resource::<Translations>().cloned());
        for (entity, of) in world.entities().flat_map(|entity| components_with_text().map(|of| (entity, of))) {
            if let Some(component) = world.value(entity, of) {
                self.note("the game's set-up", &world.path(entity), of, component);
            }
        }
        std::mem::take(&mut self.stray_names).into_values().for_each(|fault| cx.error(fault));
        // Where a file is broken, which has been reported, all messages would seem to be missing.
        let has_files = cx.files().iter().any(|file| file.to_lowercase().ends_with(".ftl"));
        if self.translations.is_empty() && has_files {
            cx.warn("messages were not checked, since no sound scene and no set-up has `Translations`");
        } else if let Some(library) = Library::of(&self.translations) {
            library.check_uses(&self.uses, cx);
            library.check_languages(self.has_menus, cx);
        }
    }
}

/// All the files that any of the game's `Translations` names.
struct Library {
    all: Translations,
    files: BTreeMap<Language, Vec<AssetRef<Messages>>>,
}

impl Library {
    fn of(translations: &[Translations]) -> Option<Self> {
        let mut all = Translations::new(translations.last().map(|last| last.default.clone()).unwrap_or_default());
        for (language, files) in translations.iter().flat_map(|translations| &translations.languages) {
            all.languages.entry(language.clone()).or_default().extend(files.iter().cloned());
        }
        let arrived = |files: &[Handle<Messages>]| files.iter().map(Handle::get).collect::<Option<_>>();
        let files = all.languages.iter().map(|(language, files)| Some((language.clone(), arrived(files)?)));
        Some(Self { files: files.collect::<Option<_>>()?, all })
    }

    /// The files of a language and of its kin.
    fn serving(&self, language: &Language) -> impl Iterator<Item = &Messages> {
        self.all.kin(language).into_iter().flat_map(|kin| &self.files[kin]).map(|file| &**file)
    }

    fn has(&self, language: &Language, id: &str) -> bool {
        self.serving(language).any(|file| file.outlines.contains_key(id))
    }

    fn versions<'a>(&'a self, id: &'a str) -> impl Iterator<Item = (&'a Messages, &'a Outline)> {
        self.files.values().flatten().filter_map(move |file| Some((&**file, file.outlines.get(id)?)))
    }

    fn check_uses(&self, uses: &[Use], cx: &mut Checking<'_>) {
        let default = &self.all.default;
        // A prefab that set-up has spawned is seen twice.
        let mut missing = BTreeSet::new();
        for Use { file, entity, id, given } in uses {
            if !self.has(default, id) && !BUILT_IN.outlines.contains_key(id) && missing.insert(id) {
                let known = self.serving(default).flat_map(|file| file.outlines.keys()).map(String::as_str);
                let hint = nearest(id, known).map_or(String::new(), |near| format!(". Did you mean `{near}`?"));
                let cause = format_args!("`{entity}`: there is no message `{id:.80}` in `{default}`{hint}");
                cx.error(LoadError::new(file, cause));
            }
            for (messages, outline) in self.versions(id) {
                let used = outline.all_variables(|id| messages.outlines.get(id));
                if let Some(name) = used.iter().find(|&&name| !given.contains(name)) {
                    let cause = format_args!("`{id}` uses `${name}`, which a text that shows it does not give");
                    cx.error(LoadError::at(&messages.file, outline.line, 1, cause));
                }
            }
        }
    }

    fn check_languages(&self, has_menus: bool, cx: &mut Checking<'_>) {
        let default = &self.all.default;
        if !self.files.is_empty() && self.serving(default).next().is_none() {
            cx.error(LoadError::new("Translations", format_args!("the default language, `{default}`, has no files")));
        }
        for (language, files) in &self.files {
            for (file, (id, outline)) in files.iter().flat_map(|file| file.outlines.iter().map(move |one| (file, one)))
            {
                let is_absent = |other: &&String| files.iter().all(|file| !file.outlines.contains_key(*other));
                for other in outline.references.iter().filter(is_absent) {
                    let cause = format_args!("`{id}` names `{other}`, which is not in `{language}`");
                    cx.error(LoadError::at(&file.file, outline.line, 1, cause));
                }
            }
            let needs_words = has_menus && language.0.language != Language::default().0.language;
            let sources = self.serving(default).chain(needs_words.then(|| &*BUILT_IN));
            let ids = sources.flat_map(|file| file.outlines.keys()).filter(|id| !id.starts_with('-'));
            let lacking = BTreeSet::from_iter(ids.filter(|id| !self.has(language, id)));
            if !lacking.is_empty() {
                let listed = Vec::from_iter(lacking.iter().take(MOST_LISTED).map(|id| format!("`{id}`"))).join(", ");
                let more = lacking.len().saturating_sub(MOST_LISTED);
                let more = if more > 0 { format!(" and {more} more") } else { String::new() };
                cx.warn(format_args!("the language `{language}` lacks {listed}{more}"));
            }
        }
    }
}
