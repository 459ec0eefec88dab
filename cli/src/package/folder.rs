//! The package's folder, which is made aside and takes the last one's place only when it is whole.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{env, fs};

use tempfile::TempDir;
use walkdir::{DirEntry, WalkDir};

use crate::Outcome;
use crate::files::{cannot, is_litter};

/// Lists all that a package was made with, and so all that the next may delete.
const CONTENTS: &str = ".leveret-package";

/// The real path of a folder that is missing, empty, or an earlier package with nothing added to it.
pub fn replaceable(out: &Path) -> Outcome<PathBuf> {
    let out = real_path(&std::path::absolute(out).map_err(cannot("find", out))?)?;
    let shown = out.display();
    if !out.exists() {
        return Ok(out);
    }
    if !out.is_dir() {
        return Err(format!("{shown} exists, and is not a folder").into());
    }
    if env::current_dir().and_then(dunce::canonicalize).is_ok_and(|here| here.starts_with(&out)) {
        return Err(format!("{shown} would be replaced, and you are in it. Leave it, or choose another --out").into());
    }
    let contents = fs::read_to_string(out.join(CONTENTS)).unwrap_or_default();
    let made = BTreeSet::from_iter(contents.lines().chain([CONTENTS]));
    let is_disposable = |name: &String| made.contains(name.as_str()) || is_litter(name.as_ref());
    let added = names_in(&out).find(|name| !name.as_ref().is_ok_and(is_disposable));
    match added.transpose()? {
        Some(name) => {
            let fix = "Move that away, or choose another --out";
            Err(format!("{shown} holds {name}, which `leveret package` did not put there. {fix}").into())
        }
        None => Ok(out),
    }
}

/// Follows the links in as much of the path as exists.
fn real_path(path: &Path) -> Outcome<PathBuf> {
    match path.parent().zip(path.file_name()) {
        Some((parent, name)) if path.symlink_metadata().is_err() => Ok(real_path(parent)?.join(name)),
        _ => dunce::canonicalize(path).map_err(cannot("find", path)),
    }
}

/// The path from `folder` of all that is in it, each fit for a line of text.
fn names_in(folder: &Path) -> impl Iterator<Item = Outcome<String>> {
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.map(move |entry| Ok(entry?.path().strip_prefix(folder)?.to_string_lossy().replace(['\n', '\r'], " ")))
}

pub struct Draft {
    /// Holds the new package, and then the old one. Only a signal leaves it behind, in a folder that git ignores.
    scratch: TempDir,
    out: PathBuf,
    bytes: u64,
}

impl Draft {
    pub fn beside(out: &Path) -> Outcome<Self> {
        let parent = out.parent().unwrap_or(out);
        fs::create_dir_all(parent).map_err(cannot("make", parent))?;
        let scratch = TempDir::with_prefix_in(".leveret-draft-", parent).map_err(cannot("write in", parent))?;
        Ok(Self { scratch, out: out.into(), bytes: 0 })
    }

    pub fn path(&self) -> PathBuf {
        self.scratch.path().join("new")
    }

    pub fn write(&mut self, name: &str, text: &str) -> Outcome {
        let path = self.path().join(name);
        self.bytes += text.len() as u64;
        fs::write(&path, text).map_err(cannot("write", &path))
    }

    pub fn copy(&mut self, file: &Path, name: &Path) -> Outcome {
        let copy = self.path().join(name);
        copy.parent().map_or(Ok(()), fs::create_dir_all).map_err(cannot("make the folder of", &copy))?;
        self.bytes += fs::copy(file, copy).map_err(cannot("copy", file))?;
        Ok(())
    }

    /// Copies what links lead to, and leaves out what is hidden, as `--check` does.
    pub fn copy_folder(&mut self, folder: &Path, name: &Path) -> Outcome {
        let is_hidden =
            |path: &Path| path != folder && path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.');
        let is_shown = |entry: &DirEntry| !is_hidden(entry.path());
        for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown) {
            let entry = match entry {
                // Text editors leave such links, to nothing, beside files that are open.
                Err(error) if error.path().is_some_and(is_hidden) => continue,
                entry => entry.map_err(|cause| format!("cannot copy the game's data: {cause}"))?,
            };
            let name = name.join(entry.path().strip_prefix(folder)?);
            match entry.file_type() {
                kind if kind.is_dir() => fs::create_dir_all(self.path().join(&name)).map_err(cannot("make", &name))?,
                kind if kind.is_file() => self.copy(entry.path(), &name)?,
                _ => return Err(format!("cannot copy {}, which is not a plain file", entry.path().display()).into()),
            }
        }
        Ok(())
    }

    /// Puts it in place, and returns its size.
    pub fn finish(mut self) -> Outcome<u64> {
        let (new, old, out) = (self.path(), self.scratch.path().join("old"), self.out.clone());
        let contents = names_in(&new).map(|name| Ok(name? + "\n")).collect::<Outcome<String>>()?;
        self.write(CONTENTS, &contents)?;

        // The build took long enough for something to have been put there.
        if replaceable(&out)?.exists() {
            fs::rename(&out, &old).map_err(cannot("replace", &out))?;
        }
        fs::rename(new, &out).inspect_err(|_| _ = fs::rename(old, &out)).map_err(cannot("make", &out))?;
        Ok(self.bytes)
    }
}
