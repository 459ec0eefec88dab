//! Handles, shapes, colours and textures.

use std::f32::consts::PI;

use leveret_assets::prelude::*;
use leveret_assets::{Asset, MeshContent, MeshError, Topology, Vertex};
use leveret_core::Game;
use leveret_core::math::{Vec2, Vec3};
use leveret_core::reflect::Value;

fn state_hash(renderer: MeshRenderer) -> u64 {
    let mut game = Game::new();
    game.world_mut().spawn(renderer);
    game.world().state_hash()
}

#[test]
fn handles_enter_the_state_hash_by_content() {
    let part = |radius, grey, roughness| {
        let texture = Texture::from_fn(1, 1, |_, _| [grey; 4]);
        MeshRenderer::new(Mesh::sphere(radius), Material::default().with_texture(texture).with_roughness(roughness))
    };
    // Both are alive at once, so their addresses differ.
    let (first, twin) = (part(1.0, 9, 0.5), part(1.0, 9, 0.5));
    assert_ne!(first.mesh.id(), twin.mesh.id());
    let hash = state_hash(first);
    assert_eq!(hash, state_hash(twin));
    for other in [part(2.0, 9, 0.5), part(1.0, 8, 0.5), part(1.0, 9, 0.6)] {
        assert_ne!(hash, state_hash(other));
    }
}

#[test]
fn an_asset_lives_as_long_as_its_last_handle() {
    let first = Handle::new(Material::default());
    let (second, watcher) = (first.clone(), first.get().unwrap().downgrade());
    drop(first);
    assert!(watcher.is_alive());
    drop(second);
    assert!(!watcher.is_alive());
}

#[test]
fn shapes_have_their_size_and_face_outwards() {
    let shapes = [
        (Mesh::cuboid(Vec3::new(1.0, 2.0, 3.0)), Vec3::new(1.0, 2.0, 3.0), 22.0),
        (Mesh::sphere(2.0), Vec3::splat(4.0), 16.0 * PI),
        (Mesh::plane(Vec2::new(2.0, 5.0)), Vec3::new(2.0, 0.0, 5.0), 10.0),
        (Mesh::prism(4, 1.0, 3.0), Vec3::new(2.0, 3.0, 2.0), 4.0 + 12.0 * 2_f32.sqrt()),
        (Mesh::cylinder(64, 1.0, 3.0), Vec3::new(2.0, 3.0, 2.0), 8.0 * PI),
        (Mesh::capsule(1.0, 5.0), Vec3::new(2.0, 5.0, 2.0), 10.0 * PI),
        (Mesh::capsule(1.0, 0.5), Vec3::splat(2.0), 4.0 * PI),
    ];
    for (mesh, size, area) in shapes {
        assert!(mesh.bounds().size().abs_diff_eq(size, 1e-4));
        assert!(mesh.bounds().center().abs_diff_eq(Vec3::ZERO, 1e-4));
        // A triangle wound against its normal would count against the area.
        let signed_area = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|index| mesh.vertices()[index as usize]);
            (b.position - a.position).cross(c.position - a.position).dot(a.normal) * 0.5
        };
        let total: f32 = mesh.indices().as_chunks().0.iter().map(signed_area).sum();
        assert!((total / area - 1.0).abs() < 0.04, "{total} against {area}");
        assert!(mesh.vertices().iter().all(|vertex| vertex.normal.dot(vertex.position) >= 0.0));
    }
}

#[test]
fn a_capsule_is_one_radius_from_its_axis_and_textured_from_pole_to_pole() {
    let mesh = Mesh::capsule(0.5, 3.0);
    for vertex in mesh.vertices() {
        let on_axis = Vec3::Y * vertex.position.y.clamp(-1.0, 1.0);
        assert!(vertex.position.abs_diff_eq(on_axis + vertex.normal * 0.5, 1e-5), "{vertex:?}");
    }
    let down = Vec::from_iter(mesh.vertices().iter().map(|vertex| vertex.uv.y));
    assert!(down.is_sorted() && down[0] == 0.0 && (down[down.len() - 1] - 1.0).abs() < 1e-5);
}

#[test]
fn a_mesh_that_a_gpu_would_misread_is_refused() {
    let corners = |last| [Vec3::X, Vec3::Y, last].map(Vertex::at).to_vec();
    assert_eq!(Mesh::new(corners(Vec3::Z), vec![]), Err(MeshError::IndexCount(0)));
    assert_eq!(Mesh::new(corners(Vec3::Z), vec![0, 1]), Err(MeshError::IndexCount(2)));
    let beyond = Mesh::flat_shaded(corners(Vec3::Z), vec![0, 1, 3]);
    assert!(matches!(beyond, Err(MeshError::IndexOutOfRange { index: 3, vertices: 3, .. })));
    assert_eq!(Mesh::new(corners(Vec3::NAN), vec![0, 1, 2]), Err(MeshError::NotFinite(2)));
}

#[test]
fn a_mesh_is_kept_as_its_recipe_or_else_in_full_and_comes_back_the_same() {
    let recipes = [
        Mesh::cuboid(Vec3::new(1.0, 2.0, 3.0)),
        Mesh::sphere(2.0),
        Mesh::plane(Vec2::ONE),
        Mesh::prism(5, 1.0, 2.0),
        Mesh::cylinder(5, 1.0, 2.0),
        Mesh::capsule(0.5, 2.0),
    ];
    let line = Mesh::from_topology(Topology::Lines, [Vec3::X, Vec3::Y].map(Vertex::at).into(), vec![1, 0]).unwrap();
    let level = Model::load(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/blender/level.glb")).unwrap();
    let body = level.default_scene().nodes.iter().find(|node| node.skin.is_some()).unwrap();
    let body = Mesh::clone(&body.part.as_ref().unwrap().renderer.mesh.get().unwrap());
    assert!(body.deformation().is_some());

    for (mesh, is_recipe) in recipes.map(|mesh| (mesh, true)).into_iter().chain([(line, false), (body, false)]) {
        let content: MeshContent = Value::of(&mesh.to_content().unwrap()).to().unwrap();
        assert_eq!(!matches!(content, MeshContent::Vertices { .. }), is_recipe);
        let copy = Mesh::from_content(content).unwrap();
        assert!(copy == mesh && copy.fingerprint() == mesh.fingerprint());
    }
}

#[test]
fn written_triangles_are_flat_shaded_and_checked() {
    let triangles =
        |indices| Mesh::from_content(MeshContent::Triangles { positions: vec![Vec3::ZERO, Vec3::X, Vec3::Y], indices });
    assert_eq!(triangles(vec![]).unwrap().vertices()[0].normal, Vec3::Z);
    assert_eq!(triangles(vec![0, 2, 1]).unwrap().vertices()[0].normal, Vec3::NEG_Z);
    assert_eq!(triangles(vec![0, 1, 3]).unwrap_err().cause(), "index 3 is out of range for 3 vertices");
}

#[test]
fn colours_are_read_from_hex_text() {
    let read = |text: &str| Color::try_from(text.to_owned());
    assert_eq!(read("#FF8000"), Ok(Color::hex(0xff8000)));
    assert_eq!(read("#ff800033"), Ok(Color::hex(0xff8000).with_alpha(0.2)));
    for bad in ["", "#", "ff8000", "#f80", "#+f8000", "#ff80001", "#ff8000112", "#ffé000", "orange"] {
        assert!(read(bad).unwrap_err().cause().contains("#rrggbb"), "{bad}");
    }
}

#[test]
fn hex_colours_are_decoded_from_srgb() {
    let color = Color::hex(0xff8000);
    assert_eq!((color.r, color.b, color.a), (1.0, 0.0, 1.0));
    assert!((color.g - 0.2159).abs() < 1e-4);
}

#[test]
fn a_texture_survives_saving_and_loading() {
    let folder = tempfile::tempdir().unwrap();
    let texture = Texture::from_fn(3, 2, |x, y| [x as u8, y as u8, 7, 200]);
    assert_eq!(texture.pixel(2, 1), [2, 1, 7, 200]);
    let path = folder.path().join("picture");
    texture.save_png(&path).unwrap();
    assert_eq!(Texture::load(&path).unwrap(), texture);

    let error = texture.save_png(folder.path().join("nowhere/out.png")).unwrap_err().to_string();
    assert!(error.starts_with("cannot write") && error.contains("out.png"), "{error}");
}

#[test]
fn a_texture_needs_exactly_its_pixels() {
    assert!(Texture::new(2, 1, vec![0; 8]).is_ok());
    assert!(Texture::new(2, 2, vec![0; 8]).is_err());
    assert!(Texture::new(0, 0, Vec::new()).is_err());
    assert!(Texture::new(u32::MAX, u32::MAX, vec![0; 4]).is_err());
}
