//! A game's own full-screen effects.

use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::Vec2;

use crate::stage::*;

fn effect(color: &str) -> ScreenEffect {
    let source = format!("var<uniform> amount = 1.0; @effect fn change(pixel: Pixel) -> vec3f {{ return {color}; }}");
    ScreenEffect::new(Shader::new(&source).unwrap())
}

impl Stage {
    fn picture_with<const COUNT: usize>(&mut self, effects: [ScreenEffect; COUNT]) -> Picture {
        let camera = self.camera;
        self.world().insert(camera, ScreenEffects(effects.into())).unwrap();
        self.picture()
    }
}

/// Gives off four times the most that a display shows.
fn glaring() -> Material {
    Material::new(Color::BLACK).with_emissive(Color::WHITE * 4.0)
}

#[test]
fn effects_run_in_their_order_in_linear_light() {
    let mut stage = Stage::new();
    stage.card(2.0, unlit(0x336699), [0.0; 3]);
    let (dim, invert) = (effect("pixel.color * amount").with_parameter("amount", 0.5), effect("1.0 - pixel.color"));
    stage.picture_with([dim.clone(), invert.clone()]).expect(3.0, 3.0, [255, 255, 188], "blue is dimmed first");
    stage.picture_with([invert.clone(), dim.clone()]).expect(3.0, 3.0, [188, 188, 0], "blue is inverted first");
    let early = dim.clone().with_stage(EffectStage::BeforeToneMapping);
    stage.picture_with([invert.clone(), early]).expect(3.0, 3.0, [255, 255, 188], "the stage counts before the order");
    let mut off = dim;
    off.enabled = false;
    let picture = stage.picture_with([invert.clone(), off, invert]);
    picture.expect(0.0, 0.0, [0x33, 0x66, 0x99], "two inversions lose nothing, and what is off does nothing");
    stage.renderer.finish().unwrap();
}

#[test]
fn only_an_effect_before_tone_mapping_sees_light_above_one() {
    let mut stage = Stage::new();
    stage.card(2.0, glaring(), [0.0; 3]);
    let plain = stage.picture();
    let darken = effect("select(pixel.color, vec3f(0.0), pixel.color.r > 3.0)");
    stage.picture_with([darken.clone()]).expect(0.0, 0.0, plain.at(0.0, 0.0), "the display's colours end at 1");
    stage.picture_with([darken.with_stage(EffectStage::BeforeToneMapping)]).expect(0.0, 0.0, BLACK, "the light is 4");
    stage.renderer.finish().unwrap();
}

#[test]
fn what_an_effect_moves_is_tone_mapped_as_it_was_where_it_came_from() {
    let mut stage = Stage::new();
    stage.card(2.0, Material::new(Color::BLACK).with_emissive(Color::WHITE), [-2.0, 0.0, 0.0]);
    stage.card(2.0, unlit(0xffffff), [2.0, 0.0, 0.0]);
    let lit = stage.picture().at(-2.0, 0.0);
    assert!(lit[0] < 250, "tone mapping bends a light of 1");
    let mirror = effect("color_at(vec2f(1.0 - pixel.uv.x, pixel.uv.y))");
    for stage_of_effect in [EffectStage::BeforeToneMapping, EffectStage::AfterToneMapping] {
        let picture = stage.picture_with([mirror.clone().with_stage(stage_of_effect)]);
        picture.expect(2.0, 0.0, lit, "the lit card is now on the right");
        picture.expect(-2.0, 0.0, WHITE, "and the unlit one is still exact");
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn an_effect_knows_how_far_away_each_pixel_is_and_where() {
    let mut stage = Stage::new();
    stage.card(2.0, unlit(0), [-2.0, 2.0, 0.0]);
    let nearer = "@vertex fn near(v: Vertex) -> Vertex { var out = v; out.position.z += 10.0; return out; }";
    stage.card(1.0, unlit(0).with_shader(Shader::new(nearer).unwrap()), [1.0, -1.0, 0.0]);
    let shown = effect("vec3f(depth_at(pixel.uv) / 40.0, position_at(pixel.uv).yz / vec2f(4.0, 20.0))");
    let picture = stage.picture_with([shown]);
    picture.expect(-2.0, 2.0, [188, 187, 0], "20 ahead, at a height of 2");
    picture.expect(2.0, -2.0, [137, 0, 188], "10 ahead, where its own shader put it");
    picture.expect(2.0, 2.0, [255, 255, 0], "the background is very far");

    let camera = stage.camera;
    stage.world().insert(camera, Camera::default().with_orthographic_height(8.0).with_far(30.0)).unwrap();
    let picture = stage.last_picture();
    picture.expect(-2.0, 2.0, [188, 187, 0], "the same with no perspective");
    picture.expect(2.0, -2.0, [225, 0, 0], "the background is at the far plane");
}

#[test]
fn each_camera_has_its_own_effects_over_its_own_picture() {
    let mut stage = Stage::new();
    let halves = effect("vec3f(step(vec2f(0.5), pixel.uv), f32(picture_size().x != 64.0))");
    let corner = (Viewport::new(Vec2::splat(0.5), Vec2::ONE), ScreenEffects(vec![halves]));
    stage.world().spawn((Camera::default().with_priority(1), corner, Transform::from_xyz(0.0, 0.0, 20.0)));
    let picture = stage.last_picture();
    picture.expect(-1.0, 1.0, BACKGROUND, "the main camera has none");
    picture.expect(1.0, -1.0, BLACK, "the top left of the viewport");
    picture.expect(3.0, -1.0, RED, "its top right");
    picture.expect(1.0, -3.0, GREEN, "its bottom left");
}

#[test]
fn a_shader_of_the_other_kind_is_left_out_and_told_of() {
    let mut stage = Stage::new();
    stage.card(2.0, unlit(0xff0000).with_shader(effect("vec3f(0.0)").shader), [0.0; 3]);
    let misplaced = ScreenEffect::new(crate::shader_materials::surface("", ""));
    stage.picture_with([misplaced]).expect(0.0, 0.0, RED, "the material is drawn without its shader");
    let expected = [
        "a shader made in code is an `@effect`, so a material cannot use it",
        "a shader made in code has no `@effect` function, so a camera cannot use it",
    ];
    assert_eq!(stage.renderer.take_faults(), expected);
    stage.renderer.finish().unwrap();
}
