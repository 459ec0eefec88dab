//! The glTF 2.0 reader.
//!
//! `gltf-json` supplies the schema. Every index, offset and length is checked here, where it is
//! used, because the `gltf` crate's own validation and readers panic on some broken files.

mod accessor;
mod animation;
mod container;
mod deform;
mod document;
mod extras;
mod hierarchy;
mod labels;
mod limits;
pub(crate) mod loaders;
mod materials;
mod meshes;
mod optics;
mod primitive;
mod scene;
mod skin;
mod tangents;
mod uri;

use gltf_json::Index;
use gltf_json::validation::Checked;

use self::document::Document;
use self::hierarchy::Hierarchy;
pub(crate) use self::labels::Labels;
use self::materials::Materials;
use self::meshes::Meshes;
use crate::error::{Fault, refuse};
use crate::handle::fingerprint;
use crate::{Clip, Handle, Material, Mesh, ModelClip, ModelScene, ModelSkin, Skin};

/// Stands for an index that the file leaves out, where `gltf-json` has no `Option`.
const ABSENT: usize = u32::MAX as usize;

/// Reads a file that the model names, by its path from the model's folder.
pub(crate) type Neighbour<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>, Fault>;

/// All that a file holds.
#[derive(Clone, Debug)]
pub(crate) struct Contents {
    /// At least one.
    pub scenes: Vec<ModelScene>,
    pub default_scene: usize,
    pub skins: Vec<ModelSkin>,
    pub skin_labels: Labels<Handle<Skin>>,
    pub clips: Vec<ModelClip>,
    pub clip_labels: Labels<Handle<Clip>>,
    pub meshes: Labels<Handle<Mesh>>,
    pub materials: Labels<Handle<Material>>,
    pub fingerprint: u64,
}

pub(crate) fn read(bytes: &[u8], neighbour: Neighbour) -> Result<Contents, Fault> {
    let document = Document::open(bytes, neighbour)?;
    let hierarchy = Hierarchy::new(&document.json)?;
    let (skins, skin_labels) = skin::read_all(&document)?;
    let materials = Materials::read(&document, neighbour)?;
    let meshes = Meshes::read(&document, &hierarchy, &skins, &materials)?;
    let (scenes, default_scene) = (scene::read_all(&document, &hierarchy, &meshes)?, scene::default(&document.json)?);
    let (clips, clip_labels) = animation::read_all(&document, &scenes, default_scene)?;
    Ok(Contents {
        scenes,
        default_scene,
        clips,
        clip_labels,
        skins,
        skin_labels,
        meshes: meshes.labels,
        fingerprint: fingerprint(&[&document.fingerprint.to_le_bytes(), &materials.images_fingerprint.to_le_bytes()]),
        materials: materials.labels,
    })
}

/// The name that the file gives, or else one such as `node7`.
fn name_or(name: &Option<String>, kind: &str, index: usize) -> String {
    name.clone().filter(|name| !name.is_empty()).unwrap_or_else(|| format!("{kind}{index}"))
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
