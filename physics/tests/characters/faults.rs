//! Bad events and resources are named once, and change nothing.

use crate::course::*;

fn runner() -> (Course, Entity) {
    let mut course = Course::new();
    let hero = course.spawn((Name::new("hero"), Character::default(), Walk::new(Vec3::X * 4.0)));
    course.run(20);
    (course, hero)
}

#[track_caller]
fn assert_refused_once_though_repeated(name: &str, spoil: fn(&mut World, Entity)) -> Vec3 {
    let (mut course, hero) = runner();
    let (start, mut faults) = (course.position(hero), Vec::new());
    for _ in 0..15 {
        spoil(&mut course, hero);
        faults.extend(course.faults_in(1));
    }
    assert_one(&faults, &[&format!("{name} of `/hero`")]);
    course.position(hero) - start
}

#[test]
fn a_bad_jump_in_every_step_is_reported_once() {
    let moved = assert_refused_once_though_repeated("Jump", |world, hero| world.send(hero, Jump::new(f32::NAN)));
    assert_near(moved, [1.0, 0.0, 0.0], 0.001);
}

#[test]
fn a_bad_velocity_in_every_step_is_reported_once() {
    assert_refused_once_though_repeated("Footing", |world, hero| {
        world.get_mut::<Footing>(hero).unwrap().velocity = Vec3::NAN;
    });
}

#[test]
fn a_bad_impulse_is_reported() {
    let moved =
        assert_refused_once_though_repeated("Impulse", |world, hero| world.send(hero, Impulse::linear(Vec3::NAN)));
    assert_near(moved, [1.0, 0.0, 0.0], 0.001);
}

#[test]
fn a_refused_teleport_does_not_stop_it() {
    let moved =
        assert_refused_once_though_repeated("Teleport", |world, hero| world.send(hero, Teleport::to(Vec3::NAN)));
    assert_near(moved, [1.0, 0.0, 0.0], 0.001);
}

#[test]
fn it_falls_by_the_last_good_gravity_as_bodies_do() {
    for bad in [f32::NAN, -1e7] {
        let mut course = Course::new();
        course.run(1);
        course.insert_resource(Gravity(Vec3::Y * bad));
        let hero = course.spawn((Character::default(), Transform::from_xyz(0.0, 10.0, 0.0)));
        assert_one(&course.faults_in(60), &["Gravity"]);
        assert_close(course.position(hero).y, 10.0 - 9.81 / 2.0, 0.01);
    }
}

#[test]
fn what_is_refused_in_a_save_is_reported_to_the_game_that_loads_it() {
    let (mut saved, hero) = runner();
    saved.get_mut::<Character>(hero).unwrap().layer = Layer::new("heros");
    assert_one(&saved.faults_in(3), &["no layer `heros`"]);
    let mut loaded = Course::new();
    loaded.game.load_from_bytes(&saved.game.save_to_bytes().unwrap()).unwrap();
    assert_one(&loaded.faults_in(3), &["no layer `heros`"]);
}
