use leveret_assets::prelude::*;
use leveret_core::Transform;
use leveret_core::math::UVec2;

use super::glowing;
use crate::stage::*;

const PIXEL: f32 = 8.0 / SIDE as f32;

#[test]
fn bright_light_glows_evenly_in_its_own_colour_over_the_clear_colour() {
    let mut stage = Stage::new();
    stage.card(1.0, glowing(Color::linear(30.0, 0.0, 0.0)), [0.0; 3]);
    stage.picture().expect(0.8, 0.0, BACKGROUND, "there is no bloom yet");
    stage.give_camera(Bloom::default());
    let picture = stage.last_picture();
    let reds = [0.7, 1.0, 1.5, 2.0].map(|x| picture.at(x, 0.0)[0]);
    assert!(reds[0] > 100 && reds.is_sorted_by(|near, far| near > far), "it fades outward: {reds:?}");
    let right = picture.at(1.03, 0.0);
    assert_eq!(right[1], 0, "the glow is red, though the card is nearly white");
    for (x, y) in [(-1.03, 0.0), (0.0, 1.03), (0.0, -1.03)] {
        picture.expect(x, y, right, "it is the same on all sides");
    }
}

#[test]
fn only_what_passes_the_threshold_after_exposure_glows() {
    let mut stage = Stage::at_night();
    stage.card(2.0, glowing(Color::WHITE * 0.9), [0.0; 3]);
    let mut beside = |bloom: Bloom, stops| stage.give_camera((bloom, Exposure::new(stops))).picture().at(1.2, 0.0)[0];
    assert_eq!(beside(Bloom::default(), 0.0), 0);
    assert!(beside(Bloom::default(), 2.0) > 40);
    assert!(beside(Bloom::default().with_threshold(0.0), 0.0) > 20);
}

#[test]
fn the_glow_is_the_same_at_any_resolution() {
    let mut stage = Stage::at_night();
    stage.card(1.0, glowing(Color::WHITE * 10.0), [0.0; 3]);
    stage.give_camera(Bloom::default());
    let profiles = [[128, 128], [257, 181], [200, 333]].map(|size| {
        let size = UVec2::from(size);
        stage.renderer.resize(size);
        let picture = stage.picture();
        [0.9, 1.3, 1.8].map(|y| picture.0.pixel(size.x / 2, (size.y as f32 * (0.5 + y / 8.0)) as u32)[0])
    });
    for profile in profiles {
        assert!(profile.iter().zip(profiles[0]).all(|(a, b)| *a > 5 && a.abs_diff(b) <= 8), "{profiles:?}");
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_tiny_light_glows_steadily_as_it_moves() {
    let mut stage = Stage::at_night();
    let spark = stage.card(2.0 * PIXEL, glowing(Color::WHITE * 40.0), [0.0; 3]);
    stage.give_camera(Bloom::default().with_intensity(1.0));
    let glows = [0.0, 0.5, 1.0, 2.5, 4.0, 7.5].map(|pixels| {
        let x = pixels * PIXEL;
        stage.world().get_mut::<Transform>(spark).unwrap().translation.x = x;
        stage.picture().at(x, 0.8)[0]
    });
    assert!(glows.iter().all(|glow| *glow > 20 && glow.abs_diff(glows[0]) <= glows[0] / 8), "{glows:?}");
}

#[test]
fn one_blinding_pixel_does_not_flood_the_picture() {
    let mut stage = Stage::at_night();
    stage.card(PIXEL, glowing(Color::WHITE * 1e9), [PIXEL * 0.5, PIXEL * 0.5, 0.0]);
    stage.give_camera(Bloom::default());
    let picture = stage.last_picture();
    assert!(picture.at(0.2, 0.0)[0] > 40 && picture.at(1.5, 0.0)[0] < 20, "{:?}", picture.at(1.5, 0.0));
}

#[test]
fn three_lamps_resemble_their_reference() {
    let mut stage = Stage::at_night();
    for (x, [r, g, b]) in [(-2.5, [4.0, 0.4, 0.1]), (0.0, [0.5, 12.0, 1.0]), (2.5, [3.0, 6.0, 40.0])] {
        let lamp = MeshRenderer::new(Mesh::sphere(0.5), glowing(Color::linear(r, g, b)));
        stage.world().spawn((lamp, Transform::from_xyz(x, x * 0.6, 0.0)));
    }
    stage.give_camera((Bloom::default(), ToneMapping::Aces));
    stage.last_picture().resembles("bloom");
}
