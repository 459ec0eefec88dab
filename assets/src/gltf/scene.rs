//! From glTF scenes to lists of nodes.

use gltf_json::Root;
use leveret_core::Transform;

use super::document::Document;
use super::hierarchy::Hierarchy;
use super::limits::{BYTES_PER_ELEMENT, ELEMENTS_PER_ENTITY, MAX_ENTITIES};
use super::meshes::{self, Meshes};
use super::optics::Optics;
use super::{lookup, name_or};
use crate::error::{At, Fault, refuse};
use crate::{ModelNode, ModelScene};

pub(super) fn read_all(document: &Document, hierarchy: &Hierarchy, meshes: &Meshes) -> Result<Vec<ModelScene>, Fault> {
    let json = &document.json;
    let position_of = vec![0; json.nodes.len()];
    let mut builder = Builder { document, hierarchy, meshes, optics: Optics::new(json), position_of, entities: 0 };
    if json.scenes.is_empty() {
        let nodes = builder.nodes(&hierarchy.everything)?;
        return Ok(vec![ModelScene { name: name_or(&None, "scene", 0), nodes, extras: None }]);
    }
    let read = |(index, scene): (usize, &gltf_json::Scene)| {
        let order = hierarchy.scene(json, scene).at(format_args!("scenes[{index}]"))?;
        let extras = document.extras.scenes.get(index).cloned().flatten();
        Ok(ModelScene { name: name_or(&scene.name, "scene", index), nodes: builder.nodes(&order)?, extras })
    };
    json.scenes.iter().enumerate().map(read).collect()
}

/// The scene that is marked, or else the first that has nodes.
pub(super) fn default(json: &Root) -> Result<usize, Fault> {
    match json.scene {
        Some(index) => lookup(&json.scenes, index, "scenes").at("scene").map(|_| index.value()),
        None => Ok(json.scenes.iter().position(|scene| !scene.nodes.is_empty()).unwrap_or(0)),
    }
}

struct Builder<'a> {
    document: &'a Document,
    hierarchy: &'a Hierarchy,
    meshes: &'a Meshes,
    optics: Optics<'a>,
    /// Where each of the file's nodes is in the scene being built.
    position_of: Vec<usize>,
    /// In all scenes so far.
    entities: usize,
}

impl Builder<'_> {
    fn nodes(&mut self, order: &[usize]) -> Result<Vec<ModelNode>, Fault> {
        let mut nodes = Vec::with_capacity(order.len());
        for &index in order {
            self.add(index, &mut nodes).at(format_args!("nodes[{index}]"))?;
        }
        Ok(nodes)
    }

    fn add(&mut self, index: usize, nodes: &mut Vec<ModelNode>) -> Result<(), Fault> {
        let (json, placement) = (&self.document.json.nodes[index], &self.hierarchy.nodes[index]);
        let extras = self.document.extras.nodes.get(index).cloned().flatten();
        let mut morph_weights = meshes::morph_weights(self.document, json)?.to_vec();
        morph_weights.resize(super::animation::morph_targets(self.document, json), 0.0);
        // An entity draws one mesh, so several primitives become children.
        let (own, children) = match &self.meshes.of_node[index][..] {
            [only] => (Some(only.clone()), &[][..]),
            several => (None, several),
        };
        self.entities += 1 + children.len();
        if self.entities > MAX_ENTITIES {
            refuse!("this exceeds the limit of {MAX_ENTITIES} entities in a model");
        }
        // A slash would split the name in an entity path.
        let name = name_or(&json.name, "node", index).replace('/', "_");
        let joints = json.mesh.and(json.skin).and_then(|skin| self.document.json.skins.get(skin.value()));
        let each = ELEMENTS_PER_ENTITY + morph_weights.len() + joints.map_or(0, |skin| skin.joints.len());
        self.document.geometry.spend(each * (1 + children.len()) + name.len() / BYTES_PER_ELEMENT)?;

        let position = nodes.len();
        self.position_of[index] = position;
        let primitive = ModelNode {
            name: String::new(),
            parent: Some(position),
            number: None,
            transform: Transform::IDENTITY,
            part: None,
            camera: None,
            light: None,
            skin: json.mesh.and(json.skin).map(|skin| skin.value()),
            morph_weights,
            extras: None,
            to_model: placement.to_model,
        };
        nodes.push(ModelNode {
            name,
            parent: placement.parent.map(|parent| self.position_of[parent]),
            number: Some(index),
            transform: placement.transform,
            part: own,
            camera: self.optics.camera(json)?,
            light: self.optics.light(json)?,
            extras,
            ..primitive.clone()
        });
        nodes.extend(children.iter().enumerate().map(|(number, part)| ModelNode {
            name: format!("primitive{number}"),
            part: Some(part.clone()),
            ..primitive.clone()
        }));
        Ok(())
    }
}
