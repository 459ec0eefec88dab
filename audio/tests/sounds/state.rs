//! Determinism and saves.

use leveret_audio::SoundSettings;
use leveret_systems::Velocity;

use crate::studio::*;

#[derive(Component)]
struct Cricket;

#[system]
mod chirp {
    use super::*;

    struct Inputs {
        _cricket: Required<Cricket>,
    }

    fn update(cx: &mut Context) {
        match cx.random().below(100) {
            0..10 => cx.send(To::Itself, PlaySound::default()),
            10 => cx.send(To::Itself, StopSound::default().with_fade(0.1)),
            11 => cx.despawn(cx.entity()),
            _ => {}
        }
    }
}

pub fn meadow(settings: Settings, output: Option<SoundOutput>) -> Studio {
    let mut studio = Studio::with(settings, output);
    studio.game.add_system(chirp).world_mut().resource_mut::<SoundSettings>().unwrap().voices = 4;
    let piece = studio.load("stairs.ogg", STAIRS).unwrap();
    studio.world().send(To::Everyone, PlayMusic::new(piece).with_fade(1.0));
    studio.world().send(To::Everyone, SetBusVolume::new("effects", 0.3).with_fade(2.0));
    let song = SoundEmitter::new(tone(900.0, 0.2)).with_variants([tone(1100.0, 0.3)]).with_pitch_variation(0.2);
    let ear = studio.spawn(Name::new("ear"));
    for index in 0..200_u8 {
        let motion = (Transform::from_xyz(index.into(), 0.0, 3.0), Velocity::linear(Vec3::X * f32::from(index)));
        studio.world().spawn_child(ear, (Cricket, song.clone().with_outlives_entity(true), motion)).unwrap();
    }
    studio
}

pub fn hashes(studio: &mut Studio, frames: u32) -> Vec<u64> {
    let hash = |_| {
        studio.game.frame(FRAME).unwrap();
        studio.world().state_hash()
    };
    (0..frames).map(hash).collect()
}

#[test]
fn state_is_the_same_with_any_output_and_at_any_thread_count() {
    let alone = || Settings::default().with_threads(1);
    let expected = hashes(&mut meadow(alone(), None), 40);
    let [mut one, mut many] = [alone(), Settings::default().with_threads(4).with_stress(true)]
        .map(|it| meadow(it, Some(SoundOutput::buffer(RATE))));
    assert_eq!(hashes(&mut one, 40), expected);
    assert_eq!(hashes(&mut many, 40), expected);
    assert!(one.ends().len() > 200);
    let heard = one.record(0.0);
    assert!(!heard.is_silent() && heard == many.record(0.0));
}

#[test]
fn a_loaded_game_goes_on_as_the_saved_one_does() {
    let [mut saved, mut loaded] = [1, 2].map(|seed| meadow(Settings::default().with_threads(1).with_seed(seed), None));
    saved.run(0.25);
    loaded.game.load_from_bytes(&saved.game.save_to_bytes().unwrap()).unwrap();
    assert_eq!(hashes(&mut loaded, 30), hashes(&mut saved, 30));
}

#[test]
fn a_load_resumes_loops_and_music_where_they_were() {
    let [mut saved, mut loaded] = [(); 2].map(|()| Studio::new());
    let [piece, _] = [&mut saved, &mut loaded].map(|studio| studio.load("stairs.ogg", STAIRS).unwrap());
    saved.world().send(To::Everyone, PlayMusic::new(piece).with_volume(0.5));
    saved.spawn(hum(1000.0).with_volume(0.5));
    saved.record(3.25);
    let save = saved.game.save_to_bytes().unwrap();
    let expected = saved.listen();
    assert_near(expected.gain_at(260.0), 0.5, 0.02);

    loaded.spawn(hum(600.0));
    for studio in [&mut loaded, &mut saved] {
        studio.record(1.0);
        studio.game.load_from_bytes(&save).unwrap();
        let heard = studio.listen();
        assert!(heard.0.iter().zip(&expected.0).all(|(one, other)| (one[0] - other[0]).abs() < 1e-3));
    }
}

#[test]
fn a_short_rollback_does_not_break_the_sound() {
    let mut studio = Studio::new();
    studio.spawn(hum(82.0));
    studio.run(0.125);
    let snapshot = studio.game.snapshot().unwrap();
    studio.run(0.05);
    studio.game.restore(&snapshot).unwrap();
    let heard = studio.record(0.25);
    assert!(sine(82.0, 1.0, RATE).zip(&heard.0).all(|(made, pair)| (made - pair[0]).abs() < 1e-4));
}
