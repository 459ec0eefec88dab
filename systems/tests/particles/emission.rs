use crate::stage::*;

#[test]
fn a_rate_spaces_births_evenly_however_time_is_cut() {
    for (frames, milliseconds) in [(1, 900), (9, 100), (900, 1)] {
        let mut stage = Stage::new("rate: 4, lifetime: 10");
        stage.run(frames, milliseconds);
        assert_near(stage.sorted(|particle| particle.age), [0.15, 0.4, 0.65, 0.9]);
    }
}

#[test]
fn particles_die_at_their_lifetime() {
    let mut stage = Stage::new("rate: 10, lifetime: 0.3");
    stage.run(41, 50);
    assert_near(stage.sorted(|particle| particle.age), [0.05, 0.15, 0.25]);
}

#[test]
fn it_emits_after_its_delay_and_for_its_duration() {
    let mut stage = Stage::new("rate: 4, lifetime: 10, delay: 1, duration: 0.6");
    assert_eq!(stage.run(9, 100), 0);
    stage.run(21, 100);
    assert_near(stage.sorted(|particle| particle.age), [1.5, 1.75, 2.0]);
    assert!(!stage.state().is_emitting() && !stage.state().is_finished());
}

#[test]
fn bursts_come_at_their_times_and_again_in_each_loop() {
    let bursts = "[2, {count: 1, at: 0.2, every: 0.25, times: 2}]";
    for (frames, milliseconds) in [(1, 1300), (130, 10)] {
        let mut stage = Stage::new(&format!("rate: 0, lifetime: 10, duration: 1, looping: true, bursts: {bursts}"));
        stage.run(frames, milliseconds);
        assert_near(stage.sorted(|particle| particle.age), [0.1, 0.3, 0.3, 0.85, 1.1, 1.3, 1.3]);
    }
}

#[test]
fn a_burst_takes_every_count_in_its_range() {
    let mut stage = Stage::new("rate: 0, lifetime: 100, bursts: [{count: [2, 4], every: 0.1, at: 0.05}]");
    let totals = Vec::from_iter((0..60).map(|_| stage.run(1, 100)));
    let counts = std::collections::BTreeSet::from_iter(totals.windows(2).map(|pair| pair[1] - pair[0]));
    assert_eq!(counts, [2, 3, 4].into());
}

#[test]
fn a_prewarmed_emitter_starts_as_one_that_has_played() {
    let fields = "seed: 1, rate: 20, lifetime: [0.5, 1], gravity: 3";
    let (mut warm, mut played) = (Stage::new(&format!("{fields}, prewarm: 2")), Stage::new(fields));
    assert!(warm.run(1, 10) > 10);
    played.run(201, 10);
    assert_near(warm.sorted(|particle| particle.position.y), played.sorted(|particle| particle.position.y));
}

#[test]
fn a_moving_emitter_leaves_particles_all_along_its_way_unless_it_jumps() {
    let mut stage = Stage::new("rate: 0, rate_over_distance: 2, speed: 0");
    assert_eq!(stage.run(2, 10), 0);
    stage.transform().translation.x = 1.9;
    stage.run(1, 10);
    assert_near(stage.sorted(|particle| particle.position.x), [0.0, 0.5, 1.0, 1.5]);
    stage.transform().translation.x = 50.0;
    stage.send(ControlParticles::Teleport);
    assert_eq!(stage.run(1, 10), 4);
}

#[test]
fn no_rate_burst_or_request_goes_past_the_cap() {
    for fields in ["rate: 3e38", "rate: 0, bursts: [{count: 3e38, every: 0.001}]", "rate: 1e9, prewarm: 1e6"] {
        let mut stage = Stage::new(&format!("{fields}, max_particles: 50, lifetime: 100"));
        assert_eq!(stage.run(3, 10), 50, "{fields}");
        stage.send(EmitParticles::new(u32::MAX));
        assert_eq!(stage.run(1, 10), 50, "{fields}");
        stage.edit().max_particles = 7;
        assert_eq!(stage.run(1, 10), 7, "{fields}");
    }
}

#[test]
fn a_frame_of_a_year_leaves_only_the_latest_particles() {
    let mut stage = Stage::new("rate: 8, lifetime: 0.5");
    stage.run(1, 365 * 86_400_000);
    stage.run(1, 10);
    assert!((4..=5).contains(&stage.particles().len()), "{:?}", stage.particles());
}
