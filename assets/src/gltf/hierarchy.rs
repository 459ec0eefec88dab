//! Checks that a file's nodes form trees, and places each of them. Nothing here recurses.

use std::collections::HashSet;

use gltf_json::{Node, Root};
use leveret_core::Transform;
use leveret_core::math::{Affine3A, Mat3, Mat4, Quat, Vec3};

use super::{lookup, skin};
use crate::error::{At, Fault, refuse};

pub(super) struct Hierarchy {
    /// One for each of the file's nodes, since a joint may lie outside the scene.
    pub nodes: Vec<Placement>,
    /// Every node, parents first.
    pub everything: Vec<usize>,
}

pub(super) struct Placement {
    pub parent: Option<usize>,
    pub transform: Transform,
    pub to_model: Affine3A,
}

impl Hierarchy {
    pub fn new(json: &Root) -> Result<Self, Fault> {
        let mut nodes = Vec::with_capacity(json.nodes.len());
        for (index, parent) in parents(json)?.into_iter().enumerate() {
            let transform = transform(&json.nodes[index]).at(format_args!("nodes[{index}]"))?;
            nodes.push(Placement { parent, transform, to_model: transform.to_affine() });
        }

        let roots: Vec<_> = (0..nodes.len()).filter(|&index| nodes[index].parent.is_none()).collect();
        let everything = parents_first(json, roots);
        if everything.len() < nodes.len() {
            refuse!("nodes[{}] is its own ancestor", node_on_cycle(&nodes, &everything));
        }
        for &index in &everything {
            if let Some(parent) = nodes[index].parent {
                nodes[index].to_model = nodes[parent].to_model * nodes[index].to_model;
            }
            if !nodes[index].to_model.is_finite() {
                refuse!("nodes[{index}]: with its ancestors' transforms, its own is not finite");
            }
        }
        Ok(Self { nodes, everything })
    }

    /// The nodes of one scene, parents first.
    pub fn scene(&self, json: &Root, scene: &gltf_json::Scene) -> Result<Vec<usize>, Fault> {
        let mut listed = HashSet::new();
        let mut roots = Vec::new();
        for &root in &scene.nodes {
            lookup(&json.nodes, root, "nodes")?;
            if let Some(parent) = self.nodes[root.value()].parent {
                refuse!("nodes[{root}] is listed as a root, but is a child of nodes[{parent}]");
            }
            if listed.insert(root.value()) {
                roots.push(root.value());
            }
        }
        Ok(parents_first(json, roots))
    }
}

fn parents(json: &Root) -> Result<Vec<Option<usize>>, Fault> {
    let mut parents = vec![None; json.nodes.len()];
    for (index, node) in json.nodes.iter().enumerate() {
        for &child in node.children.iter().flatten() {
            lookup(&json.nodes, child, "nodes").at(format_args!("nodes[{index}].children"))?;
            if let Some(other) = parents[child.value()].replace(index) {
                refuse!("nodes[{child}] is a child twice, of nodes[{other}] and of nodes[{index}]");
            }
        }
    }
    Ok(parents)
}

/// Ends because no node has two parents and these roots have none.
fn parents_first(json: &Root, roots: Vec<usize>) -> Vec<usize> {
    let mut order = roots;
    let mut next = 0;
    while let Some(&index) = order.get(next) {
        order.extend(json.nodes[index].children.iter().flatten().map(|child| child.value()));
        next += 1;
    }
    order
}

/// A node that no root reaches is on a cycle or below one, so climbing far enough ends on it.
fn node_on_cycle(nodes: &[Placement], reached: &[usize]) -> usize {
    let mut is_reached = vec![false; nodes.len()];
    for &index in reached {
        is_reached[index] = true;
    }
    let start = is_reached.iter().position(|&is_reached| !is_reached).unwrap_or(0);
    nodes.iter().fold(start, |index, _| nodes[index].parent.unwrap_or(index))
}

fn transform(node: &Node) -> Result<Transform, Fault> {
    let (translation, rotation, scale) = match node.matrix {
        Some(matrix) => decompose(skin::affine(Mat4::from_cols_array(&matrix))),
        None => (
            node.translation.map_or(Vec3::ZERO, Vec3::from),
            node.rotation.map_or(Quat::IDENTITY, |rotation| Quat::from_array(rotation.0)),
            node.scale.map_or(Vec3::ONE, Vec3::from),
        ),
    };
    if !(translation.is_finite() && rotation.is_finite() && scale.is_finite()) {
        refuse!("its transform is not finite");
    }
    if !rotation.length_squared().is_normal() {
        refuse!("its rotation {rotation} is not a unit quaternion");
    }
    Ok(Transform::from_translation(translation).with_rotation(rotation.normalize()).with_scale(scale))
}

/// Unlike glam's, this takes a scale of zero, with which artists hide or flatten things.
fn decompose(matrix: Affine3A) -> (Vec3, Quat, Vec3) {
    let columns = [0, 1, 2].map(|axis| Vec3::from(matrix.matrix3.col(axis)));
    let mut longest_first = [0, 1, 2];
    longest_first.sort_by(|&a, &b| columns[b].length().total_cmp(&columns[a].length()));
    let [first, second, third] = longest_first;

    let mut axes = Vec3::AXES;
    axes[first] = columns[first].normalize_or(axes[first]);
    let across = columns[second].normalize_or_zero().reject_from_normalized(axes[first]);
    axes[second] = if across.length() > 1e-3 { across.normalize() } else { axes[first].any_orthonormal_vector() };
    // The basis is right-handed, so a mirror shows as a negative scale on this axis.
    axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);

    let scale = Vec3::from([0, 1, 2].map(|axis| columns[axis].dot(axes[axis])));
    (matrix.translation.into(), Quat::from_mat3(&Mat3::from_cols(axes[0], axes[1], axes[2])), scale)
}
