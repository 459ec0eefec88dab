//! Damaged files either load as something sound or are refused. A panic fails the test.

use leveret_assets::Model;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::geometry::skinned;

/// Uses every part of the reader.
fn rich_fixture() -> Fixture {
    let mut fixture = skinned(Fixture::textured());
    fixture.indices(U16, &[0_u16, 1, 2]);
    fixture.attribute("NORMAL", "VEC3", F32, &TRIANGLE);
    let (indices, values) = (fixture.view(&[1_u8]), fixture.view(&TRIANGLE));
    fixture.json["accessors"][0]["sparse"] = json!({
        "count": 1, "indices": {"bufferView": indices, "componentType": U8, "byteOffset": 0},
        "values": {"bufferView": values, "byteOffset": 0},
    });
    fixture.json["accessors"][0]["byteOffset"] = json!(0);
    fixture.json["bufferViews"][0]["byteStride"] = json!(12);
    fixture.json["nodes"][2]["matrix"] = json!([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    fixture.json["nodes"][1]["rotation"] = json!([0, 0, 0, 1]);
    fixture.json["samplers"] = json!([{"minFilter": 9729, "wrapS": 33071}]);
    fixture.json["textures"][0]["sampler"] = json!(0);
    fixture.json["meshes"][0]["weights"] = json!([0.5]);
    fixture.primitive()["targets"] = json!([{"POSITION": 0}]);
    fixture.primitive()["mode"] = json!(5);
    fixture.load().unwrap();
    fixture
}

/// How many of `files` load, and how many are refused.
fn outcomes(fixture: &Fixture, files: impl Iterator<Item = Vec<u8>>) -> (usize, usize) {
    let loads = |bytes: Vec<u8>| {
        let model = Model::load(fixture.write("damaged.glb", bytes));
        model.inspect(|model| assert!(model.points().all(|point| point.is_finite()))).is_ok()
    };
    let (loaded, refused): (Vec<_>, Vec<_>) = files.map(loads).partition(|&loaded| loaded);
    (loaded.len(), refused.len())
}

fn pointers(json: &Value) -> Vec<String> {
    let children: Vec<(String, &Value)> = match json {
        Value::Array(items) => items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect(),
        Value::Object(fields) => fields.iter().map(|(key, field)| (key.clone(), field)).collect(),
        _ => Vec::new(),
    };
    let below =
        children.iter().flat_map(|(key, child)| pointers(child).into_iter().map(move |rest| format!("/{key}{rest}")));
    below.chain([String::new()]).collect()
}

#[test]
fn any_value_replaced_by_an_awkward_one() {
    let awkward = json!([null, 0, 1, 2, 4, -1, U8, F32, u32::MAX, u64::MAX, 3e38, 1e-44, 1e300, "", [], {}]);
    let mut copy = rich_fixture();
    let fixture = rich_fixture();
    let pointers = pointers(&fixture.json);
    let changes =
        pointers.iter().flat_map(|pointer| awkward.as_array().unwrap().iter().map(move |value| (pointer, value)));
    let files = changes.map(|(pointer, value)| {
        copy.json = fixture.json.clone();
        *copy.json.pointer_mut(pointer).unwrap() = value.clone();
        copy.glb()
    });
    let (loaded, refused) = outcomes(&fixture, files);
    assert!(loaded > 100 && refused > 1000, "{loaded} loaded and {refused} refused");
}

#[test]
fn any_byte_damaged() {
    let fixture = rich_fixture();
    let glb = fixture.glb();
    let changes = (0..glb.len()).flat_map(|offset| [0x01, 0x40, 0xff].map(|bits| (offset, bits)));
    let files = changes.map(|(offset, bits)| {
        let mut damaged = glb.clone();
        damaged[offset] ^= bits;
        damaged
    });
    let (loaded, refused) = outcomes(&fixture, files);
    assert!(loaded > 100 && refused > 1000, "{loaded} loaded and {refused} refused");
}
