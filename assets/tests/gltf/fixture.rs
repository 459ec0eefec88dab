use std::fs;
use std::path::PathBuf;

use base64::prelude::*;
use bytemuck::{Pod, cast_slice};
use leveret_assets::LoadError;
use leveret_assets::prelude::*;
use leveret_core::Game;
use leveret_core::math::Vec3;
use serde_json::{Value, json};
use tempfile::TempDir;

pub const I16: u32 = 5122;
pub const U8: u32 = 5121;
pub const U16: u32 = 5123;
pub const U32: u32 = 5125;
pub const F32: u32 = 5126;
pub const TRIANGLE: [Vec3; 3] = [Vec3::ZERO, Vec3::X, Vec3::Y];

/// A model under construction, with one buffer and a folder of its own.
pub struct Fixture {
    pub json: Value,
    pub buffer: Vec<u8>,
    pub folder: TempDir,
}

impl Fixture {
    /// One node with one primitive, whose positions are accessor 0.
    pub fn new(positions: &[Vec3]) -> Self {
        let json = json!({
            "asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
            "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {}}]}],
            "accessors": [], "bufferViews": [], "buffers": [{}],
        });
        let mut fixture = Self { json, buffer: Vec::new(), folder: tempfile::tempdir().unwrap() };
        fixture.attribute("POSITION", "VEC3", F32, positions);
        fixture
    }

    pub fn triangle() -> Self {
        Self::new(&TRIANGLE)
    }

    /// A triangle whose material 0 shows texture 0, which is image 0, in a buffer view.
    pub fn textured() -> Self {
        let mut fixture = Self::triangle();
        let view = fixture.view(&png());
        fixture.json["images"] = json!([{"bufferView": view, "mimeType": "image/png"}]);
        fixture.json["textures"] = json!([{"source": 0}]);
        fixture.json["materials"] = json!([{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]);
        fixture.primitive()["material"] = json!(0);
        fixture
    }

    pub fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    pub fn push(&mut self, list: &str, item: Value) -> usize {
        let list = self.json[list].as_array_mut().unwrap();
        list.push(item);
        list.len() - 1
    }

    pub fn view<T: Pod>(&mut self, data: &[T]) -> usize {
        let view = json!({"buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(data)});
        self.buffer.extend(cast_slice::<_, u8>(data));
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        self.json["buffers"][0]["byteLength"] = json!(self.buffer.len());
        self.push("bufferViews", view)
    }

    pub fn accessor<T: Pod>(&mut self, kind: &str, component: u32, data: &[T]) -> usize {
        let view = self.view(data);
        self.push(
            "accessors",
            json!({"bufferView": view, "type": kind, "componentType": component, "count": data.len()}),
        )
    }

    pub fn attribute<T: Pod>(&mut self, name: &str, kind: &str, component: u32, data: &[T]) -> usize {
        let accessor = self.accessor(kind, component, data);
        self.primitive()["attributes"][name] = json!(accessor);
        accessor
    }

    pub fn indices<T: Pod>(&mut self, component: u32, data: &[T]) {
        self.primitive()["indices"] = json!(self.accessor("SCALAR", component, data));
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    pub fn glb(&self) -> Vec<u8> {
        let mut json = self.json.to_string().into_bytes();
        json.resize(json.len().next_multiple_of(4), b' ');
        let word = |value: usize| (value as u32).to_le_bytes();
        let total = word(28 + json.len() + self.buffer.len());
        [
            &b"glTF"[..],
            &word(2),
            &total,
            &word(json.len()),
            b"JSON",
            &json,
            &word(self.buffer.len()),
            b"BIN\0",
            &self.buffer,
        ]
        .concat()
    }

    /// The text form, with its buffer at `uri`.
    pub fn gltf(&self, uri: &str) -> String {
        let mut json = self.json.clone();
        json["buffers"][0]["uri"] = json!(uri);
        format!("{json:#}")
    }

    pub fn load(&self) -> Result<Model, LoadError> {
        Model::load(self.write("model.glb", self.glb()))
    }

    /// The first thing that the model draws.
    pub fn part(&self) -> MeshRenderer {
        parts(&self.load().unwrap()).remove(0)
    }

    pub fn mesh(&self) -> Mesh {
        Mesh::clone(&self.part().mesh.get().unwrap())
    }

    pub fn material(&self) -> Material {
        Material::clone(&self.part().material.get().unwrap())
    }

    /// The position of each corner of each triangle.
    pub fn corners(&self) -> Vec<Vec3> {
        let mesh = self.mesh();
        mesh.indices().iter().map(|&index| mesh.vertices()[index as usize].position).collect()
    }
}

pub fn parts(model: &Model) -> Vec<MeshRenderer> {
    let mut game = Game::new();
    model.spawn(game.world_mut());
    game.world().query::<(&MeshRenderer,)>().map(|(_, (part,))| part.clone()).collect()
}

pub fn data_uri(bytes: &[u8]) -> String {
    format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(bytes))
}

pub fn picture() -> Texture {
    Texture::from_fn(2, 1, |x, _| [x as u8 * 200, 100, 50, 255])
}

pub fn png() -> Vec<u8> {
    let file = tempfile::NamedTempFile::new().unwrap();
    picture().save_png(file.path()).unwrap();
    fs::read(file).unwrap()
}

#[track_caller]
pub fn assert_near(found: impl IntoIterator<Item = Vec3>, expected: &[Vec3]) {
    let found = Vec::from_iter(found);
    let is_near = found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| a.abs_diff_eq(*b, 1e-4));
    assert!(is_near, "found {found:?}, expected {expected:?}");
}
