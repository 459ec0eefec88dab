use std::fs;
use std::path::Path;

use crate::error::{Fault, refuse};

const MAX_FILE_BYTES: u64 = 1 << 30;

/// Reads a whole file, refusing pipes and devices, which may never end.
pub(crate) fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let metadata = fs::metadata(path).map_err(Fault::new)?;
    if metadata.is_dir() {
        refuse!("it is a folder, not a file");
    }
    if !metadata.is_file() {
        refuse!("it is not a regular file");
    }
    if metadata.len() > MAX_FILE_BYTES {
        refuse!("it has {} bytes, and the limit is 1 GiB", metadata.len());
    }
    let bytes = fs::read(path).map_err(Fault::new)?;
    if bytes.starts_with(b"version https://git-lfs") {
        refuse!("it is a Git LFS pointer; fetch the real file with `git lfs pull`");
    }
    Ok(bytes)
}
