//! A scene of a glTF model as a document.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use leveret_core::reflect::{StateType, Value};
use leveret_core::{Component, Transform};

use super::document::{Draft, Given, Reach};
use super::sources::MOST_ENTITIES;
use crate::yaml::{Node, Position, brief, file, hint};
use crate::{LoadError, MeshRenderer, Model, ModelLight, ModelNode};

/// About what a transform has.
const WEIGHT_OF_A_COMPONENT: usize = 8;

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
        for (node, name) in scene.nodes.iter().zip(distinct_names(&scene.nodes)) {
            let parent = node.parent.map_or(0, |parent| parent + 1);
            let entry = self.add_entry(Reach::Child(parent, name), Position::START);
            self.read_node(entry, node);
            node.extras.iter().for_each(|extras| self.read_extras(entry, &node.name, extras));
        }
        Ok(())
    }

    fn read_node(&mut self, entry: usize, node: &ModelNode) {
        self.give_whole(entry, &node.transform);
        if let Some(part) = &node.part {
            let handle = |field: &str, label| (field.to_owned(), file(format!("{}#{label}", self.cx.path())));
            let fields = [handle("mesh", &part.mesh_label), handle("material", &part.material_label)];
            self.give::<MeshRenderer>(entry, Value::Struct(fields.into()));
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

    fn give<T: Component>(&mut self, entry: usize, value: Value) {
        let (ty, value, written) = (StateType::of_component::<T>(), Arc::new(value), Node::blank(Position::START));
        self.document.weight += WEIGHT_OF_A_COMPONENT;
        let given = Given { ty, value, written, faulty: false, has_links: false, entries: 0 };
        self.document.entries[entry].components.push(given);
    }
}

/// Children merge by name, so a sibling's namesakes become `name.2`, `name.3` and so on.
fn distinct_names(nodes: &[ModelNode]) -> Vec<Arc<str>> {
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
