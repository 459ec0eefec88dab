//! Reading and writing, with errors that name the file.

use std::error::Error;
use std::path::Path;
use std::{fs, io};

use toml_edit::{DocumentMut, Item};

use crate::Outcome;

/// For `map_err`.
pub fn cannot<'a>(verb: &'a str, path: &'a Path) -> impl FnOnce(io::Error) -> Box<dyn Error> + 'a {
    move |cause| format!("cannot {verb} {}: {cause}", path.display()).into()
}

pub fn read_toml(path: &Path) -> Outcome<Item> {
    let text = fs::read_to_string(path).map_err(cannot("read", path))?;
    let document: DocumentMut = text.parse().map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok(document.into_item())
}

/// Whether the folder's Cargo.toml is that of a workspace.
pub fn is_workspace(folder: &Path) -> bool {
    read_toml(&folder.join("Cargo.toml")).is_ok_and(|manifest| manifest.get("workspace").is_some())
}

/// A key of a manifest's `[package]`.
pub fn package_key<'a>(manifest: &'a Item, key: &str) -> Option<&'a Item> {
    manifest.get("package")?.get(key)
}

/// Whether a file manager leaves this behind by itself, where its user does not see it.
pub fn is_litter(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    [".DS_Store", ".directory", "Thumbs.db", "desktop.ini"].contains(&&*name) || name.starts_with("._")
}
