//! One story beat, and the ways to name it.

use std::any::Any;
use std::fmt;
use std::sync::Arc;

use leveret_assets::LoadError;
use leveret_core::Data;
use leveret_sheets::{Busy, Rule};

use super::Word;
use super::value::{Demand, Reading};

/// One story beat: when it fits, how much it matters, and what its bow is to present.
#[derive(Clone, Debug)]
pub struct Arrow {
    pub(super) id: Word,
    pub(super) priority: u32,
    pub(super) rule: Rule,
    /// One for each of the rule's criteria.
    pub(super) demands: Box<[(Word, Demand)]>,
    pub(super) busy: Busy,
    pub(super) limits: Limits,
    pub(super) cells: Vec<String>,
    pub(super) script: Option<Arc<dyn Any + Send + Sync>>,
    pub(super) place: Place,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Limits {
    pub cooldown: Option<f32>,
    pub uses: Option<u32>,
}

/// Where an arrow is written.
#[derive(Clone, Debug)]
pub(super) struct Place {
    pub file: Arc<str>,
    pub line: usize,
    pub worksheet: Option<String>,
    /// A script's cells have no columns.
    pub has_columns: bool,
}

impl Place {
    pub const RULE: usize = 3;
    pub const PAYLOAD: usize = 5;

    pub fn fault(&self, column: usize, cause: impl fmt::Display) -> LoadError {
        let worksheet = self.worksheet.as_ref().map(|name| format!("worksheet `{name}`: ")).unwrap_or_default();
        let column = if self.has_columns { column } else { 1 };
        LoadError::at(&self.file, self.line, column, format_args!("{worksheet}{cause}"))
    }
}

impl Arrow {
    pub(super) fn new(id: Word, priority: u32, rule: Rule, busy: Busy, place: Place) -> Self {
        let demands = rule.criteria().iter().map(|it| (Word::of(&it.flag), Demand::of(&it.test))).collect();
        let (limits, cells, script) = Default::default();
        Self { id, priority, rule, demands, busy, limits, cells, script, place }
    }

    /// Its name among its fletcher's arrows.
    pub fn id(&self) -> &Word {
        &self.id
    }

    /// Of the arrows that fit, the highest is chosen. Those of 0 are drawn by lot.
    pub fn priority(&self) -> u32 {
        self.priority
    }

    /// When it fits.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// What becomes of it if its bow is busy.
    pub fn busy(&self) -> Busy {
        self.busy
    }

    /// For how many seconds of game time it is passed over once it has been played.
    pub fn cooldown(&self) -> Option<f32> {
        self.limits.cooldown
    }

    /// How often it may be played.
    pub fn uses(&self) -> Option<u32> {
        self.limits.uses
    }

    /// The cells of its row after the fourth, without the `Cooldown` and `Uses` columns.
    pub fn cells(&self) -> &[String] {
        &self.cells
    }

    /// What it was made from, if that is a script of this type and no row.
    pub fn script<T: Send + Sync + 'static>(&self) -> Option<Arc<T>> {
        self.script.clone()?.downcast().ok()
    }

    /// The position of the first criterion that fails.
    pub(super) fn first_unmet(&self, read: impl Fn(&Word) -> Reading) -> Option<usize> {
        self.demands.iter().position(|(flag, demand)| !demand.is_met_by(read(flag)))
    }
}

/// Which arrow is meant, in events and saves. It displays as `barks/Greet_1`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Data)]
pub struct ArrowId {
    /// The name of its fletcher.
    pub fletcher: Word,
    /// Its own.
    pub id: Word,
}

impl fmt::Display for ArrowId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.fletcher, self.id)
    }
}

/// Arrows as a writer names them: `barks/Greet_1`, or `Greet_1` for that of the nearest fletcher at or above.
///
/// In an [`ArrowBundle`], a `*` at the end stands for any ending: `barks/Greet_*`.
#[derive(Clone, Debug, PartialEq, Eq, Data)]
#[data(stored = String)]
pub struct ArrowName {
    pub(super) fletcher: Option<Word>,
    pub(super) id: Word,
}

impl ArrowName {
    /// The folded start of the ids that it stands for, if it ends in `*`.
    pub(super) fn prefix(&self) -> Option<String> {
        self.id.as_str().strip_suffix('*').map(leveret_sheets::fold)
    }
}

impl From<&str> for ArrowName {
    fn from(text: &str) -> Self {
        match text.rsplit_once('/') {
            Some((fletcher, id)) => Self { fletcher: Some(fletcher.trim().into()), id: id.trim().into() },
            None => Word::from(text.trim()).into(),
        }
    }
}

impl From<String> for ArrowName {
    fn from(text: String) -> Self {
        text.as_str().into()
    }
}

impl From<Word> for ArrowName {
    fn from(id: Word) -> Self {
        Self { fletcher: None, id }
    }
}

impl From<ArrowId> for ArrowName {
    fn from(ArrowId { fletcher, id }: ArrowId) -> Self {
        Self { fletcher: Some(fletcher), id }
    }
}

impl From<&ArrowName> for String {
    fn from(name: &ArrowName) -> Self {
        name.to_string()
    }
}

impl fmt::Display for ArrowName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.fletcher.iter().try_for_each(|fletcher| write!(f, "{fletcher}/"))?;
        self.id.fmt(f)
    }
}

/// A list of arrows, to give to an archer or take from it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Data)]
pub struct ArrowBundle(pub Vec<ArrowName>);

impl ArrowBundle {
    /// The arrows with these names, in order.
    pub fn new(names: impl IntoIterator<Item = impl Into<ArrowName>>) -> Self {
        Self(names.into_iter().map(Into::into).collect())
    }
}
