//! `prefab_schema` in short, with a line for each definition and only the built-in types.
//!
//! | Written | Takes |
//! |---|---|
//! | `"number"`, `"#Name"`, `"=Name"` | That JSON type; that definition; just that word |
//! | `[a, b]` | Any of them |
//! | `{"keys": {..}}` | A map with those keys |
//! | `{"default": .., "of": a}` | A field that may be left out |
//! | Any other object | What it does in JSON Schema |

use std::collections::BTreeMap;

use leveret::assets::prefab_schema;
use leveret::prelude::*;
use serde_json::{Map, Value as Json, json};

/// The test's own.
const NOT_BUILT_IN: [&str; 6] = ["Dozing", "Gift", "Health", "Heard", "Roused", "Touches"];

pub fn text() -> String {
    let mut whole: Json = serde_json::from_str(&prefab_schema(&Game::new().world().types())).unwrap();
    let Json::Object(definitions) = whole.as_object_mut().unwrap().remove("definitions").unwrap() else { panic!() };
    // The top is an entity with a few more keys.
    let is_entitys = |key: &String, schema: &Json| definitions["entity"]["properties"].get(key) == Some(schema);
    whole["properties"].as_object_mut().unwrap().retain(|key, schema| !is_entitys(key, schema));

    let mut all = BTreeMap::from_iter(definitions.iter().map(|(name, schema)| (name.as_str(), schema)));
    all.retain(|name, _| !NOT_BUILT_IN.contains(name));
    all.insert("top", &whole);
    let lines = Vec::from_iter(all.iter().map(|(name, schema)| format!("{}:{}", json!(name), shorten(schema))));
    format!("{{\n{}\n}}\n", lines.join(",\n"))
}

fn shorten(schema: &Json) -> Json {
    let mut forms = Vec::new();
    for form in forms_of(schema) {
        if !forms.contains(&form) {
            forms.push(form);
        }
    }
    let short = if forms.len() == 1 { forms.remove(0) } else { forms.into() };
    match schema.get("default") {
        Some(default) => json!({ "default": default, "of": short }),
        None => short,
    }
}

fn forms_of(schema: &Json) -> Vec<Json> {
    if let Some(choices) = schema["anyOf"].as_array().or(schema["allOf"].as_array()) {
        // A newtype's default stands beside its inner type.
        let forms = |one: &Json| if one.get("default").is_some() { vec![shorten(one)] } else { forms_of(one) };
        return choices.iter().flat_map(forms).collect();
    }
    if let Some(path) = schema["$ref"].as_str() {
        return vec![path.replace("#/definitions/", "#").into()];
    }
    if let Some(words) = schema["enum"].as_array().cloned().or(schema.get("const").map(|word| vec![word.clone()])) {
        let words = words.iter().map(|word| word.as_str().map_or_else(|| word.to_string(), str::to_owned));
        return words.filter(|word| !NOT_BUILT_IN.contains(&word.as_str())).map(|it| format!("={it}").into()).collect();
    }
    let types = schema["type"].as_array().cloned().unwrap_or_else(|| Vec::from_iter(schema.get("type").cloned()));
    types.into_iter().filter_map(|json_type| of_type(schema, json_type)).collect()
}

fn of_type(schema: &Json, json_type: Json) -> Option<Json> {
    let mut form = Map::new();
    match json_type.as_str().unwrap() {
        "null" => {}
        "object" if schema["properties"].is_object() => {
            let keys =
                schema["properties"].as_object()?.iter().filter(|(key, _)| !NOT_BUILT_IN.contains(&key.as_str()));
            let keys = Map::from_iter(keys.map(|(key, schema)| (key.clone(), shorten(schema))));
            // A variant that has no fields is there as a word too.
            let is_bare =
                schema["minProperties"] == 1 && keys.values().all(|it| *it == json!([{ "keys": {} }, "null"]));
            return (!is_bare).then(|| json!({ "keys": keys }));
        }
        _ => {
            for (key, value) in schema.as_object()? {
                match (key.as_str(), value) {
                    ("type" | "default" | "description" | "examples", _) => {}
                    ("items", Json::Array(items)) => {
                        _ = form.insert("tuple".into(), items.iter().map(shorten).collect())
                    }
                    ("items" | "additionalProperties", _) => _ = form.insert(key.clone(), shorten(value)),
                    _ => _ = form.insert(key.clone(), value.clone()),
                }
            }
        }
    }
    if form.is_empty() {
        return Some(json_type);
    }
    form.insert("type".into(), json_type);
    Some(form.into())
}
