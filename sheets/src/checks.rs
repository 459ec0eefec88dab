//! What is legal in a sheet but probably a slip.

use std::ops::Bound::{Excluded, Included};

use crate::{FlagTypes, Name, Rule, Test};

/// Names are compared in pairs, so the search stops when it has plenty to report.
const MOST_NEAR_DUPLICATES: usize = 100;
/// Shorter names, such as `Hp` and `Mp` or `Hurt` and `Hunt`, are often alike on purpose.
const SHORTEST_TYPO: usize = 5;

impl Rule {
    /// Why no values of its flags can pass this rule, if that is so.
    #[doc(hidden)]
    pub fn never_passes(&self) -> Option<String> {
        let empty = self.criteria.iter().find(|criterion| match criterion.test {
            Test::Range(Included(low), _) => !criterion.test.passes_float(low),
            Test::Range(Excluded(low), _) => !criterion.test.passes_float(low.next_up()),
            _ => false,
        })?;
        Some(format!("`{empty}` can never pass: no number is in that range"))
    }
}

impl FlagTypes {
    /// Warns of flags, and of one flag's symbols, that differ only by underscores or by one slip of the keys.
    ///
    /// Numbered and lettered series, such as `Door1` and `Door2` or `KeyA` and `KeyB`, are let be. It gives at most 100.
    pub fn near_duplicates(&self) -> Vec<String> {
        let flags = alike(self.flags().map(|(flag, _)| flag))
            .map(|(one, other)| format!("the flags `{one}` and `{other}` are nearly the same: is one misspelt?"));
        let symbols = self.flags().flat_map(|(flag, _)| {
            alike(self.symbols_of(flag)).map(move |(one, other)| {
                format!("the symbols `{one}` and `{other}` of `{flag}` are nearly the same: is one misspelt?")
            })
        });
        flags.chain(symbols).take(MOST_NEAR_DUPLICATES).collect()
    }
}

fn alike<'a>(names: impl Iterator<Item = &'a Name>) -> impl Iterator<Item = (&'a Name, &'a Name)> {
    let outlines: Vec<Outline> = names.map(Outline::of).collect();
    (0..outlines.len()).flat_map(move |index| {
        let one = &outlines[index];
        let others = outlines[index + 1..].iter().filter(|other| one.is_like(other));
        others.map(|other| (one.name, other.name)).collect::<Vec<_>>()
    })
}

/// A name without its case and underscores.
struct Outline<'a> {
    name: &'a Name,
    letters: String,
    length: usize,
    numbers: Vec<&'a str>,
    /// What comes before the `A` of `KeyA` or `key_a`.
    series: Option<String>,
}

impl<'a> Outline<'a> {
    fn of(name: &'a Name) -> Self {
        let letters = name.folded().replace(|c: char| c == '_' || c.is_numeric(), "");
        let numbers = name.folded().split(|c: char| !c.is_numeric()).filter(|digits| !digits.is_empty()).collect();
        let mut backwards = name.as_str().trim_end_matches(|c: char| c == '_' || c.is_numeric()).chars().rev();
        let is_lettered = match (backwards.next(), backwards.next()) {
            (Some(last), Some(before)) => !before.is_alphabetic() || last.is_uppercase() && !before.is_uppercase(),
            _ => false,
        };
        let length = letters.chars().count();
        let series = is_lettered.then(|| letters.chars().take(length.saturating_sub(1)).collect());
        Self { name, letters, length, numbers, series }
    }

    fn is_like(&self, other: &Self) -> bool {
        if self.length.abs_diff(other.length) > 1 || self.numbers != other.numbers {
            return false;
        }
        self.letters == other.letters
            || self.length.max(other.length) >= SHORTEST_TYPO
                && is_one_slip(&self.letters, &other.letters)
                && !self.continues(other)
                && !other.continues(self)
    }

    fn continues(&self, other: &Self) -> bool {
        self.series.as_ref().is_some_and(|series| Some(series) == other.series.as_ref() || *series == other.letters)
    }
}

/// Whether one letter was added, lost or changed, or two were swapped.
fn is_one_slip(one: &str, other: &str) -> bool {
    fn rest(text: &str, letters: usize) -> &str {
        text.char_indices().nth(letters).map_or("", |(at, _)| &text[at..])
    }
    let shared = one.chars().zip(other.chars()).take_while(|(a, b)| a == b).count();
    let (one, other) = (rest(one, shared), rest(other, shared));
    let swapped = one.chars().next() == other.chars().nth(1) && one.chars().nth(1) == other.chars().next();
    rest(one, 1) == rest(other, 1)
        || rest(one, 1) == other
        || one == rest(other, 1)
        || swapped && rest(one, 2) == rest(other, 2)
}
