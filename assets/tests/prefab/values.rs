use std::time::Duration;

use crate::stage::*;

#[test]
fn what_is_left_out_takes_its_default() {
    let (stage, root) = Stage::spawned(&[("hero.yaml", "Health: {current: 5}\nPlayer: #face it\nSpin:\nGuard: {}")]);
    assert_eq!(stage.outline(root), "hero");
    assert_eq!(*stage.get::<Health>(root, ""), health(5, 100));
    assert_eq!((stage.get(root, ""), stage.get(root, "")), (&Spin(0.0), &Guard::default()));
    assert!(stage.maybe::<Player>(root, "").is_some());
}

#[test]
fn an_empty_file_is_one_bare_entity() {
    for text in ["", "# nothing yet\n", "---\n", "version: 1\n---\n"] {
        let (stage, root) = Stage::spawned(&[("a.yaml", text)]);
        assert_eq!(stage.outline(root), "a");
    }
}

#[test]
fn text_stays_text_whatever_it_looks_like() {
    for text in ["no", "1e3", "007", "true", "null", "0x10", "1.10", "2024-01-02"] {
        let file =
            format!("name: {text}\nchildren:\n  {text}:\n    Label: {text}\n    Guard: {{bag: {{{text}: 010}}}}");
        let (stage, root) = Stage::spawned(&[("a.yaml", &file)]);
        assert_eq!(stage.outline(root), format!("{text}({text})"));
        assert_eq!(stage.get::<Label>(root, text).0, text);
        assert_eq!(stage.get::<Guard>(root, text).bag[text], 10);
    }
}

#[test]
fn every_kind_of_variant_has_a_spelling() {
    for (text, order) in [
        ("Idle", Order::Idle),
        ("{Wait: 1.5}", Order::Wait(Duration::from_millis(1500))),
        ("{Go: [-1, 0x10]}", Order::Go(-1, 16)),
        ("Patrol", Order::Patrol { speed: 2.0, posts: vec![] }),
        ("{Patrol: {speed: 3}}", Order::Patrol { speed: 3.0, posts: vec![] }),
    ] {
        let (stage, root) = Stage::spawned(&[("a.yaml", &format!("Guard:\n  order: {text}"))]);
        assert_eq!(stage.get::<Guard>(root, "").order, order);
    }
}

#[test]
fn vectors_rotations_and_colours_have_shorthands() {
    for rotation in ["{yaw: 90}", "[0, 90, 0]", "[0, 0.707, 0, 0.707]"] {
        let text = format!("Transform: {{translation: {{y: 2}}, scale: 3, rotation: {rotation}}}\nTint: '#ff0000'");
        let (stage, root) = Stage::spawned(&[("a.yaml", &text)]);
        let transform = stage.get::<Transform>(root, "");
        assert_eq!((transform.translation, transform.scale), (Vec3::Y * 2.0, Vec3::splat(3.0)));
        assert!(transform.forward().abs_diff_eq(Vec3::NEG_X, 1e-6), "{transform:?}");
        assert_eq!(stage.get::<Tint>(root, "").0, Color::hex(0xff0000));
    }
}

#[test]
fn anchors_aliases_and_merge_keys_work() {
    let text = "
children:
  a: &a {Health: &weak {current: 1, max: 2}, Spin: 1}
  b: {Spin: 2, <<: *a}
  c: {Health: {<<: [{max: 9}, *weak]}}";
    let (stage, root) = Stage::spawned(&[("a.yaml", text)]);
    assert_eq!((stage.get(root, "b"), stage.get(root, "b")), (&health(1, 2), &Spin(2.0)));
    assert_eq!(stage.get::<Health>(root, "c"), &health(1, 9));
}

#[test]
fn old_names_of_types_and_fields_still_read() {
    let (stage, root) = Stage::spawned(&[("a.yaml", "Soldier: {stuff: {key: 1}}\nstage::Spin: 2")]);
    assert_eq!((stage.get::<Guard>(root, "").bag["key"], stage.get::<Spin>(root, "").0), (1, 2.0));
}

#[test]
fn marks_line_ends_and_encodings_make_no_difference() {
    let good = "name: Tür\nchildren:\n  扉 🚪:\n    Label: |\n      één\n      twee\n";
    let bad = "# é\nchildren: {扉🚪: {Helth: }}\n";
    let spellings = |text: &str| {
        let marked = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        let wide = |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect();
        [text.into(), marked.clone().into_bytes(), wide(u16::to_le_bytes), wide(u16::to_be_bytes)]
    };
    for (good, bad) in spellings(good).into_iter().zip(spellings(bad)) {
        let mut stage = Stage::new(&[("ürün/a.yaml", "from: ../göod.yaml")]);
        stage.write("göod.yaml", good);
        stage.write("bad.yaml", bad);
        let root = stage.spawn("ürün/a.yaml");
        assert_eq!(stage.outline(root), "Tür(扉 🚪)");
        assert_eq!(stage.get::<Label>(root, "扉 🚪").0, "één\ntwee\n");
        assert_lines(&stage.faults("bad.yaml"), &["bad.yaml:2:17: unknown component `Helth`"]);
    }
}

#[test]
fn meshes_and_materials_that_are_written_alike_are_one_asset() {
    let text = "
children:
  a: {MeshRenderer: {mesh: {Sphere: {radius: 1}}, material: {roughness: 0.5, metallic: 1}}}
  b: {MeshRenderer: {mesh: {Sphere: {radius: 1.0}}, material: {metallic: 1, roughness: 0.5}}}
  c: {from: ball.yaml, MeshRenderer: {material: {metallic: 1}}}
  d: {from: ball.yaml}";
    let ball = "MeshRenderer: {mesh: {Sphere: {radius: 1}}, material: {roughness: 0.5}}";
    let (stage, root) = Stage::spawned(&[("a.yaml", text), ("ball.yaml", ball)]);
    let [a, b, c, d] = ["a", "b", "c", "d"].map(|name| stage.get::<MeshRenderer>(root, name));
    assert!([b, c, d].iter().all(|other| other.mesh == a.mesh));
    assert!(b.material == a.material && c.material == a.material && d.material != a.material);
}

#[test]
fn asset_paths_start_at_the_file_that_they_are_written_in() {
    let (stage, root) = Stage::spawned(&[
        ("levels/a.yaml", "from: ../guns/gun.yaml\nchildren: {b: {Spawner: {prefab: /guns/shot.yaml}}}"),
        ("guns/gun.yaml", "Spawner: {prefab: shot.yaml}"),
        ("guns/shot.yaml", "Spawner: {prefab: shot.yaml}"),
    ]);
    let shot = &stage.get::<Spawner>(root, "").prefab;
    assert_eq!((shot.path(), shot.is_ready()), (Some("guns/shot.yaml"), true));
    assert_eq!(stage.get::<Spawner>(root, "b").prefab, *shot);
}

#[test]
fn an_inline_material_names_its_textures_by_path() {
    let text = |map| format!("MeshRenderer:\n  mesh: Plane\n  material: {{base_color_texture: {map}}}\n");
    for map in ["tile.png", "{texture: tile.png, tiling: 4}"] {
        let mut stage = Stage::new(&[("art/a.yaml", &text(map)), ("b.yaml", &(text(map) + "Helth:"))]);
        let mut png = std::io::Cursor::new(Vec::new());
        image::RgbaImage::new(1, 1).write_to(&mut png, image::ImageFormat::Png).unwrap();
        stage.write("art/tile.png", png.get_ref());
        let root = stage.spawn("art/a.yaml");
        let material = stage.get::<MeshRenderer>(root, "").material.get().unwrap();
        let texture = &material.base_color_texture.as_ref().unwrap().texture;
        assert_eq!((texture.path(), texture.is_ready()), (Some("art/tile.png"), true));
        assert_lines(&stage.faults("b.yaml"), &["b.yaml:3:…did you mean `art/tile.png`?", "b.yaml:4:1: unknown"]);
    }
}
