use leveret_assets::{MeshRenderer, Model};
use leveret_core::math::{Mat4, Quat, Vec3};
use leveret_core::{Game, Name, Transform};
use serde_json::json;

use crate::fixture::*;

#[test]
fn nodes_become_named_entities_that_share_their_meshes() {
    let mut fixture = Fixture::triangle();
    let primitive = fixture.primitive().clone();
    fixture.push("meshes", json!({"primitives": [primitive, primitive]}));
    fixture.json["scenes"][0]["nodes"] = json!([2]);
    fixture.json["nodes"] = json!([
        {"name": "Ärmel L/R", "mesh": 0, "translation": [1, 0, 0]},
        {"mesh": 1},
        {"name": "body", "mesh": 0, "children": [0, 1], "scale": [2, 2, 2]},
        {"name": "not in the scene", "mesh": 0},
    ]);
    let model = fixture.load().unwrap();
    assert_eq!((model.bounds().min, model.bounds().max), (Vec3::ZERO, Vec3::new(4.0, 2.0, 0.0)));

    let mut game = Game::new();
    let world = game.world_mut();
    let holder = world.spawn(Name::new("holder"));
    let root = model.spawn_child(world, holder).unwrap();
    assert_eq!(world.len(), 7);
    assert_eq!(world.find("holder/model"), Some(root));
    let find = |path: &str| world.find(&format!("holder/model/{path}")).unwrap();
    let mesh = |path| world.get::<MeshRenderer>(find(path)).map(|part| part.mesh.id());
    assert_eq!(world.get::<Transform>(find("body/Ärmel L_R")).unwrap().translation, Vec3::X);
    assert_eq!(mesh("body").unwrap(), mesh("body/Ärmel L_R").unwrap());
    assert!(mesh("body/node1").is_none() && mesh("body/node1/primitive1").is_some());

    world.despawn(holder).unwrap();
    assert!(model.spawn_child(world, holder).is_err());
    assert_eq!(world.len(), 0);
}

#[test]
fn primitives_that_differ_only_in_material_share_a_mesh() {
    let mut fixture = Fixture::textured();
    let plain = json!({"attributes": fixture.primitive()["attributes"]});
    fixture.json["meshes"][0]["primitives"].as_array_mut().unwrap().push(plain);
    let parts = parts(&fixture.load().unwrap());
    assert!(parts[0].mesh == parts[1].mesh && parts[0].material != parts[1].material);
}

#[test]
fn the_scene_is_the_default_one_else_the_first_else_every_root() {
    let mut fixture = Fixture::triangle();
    fixture.json["nodes"] = json!([{"mesh": 0}, {"mesh": 0, "translation": [0, 0, 1]}]);
    fixture.json["scenes"] = json!([{"nodes": [0]}, {"nodes": [1]}]);
    fixture.json["scene"] = json!(1);
    let depth = |fixture: &Fixture| fixture.load().unwrap().bounds().center().z;
    assert_eq!(depth(&fixture), 1.0);
    fixture.json.as_object_mut().unwrap().remove("scene");
    assert_eq!(depth(&fixture), 0.0);
    fixture.json.as_object_mut().unwrap().remove("scenes");
    assert_eq!(depth(&fixture), 0.5);
}

#[test]
fn matrices_may_mirror_or_flatten() {
    let corners = [Vec3::X, Vec3::Y, Vec3::Z];
    for scale in [[1.0, 2.0, 3.0], [1.0, -2.0, 3.0], [-1.0; 3], [0.0, 2.0, 3.0], [0.0, 0.0, 3.0], [0.0; 3]] {
        let rotation = Quat::from_axis_angle(Vec3::ONE.normalize(), 1.0);
        let matrix = Mat4::from_scale_rotation_translation(scale.into(), rotation, Vec3::X);
        let mut fixture = Fixture::new(&corners);
        fixture.json["nodes"][0]["matrix"] = json!(matrix.to_cols_array());
        assert_near(fixture.load().unwrap().points(), &corners.map(|corner| matrix.transform_point3(corner)));
    }
}

#[test]
fn a_chain_of_100_000_nodes_loads_and_spawns() {
    const DEPTH: usize = 100_000;
    let mut fixture = Fixture::triangle();
    fixture.json["scenes"][0]["nodes"] = json!([DEPTH]);
    for child in 0..DEPTH {
        fixture.push("nodes", json!({"children": [child], "translation": [0, 0, 1]}));
    }
    let model = fixture.load().unwrap();
    assert_eq!(model.bounds().min.z, DEPTH as f32);
    let mut game = Game::new();
    model.spawn(game.world_mut());
    assert_eq!(game.world().len(), DEPTH + 2);
}

#[test]
fn a_large_mesh_placed_many_times_still_gets_bounds() {
    let mut fixture = Fixture::new(&TRIANGLE.repeat(10_000));
    fixture.json["nodes"] = (0..1000).map(|z| json!({"mesh": 0, "translation": [0, 0, z]})).collect();
    fixture.json["scenes"][0]["nodes"] = (0..1000).collect();
    assert_eq!(fixture.load().unwrap().bounds().size(), Vec3::new(1.0, 1.0, 999.0));
}

#[test]
fn every_scene_is_read_and_may_share_nodes() {
    let mut fixture = Fixture::triangle();
    fixture.json["nodes"] = json!([{"mesh": 0}, {"name": "b", "children": [2]}, {"name": "c", "mesh": 0}]);
    fixture.json["scenes"] = json!([{"nodes": [0]}, {"name": "Night", "nodes": [1, 0], "extras": [1]}]);
    let model = fixture.load().unwrap();
    assert_eq!((model.scenes().len(), model.default_scene().name.as_str()), (2, "scene0"));
    let night = model.scene("Night").unwrap();
    let outline: Vec<_> = night.nodes.iter().map(|node| (node.name.as_str(), node.parent, node.number)).collect();
    assert_eq!(outline, [("b", None, Some(1)), ("node0", None, Some(0)), ("c", Some(0), Some(2))]);
    assert_eq!(&*night.extras.as_ref().unwrap().json, "[1]");
}

#[test]
fn extras_of_any_type_are_placed_by_character_whatever_the_line_ends() {
    let text =
        "{\"asset\": {\"version\": \"2.0\", \"extras\": 5},\n\"nodes\": [{\"name\": \"❤\", \"extras\": \"text\"}]}";
    for text in [text.to_owned(), format!("\u{feff}{}", text.replace('\n', "\r\n"))] {
        let model = Model::load(Fixture::triangle().write("model.gltf", text)).unwrap();
        let extras = model.default_scene().nodes[0].extras.as_ref().unwrap();
        assert_eq!((&*extras.json, extras.line, extras.column), ("\"text\"", 2, 35));
    }
}
