//! Springs, dampers and sleep.

use crate::track::*;

#[test]
fn a_spring_sinks_by_its_load_over_its_stiffness() {
    for stiffness in [12_000.0, 25_000.0, 80_000.0] {
        let mut track = Track::with(MASS, Wheel::default().with_stiffness(stiffness));
        track.run(240);
        assert_close(track.position().y, FREE_HEIGHT - MASS * G / 4.0 / stiffness, 0.001);
        assert_within_percent(track.wheel(0).load, MASS * G / 4.0, 1.0);
    }
}

#[test]
fn the_defaults_suit_any_mass() {
    for mass in [0.1, 20.0, 1500.0, 60_000.0] {
        let mut track = Track::with(mass, Wheel::default());
        track.run(120);
        assert_close(track.position().y, RIDE_HEIGHT, 0.001);
        track.controls().throttle = 1.0;
        track.run(120);
        assert_within_percent(track.velocity().linear.length(), 2.0 * (5.0 - 0.02 * G), 1.0);
    }
}

#[test]
fn wheels_share_the_weight_as_they_come_and_go() {
    let mut track = Track::new();
    track.add_axle("middle", 0.0, Wheel::default());
    track.run(180);
    assert_eq!(track.state().grounded_wheels, 6);
    assert_within_percent(track.wheel(4).load, MASS * G / 6.0, 1.0);
    assert!(track.is_asleep());

    let middle = track.find("car/middle").unwrap();
    track.despawn(middle).unwrap();
    track.run(180);
    assert_within_percent(track.wheel(0).load, MASS * G / 4.0, 1.0);
    assert_close(track.position().y, RIDE_HEIGHT, 0.001);
}

#[test]
fn a_dropped_car_lands_without_bouncing_off_again() {
    let mut track = Track::empty(Settings::default().with_threads(1));
    track.add_car(MASS, Wheel::default(), Vec3::Y * 3.0);
    track.run(20);
    assert_eq!((track.state().grounded_wheels, track.wheel(0).drop), (0, 0.3));
    track.run(25);
    for _ in 0..120 {
        track.run(1);
        assert!(track.position().y < FREE_HEIGHT + 0.05, "{}", track.position());
    }
    assert_close(track.position().y, RIDE_HEIGHT, 0.001);
}

#[test]
fn springs_too_stiff_for_the_step_still_come_to_rest() {
    let mut wheel = Wheel::default().with_stiffness(1e9);
    wheel.damping = 10.0;
    let mut track = Track::with(MASS, wheel);
    track.tilt(Quat::from_rotation_z(0.1));
    track.run(600);
    assert!(track.is_asleep() && track.state().grounded_wheels == 4, "{:?}", track.velocity());
}

#[test]
fn a_scaled_vehicle_has_scaled_wheels() {
    let mut track = Track::new();
    let car = track.car;
    *track.edit(car) = Transform::from_xyz(0.0, 0.15, 0.0).with_scale(Vec3::splat(0.25));
    track.run(240);
    assert_close(track.position().y, RIDE_HEIGHT / 4.0, 0.001);
}

#[test]
fn a_parked_car_sleeps_until_it_is_driven() {
    let mut track = Track::new();
    track.run(120);
    assert!(track.is_asleep());
    let parked = track.position();
    track.run(60);
    assert_eq!(track.position(), parked);

    track.controls().throttle = 0.1;
    track.run(120);
    assert!(!track.is_asleep() && track.position().z < -0.5, "{}", track.position());
}

#[test]
fn a_sleeping_car_falls_when_its_ground_goes() {
    let mut track = Track::new();
    track.run(120);
    let ground = track.ground;
    track.despawn(ground).unwrap();
    track.run(60);
    assert_within_percent(track.velocity().linear.y, -G, 4.0);
}

#[test]
fn a_hub_drops_steers_and_rolls_with_its_wheel() {
    let mut track = Track::new();
    let wheel = track.wheels[0];
    let hub = track.spawn_child(wheel, Hub).unwrap();
    track.launch(3.0);
    track.controls().steer = 0.5;
    track.run(60);
    assert_close(track.place(hub).y, 0.35, 0.002);

    let before = track.get::<Transform>(hub).unwrap().rotation;
    let axle = before * Vec3::X;
    assert!(track.wheel(0).steer_angle > 0.2);
    assert_close(axle.z.atan2(axle.x), track.wheel(0).steer_angle, 1e-4);

    let start = track.place(hub);
    track.run(1);
    let rolled = (before.inverse() * track.get::<Transform>(hub).unwrap().rotation).to_scaled_axis();
    assert_within_percent(-rolled.x * 0.35, track.place(hub).distance(start), 2.0);
}
