//! Everything that is wrong with one file.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;

use leveret_core::reflect::nearest;

use super::{Position, brief};

/// Beyond this a file is of the wrong kind, and looking for near names would be slow.
const MOST_FAULTS: usize = 200;
/// Up to this many valid names are listed when none is near.
const MOST_LISTED: usize = 12;
/// Only so many are compared with a wrong name.
const MOST_COMPARED: usize = 10_000;

/// Sorted by position. What is met twice, as through an alias, is kept once.
#[derive(Clone, Debug, Default)]
pub(crate) struct Faults {
    found: BTreeSet<(Position, String)>,
    /// What the faults at some positions open with.
    openings: BTreeMap<Position, String>,
}

impl Faults {
    pub fn add(&mut self, at: Position, cause: impl Display) {
        if self.found.len() < MOST_FAULTS {
            self.found.insert((at, format!("{}{cause}", self.openings.get(&at).map_or("", String::as_str))));
        } else if !self.is_full() {
            self.found.insert((at, format!("more than {MOST_FAULTS} faults; the rest are left out")));
        }
    }

    /// For a position that says too little by itself, as in a binary file.
    pub fn describe(&mut self, at: Position, place: impl Display) {
        self.openings.insert(at, format!("{place}: "));
    }

    /// Adds `cause` with a hint at which of the `valid` names was meant.
    pub fn unknown<'a>(
        &mut self,
        at: Position,
        cause: impl Display,
        name: &str,
        valid: impl IntoIterator<Item = &'a str>,
    ) {
        if !self.is_full() {
            self.add(at, format_args!("{cause}{}", hint(name, valid)));
        }
    }

    pub fn is_full(&self) -> bool {
        self.found.len() > MOST_FAULTS
    }

    pub fn iter(&self) -> impl Iterator<Item = (Position, &str)> {
        self.found.iter().map(|(at, cause)| (*at, cause.as_str()))
    }
}

/// The one of `valid` that `name` may well be a slip for.
pub(crate) fn near<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name| brief(name).to_lowercase();
    nearest(name, valid.into_iter().take(MOST_COMPARED))
        .filter(|meant| strsim::osa_distance(&plain(name), &plain(meant)) <= plain(name).len().div_ceil(3))
}

/// The end of a message about an unknown name: the nearest valid one, and if that is far, a short list of all.
pub(crate) fn hint<'a>(name: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid = Vec::from_iter(valid.into_iter().take(MOST_COMPARED));
    let Some(meant) = nearest(name, valid.iter().copied()) else {
        let all = Vec::from_iter(BTreeSet::from_iter(valid).into_iter().map(brief));
        let is_short = (1..=MOST_LISTED).contains(&all.len());
        return if is_short { format!(". Choose from `{}`", all.join("`, `")) } else { String::new() };
    };
    let mut listed = BTreeSet::from([meant]);
    let others = Vec::from_iter(valid.into_iter().filter(|other| listed.insert(other)).take(MOST_LISTED).map(brief));
    match near(name, [meant]) {
        None if (1..MOST_LISTED).contains(&others.len()) => {
            format!(". Did you mean `{}`? The others are `{}`", brief(meant), others.join("`, `"))
        }
        _ => format!(". Did you mean `{}`?", brief(meant)),
    }
}
