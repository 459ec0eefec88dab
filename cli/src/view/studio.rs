//! The room that a model is shown in. It is grey, so that the model's colours are its own.

use leveret::assets::Panorama;
use leveret::prelude::*;

/// The direction, the width and height as seen from a metre away, and the light of each panel.
const PANELS: [(Vec3, Vec2, f32); 4] = [
    (Vec3::new(-0.5, 0.6, 0.6), Vec2::new(0.7, 0.5), 2.5),
    (Vec3::new(0.9, 0.3, 0.4), Vec2::new(0.25, 0.9), 1.8),
    (Vec3::new(0.3, 0.6, -0.8), Vec2::new(1.0, 0.3), 2.0),
    (Vec3::new(-0.9, 0.2, -0.4), Vec2::new(0.25, 0.9), 1.2),
];
const SOFT_EDGE: f32 = 0.04;

pub fn environment() -> Environment {
    let sky = Sky::panorama(Panorama::from_fn(128, |direction| Color::WHITE * light_from(direction)));
    Environment::default().with_clear_color(Color::hex(0x3c4048)).with_sky(sky.with_visible(false))
}

fn light_from(direction: Vec3) -> f32 {
    let walls = 0.14 + 0.2 * (direction.y * 8.0 + 0.5).clamp(0.0, 1.0) + 0.08 * direction.y;
    let panel = |(toward, size, light): (Vec3, Vec2, f32)| {
        let (toward, right) = (toward.normalize(), toward.cross(Vec3::Y).normalize());
        let off_centre = Vec2::new(direction.dot(right), direction.dot(right.cross(toward))).abs();
        let inside = (size * 0.5 * direction.dot(toward) - off_centre).min_element();
        light * (inside / SOFT_EDGE + 0.5).clamp(0.0, 1.0)
    };
    walls + PANELS.into_iter().map(panel).sum::<f32>()
}
