//! Rust constants for the flags and symbols of sheets.

use std::collections::BTreeMap;
use std::path::Path;
use std::{fs, io};

use unicode_normalization::UnicodeNormalization;

use crate::{FlagType, FlagTypes, Name, Sheet};

const TYPES: &str = "::leveret::systems::narrative";

/// For a build script: writes the modules `flags` and `symbols`, with a constant for each that the sheets' rules use.
///
/// `WhoDying` becomes `flags::WHO_DYING`. Cargo is told to run the script again when a sheet changes, and shows each
/// rejected row as a warning. It is an error if a whole sheet cannot be read.
///
/// ```no_run
/// let out = std::path::Path::new(&std::env::var("OUT_DIR").unwrap()).join("story.rs");
/// leveret_sheets::generate_ids(["assets/barks.csv"], out).unwrap();
/// ```
pub fn generate_ids(sheets: impl IntoIterator<Item = impl AsRef<Path>>, out: impl AsRef<Path>) -> io::Result<()> {
    let mut types = FlagTypes::default();
    for path in sheets {
        let path = path.as_ref();
        println!("cargo::rerun-if-changed={}", path.display());
        for fault in Sheet::read(&fs::read(path).map_err(|error| naming(path, error))?, &mut types).faults {
            if fault.row.is_none() {
                return Err(naming(path, io::Error::new(io::ErrorKind::InvalidData, fault)));
            }
            println!("cargo::warning={}: {fault}", path.display());
        }
    }
    let out = out.as_ref();
    fs::write(out, source(&types)).map_err(|error| naming(out, error))
}

fn naming(path: &Path, error: io::Error) -> io::Error {
    io::Error::new(error.kind(), format!("{}: {error}", path.display()))
}

fn source(types: &FlagTypes) -> String {
    let flags = module("flags", types.flags().map(|(flag, _)| flag), |flag| match types.get(flag) {
        Some(FlagType::Bool) => "Flag<bool>",
        Some(FlagType::Number) => "Flag<f32>",
        _ => "Flag<Word>",
    });
    format!("{flags}\n{}", module("symbols", types.symbols(), |_| "Word"))
}

fn module<'a>(title: &str, names: impl Iterator<Item = &'a Name>, type_of: impl Fn(&Name) -> &'static str) -> String {
    let mut source = format!(
        "/// The {title} of the sheets.\n\
         #[allow(dead_code, non_upper_case_globals, unused_imports)]\n\
         pub mod {title} {{\n    use {TYPES}::{{Flag, Word}};\n"
    );
    for (constant, name) in constants(names) {
        let full_type = type_of(name);
        let bare_type = full_type.split_once('<').map_or(full_type, |(bare, _)| bare);
        let value = format!("{bare_type}::spelt({:?}, {:?})", name.as_str(), name.folded());
        source += &format!("\n    /// `{name}`\n    pub const {constant}: {full_type} = {value};\n");
    }
    source + "}\n"
}

/// Where `Who_Dying` and `WhoDying` both want `WHO_DYING`, the later in order of name gets `WHO_DYING_`.
fn constants<'a>(names: impl Iterator<Item = &'a Name>) -> BTreeMap<String, &'a Name> {
    let mut constants = BTreeMap::new();
    for name in names {
        let mut constant = in_capitals(name.as_str());
        while constants.contains_key(&constant) {
            constant.push('_');
        }
        constants.insert(constant, name);
    }
    constants
}

/// No keyword is in capitals, so the result is always an identifier.
fn in_capitals(name: &str) -> String {
    let letters: Vec<char> = name.nfc().collect();
    let mut capitals = String::new();
    for (index, letter) in letters.iter().enumerate() {
        let before = index.checked_sub(1).map(|before| letters[before]);
        let starts_word = letters.get(index + 1).is_some_and(|next| next.is_lowercase());
        if letter.is_uppercase() && before.is_some_and(|c| c.is_lowercase() || c.is_alphanumeric() && starts_word) {
            capitals.push('_');
        }
        capitals.extend(letter.to_uppercase());
    }
    capitals.nfc().collect()
}
