//! From a glTF scene to the nodes of a [`Model`](crate::Model).

use std::collections::HashMap;

use gltf_json::Index;
use gltf_json::mesh::Primitive;
use leveret_core::Transform;

use super::document::Document;
use super::hierarchy::Hierarchy;
use super::limits::MAX_ENTITIES;
use super::materials::Materials;
use super::primitive::{self, RestPose};
use super::{lookup, skin};
use crate::MeshRenderer;
use crate::error::{At, Fault, refuse};
use crate::model::Node;

pub(super) fn build(document: &Document) -> Result<Vec<Node>, Fault> {
    let hierarchy = Hierarchy::new(&document.json)?;
    let mut meshes =
        Meshes { document, hierarchy: &hierarchy, materials: Materials::new(document), shared: HashMap::new() };
    let mut nodes = Vec::new();
    let mut position_of = vec![0; hierarchy.nodes.len()];
    for &index in &hierarchy.scene {
        let placement = &hierarchy.nodes[index];
        let mut parts = meshes.parts_of_node(index)?;
        let position = nodes.len();
        position_of[index] = position;
        nodes.push(Node {
            name: name(&document.json.nodes[index], index),
            parent: placement.parent.map(|parent| position_of[parent]),
            transform: placement.transform,
            to_model: placement.to_model,
            renderer: if parts.len() == 1 { parts.pop() } else { None },
        });
        // An entity draws one mesh, so several primitives become children.
        nodes.extend(parts.into_iter().enumerate().map(|(number, part)| Node {
            name: format!("primitive{number}"),
            parent: Some(position),
            transform: Transform::IDENTITY,
            to_model: placement.to_model,
            renderer: Some(part),
        }));
        if nodes.len() > MAX_ENTITIES {
            refuse!("nodes[{index}]: this exceeds the limit of {MAX_ENTITIES} entities in a model");
        }
    }
    Ok(nodes)
}

fn name(node: &gltf_json::Node, index: usize) -> String {
    match node.name.as_deref() {
        // A slash would split the name in an entity path.
        Some(name) if !name.is_empty() => name.replace('/', "_"),
        _ => format!("node{index}"),
    }
}

struct Meshes<'a> {
    document: &'a Document,
    hierarchy: &'a Hierarchy,
    materials: Materials<'a>,
    /// By mesh index, for nodes with no skin or morph weights of their own.
    shared: HashMap<usize, Vec<MeshRenderer>>,
}

impl Meshes<'_> {
    fn parts_of_node(&mut self, index: usize) -> Result<Vec<MeshRenderer>, Fault> {
        let document = self.document;
        let node = &document.json.nodes[index];
        let Some(mesh_index) = node.mesh else { return Ok(Vec::new()) };
        let mesh = lookup(&document.json.meshes, mesh_index, "meshes").at(format_args!("nodes[{index}]"))?;
        let is_shared = node.skin.is_none() && node.weights.is_none();
        if is_shared && let Some(parts) = self.shared.get(&mesh_index.value()) {
            return Ok(parts.clone());
        }

        let to_model = self.hierarchy.nodes[index].to_model;
        let joints = node.skin.map(|skin| skin::joint_matrices(document, self.hierarchy, skin, to_model));
        let joints = joints.transpose().at(format_args!("nodes[{index}]"))?;
        let morph_weights = node.weights.as_deref().or(mesh.weights.as_deref()).unwrap_or_default();
        let parts = self.parts(mesh_index, &mesh.primitives, RestPose { morph_weights, joints: joints.as_deref() })?;
        if is_shared {
            self.shared.insert(mesh_index.value(), parts.clone());
        }
        Ok(parts)
    }

    fn parts(
        &mut self,
        mesh: Index<gltf_json::Mesh>,
        primitives: &[Primitive],
        pose: RestPose,
    ) -> Result<Vec<MeshRenderer>, Fault> {
        let mut parts = Vec::new();
        for (number, primitive) in primitives.iter().enumerate() {
            parts.extend(self.part(primitive, pose).at(format_args!("meshes[{mesh}].primitives[{number}]"))?);
        }
        Ok(parts)
    }

    fn part(&mut self, primitive: &Primitive, pose: RestPose) -> Result<Option<MeshRenderer>, Fault> {
        self.document.geometry.spend(1 + pose.morph_weights.len())?;
        let surface = self.materials.get(primitive.material)?;
        let mesh = primitive::read(self.document, primitive, surface.uv_set, pose)?;
        Ok(mesh.map(|mesh| MeshRenderer::new(mesh, surface.material)))
    }
}
