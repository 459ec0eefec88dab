//! From comma-, semicolon- or tab-separated text to cells.
//!
//! CSV libraries skip the blank rows that a spreadsheet numbers, split a quoted cell that follows a space, and let a
//! quote that is never closed swallow the rows below it. Writers' files have all three.

use crate::name::{is_space, trim};
use crate::table::{Allowance, ID, Record};
use crate::{Fault, Name, Priority};

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// The rows of a text that are not blank.
pub(crate) fn records(text: &str) -> Result<Vec<Record>, Fault> {
    let text = with_plain_line_ends(text);
    let (stated, text) = without_separator_line(&text);
    let separator = stated.unwrap_or_else(|| likeliest_separator(text));
    let mut allowance = Allowance::default();
    Records::new(text, separator).map(|record| allowance.spend_on(&record).map(|()| record)).collect()
}

/// Leaves a carriage return only where it may end a row of a file that also has line feeds.
fn with_plain_line_ends(text: &str) -> String {
    if text.contains('\n') {
        text.split('\n').map(|line| line.trim_end_matches('\r')).collect::<Vec<_>>().join("\n")
    } else {
        text.replace('\r', "\n")
    }
}

/// Excel takes a first line such as `sep=;` for the separator, and does not show it as a row.
fn without_separator_line(text: &str) -> (Option<char>, &str) {
    let (line, rest) = text.split_once(['\n', '\r']).unwrap_or((text, ""));
    let line = line.trim_matches([' ', '"']).to_ascii_lowercase();
    match line.strip_prefix("sep=").and_then(|stated| stated.parse().ok()) {
        Some(separator) => (Some(separator), rest),
        None => (None, text),
    }
}

/// The one that gives the highest header, or else the most rows that start with a name.
fn likeliest_separator(text: &str) -> char {
    let mut highest: Option<(usize, char)> = None;
    for separator in SEPARATORS {
        let mut above = Records::new(text, separator).take_while(|row| highest.is_none_or(|(at, _)| row.number < at));
        if let Some(header) = above.find(|row| row.header_column().is_some() && row.cells.len() > 1) {
            highest = Some((header.number, separator));
        }
    }
    let named_rows = |&separator: &char| {
        Records::new(text, separator).filter(|row| row.cells.len() > 1 && row.cell(ID).parse::<Name>().is_ok()).count()
    };
    highest
        .map(|(_, separator)| separator)
        .or_else(|| SEPARATORS.into_iter().rev().max_by_key(named_rows))
        .unwrap_or(',')
}

struct Records<'a> {
    rest: &'a str,
    separator: char,
    rows: usize,
}

impl Iterator for Records<'_> {
    type Item = Record;

    fn next(&mut self) -> Option<Record> {
        while !self.rest.is_empty() {
            let record = self.record();
            if !record.is_blank() {
                return Some(record);
            }
        }
        None
    }
}

impl<'a> Records<'a> {
    fn new(text: &'a str, separator: char) -> Self {
        Self { rest: text, separator, rows: 0 }
    }

    fn record(&mut self) -> Record {
        self.rows += 1;
        let mut record = Record::new(self.rows);
        for column in 1.. {
            let Some(cell) = self.cell() else {
                record.fault = Some((column, "this cell opens a quote `\"` and does not close it".into()));
                self.rest = self.rest.split_once(is_line_end).map_or("", |(_, below)| below);
                break;
            };
            if cell.lines().skip(1).any(|line| self.looks_like_a_row(line)) {
                record.warning = Some((column, "this cell seems to hold the rows below it: check its quotes".into()));
            }
            record.set(column, cell);
            let mut after = self.rest.chars();
            let end = after.next();
            self.rest = after.as_str();
            if end != Some(self.separator) {
                break;
            }
        }
        record
    }

    /// Takes a cell, up to its separator or line end. It takes nothing if the cell's quote is left open.
    fn cell(&mut self) -> Option<String> {
        let Some(opened) = self.skip_spaces(self.rest).strip_prefix('"') else {
            return Some(self.take_plain_from(self.rest));
        };
        let (inside, after) = split_at_closing_quote(opened)?;
        let next = self.skip_spaces(after);
        if next.chars().next().is_none_or(|c| self.ends_cell(c)) {
            self.rest = next;
            Some(inside.replace("\"\"", "\"").replace('\r', ""))
        } else if inside.contains(is_line_end)
            || inside.trim_end_matches(' ').ends_with(self.separator) && !after.starts_with(' ')
        {
            // That quote opens a later cell.
            None
        } else {
            // Speech typed by hand: `"Run!" she said`.
            Some(self.take_plain_from(after))
        }
    }

    /// Takes the text as it stands, up to the first end of a cell in `tail`, with which the text ends.
    fn take_plain_from(&mut self, tail: &str) -> String {
        let end = self.rest.len() - tail.len() + tail.find(|c| self.ends_cell(c)).unwrap_or(tail.len());
        let (cell, rest) = self.rest.split_at(end);
        self.rest = rest;
        trim(cell).into()
    }

    fn skip_spaces(&self, text: &'a str) -> &'a str {
        text.trim_start_matches(|c| is_space(c) && !self.ends_cell(c))
    }

    fn ends_cell(&self, c: char) -> bool {
        c == self.separator || is_line_end(c)
    }

    fn looks_like_a_row(&self, line: &str) -> bool {
        let cells: Vec<&str> = line.splitn(4, self.separator).map(trim).collect();
        matches!(cells[..], [id, priority, _, _] if id.parse::<Name>().is_ok() && priority.parse::<Priority>().is_ok())
    }
}

fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

/// Splits at the first quote that is not doubled.
fn split_at_closing_quote(text: &str) -> Option<(&str, &str)> {
    let mut after = text;
    loop {
        after = after.split_once('"')?.1;
        match after.strip_prefix('"') {
            Some(rest) => after = rest,
            None => return Some((&text[..text.len() - after.len() - 1], after)),
        }
    }
}
