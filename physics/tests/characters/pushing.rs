//! Characters and dynamic bodies.

use crate::course::*;

/// The paths of a character and of a metre's crate that it walks into at 2 m/s.
fn push_crate(mass: f32, force: f32) -> (Vec<Vec3>, Vec<Vec3>) {
    let mut course = Course::new();
    let cube = course.solid(Body::DYNAMIC.with_mass(mass), [1.0, 0.0, -0.5], [2.0, 1.0, 0.5]);
    let hero = course.hero([0.0; 3]);
    course.get_mut::<Character>(hero).unwrap().push_force = force;
    course.walk(hero, 2.0, 0.0);
    let paths = (0..151).map(|_| (course.grounded_path(hero, 1)[0], course.position(cube))).unzip();
    assert_eq!(course.log().bumps[0].other, cube);
    paths
}

#[test]
fn it_pushes_a_light_crate_evenly_at_nearly_its_own_speed() {
    for mass in [1.0, 20.0, 60.0] {
        let (hero, cube) = push_crate(mass, 500.0);
        assert_near(cube[150] - cube[90], [1.93, 0.0, 0.0], 0.07);
        assert_close(highest(&cube), 0.5, 0.005);
        hero[90..].windows(2).for_each(|pair| assert_close((pair[1].x - pair[0].x) * 60.0, 1.93, 0.1));
    }
}

#[test]
fn a_crate_with_more_grip_than_it_has_force_stops_it() {
    // A friction of 0.5 holds 120 kg with 589 N.
    for (mass, force) in [(120.0, 500.0), (5000.0, 500.0), (1.0, 0.0)] {
        let (hero, cube) = push_crate(mass, force);
        assert_near(cube[150], [1.5, 0.5, 0.0], 0.02);
        assert_near(hero[150], [1.0 - RADIUS, 0.0, 0.0], 0.02);
    }
    assert!(push_crate(120.0, 1000.0).1[150].x > 4.0);
}

#[test]
fn it_pushes_with_its_push_force() {
    let mut course = Course::new();
    let cube = course.solid(Body::DYNAMIC.with_mass(1000.0).without_gravity(), [0.5, 0.5, -0.5], [1.5, 1.5, 0.5]);
    let hero = course.hero([0.0; 3]);
    course.walk(hero, 4.0, 0.0);
    course.run(30);
    let before = course.get::<Velocity>(cube).unwrap().linear;
    course.run(60);
    assert_near(course.get::<Velocity>(cube).unwrap().linear - before, [0.5, 0.0, 0.0], 0.01);
}

#[test]
fn it_does_not_crush_a_crate_into_a_wall() {
    let mut course = Course::of(Build::Boxes, &[([3.0, 0.0, -5.0], [3.1, 3.0, 5.0])]);
    let cube = course.solid(Body::DYNAMIC.with_mass(5.0), [1.0, 0.0, -0.5], [2.0, 1.0, 0.5]);
    let hero = course.hero([0.0; 3]);
    course.walk(hero, 4.0, 0.0);
    assert_near(course.grounded_path(hero, 180)[179], [2.0 - RADIUS, 0.0, 0.0], 0.02);
    assert_near(course.position(cube), [2.5, 0.5, 0.0], 0.02);
}

#[test]
fn it_kicks_what_is_small_and_steps_onto_what_is_heavy() {
    for (mass, is_climbed) in [(1.0, false), (100.0, true)] {
        let mut course = Course::new();
        let brick = course.solid(Body::DYNAMIC.with_mass(mass), [1.0, 0.0, -0.5], [2.0, 0.25, 0.5]);
        let hero = course.hero([0.0; 3]);
        course.walk(hero, 2.0, 0.0);
        assert_close(highest(&course.grounded_path(hero, 90)), if is_climbed { 0.25 } else { 0.0 }, 0.01);
        assert_eq!(course.position(brick).x < 1.51, is_climbed);
    }
}

#[test]
fn a_ball_stops_against_it_and_does_not_move_it() {
    let mut course = Course::new();
    let hero = course.hero([0.0; 3]);
    let (start, velocity) = (Transform::from_xyz(-3.0, 0.5, 0.0), Velocity::linear(Vec3::X * 4.0));
    let ball = course.spawn((Body::DYNAMIC, Collider::sphere(0.5), start, velocity));
    assert_near(spread(&course.grounded_path(hero, 120)), [0.0; 3], 0.01);
    assert!(course.position(ball).x < -0.8);
}

#[test]
fn it_lays_its_weight_on_what_it_stands_on() {
    let mut course = Course::new();
    let plank = course.solid(Body::DYNAMIC.with_mass(10.0), [-1.0, 1.9, -1.0], [1.0, 2.0, 1.0]);
    course.insert(plank, Joint::fixed().to_world()).unwrap();
    let hero = course.hero([0.0, 2.0, 0.0]);
    assert_near(course.grounded_path(hero, 120)[119], [0.0, 2.0, 0.0], 0.005);
    assert_close(course.resource::<Space>().unwrap().joint(plank).unwrap().force.length(), 90.0 * 9.81, 5.0);
}

#[test]
fn it_tips_a_seesaw_and_keeps_its_footing() {
    for mass in [10.0, 100.0] {
        let mut course = Course::new();
        let plank = course.solid(Body::DYNAMIC.with_mass(mass), [-3.0, 0.6, -0.5], [3.0, 0.7, 0.5]);
        course.insert(plank, Joint::revolute(Vec3::Z).to_world()).unwrap();
        let hero = course.hero([-2.0, 0.7, 0.0]);
        let tilt = |course: &Course| (course.get::<Transform>(plank).unwrap().rotation * Vec3::X).y;
        let path = course.grounded_path(hero, 120);
        assert_close(tilt(&course), 0.2, 0.01);
        assert_near(spread(&path[100..]), [0.0; 3], 0.005);
        course.walk(hero, 2.0, 0.0);
        course.grounded_path(hero, 120);
        course.walk(hero, 0.0, 0.0);
        course.grounded_path(hero, 90);
        assert_close(tilt(&course), -0.2, 0.01);
    }
}

#[test]
fn it_crosses_a_hanging_bridge_which_sags_under_it() {
    let mut course =
        Course::of(Build::Boxes, &[([-5.0, 0.0, -2.0], [0.0, 5.0, 2.0]), ([8.0, 0.0, -2.0], [20.0, 5.0, 2.0])]);
    let mut planks: Vec<Entity> = Vec::new();
    for x in (0..8).map(|index| index as f32) {
        let body = Body::DYNAMIC.with_mass(15.0).with_damping(0.5, 0.5).with_solver_iterations(16);
        let plank = course.solid(body, [x + 0.05, 4.9, -1.0], [x + 0.95, 5.0, 1.0]);
        let hinge = Joint::revolute(Vec3::Z).at(Vec3::X * -0.5);
        course.insert(plank, planks.last().map_or(hinge.clone().to_world(), |&last| hinge.to(last))).unwrap();
        planks.push(plank);
    }
    let rope = Joint::distance(0.0, 0.15).at(Vec3::X * 0.5).to_world().with_far_anchor(Vec3::new(8.0, 4.95, 0.0));
    course.spawn_child(planks[7], (rope, Transform::IDENTITY)).unwrap();
    let hero = course.hero([-1.0, 5.0, 0.0]);
    course.run(300);
    let unladen = course.position(planks[1]).y;
    course.walk(hero, 2.0, 0.0);
    course.grounded_path(hero, 75);
    assert!(course.position(planks[1]).y < unladen - 0.02);
    assert_near(course.grounded_path(hero, 255)[254], [10.0, 5.0, 0.0], 0.3);
}
