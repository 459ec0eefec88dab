//! Where something that the check doubts is written.

use std::collections::BTreeMap;
use std::fs;

use leveret_assets::{Checking, LoadError, WorldAssets};

use crate::narrative::Word;

/// An entity of a prefab, or of the world.
#[derive(Clone)]
pub(super) struct Source {
    pub file: Option<String>,
    pub entity: String,
}

impl Source {
    /// A prefab keeps no lines, so this is where its file first has the word.
    fn place_of(&self, word: &Word, cx: &Checking<'_>) -> Option<(usize, usize)> {
        let text = fs::read_to_string(cx.world().assets().folder().join(self.file.as_ref()?)).ok()?;
        let is_letter = |letter: char| letter.is_alphanumeric() || letter == '_';
        text.lines().zip(1..).filter(|(line, _)| !line.trim_start().starts_with('#')).find_map(|(line, number)| {
            let mut found = line.match_indices(word.as_str()).map(|(at, word)| (&line[..at], &line[at + word.len()..]));
            let (before, _) =
                found.find(|(before, after)| !before.ends_with(is_letter) && !after.starts_with(is_letter))?;
            Some((number, before.chars().count() + 1))
        })
    }
}

/// An entity is seen in each prefab that is built on its own, and in the world, so each cause is told only once.
#[derive(Default)]
pub(super) struct Told(BTreeMap<String, Finding>);

struct Finding {
    source: Source,
    place: Option<(usize, usize)>,
    is_fault: bool,
}

impl Told {
    /// `word` is what the cause is about.
    pub fn warn(&mut self, cx: &Checking<'_>, source: &Source, word: &Word, cause: String) {
        self.add(cx, source, word, cause, false);
    }

    pub fn fault(&mut self, cx: &Checking<'_>, source: &Source, word: &Word, cause: String) {
        self.add(cx, source, word, cause, true);
    }

    /// The file that has the word goes before one that only inherits it.
    fn add(&mut self, cx: &Checking<'_>, source: &Source, word: &Word, cause: String, is_fault: bool) {
        let earlier = self.0.get(&cause).map(|finding| finding.place);
        let place = earlier.flatten().is_none().then(|| source.place_of(word, cx)).flatten();
        if earlier.is_none() || place.is_some() {
            self.0.insert(cause, Finding { source: source.clone(), place, is_fault });
        }
    }

    pub fn report(&self, cx: &mut Checking<'_>) {
        for (cause, Finding { source, place, is_fault }) in &self.0 {
            let file = format!("/{}", source.file.as_deref().unwrap_or("the set-up's world"));
            let cause = format!("`{}`: {cause}", source.entity);
            let error = match *place {
                Some((line, column)) => LoadError::at(&file, line, column, cause),
                None => LoadError::new(&file, cause),
            };
            if *is_fault { cx.error(error) } else { cx.warn(error) }
        }
    }
}
