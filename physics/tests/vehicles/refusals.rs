//! What cannot be driven is named once, and works again when it is mended.

use crate::track::*;

#[track_caller]
fn assert_one_fault(track: &mut Track, start: &str) {
    let faults = track.faults_in(60);
    assert!(matches!(&faults[..], [fault] if fault.starts_with(start)), "{faults:?}");
}

#[test]
fn a_vehicle_with_a_bad_control_or_setting_coasts() {
    let mut track = Track::new();
    (track.controls().throttle, track.controls().steer) = (1.0, f32::NAN);
    assert_one_fault(&mut track, "physics refused the VehicleControls of `/car`: its steer is NaN");
    track.controls().steer = 0.0;
    assert_close(track.position().distance(Vec3::Y * RIDE_HEIGHT), 0.0, 0.002);
    track.run(30);

    let speed = track.state().speed;
    track.vehicle().lean = f32::INFINITY;
    assert_one_fault(&mut track, "physics refused the Vehicle of `/car`: its lean is inf");
    assert!(speed > 2.0 && (1.0..speed).contains(&track.state().speed));
}

#[test]
fn controls_beyond_their_range_are_clamped() {
    let [full, beyond] = [1.0, f32::INFINITY].map(|amount| {
        let mut track = Track::new();
        (track.controls().throttle, track.controls().steer) = (amount, -amount);
        track.run(60);
        track.position()
    });
    assert_eq!(full, beyond);
}

#[test]
fn a_bad_wheel_carries_nothing() {
    type Spoil = fn(&mut Wheel);
    let spoilers: [(Spoil, &str); 4] = [
        (|wheel| wheel.radius = 0.0, "radius is 0"),
        (|wheel| wheel.travel = -1.0, "travel is -1"),
        (|wheel| wheel.stiffness = Some(f32::NAN), "stiffness is NaN"),
        (|wheel| wheel.grip = f32::INFINITY, "grip is inf"),
    ];
    for (spoil, words) in spoilers {
        let mut track = Track::new();
        let wheel = track.wheels[1];
        spoil(track.edit(wheel));
        assert_one_fault(&mut track, &format!("physics refused the Wheel of `/car/front/right`: its {words}"));
        assert_eq!(track.wheel(1).load, 0.0);
        *track.edit(wheel) = Wheel::default();
        track.run(180);
        assert_close(track.position().y, RIDE_HEIGHT, 0.002);
    }
}

#[test]
fn a_wheel_needs_a_vehicle_on_the_nearest_body() {
    let mut track = Track::new();
    track.spawn((Name::new("spare"), Wheel::default()));
    assert_one_fault(&mut track, "physics refused the Wheel of `/spare`: it needs a Body above it");

    let car = track.car;
    let trailer = track.spawn_child(car, (Name::new("trailer"), Body::KINEMATIC)).unwrap();
    track.spawn_child(trailer, (Name::new("wheel"), Wheel::default())).unwrap();
    assert_one_fault(&mut track, "physics refused the Wheel of `/car/trailer/wheel`: it needs a Body above it");
}

#[test]
fn the_wheels_of_a_kinematic_chassis_roll_but_do_not_push() {
    let mut track = Track::new();
    let car = track.car;
    track.insert(car, Body::KINEMATIC).unwrap();
    for _ in 0..10 {
        track.edit::<Transform>(car).translation.z -= 0.1;
        track.run(1);
    }
    assert_eq!(track.wheel(0).load, 0.0);
    assert_within_percent(track.wheel(0).spin, 6.0 / 0.35, 1.0);
}

#[test]
fn a_wheel_that_is_nowhere_is_refused() {
    let mut track = Track::new();
    track.run(10);
    let wheel = track.wheels[1];
    track.edit::<Transform>(wheel).translation.x = f32::NAN;
    assert_one_fault(&mut track, "physics refused the Wheel of `/car/front/right`");
    assert_eq!(track.wheel(1).load, 0.0);
}

#[test]
fn a_wheel_with_an_unknown_layer_is_refused_with_its_path() {
    let mut track = Track::new();
    let wheel = track.wheels[1];
    track.edit::<Wheel>(wheel).mask = Mask::except([Layer::new("liter")]);
    assert_one_fault(&mut track, "physics refused the Wheel of `/car/front/right`: there is no layer `liter`");
}

#[test]
fn springs_keep_to_the_last_good_gravity() {
    let mut track = Track::new();
    track.run(10);
    track.insert_resource(Gravity(Vec3::NAN));
    assert_one_fault(&mut track, "physics refused the Gravity");
    assert_close(track.position().y, RIDE_HEIGHT, 0.002);
}

#[test]
fn a_steering_angle_that_is_not_a_number_does_not_last() {
    let mut track = Track::new();
    track.run(10);
    let car = track.car;
    (track.edit::<VehicleState>(car).steer_angle, track.controls().steer) = (f32::NAN, 1.0);
    track.run(30);
    assert_close(track.state().steer_angle, 0.6, 0.001);
}
