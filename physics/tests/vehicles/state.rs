//! Threads, saves and prefabs.

use leveret_assets::prelude::*;

use crate::track::*;

/// Cars that turn across one another's paths, and collide.
fn derby_hashes(threads: usize) -> Vec<u64> {
    let mut track = Track::empty(Settings::default().with_threads(threads).with_stress(true));
    for index in 0..24 {
        let at = Vec3::new((index % 6) as f32 * 4.0, 0.7, (index / 6) as f32 * 7.0);
        track.add_car(500.0 + 100.0 * index as f32, Wheel::default(), at);
        (track.controls().throttle, track.controls().steer) = (1.0, (index % 5) as f32 / 2.0 - 1.0);
    }
    let hashes = (0..8).map(|_| {
        track.run(30);
        track.state_hash()
    });
    hashes.collect()
}

#[test]
fn a_derby_is_the_same_at_any_thread_count() {
    let serial = derby_hashes(1);
    for threads in [2, 8] {
        assert_eq!(derby_hashes(threads), serial, "on {threads} threads");
    }
}

#[test]
fn a_car_that_is_saved_in_a_turn_drives_on() {
    let mut saved = Track::new();
    (saved.controls().throttle, saved.controls().steer) = (0.7, 0.6);
    saved.run(150);
    let bytes = saved.game.save_to_bytes().unwrap();
    let mut loaded = Track::new();
    loaded.game.load_from_bytes(&bytes).unwrap();
    saved.run(180);
    loaded.run(180);
    assert!(saved.state().speed > 10.0);
    assert_close(loaded.position().distance(saved.position()), 0.0, 0.001);
}

#[test]
fn a_three_wheeler_from_a_prefab_drives_and_steers() {
    let mut track = Track::empty(Settings::default().with_threads(1));
    track.game.add_module(AssetServer::new(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/vehicles"))).add_module(Prefabs);
    let prefab = track.load_now("trike.yaml").unwrap();
    track.car = track.spawn_prefab(&prefab, Transform::from_xyz(0.0, 0.6, 0.0));
    track.run(240);
    assert_eq!(track.state().grounded_wheels, 3);
    assert_within_percent(track.state().speed, 4.0, 2.0);
    assert_within_percent(track.velocity().angular.y, 4.0 * 0.3_f32.tan() / 1.8, 5.0);
    assert_close(track.place(track.find("trike/front/tyre").unwrap()).y, 0.3, 0.002);
}
