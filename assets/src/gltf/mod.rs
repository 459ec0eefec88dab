//! The glTF 2.0 reader.
//!
//! `gltf-json` supplies the schema. Every index, offset and length is checked here, where it is
//! used, because the `gltf` crate's own validation and readers panic on some broken files.

mod accessor;
mod container;
mod document;
mod hierarchy;
mod limits;
mod materials;
mod primitive;
mod scene;
mod skin;
mod uri;

use std::path::Path;

use gltf_json::Index;
use gltf_json::validation::Checked;

use crate::error::{Fault, refuse};
use crate::model::Node;

/// Reads a file's default scene, with parents before their children.
pub(crate) fn read(path: &Path) -> Result<Vec<Node>, Fault> {
    scene::build(&document::Document::open(path)?)
}

/// Follows an index into the top-level array called `list`.
fn lookup<'a, T>(items: &'a [T], index: Index<T>, list: &str) -> Result<&'a T, Fault> {
    match items.get(index.value()) {
        Some(item) => Ok(item),
        None => refuse!("{list}[{index}] does not exist: the file has {}", items.len()),
    }
}

/// The value of an enumerated `field`, if it is one that glTF defines.
fn known<T>(value: Checked<T>, field: &str) -> Result<T, Fault> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => refuse!("{field} has a value that glTF 2.0 does not define"),
    }
}
