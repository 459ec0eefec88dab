//! What each node draws. A mesh is read once, and again for each further node that poses it.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::rc::Rc;

use gltf_json::mesh::Primitive;

use super::deform::Pose;
use super::document::Document;
use super::hierarchy::Hierarchy;
use super::labels::{self, Labels};
use super::limits::ELEMENTS_PER_ENTITY;
use super::materials::{Materials, Surface};
use super::{lookup, primitive, skin};
use crate::error::{At, Fault, refuse};
use crate::{Handle, Mesh, MeshRenderer, ModelPart, ModelSkin};

pub(super) struct Meshes {
    /// For each of the file's nodes.
    pub of_node: Vec<Rc<[ModelPart]>>,
    pub labels: Labels<Handle<Mesh>>,
}

impl Meshes {
    pub fn read(
        document: &Document,
        hierarchy: &Hierarchy,
        skins: &[ModelSkin],
        materials: &Materials,
    ) -> Result<Self, Fault> {
        let json = &document.json;
        let mesh_keys = labels::keys(json.meshes.iter().map(|mesh| mesh.name.as_deref()));
        let node_keys = labels::keys(json.nodes.iter().map(|node| node.name.as_deref()));
        let mut reader = Reader { document, materials, labels: Labels::default(), rigid: HashMap::new() };
        let mut is_read = vec![false; json.meshes.len()];
        let mut shared = HashMap::<_, Rc<[_]>>::new();
        let mut of_node = vec![Rc::default(); json.nodes.len()];

        for (index, node) in json.nodes.iter().enumerate() {
            let Some(mesh) = node.mesh else { continue };
            let morph_weights = morph_weights(document, node).at(format_args!("nodes[{index}]"))?;
            let (mesh, is_shared) = (mesh.value(), node.skin.is_none() && node.weights.is_none());
            if is_shared && let Some(parts) = shared.get(&mesh) {
                of_node[index] = parts.clone();
                continue;
            }
            let joints = node.skin.map(|skin| {
                document.geometry.spend(lookup(&json.skins, skin, "skins")?.joints.len())?;
                Ok::<_, Fault>(skin::joint_matrices(&skins[skin.value()], hierarchy, index))
            });
            let joints = joints.transpose().at(format_args!("nodes[{index}]"))?;
            let owner = match std::mem::replace(&mut is_read[mesh], true) {
                false => ("mesh", mesh_keys[mesh].as_str(), mesh),
                true => ("node", node_keys[index].as_str(), index),
            };
            of_node[index] = reader.parts(mesh, owner, Pose { morph_weights, joints: joints.as_deref() })?;
            if is_shared {
                shared.insert(mesh, of_node[index].clone());
            }
        }
        // A file may be a library of meshes that no node places.
        for (index, mesh) in json.meshes.iter().enumerate().filter(|&(index, _)| !is_read[index]) {
            let pose = Pose { morph_weights: mesh.weights.as_deref().unwrap_or_default(), joints: None };
            reader.parts(index, ("mesh", &mesh_keys[index], index), pose)?;
        }
        Ok(Self { of_node, labels: reader.labels })
    }
}

/// The node's own, or else its mesh's.
pub(super) fn morph_weights<'a>(document: &'a Document, node: &'a gltf_json::Node) -> Result<&'a [f32], Fault> {
    let Some(mesh) = node.mesh else { return Ok(&[]) };
    let mesh = lookup(&document.json.meshes, mesh, "meshes")?;
    let weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
    document.geometry.spend(weights.len())?;
    if !weights.iter().all(|weight| weight.is_finite()) {
        refuse!("its morph weights are not finite");
    }
    Ok(weights)
}

struct Reader<'a> {
    document: &'a Document,
    materials: &'a Materials,
    labels: Labels<Handle<Mesh>>,
    /// Primitives often differ only in their material. The key is all that decides a shape.
    rigid: HashMap<String, Option<Handle<Mesh>>>,
}

impl<'a> Reader<'a> {
    /// The second argument is the start of the parts' labels.
    fn parts(
        &mut self,
        mesh: usize,
        (kind, key, index): (&str, &str, usize),
        pose: Pose,
    ) -> Result<Rc<[ModelPart]>, Fault> {
        let mut parts = Vec::new();
        for (number, primitive) in self.document.json.meshes[mesh].primitives.iter().enumerate() {
            let read = self.primitive(primitive, pose).at(format_args!("meshes[{mesh}].primitives[{number}]"))?;
            let (Some(shape), surface) = read else { continue };
            let renderer = MeshRenderer::new(shape, surface.material.clone());
            let [label, by_index] = [format!("{kind}/{key}/{number}"), format!("{kind}/{index}/{number}")];
            let mesh_label = self.labels.add(label, by_index, renderer.mesh.clone());
            parts.push(ModelPart { renderer, mesh_label, material_label: surface.label.clone() });
        }
        Ok(parts.into())
    }

    fn primitive(&mut self, json: &Primitive, pose: Pose) -> Result<(Option<Handle<Mesh>>, &'a Surface), Fault> {
        self.document.geometry.spend(ELEMENTS_PER_ENTITY + json.attributes.len())?;
        let surface = self.materials.get(self.document, json.material)?;
        let read = || primitive::read(self.document, json, surface, pose).map(|mesh| mesh.map(Handle::new));
        if pose.joints.is_some() || json.targets.is_some() {
            return Ok((read()?, surface));
        }
        let key = format!("{:?}", (&json.attributes, json.indices, json.mode, surface.uv_sets, surface.normal_uv));
        let shape = match self.rigid.entry(key) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(read()?),
        };
        Ok((shape.clone(), surface))
    }
}
