//! One sheet, as different programs and people save it.

use csv::{QuoteStyle, Terminator, WriterBuilder};

use crate::{arrows, dice, read, refusal};

pub const CELLS: [[&str; 6]; 4] = [
    ["ID", "Priority Value", "Flags", "How to handle busy", "Line", "Seconds"],
    ["Greet", "1 + COND", "Who = Zoë, !Met, 9 > Hp >= -2.5", "QUEUE", "Well; it’s \"late\",\nisn’t it?", "2"],
    ["Größe", "3", "", "", "€5, please", "0.3"],
    ["Idle", "", "Met", "DELETE", "", ""],
];

pub const ARROWS: [&str; 3] = [
    r#"Greet | 4 | Who = Zoë, !Met, -2.5 <= Hp < 9 | QUEUE | ["Well; it’s \"late\",\nisn’t it?", "2"]"#,
    r#"Größe | 3 |  | CANCEL | ["€5, please", "0.3"]"#,
    "Idle | 0 | Met | DELETE | []",
];

pub fn saved(separator: u8, quotes: QuoteStyle) -> String {
    let mut writer = WriterBuilder::new().delimiter(separator).quote_style(quotes).from_writer(Vec::new());
    CELLS.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

#[track_caller]
pub fn assert_clean(bytes: impl AsRef<[u8]>) {
    let (sheet, shown) = (read(&bytes), String::from_utf8_lossy(bytes.as_ref()));
    assert_eq!(arrows(&sheet), ARROWS, "{shown}");
    assert_eq!((sheet.faults, sheet.warnings), (vec![], vec![]), "{shown}");
    assert_eq!(*sheet.rows[0].titles, ["Line", "Seconds"]);
}

fn encodings(text: &str) -> [Vec<u8>; 7] {
    let marked = format!("\u{feff}{text}");
    let wide = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
    [
        text.into(),
        marked.clone().into(),
        wide(text, u16::to_le_bytes),
        wide(text, u16::to_be_bytes),
        wide(&marked, u16::to_le_bytes),
        wide(&marked, u16::to_be_bytes),
        encoding_rs::WINDOWS_1252.encode(text).0.into(),
    ]
}

#[test]
fn every_separator_encoding_and_line_end_gives_the_same_arrows() {
    for separator in *b",;\t" {
        for quotes in [QuoteStyle::Necessary, QuoteStyle::Always] {
            for above in ["", "Barks, act 1; \"draft\n\n", &format!("sep={}\n", char::from(separator))] {
                for line_end in ["\n", "\r\n", "\r", "\r\r\n"] {
                    let text = format!("{above}{}", saved(separator, quotes)).replace('\n', line_end);
                    encodings(&text).iter().for_each(assert_clean);
                    assert_clean(text.trim_end());
                }
            }
        }
    }
}

#[test]
fn a_stated_separator_can_be_any() {
    assert_clean(format!("sep=|\r\n{}", saved(b'|', QuoteStyle::Necessary)));
}

#[test]
fn spaces_case_empty_rows_and_mixed_line_ends_change_nothing() {
    assert_clean(
        ";;;\nBarks;;\n id ; Priority ; Flags ; Busy ; Line ; Seconds ;;\r\n\r\n\
         Greet\u{a0}; cond+1 ; \" Who=Zoë ,! Met,9>Hp≥−2.5\" ; queue ; \"Well; it’s \"\"late\"\",\r\nisn’t it?\" ; 2 ; ;\r\
         ; ;\u{a0};\n Größe ;3;;; €5, please ;0.3\n\u{200b}Idle;;MET;Delete\nend;;;\n",
    );
}

#[test]
fn any_payload_that_a_csv_library_writes_comes_back() {
    let mut roll = dice(1);
    let pieces = ["\"", "\"\"", ",", ";", "\t", "\n", " ", "é", "ID"];
    for _ in 0..300 {
        let mut cell = || format!("<{}>", (0..roll(6)).map(|_| pieces[roll(pieces.len())]).collect::<String>());
        let payloads: Vec<[String; 2]> = (0..3).map(|_| [cell(), cell()]).collect();
        let mut writer =
            WriterBuilder::new().delimiter(b",;\t"[roll(3)]).terminator(Terminator::CRLF).from_writer(Vec::new());
        writer.write_record(CELLS[0]).unwrap();
        for (id, [one, other]) in ["A", "B", "C"].into_iter().zip(&payloads) {
            writer.write_record([id, "", "", "", one, other]).unwrap();
        }
        let sheet = read(writer.into_inner().unwrap());
        assert_eq!(sheet.rows.into_iter().map(|row| row.payload).collect::<Vec<_>>(), payloads);
    }
}

#[test]
fn what_is_not_a_sheet_is_refused_with_the_remedy() {
    assert!(refusal(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1").contains("old .xls"));
    assert!(refusal(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR").contains("save it as CSV"));
    assert!(refusal(b"PK\x03\x04").contains("xlsx"));
    assert!(refusal(["ID,P\nZoë,,,,Größe\nB,,,,".as_bytes(), b"\xe9"].concat()).contains("line 3 is not valid UTF-8"));
    assert!(refusal(b"\xff\xfeI\0D").contains("not valid UTF-16"));
}

#[test]
fn limits_are_named() {
    assert!(refusal(vec![b'a'; (32 << 20) + 1]).contains("32 MiB"));
    assert!(read(format!("ID,P\nA{}x", ",".repeat(16_384))).faults[0].cause.contains("16384 cells"));
}
