//! The trees of nodes in a model, from which both entities and prefabs are made.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use leveret_core::Transform;
use leveret_core::math::Affine3A;

use super::Model;
use crate::{Camera, DirectionalLight, Handle, MeshRenderer, PointLight, Skin, SpotLight};

/// One of a model's trees of nodes.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ModelScene {
    /// As in the file. Unnamed scene 1 is `scene1`.
    pub name: String,
    /// Parents come before their children.
    pub nodes: Vec<ModelNode>,
    /// The scene's own custom properties.
    pub extras: Option<Extras>,
}

/// What becomes one entity.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ModelNode {
    /// Never empty, and never with a `/`.
    pub name: String,
    /// An index into the scene's nodes, or `None` for a child of the model's root.
    pub parent: Option<usize>,
    /// Its index in the file, by which skins name it. `None` for one of a mesh's several primitives.
    pub number: Option<usize>,
    /// Relative to its parent.
    pub transform: Transform,
    /// What it draws.
    pub part: Option<ModelPart>,
    /// Its camera, whose priority is below that of a game's own.
    pub camera: Option<Camera>,
    /// Its light.
    pub light: Option<ModelLight>,
    /// The index in [`Model::skins`] of the skin that bends its part.
    pub skin: Option<usize>,
    /// How much of each of its part's morph targets shows.
    pub morph_weights: Vec<f32>,
    /// Its custom properties.
    pub extras: Option<Extras>,
    pub(crate) to_model: Affine3A,
}

/// A mesh with its material.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ModelPart {
    /// This version of both, ready to draw.
    pub renderer: MeshRenderer,
    /// What follows `#` in the path of a handle that keeps up with the file, such as `mesh/Door/0`.
    pub mesh_label: Arc<str>,
    /// The same for the material, such as `material/Wood`.
    pub material_label: Arc<str>,
}

/// The nodes that bend a mesh.
#[derive(Clone, Debug)]
#[non_exhaustive]
#[doc(hidden)]
pub struct ModelSkin {
    /// Each is a node's [`number`](ModelNode::number).
    pub joints: Vec<usize>,
    /// This version of it.
    pub skin: Handle<Skin>,
    /// What follows `#` in the path of a handle that keeps up with the file, such as `skin/Armature`.
    pub label: Arc<str>,
}

/// The component that a node's light becomes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[doc(hidden)]
pub enum ModelLight {
    /// A sun.
    Directional(DirectionalLight),
    /// A bulb.
    Point(PointLight),
    /// A cone.
    Spot(SpotLight),
}

/// The `extras` of a node or scene, which Blender calls custom properties.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[doc(hidden)]
pub struct Extras {
    /// Valid JSON, exactly as the file has it.
    pub json: Arc<str>,
    /// The line of the file's JSON on which it starts, from 1.
    pub line: u32,
    /// The character of that line at which it starts, from 1.
    pub column: u32,
}

impl ModelScene {
    /// Prefabs and clips know nodes by name, so a sibling's namesakes become `name.2`, `name.3` and so on.
    pub(crate) fn distinct_names(&self) -> Vec<Arc<str>> {
        let nodes = &self.nodes;
        let taken: HashSet<_> = nodes.iter().map(|node| (node.parent, node.name.as_str())).collect();
        let mut counts = HashMap::new();
        let names = nodes.iter().map(|node| {
            let count = counts.entry((node.parent, node.name.as_str())).or_insert(0_usize);
            loop {
                *count += 1;
                let name = if *count == 1 { node.name.clone() } else { format!("{}.{count}", node.name) };
                if *count == 1 || !taken.contains(&(node.parent, name.as_str())) {
                    return name.into();
                }
            }
        });
        names.collect()
    }

    /// A node's index, and then those of its ancestors.
    pub(crate) fn lineage(&self, node: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(node), |&node| self.nodes[node].parent)
    }

    /// Each node that draws with a skin, with the skin and the nodes that are its joints. One whose joints are not
    /// all in this scene is left out, and so keeps the pose that the file gives it.
    pub(crate) fn skinned<'a>(&'a self, model: &'a Model) -> impl Iterator<Item = (usize, &'a ModelSkin, Vec<usize>)> {
        let numbered = self.nodes.iter().enumerate().filter_map(|(index, node)| Some((node.number?, index)));
        let index_of: HashMap<_, _> = if model.skins().is_empty() { HashMap::new() } else { numbered.collect() };
        self.nodes.iter().enumerate().filter_map(move |(index, node)| {
            let (skin, mesh) = (&model.skins()[node.skin?], node.part.as_ref()?.renderer.mesh.get()?);
            mesh.deformation()?.influences.first()?;
            let joints = skin.joints.iter().map(|joint| index_of.get(joint).copied()).collect::<Option<_>>()?;
            Some((index, skin, joints))
        })
    }
}
