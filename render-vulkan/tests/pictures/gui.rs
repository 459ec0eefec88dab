//! egui over the picture.

use egui::epaint::{ImageDelta, Mesh, Primitive};
use egui::{ClippedPrimitive, Color32, ColorImage, Rect, TextureId, TextureOptions, TexturesDelta, pos2};
use leveret_assets::prelude::*;
use leveret_assets::{FrameStats, RenderTarget};
use leveret_core::{Time, Transform};
use leveret_render_vulkan::GuiFrame;

use crate::stage::*;

const PLAIN: TextureId = TextureId::Managed(0);
const STRIP: TextureId = TextureId::Managed(1);

#[derive(Default)]
struct Sheet {
    primitives: Vec<ClippedPrimitive>,
    textures: TexturesDelta,
    images: Vec<Handle<Texture>>,
}

impl Sheet {
    fn new() -> Self {
        let mut sheet = Self::default();
        sheet.set(PLAIN, None, &[Color32::WHITE]);
        sheet
    }

    /// Gives a texture one row of pixels, or changes it from a column on.
    fn set(&mut self, id: TextureId, column: Option<usize>, row: &[Color32]) {
        let whole = ImageDelta::full(ColorImage::new([row.len(), 1], row.to_vec()), TextureOptions::NEAREST);
        self.textures.push(id, ImageDelta { pos: column.map(|column| [column, 0]), ..whole });
    }

    /// Adds a square, whose corner and side are in points.
    fn square(&mut self, [x, y, side]: [f32; 3], texture: TextureId, color: Color32) -> &mut ClippedPrimitive {
        let (mut mesh, whole) = (Mesh::with_texture(texture), Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)));
        mesh.add_rect_with_uv(Rect::from_min_max(pos2(x, y), pos2(x + side, y + side)), whole, color);
        self.primitives.push_mut(ClippedPrimitive { clip_rect: Rect::EVERYTHING, primitive: Primitive::Mesh(mesh) })
    }

    fn draw(&mut self, stage: &mut Stage, pixels_per_point: f32) -> FrameStats {
        stage.game.frame(Time::DEFAULT_STEP).unwrap();
        let gui = GuiFrame::new(&self.primitives, pixels_per_point, &self.textures).with_images(&self.images);
        let stats = stage.renderer.draw_with_gui(stage.game.world(), gui);
        self.textures.clear();
        stats.unwrap().unwrap()
    }

    /// The colours at these columns and rows.
    fn colors<const N: usize>(&mut self, stage: &mut Stage, scale: f32, places: [[u32; 2]; N]) -> [[u8; 3]; N] {
        self.draw(stage, scale);
        let picture = stage.renderer.screenshot().unwrap();
        assert!(picture.pixels().iter().skip(3).step_by(4).all(|&alpha| alpha == 255), "pictures are opaque");
        places.map(|[x, y]| *picture.pixel(x, y).first_chunk().unwrap())
    }
}

#[track_caller]
fn assert_near<const N: usize>(found: [[u8; 3]; N], expected: [[u8; 3]; N]) {
    let mut pairs = found.as_flattened().iter().zip(expected.as_flattened());
    assert!(pairs.all(|(found, &expected)| found.abs_diff(expected) <= 2), "{found:?} is not {expected:?}");
}

#[test]
fn colours_come_out_exactly_over_the_scene_in_order_and_blend_as_bytes() {
    let (mut stage, mut sheet) = (Stage::new(), Sheet::new());
    stage.card(8.0, unlit(0xffffff), [0.0; 3]);
    sheet.square([0.0, 0.0, 32.0], PLAIN, Color32::from_rgb(250, 128, 20));
    sheet.square([16.0, 0.0, 32.0], PLAIN, Color32::from_black_alpha(128));
    sheet.square([0.0, 16.0, 8.0], PLAIN, Color32::from_rgb_additive(0, 50, 100));
    let found = sheet.colors(&mut stage, 1.0, [[8, 8], [24, 8], [40, 8], [4, 20], [8, 120]]);
    // In linear light, half of white would be 187.
    assert_near(found, [[250, 128, 20], [125, 64, 10], [127; 3], [250, 178, 120], WHITE]);
    assert_eq!(stage.last_picture().0.pixel(8, 8), [255; 4], "a frame with no GUI has none");
}

#[test]
fn places_and_clipping_scale_by_the_pixels_of_a_point() {
    let (mut stage, mut sheet) = (Stage::new(), Sheet::new());
    sheet.square([10.0, 20.0, 20.0], PLAIN, Color32::RED).clip_rect =
        Rect::from_min_max(pos2(-50.0, 25.0), pos2(20.0, 1e9));
    for nowhere in [Rect::NOTHING, Rect::NAN, Rect::from_min_max(pos2(64.0, 0.0), pos2(99.0, 99.0))] {
        sheet.square([0.0, 0.0, 64.0], PLAIN, Color32::GREEN).clip_rect = nowhere;
    }
    assert_eq!(sheet.colors(&mut stage, 2.0, [[20, 50], [39, 79]]), [RED; 2]);
    assert_eq!(sheet.colors(&mut stage, 2.0, [[19, 50], [20, 49], [40, 79], [39, 80]]), [BACKGROUND; 4]);
    stage.renderer.finish().unwrap();
}

#[test]
fn a_texture_is_kept_patched_replaced_and_freed_with_frames_in_flight() {
    let (mut stage, mut sheet) = (Stage::new(), Sheet::new());
    let thirds = [[15, 9], [45, 9], [75, 9]];
    sheet.set(STRIP, None, &[Color32::from_gray(100); 3]);
    sheet.draw(&mut stage, 1.0);
    sheet.square([0.0, 0.0, 90.0], STRIP, Color32::WHITE);
    for color in [Color32::BLACK, Color32::WHITE, Color32::RED] {
        sheet.set(STRIP, Some(1), &[color]);
        sheet.draw(&mut stage, 1.0);
    }
    assert_eq!(sheet.colors(&mut stage, 1.0, thirds), [[100; 3], RED, [100; 3]]);

    sheet.draw(&mut stage, 1.0);
    sheet.set(STRIP, None, &[Color32::GREEN; 6]);
    sheet.set(STRIP, Some(4), &[Color32::RED; 2]);
    sheet.textures.free(STRIP);
    assert_eq!(sheet.colors(&mut stage, 1.0, thirds), [GREEN, GREEN, RED], "it is freed after it is drawn");
    assert_eq!(sheet.colors(&mut stage, 1.0, thirds), [BACKGROUND; 3]);
    stage.renderer.finish().unwrap();
}

#[test]
fn a_games_texture_shows_its_own_bytes_and_may_be_a_cameras_picture() {
    let (mut stage, mut sheet) = (Stage::new(), Sheet::new());
    let target = Handle::new(Texture::from_fn(8, 8, |_, _| [0, 0, 0, 255]));
    stage.card(8.0, unlit(0x40c080), [0.0, 0.0, 50.0]);
    stage.world().spawn((RenderTarget::new(target.clone()), Transform::from_xyz(0.0, 0.0, 51.0)));
    sheet.images =
        [[200, 100, 10, 255], [200, 0, 0, 128]].map(|pixel| Texture::from_fn(1, 1, |_, _| pixel).into()).into();
    sheet.images.push(target);
    for index in 0..4 {
        sheet.square([index as f32 * 32.0, 0.0, 32.0], TextureId::User(index), Color32::WHITE);
    }
    let found = sheet.colors(&mut stage, 1.0, [16, 48, 80, 112].map(|x| [x, 16]));
    assert_near(found, [[200, 100, 10], [100, 0, 127], [0x40, 0xc0, 0x80], BACKGROUND]);
    stage.renderer.finish().unwrap();
}

#[test]
fn what_cannot_be_drawn_is_left_out() {
    let (mut stage, mut sheet) = (Stage::new(), Sheet::new());
    sheet.set(PLAIN, Some(usize::MAX), &[Color32::BLACK]);
    sheet.set(STRIP, None, &[]);
    sheet.set(TextureId::Managed(2), None, &vec![Color32::WHITE; 1 << 17]);
    sheet.set(TextureId::Managed(3), Some(0), &[Color32::WHITE]);
    (1..=3).for_each(|id| _ = sheet.square([0.0, 0.0, 128.0], TextureId::Managed(id), Color32::WHITE));
    if let Primitive::Mesh(mesh) = &mut sheet.square([0.0, 0.0, 128.0], PLAIN, Color32::WHITE).primitive {
        mesh.indices[5] = 1 << 30;
    }
    sheet.square([0.0, 0.0, 8.0], PLAIN, Color32::RED);
    assert_eq!(sheet.colors(&mut stage, 1.0, [[4, 4], [20, 20]]), [RED, BACKGROUND]);
    for scale in [0.0, f32::NAN] {
        assert_eq!(sheet.colors(&mut stage, scale, [[4, 4]]), [BACKGROUND]);
    }
    stage.renderer.finish().unwrap();
}
