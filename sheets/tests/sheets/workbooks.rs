use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::damage::damaged;
use crate::saved_forms::assert_clean;
use crate::{dice, ids, places, read, refusal};

const RELATIONSHIP: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

fn archive(parts: &[(String, Vec<u8>)]) -> Vec<u8> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        archive.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored)).unwrap();
        archive.write_all(bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

/// The parts of a workbook whose worksheets, `Tab0` and on, have these rows. Its cells can share one text.
fn parts(worksheets: &[&str], shared_text: &str) -> Vec<(String, Vec<u8>)> {
    let link = |id: usize, kind: &str, target: &str| {
        format!(r#"<Relationship Id="r{id}" Type="{RELATIONSHIP}/{kind}" Target="{target}"/>"#)
    };
    let (mut parts, mut tabs, mut links) = (Vec::new(), String::new(), String::new());
    for (id, rows) in worksheets.iter().enumerate() {
        tabs += &format!(r#"<sheet name="Tab{id}" r:id="r{id}"/>"#);
        links += &link(id, "worksheet", &format!("worksheets/{id}.xml"));
        parts
            .push((format!("xl/worksheets/{id}.xml"), format!("<worksheet><sheetData>{rows}</sheetData></worksheet>")));
    }
    let root = link(0, "officeDocument", "xl/workbook.xml");
    let others = [
        ("_rels/.rels", format!("<Relationships>{root}</Relationships>")),
        ("xl/_rels/workbook.xml.rels", format!("<Relationships>{links}</Relationships>")),
        ("xl/workbook.xml", format!(r#"<workbook xmlns:r="{RELATIONSHIP}"><sheets>{tabs}</sheets></workbook>"#)),
        ("xl/sharedStrings.xml", format!("<sst><si><t>{shared_text}</t></si></sst>")),
    ];
    parts.extend(others.map(|(name, text)| (name.into(), text)));
    parts.into_iter().map(|(name, text)| (name, text.into())).collect()
}

fn workbook(worksheets: &[&str]) -> Vec<u8> {
    archive(&parts(worksheets, ""))
}

/// A row that starts with a cell of text, and goes on with this XML.
fn row(first: &str, rest: &str) -> String {
    format!(r#"<row><c t="inlineStr"><is><t>{first}</t></is></c>{rest}</row>"#)
}

/// It has a worksheet of notes first, a merged title, formulas, numbers and text in two styles.
#[test]
fn a_workbook_saved_by_libreoffice_gives_the_same_arrows() {
    assert_clean(include_bytes!("barks.xlsx"));
}

#[test]
fn values_read_as_a_spreadsheet_shows_them() {
    let cells = r#"<c><f>1+2</f><v>3.0</v></c><c r="E2"><v>0.30000000000000004</v></c><c t="b"><v>1</v></c>
        <c t="str"><f>""</f><v></v></c><c><v>-1E-3</v></c>"#;
    let sheet = read(workbook(&[&(row("ID", "") + &row("A", cells))]));
    assert_eq!((sheet.rows[0].priority, sheet.warnings.len()), (3, 0));
    assert_eq!(sheet.rows[0].payload, ["0.3", "TRUE", "", "-0.001"]);
}

#[test]
fn formulas_that_failed_or_never_ran_are_reported() {
    let rows = [
        row("ID", ""),
        row("A", r#"<c r="C2"><f>Z1</f><v/></c>"#),
        row("B", r#"<c t="e"><v>#REF!</v></c>"#),
        row("C", r#"<c r="E4" t="e"><v>#N/A</v></c>"#),
    ];
    let sheet = read(workbook(&[&rows.concat()]));
    assert_eq!(ids(&sheet), ["C"]);
    assert_eq!((places(&sheet.faults), places(&sheet.warnings)), (vec![(2, 3), (3, 2)], vec![(4, 5)]));
}

#[test]
fn every_worksheet_with_a_header_is_read() {
    let [notes, header, a, b] = ["To do", "ID", "A", "B"].map(|text| row(text, ""));
    let sheet = read(workbook(&[&notes, &format!("{header}{a}"), "", &format!("{header}{b}{a}")]));
    assert_eq!(ids(&sheet), ["A", "B"]);
    assert_eq!(
        sheet.faults[0].to_string(),
        "worksheet `Tab3`, row 3, column 1 (A): the ID `A` is a duplicate: row 2 of worksheet `Tab1` has it"
    );
}

#[test]
fn a_cell_in_the_far_corner_is_one_more_row() {
    let corner = r#"<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>"#;
    let sheet = read(workbook(&[&(row("ID", "") + &row("A", "") + corner)]));
    assert_eq!((ids(&sheet), places(&sheet.faults)), (vec!["A"], vec![(1_048_576, 1)]));
}

#[test]
fn a_small_file_cannot_take_much_memory() {
    let repeated = row("A", &r#"<c t="s"><v>0</v></c>"#.repeat(200));
    assert!(refusal(archive(&parts(&[&repeated], &"x".repeat(200_000)))).contains("32 MiB of text"));
    let wide: String = (1..400).map(|row| format!(r#"<row><c r="XFD{row}"><v>1</v></c></row>"#)).collect();
    assert!(refusal(workbook(&[&wide])).contains("5000000 cells"));
    assert!(refusal(workbook(&[""; 257])).contains("256 worksheets"));
}

#[test]
fn a_zip_bomb_is_refused_whether_or_not_it_admits_its_size() {
    let claiming = |size: u32| {
        let mut bytes = include_bytes!("barks.xlsx").to_vec();
        let entry = bytes.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        bytes[entry + 24..][..4].copy_from_slice(&size.to_le_bytes());
        refusal(bytes)
    };
    assert!(claiming(1 << 30).contains("128 MiB unpacked"));
    assert!(claiming(10).contains("damaged"));
}

#[test]
fn other_archives_are_refused() {
    assert!(refusal(archive(&[("content.xml".into(), vec![])])).contains("OpenDocument"));
    assert!(refusal(archive(&[("notes.txt".into(), vec![])])).contains("not an .xlsx workbook"));
}

#[test]
fn a_damaged_workbook_never_panics() {
    let cells = r#"<c r="B2"><f t="shared" si="0" ref="B2:B3">A1</f><v>3</v></c><c r="E2" s="0" t="s"><v>0</v></c>"#;
    let whole = parts(&[&(row("ID", "") + &row("A", cells))], "Hello");
    let mut roll = dice(3);
    let loaded = (0..500).filter(|_| {
        let mut parts = whole.clone();
        let part = roll(2) * roll(parts.len());
        parts[part].1 = damaged(&parts[part].1, &mut roll);
        let bytes = archive(&parts);
        read(damaged(&bytes, &mut roll));
        !read(bytes).rows.is_empty()
    });
    assert!((10..490).contains(&loaded.count()));
}

#[test]
fn each_worksheet_has_its_own_titles() {
    let tab = |title: &str, id: &str| {
        let fifth = format!(r#"<c r="E1" t="inlineStr"><is><t>{title}</t></is></c>"#);
        row("ID", &fifth) + &row(id, "")
    };
    let sheet = read(workbook(&[&tab("Line", "A"), &tab("Cooldown", "B")]));
    assert_eq!(Vec::from_iter(sheet.rows.iter().map(|row| row.titles.concat())), ["Line", "Cooldown"]);
}
