//! Runs the `banter` binary as a player would, and checks edited copies of its files as a writer would.

use std::fs;
use std::path::Path;
use std::process::Output;
use std::sync::LazyLock;

use leveret::prelude::*;

use crate::{command, stdout_of};

const ASSETS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/banter");

fn run_in(assets: &Path, flags: &str, last: Option<&Path>) -> Output {
    command(env!("CARGO_BIN_EXE_banter"), flags).env("LEVERET_ASSETS", assets).args(last).output().unwrap()
}

#[track_caller]
fn banter(flags: &str, last: Option<&Path>) -> String {
    stdout_of(Ok(run_in(ASSETS.as_ref(), flags, last)))
}

/// The exit code and the complaints of `--check`, after one edit to a copy of the files.
fn check_with(file: &str, old: &str, new: &str) -> (Option<i32>, String) {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path();
    for entry in fs::read_dir(ASSETS).unwrap().map(Result::unwrap) {
        fs::copy(entry.path(), copy.join(entry.file_name())).unwrap();
    }
    let text = fs::read_to_string(copy.join(file)).unwrap();
    fs::write(copy.join(file), text.replacen(old, new, 1)).unwrap();
    let output = run_in(copy, "--check", None);
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

/// Until the fox has come.
const EVENING: &str = "--headless --frames 1300 --state-hash";

static TRANSCRIPT: LazyLock<String> = LazyLock::new(|| banter(&format!("{EVENING} --threads 1"), None));

#[test]
fn the_hares_react_to_the_world_and_answer_one_another() {
    let exchanges: [&[&str]; 5] = [
        &["Burdock: Night watch.", "Pip: What are we watching", "Sorrel: The night, Pip."],
        &["Pip: Fox!", "Burdock: Nobody move.", "Sorrel: Three boulders."],
        &["Pip: Hypothetically", "Sorrel: More of one than you are."],
        &["Sorrel: The fire's sulking.", "Burdock: We held a vote", "Pip: Done!"],
        &["Sorrel: Rain.", "Burdock: It builds character.", "Pip: Could it build a roof?"],
    ];
    let night = banter("--headless --threads 1 --frames 5400", None);
    let lines = Vec::from_iter(night.lines());
    for exchange in exchanges {
        let is_it = |said: &&[&str]| said.iter().zip(exchange).all(|(line, start)| line.starts_with(start));
        assert_eq!(lines.windows(exchange.len()).filter(is_it).count(), 1, "{exchange:?} in {lines:#?}");
    }
    assert_eq!(night.matches("emergency turnip").count(), 1, "Pip stays hungry, but the line has a cool-down");
}

#[test]
fn the_night_is_the_same_at_any_thread_count() {
    assert!(TRANSCRIPT.contains("state-hash: "));
    for threads in [2, 8] {
        assert_eq!(banter(&format!("{EVENING} --threads {threads}"), None), *TRANSCRIPT, "on {threads} threads");
    }
}

#[test]
fn the_night_goes_on_from_a_save_made_in_mid_sentence() {
    let folder = tempfile::tempdir().unwrap();
    let save = folder.path().join("night.save");
    let before = banter("--headless --threads 1 --frames 60 --save", Some(&save));
    let after = banter("--headless --threads 1 --frames 1240 --state-hash --load", Some(&save));
    assert_eq!(before + &after, *TRANSCRIPT);
}

#[test]
fn a_check_passes_and_finds_a_writers_slips() {
    assert!(banter("--check", None).ends_with("no faults\n"));
    let slips = [
        ("lines.csv", "Hunger > 0.7", "0.7 < Hunger < 0.2", 1, "lines.csv:14:3: `0.7 < Hunger < 0.2` can never pass"),
        ("lines.csv", "Hunger > 0.7", "Thirst > 0.7", 0, "lines.csv:14:3: nothing sets the flag `Thirst`"),
        ("camp.yaml", "name: Weather", "name: Wether", 0, "the flags `Weather` and `Wether` are nearly the same"),
        ("camp.yaml", "Concept: Relief", "Concept: Releif", 0, "the symbol `Releif`. Did you mean `Relief`?"),
        ("camp.yaml", "Fire < 0.35", "Fire < 0,35", 1, "has a comma in a number"),
    ];
    for (file, old, new, code, complaint) in slips {
        let (status, complaints) = check_with(file, old, new);
        assert!(status == Some(code) && complaints.contains(complaint), "{new}: {status:?}: {complaints}");
    }
}

#[test]
fn the_picture_shows_the_fire_and_a_subtitle() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.png");
    banter("--headless --frames 30 --size 640x360 --validate --screenshot", Some(&path));
    let picture = Texture::load(path).unwrap();
    let count = |rows: std::ops::Range<u32>, wanted: fn([u8; 4]) -> bool| {
        rows.flat_map(|y| (0..640).map(move |x| (x, y))).filter(|&(x, y)| wanted(picture.pixel(x, y))).count()
    };
    assert!(count(150..250, |[r, g, b, _]| r > 230 && g > 140 && b < 200) > 100, "no fire");
    assert!(count(285..330, |[r, g, b, _]| r.min(g).min(b) > 230) > 300, "no words");
}

#[test]
fn a_broken_prefab_does_not_make_its_flags_seem_unset() {
    let (code, complaints) = check_with("camp.yaml", "FlagBundle:", "FlagBundel:");
    assert!(code == Some(1) && !complaints.contains("nothing sets"), "{complaints}");
}
