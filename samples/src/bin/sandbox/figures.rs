//! Copies of the model given by `--model`.

use std::path::Path;

use leveret::prelude::*;

use crate::debris::Loose;

const COUNT: usize = 12;
/// The longest side of each copy, in metres.
const SIZE: f32 = 1.6;
/// Turning by this between copies spreads them as evenly as a sunflower's seeds.
const GOLDEN_ANGLE: f32 = 2.399_963;

pub fn spawn(world: &mut World, path: &Path) -> Result<(), SetupError> {
    let model = Model::load(path)?;
    let bounds = model.bounds();
    let scale = SIZE / bounds.size().max_element();
    if !(scale.is_finite() && scale > 0.0) {
        return Err(format!(
            "cannot drop {} into the arena: it has no triangles, or they have no size",
            path.display()
        )
        .into());
    }
    let fit = Transform::from_translation(-bounds.center() * scale).with_scale(Vec3::splat(scale));
    let collider = Collider::convex(hull(&model, fit.to_affine()));

    for index in 0..COUNT {
        let random = world.random();
        let spot = Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * 1.25 * (index as f32 + 0.4).sqrt();
        let start = Transform::from_xyz(spot.x, random.range(1.2..3.0), spot.y)
            .with_rotation(Quat::from_rotation_y(random.range(-0.7..0.7)));
        let figure = world.spawn((Name::new("figure"), Loose, Body::DYNAMIC, collider.clone(), start));
        let looks = model.spawn_child(world, figure)?;
        world.insert(looks, fit)?;
    }
    Ok(())
}

/// The hull of the fitted model. A flat model, which has none, is given some thickness.
fn hull(model: &Model, fit: Affine3A) -> Hull {
    let points = || model.points().map(|point| fit.transform_point3(point));
    let hull = Hull::new(points());
    if hull.is_solid() {
        return hull;
    }
    let padding = Vec3::AXES.map(|axis| axis * 0.04);
    Hull::new(points().flat_map(|point| padding.into_iter().flat_map(move |pad| [point + pad, point - pad])))
}
