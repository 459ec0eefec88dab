//! Makes constants of the flags and symbols in `banter`'s sheet, so that a misspelt one fails to compile.

use std::path::PathBuf;
use std::{env, io};

fn main() -> io::Result<()> {
    let out = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("Cargo did not set OUT_DIR"))?;
    leveret_sheets::generate_ids(["assets/banter/lines.csv"], PathBuf::from(out).join("banter_ids.rs"))
}
