//! Models and their parts, through the asset server.

use leveret_assets::Asset;
use leveret_assets::prelude::*;
use leveret_core::math::Vec3;
use leveret_core::{Game, Time};
use serde_json::json;

use crate::blender::level;
use crate::fixture::*;
use crate::geometry::skinned;

fn game(fixture: &Fixture) -> Game {
    let mut game = Game::new();
    game.add_module(AssetServer::new(fixture.folder.path()));
    game
}

fn load<T: Asset + Clone>(game: &mut Game, path: &str) -> Result<T, String> {
    let handle = game.world_mut().load_now::<T>(path).map_err(|error| error.to_string())?;
    Ok(T::clone(&handle.get().unwrap()))
}

#[test]
fn every_label_that_a_node_gives_names_what_it_draws() {
    let mut fixture = skinned(Fixture::triangle());
    fixture.json["nodes"][2]["mesh"] = json!(0);
    fixture.json["meshes"][0]["name"] = json!("not/usable");
    fixture.write("twice.glb", fixture.glb());
    fixture.write("level.glb", std::fs::read(level("level.glb")).unwrap());
    let mut game = game(&fixture);
    let mut labels = Vec::new();
    for file in ["twice.glb", "level.glb"] {
        let model: Model = load(&mut game, file).unwrap();
        for part in model.default_scene().nodes.iter().filter_map(|node| node.part.as_ref()) {
            let mesh: Mesh = load(&mut game, &format!("{file}#{}", part.mesh_label)).unwrap();
            let material: Material = load(&mut game, &format!("{file}#{}", part.material_label)).unwrap();
            assert!(mesh == *part.renderer.mesh.get().unwrap() && material == *part.renderer.material.get().unwrap());
            labels.push(format!("{} {}", part.mesh_label, part.material_label));
        }
    }
    for expected in ["mesh/0/0 material/default", "node/2/0 material/default", "mesh/Tür/1 material/Stone"] {
        assert!(labels.iter().any(|label| label == expected), "no {expected} in {labels:?}");
    }
}

#[test]
fn parts_go_by_name_or_index_even_where_no_node_places_them() {
    let mut fixture = Fixture::textured();
    fixture.write("one.glb", fixture.glb());
    let wide = json!({"attributes": {"POSITION": fixture.accessor("VEC3", F32, &TRIANGLE.map(|corner| corner * 9.0))}});
    fixture.push("meshes", json!({"name": "Wide", "primitives": [wide]}));
    fixture.push("meshes", json!({"name": "Pair", "primitives": [wide, wide]}));
    fixture.push("materials", json!({"name": "Glass", "doubleSided": true}));
    fixture.write("kit.glb", fixture.glb());
    let mut game = game(&fixture);
    for label in ["mesh/Wide", "mesh/Wide/0", "mesh/1", "mesh/1/0", "mesh/Pair/1"] {
        assert_eq!(load::<Mesh>(&mut game, &format!("kit.glb#{label}")).unwrap().bounds().max.x, 9.0);
    }
    for label in ["material/Glass", "material/1"] {
        assert!(load::<Material>(&mut game, &format!("kit.glb#{label}")).unwrap().double_sided);
    }
    assert_eq!(load::<Mesh>(&mut game, "one.glb").unwrap().bounds().max.x, 1.0);
    assert!(load::<Material>(&mut game, "one.glb").unwrap().base_color_texture.is_some());

    for (path, expected) in [
        ("kit.glb", "say which mesh is meant, after a `#`; it has `#mesh/0/0`, `#mesh/Wide/0`"),
        ("kit.glb#mesh/Pair", "did you mean `#mesh/Pair/0`?"),
        ("kit.glb#mesh/Wdie/0", "it has no mesh `#mesh/Wdie/0`; did you mean `#mesh/Wide/0`?"),
        ("kit.glb#material/Glass", "it has no mesh `#material/Glass`; it has `#mesh/0/0`"),
    ] {
        let message = load::<Mesh>(&mut game, path).unwrap_err();
        assert!(message.starts_with("cannot load kit.glb: ") && message.contains(expected), "{message}");
    }
    assert!(load::<Model>(&mut game, "kit.glb#mesh/0").unwrap_err().contains("leave out `#mesh/0`"));
}

#[test]
fn editing_a_buffer_or_an_image_reloads_the_parts_and_a_broken_edit_keeps_them() {
    let mut fixture = Fixture::textured();
    fixture.json["images"][0] = json!({"uri": "../Bilder/gr%C3%BCn%20%231.png"});
    fixture.write("models/model.gltf", fixture.gltf("data.bin"));
    fixture.write("models/data.bin", &fixture.buffer);
    let image = fixture.write("Bilder/grün #1.png", png());
    let mut game = game(&fixture);
    let mesh = game.world_mut().load_now::<Mesh>("models/model.gltf#mesh/0/0").unwrap();
    let material = game.world_mut().load_now::<Material>("models/model.gltf#material/0").unwrap();
    let mut reload = |path| {
        game.world().assets().reload(path);
        game.frame(Time::DEFAULT_STEP).unwrap();
    };

    let mut buffer = fixture.buffer.clone();
    buffer[..12].copy_from_slice(bytemuck::bytes_of(&Vec3::NEG_X));
    fixture.write("models/data.bin", buffer);
    reload("models/data.bin");
    assert_eq!(mesh.get().unwrap().bounds().min.x, -1.0);

    Texture::from_fn(5, 1, |_, _| [0; 4]).save_png(image).unwrap();
    reload("Bilder/grün #1.png");
    let map = material.get().unwrap().base_color_texture.clone().unwrap();
    assert_eq!(map.texture.get().unwrap().size().x, 5);

    fixture.write("models/data.bin", [0; 3]);
    reload("models/data.bin");
    assert_eq!(mesh.get().unwrap().bounds().min.x, -1.0);
    let faults = game.world_mut().take_faults().join("\n");
    assert!(faults.contains("models/model.gltf: buffers[0]: data.bin: it is cut short"), "{faults}");
}

#[test]
fn a_missing_buffer_is_named_with_its_model_and_found_when_it_appears() {
    let fixture = Fixture::triangle();
    fixture.write("model.gltf", fixture.gltf("data.bin"));
    let mut game = game(&fixture);
    let model = game.world().assets().load::<Model>("model.gltf");
    game.frame(Time::DEFAULT_STEP).unwrap();
    let message = model.error().unwrap().to_string();
    assert!(
        message.starts_with("cannot load model.gltf: buffers[0]: data.bin: ") && !message.contains("`data.bin`"),
        "{message}"
    );
    fixture.write("data.bin", &fixture.buffer);
    game.world().assets().reload("data.bin");
    game.frame(Time::DEFAULT_STEP).unwrap();
    assert_eq!(model.get().unwrap().name(), "model");
}
