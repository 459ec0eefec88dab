//! Starting, stopping and ending.

use leveret_systems::Velocity;

use crate::studio::*;

#[test]
fn a_sound_plays_sample_for_sample_and_ends_by_its_length_and_pitch() {
    for (pitch, frames) in [(1.0, 32), (2.0, 16), (0.5, 64)] {
        let mut studio = Studio::new();
        let ear = studio.spawn(Name::new("ear"));
        let beep = SoundEmitter::new(tone(400.0, 0.5)).with_pitch(pitch).with_despawn_when_done(true);
        let beep = studio.world().spawn_child(ear, beep).unwrap();
        let heard = studio.record(1.25);
        let length = 0.5 / f64::from(pitch);
        assert_near(heard.part(0.0, length).hertz(), 400.0 * f64::from(pitch), 0.05);
        assert!(heard.part(length + 0.001, 1.25).is_silent());
        assert_eq!(studio.ends(), [(1 + frames, false)]);
        assert!(!studio.world().contains(beep));
        assert!(pitch != 1.0 || sine(400.0, 0.5, RATE).zip(&heard.0).all(|(made, pair)| (made - pair[0]).abs() < 1e-5));
    }
}

#[test]
fn a_sound_that_doppler_slows_is_heard_to_its_end() {
    let mut studio = Studio::new();
    let leaving = (Transform::from_xyz(0.0, 0.0, -2.0), Velocity::linear(Vec3::NEG_Z * 171.5));
    let beep = studio.spawn((SoundEmitter::new(tone(600.0, 0.5)).with_despawn_when_done(true), leaving));
    let heard = studio.record(1.0);
    assert!(!studio.world().contains(beep));
    assert_near(heard.part(0.6, 0.74).gain_at(400.0), 1.0, 0.01);
    assert!(heard.part(0.76, 1.0).is_silent());
}

#[test]
fn a_loop_has_no_seam_and_goes_back_to_its_loop_start() {
    let mut studio = Studio::new();
    let sound = Sound::mono(RATE, stairs(2)).unwrap();
    let emitter = studio.spawn((Name::new("ear"), SoundEmitter::new(sound).with_looping(true).with_loop_start(1.0)));
    let heard = studio.record(3.5);
    assert_near(heard.part(0.0, 1.0).hertz(), 200.0, 0.05);
    assert_near(heard.part(1.0, 3.5).hertz(), 220.0, 0.01);
    assert!(heard.roughness(220.0) < 1.01);

    studio.emitter(emitter).looping = false;
    assert!(studio.record(1.0).part(0.55, 1.0).is_silent());
    assert_eq!(studio.ends(), [(1 + 4 * 64, false)]);
}

#[test]
fn a_loop_follows_edits_of_its_emitter() {
    let mut studio = Studio::new();
    let emitter = studio.spawn(hum(400.0));
    studio.listen();
    (studio.emitter(emitter).volume, studio.emitter(emitter).pitch) = (0.25, 1.5);
    assert_near(studio.listen().gain_at(600.0), 0.25, 0.003);
    studio.emitter(emitter).sound = Some(tone(200.0, 1.0));
    assert_near(studio.listen().hertz(), 300.0, 0.05);
}

#[test]
fn events_play_over_one_another_up_to_the_overlap_and_stop_all() {
    let mut studio = Studio::new();
    let gun = SoundEmitter::new(tone(200.0, 5.0)).with_autoplay(false).with_overlap(2).with_volume(0.5);
    let gun = studio.spawn((Name::new("ear"), gun));
    assert!(studio.listen().is_silent());
    let levels = |heard: Recording| [200.0, 400.0, 600.0].map(|hertz| (heard.gain_at(hertz) * 100.0).round() as u32);
    studio.world().send(gun, PlaySound::default());
    studio.world().send(gun, PlaySound::new(tone(400.0, 5.0)).with_volume(0.5));
    assert_eq!(levels(studio.listen()), [50, 25, 0]);
    studio.world().send(gun, PlaySound::default().with_pitch(3.0));
    assert_eq!(levels(studio.listen()), [0, 25, 50]);
    studio.world().send(gun, StopSound::default());
    assert!(studio.listen().is_silent());
    assert_eq!(studio.ends(), [(41, true), (61, true), (61, true)]);
}

#[test]
fn a_flood_of_plays_is_bounded() {
    let mut studio = Studio::new();
    let gun = studio.spawn(SoundEmitter::new(tone(200.0, 1.0)));
    (0..2_000).for_each(|_| studio.world().send(gun, PlaySound::default()));
    let heard = studio.listen();
    assert_eq!(studio.state(gun).playbacks().count(), 8);
    // Eight together would reach 4. They are turned down, and keep their shape.
    assert!(heard.0.iter().all(|pair| pair[0].abs() <= 1.0));
    assert!(heard.gain_at(600.0) < 0.05 * heard.gain_at(200.0));
}

#[test]
fn fades_follow_a_quarter_sine() {
    let mut studio = Studio::new();
    let emitter = studio.spawn((Name::new("ear"), hum(400.0).with_autoplay(false)));
    studio.world().send(emitter, PlaySound::default().with_fade(2.0));
    let rising = studio.record(2.25);
    studio.world().send(emitter, StopSound::default().with_fade(2.0));
    let falling = studio.record(2.25);
    for seconds in [0.5, 1.0, 1.5] {
        let (sine, cosine) = (seconds * std::f64::consts::FRAC_PI_4).sin_cos();
        assert_near(rising.part(seconds - 0.02, seconds + 0.02).gains()[0], sine, 0.015);
        assert_near(falling.part(seconds - 0.02, seconds + 0.02).gains()[0], cosine, 0.015);
    }
    assert!(falling.part(2.05, 2.25).is_silent());
    assert_eq!(studio.ends(), [(144 + 128, true)]);
}

#[test]
fn nothing_that_silences_or_moves_a_sound_clicks() {
    type Change = fn(&mut World, Entity, Entity);
    let changes: [Change; 7] = [
        |world, parent, _| world.despawn(parent).unwrap(),
        |world, parent, _| world.set_enabled(parent, false).unwrap(),
        |world, _, emitter| _ = world.remove::<SoundEmitter>(emitter),
        |world, _, emitter| world.send(emitter, StopSound::default()),
        |world, _, _| world.time_mut().set_paused(true),
        |world, _, _| world.send(To::Everyone, SetBusVolume::new("master", 0.0)),
        |world, parent, _| world.insert(parent, Transform::from_xyz(0.0, 0.0, 500.0)).unwrap(),
    ];
    for change in changes {
        let mut studio = Studio::new();
        let parent = studio.spawn(());
        let emitter = studio.world().spawn_child(parent, hum(82.0)).unwrap();
        // This ends on a crest.
        let before = studio.record(0.125);
        change(studio.world(), parent, emitter);
        let after = studio.record(0.125);
        assert!(after.part(0.04, 0.125).is_silent());
        assert!(before.then(after).roughness(82.0) < 1.2);
    }
}

#[test]
fn a_disabled_sound_waits_and_comes_back_without_a_click() {
    let mut studio = Studio::new();
    let emitter = studio.spawn(SoundEmitter::new(Sound::mono(RATE, stairs(3)).unwrap()));
    studio.record(1.25);
    studio.world().set_enabled(emitter, false).unwrap();
    studio.record(2.0);
    studio.world().set_enabled(emitter, true).unwrap();
    let heard = studio.record(0.25);
    assert_near(heard.hertz(), 220.0, 0.2);
    assert!(heard.0[0][0].abs() < 0.01 && heard.roughness(220.0) < 1.1);
}

#[derive(Component)]
struct Coin(Handle<Sound>);

#[system]
mod collect {
    use super::*;

    struct Inputs {
        coin: Required<Coin>,
    }

    fn update(inputs: &Inputs, cx: &mut Context) {
        let coin = cx.entity();
        cx.play_sound(coin, inputs.coin.0.clone());
        cx.despawn(coin);
    }
}

#[test]
fn a_sound_asked_for_just_before_a_despawn_plays_where_the_entity_was() {
    let mut studio = Studio::new();
    studio.game.add_system(collect);
    let coin = studio.spawn((Coin(tone(400.0, 0.5)), Transform::from_xyz(0.0, 0.0, -8.0)));
    let heard = studio.record(0.75);
    assert!(!studio.world().contains(coin));
    assert_near(heard.part(0.0, 0.5).gains()[0], 0.25, 0.001);
    assert!(heard.part(0.51, 0.75).is_silent());
}

#[test]
fn an_entity_that_never_sees_a_frame_can_leave_a_sound_in_its_place() {
    let mut studio = Studio::new();
    let world = studio.world();
    let wall = world.spawn(Transform::from_xyz(0.0, 0.0, -2.0).with_scale(Vec3::splat(2.0)));
    let spark = world.spawn_child(wall, Transform::from_xyz(0.0, 0.0, -3.0)).unwrap();
    world.play_sound(spark, tone(400.0, 0.5)).unwrap();
    world.despawn(wall).unwrap();
    assert_near(studio.listen().gains()[0], 0.25, 0.001);
}

#[test]
fn only_what_does_not_loop_outlives_its_entity_and_it_keeps_its_voice() {
    let mut studio = Studio::new();
    let emitter = studio.spawn(hum(1000.0).with_outlives_entity(true).with_volume(0.5));
    studio.world().play_sound(emitter, tone(400.0, 1.0)).unwrap();
    studio.record(0.25);
    studio.world().despawn(emitter).unwrap();
    let heard = studio.record(1.0);
    let mut rest = sine(400.0, 1.0, RATE).skip(2_000).zip(&heard.0).skip(400);
    assert!(rest.all(|(made, pair)| (made * 0.5 - pair[0]).abs() < 1e-4));
    assert!(heard.part(0.76, 1.0).is_silent());
}

#[test]
fn a_disabled_sound_does_not_come_back_when_its_entity_is_despawned() {
    let mut studio = Studio::new();
    let emitter = studio.spawn(SoundEmitter::new(tone(400.0, 1.0)).with_outlives_entity(true));
    studio.run(0.125);
    studio.world().set_enabled(emitter, false).unwrap();
    studio.record(0.125);
    studio.world().despawn(emitter).unwrap();
    assert!(studio.record(0.25).is_silent());
}

#[test]
fn variation_is_within_its_share_and_repeats_with_the_seed() {
    let steps = |seed| {
        let mut studio =
            Studio::with(Settings::default().with_threads(1).with_seed(seed), Some(SoundOutput::buffer(RATE)));
        let feet = SoundEmitter::new(tone(200.0, 0.1)).with_variants([tone(400.0, 0.1), tone(800.0, 0.1)]);
        let feet = studio.spawn(feet.with_pitch_variation(0.1).with_volume_variation(0.3));
        Vec::from_iter((0..24).map(|_| {
            studio.world().send(feet, PlaySound::default());
            let heard = studio.record(0.125).part(0.0, 0.08);
            (heard.hertz() / 200.0, heard.gains()[0])
        }))
    };
    let heard = steps(1);
    let takes = Vec::from_iter(heard.iter().map(|(pitch, _)| pitch.log2().round()));
    assert!(takes.windows(2).all(|two| two[0] != two[1]) && [0.0, 1.0, 2.0].iter().all(|take| takes.contains(take)));
    let widest = |shares: Vec<f64>| shares.into_iter().map(|share| (share - 1.0).abs()).fold(0.0, f64::max);
    assert_near(widest(heard.iter().zip(&takes).map(|((pitch, _), take)| pitch / take.exp2()).collect()), 0.085, 0.016);
    assert_near(widest(heard.iter().map(|(_, gain)| *gain).collect()), 0.26, 0.05);
    assert!(heard == steps(1) && heard != steps(2));
}

#[test]
fn loops_can_begin_out_of_step() {
    let mut studio = Studio::new();
    let torches = [(); 2].map(|()| studio.spawn(hum(400.0).with_random_start(true)));
    studio.run(0.02);
    let [one, other] = torches.map(|torch| studio.state(torch).playbacks().next().unwrap().position());
    assert!(one != other && one.max(other).as_secs() == 0);
}

#[test]
fn wild_values_from_code_are_reported_once_and_do_no_harm() {
    let mut studio = Studio::new();
    let wild = SoundEmitter::new(tone(400.0, 0.25)).with_pitch(f32::NAN).with_near(-1.0).with_doppler(f32::INFINITY);
    let wild = studio.spawn((Name::new("ear"), wild.with_overlap(0).with_autoplay(false), Transform::IDENTITY));
    studio.world().send(wild, PlaySound::default().with_fade(f32::NAN));
    studio.spawn((Name::new("mute"), hum(200.0).with_volume(f32::NAN).with_loop_start(1e30)));
    assert_near(studio.record(1.5).part(0.0, 0.25).gain_at(400.0), 1.0, 0.01);
    assert_eq!(studio.ends(), [(17, false)]);
    let faults = studio.world().take_faults();
    assert_eq!(faults.len(), 2);
    assert!(faults[0].contains("`/ear`") && faults[0].contains("its `pitch` is NaN"), "{faults:?}");
}
