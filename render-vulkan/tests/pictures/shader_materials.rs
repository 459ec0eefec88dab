//! Materials with a game's own shader.

use std::time::Duration;

use leveret_assets::ShaderParameter;
use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::{Vec2, Vec3, Vec4};

use crate::stage::*;

/// A shader whose statements change `out`, after some declarations.
pub fn surface(declarations: &str, statements: &str) -> Handle<Shader> {
    let hook = "@surface fn paint(point: Point, standard: Surface) -> Surface";
    Shader::new(&format!("{declarations}\n{hook} {{ var out = standard; {statements} return out; }}")).unwrap().into()
}

fn vertex(statements: &str) -> Handle<Shader> {
    let hook = "@vertex fn shift(standard: Vertex) -> Vertex";
    Shader::new(&format!("{hook} {{ var out = standard; {statements} return out; }}")).unwrap().into()
}

#[test]
fn a_surface_starts_from_the_standard_one_and_is_then_lit() {
    let mut stage = Stage::new();
    stage.sun([0.0, 0.0, 9.0]);
    let halved = Material::default().with_shader(surface("", "out.color *= 0.5; out.roughness = 1.0;"));
    stage.card(1.5, halved, [-3.0, 0.0, 0.0]);
    stage.card(1.5, matt_grey(), [3.0, 0.0, 0.0]);
    let turned = surface("", "out.normal = vec3f(0.0, 0.0, -7.0); out.emissive.g = 0.5;");
    stage.card(1.5, matt_grey().with_shader(turned), [0.0, 0.0, 0.0]);
    let picture = stage.last_picture();
    picture.expect(-3.0, 0.0, picture.at(3.0, 0.0), "it is lit as a material with those values is");
    assert!(picture.at(3.0, 0.0)[0] > 100);
    let [red, green, _] = picture.at(0.0, 0.0);
    assert!(red == 0 && green > 100, "its normal faces away from the sun, so only its glow shows");
}

#[test]
fn a_point_knows_its_place_its_entity_and_the_time() {
    let shader = Shader::new(
        "@vertex fn mark(standard: Vertex) -> Vertex {
            var out = standard;
            out.custom = vec4f(standard.origin, 0.0);
            return out;
        }
        @surface fn show(point: Point, standard: Surface) -> Surface {
            var out = standard;
            let is_right = vec3(point.uv.x > 0.5, point.local_position.x > 0.0, point.position.x > point.custom.x);
            let is_facing = point.is_front && point.toward_camera.z > 0.9 && point.normal.z > 0.9;
            let upper = select(vec3f(0.0), vec3f(1.0), is_right) * f32(is_facing);
            out.color = select(point.tint.rgb * step(1.0, time()), upper, point.pixel.y < picture_size().y / 2.0);
            return out;
        }",
    );
    let mut stage = Stage::new();
    let first = stage.card(3.0, unlit(0).with_shader(shader.unwrap()), [-2.0, 0.0, 0.0]);
    let second = stage.card(3.0, unlit(0), [2.0, 0.0, 0.0]);
    let shared = stage.world().get::<MeshRenderer>(first).unwrap().clone();
    stage.world().insert(second, (shared, Tint(Color::hex(0x00ff00)))).unwrap();
    let picture = stage.picture();
    for center in [-2.0, 2.0] {
        picture.expect(center - 1.0, 1.0, BLACK, "left of the middle by every measure");
        picture.expect(center + 1.0, 1.0, WHITE, "right of it by every measure");
    }
    picture.expect(2.0, -1.0, BLACK, "a second has not passed");
    for _ in 0..12 {
        stage.game.frame(Duration::from_millis(100)).unwrap();
    }
    assert_eq!(stage.draw().draw_calls, 1, "they are instances");
    let picture = stage.last_picture();
    picture.expect(-2.0, -1.0, WHITE, "it has no tint");
    picture.expect(2.0, -1.0, GREEN, "its own tint");
}

#[test]
fn shadows_follow_moved_vertices_and_cut_holes() {
    let mut stage = Stage::new();
    // Shadows fall 2 to the left of what is 2 above the wall.
    stage.sun([9.0, 0.0, 9.0]);
    stage.card(8.0, matt_grey(), [0.0; 3]);
    let raised = unlit(0xff0000).with_shader(vertex("out.position.y += 2.0 * standard.color.r;"));
    stage.card(1.0, raised.with_bounds_margin(2.0), [1.0, 0.0, 2.0]);
    let cut = unlit(0x00ff00).with_shader(surface("", "out.alpha = step(0.5, point.uv.x);"));
    stage.card(1.6, cut.with_alpha_mode(AlphaMode::Mask { cutoff: 0.5 }), [1.0, -2.0, 2.0]);
    let picture = stage.last_picture();
    let is_lit = |x, y| picture.at(x, y)[2] > 100;
    picture.expect(1.1, 2.2, RED, "the card has moved up");
    picture.expect(-1.0, 2.0, BLACK, "and so has its shadow");
    assert!(is_lit(1.1, 0.0) && is_lit(-1.0, 0.0), "neither is where the mesh has it");
    picture.expect(1.5, -2.2, GREEN, "the right half is kept");
    picture.expect(-0.6, -2.0, BLACK, "and casts a shadow");
    assert!(is_lit(0.7, -2.2) && is_lit(-1.4, -2.0), "the left half hides neither the wall nor the sun");
}

#[test]
fn a_margin_keeps_what_a_shader_brings_into_view() {
    let mut stage = Stage::new();
    let fetched = unlit(0xff0000).with_shader(vertex("out.position.x -= 10.0;"));
    stage.card(1.0, fetched.clone().with_bounds_margin(10.0), [10.0, 2.0, 0.0]);
    stage.card(1.0, fetched.clone(), [10.0, -2.0, 0.0]);
    stage.card(1.0, fetched.with_bounds_margin(f32::NAN), [12.0, 0.0, 0.0]);
    let picture = stage.last_picture();
    picture.expect(0.0, 2.0, RED, "its margin reaches into the view");
    picture.expect(0.0, -2.0, BACKGROUND, "with none it is culled");
    picture.expect(2.0, 0.0, BACKGROUND, "a margin that is no number is none");
}

#[test]
fn a_shader_sets_how_much_a_blended_material_hides() {
    let mut stage = Stage::new();
    let veil = unlit(0xff0000).with_shader(surface("", "out.alpha = select(0.5, 0.0, point.uv.x > 0.5);"));
    stage.card(4.0, veil.with_alpha_mode(AlphaMode::Blend), [0.0; 3]);
    let picture = stage.last_picture();
    picture.expect(-1.0, 0.0, [188, 0, 188], "half of each in linear light");
    picture.expect(1.0, 0.0, BACKGROUND, "none of it");
}

#[test]
fn each_kind_of_parameter_arrives_and_has_a_default() {
    let shader = surface(
        "const HALF = vec2f(0.5);
        var<uniform> number = 0.5;
        var<uniform> whole = -3;
        var<uniform> count: u32;
        var<uniform> flag = true;
        var<uniform> pair = HALF;
        var<uniform> triple = vec3f(vec2f(), 0.5);
        var<uniform> color = vec4f(HALF, 0, 1);
        var colors: texture_2d<f32>;
        var colors_sampler: sampler;
        @linear var numbers: texture_2d<f32>;",
        "let sampled = textureSample(colors, colors_sampler, vec2f(0.45)).r;
        out.color = array(
            vec3f(number, f32(whole == -3), f32(count)),
            vec3f(f32(flag), pair),
            triple,
            color.rgb * color.a,
            vec3f(sampled, textureLoad(numbers, vec2u(), 0).r, 0.0),
        )[u32(point.uv.x * 5.0)];",
    );
    let texture = Handle::new(Texture::from_fn(2, 1, |x, _| [[128, 0][x as usize]; 4]));
    let plain = unlit(0).with_shader(shader);
    let given = plain.clone().with_parameter("number", 1.0).with_parameter("whole", 4).with_parameter("count", 1_u32);
    let given = given.with_parameter("flag", false).with_parameter("pair", Vec2::Y).with_parameter("triple", Vec3::X);
    let given = given.with_parameter("color", Color::hex(0x336699)).with_parameter("numbers", texture.clone());
    let mut stage = Stage::new();
    stage.card(2.5, plain, [0.0, 2.0, 0.0]);
    let nearest = ShaderParameter::Texture { texture, sampler: Sampler::NEAREST };
    stage.card(2.5, given.with_parameter("colors", nearest), [0.0, -2.0, 0.0]);
    let picture = stage.picture();
    let defaults = [[188, 255, 0], [255, 188, 188], [0, 0, 188], [188, 188, 0], [255, 255, 0]];
    let values = [[255, 0, 255], [0, 0, 255], RED, [0x33, 0x66, 0x99], [128, 188, 0]];
    for ((x, default), value) in [-1.0, -0.5, 0.0, 0.5, 1.0].into_iter().zip(defaults).zip(values) {
        picture.expect(x, 2.0, default, "the shader's own values, and white textures");
        picture.expect(x, -2.0, value, "the material's values, with only the texture of colours decoded");
    }
    assert_eq!(stage.renderer.take_faults(), [""; 0]);
    stage.renderer.finish().unwrap();
}

#[test]
fn a_parameter_changes_in_every_frame_and_what_does_not_fit_is_told_once() {
    let declared =
        "var<uniform> level = 0.0; var<uniform> steps = 1u; var<uniform> glow = 0.0; var map: texture_2d<f32>;";
    let shader = surface(declared, "out.color = vec3f(level, f32(steps), glow);");
    let material = unlit(0).with_shader(shader).with_parameter("levle", 1).with_parameter("map", Vec4::ONE);
    let mut stage = Stage::new();
    let card = stage.card(2.0, material.with_parameter("glow", f32::NAN), [0.0; 3]);
    let bytes = stage.settled_gpu_bytes();
    for step in 1..=8 {
        let renderer = stage.world().get_mut::<MeshRenderer>(card).unwrap();
        renderer.set_parameter("level", step as f32 / 8.0);
        renderer.set_parameter("steps", step as f32 + 0.5);
        stage.draw();
    }
    assert_eq!(stage.settled_gpu_bytes(), bytes);
    stage.picture().expect(0.0, 0.0, [255, 255, 0], "the last level, and defaults for the rest");
    let expected = [
        "a shader made in code: `glow` is of type `f32`, but is given a number that is not finite",
        "a shader made in code has no parameter `levle`. Did you mean `level`?",
        "a shader made in code: `map` is of type `texture_2d<f32>`, but is given 4 numbers",
        "a shader made in code: `steps` is of type `u32`, but is given a number that is not whole",
    ];
    assert_eq!(stage.renderer.take_faults(), expected);
    stage.renderer.finish().unwrap();
}

#[test]
fn a_shader_may_use_the_names_of_the_renderer_the_interface_and_wgsl() {
    let declared = "struct Varying { position: f32, x: f32 }
        struct Vertex { time: f32 }
        const UNLIT = false;
        const x = 1.0;
        var<uniform> material = 0.5;
        var<private> view: Varying;
        fn saturate(number: f32) -> f32 { return 0.0; }
        fn time() -> f32 { return Vertex(x).time; }
        fn standard_surface() -> vec3f { view.x = material; return vec3f(time(), view.x, saturate(1.0)); }";
    let mut stage = Stage::new();
    let shader = surface(declared, "let camera_up = camera_up(); out.color = standard_surface() * camera_up.y;");
    stage.card(2.0, unlit(0).with_shader(shader), [0.0; 3]);
    stage.last_picture().expect(0.0, 0.0, [255, 188, 0], "each name means what the shader declares");
}

#[test]
fn a_shader_at_the_limits_of_nesting_draws() {
    let calls = (1..31).map(|depth| format!("fn call{depth}() -> f32 {{ return call{}(); }}\n", depth - 1));
    let declared = String::from_iter(calls) + "fn call0() -> f32 { return 1.0; }";
    let statements = [
        format!("let one = point.tint.r; out.color.r = {}one{};", "abs(".repeat(31), ")".repeat(31)),
        format!("out.color.g = one{};", " * one".repeat(120)),
        format!("{} out.color.b = call30(); {}", "if one > 0.0 {".repeat(30), "}".repeat(30)),
        format!("let no = one < 0.0; {} {{ return out; }}", "if no { out.alpha = 0.0; } else ".repeat(100) + "if no"),
    ];
    let mut stage = Stage::new();
    stage.card(2.0, unlit(0).with_shader(surface(&declared, &statements.concat())), [0.0; 3]);
    stage.last_picture().expect(0.0, 0.0, WHITE, "each channel is set at the bottom of a deep chain");
}

#[test]
fn a_vertex_is_moved_after_its_joints_have() {
    use leveret_assets::{Deformation, Influence, Skin, Skinned};
    let mut stage = Stage::new();
    let cube = Mesh::cuboid(Vec3::ONE);
    let influences = vec![Influence::only(0); cube.vertices().len()];
    let cube = cube.with_deformation(Deformation::default().with_influences(influences)).unwrap();
    let joint = stage.world().spawn(Transform::from_xyz(20.0, 1.0, 0.0));
    let skinned = Skinned::new(Skin::new(vec![Default::default()]), vec![joint]);
    let material = unlit(0xff0000).with_shader(vertex("out.position += vec3f(-18.0, standard.position.y, 0.0);"));
    stage.world().spawn((MeshRenderer::new(cube, material.with_bounds_margin(18.0)), skinned));
    let picture = stage.last_picture();
    picture.expect(2.0, 2.8, RED, "the height that the joint gave is doubled, and the margin is around the pose");
    picture.expect(2.0, 0.7, BACKGROUND, "so it starts at 1");
}

/// Branches on uniforms alone crash old lavapipe, unless `Adapter::most_uniforms` is heeded.
#[test]
fn a_plain_colour_is_lit_and_shadowed() {
    let plain = surface("var<uniform> is_grey = true;", "out.color = vec3f(1.0); if is_grey { out.color *= 0.5; }");
    let mut stage = Stage::new();
    stage.sun([-1.0, 0.0, 1.0]);
    stage.card(8.0, matt_grey().with_shader(plain), [0.0; 3]);
    stage.card(1.0, matt_grey().with_shader(surface("", "out.color = vec3f(0.5);")), [0.0, 3.0, 3.0]);
    let picture = stage.last_picture();
    picture.expect(3.0, 3.0, BLACK, "the small card's shadow falls here");
    assert!(picture.at(-3.0, 3.0)[0] > 100);
}
