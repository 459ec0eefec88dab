use std::fs;

use leveret_assets::prelude::*;
use leveret_core::math::Vec3;

use crate::stage::*;

/// One textured triangle with 8-bit indices and no normals, as it is and mirrored in X.
const MIRRORED_PAIR: &str = r#"{
    "asset": {"version": "2.0"},
    "nodes": [{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}],
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}, "metallicFactor": 0}}],
    "textures": [{"source": 0}],
    "images": [{"uri": "Textures/color%20map.png"}],
    "accessors": [
        {"bufferView": 0, "type": "VEC3", "componentType": 5126, "count": 3},
        {"bufferView": 0, "byteOffset": 36, "type": "SCALAR", "componentType": 5121, "count": 3}
    ],
    "bufferViews": [{"buffer": 0, "byteLength": 40}],
    "buffers": [{"byteLength": 40}]
}"#;

#[test]
fn a_glb_with_an_escaped_texture_path_and_a_mirrored_node_is_drawn() {
    let json = format!("{MIRRORED_PAIR:1024}");
    let header = [2_u32, 1092, 1024].map(u32::to_le_bytes).concat();
    let corners = [Vec3::X, Vec3::X * 4.0, Vec3::new(1.0, 3.0, 0.0)];
    let glb = [
        b"glTF",
        &header[..],
        b"JSON",
        json.as_bytes(),
        b"\x28\0\0\0BIN\0",
        bytemuck::cast_slice(&corners),
        &[0, 1, 2, 0],
    ];
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("pair.glb"), glb.concat()).unwrap();
    fs::create_dir(path("Textures")).unwrap();
    Texture::from_fn(1, 1, |_, _| [200, 150, 100, 255]).save_png(path("Textures/color map.png")).unwrap();

    let mut stage = Stage::new();
    stage.sun([0.0, 0.0, 1.0]);
    Model::load(path("pair.glb")).unwrap().spawn(stage.world());
    let picture = stage.last_picture();
    for x in [-2.0, 2.0] {
        picture.expect(x, 1.0, [201, 152, 104], "facing the sun, it shows its texture and a faint highlight");
    }
}
