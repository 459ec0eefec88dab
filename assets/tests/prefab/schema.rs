use leveret_assets::prefab_schema;
use serde_json::{Value, json};

use crate::stage::*;

fn schema() -> Value {
    serde_json::from_str(&prefab_schema(&Game::new().world().types())).unwrap()
}

#[test]
fn fields_have_their_docs_defaults_and_limits() {
    let schema = schema();
    let health = &schema["definitions"]["Health"];
    assert_eq!((&health["description"], &health["additionalProperties"]), (&json!("What it can take."), &json!(false)));
    let current =
        json!({"type": "integer", "minimum": 0, "maximum": u32::MAX, "default": 100, "description": "What is left."});
    assert_eq!(health["properties"]["current"], current);
    assert_eq!(health["properties"]["max"]["exclusiveMinimum"], 0);
    assert_eq!(schema["definitions"]["Guard"]["properties"]["nerve"]["maximum"], 1.0);
    assert_eq!(schema["definitions"]["Guard"]["properties"]["order"]["default"], "Idle");
    assert_eq!(schema["definitions"]["Transform"]["properties"]["scale"]["default"], json!([1, 1, 1]));
}

#[test]
fn every_form_of_a_type_is_offered() {
    let schema = schema();
    let types =
        Vec::from_iter(schema["definitions"]["Vec3"]["anyOf"].as_array().unwrap().iter().map(|form| &form["type"]));
    assert_eq!(types, [&json!(["object", "null"]), &json!("array"), &json!("number")]);
    let variants = schema["definitions"]["Order"]["anyOf"].as_array().unwrap();
    assert_eq!(
        Vec::from_iter(variants.iter().filter_map(|form| form["const"].as_str())),
        ["Idle", "Wait", "Go", "Patrol"]
    );
}

#[test]
fn each_name_is_offered_only_where_the_reader_takes_it() {
    let schema = schema();
    let (top, child) = (&schema["properties"], &schema["definitions"]["entity"]["properties"]);
    assert!(top["resources"]["properties"]["Rules"].is_object() && child["resources"].is_null());
    assert!(child["Health"].is_object() && child["Wake"].is_null() && child["Name"].is_null());
    let mut stage = Stage::new(&[]);
    for (number, key) in child.as_object().unwrap().keys().filter(|&key| key != "enabled").enumerate() {
        let path = format!("{number}.yaml");
        stage.write(&path, format!("partial: true\nchildren: {{a: {{{key}: }}}}"));
        stage.load(&path);
    }
}

#[test]
fn every_reference_has_a_definition() {
    let (schema, mut references) = (schema(), 0);
    for rest in schema.to_string().split("\"$ref\":\"#").skip(1) {
        let pointer = rest.split('"').next().unwrap();
        assert!(schema.pointer(pointer).is_some_and(Value::is_object), "{pointer}");
        references += 1;
    }
    assert!(references > 20);
}
