//! A scene of a glTF model as a document.

use std::collections::HashMap;
use std::sync::Arc;

use leveret_core::reflect::{StateType, Value};
use leveret_core::{Component, Transform};

use super::document::{Draft, Given, Reach, reference};
use super::path::{EntityPath, Start};
use super::sources::MOST_ENTITIES;
use crate::yaml::{Node, Position, brief, file, hint};
use crate::{
    InheritsMorphWeights, LoadError, MeshRenderer, Model, ModelLight, ModelNode, ModelScene, MorphWeights, Skinned,
};

/// About what a transform has.
const WEIGHT_OF_A_COMPONENT: usize = 8;
/// Each joint is found by its path, so a long chain of them costs the square of its length.
const MOST_BYTES_OF_JOINT_PATHS: usize = 64 << 20;

impl Draft<'_> {
    pub fn read_model(&mut self, model: &Model) -> Result<(), LoadError> {
        let scene = match self.cx.label() {
            None => model.default_scene(),
            Some(name) => model.scene(name).ok_or_else(|| {
                let hint = hint(name, model.scenes().iter().map(|scene| scene.name.as_str()));
                self.cx.error(format_args!("it has no scene `{}`{hint}", brief(name)))
            })?,
        };
        if scene.nodes.len() >= MOST_ENTITIES {
            return Err(self.cx.error("its scene is beyond a prefab's limit of 500,000 entities"));
        }
        self.document.readable = true;
        // With no field given, so that it leaves the place that an earlier base chose.
        self.give::<Transform>(0, Value::Struct(Default::default()));
        scene.extras.iter().for_each(|extras| self.read_extras(0, &scene.name, extras));
        let names = scene.distinct_names();
        let mut skins = self.skins(model, scene, &names)?;
        for (index, (node, name)) in scene.nodes.iter().zip(names).enumerate() {
            let parent = node.parent.map_or(0, |parent| parent + 1);
            let entry = self.add_entry(Reach::Child(parent, name), Position::START);
            self.read_node(entry, node);
            if let Some(skinned) = skins.remove(&index) {
                self.give::<Skinned>(entry, skinned).has_links = true;
            }
            node.extras.iter().for_each(|extras| self.read_extras(entry, &node.name, extras));
        }
        Ok(())
    }

    /// The value of each node's [`Skinned`].
    fn skins(
        &mut self,
        model: &Model,
        scene: &ModelScene,
        names: &[Arc<str>],
    ) -> Result<HashMap<usize, Value>, LoadError> {
        let (mut skins, mut link_of, mut bytes) = (HashMap::new(), HashMap::new(), 0);
        for (node, skin, joints) in scene.skinned(model) {
            let mut entities = Vec::with_capacity(joints.len());
            for joint in joints {
                let link = *link_of.entry(joint).or_insert_with(|| {
                    let steps = Vec::from_iter(scene.lineage(joint).map(|step| &*names[step]));
                    bytes += steps.iter().map(|name| size_of::<String>() + name.len()).sum::<usize>();
                    let path = EntityPath { start: Start::File, ..EntityPath::through(steps.into_iter().rev()) };
                    self.document.links.push((path, Position::START));
                    self.document.links.len() - 1
                });
                if bytes > MOST_BYTES_OF_JOINT_PATHS {
                    return Err(self.cx.error("the paths of its joints are beyond a prefab's limit of 64 MiB"));
                }
                entities.push(Value::Entity(reference(link)));
            }
            self.document.weight += entities.len();
            let skin = file(format!("{}#{}", self.cx.path(), skin.label));
            skins.insert(node, Value::Struct([("skin".into(), skin), ("joints".into(), Value::List(entities))].into()));
        }
        Ok(skins)
    }

    fn read_node(&mut self, entry: usize, node: &ModelNode) {
        self.give_whole(entry, &node.transform);
        if let Some(part) = &node.part {
            let handle = |field: &str, label| (field.to_owned(), file(format!("{}#{label}", self.cx.path())));
            let fields = [handle("mesh", &part.mesh_label), handle("material", &part.material_label)];
            self.give::<MeshRenderer>(entry, Value::Struct(fields.into()));
        }
        if !node.morph_weights.is_empty() {
            self.document.weight += node.morph_weights.len();
            self.give_whole(entry, &MorphWeights(node.morph_weights.clone()));
            if node.number.is_none() {
                self.give_whole(entry, &InheritsMorphWeights);
            }
        }
        node.camera.iter().for_each(|camera| self.give_whole(entry, camera));
        match &node.light {
            Some(ModelLight::Directional(light)) => self.give_whole(entry, light),
            Some(ModelLight::Point(light)) => self.give_whole(entry, light),
            Some(ModelLight::Spot(light)) => self.give_whole(entry, light),
            None => {}
        }
    }

    fn give_whole<T: Component>(&mut self, entry: usize, component: &T) {
        self.give::<T>(entry, Value::of(component));
    }

    fn give<T: Component>(&mut self, entry: usize, value: Value) -> &mut Given {
        let (ty, value, written) = (StateType::of_component::<T>(), Arc::new(value), Node::blank(Position::START));
        self.document.weight += WEIGHT_OF_A_COMPONENT;
        let given = Given { ty, value, written, faulty: false, has_links: false, entries: 0 };
        self.document.entries[entry].components.push_mut(given)
    }
}
