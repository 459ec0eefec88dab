//! A model for the tests to vary: a magenta square of side 1 that faces +Z, with a corner at its node.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

/// Accessors, by their place in the file.
const TIMES: usize = 1;
const SLIDE: usize = 2;
const JOINTS: usize = 3;
const WEIGHTS: usize = 4;

/// Writes `square.gltf`, with these of its parts replaced.
pub fn write(folder: &Path, changes: Value) -> PathBuf {
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 1.0, 0.0]];
    let numbers = [
        corners.as_flattened(),
        &[0.0, 1.0],
        &[0.0, 0.0, 0.0, 4.0, 0.0, 0.0],
        &[0.0; 4],
        &[1.0, 0.0, 0.0, 0.0].repeat(4),
    ];
    let bytes: Vec<u8> = numbers.concat().into_iter().flat_map(f32::to_le_bytes).collect();
    let mut model = json!({
        "asset": {"version": "2.0"},
        "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "mode": 5, "material": 0}]}],
        "materials": [{"doubleSided": true,
                       "pbrMetallicRoughness": {"baseColorFactor": [1, 0, 1, 1], "metallicFactor": 0}}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]},
            {"bufferView": 0, "byteOffset": 48, "componentType": 5126, "count": 2, "type": "SCALAR", "min": [0], "max": [1]},
            {"bufferView": 0, "byteOffset": 56, "componentType": 5126, "count": 2, "type": "VEC3"},
            {"bufferView": 0, "byteOffset": 80, "componentType": 5121, "count": 4, "type": "VEC4"},
            {"bufferView": 0, "byteOffset": 96, "componentType": 5126, "count": 4, "type": "VEC4"},
        ],
        "bufferViews": [{"buffer": 0, "byteLength": bytes.len()}],
        "buffers": [{"uri": "square.bin", "byteLength": bytes.len()}],
    });
    model.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    fs::write(folder.join("square.bin"), bytes).unwrap();
    fs::write(folder.join("square.gltf"), model.to_string()).unwrap();
    folder.join("square.gltf")
}

/// A clip that moves a node from the origin to 4 along X in a second.
pub fn slide(name: &str, node: usize) -> Value {
    json!({
        "name": name,
        "samplers": [{"input": TIMES, "output": SLIDE}],
        "channels": [{"sampler": 0, "target": {"node": node, "path": "translation"}}],
    })
}

/// The square follows a joint that slides, and so pays no heed to its own node, which is far away.
pub fn skinned() -> Value {
    let attributes = json!({"POSITION": 0, "JOINTS_0": JOINTS, "WEIGHTS_0": WEIGHTS});
    json!({
        "nodes": [{"mesh": 0, "skin": 0, "translation": [0, 500, 0]}, {"name": "bone"}],
        "meshes": [{"primitives": [{"attributes": attributes, "mode": 5, "material": 0}]}],
        "skins": [{"joints": [1]}],
        "animations": [slide("slide", 1)],
    })
}
