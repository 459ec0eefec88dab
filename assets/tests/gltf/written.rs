//! Meshes, materials and colours as prefabs write them and saves keep them.

use leveret_assets::prelude::*;
use leveret_assets::{AlphaMode, Filter, Topology};
use leveret_core::prelude::*;

use crate::blender::level;
use crate::fixture::*;

fn game(fixture: &Fixture) -> Game {
    let mut game = Game::new();
    game.add_module(AssetServer::new(fixture.folder.path())).add_module(Prefabs);
    game
}

/// The component `T` of the prefab `text`.
fn read<T: Component + Clone>(text: &str, check: impl FnOnce(T)) -> Result<(), String> {
    let fixture = Fixture::triangle();
    fixture.write("props/tiles.png", png());
    fixture.write("props/thing.yaml", text);
    let mut game = game(&fixture);
    let prefab = game.world_mut().load_now("props/thing.yaml").map_err(|error| error.to_string())?;
    let entity = game.world_mut().spawn_prefab(&prefab, ());
    check(game.world().get::<T>(entity).unwrap().clone());
    Ok(())
}

#[test]
fn every_shape_can_be_written_and_has_defaults() {
    for (text, expected) in [
        ("{Cuboid: {size: [1, 2, 1]}}", Mesh::cuboid(Vec3::new(1.0, 2.0, 1.0))),
        ("{Cuboid: {size: 3}}", Mesh::cuboid(Vec3::splat(3.0))),
        ("{Sphere: {}}", Mesh::sphere(0.5)),
        ("{Plane: {size: [4, 5]}}", Mesh::plane(Vec2::new(4.0, 5.0))),
        ("{Prism: {sides: 3, height: 2}}", Mesh::prism(3, 0.5, 2.0)),
        ("{Cylinder: {radius: 2}}", Mesh::cylinder(24, 2.0, 1.0)),
        ("{Capsule: {height: 3}}", Mesh::capsule(0.5, 3.0)),
    ] {
        let check = |part: MeshRenderer| assert!(*part.mesh.get().unwrap() == expected, "{text}");
        read(&format!("MeshRenderer: {{mesh: {text}}}"), check).unwrap();
    }
    for (text, topology, count) in [
        ("{Triangles: {positions: [[0, 0, 0], [1, 0, 0], [0, 1, 0]]}}", Topology::Triangles, 3),
        ("{Vertices: {topology: Lines, vertices: [{}, {position: [0, 1, 0]}]}}", Topology::Lines, 2),
    ] {
        let check = |part: MeshRenderer| {
            let mesh = part.mesh.get().unwrap();
            assert_eq!((mesh.topology(), mesh.indices().len(), mesh.bounds().max.y), (topology, count, 1.0));
        };
        read(&format!("MeshRenderer: {{mesh: {text}}}"), check).unwrap();
    }
}

#[test]
fn a_material_takes_maps_by_path_or_in_full_and_colours_in_every_form() {
    let text = r##"
MeshRenderer:
  material:
    base_color: "#ff8800"
    base_color_texture: {texture: tiles.png, tiling: 4, sampler: {magnify: Nearest}}
    normal_texture: tiles.png
    emissive: [2, 1, 0]
    alpha_mode: {Mask: {cutoff: 0.3}}
"##;
    let check = |part: MeshRenderer| {
        let material = part.material.get().unwrap();
        assert_eq!((material.base_color, material.emissive), (Color::hex(0xff8800), Color::linear(2.0, 1.0, 0.0)));
        assert_eq!((material.alpha_mode, material.roughness), (AlphaMode::Mask { cutoff: 0.3 }, 0.6));
        let (tiles, bumps) = (material.base_color_texture.clone().unwrap(), material.normal_texture.clone().unwrap());
        assert_eq!(
            (tiles.tiling, tiles.sampler, tiles.sampler.minify),
            (Vec2::splat(4.0), Sampler::NEAREST, Filter::Linear)
        );
        assert_eq!(bumps, TextureMap::new(tiles.texture));
        assert_eq!((bumps.texture.path(), &*bumps.texture.get().unwrap()), (Some("props/tiles.png"), &picture()));
        assert_eq!(part.mesh, MeshRenderer::default().mesh);
    };
    read(text, check).unwrap();
    read("Tint: [1, 0, 0, 0.5]", |tint: Tint| assert_eq!(tint.0.to_array(), [1.0, 0.0, 0.0, 0.5])).unwrap();
}

#[test]
fn what_cannot_be_drawn_is_refused_at_its_place() {
    for (text, expected) in [
        ("MeshRenderer: {mesh: {Sphere: {radius: -1}}}", "above zero"),
        ("MeshRenderer: {mesh: {Prism: {sides: 2}}}", "from 3 to 1024"),
        ("MeshRenderer: {mesh: {Cubiod: {}}}", "`Cuboid`"),
        ("MeshRenderer: {mesh: {Triangles: {positions: [[0, 0, 0]]}}}", "has 1 indices"),
        ("MeshRenderer: {mesh: {Vertices: {vertices: [{}, {}, {}], deformation: {unposed: [{}]}}}}", "needs 3 items"),
        ("MeshRenderer: {material: {roughness: 2}}", "from 0 to 1"),
        ("MeshRenderer: {material: {base_color_texture: tile.png}}", "tile.png"),
        ("Tint: orange", "is not a colour"),
        ("Tint: [-1, 0, 0]", "zero or more"),
        ("Camera: {vertical_fov: 60}", "from 0.001 to 3.125"),
        ("PointLight: {range: 0}", "above zero"),
    ] {
        let message = read(text, |_: Transform| {}).expect_err(text);
        assert!(message.starts_with("props/thing.yaml:1:") && message.contains(expected), "{text}: {message}");
    }
}

#[test]
fn a_save_keeps_what_was_made_in_code_and_a_shape_costs_only_its_recipe() {
    let fixture = Fixture::textured();
    let mut game = game(&fixture);
    game.world_mut().spawn(MeshRenderer::new(Mesh::cylinder(1000, 1.0, 1.0), Material::default()));
    let recipe = game.save_to_bytes().unwrap();
    assert!(recipe.len() < 10_000, "{} bytes", recipe.len());

    Model::load(level("level.glb")).unwrap().spawn(game.world_mut());
    fixture.load().unwrap().spawn(game.world_mut());
    let mut other = self::game(&fixture);
    other.load_from_bytes(&game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(other.world().state_hash(), game.world().state_hash());
    let meshes = |game: &Game| -> Vec<_> {
        game.world().query::<&MeshRenderer>().map(|(_, part)| Mesh::clone(&part.mesh.get().unwrap())).collect()
    };
    assert!(meshes(&game).len() == 7 && meshes(&other) == meshes(&game));
}
