//! From a file's bytes to its text.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::Fault;

pub(crate) fn decode(bytes: &[u8]) -> Result<String, Fault> {
    let encoding = Encoding::for_bom(bytes).map_or_else(|| unmarked(bytes), |(encoding, _)| encoding);
    let (text, is_damaged) = encoding.decode_with_bom_removal(bytes);
    if text.contains('\0') {
        return Err(Fault::of_file("this is not a sheet that can be read: save it as CSV or .xlsx"));
    }
    if is_damaged {
        let line = text.chars().take_while(|&c| c != char::REPLACEMENT_CHARACTER).filter(|&c| c == '\n').count() + 1;
        return Err(Fault::of_file(format!("line {line} is not valid {}: save the sheet again", encoding.name())));
    }
    Ok(text.into_owned())
}

fn unmarked(bytes: &[u8]) -> &'static Encoding {
    // In UTF-16 every separator has a zero byte, and which half it is in tells the order.
    let count = |unit: fn(u8) -> [u8; 2]| {
        let separators = b",;\t\n".map(unit);
        bytes.as_chunks().0.iter().filter(|pair| separators.contains(pair)).count()
    };
    if bytes.contains(&0) {
        if count(|byte| [byte, 0]) >= count(|byte| [0, byte]) { UTF_16LE } else { UTF_16BE }
    } else if str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}
