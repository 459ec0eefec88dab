//! The JSON Schema of prefab files.

use leveret_core::reflect::{Role, Types};
use serde_json::{Map, Value as Json, json};

use super::catalogue::Catalogue;
use super::format::VERSION;
use crate::yaml::Schema;

/// A JSON Schema (draft 7) of prefab and scene files that use these types, with which a text editor completes
/// names and fields, shows their docs and marks mistakes. `types` comes from `world.types()`.
pub fn prefab_schema(types: &Types) -> String {
    let (catalogue, mut schema) = (Catalogue::new(types.clone()), Schema::default());
    let mut by_name = |role| -> Map<String, Json> {
        catalogue.all(role).map(|(name, ty)| (name.to_owned(), schema.of_type(ty.shape()))).collect()
    };
    let [mut entity, events, resources] = [Role::Component, Role::Event, Role::Resource].map(&mut by_name);

    let names = |role| Vec::from_iter(catalogue.names(role));
    let entities = |about: &str| json!({ "description": about, "type": ["object", "null"], "additionalProperties": { "$ref": "#/definitions/entity" } });
    let removal = json!({ "type": ["string", "number", "boolean"], "examples": names(Role::Component) });
    let event = json!({ "anyOf": [{ "enum": names(Role::Event) }, map_of(events)] });
    let keys = [
        ("from", one_or_many("Prefabs or glTF models to start from. Later ones win.", &json!({ "type": "string" }))),
        ("children", entities("Children by name. One that is inherited is changed.")),
        ("overrides", entities("Changes to descendants, each by its path or by a name that only it has.")),
        ("remove", one_or_many("Inherited components, events or descendants to leave out.", &removal)),
        ("events", one_or_many("Events that the entity gets before its first update.", &event)),
        ("enabled", json!({ "description": "Whether it takes part in the game.", "type": "boolean", "default": true })),
    ];
    entity.extend(keys.map(|(key, schema)| (key.to_owned(), schema)));

    let mut resources = map_of(resources);
    resources["description"] = "Resources to set when this is loaded as a scene.".into();
    let partial = "The file is only to be inherited or applied, so it need not be complete.";
    let top_keys = [
        ("version", json!({ "description": "The version of the format.", "enum": [VERSION] })),
        ("name", json!({ "description": "The root's name, in place of the file's.", "type": ["string", "number"] })),
        ("partial", json!({ "description": partial, "type": "boolean", "default": false })),
        ("resources", resources),
    ];
    let mut top =
        map_of(entity.clone().into_iter().chain(top_keys.map(|(key, schema)| (key.to_owned(), schema))).collect());
    top["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    top["title"] = "Leveret prefab".into();
    top["definitions"] = schema.into_definitions().into();
    top["definitions"]["entity"] = map_of(entity);
    format!("{top:#}\n")
}

/// A name with more of its modules than it needs is let through unchecked.
fn map_of(properties: Map<String, Json>) -> Json {
    json!({ "type": ["object", "null"], "properties": properties, "patternProperties": { "::": {} }, "additionalProperties": false })
}

fn one_or_many(about: &str, one: &Json) -> Json {
    json!({ "description": about, "anyOf": [one, { "type": ["array", "null"], "items": one }] })
}
