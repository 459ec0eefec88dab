//! Streaming, and the music.

use crate::studio::*;

#[test]
fn a_long_file_is_streamed_in_order_and_loops_with_no_seam() {
    for file in [STAIRS.to_vec(), wav(stairs(11))] {
        let mut studio = Studio::new();
        let piece = studio.load("stairs.ogg", file).unwrap();
        assert!(piece.get().unwrap().is_streamed());
        assert_eq!(piece.get().unwrap().duration().as_secs_f64(), 11.0);
        studio.world().send(To::Everyone, PlayMusic::new(piece).with_loop_start(9.0));
        let heard = studio.record(14.0);
        let made = stairs(11).chain(stairs(11).skip(9 * RATE as usize).collect::<Vec<_>>().repeat(2));
        // One sample too many or too few at a seam would be out by 0.15.
        let worst = made.zip(&heard.0).map(|(made, pair)| (made - pair[0]).abs()).fold(0.0, f32::max);
        assert!(worst < 0.08, "{worst}");
        assert_eq!(studio.ends(), []);
    }
}

#[test]
fn a_stream_can_start_anywhere_with_the_samples_that_it_would_have_had() {
    let play = |silent_for: f64| {
        let mut studio = Studio::new();
        let piece = studio.load("stairs.ogg", STAIRS).unwrap();
        studio.world().send(To::Everyone, PlayMusic::new(piece).with_looping(false));
        studio.world().send(To::Everyone, SetBusVolume::new("music", 0.0));
        let silence = studio.record(silent_for);
        studio.world().send(To::Everyone, SetBusVolume::new("music", 1.0));
        let heard = silence.then(studio.record(11.25 - silent_for));
        assert_eq!(studio.ends(), [(1 + 11 * 64, false)]);
        heard
    };
    let whole = play(0.0);
    assert!(whole.part(11.001, 11.25).is_silent());
    for seconds in [5.015_625, 10.875] {
        let [whole, late] = [&whole, &play(seconds)].map(|heard| heard.part(seconds + 0.04, 11.25));
        assert!(whole.0.iter().zip(&late.0).all(|(one, other)| (one[0] - other[0]).abs() < 1e-4), "{seconds}");
    }
}

#[test]
fn a_cross_fade_keeps_its_power() {
    let mut studio = Studio::new();
    let piece = studio.load("long.wav", wav(sine(400.0, 11.0, RATE))).unwrap();
    studio.world().send(To::Everyone, PlayMusic::new(piece));
    studio.record(0.25);
    let next = tone(1000.0, 1.0);
    studio.world().send(To::Everyone, PlayMusic::new(next.clone()).with_fade(2.0));
    let heard = studio.record(2.5);
    for seconds in [0.5, 1.0, 1.5] {
        let (sine, cosine) = (seconds * std::f64::consts::FRAC_PI_4).sin_cos();
        let part = heard.part(seconds - 0.02, seconds + 0.02);
        assert_near(part.gain_at(400.0), cosine, 0.015);
        assert_near(part.gain_at(1000.0), sine, 0.015);
        assert_near(part.gains()[0], 1.0, 0.015);
    }
    assert_eq!(studio.ends(), [(16 + 128, true)]);
    assert_eq!(studio.world().resource::<Music>().unwrap().current().unwrap().sound(), &next);

    studio.world().send(To::Everyone, StopMusic::default().with_fade(0.5));
    let heard = studio.record(0.75);
    assert_near(heard.part(0.23, 0.27).gains()[0], 0.5_f64.sqrt(), 0.03);
    assert!(heard.part(0.55, 0.75).is_silent());
    assert!(studio.world().resource::<Music>().unwrap().current().is_none());
}

#[test]
fn asking_for_the_piece_that_is_playing_does_not_start_it_again() {
    let mut studio = Studio::new();
    let piece = Handle::new(Sound::mono(RATE, stairs(2)).unwrap());
    studio.world().send(To::Everyone, PlayMusic::new(piece.clone()));
    studio.record(1.0);
    studio.world().send(To::Everyone, PlayMusic::new(piece).with_volume(0.5).with_fade(3.0));
    assert_near(studio.listen().gain_at(220.0), 0.5, 0.003);
}

#[test]
fn a_stream_can_be_positional() {
    let mut studio = Studio::new();
    let pairs = Vec::from_iter(sine(400.0, 11.0, RATE).flat_map(|left| [left, 0.0]).flat_map(f32::to_le_bytes));
    let radio = studio.load("radio.wav", riff(&[("fmt ", &wav_format(3, 2, RATE, 32)), ("data", &pairs)])).unwrap();
    studio.spawn((SoundEmitter::new(radio).with_pitch(1.25), Transform::from_xyz(4.0, 0.0, 0.0)));
    let heard = studio.listen();
    assert!(heard.side(0).is_silent());
    assert_near(heard.gain_at(500.0), 0.25, 0.003);
}
