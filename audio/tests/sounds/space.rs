//! Panning, fall-off and Doppler pitch, against their closed forms.

use std::f64::consts::SQRT_2;

use leveret_audio::{Falloff, SoundPlace, SoundSettings};
use leveret_systems::Velocity;

use crate::studio::*;

const C: f64 = 343.0;

fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

#[track_caller]
fn assert_gains(studio: &mut Studio, expected: [f64; 2]) {
    let gains = studio.listen().gains();
    assert!((0..2).all(|side| (gains[side] - expected[side]).abs() < 0.001), "{gains:?} is not {expected:?}");
}

#[test]
fn panning_keeps_the_power_and_follows_the_sine_of_the_bearing() {
    let mut studio = Studio::new();
    let emitter = studio.spawn((hum(400.0), Transform::IDENTITY));
    for degrees in [0, 30, 60, 90, 135, 180, 225, 270, 330] {
        let (right, ahead) = f64::from(degrees).to_radians().sin_cos();
        *studio.world().get_mut(emitter).unwrap() = at(4.0 * right as f32, 0.0, -4.0 * ahead as f32);
        assert_gains(&mut studio, [0.5 * (1.0 - right).sqrt(), 0.5 * (1.0 + right).sqrt()]);
    }
}

#[test]
fn a_sound_crosses_the_listeners_head_smoothly() {
    let mut studio = Studio::new();
    let emitter = studio.spawn((hum(400.0), Transform::IDENTITY));
    assert_gains(&mut studio, [1.0, 1.0]);
    *studio.world().get_mut(emitter).unwrap() = at(1.0, 0.0, 0.0);
    assert_gains(&mut studio, [0.5_f64.sqrt(), 1.5_f64.sqrt()]);
}

#[test]
fn volume_falls_with_distance_to_nothing_at_far() {
    let inverse = [(1.0, 1.0), (4.0, 1.0), (8.0, 0.5), (32.0, 0.125), (64.0, 0.0625), (74.0, 2.0 / 74.0), (84.0, 0.0)];
    let linear = [(4.0, 1.0), (24.0, 0.75), (64.0, 0.25), (84.0, 0.0), (1e30, 0.0), (f32::NAN, 0.0)];
    for (falloff, cases) in [(Falloff::Inverse, &inverse[..]), (Falloff::Linear, &linear[..])] {
        let mut studio = Studio::new();
        let emitter = studio.spawn((hum(400.0).with_near(4.0).with_far(84.0).with_falloff(falloff), at(0.0, 0.0, 0.0)));
        for &(distance, gain) in cases {
            *studio.world().get_mut(emitter).unwrap() = at(0.0, 0.6 * distance, -0.8 * distance);
            assert_gains(&mut studio, [gain; 2]);
        }
    }
}

#[test]
fn doppler_pitch_follows_the_speeds_along_the_line() {
    let toward = |speed: f32| Vec3::Z * speed;
    let cases = [
        (toward(34.3), Vec3::ZERO, 1.0 / 0.9),
        (toward(-68.6), Vec3::ZERO, 1.0 / 1.2),
        (Vec3::ZERO, toward(-34.3), 1.1),
        (Vec3::ZERO, toward(34.3), 0.9),
        (toward(20.0), toward(-50.0), (C + 50.0) / (C - 20.0)),
        (toward(30.0), toward(30.0), 1.0),
        (Vec3::X * 90.0, Vec3::Y * 90.0, 1.0),
        (Vec3::new(40.0, 0.0, 30.0), Vec3::ZERO, C / (C - 30.0)),
        (toward(343.0), Vec3::ZERO, 2.0),
        (Vec3::NAN, Vec3::ZERO, 1.0),
    ];
    for (source, listener, ratio) in cases {
        let mut studio = Studio::new();
        studio.spawn((SoundListener::default(), Velocity::linear(listener)));
        studio.spawn((hum(400.0), at(0.0, 0.0, -10.0), Velocity::linear(source)));
        assert_near(studio.listen().hertz(), 400.0 * ratio, 0.05);
    }
}

#[test]
fn the_doppler_effect_can_be_scaled_and_sound_made_slower() {
    let mut studio = Studio::new();
    let emitter = studio.spawn((hum(400.0).with_doppler(0.0), at(0.0, 0.0, -10.0), Velocity::linear(Vec3::Z * 10.0)));
    assert_near(studio.listen().hertz(), 400.0, 0.05);
    studio.emitter(emitter).doppler = 2.0;
    studio.world().resource_mut::<SoundSettings>().unwrap().speed_of_sound = 100.0;
    assert_near(studio.listen().hertz(), 500.0, 0.05);
}

#[test]
fn an_emitter_inherits_its_place_and_the_spin_of_the_nearest_body() {
    let mut studio = Studio::new();
    let world = studio.world();
    let ship = world.spawn((at(-2.0, 0.0, -10.0), Velocity::linear(Vec3::Z * 99.0)));
    let spinning = Velocity { linear: Vec3::Z * 5.0, angular: Vec3::NEG_Y * 10.0 };
    let rotor = world.spawn_child(ship, (Transform::IDENTITY, spinning)).unwrap();
    let tip = world.spawn_child(rotor, at(2.0, 0.0, 0.0)).unwrap();
    let group = world.spawn_child(tip, ()).unwrap();
    let whistle = world.spawn_child(group, hum(400.0)).unwrap();
    let heard = studio.listen();
    assert_near(heard.hertz(), 400.0 * C / (C - 25.0), 0.05);
    assert_near(heard.gains()[0], 0.2, 0.002);

    // A body of its own has no arm, whatever is above.
    studio.world().insert(tip, spinning).unwrap();
    assert_near(studio.listen().hertz(), 400.0 * C / (C - 5.0), 0.05);
    studio.world().insert(whistle, (at(0.0, 3.0, 0.0), Velocity { angular: Vec3::X, ..spinning })).unwrap();
    studio.run(0.02);
    let place = *studio.world().get::<SoundPlace>(whistle).unwrap();
    assert_eq!((place.position, place.velocity), (Vec3::new(0.0, 3.0, -10.0), Vec3::Z * 5.0));

    studio.world().remove::<Transform>(whistle).unwrap();
    studio.world().reparent(whistle, None, Keep::Local).unwrap();
    assert_gains(&mut studio, [1.0, 1.0]);
}

#[test]
fn a_listener_on_no_moving_body_is_heard_to_move_but_not_to_jump() {
    let mut studio = Studio::new();
    let level = studio.spawn(Velocity::ZERO);
    let camera = studio.world().spawn_child(level, Camera::default()).unwrap();
    let car = studio.spawn((hum(400.0), at(0.0, 0.0, -10.0), Velocity::linear(Vec3::NEG_Z * 32.0)));
    for frame in 0..96 {
        for entity in [camera, car] {
            studio.world().get_mut::<Transform>(entity).unwrap().translation.z -= if frame == 85 { 500.0 } else { 0.5 };
        }
        studio.game.frame(FRAME).unwrap();
    }
    assert_near(studio.record(0.0).part(1.25, 1.5).hertz(), 400.0, 0.05);
}

#[test]
fn the_listener_is_the_highest_enabled_or_else_the_main_camera_or_the_origin() {
    let mut studio = Studio::new();
    studio.spawn((hum(400.0), at(4.0, 0.0, 0.0)));
    assert_gains(&mut studio, [0.0, SQRT_2 / 2.0]);
    studio.spawn((Camera::default().with_priority(9), Viewport::default(), at(4.0, 0.0, 20.0)));
    assert_gains(&mut studio, [0.1, 0.1]);
    studio.spawn((Camera::default(), at(0.0, 900.0, 0.0)));
    studio.spawn((Camera::default().with_priority(1), at(12.0, 0.0, 0.0)));
    assert_gains(&mut studio, [SQRT_2 / 4.0, 0.0]);

    let turned = Transform::from_rotation(Quat::from_rotation_y(std::f32::consts::PI)).with_scale(Vec3::splat(3.0));
    studio.spawn((SoundListener::default(), turned));
    let higher = studio.spawn((SoundListener::default().with_priority(1), at(4.0, 0.0, 0.0)));
    assert_gains(&mut studio, [1.0, 1.0]);
    studio.world().set_enabled(higher, false).unwrap();
    assert_gains(&mut studio, [SQRT_2 / 2.0, 0.0]);
}

#[test]
fn stereo_is_kept_unless_the_sound_is_positional() {
    let mut studio = Studio::new();
    let pairs = sine(400.0, 1.0, RATE).map(|sample| [sample, 0.0]);
    let emitter = SoundEmitter::new(Sound::stereo(RATE, pairs).unwrap()).with_looping(true).with_positional(false);
    let emitter = studio.spawn((emitter, at(2.0, 0.0, 0.0), Velocity::linear(Vec3::X * 50.0)));
    assert_gains(&mut studio, [1.0, 0.0]);
    assert_near(studio.listen().hertz(), 400.0, 0.05);
    studio.emitter(emitter).positional = true;
    studio.emitter(emitter).doppler = 0.0;
    assert_gains(&mut studio, [0.0, SQRT_2 / 2.0]);
}

#[test]
fn the_manual_quotes_the_system_as_it_is() {
    let [source, manual] = [include_str!("../../src/place.rs"), include_str!("../../../docs/sound.md")];
    let system = &source[source.find("#[system").unwrap()..source.find("impl SoundPlace").unwrap()];
    assert!(manual.contains(system));
}
