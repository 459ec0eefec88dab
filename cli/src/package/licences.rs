//! Finding the licence files of a crate.

use std::fs;
use std::path::{Path, PathBuf};

use toml_edit::Item;
use walkdir::{DirEntry, WalkDir};

use super::cargo::Crate;
use crate::Outcome;
use crate::files::{cannot, is_litter, is_workspace, package_key};

const TERMS: [&str; 3] = ["license", "licence", "copying"];
const CREDITS: [&str; 3] = ["copyright", "notice", "authors"];
const SOURCE_CODE: [&str; 12] = ["c", "cpp", "h", "hpp", "in", "js", "json", "py", "rs", "sh", "toml", "yml"];
const DOCUMENTS: [&str; 4] = ["html", "md", "pdf", "txt"];
const FONTS: [&str; 2] = ["otf", "ttf"];
/// Folders whose files are not compiled in.
const NOT_LINKED: [&str; 9] = ["benches", "dist", "docs", "examples", "samples", "target", "tests", ".git", ".github"];

pub struct Licences {
    /// Each file's name within the crate, and its text.
    pub texts: Vec<(String, String)>,
    /// Whether any is the crate's own, and not only that of something bundled in it.
    pub has_its_own: bool,
}

pub fn of(linked: &Crate) -> Outcome<Licences> {
    let folder = linked.folder.as_path();
    let declared = package_key(&linked.manifest, "license-file").and_then(Item::as_str);
    let mut files = at_top_of(folder);
    files.extend(declared.map(|name| folder.join(name)).filter(|file| file.is_file() && !files.contains(file)));
    let states_terms = |files: &[PathBuf]| files.iter().any(|file| !is_named(file, &CREDITS) || is_named(file, &TERMS));

    // A crate in a repository is covered by the files at the top of it, but an archive stands alone.
    if !states_terms(&files) && !folder.join("Cargo.toml.orig").exists() {
        files.extend(folder.ancestors().skip(1).find(|above| is_workspace(above)).into_iter().flat_map(at_top_of));
    }
    let has_its_own = states_terms(&files);
    let nested = Vec::from_iter(nested_in(folder)?.into_iter().filter(|file| !files.contains(file)));

    let named_text = |file: &PathBuf| {
        let name = file.strip_prefix(folder).unwrap_or_else(|_| file.file_name().unwrap_or_default().as_ref());
        Ok((name.to_string_lossy().replace('\\', "/"), read(file)?))
    };
    Ok(Licences { texts: files.iter().chain(&nested).map(named_text).collect::<Outcome<_>>()?, has_its_own })
}

/// Those beside a game's manifest. Its folder has private files too, so only the customary names count.
pub fn of_game(folder: &Path) -> Vec<PathBuf> {
    let is_customary = |entry: &DirEntry| {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().to_lowercase());
        if path.is_dir() {
            return ["licenses", "licences"].contains(&name.as_str());
        }
        // As in `LICENSE-MIT`, `COPYING.LESSER` and `LICENSE-APACHE-2.0`.
        let is_suffix = |suffix: &str| !suffix.contains(char::is_lowercase);
        let stem = if has_extension(path, &DOCUMENTS) { path.file_stem() } else { path.file_name() };
        let stem = stem.unwrap_or_default().to_string_lossy();
        let (word, suffix) = stem.split_once(['-', '_', '.']).unwrap_or((&stem, ""));
        TERMS.iter().chain(&CREDITS).any(|known| word.eq_ignore_ascii_case(known)) && is_suffix(suffix)
    };
    let is_shown = |entry: &DirEntry| entry.file_name().as_encoded_bytes()[0] != b'.' && !is_litter(entry.path());
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| is_shown(entry) && (entry.depth() > 1 || is_customary(entry)));
    entries.flatten().map(DirEntry::into_path).filter(|path| path.is_file()).collect()
}

fn at_top_of(folder: &Path) -> Vec<PathBuf> {
    let entries = WalkDir::new(folder).min_depth(1).max_depth(2).sort_by_file_name().into_iter();
    let entries = entries.filter_entry(|entry| entry.depth() == 2 || is_notice(entry.path()));
    entries.flatten().map(DirEntry::into_path).filter(|path| path.is_file()).collect()
}

/// Those of what the crate bundles, such as PhysX and fonts.
fn nested_in(folder: &Path) -> Outcome<Vec<PathBuf>> {
    let is_apart = |entry: &DirEntry| {
        let is_other_crate = || ["Cargo.toml", "CACHEDIR.TAG"].iter().any(|name| entry.path().join(name).exists());
        entry.file_type().is_dir() && (NOT_LINKED.iter().any(|name| entry.file_name() == *name) || is_other_crate())
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let files = entries.filter_entry(|entry| !is_apart(entry)).map(|entry| entry.map(DirEntry::into_path));
    let files = files.collect::<Result<Vec<_>, _>>()?;

    // A font's licence is called all sorts of things, but lies beside it.
    let with_fonts = Vec::from_iter(files.iter().filter(|file| has_extension(file, &FONTS)).map(|font| font.parent()));
    let is_wanted = |file: &&PathBuf| {
        let is_among_licences = file.parent().is_some_and(|parent| parent != folder && is_named(parent, &TERMS));
        let is_beside_font = has_extension(file, &["txt"]) && with_fonts.contains(&file.parent());
        let is_text = !has_extension(file, &SOURCE_CODE);
        (is_notice(file) || is_among_licences && is_text || is_beside_font) && file.is_file()
    };
    Ok(files.iter().filter(is_wanted).cloned().collect())
}

fn is_notice(path: &Path) -> bool {
    (is_named(path, &TERMS) || is_named(path, &CREDITS)) && !has_extension(path, &SOURCE_CODE)
}

fn is_named(path: &Path, words: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    words.iter().any(|word| name.contains(word))
}

fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|found| extensions.iter().any(|extension| found.eq_ignore_ascii_case(extension)))
}

fn read(file: &Path) -> Outcome<String> {
    let text_of = |file: &Path| fs::read(file).map(|bytes| String::from_utf8_lossy(&bytes).replace("\r\n", "\n"));
    let text = text_of(file).map_err(cannot("read", file))?;
    // Where git cannot make a link, it writes a file that holds the link's target.
    let target = file.with_file_name(text.trim());
    let is_link = text.starts_with("../") && is_notice(&target) && target.is_file();
    if is_link { text_of(&target).map_err(cannot("read", &target)) } else { Ok(text) }
}
