//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Fault;

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let encoding = Encoding::for_bom(bytes).map_or_else(|| unmarked(bytes), |(encoding, _)| encoding);
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    let line_of = |wanted: char| text.chars().take_while(|&c| c != wanted).filter(|&c| c == '\n').count() + 1;
    if text.contains('\0') {
        let cause = format!("this is not a sheet, as line {} has a zero byte: save it as CSV or .xlsx", line_of('\0'));
        return Err(Fault::of_file(cause));
    }
    if is_damaged {
        let line = line_of(char::REPLACEMENT_CHARACTER);
        return Err(Fault::of_file(format!("line {line} is not valid {}: save the sheet again", encoding.name())));
    }
    Ok(text.into_owned())
}

fn unmarked(bytes: &[u8]) -> &'static Encoding {
    const SEPARATORS: &[u8; 4] = b",;\t\n";
    // In UTF-16 each separator has a zero byte, whose side tells the order. Other letters may hold the same bytes.
    let separators = bytes.iter().filter(|byte| SEPARATORS.contains(byte)).count();
    let is_wide = |unit: fn(u8) -> [u8; 2]| {
        let units = SEPARATORS.map(unit);
        bytes.as_chunks().0.iter().filter(|pair| units.contains(pair)).count() * 3 > separators
    };
    // Windows-1252 seldom passes for UTF-8, so a file that mostly does is damaged UTF-8.
    let accented = bytes.utf8_chunks().flat_map(|chunk| chunk.valid().chars()).filter(|c| !c.is_ascii()).count();
    let broken = bytes.utf8_chunks().filter(|chunk| !chunk.invalid().is_empty()).count();
    if bytes.contains(&0) && is_wide(|byte| [byte, 0]) {
        UTF_16LE
    } else if bytes.contains(&0) && is_wide(|byte| [0, byte]) {
        UTF_16BE
    } else if broken > accented {
        WINDOWS_1252
    } else {
        UTF_8
    }
}
