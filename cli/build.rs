//! Keeps the versions that Leveret was tested with, for new games to start from.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let variable = |name| env::var(name).map_err(io::Error::other);
    println!("cargo::rustc-env=TARGET={}", variable("TARGET")?);

    // An archive has a lock file of its own, and a checkout has the workspace's.
    let found = ["Cargo.lock", "../Cargo.lock"].into_iter().find(|path| Path::new(path).is_file());
    println!("cargo::rerun-if-changed={}", found.unwrap_or("build.rs"));
    let lock = found.map(fs::read).transpose()?.unwrap_or_default();
    fs::write(PathBuf::from(variable("OUT_DIR")?).join("tested.lock"), lock)
}
