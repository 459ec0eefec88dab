//! WAV and Ogg Vorbis files, as programs write them and as accidents leave them.

use leveret_audio::SoundError;

use crate::studio::*;

const TONE: &[u8] = include_bytes!("files/tone.ogg");
const STEREO: &[u8] = include_bytes!("files/stereo.ogg");

fn play(file: &[u8]) -> Recording {
    let mut studio = Studio::new();
    let sound = studio.load("sound.wav", file).unwrap_or_else(|error| panic!("{error}"));
    assert_eq!(sound.get().unwrap().duration().as_secs_f64(), 0.5);
    assert_eq!(studio.world().take_faults(), [""; 0]);
    studio.spawn(SoundEmitter::new(sound));
    studio.record(0.5)
}

#[track_caller]
fn assert_tones(heard: &Recording, tones: [f64; 2], tolerance: f64) {
    for side in [0, 1] {
        assert_near(heard.side(side).hertz(), tones[side], 0.2);
        assert_near(heard.gains()[side], 1.0, tolerance);
    }
}

fn extensible(format: &[u8]) -> Vec<u8> {
    let guid = b"\0\0\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71";
    [b"\xfe\xff", &format[2..], b"\x16\0", &format[14..], b"\0\0\0\0", &format[..2], guid].concat()
}

#[test]
fn every_width_and_layout_of_wav_sounds_alike() {
    type Encode = fn(f32) -> Vec<u8>;
    let encodings: [(u16, u16, u32, Encode); 6] = [
        (1, 8, 11_026, |sample| vec![(sample * 128.0 + 128.5) as u8]),
        (1, 16, 44_100, |sample| ((sample * 32768.0) as i16).to_le_bytes().into()),
        (1, 24, 96_000, |sample| ((sample * 8_388_608.0) as i32).to_le_bytes()[..3].into()),
        (1, 32, 12_346, |sample| ((sample * 2_147_483_648.0) as i32).to_le_bytes().into()),
        (3, 32, 48_000, |sample| sample.to_le_bytes().into()),
        (3, 64, 8_000, |sample| f64::from(sample).to_le_bytes().into()),
    ];
    for (encoding, bits, rate, encode) in encodings {
        let mono = Vec::from_iter(sine(440.0, 0.5, rate).flat_map(encode));
        let pairs = sine(440.0, 0.5, rate).zip(sine(660.0, 0.5, rate));
        let stereo = Vec::from_iter(pairs.flat_map(<[f32; 2]>::from).flat_map(encode));
        for (channels, data, tones) in [(1, mono, [440.0; 2]), (2, stereo, [440.0, 660.0])] {
            let format = wav_format(encoding, channels, rate, bits);
            let heard = play(&riff(&[("fmt ", &format), ("data", &data)]));
            assert_tones(&heard, tones, 0.01);
            assert!(heard == play(&riff(&[("fmt ", &extensible(&format)), ("data", &data)])));
        }
    }
}

#[test]
fn extra_chunks_and_unfinished_sizes_change_nothing() {
    let clean = wav(sine(440.0, 0.5, RATE));
    let (format, data) = (("fmt ", &clean[20..36]), ("data", &clean[44..]));
    let with = |at: usize, size: u32| [&clean[..at], &size.to_le_bytes(), &clean[at + 4..]].concat();
    let files = [
        riff(&[("JUNK", &[0; 28]), ("bext", b"odd"), format, ("LIST", b"INFOdata"), data, ("id3 ", b"tag")]),
        riff(&[("fmt ", &[format.1, &[0; 2]].concat()), ("fact", &[0; 4]), data]),
        riff(&[data, format]),
        [&clean[..36], b"note\x01\0\0\0x", &clean[36..]].concat(),
        [&clean[..], b"TAG and what a tagger left"].concat(),
        with(4, 0),
        with(40, u32::MAX),
        with(40, 0x7fff_f000),
    ];
    let expected = play(&clean);
    for (index, file) in files.iter().enumerate() {
        assert!(play(file) == expected, "file {index}");
    }
}

#[test]
fn vorbis_has_its_exact_length_and_both_channels() {
    assert_tones(&play(TONE), [440.0; 2], 0.04);
    assert_tones(&play(STEREO), [440.0, 660.0], 0.04);
    assert!(play(&[TONE, b"TAG and what a tagger left"].concat()) == play(TONE));
}

#[test]
fn what_cannot_be_played_is_refused_with_its_cause() {
    let silence = |format: Vec<u8>| riff(&[("fmt ", &format), ("data", &[0; 48])]);
    let mut scratched = STAIRS.to_vec();
    scratched[STAIRS.len() - 50] ^= 1;
    let starts = page_starts(STAIRS);
    let cases = [
        (include_bytes!("files/opus.ogg").to_vec(), "this Ogg file holds Opus. Export it as Ogg Vorbis or WAV"),
        (include_bytes!("files/surround.ogg").to_vec(), "it has 3 channels, and a sound has one or two"),
        ([TONE, STEREO].concat(), "it holds several streams"),
        (scratched, "it is damaged, in the page at byte"),
        ([&STAIRS[..starts[2]], &STAIRS[starts[3]..]].concat(), "a page is missing"),
        (STAIRS[..STAIRS.len() - 1].to_vec(), "it is cut short, in the page at byte"),
        (silence(extensible(&wav_format(1, 6, RATE, 16))), "it has 6 channels"),
        (silence(wav_format(1, 0, RATE, 16)), "it has 0 channels"),
        (silence(wav_format(1, 1, 0, 16)), "it has 0 samples a second"),
        (silence(wav_format(0x11, 1, RATE, 4)), "its samples are compressed as ADPCM"),
        (riff(&[("fmt ", &wav_format(1, 1, 1, 8)), ("data", &[0; 21_601])]), "it lasts more than six hours"),
        (wav(std::iter::empty()), "it has no samples"),
        (wav(sine(440.0, 0.5, RATE))[..1044].to_vec(), "the chunk at byte 36 has 1000 of its 8000 bytes"),
        (b"ID3\x04 and so on".to_vec(), "it is an MP3 file. Export it as WAV or Ogg Vorbis"),
        (b"RIFF\0\0\0\0WEBP".to_vec(), "it is a RIFF file, but not a WAV one"),
        (Vec::new(), "empty"),
    ];
    let mut studio = Studio::new();
    for (index, (file, cause)) in cases.iter().enumerate() {
        let error = studio.load(&format!("{index}.ogg"), file).expect_err(cause);
        assert!(error.contains(&format!("{index}.ogg")) && error.contains(cause), "{error}");
    }
    studio.load("open.ogg", &STAIRS[..starts[3]]).unwrap();
    assert!(studio.world().take_faults().concat().contains("open.ogg: it has no last page"));
}

#[test]
fn a_check_finds_the_broken_files() {
    let mut studio = Studio::new();
    studio.write("good.ogg", STAIRS);
    studio.write("good.wav", wav(sine(440.0, 0.1, RATE)));
    studio.write("cut.ogg", &STAIRS[..5_000]);
    studio.write("LOUD.WAV", "words");
    let found = format!("{:?}", studio.world().check_assets().outcome);
    assert!(found.contains("cut.ogg") && found.contains("LOUD.WAV") && !found.contains("good"), "{found}");
}

#[test]
fn samples_from_code_are_checked() {
    assert_eq!(Sound::mono(RATE, []).unwrap_err(), SoundError::Empty);
    assert_eq!(Sound::mono(0, [0.0]).unwrap_err(), SoundError::Rate(0));
    assert_eq!(Sound::stereo(RATE, [[0.0; 2], [0.0, f32::NAN]]).unwrap_err(), SoundError::NotFinite(1));
}

fn page_starts(ogg: &[u8]) -> Vec<usize> {
    (0..ogg.len()).filter(|&at| ogg[at..].starts_with(b"OggS")).chain([ogg.len()]).collect()
}

/// So that damage gets past the pages' checksums, and reaches the decoder.
fn seal(ogg: &mut [u8], starts: &[usize]) {
    for ends in starts.windows(2) {
        let page = &mut ogg[ends[0]..ends[1]];
        page[22..26].fill(0);
        let shift = |sum: u32, _| sum << 1 ^ ((sum >> 31) * 0x04c1_1db7);
        let sum = page.iter().fold(0, |sum, &byte| (0..8).fold(sum ^ u32::from(byte) << 24, shift));
        page[22..26].copy_from_slice(&sum.to_le_bytes());
    }
}

#[test]
fn a_codebook_of_absurd_size_is_refused() {
    let mut studio = Studio::new();
    let books = Vec::from_iter((0..TONE.len()).filter(|&at| TONE[at..].starts_with(b"BCV")));
    assert!(!books.is_empty());
    for at in books {
        let mut file = TONE.to_vec();
        file[at + 3] = 200;
        seal(&mut file, &page_starts(TONE));
        let error = studio.load(&format!("{at}.ogg"), file).unwrap_err();
        assert!(error.contains("codebook dimension is too large"), "{error}");
    }
}

#[test]
fn cut_and_mutated_files_play_or_are_refused_and_never_panic() {
    let float = Vec::from_iter(sine(440.0, 0.005, RATE).flat_map(f32::to_le_bytes));
    let float = riff(&[("fmt ", &extensible(&wav_format(3, 2, RATE, 32))), ("LIST", b"INFO"), ("data", &float)]);
    let rounds = std::env::var("LEVERET_MUTATIONS").map_or(30, |rounds| rounds.parse().unwrap());
    let mut random = Random::new(10);
    for original in [&float, &wav(sine(440.0, 0.005, RATE)), TONE, STEREO, STAIRS] {
        let (mut studio, mut played) = (Studio::new(), 0);
        for round in 0..rounds {
            let mut file = original.to_vec();
            if round % 6 == 0 {
                file.truncate(random.below(file.len()));
            } else {
                for _ in 0..=random.below(3) {
                    let reach = if random.chance(0.3) { 64 } else { file.len() };
                    file[random.below(reach)] = random.u64() as u8;
                }
                seal(&mut file, &page_starts(original));
            }
            match studio.load(&format!("{round}.ogg"), file) {
                Err(error) => assert!(!error.contains("panic") && !error.contains("beyond decoding"), "{error}"),
                Ok(sound) => {
                    let emitter = studio.spawn(SoundEmitter::new(sound).with_looping(true).with_random_start(true));
                    assert!(studio.record(0.03).0.as_flattened().iter().all(|sample| sample.abs() <= 1.0));
                    studio.world().despawn(emitter).unwrap();
                    played += 1;
                }
            }
        }
        assert!(0 < played && played < rounds);
    }
}
