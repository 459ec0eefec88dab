use leveret_assets::prelude::*;
use leveret_core::math::Quat;
use leveret_core::{Entity, Transform};
use leveret_render_vulkan::RenderOptions;

use super::glowing;
use crate::stage::*;

/// The greens of a row of pixels, which the nearly level top edge of a card crosses in the middle 16 of them.
fn along_edge(mut stage: Stage, material: Material, choice: AntiAliasing) -> Vec<u8> {
    let card = stage.card(7.0, material, [0.0, -3.5 + 4.0 / SIDE as f32, 0.0]);
    greens_after_turning(stage, card, choice)
}

fn greens_after_turning(mut stage: Stage, card: Entity, choice: AntiAliasing) -> Vec<u8> {
    let transform = stage.world().get_mut::<Transform>(card).unwrap();
    let turn = Quat::from_rotation_z((1.0_f32 / 16.0).atan());
    (transform.translation, transform.rotation) = (turn * transform.translation, turn * transform.rotation);
    stage.give_camera(choice);
    let picture = stage.last_picture();
    (52..76).map(|x| picture.0.pixel(x, SIDE / 2 - 1)[1]).collect()
}

/// How many different levels lie well between dark and bright.
fn shades(row: &[u8]) -> usize {
    assert!(row.is_sorted() && row[0] == 0 && row[row.len() - 1] > 250, "it goes from dark to bright: {row:?}");
    row.chunk_by(|a, b| a.abs_diff(*b) < 4).filter(|run| matches!(run[0], 20..=235)).count()
}

#[test]
fn each_choice_turns_a_step_into_its_own_kind_of_ramp() {
    let ramp = |choice| along_edge(Stage::at_night(), unlit(0xffffff), choice);
    assert_eq!(shades(&ramp(AntiAliasing::Off)), 0);
    assert_eq!(shades(&ramp(AntiAliasing::Multisample)), 3, "one, two or three samples of four");
    let fxaa = ramp(AntiAliasing::Fxaa);
    assert!(shades(&fxaa) >= 8, "{fxaa:?}");
}

#[test]
fn a_blinding_edge_is_as_smooth_as_a_white_one_even_where_multisampling_is_not_the_default() {
    let white = along_edge(Stage::at_night(), unlit(0xffffff), AntiAliasing::Multisample);
    let stage = Stage::with_options(RenderOptions::default().with_anti_aliasing(false));
    let blinding = along_edge(stage, glowing(Color::linear(500.0, 0.0, 0.0)), AntiAliasing::Multisample);
    assert!(white.iter().zip(&blinding).all(|(a, b)| a.abs_diff(*b) <= 12), "{white:?} and {blinding:?}");
}

#[test]
fn fxaa_leaves_flat_colour_alone() {
    let mut stage = Stage::new();
    stage.card(4.0, unlit(0x804020), [0.0; 3]);
    stage.give_camera(AntiAliasing::Fxaa);
    let picture = stage.last_picture();
    assert_eq!((picture.at(1.9, 0.0), picture.at(2.1, 0.0)), ([0x80, 0x40, 0x20], BACKGROUND));
}

#[test]
fn multisampling_smooths_the_hole_in_a_masked_material() {
    let fading = Texture::from_fn(1, 2, |_, y| [255, 255, 255, [0, 255][y as usize]]);
    let cutout = unlit(0xffffff).with_texture(fading).with_alpha_mode(AlphaMode::Mask { cutoff: 0.5 });
    let ramp = |choice| {
        let mut stage = Stage::at_night();
        let card = stage.card(7.0, cutout.clone(), [0.0, 4.0 / SIDE as f32, 0.0]);
        greens_after_turning(stage, card, choice)
    };
    assert_eq!(shades(&ramp(AntiAliasing::Off)), 0);
    let mut smooth = ramp(AntiAliasing::Multisample);
    // A device may dither which samples it takes.
    smooth[4..20].sort_unstable();
    assert!(shades(&smooth) >= 3, "{smooth:?}");
}

#[test]
fn a_masked_sprite_shows_another_at_the_same_depth_through_its_hole() {
    let mut stage = Stage::new();
    let sprite = |rgb| unlit(rgb).with_texture(half_clear()).with_alpha_mode(AlphaMode::Mask { cutoff: 0.5 });
    let mut mirrored = sprite(0x00ff00);
    mirrored.base_color_texture = Some(half_clear().with_tiling([-1.0, 1.0].into()));
    stage.card(4.0, sprite(0xff0000), [0.0; 3]);
    stage.card(4.0, mirrored, [0.0; 3]);
    let picture = stage.last_picture();
    picture.expect(-1.0, 0.0, RED, "the green one has its hole here");
    picture.expect(1.0, 0.0, GREEN, "and the red one here");
}
