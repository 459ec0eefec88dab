//! What is refused of a shader, before any of it reaches Vulkan.

use leveret_assets::Shader;

const EFFECT: &str = "@effect fn same(pixel: Pixel) -> vec3f { return pixel.color; }\n";

/// The fault must be at the `^` in `marked`, which is no part of the shader.
#[track_caller]
fn refused(marked: &str, cause: &str) {
    let (before, after) = marked.split_once('^').unwrap();
    let place = (before.matches('\n').count() + 1, before.rsplit('\n').next().unwrap().len() + 1);
    let error = Shader::new(&[before, after].concat()).unwrap_err();
    assert!(error.cause.contains(cause) && (error.line, error.column) == place, "{error}, and not at {place:?}");
    assert!(!error.cause.contains("__") && !error.cause.contains('\n'), "{error}");
}

#[track_caller]
fn refused_beside_an_effect(marked: &str, cause: &str) {
    refused(&[EFFECT, marked].concat(), cause);
}

#[test]
fn a_fault_is_placed_in_the_games_own_text_and_names() {
    refused_beside_an_effect("const a = 1.0;\nfn b() -> f32 { return a * time() * ^c; }", "`c`");
    refused_beside_an_effect("fn b(pixel: Pixel) -> f32 { return pixel.^alpha; }", "`alpha`");
    refused_beside_an_effect("fn b() { let a = 1.0 ^}", "expected `;`");
    refused_beside_an_effect("fn b() { let ^a: f32 = Pixel(); }", "`Pixel`");
    refused_beside_an_effect("fn ^same() {}", "redefinition of `same`");
    refused_beside_an_effect("fn ^again() { again(); }", "recursive");
    refused_beside_an_effect("^fn b() -> f32 { }", "`b` must return a `f32` on every path");
    refused_beside_an_effect(
        "fn b() { var a = vec3f(); a = ^vec4f(time()); }",
        "`vec4<f32>` cannot be assigned to a `vec3<f32>`",
    );
    refused_beside_an_effect("fn b(p: Pixel) { _ = ^p.uv * p.color; }", "with `vec2<f32>` and `vec3<f32>`");
    refused_beside_an_effect("fn b() { } var a = 1; ^}", "closes nothing");
    refused_beside_an_effect("// \u{a0}\nfn^\u{a0}b() {}", "U+00A0");
    refused_beside_an_effect("^/* /* */", "no `*/`");
    refused_beside_an_effect("^fn", "expected a name");
}

#[test]
fn nothing_of_the_renderer_can_be_named() {
    for name in ["view", "picture", "FARTHEST", "TONE_MAPPED", "safe_normalize", "Vertex"] {
        refused_beside_an_effect(&format!("fn b() {{ _ = ^{name}; }}"), "no definition");
    }
    refused("@vertex fn a(v: Vertex) -> Vertex { _ = ^color_at(v.uv); return v; }", "no definition");
    refused_beside_an_effect("fn b() { _ = ^Pixel(vec3f(), vec2f()); }", "may gain fields");
}

#[test]
fn hooks_must_be_there_once_and_fit() {
    refused("^", "a shader needs a function marked");
    refused("^fn surface() {} // @effect", "a shader needs a function marked");
    refused("^@surfce fn a() {}", "`@surfce` cannot be used");
    refused(
        "@surface fn ^a(s: Surface) -> Surface { return s; }",
        "`fn a(point: Point, standard: Surface) -> Surface`",
    );
    refused("@effect fn ^a(p: Pixel) -> vec4f { return vec4f(); }", "`fn a(pixel: Pixel) -> vec3f`");
    refused("struct Vertex { a: f32 } @vertex fn ^a(v: Vertex) -> Vertex { return v; }", "`@vertex` needs");
    refused("@vertex fn ^a(v: Vertex) -> Vertex { _ = dpdx(v.uv); return v; }", "no neighbouring pixels");
    refused("@effect fn ^a(p: Pixel) -> vec3f { workgroupBarrier(); return p.color; }", "compute");
    refused("@vertex fn a(v: Vertex) -> Vertex { return v; } @effect fn ^b() {}", "cannot share a shader");
    refused_beside_an_effect("^@effect fn b() {}", "on an earlier function too");
    refused_beside_an_effect("fn b() { ^discard; }", "`Mask`");
}

#[test]
fn what_cannot_be_bound_is_refused() {
    for (marked, cause) in [
        ("^var<storage, read_write> a: array<f32>;", "`var<storage>`"),
        ("^var<workgroup> a: f32;", "`var<workgroup>`"),
        ("^@group(0) @binding(0) var<uniform> a: f32;", "bound by their names"),
        ("^@compute @workgroup_size(1) fn a() {}", "`@compute` cannot be used"),
        ("^@fragment fn a() {}", "`@fragment` cannot be used"),
        ("^override a = true;", "`override`"),
        ("^enable f16;", "directive"),
        ("var ^a: texture_cube<f32>;", "nothing can be bound to `a`"),
        ("var ^a: texture_2d<u32>;", "nothing can be bound to `a`"),
        ("var ^a = 1.0;", "nothing can be bound to `a`"),
        ("var ^a: sampler;", "named after its texture"),
        ("^@linear var<uniform> a: f32;", "of a texture"),
        ("var<uniform> ^a: mat4x4f;", "a parameter is an `f32`"),
        ("var<uniform> a = 1.0; ^fn b() { a = 2.0; }", "changes the parameter `a`"),
    ] {
        refused_beside_an_effect(marked, cause);
    }
}

#[test]
fn each_limit_is_told() {
    let many = |count, line: &str| {
        String::from_iter(
            (1..=count).map(|at: usize| line.replace('#', &at.to_string()).replace('$', &(at - 1).to_string())),
        )
    };
    for (marked, cause) in [
        (many(4, "var a#: texture_2d<f32>;") + "var ^b: texture_2d<f32>;", "4 textures"),
        (many(64, "var<uniform> a# = 1.0;") + "var<uniform> ^b = 1.0;", "64 `var<uniform>`s"),
        (many(249, "const a# = 1;") + "const ^b = 1;", "250 things"),
        (format!("const a = {}^{}", "(".repeat(32), "(".repeat(100_000)), "32 deep"),
        (format!("const a = {}^{}1;", "!".repeat(127), "!".repeat(100_000)), "128 operators"),
        (format!("const a = 1{}^{};", "+1".repeat(127), "+1".repeat(100_000)), "128 operators"),
        (format!("fn a() {{ {}^else {{}} }}", "if b {} else ".repeat(128) + "if b {} "), "128 operators"),
        (many(31, "fn a#() { a$(); }") + "fn a0() {} ^fn b() { a31(); }", "calls may be nested only 32"),
        (many(14, "fn a#() { a$(); a$(); }") + "fn a0() { _ = time(); } ^fn b() { a14(); a14(); }", "50000 operations"),
        ("^var<private> a: array<f32, 100000000>;".into(), "16384 bytes"),
        ("fn a() { ^var b: array<f32, 5000>; }".into(), "16384 bytes"),
    ] {
        refused_beside_an_effect(&marked, cause);
    }
    refused(&format!("^{EFFECT}{}", " ".repeat(256 << 10)), "a shader may have 262144");
}

#[test]
fn a_shader_that_is_half_typed_never_fails_the_compiler() {
    let whole = include_str!("../../../docs/shaders.md").split("// dissolve.wgsl").nth(1).unwrap();
    let whole = whole.split("```").next().unwrap().trim();
    for at in 0..whole.len() {
        assert!(!Shader::new(&whole[..at]).unwrap_err().cause.contains("compiler failed"), "cut at {at}");
        if let Err(error) = Shader::new(&[&whole[..at], &whole[at + 1..]].concat()) {
            assert!(!error.cause.contains("compiler failed") && !error.cause.contains("__"), "without {at}: {error}");
        }
    }
}
