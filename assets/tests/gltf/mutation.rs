//! Damaged files either load as something sound or are refused, in bounded memory. A panic fails the test.

use std::fs;

use leveret_assets::{LoadError, Model};
use leveret_core::Random;
use leveret_core::math::Vec2;
use serde_json::{Value, json};

use crate::blender::level;
use crate::fixture::*;
use crate::geometry::skinned;
use crate::heap;
use crate::optics::with_optics;
use crate::rigs::animated;

/// Uses every part of the reader.
fn rich_fixture() -> Fixture {
    let mut fixture = with_optics(animated(skinned(Fixture::textured())));
    fixture.attribute("TEXCOORD_1", "VEC2", F32, &[Vec2::ZERO, Vec2::X, Vec2::Y]);
    fixture.json["materials"][0]["normalTexture"] =
        json!({"index": 0, "scale": 1, "extensions": {"KHR_texture_transform": {"texCoord": 1, "rotation": 1}}});
    fixture.json["nodes"][0]["extras"] = json!({"Health": 3});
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
    fixture.primitive()["mode"] = json!(5);
    fixture.load().unwrap();
    fixture
}

/// Holds the reader to the memory that `docs/models.md` states.
fn load_within_limits(fixture: &Fixture, bytes: &[u8]) -> Result<Model, LoadError> {
    let path = fixture.write("damaged.glb", bytes);
    let (model, peak) = heap::peak(|| Model::load(path));
    assert!(peak < (16 << 20) + 1024 * bytes.len(), "{peak} bytes for {}", String::from_utf8_lossy(bytes));
    model
}

fn assert_sound(model: &Model) {
    assert!(model.points().all(|point| point.is_finite()));
    for (index, node) in model.scenes().iter().flat_map(|scene| scene.nodes.iter().enumerate()) {
        assert!(node.parent.is_none_or(|parent| parent < index));
        assert!(node.skin.is_none_or(|skin| skin < model.skins().len()));
        let Some(mesh) = node.part.as_ref().and_then(|part| part.renderer.mesh.get()) else { continue };
        let count = mesh.vertices().len();
        assert!(mesh.indices().iter().all(|&index| (index as usize) < count));
        assert!(bytemuck::cast_slice::<_, f32>(mesh.vertices()).iter().all(|float| float.is_finite()));
        assert!(mesh.deformation().iter().flat_map(|all| &all.influences).all(|set| set.len() == count));
    }
    for channel in model.clips().iter().flat_map(|clip| clip.clip.get().unwrap().channels().to_vec()) {
        assert!(channel.times.is_sorted() && channel.values.len().is_multiple_of(channel.times.len()));
    }
}

/// How many of `files` load, and how many are refused.
fn outcomes(fixture: &Fixture, files: impl Iterator<Item = Vec<u8>>) -> (usize, usize) {
    let loads = |bytes: Vec<u8>| load_within_limits(fixture, &bytes).inspect(assert_sound).is_ok();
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
    let changes = (0..glb.len()).flat_map(|offset| [0x01, [0x40, 0xff][offset % 2]].map(|bits| (offset, bits)));
    let files = changes.map(|(offset, bits)| {
        let mut damaged = glb.clone();
        damaged[offset] ^= bits;
        damaged
    });
    let (loaded, refused) = outcomes(&fixture, files);
    assert!(loaded > 100 && refused > 1000, "{loaded} loaded and {refused} refused");
}

#[test]
fn seeded_damage_to_several_places_at_once() {
    let mut blender = Fixture::triangle();
    blender.json = serde_json::from_slice(&fs::read(level("level.gltf")).unwrap()).unwrap();
    blender.json["buffers"][0].as_object_mut().unwrap().remove("uri");
    blender.buffer = fs::read(level("level.bin")).unwrap();

    for (fixture, seeds) in [(rich_fixture(), 2000), (blender, 500)] {
        let (pointers, mut copy) = (pointers(&fixture.json), Fixture::triangle());
        let files = (0..seeds).map(|seed| {
            let mut random = Random::new(seed);
            (copy.json, copy.buffer) = (fixture.json.clone(), fixture.buffer.clone());
            for _ in 0..=random.below(4) {
                let pointer = random.pick(&pointers).unwrap();
                damage(&mut copy, pointer, &mut random);
            }
            copy.glb()
        });
        let (loaded, refused) = outcomes(&fixture, files);
        assert!(loaded > 50 && refused > 50, "{loaded} loaded and {refused} refused");
    }
}

/// Keeps the JSON well typed, so that the damage gets past the schema.
fn damage(fixture: &mut Fixture, pointer: &str, random: &mut Random) {
    if random.chance(0.3) {
        let word = random.below(fixture.buffer.len() / 4) * 4;
        let floats = [f32::NAN, f32::INFINITY, f32::MAX, f32::MIN, 1e-40, 0.0, -1.0];
        return fixture.buffer[word..][..4].copy_from_slice(&random.pick(&floats).unwrap().to_le_bytes());
    }
    match fixture.json.pointer_mut(pointer) {
        Some(Value::Number(number)) if random.chance(0.7) => *number = random.below(12).into(),
        Some(Value::Number(number)) => *number = (3_u64 << random.below(32)).into(),
        Some(Value::Array(items)) if !items.is_empty() => match (random.below(items.len()), random.chance(0.5)) {
            (index, true) => items.push(items[index].clone()),
            (index, false) => _ = items.swap_remove(index),
        },
        Some(Value::Object(fields)) => fields.retain(|_, _| random.chance(0.7)),
        Some(Value::String(text)) => {
            *text = (*random.pick(&["", "SCALAR", "VEC3", "VEC4", "weights", "CUBICSPLINE", "spot"]).unwrap()).into();
        }
        _ => {}
    }
}

#[test]
fn a_small_file_that_asks_for_ever_more_is_refused_before_memory_is() {
    let growths: [fn(&mut Fixture, usize); 3] = [
        |fixture, count| {
            let zeros = json!({"type": "VEC3", "componentType": F32, "count": count * 3});
            fixture.json["accessors"][0] = zeros;
            fixture.json["materials"][0]["normalTexture"] = json!({"index": 0});
            fixture.primitive()["targets"] = json!([{"POSITION": 0, "NORMAL": 0, "TANGENT": 0}]);
        },
        |fixture, count| {
            let side = count.isqrt();
            fixture.json["meshes"][0]["primitives"] = vec![fixture.primitive().clone(); side].into();
            fixture.json["scenes"] = vec![json!({"nodes": [0]}); side].into();
        },
        |fixture, count| {
            let times = fixture.push("accessors", json!({"type": "SCALAR", "componentType": F32, "count": count * 8}));
            let turns = fixture.push("accessors", json!({"type": "VEC4", "componentType": F32, "count": count * 8}));
            let channel = json!({"sampler": 0, "target": {"node": 0, "path": "rotation"}});
            fixture.json["animations"] =
                json!([{"samplers": [{"input": times, "output": turns}], "channels": [channel]}]);
        },
    ];
    for grow in growths {
        let refusal = (8..24).find_map(|power| {
            let mut fixture = Fixture::textured();
            grow(&mut fixture, 1 << power);
            load_within_limits(&fixture, &fixture.glb()).err().map(|error| (power, error.to_string()))
        });
        let (power, message) = refusal.unwrap();
        assert!(power > 10 && message.contains("exceeds the limit"), "2^{power}: {message}");
    }
}
