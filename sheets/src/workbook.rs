//! From an .xlsx workbook to cells.

use std::fmt::Display;
use std::io::{self, Cursor, Read};

use calamine::{DataRef, ExcelDateTime, Reader, SheetType, Xlsx};
use zip::ZipArchive;

use crate::Fault;
use crate::name::trim;
use crate::table::{Allowance, BUSY, MOST_BYTES, Record, Table, too_large};

const MOST_UNPACKED_BYTES: u64 = 128 << 20;
const MOST_WORKSHEETS: usize = 256;

pub(crate) fn tables(bytes: &[u8]) -> Result<Vec<Table>, Fault> {
    check_archive(bytes)?;
    let file = Xlsx::new(Cursor::new(bytes)).map_err(damaged)?;
    let worksheets = file.sheets_metadata().iter().filter(|sheet| sheet.typ == SheetType::WorkSheet);
    let names: Vec<String> = worksheets.map(|sheet| sheet.name.clone()).collect();
    if names.is_empty() {
        return Err(damaged("it has no worksheet"));
    }
    if names.len() > MOST_WORKSHEETS {
        return Err(too_large(MOST_WORKSHEETS, "worksheets"));
    }
    let mut workbook = Workbook { file, allowance: Allowance::default(), text_bytes: 0 };
    names.into_iter().map(|name| Ok(Table { records: workbook.records(&name)?, worksheet: Some(name) })).collect()
}

fn damaged(cause: impl Display) -> Fault {
    Fault::of_file(format!("this is not an .xlsx workbook, or is damaged: {cause}"))
}

/// Holds each part to the size that it claims, and all of them to a limit, before any is parsed.
fn check_archive(bytes: &[u8]) -> Result<(), Fault> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.index_for_name("content.xml").is_some() {
        return Err(Fault::of_file("this is an OpenDocument file: save it as .xlsx or CSV"));
    }
    let mut left = MOST_UNPACKED_BYTES;
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(damaged)?;
        let size = part.size();
        left = left.checked_sub(size).ok_or_else(|| too_large((MOST_UNPACKED_BYTES >> 20) as usize, "MiB unpacked"))?;
        if io::copy(&mut part.take(size + 1), &mut io::sink()).map_err(damaged)? > size {
            return Err(damaged("a part is larger than it claims"));
        }
    }
    Ok(())
}

struct Workbook<'a> {
    file: Xlsx<Cursor<&'a [u8]>>,
    allowance: Allowance,
    /// Any number of cells can share one long text.
    text_bytes: usize,
}

impl Workbook<'_> {
    /// Goes cell by cell, since one stray cell in a far corner would make a full grid huge.
    fn records(&mut self, worksheet: &str) -> Result<Vec<Record>, Fault> {
        let mut cells = self.file.worksheet_cells_reader(worksheet).map_err(damaged)?;
        let mut records: Vec<Record> = Vec::new();
        let mut record = Record::new(0);
        let mut finish = |record: Record| {
            if !record.is_blank() {
                self.allowance.spend_on(&record)?;
                records.push(record);
            }
            Ok(())
        };
        while let Some(cell) = cells.next_cell_with_formula_metadata().map_err(damaged)? {
            let (row, column) = (cell.pos.0 as usize + 1, cell.pos.1 as usize + 1);
            if row != record.number {
                finish(std::mem::replace(&mut record, Record::new(row)))?;
            }
            match &cell.value {
                DataRef::Empty if cell.formula.is_some() => {
                    let remark = if column <= BUSY { &mut record.fault } else { &mut record.warning };
                    let cause = "this formula has no saved value: open the file in a spreadsheet and save it";
                    remark.get_or_insert((column, cause.into()));
                }
                DataRef::Error(error) if column > BUSY => {
                    record.warning.get_or_insert((column, format!("this cell holds the error {error}")));
                }
                _ => {}
            }
            let text = text_of(cell.value);
            self.text_bytes += text.len();
            if self.text_bytes > MOST_BYTES {
                return Err(too_large(MOST_BYTES >> 20, "MiB of text"));
            }
            record.set(column, trim(&text).replace('\r', ""));
        }
        finish(record)?;
        Ok(records)
    }
}

/// The cell as an English spreadsheet would show it with no number format.
fn text_of(value: DataRef) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => text,
        DataRef::SharedString(text) => text.into(),
        DataRef::Bool(value) => if value { "TRUE" } else { "FALSE" }.into(),
        DataRef::Int(number) => number.to_string(),
        // Spreadsheets show 15 digits, so that 0.1 + 0.2 is 0.3.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(number).to_string(),
        DataRef::DateTime(moment) => text_of_moment(moment),
        DataRef::Error(error) => error.to_string(),
    }
}

fn text_of_moment(moment: ExcelDateTime) -> String {
    let days = moment.as_f64();
    let clock = |days: f64| {
        let seconds = (days * 86_400.0).round() as u64;
        format!("{:02}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60)
    };
    if moment.is_duration() || days < 1.0 {
        return clock(days);
    }
    let (year, month, day, ..) = moment.to_ymd_hms_milli();
    let time = if days.fract() == 0.0 { String::new() } else { format!(" {}", clock(days.fract())) };
    format!("{year}-{month:02}-{day:02}{time}")
}
