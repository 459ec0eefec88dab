//! Ground and walls that move.

use crate::course::*;

/// Eight metres square, with its top at 20.
fn platform(course: &mut Course) -> Entity {
    course.solid(Body::KINEMATIC, [-4.0, 19.5, -4.0], [4.0, 20.0, 4.0])
}

#[test]
fn it_stays_on_its_spot_of_a_platform_that_goes_any_way_and_reverses() {
    for velocity in [Vec3::X * 12.0, Vec3::Y * 8.0, Vec3::Y * -8.0, Vec3::new(2.0, 1.0, -3.0)] {
        let mut course = Course::new();
        let platform = platform(&mut course);
        let [hero, neighbour] = [1.0, 1.72].map(|x| course.hero([x, 20.0, 0.0]));
        for way in [1.0, -1.0, 0.0] {
            course.insert(platform, Motor(velocity * way, 0.0)).unwrap();
            for _ in 0..60 {
                let at = course.grounded_path(hero, 1)[0];
                assert_near(at - course.position(platform), [1.0, 0.25, 0.0], 0.001);
                assert_near(course.position(neighbour) - at, [0.72, 0.0, 0.0], 0.001);
            }
        }
        assert_eq!(course.footing(hero).ground(), Some(platform));
    }
}

#[test]
fn a_turntable_carries_and_turns_it_whoever_its_parent_is() {
    for is_child in [false, true] {
        let mut course = Course::new();
        let table = platform(&mut course);
        let hero = course.hero([3.0, 20.0, 0.0]);
        course.reparent(hero, is_child.then_some(table), Keep::World).unwrap();
        course.insert(table, Motor(Vec3::X, 2.0)).unwrap();
        course.grounded_path(hero, 600);
        let [table, hero] = [table, hero].map(|entity| course.get::<WorldTransform>(entity).unwrap().affine());
        let relative = table.inverse() * hero;
        assert_near(relative.translation.into(), [3.0, 0.25, 0.0], 0.002);
        assert_near(relative.transform_vector3(Vec3::X), [1.0, 0.0, 0.0], 0.001);
    }
}

#[test]
fn it_walks_over_a_platform_as_over_still_ground_and_lands_where_it_jumped() {
    let mut course = Course::new();
    let platform = platform(&mut course);
    let hero = course.hero([0.0, 20.0, 0.0]);
    course.insert(platform, Motor(Vec3::new(6.0, 2.0, 0.0), 0.0)).unwrap();
    course.walk(hero, 0.0, 2.0);
    let path = course.grounded_path(hero, 71);
    assert_near(path[70] - path[10], [6.0, 2.0, 2.0], 0.002);

    course.walk(hero, 0.0, 0.0);
    course.run(10);
    let spot = course.position(hero) - course.position(platform);
    course.send(hero, Jump::to_height(1.0));
    let path: Vec<_> = (0..90).map(|_| course.path(hero, 1)[0] - course.position(platform) - spot).collect();
    assert_close(highest(&path), 1.0, 0.005);
    assert_near(path[89], [0.0; 3], 0.005);
}

#[test]
fn it_keeps_a_platforms_speed_until_it_lands() {
    let mut course = Course::new();
    let platform = platform(&mut course);
    let hero = course.hero([0.0, 20.0, 0.0]);
    course.insert(platform, Motor(Vec3::X * 5.0, 0.0)).unwrap();
    course.run(10);
    course.despawn(platform).unwrap();
    let path = course.path(hero, 180);
    assert_close(path[49].x, 5.0, 0.002);
    assert_near(spread(&path[150..]), [0.0; 3], 0.0001);
}

#[test]
fn a_platform_does_not_carry_it_through_a_wall_or_a_floor() {
    let mut course = Course::new();
    let platform = platform(&mut course);
    course.block([2.0, 20.1, -9.0], [2.05, 30.0, 9.0]);
    let hero = course.hero([0.0, 20.0, 0.0]);
    course.insert(platform, Motor(Vec3::X * 8.0, 0.0)).unwrap();
    assert_near(course.grounded_path(hero, 30)[29], [2.0 - RADIUS, 20.0, 0.0], 0.002);
    course.insert(platform, Motor(Vec3::Y * -10.0, 0.0)).unwrap();
    assert_near(course.grounded_path(hero, 150)[149], [2.0 - RADIUS, 0.0, 0.0], 0.002);
}

#[test]
fn a_lift_that_rises_through_the_floor_picks_it_up() {
    let mut course = Course::new();
    let lift = course.solid(Body::KINEMATIC, [-2.0, -1.0, -2.0], [2.0, -0.5, 2.0]);
    let hero = course.hero([0.0; 3]);
    course.insert(lift, Motor(Vec3::Y * 4.0, 0.0)).unwrap();
    assert_near(course.grounded_path(hero, 60)[59], [0.0, 3.5, 0.0], 0.002);
}

#[test]
fn a_moving_wall_pushes_it_but_not_through_a_still_one() {
    for build in BUILDS {
        let mut course = Course::of(build, &[([4.0, 0.0, -9.0], [4.05, 5.0, 9.0])]);
        let wall = course.solid(Body::KINEMATIC, [-2.0, 0.0, -3.0], [-1.0, 3.0, 3.0]);
        let hero = course.hero([0.0; 3]);
        course.insert(wall, Motor(Vec3::X * 2.0, 0.0)).unwrap();
        // It answers the wall a step late, which is 33 mm.
        assert_near(course.grounded_path(hero, 90)[89], [2.0 + RADIUS - 0.033, 0.0, 0.0], 0.01);
        let path = course.grounded_path(hero, 180);
        assert!(path.iter().all(|at| at.x < 4.0 - RADIUS + 0.02 && at.y.abs() < 0.01), "{path:?}");
    }
}

#[test]
fn it_rides_a_dynamic_body() {
    let mut course = Course::new();
    let sledge = course.solid(Body::DYNAMIC.with_mass(200.0), [-2.0, 0.0, -2.0], [2.0, 0.5, 2.0]);
    let hero = course.hero([1.0, 0.5, 0.0]);
    course.run(10);
    course.get_mut::<Collider>(sledge).unwrap().friction = 0.0;
    course.get_mut::<Collider>(sledge).unwrap().friction_combine = leveret_physics::Combine::Min;
    course.send(sledge, Impulse::linear(Vec3::X * 600.0));
    let at = course.grounded_path(hero, 120)[119];
    assert_close(course.position(sledge).x, 6.0, 0.1);
    // It follows a change of speed a step late, which is 50 mm.
    assert_near(at - course.position(sledge), [0.95, 0.25, 0.0], 0.01);
}
