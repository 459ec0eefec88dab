//! Ground that slopes, moves or gives way.

use crate::track::*;

#[test]
fn the_brakes_hold_it_on_a_slope_without_creeping() {
    for (axis, degrees, handbrake) in [(Vec3::X, 30.0, false), (Vec3::Z, 25.0, false), (Vec3::X, 15.0, true)] {
        let mut track = Track::new();
        let car = track.car;
        // Sleep would hide a creep.
        track.edit::<Body>(car).can_sleep = false;
        track.tilt(Quat::from_axis_angle(axis, f32::to_radians(degrees)));
        (track.controls().brake, track.controls().handbrake) = (f32::from(!handbrake), handbrake);
        track.run(240);
        let held = track.position();
        track.run(3600);
        assert_close(track.position().distance(held), 0.0, 1e-4);
    }
}

#[test]
fn it_sleeps_on_a_slope_and_rolls_when_the_brake_comes_off() {
    let (mut track, slope) = (Track::new(), 0.2_f32);
    track.tilt(Quat::from_rotation_x(slope));
    track.controls().brake = 1.0;
    track.run(180);
    assert!(track.is_asleep());
    track.controls().brake = 0.0;
    track.run(120);
    assert_within_percent(track.velocity().linear.length(), 2.0 * G * (slope.sin() - 0.02 * slope.cos()), 1.0);
}

#[test]
fn it_slides_down_a_slope_that_turns_to_ice() {
    let (mut track, slope) = (Track::new(), 0.3_f32);
    track.tilt(Quat::from_rotation_x(slope));
    track.controls().brake = 1.0;
    track.run(180);
    track.set_friction(0.05);
    track.run(120);
    assert_within_percent(track.velocity().linear.length(), 2.0 * G * (slope.sin() - 0.1 * slope.cos()), 2.0);
}

#[test]
fn it_rides_a_platform_that_starts_to_move_while_it_sleeps() {
    for (velocity, spin) in [(Vec3::new(2.0, 0.5, -1.0), 0.3), (Vec3::X * 0.01, 0.0), (Vec3::Y * -0.01, 0.0)] {
        let mut track = Track::new();
        let ground = track.ground;
        track.insert(ground, Body::KINEMATIC).unwrap();
        track.controls().brake = 1.0;
        track.run(120);
        assert!(track.is_asleep());
        for step in 0..600 {
            let (platform, time) = (track.edit::<Transform>(ground), (step as f32 / 60.0).min(1.0) / 60.0);
            platform.translation += velocity * time;
            platform.rotation = (platform.rotation * Quat::from_rotation_y(spin * time)).normalize();
            track.run(1);
        }
        let [platform, car] = [ground, track.car].map(|entity| *track.get::<Transform>(entity).unwrap());
        assert_close((car.translation - platform.translation).distance(Vec3::Y * RIDE_HEIGHT), 0.0, 0.002);
        assert_close(car.rotation.angle_between(platform.rotation), 0.0, 0.01);
        assert_close(track.state().speed, 0.0, 0.01);
    }
}

#[test]
fn it_pushes_dynamic_ground_back_as_hard() {
    let mut track = Track::empty(Settings::default().with_threads(1));
    track.set_friction(0.0);
    let slick = Collider::cuboid(Vec3::new(6.0, 0.4, 30.0)).with_combine(Combine::Min, Combine::Average);
    let raft = track.spawn((Body::DYNAMIC.with_mass(2.0 * MASS), slick, Transform::from_xyz(0.0, 0.2, 0.0)));
    track.add_car(MASS, Wheel::default(), Vec3::Y * (0.4 + RIDE_HEIGHT));
    track.run(120);
    assert!(track.is_asleep());
    track.controls().throttle = 1.0;
    track.run(60);
    assert!(track.velocity().linear.z < -4.0);
    assert_within_percent(track.get::<Velocity>(raft).unwrap().linear.z, -track.velocity().linear.z / 2.0, 1.0);
}

#[test]
fn it_crosses_light_litter_and_a_kerb() {
    let mut track = Track::new();
    for row in 0..10 {
        let place = Transform::from_xyz(0.8, 0.05, -5.0 - row as f32);
        track.spawn((Body::DYNAMIC.with_mass(1.0), Collider::cuboid(Vec3::new(0.4, 0.1, 0.4)), place));
    }
    track.spawn((Body::STATIC, Collider::cuboid(Vec3::new(20.0, 0.3, 2.0)), Transform::from_xyz(0.0, 0.0, -20.0)));
    track.controls().throttle = 0.5;
    for _ in 0..330 {
        track.run(1);
        assert!(track.uprightness() > 0.98);
        assert!(track.query::<&Velocity>().all(|(_, velocity)| velocity.linear.length() < 15.0));
    }
    assert!(track.position().z < -28.0 && track.position().x.abs() < 1.0, "{}", track.position());
}

#[test]
fn wheels_pass_through_triggers_and_layers_outside_their_mask() {
    const GRASS: Layer = Layer::new("grass");
    let mut wheel = Wheel::default();
    wheel.mask = Mask::except([GRASS]);
    let mut track = Track::with(MASS, wheel);
    track.insert_resource(Layers::new([GRASS]));
    let mat = Collider::cuboid(Vec3::new(10.0, 0.3, 10.0));
    track.spawn((Body::STATIC, mat.clone().with_layer(GRASS)));
    track.spawn((Body::STATIC, mat.into_trigger()));
    track.run(120);
    assert_close(track.position().y, RIDE_HEIGHT, 0.001);
    assert_eq!(track.wheel(0).ground.unwrap().body, track.ground);
}
