//! The follow camera.

use std::f32::consts::FRAC_PI_2;
use std::time::Duration;

use crate::course::*;

/// A level camera, five metres along Z from a point 1.5 above its target.
fn camera_on(course: &mut Course, target: Entity) -> Entity {
    let mut camera = FollowCamera::new(target);
    camera.pitch = 0.0;
    course.spawn((Name::new("camera"), camera))
}

fn lens(course: &mut Course, camera: Entity) -> &mut FollowCamera {
    course.get_mut(camera).unwrap()
}

fn frames(course: &mut Course, hertz: u32, count: u32) {
    (0..count).for_each(|_| course.game.frame(Duration::from_secs(1) / hertz).unwrap());
    assert_eq!(course.take_faults(), [""; 0]);
}

#[test]
fn it_orbits_its_target_within_its_limits_and_looks_at_it() {
    let mut course = Course::new();
    let hero = course.hero([1.0, 0.0, 0.0]);
    let camera = camera_on(&mut course, hero);
    assert_near(course.path(camera, 1)[0], [1.0, 1.5, 5.0], 0.001);
    lens(&mut course, camera).orbit(FRAC_PI_2, -9.0);
    let at = course.path(camera, 1)[0];
    assert_near(at, [1.0 + 5.0 * 1.4_f32.cos(), 1.5 + 5.0 * 1.4_f32.sin(), 0.0], 0.001);
    assert_near(at + course.get::<WorldTransform>(camera).unwrap().forward() * 5.0, [1.0, 1.5, 0.0], 0.001);
    assert_near(lens(&mut course, camera).forward(), [-1.0, 0.0, 0.0], 0.001);
    assert_near(lens(&mut course, camera).right(), [0.0, 0.0, -1.0], 0.001);
}

#[test]
fn it_comes_in_at_once_and_eases_out_alike_at_any_frame_rate_even_in_a_pause() {
    for hertz in [30, 60, 240] {
        let mut course = Course::new();
        let hero = course.hero([0.0; 3]);
        let camera = camera_on(&mut course, hero);
        course.block([2.0, 0.0, -3.0], [2.1, 5.0, 3.0]);
        course.run(2);
        lens(&mut course, camera).yaw = FRAC_PI_2;
        frames(&mut course, hertz, 1);
        assert_near(course.position(camera), [1.745, 1.5, 0.0], 0.002);
        lens(&mut course, camera).yaw = 0.0;
        course.time_mut().set_paused(true);
        frames(&mut course, hertz, hertz * 3 / 10);
        assert_near(course.position(camera), [0.0, 1.5, 5.0 - 3.255 / std::f32::consts::E], 0.002);
    }
}

#[test]
fn it_moves_evenly_between_steps_and_trails_as_far_at_any_frame_rate() {
    for (hertz, follows_child) in [(25, false), (144, false), (144, true)] {
        let mut course = Course::new();
        let hero = course.hero([0.0; 3]);
        let head = course.spawn_child(hero, Transform::IDENTITY).unwrap();
        let camera = camera_on(&mut course, if follows_child { head } else { hero });
        course.walk(hero, 4.0, 0.0);
        frames(&mut course, hertz, hertz * 2);
        for _ in 0..20 {
            let before = course.position(camera);
            frames(&mut course, hertz, 1);
            assert_near(course.position(camera) - before, [4.0 / hertz as f32, 0.0, 0.0], 0.0005);
        }
        let drawn = course.position(hero).x - 4.0 / 60.0 * (1.0 - course.time().step_fraction());
        assert_near(course.position(camera), [drawn - 4.0 * 0.08, 1.5, 5.0], 0.002);
    }
}

#[test]
fn it_is_never_in_or_behind_a_wall_of_a_small_room() {
    let walls = [
        ([-2.1, 0.0, -2.1], [-2.0, 2.0, 2.1]),
        ([2.0, 0.0, -2.1], [2.1, 2.0, 2.1]),
        ([-2.1, 0.0, -2.1], [2.1, 2.0, -2.0]),
        ([-2.1, 0.0, 2.0], [2.1, 2.0, 2.1]),
        ([-2.1, 2.0, -2.1], [2.1, 2.1, 2.1]),
    ];
    for build in BUILDS {
        let mut course = Course::of(build, &walls);
        let hero = course.hero([0.0; 3]);
        let camera = camera_on(&mut course, hero);
        lens(&mut course, camera).offset = Vec3::new(0.7, 1.8, 0.0);
        for step in 0..900 {
            let (sin, cos) = (step as f32 / 40.0).sin_cos();
            course.walk(hero, 5.0 * sin, 5.0 * cos);
            lens(&mut course, camera).orbit(0.11, 0.05 * cos);
            let at = course.path(camera, 1)[0];
            assert!((at - Vec3::Y).abs().cmple(Vec3::new(1.752, 0.752, 1.752)).all(), "{build:?}, step {step}: {at}");
        }
    }
}

#[test]
fn a_parent_does_not_change_where_it_is() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    let [free, on_hero, on_rig] = [(); 3].map(|()| camera_on(&mut course, hero));
    let rig = course.spawn((Transform::from_scale(Vec3::splat(3.0)), Motor(Vec3::ONE, 2.0)));
    course.reparent(on_rig, Some(rig), Keep::World).unwrap();
    course.reparent(on_hero, Some(hero), Keep::World).unwrap();
    course.walk(hero, 4.0, 0.0);
    frames(&mut course, 144, 100);
    let placement = |entity| *course.get::<WorldTransform>(entity).unwrap();
    assert!(placement(on_rig).affine().abs_diff_eq(placement(free).affine(), 0.001));
    let drawing = course.get::<leveret_core::StepMotion>(hero).unwrap().correction(&placement(hero), course.time());
    assert!((drawing * placement(on_hero).affine()).abs_diff_eq(placement(free).affine(), 0.001));
}

#[test]
fn it_cuts_to_a_teleported_target_and_outlives_it() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    let camera = camera_on(&mut course, hero);
    course.run(5);
    course.send(hero, Teleport::to(Vec3::X * 30.0));
    assert_near(course.path(camera, 1)[0], [30.0, 1.5, 5.0], 0.001);
    course.despawn(hero).unwrap();
    lens(&mut course, camera).orbit(FRAC_PI_2, 0.0);
    assert_near(course.path(camera, 5)[4], [35.0, 1.5, 0.0], 0.001);
}

#[test]
fn an_invalid_camera_is_refused_once_and_stays_put() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    let camera = camera_on(&mut course, hero);
    course.run(1);
    lens(&mut course, camera).distance = f32::NAN;
    let faults = course.faults_in(5);
    assert!(faults.len() == 1 && faults[0].contains("FollowCamera of `/camera`: its distance is NaN"), "{faults:?}");
    assert_near(course.position(camera), [0.0, 1.5, 5.0], 0.001);
}

#[test]
fn one_turn_that_is_not_a_number_does_not_spoil_it() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    let camera = camera_on(&mut course, hero);
    lens(&mut course, camera).orbit(f32::NAN, f32::NAN);
    lens(&mut course, camera).orbit(FRAC_PI_2, 0.0);
    assert_near(course.path(camera, 1)[0], [5.0, 1.5, 0.0], 0.001);
}

#[test]
fn a_layer_that_does_not_exist_is_refused_with_its_path() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    let camera = camera_on(&mut course, hero);
    lens(&mut course, camera).mask = Mask::except([Layer::new("lose")]);
    assert_one(&course.faults_in(5), &["FollowCamera of `/camera`", "no layer `lose`"]);
}
