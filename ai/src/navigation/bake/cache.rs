//! Baked navmeshes on disk. Whatever goes wrong here only means baking again.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use leveret_core::prelude::*;
use xxhash_rust::xxh3::xxh3_64;

use super::{Level, Refusal, bake};
use crate::navigation::ground::Polygons;

const MAGIC: &[u8; 8] = b"LVRTNAVM";
/// Raise it whenever a level would bake to other polygons, or they would be written differently.
const VERSION: u32 = 1;
const EXTENSION: &str = "navmesh";
const MOST_FILES: usize = 256;
const MOST_BYTES: u64 = 1 << 28;

/// Where baked navmeshes are kept between runs. An `App` provides one, in the player's cache folder.
#[derive(Debug, Default, Resource)]
#[data(transient)]
pub struct NavMeshCache {
    folder: Option<PathBuf>,
    bakes: u32,
}

impl NavMeshCache {
    /// A cache in this folder, which is made when it is needed. The default has no folder, and keeps nothing.
    pub fn new(folder: impl Into<PathBuf>) -> Self {
        Self { folder: Some(folder.into()), bakes: 0 }
    }

    /// How many navmeshes it did not have, and so were baked.
    #[doc(hidden)]
    pub fn bakes(&self) -> u32 {
        self.bakes
    }

    pub(in crate::navigation) fn read_or_bake(&mut self, level: &Level) -> Result<Polygons, Refusal> {
        let path = self.folder.as_ref().map(|folder| folder.join(format!("{:016x}.{EXTENSION}", level.key)));
        let header = [&MAGIC[..], &VERSION.to_le_bytes(), &level.key.to_le_bytes()].concat();
        if let Some(polygons) = path.as_ref().and_then(|path| read(path, &header)) {
            return Ok(polygons);
        }
        let polygons = bake(level)?;
        self.bakes += 1;
        if let Some((folder, path)) = self.folder.as_ref().zip(path) {
            _ = write(folder, &path, &header, &polygons).and_then(|()| remove_oldest(folder));
        }
        Ok(polygons)
    }
}

fn read(path: &Path, header: &[u8]) -> Option<Polygons> {
    // A pipe or a device might never end.
    fs::metadata(path).ok().filter(|file| file.is_file() && file.len() <= MOST_BYTES)?;
    let bytes = fs::read(path).ok()?;
    let (checksum, body) = bytes.strip_prefix(header)?.split_first_chunk()?;
    let words = || body.as_chunks().0.iter().copied().map(u32::from_le_bytes).collect();
    Polygons::from_words((u64::from_le_bytes(*checksum) == xxh3_64(body)).then(words)?)
}

fn write(folder: &Path, path: &Path, header: &[u8], polygons: &Polygons) -> io::Result<()> {
    let body: Vec<_> = polygons.words().iter().flat_map(|word| word.to_le_bytes()).collect();
    fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&[header, &xxh3_64(&body).to_le_bytes(), &body].concat())?;
    file.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Each edit of a level leaves a file behind.
fn remove_oldest(folder: &Path) -> io::Result<()> {
    let is_ours = |path: &Path| {
        let key = path.file_stem().and_then(|stem| stem.to_str()).filter(|stem| stem.len() == 16);
        path.extension().is_some_and(|it| it == EXTENSION)
            && key.is_some_and(|key| u64::from_str_radix(key, 16).is_ok())
    };
    let ours = fs::read_dir(folder)?.flatten().filter(|entry| is_ours(&entry.path()));
    let mut files: Vec<_> =
        ours.filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path()))).collect();
    files.sort_unstable();
    files.iter().rev().skip(MOST_FILES).try_for_each(|(_, path)| fs::remove_file(path))
}
