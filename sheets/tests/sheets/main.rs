//! Sheets, read as a game reads them.

mod checks;
mod corpus;
mod damage;
mod ids;
mod rows;
mod rules;
mod saved_forms;
#[cfg(feature = "xlsx")]
mod workbooks;

use leveret_sheets::{Fault, FlagTypes, Sheet};

const HEADER: &str = "ID,Priority Value,Flags,How to handle busy,Line\n";

fn read(bytes: impl AsRef<[u8]>) -> Sheet {
    Sheet::read(bytes.as_ref(), &mut FlagTypes::default())
}

/// A sheet of these rows, below a header.
fn read_rows(rows: &str) -> Sheet {
    read(format!("{HEADER}{rows}"))
}

fn ids(sheet: &Sheet) -> Vec<&str> {
    sheet.rows.iter().map(|row| row.id.as_str()).collect()
}

/// Each row on a line, without its place.
fn arrows(sheet: &Sheet) -> Vec<String> {
    let rows = sheet.rows.iter();
    rows.map(|row| format!("{} | {} | {} | {} | {:?}", row.id, row.priority, row.rule, row.busy, row.payload)).collect()
}

/// The row and column of each.
fn places(faults: &[Fault]) -> Vec<(usize, usize)> {
    faults.iter().map(|fault| (fault.row.unwrap(), fault.column.unwrap())).collect()
}

/// Why a whole file was refused.
#[track_caller]
fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let sheet = read(bytes);
    assert_eq!((sheet.rows.len(), sheet.faults.len()), (0, 1));
    assert_eq!(sheet.faults[0].row, None);
    sheet.faults[0].to_string()
}

/// A seeded stream of numbers, each below the bound that it is asked for.
fn dice(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    }
}
