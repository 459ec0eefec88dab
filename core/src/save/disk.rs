//! Reading a save's file, and replacing it in one step.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use super::envelope::MOST_BYTES;
use super::{SaveError, SaveErrorKind};

const SUFFIX: &str = ".partial";
const RANDOM_CHARACTERS: usize = 6;

pub(super) fn read(path: &Path) -> Result<Vec<u8>, SaveError> {
    // A pipe or a device might never end.
    match fs::metadata(path)? {
        metadata if !metadata.is_file() => Err(SaveError::new(SaveErrorKind::Disk, "it is not a file")),
        metadata if metadata.len() > MOST_BYTES => Err(SaveError::damaged("it is larger than any save, at over 4 GiB")),
        _ => Ok(fs::read(path)?),
    }
}

/// Writes another file beside it, waits for the disk, and renames that over it.
pub(super) fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // A link stays a link, and what it names is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
        return Err(io::ErrorKind::IsADirectory.into());
    };
    let earlier = fs::metadata(&path).ok();
    if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
        return Err(io::Error::other("it is not a file"));
    }
    fs::create_dir_all(folder)?;
    let prefix = OsString::from_iter([".".as_ref(), name, ".".as_ref()]);
    remove_abandoned(folder, prefix.as_encoded_bytes());

    let mut builder = tempfile::Builder::new();
    let builder = builder.prefix(&prefix).suffix(SUFFIX).rand_bytes(RANDOM_CHARACTERS);
    let mut partial = builder.make_in(folder, |path| File::create_new(path))?;
    // Some file systems have no locks and some no permissions. Neither is a reason not to save.
    _ = partial.as_file().try_lock();
    _ = earlier.map(|earlier| partial.as_file().set_permissions(earlier.permissions()));
    partial.as_file_mut().write_all(bytes)?;
    partial.as_file().sync_all()?;
    partial.persist(&path).map_err(|failure| failure.error)?;
    // This makes the rename outlast a power cut, where a folder can be opened.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes what saves that were killed left behind. One that is under way holds a lock.
fn remove_abandoned(folder: &Path, prefix: &[u8]) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let middle = name.as_encoded_bytes().strip_prefix(prefix).and_then(|rest| rest.strip_suffix(SUFFIX.as_bytes()));
        let is_partial = middle.is_some_and(|middle| middle.len() == RANDOM_CHARACTERS);
        if is_partial && File::open(entry.path()).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = fs::remove_file(entry.path());
        }
    }
}
