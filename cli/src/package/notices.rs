//! The licence notices that go with a game.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use super::cargo::{Crate, Game};
use super::folder::Draft;
use super::{licences, warn};
use crate::Outcome;
use crate::child::rust_tool;
use crate::files::package_key;

const NOTICES: &str = "LICENSE-NOTICES.txt";
const RUST_NOTICES: &str = "LICENSE-NOTICES-RUST.html";

/// Adds the game's own licence files, and returns their names.
pub fn add_own(draft: &mut Draft, game: &Game) -> Outcome<Vec<String>> {
    let add = |file: PathBuf| {
        let name = file.strip_prefix(&game.folder)?;
        if [NOTICES, RUST_NOTICES].iter().any(|ours| name.as_os_str().eq_ignore_ascii_case(ours)) {
            return Err(format!("{} has the name of a file that is written for you. Rename it", file.display()).into());
        }
        draft.copy(&file, name)?;
        Ok(name.display().to_string())
    };
    licences::of_game(&game.folder).into_iter().map(add).collect()
}

/// Adds the notices of the game's crates and of Rust's library.
pub fn add(draft: &mut Draft, game: &Game, crates: &[Crate]) -> Outcome {
    let mut text = format!("{} is built with Rust's standard library, under MIT OR Apache-2.0", game.program);
    match rust_notices(&game.folder) {
        Some(file) => {
            draft.copy(&file, RUST_NOTICES.as_ref())?;
            write!(text, " (see {RUST_NOTICES})")?;
        }
        None => warn("this installation of Rust has no COPYRIGHT-library.html, so its library is only named"),
    }
    text += ",\nand with these crates. Their licence files follow the list.\n\n";

    // Each text once, with all the files that have it.
    let mut texts: Vec<(String, Vec<String>)> = Vec::new();
    let mut without_files = Vec::new();
    for linked in crates {
        let (found, title) = (licences::of(linked)?, format!("{} {}", linked.name, linked.version));
        let licence = if linked.licence.is_empty() { "no licence declared" } else { &linked.licence };
        writeln!(text, "{}", format!("{title} ({licence}) {}", linked.repository).trim_end())?;
        if !found.has_its_own {
            writeln!(text, "    It comes with no licence file of its own.{}", authors(linked))?;
            without_files.push(linked.name.as_str());
        }
        for (name, body) in found.texts {
            let (body, owner) = (body.trim_matches('\n'), format!("{title}: {name}"));
            match texts.iter_mut().find(|(known, _)| known == body) {
                Some((_, owners)) => owners.push(owner),
                None => texts.push((body.into(), vec![owner])),
            }
        }
    }
    if !without_files.is_empty() {
        text += "\nA crate with no licence file is used under the standard text of the licence that it declares.\n";
        let names = without_files.join(", ");
        warn(&format!(
            "these crates come with no licence file, so {NOTICES} gives the one that each declares: {names}"
        ));
    }

    let rule = "=".repeat(80);
    for (body, owners) in texts {
        write!(text, "\n{rule}\n{}\n{rule}\n\n{body}\n", owners.join("\n"))?;
    }
    draft.write(NOTICES, &text)
}

fn authors(linked: &Crate) -> String {
    let listed = package_key(&linked.manifest, "authors").and_then(|authors| authors.as_array());
    let names = Vec::from_iter(listed.into_iter().flatten().filter_map(|name| name.as_str()));
    if names.is_empty() { String::new() } else { format!(" It is by {}.", names.join(", ")) }
}

fn rust_notices(game: &Path) -> Option<PathBuf> {
    let sysroot = rust_tool("rustc").args(["--print", "sysroot"]).current_dir(game).output().ok()?.stdout;
    let documents = Path::new(str::from_utf8(&sysroot).ok()?.trim()).join("share/doc");
    let places = ["rust", "rustc"].map(|folder| documents.join(folder).join("COPYRIGHT-library.html"));
    places.into_iter().find(|file| file.is_file())
}
