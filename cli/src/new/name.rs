//! What a game's crate may be called.

use std::path::Path;

use crate::Outcome;

/// Names that would not build, or not everywhere, and why. Each `-` is written `_`.
const TAKEN: [(&str, &str); 5] = [
    (
        "abstract as async await become box break const continue crate do dyn else enum extern false final fn for gen \
         if impl in let loop macro match mod move mut override priv pub ref return self static struct super trait \
         true try type typeof unsafe unsized use virtual where while yield",
        "is a keyword of Rust",
    ),
    ("alloc core proc_macro std test", "is a part of Rust"),
    (
        "leveret leveret_ai leveret_assets leveret_audio leveret_codegen leveret_core leveret_editor leveret_physics \
         leveret_render_vulkan leveret_sheets leveret_systems leveret_ui",
        "is a crate that the game depends on",
    ),
    ("assets build deps examples incremental", "is a folder that lies beside the program"),
    (
        "aux con nul prn com1 com2 com3 com4 com5 com6 com7 com8 com9 lpt1 lpt2 lpt3 lpt4 lpt5 lpt6 lpt7 lpt8 lpt9",
        "is a device on Windows",
    ),
];
const LONGEST: usize = 64;

fn is_allowed(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '-' || letter == '_'
}

/// The folder's own name if it will do, and otherwise its words: `Hare & Hound` gives `hare-hound`.
pub fn of_folder(folder: &Path) -> Outcome<String> {
    let mut name = folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    if !name.chars().all(is_allowed) {
        let plain = name.replace(['\'', '’'], "").to_lowercase();
        let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
        name = Vec::from_iter(words).join("-");
    }
    checked(&name).map_err(|cause| format!("{cause}. Choose another folder, or keep it and add --name CRATE").into())
}

pub fn checked(name: &str) -> Outcome<String> {
    let folded = name.to_lowercase().replace('-', "_");
    let fault = match TAKEN.iter().find(|(names, _)| names.split(' ').any(|taken| taken == folded)) {
        _ if name.is_empty() => return Err("the crate's name has no letters".into()),
        _ if !name.chars().all(is_allowed) => "has more than A to Z, digits, `-` and `_`",
        _ if !name.starts_with(|first: char| first.is_ascii_alphabetic()) => "does not start with a letter",
        _ if name.len() > LONGEST => "is too long",
        Some((_, reason)) => reason,
        None => return Ok(name.into()),
    };
    Err(format!("a game's crate cannot be called `{name}`, which {fault}").into())
}
