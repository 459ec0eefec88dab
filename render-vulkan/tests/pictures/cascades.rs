//! The sun's shadows.

use leveret_assets::prelude::*;
use leveret_core::math::{Quat, Vec2, Vec3};
use leveret_core::{Entity, Transform};

use crate::stage::*;

fn aim(stage: &mut Stage, camera: Camera, transform: Transform) {
    let entity = stage.camera;
    stage.world().insert(entity, (camera, transform)).unwrap();
}

fn floor(stage: &mut Stage, side: f32) {
    stage.world().spawn((MeshRenderer::new(Mesh::plane(Vec2::splat(side)), matt_grey()), Transform::default()));
}

fn block(stage: &mut Stage, size: Vec3, center: Vec3) -> Entity {
    stage.world().spawn((MeshRenderer::new(Mesh::cuboid(size), matt_grey()), Transform::from_translation(center)))
}

/// The red of a point in the world, between the four nearest pixels of a camera in perspective.
fn red_at(picture: &Picture, camera: Camera, eye: Transform, point: Vec3) -> f32 {
    let local = eye.rotation.inverse() * (point - eye.translation);
    let clip = Vec2::new(local.x, -local.y) / (-local.z * (camera.vertical_fov * 0.5).tan());
    let pixel = (clip * 0.5 + 0.5) * SIDE as f32 - 0.5;
    let red = |x, y| f32::from(picture.0.pixel(pixel.x as u32 + x, pixel.y as u32 + y)[0]);
    let row = |y| red(0, y) + (red(1, y) - red(0, y)) * pixel.x.fract();
    row(0) + (row(1) - row(0)) * pixel.y.fract()
}

#[test]
fn soft_edges_stay_still_while_the_camera_moves_and_turns() {
    let mut stage = Stage::new();
    stage.world().insert_resource(Environment::default().with_sky_light(Color::WHITE * 0.2));
    // So coarse that a map's pixel covers several of the picture's.
    stage.world().insert_resource(ShadowSettings::default().with_cascades(4, 64));
    stage.sun([1.0, 0.3, 1.0]);
    stage.card(400.0, matt_grey(), [0.0; 3]);
    stage.card(2.5, matt_grey(), [8.0, 2.4, 8.0]);
    let camera = Camera::default().with_vertical_fov(0.5);
    let mut look = |step: f32| {
        let turn = Quat::from_rotation_y(step * 0.011) * Quat::from_rotation_x(step * 0.007);
        let eye =
            Transform::from_xyz(step * 0.13, step * -0.09, 14.0).with_rotation(turn * Quat::from_rotation_z(step));
        aim(&mut stage, camera, eye);
        let picture = stage.picture();
        let points = (-20..=20).flat_map(|at| [Vec3::X, Vec3::Y].map(|axis| axis * at as f32 * 0.1));
        Vec::from_iter(points.map(|point| red_at(&picture, camera, eye, point)))
    };
    let first = look(0.0);
    let between = first.iter().filter(|&&red| red > first[40] + 15.0 && red < first[0] - 15.0).count();
    assert!(between > 10, "the points cross four soft edges: {first:?}");
    for step in 1..5 {
        let change = look(step as f32).iter().zip(&first).map(|(now, then)| (now - then).abs()).fold(0.0, f32::max);
        assert!(change < 3.0, "a point changed by {change} in step {step}");
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn shadows_touch_their_casters_and_spare_lit_surfaces_at_any_scale() {
    let mut stage = Stage::new();
    let sun = stage.sun([2.0, 0.0, 1.0]);
    let wall = stage.card(8.0, matt_grey(), [0.0; 3]);
    let cube = stage.world().spawn((MeshRenderer::new(Mesh::cuboid(Vec3::ONE), matt_grey()), Transform::default()));
    let facing = stage.world().get::<Transform>(wall).unwrap().rotation;
    // The wall is 2 cm, 8 m and 2 km wide.
    for (scale, distance) in [(0.0025, 60.0), (1.0, 60.0), (250.0, 8000.0)] {
        let scaled = |transform: Transform| transform.with_scale(Vec3::splat(scale));
        stage.world().insert(wall, scaled(Transform::from_rotation(facing))).unwrap();
        stage.world().insert(cube, scaled(Transform::from_xyz(0.5 * scale, 0.0, 0.5 * scale))).unwrap();
        stage.world().get_mut::<DirectionalLight>(sun).unwrap().shadow_distance = distance;
        let lens = Camera::default().with_vertical_fov(2.0 * 0.2_f32.atan()).with_near(scale).with_far(30.0 * scale);
        for camera in [lens, lens.with_orthographic_height(8.0 * scale)] {
            aim(&mut stage, camera, Transform::from_xyz(0.0, 0.0, 20.0 * scale));
            let picture = stage.picture();
            picture.expect(-0.01, 0.0, BLACK, &format!("the shadow starts at the cube's foot for {camera:?}"));
            picture.expect(-1.8, 0.0, BLACK, "it is twice as long as the cube is tall");
            picture.expect(-2.2, 0.0, [131; 3], "and no longer");
            for step in -60..60 {
                picture.expect(step as f32 / 16.0, 1.0, [131; 3], &format!("the wall is evenly lit for {camera:?}"));
            }
        }
    }
    stage.renderer.finish().unwrap();
}

#[test]
fn a_long_shadow_runs_through_every_cascade_and_fades_at_the_end() {
    let mut stage = Stage::new();
    stage.world().insert_resource(ShadowSettings::default().with_cascades(4, 512));
    stage.sun([0.0, 1.0, 0.001]);
    floor(&mut stage, 1000.0);
    // A roof over the left half, far above the view.
    let roof = block(&mut stage, Vec3::new(400.0, 1.0, 800.0), Vec3::new(-200.0, 900.0, 0.0));
    let camera = Camera::default();
    let near = Transform::from_xyz(0.0, 1.0, 0.0).with_rotation(Quat::from_rotation_x(-0.35));
    aim(&mut stage, camera, near);
    assert_eq!(stage.draw().shadow_maps, 4);
    let picture = stage.picture();
    for row in 16..SIDE {
        let [left, right] = [40, 88].map(|column| picture.0.pixel(column, row)[0]);
        assert!(left == 0 && right.abs_diff(189) <= 2, "row {row} has {left} and {right}");
    }

    let high = Transform::from_xyz(0.0, 30.0, 0.0).with_rotation(Quat::from_rotation_x(-0.6));
    aim(&mut stage, camera, high);
    let picture = stage.picture();
    let at_distance = |distance: f32| Vec3::new(-5.0, 0.0, -(distance * distance - 925.0).sqrt());
    let reds = [50.0, 55.0, 57.0, 62.0].map(|distance| red_at(&picture, camera, high, at_distance(distance)));
    assert!(reds[0] == 0.0 && 40.0 < reds[1] && reds[1] < reds[2] && reds[2] < 180.0 && reds[3] > 186.0, "{reds:?}");

    stage.world().despawn(roof).unwrap();
    assert_eq!(stage.draw().shadow_maps, 1, "from up here the nearer cascades hold only air");
    aim(&mut stage, camera, Transform::from_xyz(0.0, -100.0, 0.0));
    assert_eq!(stage.draw().shadow_maps, 0, "nothing is within the shadow distance");
    stage.renderer.finish().unwrap();
}

#[test]
fn a_small_scene_takes_one_map_and_settings_out_of_range_are_clamped() {
    let mut stage = Stage::new();
    let sun = stage.sun([1.0, 0.0, 1.0]);
    stage.card(8.0, matt_grey(), [0.0; 3]);
    stage.card(3.0, matt_grey(), [3.0, 0.0, 3.0]);
    stage.world().get_mut::<DirectionalLight>(sun).unwrap().shadow_distance = f32::INFINITY;
    stage.world().insert_resource(ShadowSettings::default().with_cascades(u32::MAX, 0));
    assert_eq!(stage.draw().shadow_maps, 1);
    stage.picture().expect(0.0, 0.0, BLACK, "the card casts");
    stage.world().insert_resource(ShadowSettings::default().with_cascades(0, u32::MAX));
    assert_eq!(stage.draw().shadow_maps, 0);
    stage.last_picture().expect(0.0, 0.0, [162; 3], "without cascades there is no shadow");
}

#[test]
fn an_edge_darkens_steadily_and_is_wider_when_soft() {
    let mut stage = Stage::new();
    stage.sun([0.0, 0.0, 1.0]);
    stage.card(8.0, matt_grey(), [0.0; 3]);
    stage.card(4.0, matt_grey(), [2.0, 0.0, 21.0]);
    let [narrow, wide] = [false, true].map(|soft| {
        stage.world().insert_resource(ShadowSettings::default().with_cascades(1, 64).with_soft(soft));
        let picture = stage.picture();
        let reds = Vec::from_iter((-32..32).map(|step| picture.at(step as f32 / 16.0, 0.0)[0]));
        assert!(reds[0] > 186 && reds[63] == 0 && reds.is_sorted_by(|left, right| left + 1 >= *right), "{reds:?}");
        reds.iter().filter(|red| (5..180).contains(*red)).count()
    });
    assert!(narrow > 3 && wide > narrow + 2, "{narrow} and {wide} pixels");
    stage.renderer.finish().unwrap();
}

#[test]
fn an_avenue_at_dusk_looks_as_it_should() {
    let mut stage = Stage::new();
    stage.world().insert_resource(ShadowSettings::default().with_cascades(4, 512));
    stage.sun([3.0, 1.5, 1.0]);
    floor(&mut stage, 500.0);
    for number in 0..12 {
        block(&mut stage, Vec3::new(0.4, 2.0, 0.4), Vec3::new(1.0, 1.0, -2.0 - 2.0 * number as f32));
    }
    stage.world().spawn((MeshRenderer::new(Mesh::sphere(0.4), matt_grey()), Transform::from_xyz(0.0, 0.4, -1.0)));
    aim(&mut stage, Camera::default(), Transform::from_xyz(-0.5, 2.0, 2.0).looking_at(Vec3::Z * -4.0, Vec3::Y));
    stage.last_picture().resembles("avenue");
}
