//! Floors, walls, stairs, slopes and crowds.

use crate::course::*;

#[test]
fn it_stands_on_its_feet_and_walks_at_the_speed_it_wants() {
    for build in BUILDS {
        let mut course = Course::of(build, &[]);
        let hero = course.hero([0.0, 1.0, 0.0]);
        course.run(40);
        assert_near(course.position(hero), [0.0; 3], 0.001);
        assert_eq!(spread(&course.grounded_path(hero, 30)), Vec3::ZERO);
        course.walk(hero, 3.0, -4.0);
        let path = course.grounded_path(hero, 91);
        assert_near(path[90] - path[30], [3.0, 0.0, -4.0], 0.001);
        assert_near(course.footing(hero).velocity, [3.0, 0.0, -4.0], 0.001);
        assert_near(course.get::<Velocity>(hero).unwrap().linear, [3.0, 0.0, -4.0], 0.01);
        assert_eq!((course.log().landings.len(), course.log().bumps.len()), (1, 0));
    }
}

#[test]
fn it_slides_along_a_wall_and_cannot_run_through_a_thin_one() {
    for (build, speed) in BUILDS.into_iter().flat_map(|build| [(build, 3.0), (build, 200.0)]) {
        let mut course = Course::of(build, &[([2.0, 0.0, -40.0], [2.02, 3.0, 40.0])]);
        let hero = course.hero([0.0; 3]);
        course.get_mut::<Character>(hero).unwrap().acceleration = 1e6;
        course.walk(hero, speed, 2.0);
        let path = course.grounded_path(hero, 121);
        assert_close(path[120].x, 2.0 - RADIUS, 0.002);
        assert_near(spread(&path[60..]), [0.0, 0.0, 2.0], 0.002);
        assert_near(course.log().bumps[0].normal, [-1.0, 0.0, 0.0], 0.001);
        assert_close(course.log().bumps[0].speed, speed, 0.01);
    }
}

#[test]
fn it_is_still_in_a_corner_of_any_angle() {
    for (build, half) in BUILDS.into_iter().flat_map(|build| [15.0, 45.0, 75.0_f32].map(|half| (build, half))) {
        let walls = [1.0, -1.0].map(|side: f32| {
            let rotation = Quat::from_rotation_y(side * half.to_radians());
            let translation = Vec3::X * 4.0 + rotation * Vec3::new(0.0, 1.5, side * 0.5);
            Transform { translation, rotation, scale: Vec3::new(20.0, 3.0, 1.0) }
        });
        let mut course = Course::of_solids(build, walls);
        let hero = course.hero([0.0, 0.0, 0.2]);
        course.walk(hero, 4.0, 0.2);
        let path = course.grounded_path(hero, 240);
        assert_near(path[239], [4.0 - RADIUS / half.to_radians().sin(), 0.0, 0.0], 0.02);
        assert_near(spread(&path[180..]), [0.0; 3], 0.0005);
    }
}

#[test]
fn it_climbs_a_step_of_its_step_height_and_none_higher() {
    for build in BUILDS {
        for (x, z) in [(0.3, 0.0), (4.0, 0.0), (12.0, 0.0), (1.0, 3.0)] {
            for (rise, expected) in [(0.05, 0.05), (0.2, 0.2), (0.35, 0.35), (0.37, 0.0), (0.5, 0.0)] {
                let mut course = Course::of(build, &[([0.6, 0.0, -40.0], [45.0, rise, 40.0])]);
                let hero = course.hero([0.0; 3]);
                course.walk(hero, x, z);
                let path = course.grounded_path(hero, 150);
                let reached = [highest(&path), path[149].y];
                assert!(reached.iter().all(|y| (y - expected).abs() < 0.003), "{build:?} {rise} at {x}: {reached:?}");
            }
        }
    }
}

#[test]
fn a_step_may_be_higher_than_it_is_wide() {
    for (rise, expected) in [(0.6, 0.6), (0.62, 0.0)] {
        let mut course = Course::of(Build::Boxes, &[([1.0, 0.0, -5.0], [9.0, rise, 5.0])]);
        let hero = course.hero([0.0; 3]);
        let character = course.get_mut::<Character>(hero).unwrap();
        (character.radius, character.step_height) = (0.2, 0.6);
        course.walk(hero, 0.5, 0.0);
        assert_close(course.grounded_path(hero, 180)[179].y, expected, 0.002);
    }
}

/// Ten steps from X = 1, beside a wall.
fn stairs(build: Build, rise: f32, tread: f32) -> Course {
    let steps = (0..10).map(|step| step as f32);
    let steps = steps.map(|step| between([1.0 + step * tread, step * rise, -9.0], [30.0, (step + 1.0) * rise, 1.0]));
    Course::of_solids(build, steps.chain([between([-9.0, 0.0, 1.0], [30.0, 9.0, 2.0])]))
}

#[test]
fn it_keeps_its_footing_and_its_speed_up_and_down_stairs() {
    for build in BUILDS {
        for (rise, tread) in [(0.18, 0.28), (0.2, 0.22), (0.3, 0.5)] {
            for (speed, into_wall) in [(1.0, 0.0), (4.0, 0.0), (8.0, 0.0), (4.0, 3.0)] {
                println!("{build:?}, {rise} by {tread}, at {speed} and {into_wall}");
                let mut course = stairs(build, rise, tread);
                let hero = course.hero([0.0; 3]);
                course.get_mut::<Character>(hero).unwrap().acceleration = 1e6;
                for (way, end) in [(1.0, [8.0, 10.0 * rise]), (-1.0, [0.0, 0.0])] {
                    course.walk(hero, way * speed, into_wall);
                    let path = course.grounded_path(hero, (480.0 / speed) as u32);
                    // Getting over an edge slowly gains it up to 35 mm.
                    assert_close(course.position(hero).x, end[0], 0.35);
                    assert_close(course.position(hero).y, end[1], 0.002);
                    assert!(path.windows(2).all(|pair| (pair[1].y - pair[0].y) * way > -0.01), "it bobs: {path:?}");
                }
            }
        }
    }
}

#[test]
fn it_can_stop_anywhere_on_stairs() {
    for build in BUILDS {
        let mut course = stairs(build, 0.2, 0.3);
        let hero = course.hero([0.5, 0.0, 0.0]);
        for _ in 0..30 {
            course.walk(hero, 1.0, 0.0);
            course.run(4);
            course.walk(hero, 0.0, 0.0);
            assert_near(spread(&course.grounded_path(hero, 10)[2..]), [0.0; 3], 0.001);
            assert_near(course.footing(hero).normal(), [0.0, 1.0, 0.0], 0.001);
        }
        assert!(course.position(hero).y > 1.0);
    }
}

#[test]
fn it_fits_under_a_lintel_of_its_height_and_does_not_step_up_into_one() {
    for build in BUILDS {
        for (step, lintel, passes) in [(0.001, 1.82, true), (0.001, 1.7, false), (0.2, 2.05, true), (0.3, 1.9, false)] {
            let boxes = [([2.0, -1.0, -5.0], [3.0, step, 5.0]), ([2.0, lintel, -5.0], [3.0, 4.0, 5.0])];
            let mut course = Course::of(build, &boxes);
            let hero = course.hero([0.0; 3]);
            course.walk(hero, 3.0, 0.0);
            let path = course.grounded_path(hero, 120);
            assert_eq!(path[119].x > 2.0, passes, "{build:?}, from {step} to {lintel}: {}", path[119]);
            assert!(passes || spread(&path[90..]).length() < 0.001, "{:?}", &path[90..]);
        }
    }
}

#[test]
fn it_walks_up_and_down_a_gentle_slope_and_does_not_slide_on_it() {
    for (build, degrees) in BUILDS.into_iter().flat_map(|build| [5.0, 30.0, 45.0_f32].map(|slope| (build, slope))) {
        let mut course = Course::of_solids(build, [ramp(1.0, degrees)]);
        let (hero, (sin, cos)) = (course.hero([0.0; 3]), degrees.to_radians().sin_cos());
        course.walk(hero, 6.0, 0.0);
        let path = course.grounded_path(hero, 91);
        assert_near(path[90] - path[30], [6.0, 6.0 * sin / cos, 0.0], 0.01);
        course.walk(hero, 0.0, 0.0);
        assert_near(spread(&course.grounded_path(hero, 300)[15..]), [0.0; 3], 0.001);
        assert_near(course.footing(hero).normal(), [-sin, cos, 0.0], 0.001);
        course.walk(hero, -10.0, 0.0);
        assert_close(course.grounded_path(hero, 90)[89].y, 0.0, 0.001);
    }
}

#[test]
fn it_cannot_walk_or_jump_up_a_steep_slope() {
    for (build, degrees) in BUILDS.into_iter().flat_map(|build| [48.0, 60.0, 80.0].map(|slope| (build, slope))) {
        let mut course = Course::of_solids(build, [ramp(1.0, degrees)]);
        let hero = course.hero([0.0; 3]);
        course.walk(hero, 6.0, 1.0);
        let path = course.grounded_path(hero, 90);
        assert_close(highest(&path), 0.0, 0.005);
        assert_near(spread(&path[59..]), [0.0, 0.0, 0.5], 0.005);
        for _ in 0..300 {
            course.send(hero, Jump::to_height(1.0));
            assert!(course.path(hero, 1)[0].y < 1.03, "{build:?} at {degrees}: {}", course.position(hero));
        }
        assert!(course.log().jumps >= 4, "{build:?} at {degrees}: it hung on the slope");
    }
}

#[test]
fn it_slides_off_a_steep_slope_however_it_steers() {
    for (build, speed) in BUILDS.into_iter().flat_map(|build| [(build, 0.0), (build, 6.0)]) {
        let mut course = Course::of_solids(build, [ramp(0.0, 50.0)]);
        let hero = course.hero([4.0, 5.0, 0.0]);
        course.walk(hero, speed, 0.0);
        course.run(45);
        assert!(course.footing(hero).is_sliding() && !course.footing(hero).is_grounded());
        // Without friction, five metres down this slope take 1.3 seconds.
        course.run(50);
        assert_close(course.position(hero).y, 0.0, 0.005);
        assert_eq!(course.log().landings.len(), 1);
    }
}

#[test]
fn it_can_stand_and_jump_in_a_gully_of_steep_slopes() {
    for build in BUILDS {
        let side = ramp(-2.0, 60.0);
        let other = Transform::from_affine(Affine3A::from_rotation_y(std::f32::consts::PI) * side.to_affine());
        let mut course = Course::of_solids(build, [side, other]);
        let hero = course.hero([0.5, 6.0, 0.0]);
        course.run(90);
        assert_near(spread(&course.grounded_path(hero, 30)), [0.0; 3], 0.001);
        course.walk(hero, 0.0, 2.0);
        assert_close(course.grounded_path(hero, 60)[59].z, 1.97, 0.02);
        course.send(hero, Jump::new(4.0));
        course.run(1);
        assert_eq!(course.log().jumps, 1);
    }
}

#[test]
fn it_follows_rolling_terrain() {
    let height = |x: f32, z: f32| (x * 0.5).sin() + (z * 0.4).cos();
    let map = HeightMap::from_fn(129, 129, |x, z| height(x as f32 / 2.0 - 32.0, z as f32 / 2.0 - 32.0)).unwrap();
    let size = Vec3::new(64.0, 1.0, 64.0);
    for terrain in [Collider::mesh(map.mesh(size).unwrap()), Collider::height_field(map, size)] {
        let mut course = Course::empty(Settings::default().with_threads(1));
        course.spawn((Body::STATIC, terrain));
        let hero = course.hero([-25.0, 3.0, -20.0]);
        course.run(90);
        course.walk(hero, 5.0, 3.0);
        let path = course.grounded_path(hero, 571);
        // A round foot is a little above a slope.
        path.iter().for_each(|at| assert_close(at.y - height(at.x, at.z), 0.03, 0.05));
        assert_near((path[570] - path[30]).with_y(0.0), [45.0, 0.0, 27.0], 0.01);
        assert_eq!(course.log().bumps, []);
    }
}

#[test]
fn it_gets_out_of_what_it_is_put_in() {
    for build in BUILDS {
        let mut course = Course::of(build, &[([1.0, 0.0, -5.0], [3.0, 5.0, 5.0])]);
        let hero = course.hero([0.9, -0.2, 0.0]);
        course.run(5);
        assert_near(course.position(hero), [1.0 - RADIUS, 0.0, 0.0], 0.01);
        assert!(course.footing(hero).is_grounded());
    }
}

#[test]
fn characters_block_one_another_and_part_if_they_start_in_one_place() {
    let mut course = Course::new();
    let [left, right, still, walker] =
        [[-2.0, 0.0], [2.03, 0.0], [0.0, 5.0], [-2.0, 5.0]].map(|[x, z]| course.hero([x, 0.0, z]));
    let twins = [(); 2].map(|()| course.spawn((Character::default(), Transform::from_xyz(0.0, 0.0, -5.0))));
    [(left, 4.0), (right, -4.0), (walker, 4.0)].into_iter().for_each(|(hero, x)| course.walk(hero, x, 0.0));
    let path = course.grounded_path(left, 60);
    assert_near(spread(&path[45..]), [0.0; 3], 0.001);
    assert_near(course.position(still), [0.0, 0.0, 5.0], 0.001);
    for [a, b] in [[left, right], [still, walker], twins] {
        assert_close(course.position(a).distance(course.position(b)), 2.0 * RADIUS, 0.03);
        assert_close(course.position(b).y, 0.0, 0.001);
    }
}

#[test]
fn it_meets_only_what_both_masks_allow() {
    const GHOSTS: Layer = Layer::new("ghosts");
    const CURTAINS: Layer = Layer::new("curtains");
    let mut course = Course::new();
    course.insert_resource(Layers::new([GHOSTS, CURTAINS]));
    let wall = Collider::cuboid(Vec3::new(0.2, 9.0, 9.0));
    let walls = [wall.clone().with_layer(CURTAINS), wall.clone().with_mask(Mask::except([GHOSTS])), wall];
    for (x, wall) in [1.0, 2.0, 3.1].into_iter().zip(walls) {
        course.spawn((Body::STATIC, wall, Transform::from_xyz(x, 0.0, 0.0)));
    }
    let hero = course.hero([0.0; 3]);
    let character = course.get_mut::<Character>(hero).unwrap();
    (character.layer, character.mask) = (GHOSTS, Mask::except([CURTAINS]));
    course.walk(hero, 4.0, 0.0);
    assert_close(course.grounded_path(hero, 90)[89].x, 3.0 - RADIUS, 0.002);
}
