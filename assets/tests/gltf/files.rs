//! The many ways in which one model gets saved.

use leveret_assets::{Asset, Model};
use serde_json::json;

use crate::fixture::*;

#[test]
fn every_form_of_a_file_gives_the_same_model() {
    let fixture = Fixture::textured();
    let expected = fixture.load().unwrap().fingerprint();
    fixture.write("data/Größe ❤.bin", &fixture.buffer);
    fixture.write("100%25.bin", &fixture.buffer);
    let embedded = fixture.gltf(&data_uri(&fixture.buffer));
    let escaped: String = fixture.buffer.iter().map(|byte| format!("%{byte:02x}")).collect();
    let forms = [
        ("data URI", embedded.clone().into()),
        ("no base64 padding", embedded.replace('=', "").into()),
        ("percent-encoded data", fixture.gltf(&format!("data:,{escaped}")).into()),
        ("byte-order mark and CRLF", format!("\u{feff}{}", embedded.replace('\n', "\r\n")).into()),
        ("integers as decimals", embedded.replace(": 0,", ": 0.0,").replace(": 5126", ": 5.126e3").into()),
        ("raw non-ASCII name", fixture.gltf("data/Größe ❤.bin").into()),
        ("escaped name", fixture.gltf("./data/Gr%C3%B6%C3%9Fe%20%E2%9D%A4.bin").into()),
        ("Windows separator", fixture.gltf("data\\Größe ❤.bin").into()),
        ("unescaped percent sign", fixture.gltf("100%25.bin").into()),
        ("GLB under the wrong extension", fixture.glb()),
        ("bytes after the GLB", [fixture.glb(), b"\r\n".into()].concat()),
    ];
    for (form, bytes) in forms {
        let model = Model::load(fixture.write("model.gltf", bytes));
        assert_eq!(model.unwrap_or_else(|error| panic!("{form}: {error}")).fingerprint(), expected, "{form}");
    }
}

#[test]
fn images_come_from_views_data_uris_and_files_beside_the_model() {
    let mut fixture = Fixture::textured();
    fixture.write("Textures/color map.png", png());
    let sources = [
        fixture.json["images"][0].clone(),
        json!({"uri": data_uri(&png())}),
        json!({"uri": "Textures/color%20map.png", "mimeType": "image/jpeg"}),
    ];
    for source in sources {
        fixture.json["images"][0] = source;
        assert_eq!(*fixture.material().base_color_texture.as_ref().unwrap().texture.get().unwrap(), picture());
    }
}

#[test]
fn what_is_optional_or_unused_does_not_stop_a_load() {
    let mut fixture = Fixture::textured();
    fixture.json["extensionsUsed"] = json!(["VENDOR_anything", "KHR_lights_punctual"]);
    fixture.json["extensionsRequired"] = json!(["KHR_lights_punctual"]);
    fixture.json["animations"] = json!([{"channels": [{"sampler": 0, "target": {"path": "pointer"}}], "samplers": []}]);
    fixture.json["nodes"][0]["extras"] = json!({"health": [1, 2]});
    fixture.push("scenes", json!({"name": "an empty scene"}));
    fixture.push("images", json!({"uri": "named by no material.png"}));
    fixture.attribute("_TEMPERATURE", "SCALAR", F32, &[0.0_f32; 3]);
    assert_eq!(fixture.corners(), TRIANGLE);
}
