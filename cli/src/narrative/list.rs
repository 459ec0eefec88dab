//! Arrows in print.

use std::collections::HashMap;
use std::io::{self, Write};

use leveret::systems::narrative::{Arrow, Word};
use serde_json::Value;

/// The cells from the fifth on, by the IDs of a sheet's rows.
pub type Payloads = HashMap<Word, Vec<String>>;

/// One long cell is let stick out, so that it does not push every row apart.
const WIDEST_COLUMN: usize = 60;

/// The payload is all of the row's other cells, though a bow is not given those of the limits.
pub fn json<'a>(arrows: impl IntoIterator<Item = &'a Arrow>, rows: &Payloads, out: &mut impl Write) -> io::Result<()> {
    for arrow in arrows {
        let [id, rule, busy] =
            [arrow.id().to_string(), arrow.rule().to_string(), arrow.busy().to_string()].map(Value::from);
        let (priority, payload) = (arrow.priority(), Value::from(rows.get(arrow.id()).cloned().unwrap_or_default()));
        write!(out, r#"{{"id":{id},"priority":{priority},"rule":{rule},"busy":{busy},"payload":{payload}"#)?;
        if let Some(seconds) = arrow.cooldown() {
            write!(out, r#","cooldown":{seconds}"#)?;
        }
        if let Some(uses) = arrow.uses() {
            write!(out, r#","uses":{uses}"#)?;
        }
        writeln!(out, "}}")?;
    }
    Ok(())
}

pub fn table(arrows: &[Arrow], out: &mut impl Write) -> io::Result<()> {
    let titles = ["ID", "Priority", "Rule", "Busy", "Limits", "Payload"].map(String::from);
    let rows: Vec<[String; 6]> = arrows.iter().map(cells).collect();
    let used = (0..titles.len()).filter(|&column| rows.iter().any(|row| !row[column].is_empty()));
    let width_of = |column: usize| rows.iter().chain([&titles]).map(|row| row[column].chars().count()).max();
    let columns: Vec<_> = used.map(|column| (column, width_of(column).unwrap_or(0).min(WIDEST_COLUMN))).collect();
    for row in (!rows.is_empty()).then_some(&titles).into_iter().chain(&rows) {
        let line: String = columns.iter().map(|&(column, width)| format!("{:width$}  ", row[column])).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out, "{} arrow{}", rows.len(), if rows.len() == 1 { "" } else { "s" })
}

fn cells(arrow: &Arrow) -> [String; 6] {
    let limits = [
        arrow.cooldown().map(|seconds| format!("cooldown {seconds} s")),
        arrow.uses().map(|uses| format!("uses {uses}")),
    ];
    [
        arrow.id().to_string(),
        arrow.priority().to_string(),
        arrow.rule().to_string(),
        arrow.busy().to_string(),
        Vec::from_iter(limits.into_iter().flatten()).join(", "),
        payload(arrow).join(" | ").replace('\n', "\\n").replace(char::is_control, " "),
    ]
}

/// Empty cells may have stood before a column of limits.
fn payload(arrow: &Arrow) -> &[String] {
    let cells = arrow.cells();
    &cells[..cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)]
}
