//! The real path to a device, through ALSA configurations that need no sound card. ALSA reads its configuration from the
//! environment and prints to the standard error, so each test runs itself again in a process of its own.

use std::io::Read;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use crate::state::{hashes, meadow};
use crate::studio::*;

const CONFIGURATION: &str = "ALSA_CONFIG_PATH";
const INNER: &str = "LEVERET_INNER_TEST";

/// `body` is given the folder that has `alsa.conf`. Nothing may be printed to the standard error.
fn in_own_process(body: impl FnOnce(&Path)) {
    if let Some(folder) = std::env::var_os(INNER) {
        return body(Path::new(&folder));
    }
    let (folder, thread) = (tempfile::tempdir().unwrap(), std::thread::current());
    let mut command = Command::new(std::env::current_exe().unwrap());
    command.args(["--exact", thread.name().unwrap(), "--nocapture"]).env(INNER, folder.path());
    let output = command.env(CONFIGURATION, folder.path().join("alsa.conf")).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert!(String::from_utf8_lossy(&output.stdout).contains(" 1 passed"));
}

fn configure(folder: &Path, text: &str) {
    std::fs::write(folder.join("alsa.conf"), text).unwrap();
}

/// A device that writes what it plays to a file, as fast as the file takes it.
fn recorder(file: &Path) -> String {
    format!("pcm.!default {{ type file slave.pcm {{ type null }} file \"{}\" format raw }}", file.display())
}

fn run_until(studio: &mut Studio, is_done: impl Fn(&mut Studio) -> bool) {
    let start = Instant::now();
    while !is_done(studio) {
        assert!(start.elapsed() < Duration::from_secs(120), "it never happened");
        studio.game.frame(FRAME).unwrap();
        std::thread::sleep(Duration::from_millis(5));
    }
}

fn alone() -> Settings {
    Settings::default().with_threads(1)
}

#[test]
fn with_no_device_the_game_runs_on_the_same_with_one_warning() {
    in_own_process(|folder| {
        let expected = hashes(&mut meadow(alone(), None), 10);
        for configuration in ["pcm.!default { type hw card \"absent\" }", "", "pcm.!default { { not a configuration"] {
            configure(folder, configuration);
            let mut studio = meadow(alone(), Some(SoundOutput::device()));
            assert_eq!(hashes(&mut studio, 10), expected);
            run_until(&mut studio, |studio| studio.output().voices() == 0);
            studio.run(0.25);
            let faults = studio.world().take_faults();
            assert!(faults.len() == 1 && faults[0].starts_with("there is no sound device"), "{faults:?}");
        }
    });
}

#[test]
fn a_game_with_no_sounds_does_not_look_for_a_device() {
    in_own_process(|folder| {
        configure(folder, "");
        let mut studio = Studio::with(alone(), Some(SoundOutput::device()));
        studio.run(0.25);
        assert_eq!(studio.world().take_faults(), [""; 0]);
    });
}

#[test]
fn with_a_device_the_state_is_the_same() {
    in_own_process(|folder| {
        configure(folder, "pcm.!default { type null }");
        let mut studio = meadow(alone(), Some(SoundOutput::device()));
        assert_eq!(hashes(&mut studio, 20), hashes(&mut meadow(alone(), None), 20));
        assert_eq!((studio.output().voices(), studio.world().take_faults().len()), (4, 0));
    });
}

#[test]
fn a_device_plays_and_can_vanish_and_come_back() {
    in_own_process(|folder| {
        let pipe = folder.join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        configure(folder, &recorder(&pipe));
        let mut studio = Studio::with(alone(), Some(SoundOutput::device()));
        studio.spawn((hum(400.0), Transform::from_xyz(4.0, 0.0, 0.0)));

        let listen = |pipe: std::path::PathBuf, folder: std::path::PathBuf| {
            let mut pipe = std::fs::File::open(pipe).unwrap();
            let samples = std::iter::repeat_with(|| {
                let mut bytes = [[0; 4]; 2];
                pipe.read_exact(bytes.as_flattened_mut()).unwrap();
                bytes.map(f32::from_le_bytes)
            });
            // The device runs at 48,000 samples a second, and far ahead of the game, so wait for an unbroken stretch.
            let (mut samples, mut heard) = (samples.step_by(6), Vec::new());
            while heard.len() < 2_400 {
                heard.push(samples.next().unwrap());
                if heard.ends_with(&[[0.0; 2]; 2]) {
                    heard.clear();
                }
            }
            let heard = Recording(heard.split_off(400));
            configure(&folder, "");
            heard
        };
        for _ in 0..2 {
            configure(folder, &recorder(&pipe));
            let (pipe, folder) = (pipe.clone(), folder.to_owned());
            let listener = std::thread::spawn(move || listen(pipe, folder));
            run_until(&mut studio, |_| listener.is_finished());
            let heard = listener.join().unwrap();
            assert!(heard.side(0).is_silent());
            assert_near(heard.gain_at(400.0), 0.5, 0.005);
            // With its reader gone, the pipe refuses what the device writes.
            run_until(&mut studio, |studio| studio.output().voices() == 0);
        }
        assert_eq!(studio.world().take_faults().len(), 1);
    });
}
