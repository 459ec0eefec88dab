//! Checks the files that a run will write, before it starts.

use std::io;
use std::path::{Path, PathBuf, absolute};

use crate::Flags;
use crate::error::{RunError, write_error};

pub(crate) fn check(flags: &Flags) -> Result<(), RunError> {
    for path in [&flags.screenshot, &flags.trace, &flags.record, &flags.save].into_iter().flatten() {
        // A save is written beside the earlier one, and then takes its place.
        let needs_folder = !path.exists() || flags.save.as_ref() == Some(path);
        check_destination(path, needs_folder).map_err(write_error(path))?;
    }
    let files = [
        ("--screenshot", &flags.screenshot),
        ("--trace", &flags.trace),
        ("--record", &flags.record),
        ("--replay", &flags.replay),
        ("--save", &flags.save),
        ("--load", &flags.load),
    ];
    let files = files.map(|(flag, path)| (flag, path.as_deref().and_then(real_path)));
    // A run may save over what it loaded, but nothing else may be written over either.
    for (index, (flag, path)) in files[..4].iter().enumerate() {
        if let Some((other, _)) = files[index + 1..].iter().find(|(_, other)| path.is_some() && other == path) {
            return Err(RunError::SameFile(flag, other));
        }
    }
    Ok(())
}

/// One spelling for a file that may not exist yet, whatever links or `..` lead to it.
fn real_path(path: &Path) -> Option<PathBuf> {
    let path = absolute(path).ok()?;
    path.canonicalize().ok().or_else(|| Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?)))
}

/// Finds a mistyped folder before the run, not after it.
fn check_destination(path: &Path, needs_folder: bool) -> io::Result<()> {
    if path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator) {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    match path.parent().filter(|folder| !folder.as_os_str().is_empty()) {
        Some(folder) if !folder.is_dir() => Err(io::Error::other("its folder does not exist")),
        // Permissions and read-only disks show only in an attempt.
        folder if needs_folder => {
            tempfile::tempfile_in(folder.unwrap_or(".".as_ref())).map(drop).map_err(|error| error.kind().into())
        }
        _ => Ok(()),
    }
}
