use leveret_assets::prelude::*;

use super::glowing;
use crate::stage::*;

const MAPPINGS: [ToneMapping; 4] = [ToneMapping::Neutral, ToneMapping::Aces, ToneMapping::Agx, ToneMapping::Off];

#[test]
fn each_stop_doubles_what_is_lit_and_nothing_else() {
    let mut stage = Stage::new();
    stage.card(1.0, glowing(Color::WHITE * 0.125), [-3.0, 0.0, 0.0]);
    stage.card(1.0, glowing(Color::WHITE * 8.0), [-1.0, 0.0, 0.0]);
    stage.card(1.0, unlit(0x808080), [1.0, 0.0, 0.0]);
    let mut glass = glowing(Color::linear(8.0, 0.0, 0.0)).with_alpha_mode(AlphaMode::Blend);
    glass.base_color.a = 0.5;
    stage.card(1.0, glass, [3.0, 0.0, 0.0]);

    stage.give_camera(Exposure::new(2.0)).picture().expect(-3.0, 0.0, [188; 3], "an eighth becomes a half");
    stage.give_camera(Exposure::new(-4.0));
    let picture = stage.last_picture();
    picture.expect(-1.0, 0.0, [188; 3], "8 becomes a half");
    picture.expect(1.0, 0.0, [128; 3], "it is unlit");
    picture.expect(0.0, 3.0, BACKGROUND, "so is the clear colour");
    picture.expect(3.0, 0.0, [137, 0, 188], "the glass is dimmed, and not what shows through it");
}

#[test]
fn the_sky_and_its_fog_are_exposed_too() {
    let mut stage = Stage::new();
    let grey = Color::WHITE * 0.125;
    let sky = Environment::default().with_sky(Sky::gradient(grey, grey, grey));
    stage.give_camera(Exposure::new(2.0)).world().insert_resource(sky.clone());
    stage.picture().expect(0.0, 3.0, [188; 3], "an eighth becomes a half");
    stage.card(2.0, unlit(0xff0000), [0.0; 3]);
    stage.world().insert_resource(sky.with_fog(Fog::new(0.1)));
    stage.last_picture().expect(0.0, 0.0, [188; 3], "thick fog has the sky's colour");
}

#[test]
fn by_default_colours_keep_their_hue_until_they_are_very_bright() {
    let mut stage = Stage::new();
    for (x, red) in [(-2.0, 0.5), (0.0, 2.0), (2.0, 200.0)] {
        stage.card(1.0, glowing(Color::linear(red, 0.0, 0.0)), [x, 0.0, 0.0]);
    }
    let picture = stage.picture();
    picture.expect(-2.0, 0.0, [188, 0, 0], "it is below the knee");
    picture.expect(0.0, 0.0, [250, 0, 0], "it is compressed, and still red");
    picture.expect(2.0, 0.0, [255, 253, 253], "it is white hot");
    stage.give_camera(ToneMapping::Off);
    stage.last_picture().expect(2.0, 0.0, RED, "it is only cut off");
}

#[test]
fn every_mapping_rises_from_black_to_white_and_keeps_grey_grey() {
    let mut stage = Stage::new();
    let lights = [0.0, 0.02, 0.18, 0.5, 0.9, 1e4];
    for (x, light) in (-3..).zip(lights) {
        stage.card(1.0, glowing(Color::WHITE * light), [x as f32, 0.0, 0.0]);
    }
    // Middle grey, which is 118 in sRGB, stays near its place.
    for (mapping, middle) in MAPPINGS.into_iter().zip([118, 120, 127, 118]) {
        let picture = stage.give_camera(mapping).picture();
        let shown = [-3.0, -2.0, -1.0, 0.0, 1.0, 2.0].map(|x| picture.at(x, 0.0)[1]);
        assert!(shown.is_sorted_by(|darker, brighter| darker < brighter), "{mapping:?}: {shown:?}");
        picture.expect(-3.0, 0.0, BLACK, &format!("{mapping:?} of no light"));
        picture.expect(-1.0, 0.0, [middle; 3], &format!("{mapping:?} of middle grey"));
        picture.expect(2.0, 0.0, WHITE, &format!("{mapping:?} of very much light"));
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn all_256_unlit_levels_keep_their_bytes_under_every_mapping_and_bloom() {
    let mut stage = Stage::new();
    let levels = Texture::from_fn(16, 16, |x, y| [(y * 16 + x) as u8, 0, 255, 255]);
    stage.card(8.0, unlit(0xffffff).with_texture(TextureMap::new(levels).with_sampler(Sampler::NEAREST)), [0.0; 3]);
    let plain = stage.picture();
    for mapping in MAPPINGS {
        let picture = stage.give_camera((mapping, Bloom::default().with_threshold(0.0))).picture();
        let changed = picture.0.pixels().iter().zip(plain.0.pixels()).filter(|(after, before)| after != before);
        assert_eq!(changed.count(), 0, "{mapping:?}");
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_level_between_two_bytes_is_dithered() {
    let mut stage = Stage::new();
    stage.card(8.0, glowing(Color::srgb(20.5 / 255.0, 0.0, 0.0)), [0.0; 3]);
    stage.give_camera(ToneMapping::Neutral);
    let picture = stage.last_picture();
    let reds = Vec::from_iter((0..16).map(|at| picture.0.pixel(60 + at % 4, 60 + at / 4)[0]));
    assert!(reds.iter().all(|red| matches!(red, 20 | 21)), "{reds:?}");
    assert!(matches!(reds.iter().filter(|red| **red == 21).count(), 6..=10), "{reds:?}");
}
