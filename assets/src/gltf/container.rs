//! From a file's bytes to its JSON document and, for GLB, its binary chunk.

use gltf_json::Root;
use serde_json::Value;

use super::limits::MAX_JSON_BYTES;
use crate::error::{At, Fault, refuse};

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const GLB_HEADER_BYTES: usize = 12;

/// Blender marks lights as required whenever it exports one. They change no mesh or material, so
/// such a file loads, with an empty node for each light.
const ACCEPTED_EXTENSIONS: [&str; 4] =
    ["KHR_lights_punctual", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"];

/// Tells the two forms apart by content, since files get renamed.
pub(super) fn parse(file: &[u8]) -> Result<(Root, Option<&[u8]>), Fault> {
    let (json, binary) = if file.starts_with(b"glTF") { split_glb(file)? } else { (file, None) };
    Ok((parse_json(json)?, binary))
}

fn word(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(offset..)?.first_chunk()?) as usize)
}

fn split_glb(file: &[u8]) -> Result<(&[u8], Option<&[u8]>), Fault> {
    let (Some(version), Some(length)) = (word(file, 4), word(file, 8)) else {
        refuse!("the file is cut short inside its GLB header");
    };
    if version != 2 {
        refuse!("it is GLB version {version}; export it as glTF 2.0");
    }
    let Some(file) = file.get(..length) else {
        refuse!("the file is cut short: its GLB header promises {length} bytes, but it has {}", file.len());
    };
    let (b"JSON", json) = chunk(file, GLB_HEADER_BYTES)? else {
        refuse!("byte {GLB_HEADER_BYTES}: the first GLB chunk is not JSON");
    };
    let next = GLB_HEADER_BYTES + 8 + json.len();
    let second = (next < file.len()).then(|| chunk(file, next)).transpose()?;
    Ok((json, second.and_then(|(kind, data)| (kind == b"BIN\0").then_some(data))))
}

fn chunk(file: &[u8], offset: usize) -> Result<(&[u8; 4], &[u8]), Fault> {
    let kind_and_data = || {
        let (kind, rest) = file.get(offset + 4..)?.split_first_chunk()?;
        Some((kind, rest.get(..word(file, offset)?)?))
    };
    kind_and_data().ok_or("a GLB chunk runs past the end of the file").at(format_args!("byte {offset}"))
}

fn parse_json(text: &[u8]) -> Result<Root, Fault> {
    if text.len() > MAX_JSON_BYTES {
        refuse!("its JSON has {} bytes, and the limit is 256 MiB; export it as GLB", text.len());
    }
    if text.starts_with(b"\xff\xfe") || text.starts_with(b"\xfe\xff") {
        refuse!("it is UTF-16 text; save it as UTF-8");
    }
    let mut text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
    // Some exporters pad a GLB's JSON with zeros instead of spaces.
    while let [rest @ .., 0] = text {
        text = rest;
    }
    match text.trim_ascii_start().first() {
        Some(b'{') => {}
        Some(_) => refuse!("it is neither glTF nor GLB"),
        None => refuse!("it is empty"),
    }
    let mut json: Value = serde_json::from_slice(text).at("invalid JSON")?;
    // Another version or an unknown extension may break the schema, and is the better message.
    check_support(&json)?;
    allow_what_the_schema_types_refuse(&mut json);
    make_whole_numbers_integers(&mut json);
    serde_path_to_error::deserialize(json).map_err(Fault::new)
}

fn check_support(json: &Value) -> Result<(), Fault> {
    match json["asset"]["version"].as_str() {
        Some(version) if version.split('.').next() == Some("2") => {}
        Some(version) => refuse!("asset.version: it is glTF {version:?}; export it as glTF 2.0"),
        None => refuse!("asset.version: a string such as \"2.0\" is missing, so this is not glTF"),
    }
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    let unsupported: Vec<_> =
        required.filter_map(Value::as_str).filter(|name| !ACCEPTED_EXTENSIONS.contains(name)).collect();
    if !unsupported.is_empty() {
        let names = unsupported.join(" or ");
        refuse!("extensionsRequired: there is no support for {names}; export the model without");
    }
    Ok(())
}

/// Valid files have scenes with no `nodes`, and animation channels that target no node.
fn allow_what_the_schema_types_refuse(json: &mut Value) {
    let Some(root) = json.as_object_mut() else { return };
    root.remove("animations");
    let scenes = root.get_mut("scenes").and_then(Value::as_array_mut).into_iter().flatten();
    for scene in scenes.filter_map(Value::as_object_mut) {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
}

/// glTF lets an index or a count be written as `3.0` or `3e0`.
fn make_whole_numbers_integers(json: &mut Value) {
    let mut pending = vec![json];
    while let Some(value) = pending.pop() {
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            Value::Number(number) => {
                let is_whole = |float: &f64| f64::from(*float as u32) == *float;
                if let Some(whole) = number.as_f64().filter(is_whole) {
                    *number = (whole as u32).into();
                }
            }
            _ => {}
        }
    }
}
