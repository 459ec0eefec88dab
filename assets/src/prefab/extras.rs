//! A glTF node's `extras` as components. Exporters and add-ons put their own things there too.

use std::collections::BTreeMap;

use leveret_core::reflect::{Kind, Role, StateType};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use super::document::Draft;
use super::sources::MOST_VALUES;
use crate::Extras;
use crate::yaml::{Content, Node, Position, brief, is_text, parse};

impl Draft<'_> {
    pub fn read_extras(&mut self, entry: usize, holder: &str, extras: &Extras) {
        // What is not an object is someone else's.
        let properties: BTreeMap<String, &RawValue> = serde_json::from_str(&extras.json).unwrap_or_default();
        let offset = |raw: &RawValue| raw.get().as_ptr().addr() - extras.json.as_ptr().addr();
        let mut properties = Vec::from_iter(properties);
        properties.sort_by_key(|(_, raw)| offset(raw));
        let (mut at, mut passed) = (Position { line: extras.line, column: extras.column }, 0);
        for (key, raw) in properties {
            (at, passed) = (at.after(&extras.json[passed..offset(raw)]), offset(raw));
            // Positions in a string of YAML mean nothing in the file.
            let (earlier, weight) = (std::mem::take(&mut self.document.faults), self.document.weight);
            self.pinned = Some(at);
            if weight <= MOST_VALUES && !earlier.is_full() {
                self.property(entry, &key, raw, at);
            }
            let found = std::mem::replace(&mut self.document.faults, earlier);
            if self.document.weight > weight || found.iter().next().is_some() {
                self.document.faults.describe(at, format_args!("in the extras of `{}`", brief(holder)));
            }
            found.iter().for_each(|(_, cause)| self.fault(at, cause));
        }
    }

    fn property(&mut self, entry: usize, key: &str, raw: &RawValue, at: Position) {
        let json = || serde_json::from_str::<Json>(raw.get());
        if key.trim().eq_ignore_ascii_case("from")
            && let Ok(Json::String(path)) = json()
            && is_prefab_path(&path)
        {
            return match key {
                "from" => self.add_base(entry, path.trim(), at),
                _ => self.fault(at, format_args!("unknown key `{}`. Did you mean `from`?", brief(key))),
            };
        }
        let Some(ty) = self.component_named(key, at) else { return };
        let node = json().map_err(|error| self.fault(at, format_args!("{key}: {error}"))).ok();
        if let Some(node) = node.and_then(|json| self.component_node(ty, &json, at)) {
            let given = self.given(ty, at, &node);
            self.document.entries[entry].components.push(given);
        }
    }

    fn component_named(&mut self, key: &str, at: Position) -> Option<StateType> {
        self.catalogue.exact(Role::Component, key).or_else(|| {
            self.catalogue.names(Role::Component).find(|name| is_slip(key, name))?;
            self.find(Role::Component, &Node { at, content: Content::Plain(key.into()) })
        })
    }

    /// Gives nothing for a marker that is switched off.
    fn component_node(&mut self, ty: StateType, json: &Json, at: Position) -> Option<Node> {
        // A custom property cannot be without a value, and a new one is 1.
        if matches!(ty.shape().kind, Kind::Struct([]))
            && let Some(is_on) = json.as_bool().or_else(|| Some(json.as_f64()? != 0.0))
        {
            return is_on.then(|| Node::blank(at));
        }
        let Some(text) = json.as_str().filter(|_| !is_text(ty.shape())) else { return Some(node(json, at)) };
        let parsed = parse(text, &mut self.document.faults);
        // YAML takes a colour such as #ff8800 for a comment.
        parsed.map(|parsed| if parsed.is_blank() && !text.trim().is_empty() { node(json, at) } else { parsed })
    }
}

fn is_prefab_path(path: &str) -> bool {
    let file = path.split('#').next().unwrap_or_default().trim().to_lowercase();
    [".yaml", ".yml", ".glb", ".gltf"].iter().any(|extension| file.ends_with(extension))
}

/// Stricter than a hint, since it decides whether someone else's key is a fault: the same letters in
/// another case or spacing, or a capitalised name that is one slip away, or two if it is long.
fn is_slip(key: &str, name: &str) -> bool {
    let letters = |text: &str| text.replace([' ', '_', '-'], "").to_lowercase();
    let allowed = if key.starts_with(char::is_uppercase) { (name.len() / 4).min(2) } else { 0 };
    key.len() <= name.len() + 8
        && !key.starts_with('_')
        && key != "Name"
        && strsim::osa_distance(&letters(key), &letters(name)) <= allowed
}

/// Recurses no deeper than the JSON parser lets values nest.
fn node(json: &Json, at: Position) -> Node {
    let quoted = |text: &str| Node { at, content: Content::Quoted(text.into()) };
    let content = match json {
        Json::String(text) => return quoted(text),
        Json::Array(items) => Content::List(items.iter().map(|item| node(item, at)).collect()),
        Json::Object(entries) => {
            Content::Map(entries.iter().map(|(key, json)| (quoted(key), node(json, at))).collect())
        }
        scalar => Content::Plain(scalar.to_string().into()),
    };
    Node { at, content }
}
