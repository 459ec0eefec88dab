//! The keys of a prefab file.

use leveret_core::reflect::{Kind, Role};

use super::document::{Draft, Reach, Removal};
use super::path::EntityPath;
use crate::yaml::{Node, brief, near};

pub(super) const VERSION: u32 = 1;

const ENTITY_KEYS: [&str; 6] = ["from", "children", "overrides", "remove", "events", "enabled"];
const TOP_KEYS: [&str; 4] = ["version", "name", "partial", "resources"];

impl Draft<'_> {
    pub fn read_yaml(&mut self, root: &Node) {
        let version = root.map().unwrap_or_default().iter().find(|(key, _)| key.text() == Some("version"));
        // What a newer version's keys mean is not known, so they are not judged.
        self.document.readable = version.is_none_or(|(_, version)| self.is_known_version(version));
        if self.document.readable {
            self.entity(0, root);
        }
    }

    fn is_known_version(&mut self, node: &Node) -> bool {
        let cause = match node.plain().and_then(|text| text.parse::<u64>().ok()) {
            Some(version) if version == u64::from(VERSION) => return true,
            Some(version @ 2..) => {
                format!(
                    "the file is of version {version}, and this game reads up to version {VERSION}. Update the game"
                )
            }
            _ => format!("version: expected a whole number from 1, but found {node}"),
        };
        self.fault(node.at, cause);
        false
    }

    /// Recurses no deeper than the parser lets maps nest.
    fn entity(&mut self, entry: usize, node: &Node) {
        let mut overrides = Vec::new();
        for (key, name, value) in self.named(node, "an entity is a map of components") {
            match name {
                "from" => value.one_or_many().iter().for_each(|base| self.base(entry, base)),
                "remove" => value.one_or_many().iter().for_each(|removal| self.removal(entry, removal)),
                "events" => value.one_or_many().iter().for_each(|events| self.events(entry, events)),
                "enabled" => self.document.entries[entry].enabled = self.setting(name, value),
                "children" => self.children(entry, value),
                "overrides" => overrides = self.named(value, "`overrides` is a map of names or paths to changes"),
                _ if entry != 0 && TOP_KEYS.contains(&name) => {
                    self.fault(key.at, format_args!("`{name}` belongs at the top of a file, not in a child"));
                }
                "version" => {}
                "name" => self.document.name = self.setting::<String>(name, value).map(Into::into),
                "partial" => self.document.partial = self.setting(name, value).unwrap_or_default(),
                "resources" => {
                    for (key, _, value) in self.named(value, "`resources` is a map of names to values") {
                        let given = self.find(Role::Resource, key).map(|ty| self.given(ty, key.at, value));
                        self.document.resources.extend(given);
                    }
                }
                _ => self.component(entry, key, name, value),
            }
        }
        // Last, wherever they are written, so that they can reach this file's own children.
        for (key, _, value) in overrides {
            if let Some(path) = self.descendant(key) {
                let target = self.add_entry(Reach::Override(entry, path), key.at);
                self.entity(target, value);
            }
        }
    }

    /// The entries of a map whose keys are names.
    fn named<'n>(&mut self, node: &'n Node, rule: &str) -> Vec<(&'n Node, &'n str, &'n Node)> {
        if node.map().is_none() && !node.is_null() {
            self.fault(node.at, format_args!("{rule}, but found {node}"));
        }
        let entries = node.map().unwrap_or_default().iter();
        entries.filter_map(|(key, value)| Some((key, self.text(key, "a name")?, value))).collect()
    }

    fn text<'n>(&mut self, node: &'n Node, expected: &str) -> Option<&'n str> {
        let text = node.text().filter(|text| !text.is_empty());
        if text.is_none() {
            self.fault(node.at, format_args!("expected {expected}, but found {node}"));
        }
        text
    }

    fn base(&mut self, entry: usize, node: &Node) {
        match self.text(node, "the path of a prefab or a model") {
            Some(path) => self.add_base(entry, path, node.at),
            None => self.document.entries[entry].broken = true,
        }
    }

    fn children(&mut self, parent: usize, node: &Node) {
        for (key, name, value) in self.named(node, "`children` is a map of names to entities") {
            let child = self.add_entry(Reach::Child(parent, name.into()), key.at);
            self.entity(child, value);
        }
    }

    fn descendant(&mut self, node: &Node) -> Option<EntityPath> {
        let path = EntityPath::parse(self.text(node, "a name or a path")?);
        if !path.leads_down() {
            self.fault(node.at, format_args!("expected the name or path of a descendant, but found {node}"));
        }
        path.leads_down().then_some(path)
    }

    fn removal(&mut self, entry: usize, node: &Node) {
        let name = node.text().unwrap_or_default();
        let ty = [Role::Component, Role::Event].into_iter().find_map(|role| self.catalogue.exact(role, name));
        let removal = ty.map(Removal::Type).or_else(|| self.descendant(node).map(Removal::Child));
        self.document.entries[entry].removals.extend(removal.map(|removal| (removal, node.at)));
    }

    fn events(&mut self, entry: usize, node: &Node) {
        let blank = Node::blank(node.at);
        let events = match node.text() {
            Some(name) => vec![(node, name, &blank)],
            None => self.named(node, "an event is a name, or a map of a name to its fields"),
        };
        for (key, _, value) in events {
            let given = self.find(Role::Event, key).map(|ty| self.given(ty, key.at, value));
            self.document.entries[entry].events.extend(given);
        }
    }

    /// The component written last, if it has this field.
    fn owner_of_field(&self, entry: usize, field: &str) -> Option<String> {
        let shape = self.document.entries[entry].components.last()?.ty.shape();
        matches!(shape.kind, Kind::Struct(fields) if fields.iter().any(|own| own.name == field)).then(|| shape.name())
    }

    fn component(&mut self, entry: usize, key: &Node, name: &str, value: &Node) {
        let is_key = name.starts_with(char::is_lowercase) || ENTITY_KEYS.contains(&&*name.to_lowercase());
        if is_key && !name.contains("::") && self.catalogue.exact(Role::Component, name).is_none() {
            let keys = ENTITY_KEYS.into_iter().chain(TOP_KEYS.into_iter().filter(|_| entry == 0));
            let remedy = match near(name, keys.clone().chain(self.catalogue.names(Role::Component))) {
                Some(meant) => format!("Did you mean `{meant}`?"),
                None if let Some(owner) = self.owner_of_field(entry, name) => {
                    format!("If it is the field of `{owner}`, indent it under that")
                }
                None => format!(
                    "An entity has components, which are capitalised, and `{}`",
                    Vec::from_iter(keys).join("`, `")
                ),
            };
            return self.fault(key.at, format_args!("unknown key `{}`. {remedy}", brief(name)));
        }
        if name == "Name" && self.catalogue.exact(Role::Component, name).is_none() {
            return self.fault(key.at, "a child is named by its key, and the root by `name:`");
        }
        let Some(ty) = self.find(Role::Component, key) else { return };
        let given = self.given(ty, key.at, value);
        self.document.entries[entry].components.push(given);
    }
}
