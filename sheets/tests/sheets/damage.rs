use csv::QuoteStyle;
use leveret_sheets::{FlagTypes, Rule, Sheet};

use crate::dice;
use crate::saved_forms::saved;

/// A few cuts, copies and insertions.
pub fn damaged(bytes: &[u8], roll: &mut impl FnMut(usize) -> usize) -> Vec<u8> {
    let pieces = ["\"", ",", ";", "\r", "\n", "<", "=", "!", "-", "9", "≥", "\u{301}", "\0", "ID", "sep=", "+", "_"];
    let mut bytes = bytes.to_vec();
    for _ in 0..=roll(4) {
        let at = roll(bytes.len() + 1);
        let end = bytes.len().min(at + roll(8));
        let (cut, added) = match roll(8) {
            0 => (at..end, vec![roll(256) as u8]),
            1 | 2 => (at..end, vec![]),
            3 => (at..at, bytes[at..end].to_vec()),
            _ => (at..at, pieces[roll(pieces.len())].into()),
        };
        bytes.splice(cut, added);
    }
    bytes
}

#[test]
fn a_damaged_sheet_never_panics_and_its_rules_print_as_they_read() {
    let mut roll = dice(7);
    let sheets = b",;\t".map(|separator| saved(separator, QuoteStyle::Necessary));
    let (mut rows, mut faults) = (0, 0);
    for _ in 0..2000 {
        let mut types = FlagTypes::default();
        let sheet = Sheet::read(&damaged(sheets[roll(3)].as_bytes(), &mut roll), &mut types);
        for row in &sheet.rows {
            assert_eq!(row.rule.to_string().parse::<Rule>().as_ref(), Ok(&row.rule));
        }
        assert!(sheet.faults.iter().chain(&sheet.warnings).all(|fault| !fault.to_string().contains('\n')));
        types.near_duplicates();
        rows += sheet.rows.len();
        faults += sheet.faults.len();
    }
    assert!(rows > 2000 && faults > 500, "{rows} rows, {faults} faults");
}
