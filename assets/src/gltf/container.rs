//! From a file's bytes to its JSON document and, for GLB, its binary chunk.

use gltf_json::Root;
use serde_json::{Map, Value};

use super::ABSENT;
use super::limits::{MAX_JSON_BYTES, MAX_JSON_OBJECTS};
use crate::error::{At, Fault, refuse};
use crate::handle::fingerprint;

const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";
const GLB_HEADER_BYTES: usize = 12;

const SUPPORTED_EXTENSIONS: [&str; 5] = [
    "KHR_lights_punctual",
    "KHR_materials_emissive_strength",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_texture_transform",
];

pub(super) struct Container<'a> {
    pub json: Root,
    /// The text that `json` was read from.
    pub text: &'a str,
    pub binary_chunk: Option<&'a [u8]>,
    /// Of the JSON's meaning, so that neither layout nor the way that data is stored changes it.
    pub fingerprint: u64,
}

/// Tells the two forms apart by content, since files get renamed.
pub(super) fn parse(file: &[u8]) -> Result<Container<'_>, Fault> {
    let (text, binary_chunk) = if file.starts_with(b"glTF") { split_glb(file)? } else { (file, None) };
    let text = trim(text)?;
    let mut json: Value = serde_json::from_slice(text).at("invalid JSON")?;
    // Another version or an unknown extension may break the schema, and is the better message.
    check_support(&json)?;
    make_whole_numbers_integers(&mut json);
    let fingerprint = meaning(&json);
    allow_what_the_schema_types_refuse(&mut json);
    let json = serde_path_to_error::deserialize(json).map_err(Fault::new)?;
    Ok(Container { json, text: str::from_utf8(text).at("invalid JSON")?, binary_chunk, fingerprint })
}

fn meaning(json: &Value) -> u64 {
    let fields = json.as_object().into_iter().flatten();
    let fields = fields.filter(|(key, _)| !["buffers", "images"].contains(&key.as_str()));
    fields.fold(0, |so_far, (key, value)| {
        fingerprint(&[&so_far.to_le_bytes(), key.as_bytes(), value.to_string().as_bytes()])
    })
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

fn trim(text: &[u8]) -> Result<&[u8], Fault> {
    if text.len() > MAX_JSON_BYTES {
        refuse!("its JSON has {} bytes, and the limit is 256 MiB; export it as GLB", text.len());
    }
    if text.iter().filter(|&&byte| byte == b'{').count() > MAX_JSON_OBJECTS {
        refuse!("its JSON exceeds the limit of {MAX_JSON_OBJECTS} objects");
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
        Some(b'{') => Ok(text),
        Some(_) => refuse!("it is neither glTF nor GLB"),
        None => refuse!("it is empty"),
    }
}

fn check_support(json: &Value) -> Result<(), Fault> {
    match json["asset"]["version"].as_str() {
        Some(version) if version.split('.').next() == Some("2") => {}
        Some(version) => refuse!("asset.version: it is glTF {version:?}; export it as glTF 2.0"),
        None => refuse!("asset.version: a string such as \"2.0\" is missing, so this is not glTF"),
    }
    if let Some(least) = json["asset"]["minVersion"].as_str().filter(|&least| least != "2.0") {
        refuse!("asset.minVersion: it needs glTF {least:?}; export it as glTF 2.0");
    }
    let required = json["extensionsRequired"].as_array().into_iter().flatten();
    let unsupported: Vec<_> =
        required.filter_map(Value::as_str).filter(|name| !SUPPORTED_EXTENSIONS.contains(name)).collect();
    if !unsupported.is_empty() {
        let names = unsupported.join(" or ");
        refuse!("extensionsRequired: there is no support for {names}; export the model without");
    }
    Ok(())
}

/// Valid files have scenes with no `nodes`, channels that target no node, and `extras` of any type.
fn allow_what_the_schema_types_refuse(json: &mut Value) {
    for scene in objects_in(json, "scenes") {
        scene.entry("nodes").or_insert(Value::Array(Vec::new()));
    }
    for animation in objects_in(json, "animations") {
        for target in animation.get_mut("channels").and_then(Value::as_array_mut).into_iter().flatten() {
            if let Some(target) = target.get_mut("target").and_then(Value::as_object_mut) {
                target.entry("node").or_insert(ABSENT.into());
            }
        }
    }
    visit(json, |value| drop(value.as_object_mut().map(|fields| fields.remove("extras"))));
}

fn objects_in<'a>(json: &'a mut Value, list: &str) -> impl Iterator<Item = &'a mut Map<String, Value>> {
    json.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten().filter_map(Value::as_object_mut)
}

/// glTF lets an index or a count be written as `3.0` or `3e0`.
fn make_whole_numbers_integers(json: &mut Value) {
    visit(json, |value| {
        if let Some(whole) = value.as_f64().filter(|float| f64::from(*float as u32) == *float) {
            *value = (whole as u32).into();
        }
    });
}

fn visit(json: &mut Value, mut change: impl FnMut(&mut Value)) {
    let mut pending = vec![json];
    while let Some(value) = pending.pop() {
        change(value);
        match value {
            Value::Array(items) => pending.extend(items),
            Value::Object(fields) => pending.extend(fields.values_mut()),
            _ => {}
        }
    }
}
