//! Leaving the ground and coming back.

use std::time::Duration;

use crate::course::*;

#[test]
fn a_jump_is_as_high_as_asked_under_any_gravity_and_length_of_step() {
    for (gravity, scale, hertz) in [(9.81, 1.0, 60), (9.81, 2.5, 60), (3.0, 1.0, 60), (9.81, 1.0, 30)] {
        let mut course = Course::new();
        course.insert_resource(Gravity(Vec3::NEG_Y * gravity));
        let hero = course.hero([0.0; 3]);
        course.time_mut().set_fixed_step(Duration::from_secs(1) / hertz);
        course.get_mut::<Character>(hero).unwrap().gravity_scale = scale;
        course.send(hero, Jump::to_height(1.2));
        let path = course.path(hero, 120);
        assert_close(highest(&path), 1.2, 0.002);
        assert_close(path[119].y, 0.0, 0.001);
        assert_eq!((course.log().jumps, course.log().landings.len()), (1, 2));
        assert_close(course.log().landings[1].speed, (2.4 * gravity * scale).sqrt(), 0.45);
    }
}

#[test]
fn a_ceiling_ends_a_jump_at_once() {
    for build in BUILDS {
        let mut course = Course::of(build, &[([-9.0, 2.3, -9.0], [9.0, 3.0, 9.0])]);
        let hero = course.hero([0.0; 3]);
        course.walk(hero, 3.0, 0.0);
        course.run(10);
        course.send(hero, Jump::new(8.0));
        assert_close(highest(&course.path(hero, 26)), 0.5, 0.002);
        assert_near(course.footing(hero).velocity, [3.0, 0.0, 0.0], 0.001);
        assert_near(course.log().bumps[0].normal, [0.0, -1.0, 0.0], 0.001);
    }
}

#[test]
fn it_can_jump_just_after_an_edge_and_only_once() {
    for (delay, jumps) in [(4, 1), (9, 0)] {
        let mut course = Course::of(Build::Boxes, &[([-5.0, 0.0, -5.0], [1.0, 9.0, 5.0])]);
        let hero = course.hero([0.0, 9.0, 0.0]);
        course.walk(hero, 4.0, 0.0);
        assert!((0..60).any(|_| course.path(hero, 1)[0].x > 1.0 && !course.footing(hero).is_grounded()));
        course.run(delay);
        for _ in 0..5 {
            course.send(hero, Jump::new(4.0));
            course.run(1);
        }
        assert_eq!(course.log().jumps, jumps);
    }
}

#[test]
fn a_jump_waits_a_moment_for_the_ground() {
    // A metre's fall takes 27 steps.
    for (asked_at, jumps) in [(23, 1), (15, 0)] {
        let mut course = Course::new();
        let hero = course.hero([0.0, 1.0, 0.0]);
        course.run(asked_at);
        course.send(hero, Jump::new(4.0));
        course.run(30);
        assert_eq!(course.log().jumps, jumps);
    }
}

#[test]
fn it_gets_onto_a_ledge_that_it_can_jump_as_high_as() {
    for (build, (ledge, end)) in BUILDS.into_iter().flat_map(|build| [(build, (0.95, 0.95)), (build, (1.2, 0.0))]) {
        let mut course = Course::of(build, &[([1.0, 0.0, -5.0], [20.0, ledge, 5.0])]);
        let hero = course.hero([0.0; 3]);
        course.walk(hero, 4.0, 0.0);
        course.run(30);
        course.send(hero, Jump::to_height(1.0));
        assert_close(course.path(hero, 90)[89].y, end, 0.002);
    }
}

#[test]
fn a_long_fall_levels_off_and_stops_at_a_thin_floor() {
    let mut course = Course::of(Build::Triangles, &[([-5.0, 9.99, -5.0], [5.0, 10.0, 5.0])]);
    let hero = course.hero([0.0, 300.0, 0.0]);
    course.run(600);
    assert_near(course.position(hero), [0.0, 10.0, 0.0], 0.002);
    assert_close(course.log().landings[0].speed, 55.0, 0.001);
}

#[test]
fn an_impulse_throws_it() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    course.get_mut::<Character>(hero).unwrap().air_acceleration = 0.0;
    course.send(hero, Impulse::linear(Vec3::new(160.0, 400.0, 0.0)));
    assert_near(course.path(hero, 30)[29], [1.0, 2.5 - 9.81 / 8.0, 0.0], 0.002);
}
