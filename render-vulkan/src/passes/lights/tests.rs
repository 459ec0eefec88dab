use leveret_assets::{Aabb, Camera};
use leveret_core::math::{UVec2, Vec2, Vec3};
use leveret_core::{Game, Settings, Transform};

use super::cascades::Fitting;
use super::clusters::Clusters;
use super::shadow_maps::ShadowMaps;
use super::volume::{Frustum, Volume};
use crate::view::{Destination, View};

const SCENE: Aabb = Aabb { min: Vec3::splat(-1000.0), max: Vec3::splat(1000.0) };

struct Dice(u32);

impl Dice {
    /// From 0 to 1.
    fn roll(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (self.0 >> 8) as f32 / (1 << 24) as f32
    }

    fn vector(&mut self) -> Vec3 {
        Vec3::new(self.roll(), self.roll(), self.roll()) * 2.0 - 1.0
    }

    fn lamp(&mut self) -> Volume {
        let (apex, range) = (self.vector() * 20.0, 0.5 + self.roll() * 10.0);
        match self.roll() {
            ..0.3 => Volume::ball(apex, range),
            _ => Volume::cone(apex, self.vector().normalize(), range, self.roll() * 1.57),
        }
    }
}

fn view(camera: Camera, eye: Vec3, forward: Vec3) -> View {
    let (entity, forward) = (Game::new().world_mut().spawn(Transform::default()), forward.normalize());
    let (up, destination) = (Vec3::Y.reject_from(forward).normalize(), Destination::Screen(Default::default()));
    View { entity, camera, eye, forward, up, size: UVec2::new(800, 450), destination, viewpoint: None }
}

fn cameras() -> [Camera; 4] {
    let plain = Camera::default();
    [plain, plain.with_vertical_fov(2.4), plain.with_vertical_fov(0.2), plain.with_orthographic_height(12.0)]
}

/// Where a point is in the picture, from 0 to 1, if it is.
fn in_picture(view: &View, point: Vec3) -> Option<Vec2> {
    let clip = view.sight().clip_from_world * point.extend(1.0);
    let is_seen = clip.x.abs().max(clip.y.abs()) < clip.w && (0.0..clip.w).contains(&clip.z);
    is_seen.then(|| Vec2::new(clip.x, clip.y) / clip.w * 0.5 + 0.5)
}

/// Reads the clusters as the shader does.
fn is_listed(words: &[u32], view: &View, point: Vec3, lamp: usize) -> Option<bool> {
    let (tiles, [start, depth_scale, slice_scale]) =
        (UVec2::from_slice(words), [3, 4, 5].map(|at| f32::from_bits(words[at])));
    let depth = ((point - view.eye).dot(view.forward) - start).max(0.0);
    let slice = (((1.0 + depth * depth_scale).log2() * slice_scale) as u32).min(words[2] - 1) as usize;
    let tile = (in_picture(view, point)? * tiles.as_vec2()).as_uvec2();
    let [masks, count, first] = [6, 7, 8].map(|at| words[at + 3 * slice] as usize);
    let masks = &words[6 + masks + (tile.y * tiles.x + tile.x) as usize * count..][..count];
    Some(lamp.checked_sub(first).is_some_and(|bit| masks.get(bit / 32).is_some_and(|word| word >> (bit % 32) & 1 == 1)))
}

fn pool_of(threads: usize) -> Game {
    Game::with_settings(Settings::default().with_threads(threads))
}

#[test]
fn every_lit_point_in_view_finds_its_lamp_at_any_thread_count() {
    let (mut dice, alone, together) = (Dice(1), pool_of(1), pool_of(4));
    for camera in cameras() {
        let (view, mut checked) = (view(camera, Vec3::new(3.0, 2.0, 12.0), Vec3::new(-0.3, -0.2, -1.0)), 0);
        let lamps = Vec::from_iter((0..400).map(|_| dice.lamp()));
        let clusters = Clusters::new(&view, SCENE, lamps.iter().map(|&lamp| (lamp, false)));
        let words = clusters.assign(alone.world().pool());
        assert!(words == clusters.assign(together.world().pool()));
        for (index, lamp) in lamps.iter().enumerate() {
            let offsets = (0..100).map(|_| dice.vector().normalize() * dice.roll().sqrt() * lamp.range);
            for offset in offsets.filter(|offset| offset.normalize().dot(lamp.axis) > lamp.cos) {
                if let Some(is_listed) = is_listed(&words, &view, lamp.apex + offset, index) {
                    assert!(is_listed && Frustum::new(&view).may_see(*lamp), "{lamp:?} at {offset} for {camera:?}");
                    checked += 1;
                }
            }
        }
        assert!(checked > 50, "only {checked} points were in view of {camera:?}");
    }
}

#[test]
fn a_narrow_spot_is_in_few_of_the_clusters_that_its_sphere_is() {
    let (view, game) = (view(Camera::default(), Vec3::Z * 20.0, Vec3::NEG_Z), pool_of(1));
    let spot = Volume::cone(Vec3::ZERO, Vec3::new(1.0, 1.0, -1.0).normalize(), 8.0, 0.15);
    let words = Clusters::new(&view, SCENE, [spot, Volume::ball(Vec3::ZERO, 8.0)].into_iter().zip([false; 2]))
        .assign(game.world().pool());
    let mut dice = Dice(2);
    let points = Vec::from_iter((0..2000).map(|_| dice.vector() * 4.5));
    let [of_spot, of_ball] =
        [0, 1].map(|lamp| points.iter().filter(|&&point| is_listed(&words, &view, point, lamp) == Some(true)).count());
    assert!(of_ball > 1900 && (1..of_ball / 10).contains(&of_spot), "{of_spot} and {of_ball}");
}

#[test]
fn every_point_in_view_is_inside_the_cascade_for_its_distance() {
    let (mut dice, maps) = (Dice(3), ShadowMaps::new(4, 256));
    for camera in cameras().into_iter().cycle().take(20) {
        let view = view(camera, dice.vector() * 100.0, dice.vector());
        let cascades = Fitting::new(&view, SCENE, SCENE, dice.vector().normalize(), true).fit(60.0, &maps);
        let points = (0..2000).map(|_| view.eye + (view.forward + dice.vector() * dice.roll()) * dice.roll() * 50.0);
        let mut checked = 0;
        for point in points.filter(|&point| in_picture(&view, point).is_some()) {
            let offset = point - view.eye;
            let range = if camera.orthographic_height.is_some() { offset.dot(view.forward) } else { offset.length() };
            let Some((_, clip_from_world)) = cascades.iter().find(|(cascade, _)| range < cascade.end) else { continue };
            let clip = clip_from_world.unwrap().transform_point3(point);
            assert!(clip.truncate().abs().max_element() < 1.0 - 8.0 / 256.0 && (0.0..1.0).contains(&clip.z), "{clip}");
            checked += 1;
        }
        assert!(checked > 50, "only {checked} points were in view of {camera:?}");
    }
}
