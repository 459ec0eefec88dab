//! `leveret new`: a small game to start from.

mod name;
mod source;
mod template;

use std::fmt::Write as _;
use std::fs::{self, DirEntry, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use leveret::clap;

use self::source::Source;
use crate::Outcome;
use crate::files::{cannot, is_litter, is_workspace};

#[derive(clap::Args)]
pub struct Options {
    /// The folder to make, which names the game. If it exists, it must be empty.
    #[arg(value_name = "NAME")]
    folder: PathBuf,

    /// Depend on this checkout of Leveret. The default is wherever this command was installed from.
    #[arg(long, value_name = "CHECKOUT", conflicts_with = "git")]
    path: Option<PathBuf>,

    /// Depend on this git repository of Leveret.
    #[arg(long, value_name = "URL")]
    git: Option<String>,

    /// Call the crate and its program this, whatever the folder is called.
    #[arg(long, value_name = "CRATE")]
    name: Option<String>,
}

pub fn run(options: &Options) -> Outcome<String> {
    let shown = options.folder.display();
    let folder = vacant_folder(&options.folder)?;
    let name = match &options.name {
        Some(name) => name::checked(name)?,
        None => name::of_folder(&folder)?,
    };
    let source = match (&options.path, &options.git) {
        (Some(checkout), _) => Source::checkout(checkout)?,
        (_, Some(url)) => Source::git(url)?,
        _ => Source::of_this_command(),
    };
    write_all_or_nothing(&folder, &template::files(&name, &source)?)?;

    let mut summary = format!("Made the game `{name}` in {shown}. It uses {source}");
    let is_chosen = options.path.is_some() || options.git.is_some();
    summary += match source {
        _ if is_chosen => ".",
        Source::Registry => ".\nIf your registry has no such crate, make the game with --path CHECKOUT or --git URL.",
        _ => ", which this command came from.",
    };
    if let Some(outer) = folder.ancestors().skip(1).find(|outer| is_workspace(outer)) {
        let from_outer = toml_edit::Value::from(folder.strip_prefix(outer)?.to_string_lossy().as_ref());
        write!(summary, "\nIt is no member of the workspace in {}.", outer.display())?;
        write!(
            summary,
            "\nIf a pattern there takes it in, that will not build until it has `exclude = [{from_outer}]`."
        )?;
    }
    summary += "\n\nIn that folder:
  leveret doctor     checks that this machine has what it needs
  cargo run          plays it. The first build compiles PhysX, and takes a while
  cargo test         plays it with no window
  leveret package    makes a folder for players";
    Ok(summary)
}

/// The absolute path of a folder that is missing or empty, as a new repository's is.
fn vacant_folder(path: &Path) -> Outcome<PathBuf> {
    let shown = path.display();
    let counts = |entry: &DirEntry| entry.file_name() != ".git" && !is_litter(&entry.path());
    match fs::read_dir(path).map(|entries| entries.flatten().find(counts)) {
        Ok(None) => dunce::canonicalize(path).map_err(cannot("find", path)),
        Ok(Some(entry)) => {
            let name = entry.file_name();
            Err(format!("{shown} is not empty: it holds {}. Choose another folder", name.display()).into())
        }
        Err(_) if !path.is_dir() && path.symlink_metadata().is_ok() => {
            Err(format!("{shown} exists, and is not a folder").into())
        }
        Err(cause) if cause.kind() == io::ErrorKind::NotFound && path.file_name().is_some() => {
            std::path::absolute(path).map_err(cannot("find", path))
        }
        Err(cause) => Err(cannot("make", path)(cause)),
    }
}

fn write_all_or_nothing(folder: &Path, files: &[(&str, String)]) -> Outcome {
    let mut made = Vec::new();
    let outcome = files.iter().try_for_each(|(name, text)| write_new(&folder.join(name), text, &mut made));
    if outcome.is_err() {
        made.iter().rev().for_each(|path| _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path)));
    }
    outcome
}

/// Adds each folder and file that it makes to `made`.
fn write_new(path: &Path, text: &str, made: &mut Vec<PathBuf>) -> Outcome {
    let parents = Vec::from_iter(path.ancestors().skip(1));
    for parent in parents.into_iter().rev().filter(|parent| !parent.is_dir()) {
        fs::create_dir(parent).map_err(cannot("make", parent))?;
        made.push(parent.into());
    }
    let mut file = File::create_new(path).map_err(cannot("make", path))?;
    made.push(path.into());
    file.write_all(text.as_bytes()).map_err(cannot("write", path))
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_failure_half_way_takes_back_all_that_was_made() {
        let parent = tempfile::tempdir().unwrap();
        let files = ["src/main.rs", "src"].map(|name| (name, String::new()));
        assert!(super::write_all_or_nothing(&parent.path().join("deep/game"), &files).is_err());
        assert_eq!(parent.path().read_dir().unwrap().count(), 0);
    }
}
