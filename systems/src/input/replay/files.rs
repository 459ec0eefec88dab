//! The disk's side of replays.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::Path;
use std::sync::OnceLock;

const MOST_BYTES: u64 = 256 << 20;
const MOST_DEPTH: usize = 8;
/// Linkers put an id of the whole program this near its start.
const BYTES_WITH_BUILD_ID: u64 = 16 << 10;

/// Tells this program from any other build, without reading all of it.
pub(super) fn build_id() -> &'static str {
    static ID: OnceLock<String> = OnceLock::new();
    ID.get_or_init(|| {
        let start = || {
            let (file, mut bytes) = (File::open(std::env::current_exe()?)?, Vec::new());
            (&file).take(BYTES_WITH_BUILD_ID).read_to_end(&mut bytes)?;
            io::Result::Ok((file.metadata()?.len(), bytes))
        };
        let fingerprint = leveret_core::reflect::fingerprint(&start().unwrap_or_default());
        format!("{}-{fingerprint:016x}", env!("CARGO_PKG_VERSION"))
    })
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    // A pipe or a device might never end.
    match fs::metadata(path)? {
        metadata if !metadata.is_file() => Err(io::Error::other("it is not a file")),
        metadata if metadata.len() > MOST_BYTES => Err(io::Error::other("it is larger than the limit of 256 MiB")),
        _ => fs::read(path),
    }
}

/// Opens a file to write, and leaves what it holds. Two copies of a game would write over each other's lines.
pub(super) fn claim(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // On Windows the lock would keep readers out too. A disk that has no locks is used without.
    if cfg!(unix) && file.metadata()?.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(io::Error::other("another run is recording to it"));
    }
    Ok(file)
}

/// Copies the files of a folder. Links to folders are not followed.
pub(super) fn copy_folder(from: &Path, to: &Path) -> io::Result<()> {
    let mut waiting = vec![(from.to_owned(), to.to_owned(), 0)];
    while let Some((from, to, depth)) = waiting.pop() {
        let entries = fs::read_dir(&from)?.collect::<io::Result<Vec<_>>>()?;
        fs::create_dir_all(&to)?;
        for entry in entries {
            let (source, copy) = (entry.path(), to.join(entry.file_name()));
            if source.is_file() {
                fs::copy(source, copy)?;
            } else if entry.file_type()?.is_dir() && depth < MOST_DEPTH {
                waiting.push((source, copy, depth + 1));
            }
        }
    }
    Ok(())
}
