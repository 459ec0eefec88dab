//! Shaders in files, prefabs and saves.

use std::fs;
use std::path::Path;

use leveret_assets::ShaderParameter;
use leveret_assets::prelude::*;
use leveret_core::math::{Vec2, Vec3};
use leveret_core::{Game, Transform};

use crate::shader_materials::surface;
use crate::stage::*;

fn painter(color: &str) -> String {
    let hook = "@surface\nfn paint(point: Point, standard: Surface) -> Surface";
    format!("// Paints.\n{hook} {{\n    var out = standard;\n    out.color = {color};\n    return out;\n}}\n")
}

fn game_in(folder: &Path) -> Game {
    let mut game = Game::new();
    game.add_module(AssetServer::new(folder)).add_module(Prefabs);
    game
}

#[test]
fn an_edit_shows_in_the_next_frame_and_a_broken_one_is_told_once() {
    let folder = tempfile::tempdir().unwrap();
    let write = |file, text: String| fs::write(folder.path().join(file), text).unwrap();
    let tinter = |color| format!("@effect fn tint(pixel: Pixel) -> vec3f {{ return pixel.color * {color}; }}");
    let mut stage = Stage::serving(folder.path());
    let (assets, camera) = (stage.world().assets().clone(), stage.camera);
    stage.card(2.0, unlit(0xffffff).with_shader(assets.load("paint.wgsl")), [0.0; 3]);
    stage.world().insert(camera, ScreenEffects(vec![ScreenEffect::new(assets.load("tint.wgsl"))])).unwrap();
    stage.picture().expect(0.0, 0.0, BACKGROUND, "neither file is there yet");
    stage.world().take_faults();

    write("paint.wgsl", painter("vec3f(1.0, 0.0, 0.0)"));
    stage.picture_after_editing("paint.wgsl").expect(0.0, 0.0, RED, "the material's shader has arrived");
    write("paint.wgsl", painter("vec3f(1.0, 1.0, 0.0)"));
    stage.picture_after_editing("paint.wgsl").expect(0.0, 0.0, [255, 255, 0], "it has changed");
    write("tint.wgsl", tinter("0.0"));
    stage.picture_after_editing("tint.wgsl").expect(0.0, 0.0, BLACK, "the effect has arrived");
    write("tint.wgsl", tinter("vec3f(0.0, 1.0, 0.0)"));
    stage.picture_after_editing("tint.wgsl").expect(0.0, 0.0, GREEN, "it has changed");

    write("paint.wgsl", painter("purple"));
    stage.picture_after_editing("paint.wgsl").expect(0.0, 0.0, GREEN, "the last good version stays");
    stage.draw();
    let faults = stage.world().take_faults();
    assert!(matches!(&faults[..], [only] if only.starts_with("paint.wgsl:5:17: ")), "{faults:?}");
    write("paint.wgsl", painter("vec3f(0.0, 0.5, 0.0)"));
    stage.picture_after_editing("paint.wgsl").expect(0.0, 0.0, [0, 188, 0], "a good edit follows");
    stage.renderer.finish().unwrap();
}

#[test]
fn a_check_finds_the_same_fault_however_a_file_was_saved() {
    let folder = tempfile::tempdir().unwrap();
    let as_windows_saves = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (good, bad) = (painter("vec3f(1.0)"), painter("/* é */ purple"));
    let files = [("bad", bad.clone()), ("bad-crlf", as_windows_saves(&bad)), ("good-crlf", as_windows_saves(&good))];
    for (name, text) in files {
        fs::write(folder.path().join(name).with_extension("wgsl"), text).unwrap();
    }
    assert_eq!(Shader::new(&as_windows_saves(&good)).unwrap().source(), good);
    let checked = game_in(folder.path()).world_mut().check_assets();
    let error = checked.outcome.unwrap_err();
    let mut faults = Vec::from_iter(error.faults().iter().map(|fault| (fault.file(), fault.line(), fault.column())));
    faults.sort();
    assert_eq!(faults, [("bad-crlf.wgsl", Some(5), Some(25)), ("bad.wgsl", Some(5), Some(25))]);
    assert_eq!(checked.files, 3);
}

#[test]
fn a_prefab_writes_each_kind_of_parameter_plainly_and_a_check_warns_of_misfits() {
    let folder = tempfile::tempdir().unwrap();
    let prefab = "MeshRenderer: {material: {shader: paint.wgsl, parameters: {
        a: 2, b: true, c: [1, 2], d: [1, 2, 3], e: \"#ff0000\", f: map.png,
        g: {Texture: {texture: map.png, sampler: {magnify: Nearest}}}}}}";
    let declared = "var<uniform> a: i32; var<uniform> b: bool; var<uniform> c: vec2f; var<uniform> d: vec4f;
        var<uniform> e: vec3f; var f: texture_2d<f32>; var g: texture_2d<f32>;";
    fs::write(folder.path().join("thing.yaml"), prefab).unwrap();
    fs::write(folder.path().join("paint.wgsl"), declared.to_owned() + &painter("e")).unwrap();
    Texture::from_fn(1, 1, |_, _| [255; 4]).save_png(folder.path().join("map.png")).unwrap();
    let mut game = game_in(folder.path());
    let world = game.world_mut();
    let prefab = world.load_now("thing.yaml").unwrap();
    let thing = world.spawn_prefab(&prefab, ());
    let (material, texture) =
        (world.get::<MeshRenderer>(thing).unwrap().material.get(), world.assets().load("map.png"));
    let expected: [ShaderParameter; 7] = [
        2.into(),
        true.into(),
        Vec2::new(1.0, 2.0).into(),
        Vec3::new(1.0, 2.0, 3.0).into(),
        Color::hex(0xff0000).into(),
        ShaderParameter::Texture { texture: texture.clone(), sampler: Sampler::LINEAR },
        ShaderParameter::Texture { texture, sampler: Sampler::NEAREST },
    ];
    assert_eq!(Vec::from_iter(material.unwrap().parameters.values().cloned()), expected);
    assert_eq!(
        world.check_assets().warnings,
        ["thing.yaml:2:38: paint.wgsl: `d` is of type `vec4f`, but is given 3 numbers"]
    );
}

#[test]
fn shaders_from_files_and_from_code_survive_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let add = "var<uniform> more: vec3f; @effect fn add(pixel: Pixel) -> vec3f { return pixel.color + more; }";
    fs::write(folder.path().join("add.wgsl"), add).unwrap();
    let mut stage = Stage::serving(folder.path());
    let (shader, camera) = (surface("var<uniform> red = 0.0;", "out.color.r = red;"), stage.camera);
    stage.card(2.0, unlit(0).with_shader(shader).with_parameter("red", 1.0), [0.0; 3]);
    let effect = ScreenEffect::new(stage.world().assets().load("add.wgsl")).with_parameter("more", Vec3::Y);
    stage.world().insert(camera, ScreenEffects(vec![effect])).unwrap();
    stage.game.frame(Default::default()).unwrap();
    stage.game.save(folder.path().join("save")).unwrap();
    let hash = stage.world().state_hash();

    stage.game = game_in(folder.path());
    stage.game.load(folder.path().join("save")).unwrap();
    assert_eq!(stage.world().state_hash(), hash);
    stage.last_picture().expect(0.0, 0.0, [255, 255, 0], "red from the material and green from the effect");
}

#[test]
fn the_files_in_the_manual_draw_as_they_did() {
    let folder = tempfile::tempdir().unwrap();
    let manual = include_str!("../../../docs/shaders.md");
    for opening in ["```wgsl\n// ", "```yaml\n# "] {
        for block in manual.split(opening).skip(1) {
            let (path, text) = block.split("```").next().unwrap().split_once('\n').unwrap();
            fs::write(folder.path().join(path), text).unwrap();
        }
    }
    let noise = |x: u32, y: u32| [(128.0 + 120.0 * (x as f32 * 0.8).sin() * (y as f32 * 0.6).cos()) as u8; 4];
    Texture::from_fn(32, 32, noise).save_png(folder.path().join("noise.png")).unwrap();
    let mut stage = Stage::serving(folder.path());
    stage.game.add_module(Prefabs);
    let checked = stage.world().check_assets();
    assert_eq!((checked.files, checked.outcome), (manual.matches("```wgsl").count() + 2, Ok(())));

    stage.sun([3.0, 4.0, 9.0]);
    let (unused, world) = (stage.camera, stage.world());
    world.despawn(unused).unwrap();
    let scene = world.load_now("stage.yaml").unwrap();
    world.spawn_prefab(&scene, ());
    let camera = world.entities().find(|&entity| world.has::<ScreenEffects>(entity)).unwrap();
    world.insert(camera, Transform::from_xyz(0.3, 0.3, 3.0)).unwrap();
    let cloth = Material::default().with_shader(world.assets().load("flag.wgsl")).with_bounds_margin(0.3);
    world.spawn((MeshRenderer::new(Mesh::sphere(0.9), cloth), Transform::from_xyz(0.8, 0.7, -2.0)));
    stage.picture().resembles("shaders");
    assert_eq!(stage.renderer.take_faults(), [""; 0]);
    stage.renderer.finish().unwrap();
}
