//! A file's cells, whatever its format, and how many there may be.

use crate::name::trim;
use crate::{Fault, delimited, encoding};

pub(crate) const ID: usize = 1;
pub(crate) const PRIORITY: usize = 2;
pub(crate) const RULE: usize = 3;
pub(crate) const BUSY: usize = 4;

pub(crate) const MOST_BYTES: usize = 32 << 20;
const MOST_ROWS: usize = 500_000;
const MOST_COLUMNS: usize = 16_384;
const MOST_CELLS: usize = 5_000_000;

/// A text file, or one worksheet.
pub(crate) struct Table {
    pub worksheet: Option<String>,
    /// The rows that are not blank.
    pub records: Vec<Record>,
}

pub(crate) fn read(bytes: &[u8]) -> Result<Vec<Table>, Fault> {
    if bytes.len() > MOST_BYTES {
        Err(too_large(MOST_BYTES >> 20, "MiB"))
    } else if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        Err(Fault::of_file("this is an old .xls workbook, or has a password: save it as plain .xlsx or CSV"))
    } else if bytes.starts_with(b"PK\x03\x04") {
        cfg_select! {
            feature = "xlsx" => crate::workbook::tables(bytes),
            _ => Err(Fault::of_file("to read a workbook, turn on the `xlsx` feature, or save the sheet as CSV")),
        }
    } else {
        Ok(vec![Table { worksheet: None, records: delimited::records(&encoding::decode(bytes)?)? }])
    }
}

pub(crate) fn too_large(most: usize, of_what: &str) -> Fault {
    Fault::of_file(format!("the file holds more than {most} {of_what}: split it"))
}

/// A column, and what is amiss in it.
pub(crate) type Remark = (usize, String);

/// A row's cells, up to the last that is not blank.
pub(crate) struct Record {
    pub number: usize,
    pub cells: Vec<String>,
    pub fault: Option<Remark>,
    pub warning: Option<Remark>,
}

impl Record {
    pub fn new(number: usize) -> Self {
        Self { number, cells: Vec::new(), fault: None, warning: None }
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column - 1).map_or("", |cell| trim(cell))
    }

    pub fn set(&mut self, column: usize, text: String) {
        if trim(&text).is_empty() {
            return;
        }
        if column > MOST_COLUMNS {
            self.fault.get_or_insert_with(|| (column, format!("a row may have at most {MOST_COLUMNS} cells")));
        } else {
            self.cells.resize(self.cells.len().max(column), String::new());
            self.cells[column - 1] = text;
        }
    }

    pub fn is_blank(&self) -> bool {
        self.cells.is_empty() && self.fault.is_none()
    }

    pub fn is_header(&self) -> bool {
        self.header_column() == Some(ID)
    }

    /// The column of the first cell that is not blank, if it says `ID`.
    pub fn header_column(&self) -> Option<usize> {
        let column = self.cells.iter().position(|cell| !cell.is_empty())? + 1;
        self.cell(column).eq_ignore_ascii_case("ID").then_some(column)
    }

    pub fn payload(&self) -> &[String] {
        self.cells.get(BUSY..).unwrap_or_default()
    }
}

/// Counts what a file has given so far, since a small one can ask for a great deal of memory.
#[derive(Default)]
pub(crate) struct Allowance {
    rows: usize,
    cells: usize,
}

impl Allowance {
    pub fn spend_on(&mut self, record: &Record) -> Result<(), Fault> {
        self.rows += 1;
        self.cells += record.cells.len();
        if self.rows > MOST_ROWS {
            Err(too_large(MOST_ROWS, "rows"))
        } else if self.cells > MOST_CELLS {
            Err(too_large(MOST_CELLS, "cells"))
        } else {
            Ok(())
        }
    }
}
