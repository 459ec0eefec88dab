//! The limit on voices, and sounds that play on unheard.

use leveret_audio::SoundSettings;

use crate::studio::*;

fn with_voices(voices: u32) -> Studio {
    let mut studio = Studio::new();
    studio.world().resource_mut::<SoundSettings>().unwrap().voices = voices;
    studio
}

#[test]
fn voices_go_by_priority_and_then_by_loudness_and_music_always_has_one() {
    let mut studio = with_voices(3);
    let heard = |studio: &mut Studio| {
        let heard = studio.listen();
        Vec::from_iter([200, 300, 400, 500, 600, 700].into_iter().filter(|&hertz| heard.gain_at(hertz.into()) > 0.005))
    };
    studio.spawn(hum(200.0).with_volume(0.3));
    studio.spawn((hum(300.0), Transform::from_xyz(0.0, 0.0, 40.0)));
    studio.spawn(hum(400.0).with_volume(0.1));
    let speech = studio.spawn(hum(500.0).with_volume(0.02).with_priority(1));
    studio.spawn(hum(600.0).with_volume(0.5).with_priority(-1));
    studio.spawn((hum(600.0).with_priority(9), Transform::from_xyz(0.0, 0.0, 400.0)));
    assert_eq!(heard(&mut studio), [200, 400, 500]);
    studio.world().send(To::Everyone, PlayMusic::new(tone(700.0, 1.0)).with_volume(0.01));
    assert_eq!(heard(&mut studio), [200, 500, 700]);
    studio.world().despawn(speech).unwrap();
    assert_eq!(heard(&mut studio), [200, 400, 700]);
    assert_eq!(studio.output().voices(), 3);
}

#[test]
fn two_sounds_of_about_one_loudness_do_not_keep_swapping() {
    let mut studio = with_voices(1);
    studio.spawn(hum(200.0).with_volume(0.5));
    let rival = studio.spawn(hum(400.0).with_volume(0.45));
    studio.listen();
    studio.emitter(rival).volume = 0.55;
    assert_near(studio.listen().hertz(), 200.0, 0.05);
    studio.emitter(rival).volume = 0.7;
    assert_near(studio.listen().hertz(), 400.0, 0.05);
}

#[test]
fn a_sound_that_was_unheard_comes_back_at_the_very_sample() {
    for (seconds, is_far) in [(3, false), (3, true), (11, false), (11, true)] {
        let mut studio = with_voices(1);
        let sound = studio.load("stairs.wav", wav(stairs(seconds))).unwrap();
        let emitter = studio.spawn((SoundEmitter::new(sound), Transform::IDENTITY));
        studio.record(0.25);
        let rival = studio.spawn(hum(1000.0).with_priority(1).with_autoplay(!is_far));
        studio.world().get_mut::<Transform>(emitter).unwrap().translation.y = if is_far { 500.0 } else { 0.0 };
        assert!(studio.record(1.75).part(0.25, 0.75).gain_at(200.0) < 0.001);

        studio.world().despawn(rival).unwrap();
        studio.world().insert(emitter, Transform::IDENTITY).unwrap();
        let heard = studio.record(0.5);
        let mut pairs = stairs(3).skip(2 * RATE as usize).zip(&heard.0).skip(400);
        assert!(pairs.all(|(made, pair)| (made - pair[0]).abs() < 1e-3), "{seconds} s");
    }
}

#[test]
fn a_sound_that_never_gets_a_voice_ends_on_time() {
    let mut studio = with_voices(0);
    studio.spawn((Name::new("ear"), SoundEmitter::new(tone(400.0, 0.5))));
    assert!(studio.record(1.0).is_silent());
    assert_eq!(studio.ends(), [(33, false)]);
}
