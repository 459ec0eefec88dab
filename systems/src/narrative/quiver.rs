//! The arrows of one file.

use std::collections::BTreeSet;
use std::sync::Arc;

use leveret_assets::{Asset, LoadError, LoadFault, Loading};
use leveret_core::Data;
use leveret_core::reflect::DataError;
use leveret_sheets::{Fault, FlagTypes, Name, Priority, Rule, Sheet};

use super::arrow::{Limits, Place};
use super::{Arrow, Word};

/// What faults call the rows that were given in code or written in a prefab.
const NO_FILE: &str = "/rows";

/// The arrows of a sheet, an Ink file or a Yarn file. A faulty row is left out, and the others load.
#[derive(Debug, Default)]
pub struct Quiver {
    arrows: Vec<Arrow>,
    pub(super) faults: Option<LoadError>,
    warnings: Vec<String>,
    /// Flags that its scripts may set.
    pub(super) writes: Vec<Word>,
    ids: BTreeSet<Word>,
    types: FlagTypes,
    /// The rows that loaded, unless it is from a file.
    rows: Option<Vec<ArrowRow>>,
}

/// An arrow as the cells of a row, for a [`Quiver`] that is made in code or written in a prefab.
#[derive(Clone, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
pub struct ArrowRow {
    /// Its name.
    pub id: String,
    /// Blank, a whole number, `COND` or `N + COND`.
    pub priority: String,
    /// Criteria, with commas between them.
    pub rule: String,
    /// What to do if the bow is busy, such as `QUEUE`.
    pub busy: String,
    /// Seconds for which it rests once it has been played, or blank.
    pub cooldown: String,
    /// How often it may be played, or blank.
    pub uses: String,
    /// The cells that its bow reads.
    pub payload: Vec<String>,
}

impl ArrowRow {
    /// A row whose other cells are blank.
    pub fn new(id: impl Into<String>, rule: impl Into<String>) -> Self {
        Self { id: id.into(), rule: rule.into(), ..Self::default() }
    }

    /// Sets [`priority`](Self::priority).
    #[must_use]
    pub fn with_priority(self, priority: impl Into<String>) -> Self {
        Self { priority: priority.into(), ..self }
    }

    /// Sets [`busy`](Self::busy).
    #[must_use]
    pub fn with_busy(self, busy: impl Into<String>) -> Self {
        Self { busy: busy.into(), ..self }
    }

    /// Sets [`cooldown`](Self::cooldown).
    #[must_use]
    pub fn with_cooldown(self, cooldown: impl Into<String>) -> Self {
        Self { cooldown: cooldown.into(), ..self }
    }

    /// Sets [`uses`](Self::uses).
    #[must_use]
    pub fn with_uses(self, uses: impl Into<String>) -> Self {
        Self { uses: uses.into(), ..self }
    }

    /// Sets [`payload`](Self::payload).
    #[must_use]
    pub fn with_payload(self, payload: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { payload: payload.into_iter().map(Into::into).collect(), ..self }
    }
}

#[cfg(any(feature = "ink", feature = "yarn"))]
type Script = Option<Arc<dyn std::any::Any + Send + Sync>>;

/// A column, and what is wrong in it.
type Refusal = (usize, String);

impl Quiver {
    /// The arrows of these rows. A fault gives its row's number, from 1.
    pub fn from_rows(rows: impl IntoIterator<Item = ArrowRow>) -> Self {
        let (mut quiver, mut sound) = (Self::default(), Vec::new());
        for (row, line) in rows.into_iter().zip(1..) {
            let place = Self::place_of_row(line);
            match quiver.parse(row.clone(), &place) {
                Ok(arrow) => {
                    quiver.arrows.push(arrow);
                    sound.push(row);
                }
                Err((column, cause)) => quiver.refuse([place.fault(column, cause)]),
            }
        }
        Self { rows: Some(sound), ..quiver }
    }

    fn place_of_row(line: usize) -> Place {
        Place { file: NO_FILE.into(), line, worksheet: None, has_columns: true }
    }

    /// In the order they are written.
    pub fn arrows(&self) -> &[Arrow] {
        &self.arrows
    }

    /// Why rows were left out. In a sheet, a fault's line is the row's number.
    pub fn faults(&self) -> &[LoadFault] {
        self.faults.as_ref().map_or(&[], LoadError::faults)
    }

    /// What is doubtful, each with its file and place.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// Adds the arrow of a script. `written` gives the file and line of what stands for a column.
    #[cfg(any(feature = "ink", feature = "yarn"))]
    pub(super) fn add<'a>(
        &mut self,
        cx: &Loading,
        row: ArrowRow,
        written: impl Fn(usize) -> (&'a str, usize),
        script: Script,
    ) {
        let place = |column| {
            let (file, line) = written(column);
            Place { file: cx.resolve(file).into(), line, worksheet: None, has_columns: false }
        };
        match self.parse(row, &place(Place::RULE)) {
            Ok(arrow) => self.arrows.push(Arrow { script, ..arrow }),
            Err((column, cause)) => self.refuse([place(column).fault(column, cause)]),
        }
    }

    /// Tells `--check` of flags that a script may set.
    #[cfg(any(feature = "ink", feature = "yarn"))]
    pub(super) fn add_writes(&mut self, names: impl IntoIterator<Item = impl Into<Word>>) {
        self.writes.extend(names.into_iter().map(Into::into));
    }

    fn refuse(&mut self, faults: impl IntoIterator<Item = LoadError>) {
        self.faults = LoadError::gather(self.faults.take().into_iter().chain(faults)).err();
    }

    fn parse(&mut self, row: ArrowRow, place: &Place) -> Result<Arrow, Refusal> {
        // A script's ID is made of file names, which may be any text.
        let id = match place.has_columns {
            true => Word::of(&row.id.parse::<Name>().map_err(|cause| (1, cause.to_string()))?),
            false => Word::from(row.id),
        };
        if self.ids.contains(&id) {
            return Err((1, format!("the ID `{id}` is a duplicate")));
        }
        let priority = row.priority.parse::<Priority>().map_err(|cause| (2, cause.to_string()))?;
        let (mut rule, warnings) = Rule::parse(&row.rule).map_err(|cause| (Place::RULE, cause.to_string()))?;
        let busy = row.busy.parse().map_err(|cause: leveret_sheets::Invalid| (4, cause.to_string()))?;
        let limits = parse_limits((Place::PAYLOAD, &row.cooldown), (Place::PAYLOAD + 1, &row.uses))?;
        self.types.admit(&mut rule).map_err(|cause| (Place::RULE, cause.to_string()))?;

        self.warnings.extend(warnings.iter().map(|warning| place.fault(Place::RULE, warning).to_string()));
        self.ids.insert(id.clone());
        Ok(Arrow { limits, cells: row.payload, ..Arrow::new(id, priority.of(&rule), rule, busy, place.clone()) })
    }

    fn from_sheet(cx: &Loading) -> Result<Self, LoadError> {
        let (sheet, file) =
            (Sheet::read(&cx.bytes(cx.path())?, &mut FlagTypes::default()), Arc::<str>::from(cx.path()));
        let place = |line, worksheet| Place { file: Arc::clone(&file), line, worksheet, has_columns: true };
        let placed = |fault: &Fault| match fault.row {
            Some(row) => place(row, fault.worksheet.clone()).fault(fault.column.unwrap_or(1), &fault.cause),
            None => cx.error(fault),
        };
        LoadError::gather(sheet.faults.iter().filter(|fault| fault.row.is_none()).map(placed))?;

        let (mut quiver, mut faults) = (Self::default(), Vec::from_iter(sheet.faults.iter().map(placed)));
        let (mut doubts, mut last_titles) = (Vec::new(), None);
        for row in sheet.rows {
            if last_titles.replace(Arc::clone(&row.titles)).is_none_or(|last| !Arc::ptr_eq(&last, &row.titles)) {
                doubts.extend(mistitled(&row.titles).map(|(index, cause)| row.fault(Place::PAYLOAD + index, cause)));
            }
            let titled = |title| row.titles.iter().position(|it| is_titled(it, title));
            let (cooldown, uses) = (titled("cooldown"), titled("uses"));
            let cell = |index: Option<usize>| {
                let text = index.and_then(|index| row.payload.get(index)).map_or("", String::as_str);
                (Place::PAYLOAD + index.unwrap_or(0), text)
            };
            let place = place(row.number, row.worksheet);
            match parse_limits(cell(cooldown), cell(uses)) {
                Ok(limits) => {
                    let cells = row.payload.into_iter().enumerate();
                    let cells = cells.filter(|&(index, _)| ![cooldown, uses].contains(&Some(index)));
                    let arrow = Arrow::new(Word::of(&row.id), row.priority, row.rule, row.busy, place);
                    quiver.arrows.push(Arrow { limits, cells: cells.map(|(_, cell)| cell).collect(), ..arrow });
                }
                Err((column, cause)) => faults.push(place.fault(column, cause)),
            }
        }
        quiver.refuse(faults);
        quiver.warnings = sheet.warnings.iter().chain(&doubts).map(|warning| placed(warning).to_string()).collect();
        Ok(quiver)
    }
}

/// `wanted` is in lower case.
fn is_titled(title: &str, wanted: &str) -> bool {
    title.chars().filter(|letter| !"- _".contains(*letter)).map(|letter| letter.to_ascii_lowercase()).eq(wanted.chars())
}

/// The indices of columns that seem meant for limits but set none, with what to say of each.
fn mistitled(titles: &[String]) -> impl Iterator<Item = (usize, String)> {
    titles.iter().enumerate().filter_map(|(index, title)| {
        let letters = title.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
        let meant = match letters.as_str() {
            "maxuses" | "uselimit" | "usagelimit" | "numberofuses" | "uses" => "Uses",
            _ if letters.starts_with("cooldown") => "Cooldown",
            _ => return None,
        };
        let has_it = titles.iter().any(|other| is_titled(other, &meant.to_ascii_lowercase()));
        (!has_it).then(|| (index, format!("the column `{title:.40}` sets no limit. Did you mean `{meant}`?")))
    })
}

/// Each cell comes with its column.
fn parse_limits(cooldown: (usize, &str), (column, uses): (usize, &str)) -> Result<Limits, Refusal> {
    let cooldown = parse_seconds(cooldown.1).map_err(|cause| (cooldown.0, cause))?.filter(|&seconds| seconds > 0.0);
    // A number format may show 3 as `3.00` or `3,0`.
    let whole =
        uses.trim().split_once(['.', ',']).filter(|(whole, rest)| !whole.is_empty() && matches!(*rest, "0" | "00"));
    let uses = match whole.map_or(uses.trim(), |(whole, _)| whole) {
        "" => None,
        text => Some(text.parse().map_err(|_| (column, format!("`{text:.40}` is not a whole number of uses")))?),
    };
    Ok(Limits { cooldown, uses })
}

/// `None` for a blank cell. A decimal comma will do, unless it could be one that marks thousands.
pub(super) fn parse_seconds(cell: &str) -> Result<Option<f32>, String> {
    let text = cell.trim();
    let could_be_thousands = text.split_once(',').is_some_and(|(whole, rest)| whole != "0" && rest.len() == 3);
    match text.replace(',', ".").parse::<f32>() {
        _ if text.is_empty() => Ok(None),
        Ok(seconds) if seconds >= 0.0 && seconds.is_finite() && !could_be_thousands => Ok(Some(seconds)),
        _ => Err(format!("`{text:.40}` is not a number of seconds, such as `2` or `0.5`")),
    }
}

impl Asset for Quiver {
    type Content = Vec<ArrowRow>;

    fn load(cx: &Loading) -> Result<Self, LoadError> {
        match cx.path().rsplit('.').next().unwrap_or_default().to_ascii_lowercase().as_str() {
            #[cfg(feature = "ink")]
            "ink" | "inkproject" | "json" => super::ink::import(cx),
            #[cfg(not(feature = "ink"))]
            "ink" | "inkproject" | "json" => Err(cx.error("reading it needs Leveret's `ink` feature")),
            #[cfg(feature = "yarn")]
            "yarn" | "yarnproject" => super::yarn::import(cx),
            #[cfg(not(feature = "yarn"))]
            "yarn" | "yarnproject" => Err(cx.error("reading it needs Leveret's `yarn` feature")),
            _ => Self::from_sheet(cx),
        }
    }

    fn to_content(&self) -> Option<Vec<ArrowRow>> {
        self.rows.clone().or_else(|| self.arrows.is_empty().then(Vec::new))
    }

    fn check(rows: &Vec<ArrowRow>) -> Vec<DataError> {
        let mut quiver = Self::default();
        let faults = rows.iter().enumerate().filter_map(|(index, row)| {
            let (_, cause) = quiver.parse(row.clone(), &Self::place_of_row(index + 1)).err()?;
            Some(DataError::new(cause).within(index))
        });
        faults.collect()
    }

    fn from_content(rows: Vec<ArrowRow>) -> Result<Self, DataError> {
        Ok(Self::from_rows(rows))
    }
}
