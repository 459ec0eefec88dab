//! Each fault gives one line that names the file, the place and the cause.

use std::path::Path;

use leveret_assets::Model;
use leveret_core::math::Vec3;
use serde_json::{Value, json};

use crate::fixture::*;
use crate::geometry::skinned;
use crate::optics::with_optics;
use crate::rigs::animated;

#[track_caller]
fn assert_refused(path: &Path, expected: &str) {
    let message = Model::load(path).expect_err(expected).to_string();
    let names_the_file = message.starts_with(&format!("cannot load {}: ", path.display()));
    assert!(names_the_file && message.contains(expected) && !message.contains('\n'), "no {expected:?} in: {message}");
}

#[track_caller]
fn assert_fixture_refused(fixture: &Fixture, expected: &str) {
    assert_refused(&fixture.write("model.glb", fixture.glb()), expected);
}

#[test]
fn files_that_are_not_models() {
    let fixture = Fixture::triangle();
    assert_refused(&fixture.folder.path().join("missing.glb"), "os error 2");
    assert_refused(fixture.folder.path(), "is a folder");
    let files: [(&[u8], _); 11] = [
        (b"", "it is empty"),
        (b"Kaydara FBX Binary", "neither glTF nor GLB"),
        (b"version https://git-lfs.github.com/spec/v1\n", "git lfs pull"),
        (b"\xff\xfe{\0}\0", "UTF-16"),
        (b"{\n\"asset\": ,", "invalid JSON: expected value at line 2 column 10"),
        (b"{}", "asset.version"),
        (br#"{"asset": {"version": "2.1", "minVersion": "2.1"}}"#, "asset.minVersion: it needs glTF \"2.1\""),
        (b"glTF\x01\0\0\0\x0c\0\0\0", "GLB version 1"),
        (b"glTF\x02\0\0\0\0\0\0\0", "byte 12: a GLB chunk runs past"),
        (&b"{\"a\":".repeat(100_000), "recursion limit"),
        (&b"{},".repeat(4_000_001), "exceeds the limit of 4000000 objects"),
    ];
    for (bytes, expected) in files {
        assert_refused(&fixture.write("model.glb", bytes), expected);
    }
}

#[test]
fn a_glb_cut_short_anywhere() {
    let fixture = Fixture::triangle();
    let glb = fixture.glb();
    for length in 4..glb.len() {
        assert_refused(&fixture.write("model.glb", &glb[..length]), "cut short");
    }
}

#[test]
fn buffers_that_cannot_be_had() {
    let fixture = Fixture::triangle();
    fixture.write("short.bin", [0; 5]);
    for (uri, expected) in [
        ("gone%20away.bin", "gone away.bin: "),
        ("short.bin", "short.bin: it is cut short: byteLength is 36, but it has 5"),
        ("data:;base64,???", "buffers[0]: data URI: invalid base64"),
        ("https://example.invalid/a.bin", "is not fetched"),
    ] {
        assert_refused(&fixture.write("model.gltf", fixture.gltf(uri)), expected);
    }
}

#[test]
fn faults_in_the_json() {
    let cases: &[(&str, Value, &str)] = &[
        ("/asset/version", json!("1.0"), "it is glTF \"1.0\""),
        ("/extensionsRequired", json!(["KHR_draco_mesh_compression"]), "no support for KHR_draco_mesh_compression"),
        ("/scene", json!(4), "scene: scenes[4] does not exist"),
        ("/scenes/0/nodes", json!([70]), "scenes[0]: nodes[70] does not exist"),
        ("/scenes/0/nodes", json!([2]), "nodes[2] is listed as a root"),
        ("/nodes/0/children", json!([0]), "nodes[0] is its own ancestor"),
        ("/nodes/2/children", json!([1, 0]), "is its own ancestor"),
        ("/nodes/0/children", json!([2]), "nodes[2] is a child twice"),
        ("/nodes/0/mesh", json!(3), "nodes[0]: meshes[3] does not exist"),
        ("/nodes/0/scale", json!("big"), "nodes[0].scale: invalid type"),
        ("/nodes/0/scale", json!([1e99, 1, 1]), "nodes[0]: its transform is not finite"),
        ("/nodes/0/rotation", json!([0, 0, 0, 0]), "not a unit quaternion"),
        ("/skins/0/joints", json!([1]), "vertex 1 follows joint 1, but its skin has 1"),
        ("/skins/0/joints", json!([1, 2, 0]), "skins[0]: it has 3 joints but 2 inverseBindMatrices"),
        ("/meshes/0/primitives/0/mode", json!(9), "meshes[0].primitives[0]: mode has a value"),
        ("/meshes/0/primitives/0/mode", json!(1), "3 ends do not make whole lines"),
        ("/meshes/0/primitives/0/attributes/POSITION", json!(99), "POSITION: accessors[99] does not exist"),
        ("/accessors/0/type", json!("VEC2"), "accessors[0]: its type is VEC2, where VEC3 is needed"),
        ("/accessors/0/count", json!(2), "2 corners do not make whole triangles"),
        ("/accessors/0/count", json!(u32::MAX), "do not fit in its buffer view"),
        ("/accessors/0/byteOffset", json!(u64::MAX), "do not fit in its buffer view"),
        ("/accessors/1/count", json!(2), "JOINTS_0: accessors[1] has 2 elements for 3 vertices"),
        ("/accessors/0", json!({"type": "VEC3", "componentType": F32, "count": 30_000_000}), "exceeds the limit"),
        ("/bufferViews/0/byteStride", json!(4), "byteStride of 4"),
        ("/bufferViews/0/byteLength", json!(1_u64 << 40), "bufferViews[0]: 1099511627776 bytes at offset 0"),
        ("/bufferViews/1/byteLength", json!(40), "materials[0]: images[0]: broken PNG"),
        ("/images/0/bufferView", json!(0), "neither a PNG nor a JPEG"),
        ("/images/0", json!({"uri": "lost.png"}), "lost.png: "),
        ("/textures/0", json!({}), "textures[0] has no PNG or JPEG source"),
        ("/nodes/3/camera", json!(5), "nodes[3]: cameras[5] does not exist"),
        ("/cameras/0/perspective/yfov", json!(45), "cameras[0]: yfov is 45, but must be in radians"),
        ("/cameras/0/perspective/zfar", json!(0.125), "zfar is 0.125, but must be more than znear"),
        ("/cameras/0/type", json!("orthographic"), "cameras[0]: it lacks the"),
        ("/cameras/1/orthographic/ymag", json!(0), "cameras[1]: ymag is 0"),
        ("/extensions", json!({}), "nodes[5]: lights[0] does not exist"),
        ("/extensions/KHR_lights_punctual/lights/1/type", json!("area"), "lights[1]: type has a value"),
        ("/extensions/KHR_lights_punctual/lights/1/intensity", json!(-1), "lights[1]: its color and intensity"),
        ("/animations/0/channels/1/sampler", json!(3), "animations[0].channels[1]: samplers[3] does not exist"),
        ("/animations/0/channels/1/target/node", json!(30), "animations[0].channels[1]: nodes[30] does not exist"),
        ("/animations/0/samplers/0/interpolation", json!("LINEAR"), "output: it has 6 elements, where 2 keys need 2"),
    ];
    for (pointer, value, expected) in cases {
        let mut fixture = with_optics(animated(skinned(Fixture::textured())));
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        match fixture.json.pointer_mut(pointer) {
            Some(old) => *old = value.clone(),
            None => fixture.json.pointer_mut(parent).unwrap()[key] = value.clone(),
        }
        assert_fixture_refused(&fixture, expected);
    }
}

#[test]
fn faults_in_the_data() {
    let mut fixture = Fixture::triangle();
    fixture.indices(U8, &[0_u8, 1, 3]);
    assert_fixture_refused(&fixture, "index 3 is out of range for 3 vertices");
    fixture.indices(F32, &[0.0_f32, 1.0, 2.0]);
    assert_fixture_refused(&fixture, "must be unsigned integers");
    assert_fixture_refused(&Fixture::new(&[Vec3::X, Vec3::NAN, Vec3::Y]), "POSITION: vertex 1 is not finite");

    let mut fixture = animated(Fixture::triangle());
    for (times, expected) in [([2.0, 1.0], "input: key 1 is earlier"), ([0.0, f32::NAN], "element 1 is not finite")] {
        fixture.json["animations"][0]["samplers"][0]["input"] = json!(fixture.accessor("SCALAR", F32, &times));
        assert_fixture_refused(&fixture, expected);
    }
}

#[test]
fn images_that_claim_more_than_they_hold() {
    let mut jpeg = Vec::new();
    image::RgbImage::new(8, 8).write_to(&mut std::io::Cursor::new(&mut jpeg), image::ImageFormat::Jpeg).unwrap();
    let size_at = jpeg.windows(2).position(|marker| marker == b"\xff\xc0").unwrap() + 5;
    for (side, expected) in [(16_000_u16, "cannot hold 16000x16000 pixels"), (60_000, "the limit is 16384 a side")] {
        jpeg[size_at..][..4].copy_from_slice(&side.to_be_bytes().repeat(2));
        let mut fixture = Fixture::textured();
        fixture.json["images"][0]["bufferView"] = json!(fixture.view(&jpeg));
        assert_fixture_refused(&fixture, expected);
    }
}
