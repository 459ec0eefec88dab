//! The engine, brakes and steering, on level ground.

use crate::track::*;

fn frictionless_wheel() -> Wheel {
    let mut wheel = Wheel::default();
    wheel.rolling_resistance = 0.0;
    wheel
}

/// How far the car goes before it stops.
fn stopping_distance(track: &mut Track) -> f32 {
    let start = track.position();
    for _ in 0..3000 {
        track.run(1);
        if track.velocity().linear.z >= 0.0 {
            return start.z - track.position().z;
        }
    }
    panic!("it never stopped");
}

#[test]
fn acceleration_is_force_over_mass() {
    for (force, throttle) in [(3000.0, 1.0), (3000.0, 0.5), (2000.0, -1.0)] {
        let mut track = Track::with(MASS, frictionless_wheel());
        *track.vehicle() = Vehicle::default().with_engine_force(force);
        track.run(60);
        track.controls().throttle = throttle;
        track.run(120);
        assert_within_percent(-track.velocity().linear.z, 2.0 * throttle * force / MASS, 1.0);
        assert_within_percent(track.state().speed, 2.0 * throttle * force / MASS, 2.0);
    }
}

#[test]
fn only_driven_wheels_pull_and_no_harder_than_they_grip() {
    let mut track = Track::with(MASS, frictionless_wheel().undriven());
    track.set_friction(0.05);
    track.controls().throttle = 1.0;
    track.run(60);
    assert_close(track.velocity().linear.z, 0.0, 1e-3);

    for wheel in [track.wheels[2], track.wheels[3]] {
        track.edit::<Wheel>(wheel).driven = true;
    }
    track.run(120);
    assert_within_percent(-track.velocity().linear.z, 2.0 * 0.1 * G / 2.0, 2.0);
    assert_eq!((track.wheel(0).is_skidding, track.wheel(2).is_skidding), (false, true));
}

#[test]
fn it_reaches_its_top_speed_each_way() {
    for (throttle, speed) in [(1.0, 20.0), (-1.0, -8.0)] {
        let mut track = Track::new();
        *track.vehicle() = Vehicle::default().with_top_speed(20.0);
        track.controls().throttle = throttle;
        track.run(480);
        assert_within_percent(track.state().speed, speed, 1.0);
        assert_close(track.position().x, 0.0, 0.05);
    }
}

#[test]
fn braking_distance_is_set_by_the_friction_of_the_ground() {
    for friction in [0.1, 0.25, 0.5] {
        let mut track = Track::new();
        track.set_friction(friction);
        track.launch(20.0);
        track.controls().brake = 1.0;
        let grip = Wheel::default().grip * friction;
        assert_within_percent(stopping_distance(&mut track), 20.0 * 20.0 / (2.0 * grip * G), 1.0);
    }
}

#[test]
fn weak_brakes_and_rolling_resistance_stop_it_by_their_own_force() {
    let mut track = Track::with(MASS, frictionless_wheel());
    *track.vehicle() = Vehicle::default().with_brake_force(4000.0);
    track.launch(10.0);
    track.controls().brake = 0.5;
    assert_within_percent(stopping_distance(&mut track), 10.0 * 10.0 / (2.0 * 2000.0 / MASS), 1.0);

    let mut track = Track::new();
    track.launch(3.0);
    assert_within_percent(stopping_distance(&mut track), 3.0 * 3.0 / (2.0 * 0.02 * G), 1.0);
}

#[test]
fn the_turning_radius_is_the_wheelbase_over_the_tangent_of_the_steering() {
    for (steer, speed) in [(1.0, 2.0), (-0.5, 3.0), (0.2, 5.0), (1.0, -2.0)] {
        let mut track = Track::with(MASS, frictionless_wheel());
        track.controls().steer = steer;
        track.launch(speed);
        track.run(120);
        let rear_axle = track.place(track.find("car/rear").unwrap());
        let rear_speed = track.velocity().at(rear_axle - track.position()).length() * speed.signum();
        // A turn to the right is clockwise from above.
        assert_within_percent(rear_speed / -track.velocity().angular.y, WHEELBASE / (steer * 0.6).tan(), 1.0);
    }
}

#[test]
fn full_lock_at_any_speed_neither_rolls_nor_spins_it() {
    for (speed, top_speed) in [(8.0, 8.0), (8.0, 30.0), (15.0, 15.0), (30.0, 30.0)] {
        let mut track = Track::new();
        track.vehicle().top_speed = top_speed;
        track.launch(speed);
        track.controls().throttle = 1.0;
        track.run(2);
        for steer in [1.0, -1.0, 1.0, 0.0] {
            track.controls().steer = steer;
            for _ in 0..120 {
                track.run(1);
                assert!(track.uprightness() > 0.99 && track.state().grounded_wheels == 4, "at {speed}");
                assert!(track.state().speed > 0.93 * track.velocity().linear.length(), "at {speed}");
            }
        }
        assert_close(track.velocity().angular.y, 0.0, 0.01);
    }
}

#[test]
fn turning_and_braking_share_one_circle_of_grip() {
    let mut track = Track::new();
    track.set_friction(0.2);
    track.launch(20.0);
    (track.controls().steer, track.controls().brake) = (1.0, 1.0);
    for _ in 0..120 {
        let before = track.velocity().linear;
        track.run(1);
        let acceleration = (track.velocity().linear - before).with_y(0.0).length() * 60.0;
        assert!(acceleration < 1.02 * 0.4 * G, "{acceleration}");
    }
    assert!(track.position().x > 1.0, "it still steers: {}", track.position());
}

#[test]
fn the_handbrake_locks_the_rear_and_swings_it_out() {
    let slide = |handbrake| {
        let mut track = Track::new();
        track.launch(15.0);
        (track.controls().steer, track.controls().handbrake) = (1.0, handbrake);
        track.run(50);
        assert_eq!((track.wheel(0).spin == 0.0, track.wheel(2).spin == 0.0), (false, handbrake));
        track.get::<Transform>(track.car).unwrap().forward().angle_between(track.velocity().linear)
    };
    assert!(slide(false) < 0.15 && slide(true) > 0.5, "{} and {}", slide(false), slide(true));
}

#[test]
fn a_teleport_while_driving_does_not_fling_it() {
    let mut track = Track::new();
    track.controls().throttle = 1.0;
    track.run(60);
    let car = track.car;
    track.send(car, Teleport::to(Vec3::new(300.0, RIDE_HEIGHT, 0.0)));
    track.run(2);
    assert!(track.velocity().angular.length() < 0.2, "{:?}", track.velocity());
    track.edit::<Transform>(car).translation.x = -300.0;
    track.run(2);
    assert!(track.velocity().angular.length() < 0.2, "{:?}", track.velocity());
    assert_close(track.position().x, -300.0, 0.01);
}
