//! Components that place many copies of a prefab, and place them anew when they are edited.

use std::f32::consts::TAU;
use std::ops::Range;

use leveret::prelude::*;

use crate::land;

/// Strews copies over the land or the water.
#[derive(Component)]
pub struct Scatter {
    prefab: Handle<Prefab>,
    #[data(range(0, 100_000))]
    count: usize,
    /// One corner of the box that they fill. Its Y is the height above the land or the water.
    min: Vec3,
    /// The opposite corner.
    max: Vec3,
    /// The heights of land that they keep to. The lake's bed is at -1.
    #[data(default = -1.0..1000.0)]
    ground: Range<f32>,
    #[data(default = 1.0..1.0)]
    scale: Range<f32>,
    seed: u64,
}

/// Hangs copies from a cord that sags between posts.
#[derive(Component)]
pub struct Garland {
    prefab: Handle<Prefab>,
    /// A metre long, down its Z axis.
    cord: Handle<Prefab>,
    /// A metre high, down from its origin. It is stretched to reach the water.
    post: Handle<Prefab>,
    /// The top of each post.
    through: Vec<Vec3>,
    #[data(default = 0.8, range(0.1, 100.0))]
    spacing: f32,
    /// As a part of each span.
    sag: f32,
}

fn clear_children(cx: &mut Context) {
    let parent = cx.entity();
    cx.defer(move |world| {
        for child in world.children(parent).collect::<Vec<_>>() {
            _ = world.despawn(child);
        }
    });
}

#[system]
pub mod scatter {
    use super::*;

    pub struct Inputs {
        scatter: Changed<Required<Scatter>>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        let (scatter, mut random) = (inputs.scatter, Random::new(inputs.scatter.seed));
        // The tries are counted, since there may be no such ground in the box.
        let places = (0..scatter.count * 50).filter_map(|_| {
            let at = scatter.min + (scatter.max - scatter.min) * Vec3::from([(); 3].map(|()| random.f32()));
            let ground = land::height(Vec2::new(at.x, at.z));
            let place = Transform::from_translation(at + Vec3::Y * ground.max(0.0))
                .with_rotation(Quat::from_rotation_y(random.range(0.0..TAU)))
                .with_scale(Vec3::splat(random.range(scatter.scale.clone())));
            scatter.ground.contains(&ground).then_some(place)
        });
        clear_children(cx);
        for place in places.take(scatter.count) {
            cx.spawn_prefab_child(cx.entity(), &scatter.prefab, place);
        }
    }
}

#[system]
pub mod hang {
    use super::*;

    pub struct Inputs {
        garland: Changed<Required<Garland>>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        let (garland, parent) = (inputs.garland, cx.entity());
        clear_children(cx);
        for &top in &garland.through {
            let place = Transform::from_translation(top).with_scale(Vec3::ONE.with_y(top.y));
            cx.spawn_prefab_child(parent, &garland.post, place);
        }
        for ends in garland.through.windows(2) {
            let span = ends[0].distance(ends[1]);
            let pieces = (span / garland.spacing).ceil().min(1000.0);
            let knot = |index: u32| {
                let part = index as f32 / pieces;
                ends[0].lerp(ends[1], part) - Vec3::Y * garland.sag * span * 4.0 * part * (1.0 - part)
            };
            for index in 0..pieces as u32 {
                let (here, next) = (knot(index), knot(index + 1));
                let place = Transform::from_translation(here);
                let cord = place.looking_at(next, Vec3::Y).with_scale(Vec3::ONE.with_z(here.distance(next)));
                cx.spawn_prefab_child(parent, &garland.cord, cord);
                if index > 0 {
                    cx.spawn_prefab_child(parent, &garland.prefab, place);
                }
            }
        }
    }
}
