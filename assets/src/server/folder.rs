//! Finding the asset folder, and saying what is in it when a file is not.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};
use std::{env, fs};

use leveret_core::reflect::nearest;

use super::path;

/// Overrides the search for a named folder.
const VARIABLE: &str = "LEVERET_ASSETS";

/// Where a game's files are. Any path converts to exactly that folder; the default searches for `assets`.
#[derive(Clone, Debug)]
pub struct AssetFolder(Choice);

#[derive(Clone, Debug)]
enum Choice {
    Exact(PathBuf),
    Named { name: PathBuf, source: Option<PathBuf> },
}

/// An [`AssetFolder`] of this name, `assets` if none is given, which is also looked for in the calling crate's
/// own folder. So a game in development finds its files wherever it was built to, and is started from.
#[macro_export]
macro_rules! asset_folder {
    () => {
        $crate::asset_folder!("assets")
    };
    ($name:expr) => {
        $crate::AssetFolder::named($name).or_in(::std::env!("CARGO_MANIFEST_DIR"))
    };
}

impl AssetFolder {
    /// The folder in `LEVERET_ASSETS` if that is set. Otherwise the first folder of this name beside the
    /// executable, in the crate that it was built from, or in the working folder.
    pub fn named(name: impl Into<PathBuf>) -> Self {
        Self(Choice::Named { name: name.into(), source: None })
    }

    /// Looks for a named folder in `parent` too, if there is none beside the executable.
    #[must_use]
    #[doc(hidden)]
    pub fn or_in(mut self, parent: impl Into<PathBuf>) -> Self {
        if let Choice::Named { source, .. } = &mut self.0 {
            *source = Some(parent.into());
        }
        self
    }

    /// With none to be found, it is where a shipped game has it, so that errors name that place.
    pub(super) fn find(self) -> PathBuf {
        let (name, source) = match self.0 {
            Choice::Exact(folder) => return path::absolute(&folder),
            Choice::Named { name, source } => (name, source),
        };
        if let Some(folder) = env::var_os(VARIABLE).filter(|folder| !folder.is_empty()) {
            return path::absolute(folder.as_ref());
        }
        let home = env::current_exe().ok().and_then(|program| Some(program.parent()?.to_owned())).unwrap_or_default();
        let by_cargo = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let above_target = home.ancestors().find(|folder| folder.join("Cargo.toml").is_file()).map(Path::to_owned);
        let parents = [Some(home.clone()), source, by_cargo, above_target, env::current_dir().ok()];
        let found = parents.into_iter().flatten().map(|parent| parent.join(&name)).find(|folder| folder.is_dir());
        path::absolute(&found.unwrap_or_else(|| home.join(name)))
    }
}

impl Default for AssetFolder {
    fn default() -> Self {
        Self::named("assets")
    }
}

impl<P: AsRef<Path>> From<P> for AssetFolder {
    fn from(folder: P) -> Self {
        Self(Choice::Exact(folder.as_ref().to_owned()))
    }
}

/// Says that `file` is not there, and what may have been meant.
pub(super) fn explain_absence(folder: &Path, file: &str) -> String {
    if !file.starts_with("//") && !folder.is_dir() {
        return format!("there is no asset folder at {}; put it there, or set {VARIABLE}", folder.display());
    }
    if let Ok(target) = fs::read_link(path::on_disk(folder, file)) {
        return format!("it is a link to `{}`, which does not exist", target.display());
    }
    if let Some(cause) = wrong_case(folder, file) {
        return cause;
    }
    let respelt = respell(folder, file);
    let has_the_name = |meant: &String| meant.rsplit('/').next() == file.rsplit('/').next();
    match respelt.clone().filter(has_the_name).or_else(|| elsewhere(folder, file)).or(respelt) {
        Some(meant) => format!("there is no such file; did you mean `{}`?", path::shown(&meant)),
        None if file.starts_with("//") => "there is no such file".into(),
        None => format!("there is no such file in {}", folder.display()),
    }
}

pub(super) fn wrong_case(folder: &Path, file: &str) -> Option<String> {
    let meant = respell(folder, file).filter(|meant| meant != file && meant.to_lowercase() == file.to_lowercase())?;
    Some(format!("the letter case differs from `{}`, and matters on some systems", path::shown(&meant)))
}

/// The path with each name replaced by the nearest that exists.
fn respell(folder: &Path, file: &str) -> Option<String> {
    let mut meant = String::from(if file.starts_with("//") { "/" } else { "" });
    let mut steps = file.split('/').filter(|name| !name.is_empty()).peekable();
    while let Some(name) = steps.next() {
        meant.push('/');
        let parent = path::on_disk(folder, &meant);
        let mut names = names_in(&parent);
        names.retain(|other| parent.join(other).is_dir() == steps.peek().is_some());
        let among = || names.iter().map(String::as_str);
        let stem = |name| Path::new(name).file_stem();
        let kind = Path::new(name).extension().filter(|_| steps.peek().is_none());
        let is_of_its_kind = |other: &&str| kind.is_none_or(|kind| Path::new(other).extension() == Some(kind));
        meant += (name == ".." || names.is_empty() || among().any(|other| other == name))
            .then_some(name)
            .or_else(|| among().find(|other| other.to_lowercase() == name.to_lowercase()))
            .or_else(|| among().find(|other| stem(*other) == stem(name)))
            .or_else(|| nearest(name, among().filter(is_of_its_kind)))?;
    }
    path::on_disk(folder, &meant).is_file().then_some(meant)
}

/// A file of the same name in another folder, as when a path was not meant to be relative.
fn elsewhere(folder: &Path, file: &str) -> Option<String> {
    let name = &file[file.rfind('/').filter(|_| !file.starts_with("//"))?..];
    files(folder).take(10_000).find(|other| other.ends_with(name) && path::on_disk(folder, other).is_file())
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort();
    names
}

/// Every file under `folder` that is not hidden, by name. Each folder is read once, and those behind links last:
/// `..` in a file is meant from where it really lies.
pub(super) fn files(folder: &Path) -> impl Iterator<Item = String> {
    files_within(folder, usize::MAX)
}

/// Those of [`files`] that are at most `depth` folders down.
pub(super) fn files_within(folder: &Path, depth: usize) -> impl Iterator<Item = String> {
    let mut visited = HashSet::new();
    let (mut waiting, mut links) = (vec![String::new()], VecDeque::new());
    std::iter::from_fn(move || {
        loop {
            let next = waiting.pop().or_else(|| links.pop_front())?;
            let place = path::on_disk(folder, &next);
            if !place.is_dir() {
                return Some(next).filter(|file| !file.is_empty());
            }
            if next.matches('/').count() <= depth && place.canonicalize().is_ok_and(|real| visited.insert(real)) {
                let is_linked_folder = |name: &String| place.join(name).is_symlink() && place.join(name).is_dir();
                let names = names_in(&place).into_iter().filter(|name| !name.starts_with('.'));
                let (linked, plain): (Vec<_>, _) = names.partition(is_linked_folder);
                links.extend(linked.into_iter().map(|name| format!("{next}/{name}")));
                waiting.extend(plain.into_iter().rev().map(|name| format!("{next}/{name}")));
            }
        }
    })
}
