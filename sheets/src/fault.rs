//! What is wrong with a cell, and where.

use std::error::Error;
use std::fmt;

/// Why a name, rule, priority or policy was refused, in words for its writer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid(pub(crate) String);

impl fmt::Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Invalid {}

/// Something wrong or doubtful in a sheet. It prints as `row 4, column 3 (C): cause`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Fault {
    /// The worksheet, in a workbook.
    pub worksheet: Option<String>,
    /// The row as a spreadsheet numbers it, unless this is about the whole file.
    pub row: Option<usize>,
    /// The column, from 1.
    pub column: Option<usize>,
    /// What is wrong.
    pub cause: String,
}

impl Fault {
    pub(crate) fn of_file(cause: impl Into<String>) -> Self {
        Self { worksheet: None, row: None, column: None, cause: cause.into() }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let place = [
            self.worksheet.as_deref().map(|name| format!("worksheet {}", quoted(name))),
            self.row.map(|row| format!("row {row}")),
            self.column.map(|column| format!("column {column} ({})", letters(column))),
        ];
        let place: Vec<String> = place.into_iter().flatten().collect();
        if !place.is_empty() {
            write!(f, "{}: ", place.join(", "))?;
        }
        f.write_str(&self.cause)
    }
}

impl Error for Fault {}

/// A column's heading in a spreadsheet: A to Z, then AA.
fn letters(mut column: usize) -> String {
    let mut letters = String::new();
    while column > 0 {
        letters.insert(0, char::from(b'A' + ((column - 1) % 26) as u8));
        column = (column - 1) / 26;
    }
    letters
}

/// A writer's text as a message shows it: on one line, and cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    const LONGEST: usize = 80;
    let shown: String = text.chars().take(LONGEST).map(|c| if c.is_control() { ' ' } else { c }).collect();
    let rest = if text.chars().nth(LONGEST).is_some() { "…" } else { "" };
    format!("`{shown}{rest}`")
}
