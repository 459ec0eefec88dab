//! What users stored with a release still opens, and means what it did.
//!
//! `1/` holds a file of each format as the first release had it. **Nothing in it is ever edited or written again**: if a
//! test here fails, mend the code. `docs/compatibility.md` says how to add the next folder.

mod assets;
mod game;
mod newer;
mod player;
mod prefabs;
mod saves;
mod schema;
mod stories;
mod writer;

use std::fs;
use std::path::{Path, PathBuf};

/// A file or folder among the first release's fixtures.
fn first(name: &str) -> PathBuf {
    folders()[0].join(name)
}

/// Every folder of fixtures, oldest first.
fn folders() -> Vec<PathBuf> {
    let home = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    (1..).map(|number: u32| home.join(number.to_string())).take_while(|folder| folder.is_dir()).collect()
}

/// Never replaces a file.
fn copy_new(from: &Path, to: &Path) -> std::io::Result<()> {
    if from.is_file() {
        return std::io::copy(&mut fs::File::open(from)?, &mut fs::File::create_new(to)?).map(drop);
    }
    fs::create_dir_all(to)?;
    fs::read_dir(from)?.try_for_each(|entry| entry.and_then(|it| copy_new(&it.path(), &to.join(it.file_name()))))
}
