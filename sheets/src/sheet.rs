//! From cells to arrows.

use std::collections::HashMap;
use std::sync::Arc;

use crate::fault::quoted;
use crate::name::trim;
use crate::table::{self, BUSY, ID, PRIORITY, RULE, Record, Remark, Table};
use crate::{Busy, Fault, FlagTypes, Name, Priority, Rule, syntax};

/// The arrows of one file, and what is wrong with it.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Sheet {
    /// Whether its header starts with `ID` and a title that has `priority` in it, as that of other tables does not.
    pub is_titled: bool,
    /// The rows that loaded.
    pub rows: Vec<Row>,
    /// A fault for each row that did not, or one for the whole file.
    pub faults: Vec<Fault>,
    /// What loaded, but perhaps not as its writer meant.
    pub warnings: Vec<Fault>,
}

/// One arrow, which is one beat of the story.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Row {
    /// Its name, which no other row of the file has.
    pub id: Name,
    /// Its priority, with `COND` worked out.
    pub priority: u32,
    /// When it fits.
    pub rule: Rule,
    /// What becomes of it if its bow is busy.
    pub busy: Busy,
    /// The cells from column 5 on, without the empty ones at the end. They are trimmed, but for what is in quotes.
    pub payload: Vec<String>,
    /// The titles of those cells' columns, in its own worksheet.
    pub titles: Arc<[String]>,
    /// The row as a spreadsheet numbers it.
    pub number: usize,
    /// The worksheet, in a workbook.
    pub worksheet: Option<String>,
}

impl Row {
    /// A fault in one of this row's cells. The payload starts at column 5.
    pub fn fault(&self, column: usize, cause: impl ToString) -> Fault {
        let worksheet = self.worksheet.clone();
        Fault { worksheet, row: Some(self.number), column: Some(column), cause: cause.to_string() }
    }
}

impl Sheet {
    /// What the names of sheets end with.
    pub const EXTENSIONS: &[&str] = &["csv", "tsv", "xlsx"];

    /// Reads a file of separated text or, with the `xlsx` feature, a workbook. Its bytes tell which it is.
    ///
    /// The rows that load add their flags and symbols to `types`.
    pub fn read(bytes: &[u8], types: &mut FlagTypes) -> Self {
        let mut reader = Reader { sheet: Self::default(), types, rows_by_id: HashMap::new() };
        match table::read(bytes) {
            Ok(tables) => reader.read(&tables),
            Err(fault) => reader.sheet.faults.push(fault),
        }
        reader.sheet
    }
}

struct Reader<'a> {
    sheet: Sheet,
    types: &'a mut FlagTypes,
    rows_by_id: HashMap<Name, usize>,
}

impl Reader<'_> {
    /// Reads every table that has a header, so that a workbook can keep notes beside its arrows.
    fn read(&mut self, tables: &[Table]) {
        let mut any_header = false;
        for table in tables {
            if let Some(header) = table.records.iter().position(Record::is_header) {
                self.read_table(table, header);
            } else if let Some((row, column)) = table.records.iter().find_map(|row| Some((row, row.header_column()?))) {
                let cause = "`ID` must be in the first column: delete the columns to its left".into();
                self.sheet.faults.push(placed(table, row, (column, cause)));
            } else {
                continue;
            }
            any_header = true;
        }
        if !any_header {
            self.read_without_header(tables);
        }
    }

    fn read_without_header(&mut self, tables: &[Table]) {
        if let Some((table, first)) = tables.iter().find_map(|table| Some((table, table.records.first()?))) {
            let shown = quoted(&first.cells.join(", "));
            let cause = format!("no row starts with `ID`, so this one is taken for the header: {shown}");
            self.sheet.warnings.push(placed(table, first, (ID, cause)));
            self.read_table(table, 0);
        } else {
            self.sheet.warnings.push(Fault { row: Some(1), column: Some(ID), ..Fault::of_file("the sheet is empty") });
        }
    }

    fn read_table(&mut self, table: &Table, header: usize) {
        let titles = &table.records[header];
        self.sheet.is_titled |= titles.is_header() && titles.cell(PRIORITY).to_ascii_lowercase().contains("priority");
        let titles: Arc<[String]> = titles.payload().iter().map(|title| trim(title).into()).collect();
        for (index, record) in table.records.iter().enumerate().skip(header) {
            self.sheet.warnings.extend(record.warning.clone().map(|warning| placed(table, record, warning)));
            if index == header {
                self.sheet.warnings.extend(record.fault.clone().map(|fault| placed(table, record, fault)));
            } else if !record.cell(ID).eq_ignore_ascii_case("END")
                && let Err(fault) = self.read_row(table, record, &titles)
            {
                self.sheet.faults.push(placed(table, record, fault));
            }
        }
    }

    fn read_row(&mut self, table: &Table, record: &Record, titles: &Arc<[String]>) -> Result<(), Remark> {
        if let Some(fault) = &record.fault {
            return Err(fault.clone());
        }
        let id = self.new_id(table, record.cell(ID)).map_err(|cause| (ID, cause))?;
        let priority = record.cell(PRIORITY).parse::<Priority>().map_err(|cause| (PRIORITY, cause.0))?;
        let (mut rule, warnings) = Rule::parse(record.cell(RULE)).map_err(|cause| (RULE, cause.0))?;
        let busy = record.cell(BUSY).parse::<Busy>().map_err(|cause| spilt_rule(record).unwrap_or((BUSY, cause.0)))?;
        self.types.admit(&mut rule).map_err(|cause| (RULE, cause.0))?;

        let (number, worksheet, payload) = (record.number, table.worksheet.clone(), record.payload().to_vec());
        let row = Row {
            id,
            priority: priority.of(&rule),
            rule,
            busy,
            payload,
            titles: Arc::clone(titles),
            number,
            worksheet,
        };
        self.sheet.warnings.extend(warnings.iter().map(|warning| row.fault(RULE, warning)));
        self.rows_by_id.insert(row.id.clone(), self.sheet.rows.len());
        self.sheet.rows.push(row);
        Ok(())
    }

    fn new_id(&self, table: &Table, cell: &str) -> Result<Name, String> {
        if cell.is_empty() {
            return Err("this row has no ID".into());
        }
        let id = cell.parse::<Name>().map_err(|cause| cause.0)?;
        let Some(first) = self.rows_by_id.get(&id).map(|&index| &self.sheet.rows[index]) else { return Ok(id) };
        let elsewhere = first.worksheet.as_deref().filter(|_| first.worksheet != table.worksheet);
        let elsewhere = elsewhere.map(|name| format!(" of worksheet {}", quoted(name))).unwrap_or_default();
        Err(format!("the ID `{id}` is a duplicate: row {}{elsewhere} has it", first.number))
    }
}

/// A rule typed without quotes into a comma-separated file spills into the next cell at its first comma.
fn spilt_rule(record: &Record) -> Option<Remark> {
    let (rule, next) = (record.cell(RULE), record.cell(BUSY));
    let shown = quoted(&format!("{rule},{next}"));
    if rule.ends_with(|c: char| c.is_ascii_digit()) && syntax::is_number(next) {
        return Some((
            RULE,
            format!("{shown} runs into the next cell at a comma in a number: write decimals with a dot"),
        ));
    }
    let has_policy_later = record.payload().iter().any(|cell| !cell.is_empty() && cell.parse::<Busy>().is_ok());
    let is_more_rule = next.parse::<Rule>().is_ok() && (has_policy_later || next.contains(['!', '=', '<', '>']));
    let cause = format!("{} is not a way to handle busy: if it is part of the rule, put that in quotes", quoted(next));
    (!rule.is_empty() && is_more_rule).then_some((BUSY, cause))
}

fn placed(table: &Table, record: &Record, (column, cause): Remark) -> Fault {
    Fault { worksheet: table.worksheet.clone(), row: Some(record.number), column: Some(column), cause }
}
