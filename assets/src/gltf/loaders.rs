//! Models and their parts, through the asset server.

use std::path::Path;

use leveret_core::reflect::nearest;

use super::Labels;
use crate::error::Fault;
use crate::{Asset, AssetRef, Clip, Handle, LoadError, Loading, Material, Mesh, Model, Skin};

/// How many of a model's labels an error lists.
const MOST_LISTED: usize = 8;

pub(crate) fn model(cx: &Loading) -> Result<Model, LoadError> {
    if let Some(label) = cx.label() {
        return Err(cx.error(format_args!("a Model is a whole file, so leave out `#{label}`")));
    }
    let neighbour = |name: &str| {
        cx.bytes(name).map_err(|error| {
            // The reader names the file itself.
            let named = format!("`{}`: ", cx.resolve(name).trim_start_matches('/'));
            Fault::new(error.faults()[0].cause().trim_start_matches(&named))
        })
    };
    Model::read(Path::new(cx.path()), &cx.bytes(cx.path())?, &neighbour).map_err(|fault| cx.error(fault))
}

pub(crate) fn mesh(cx: &Loading) -> Result<Mesh, LoadError> {
    let model = cx.need::<Model>(cx.path())?;
    let meshes = &model.contents.meshes;
    // A mesh with one primitive needs no number.
    let primitive = |number| meshes.get(&format!("{}/{number}", cx.label()?));
    let whole = primitive(0).filter(|_| primitive(1).is_none());
    let only = if let [(_, only)] = &meshes.parts[..] { Some(only) } else { None };
    pick(cx, meshes, cx.label().map_or(only, |_| whole), "mesh").map(|mesh| Mesh::clone(&mesh))
}

pub(crate) fn material(cx: &Loading) -> Result<Material, LoadError> {
    let model = cx.need::<Model>(cx.path())?;
    let materials = &model.contents.materials;
    // The last is the default material, which every model has.
    let only = if let [(_, only)] | [(_, only), _] = &materials.parts[..] { Some(only) } else { None };
    pick(cx, materials, only.filter(|_| cx.label().is_none()), "material").map(|material| Material::clone(&material))
}

pub(crate) fn skin(cx: &Loading) -> Result<Skin, LoadError> {
    pick_or_only(cx, &cx.need::<Model>(cx.path())?.contents.skin_labels, "skin")
}

pub(crate) fn clip(cx: &Loading) -> Result<Clip, LoadError> {
    pick_or_only(cx, &cx.need::<Model>(cx.path())?.contents.clip_labels, "clip")
}

fn pick_or_only<T: Asset + Clone>(cx: &Loading, labels: &Labels<Handle<T>>, kind: &str) -> Result<T, LoadError> {
    let only = if let [(_, only)] = &labels.parts[..] { Some(only) } else { None };
    pick(cx, labels, only.filter(|_| cx.label().is_none()), kind).map(|part| T::clone(&part))
}

fn pick<T: Asset>(
    cx: &Loading,
    labels: &Labels<Handle<T>>,
    otherwise: Option<&Handle<T>>,
    kind: &str,
) -> Result<AssetRef<T>, LoadError> {
    let found = cx.label().and_then(|label| labels.get(label)).or(otherwise);
    found.and_then(Handle::get).ok_or_else(|| {
        let all = || labels.parts.iter().map(|(label, _)| &**label);
        let mut listed: Vec<_> = all().take(MOST_LISTED).map(|label| format!("`#{label}`")).collect();
        listed.extend((labels.parts.len() > MOST_LISTED).then(|| format!("{} more", labels.parts.len() - MOST_LISTED)));
        let choice = if listed.is_empty() { "it has none".to_owned() } else { format!("it has {}", listed.join(", ")) };
        cx.error(match cx.label() {
            Some(label) => match nearest(label, all()).filter(|_| label.starts_with(kind)) {
                Some(near) => format!("it has no {kind} `#{label}`; did you mean `#{near}`?"),
                None => format!("it has no {kind} `#{label}`; {choice}"),
            },
            None => format!("say which {kind} is meant, after a `#`; {choice}"),
        })
    })
}
