use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use leveret_assets::FrameStats;
use leveret_assets::prelude::*;
use leveret_core::math::{Quat, UVec2, Vec2, Vec3};
use leveret_core::{Entity, Game, Name, Time, Transform, World};
use leveret_render_vulkan::{RenderOptions, Renderer};
use leveret_systems::Transforms;

pub const SIDE: u32 = 128;
pub const BACKGROUND: [u8; 3] = [0, 0, 255];
pub const BLACK: [u8; 3] = [0; 3];
pub const WHITE: [u8; 3] = [255; 3];
pub const RED: [u8; 3] = [255, 0, 0];
pub const GREEN: [u8; 3] = [0, 255, 0];

/// A world with no light, and a camera that sees the plane z = 0 from -4 to 4 on both axes.
pub struct Stage {
    pub game: Game,
    pub renderer: Renderer,
    pub camera: Entity,
}

impl Stage {
    pub fn new() -> Self {
        Self::with_options(RenderOptions::default())
    }

    pub fn with_options(options: RenderOptions) -> Self {
        let mut game = Game::new();
        game.add_module(Transforms);
        let dark = Environment::default().with_sky_light(Color::BLACK).with_ground_light(Color::BLACK);
        game.world_mut().insert_resource(dark.with_clear_color(Color::hex(0x0000ff)));
        let camera = Camera::default().with_vertical_fov(2.0 * 0.2_f32.atan());
        let camera = game.world_mut().spawn((Name::new("eye"), camera, Transform::from_xyz(0.0, 0.0, 20.0)));
        let renderer = Renderer::offscreen(UVec2::splat(SIDE), options.with_validation(true)).unwrap();
        Self { game, renderer, camera }
    }

    pub fn world(&mut self) -> &mut World {
        self.game.world_mut()
    }

    /// A square that faces the camera, with its texture upright.
    pub fn card(&mut self, side: f32, material: Material, center: [f32; 3]) -> Entity {
        let facing = Transform::from_translation(center.into()).with_rotation(Quat::from_rotation_x(FRAC_PI_2));
        self.world().spawn((MeshRenderer::new(Mesh::plane(Vec2::splat(side)), material), facing))
    }

    /// A white sun that shines from `position` toward the origin.
    pub fn sun(&mut self, position: [f32; 3]) -> Entity {
        let transform = Transform::from_translation(position.into()).looking_at(Vec3::ZERO, Vec3::Y);
        self.world().spawn((DirectionalLight::default().with_color(Color::WHITE), transform))
    }

    pub fn draw(&mut self) -> FrameStats {
        self.draw_after(Time::DEFAULT_STEP)
    }

    pub fn draw_after(&mut self, time: Duration) -> FrameStats {
        self.game.frame(time).unwrap();
        self.renderer.draw(self.game.world()).unwrap().unwrap()
    }

    pub fn picture(&mut self) -> Picture {
        self.picture_after(Time::DEFAULT_STEP)
    }

    pub fn picture_after(&mut self, time: Duration) -> Picture {
        self.draw_after(time);
        Picture(self.renderer.screenshot().unwrap())
    }

    /// Takes a picture, then quits with every mesh alive and fails on any validation message.
    pub fn last_picture(mut self) -> Picture {
        let picture = self.picture();
        self.renderer.finish().unwrap();
        picture
    }
}

pub struct Picture(pub Texture);

impl Picture {
    /// The pixel that shows the point (x, y, 0).
    pub fn at(&self, x: f32, y: f32) -> [u8; 3] {
        let [column, row] = [x, -y].map(|place| ((place + 4.0) / 8.0 * SIDE as f32) as u32);
        let [r, g, b, a] = self.0.pixel(column, row);
        assert_eq!(a, 255, "pictures are opaque");
        [r, g, b]
    }

    /// Allows 2 in each channel, since devices round differently.
    #[track_caller]
    pub fn expect(&self, x: f32, y: f32, expected: [u8; 3], reason: &str) {
        let found = self.at(x, y);
        let is_close = found.iter().zip(expected).all(|(found, expected)| found.abs_diff(expected) <= 2);
        assert!(is_close, "({x}, {y}) is {found:?} and not {expected:?}: {reason}");
    }
}

pub fn unlit(rgb: u32) -> Material {
    let mut material = Material::new(Color::hex(rgb));
    material.unlit = true;
    material
}

/// Reflects half of the light, with next to no highlight.
pub fn matt_grey() -> Material {
    Material::new(Color::WHITE * 0.5).with_roughness(1.0)
}

/// Opaque white on the left, and transparent on the right.
pub fn half_clear() -> TextureMap {
    TextureMap::new(Texture::from_fn(2, 1, |x, _| [255, 255, 255, [255, 0][x as usize]])).with_sampler(Sampler::NEAREST)
}
